-- A game has a row here from the moment that `digest` is first on.
CREATE TABLE digests (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    told INTEGER NOT NULL, -- the last action that a daily post has covered
    posted TEXT NOT NULL DEFAULT '[]' -- the times of the latest posts, as JSON
) STRICT;

-- What got no post of its own, and waits for the next roundup.
CREATE TABLE gathered (
    game_id INTEGER NOT NULL REFERENCES games,
    topic TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (game_id, topic, number)
) STRICT, WITHOUT ROWID;

ALTER TABLE outbox ADD COLUMN notices_only INTEGER NOT NULL DEFAULT 0;
