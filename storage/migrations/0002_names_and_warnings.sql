-- People whose names could be taken for each other's have the same likeness.
ALTER TABLE people ADD COLUMN likeness TEXT;
UPDATE people SET likeness = likeness(name) WHERE name IS NOT NULL;
CREATE INDEX people_likeness ON people (server_id, likeness, number);

CREATE INDEX warnings_player ON warnings (game_id, player, entry);

-- Each change of a Bacterium's name, and who held it then.
CREATE TABLE renames (
    game_id INTEGER NOT NULL,
    action INTEGER NOT NULL,
    line INTEGER NOT NULL,
    bacterium INTEGER NOT NULL,
    player INTEGER NOT NULL,
    old_name TEXT NOT NULL,
    new_name TEXT NOT NULL,
    PRIMARY KEY (game_id, action, line),
    FOREIGN KEY (game_id, action) REFERENCES log,
    FOREIGN KEY (game_id, bacterium) REFERENCES bacteria
) STRICT, WITHOUT ROWID;
