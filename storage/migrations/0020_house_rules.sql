-- The secret seed of the next action that rolls dice, and the last action that did.
ALTER TABLE games ADD COLUMN roll_seed TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN last_roll INTEGER;
UPDATE games SET roll_seed = lower(hex(randomblob(32)));

CREATE TABLE house_rules (
    game_id INTEGER NOT NULL REFERENCES games,
    key TEXT NOT NULL, -- the name, as names are compared
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    steps TEXT NOT NULL, -- in the standard form, with the original terms
    cooldown_hours REAL NOT NULL,
    PRIMARY KEY (game_id, key)
) STRICT;

CREATE TABLE cooldowns (
    game_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    rule TEXT NOT NULL,
    ready_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, player, rule),
    FOREIGN KEY (game_id, player) REFERENCES players
) STRICT, WITHOUT ROWID;

CREATE TABLE offers (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    maker INTEGER NOT NULL,
    taker INTEGER NOT NULL,
    gives TEXT NOT NULL,
    takes TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    lapses_at INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'accepted', 'declined', 'lapsed')),
    ended_by INTEGER,
    PRIMARY KEY (game_id, number),
    FOREIGN KEY (game_id, maker) REFERENCES players,
    FOREIGN KEY (game_id, taker) REFERENCES players,
    CHECK (maker != taker),
    CHECK ((status = 'open') = (ended_by IS NULL))
) STRICT, WITHOUT ROWID;
CREATE INDEX offers_open ON offers (game_id, maker) WHERE status = 'open';

-- An offer has a card too. SQLite drops a CHECK only by making the table anew.
ALTER TABLE cards RENAME TO old_cards;
CREATE TABLE cards (
    game_id INTEGER NOT NULL REFERENCES games,
    holder TEXT NOT NULL,
    number INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    thread TEXT NOT NULL DEFAULT 'untried' CHECK (thread IN ('untried', 'open', 'none')),
    version INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, holder, number)
) STRICT, WITHOUT ROWID;
INSERT INTO cards SELECT * FROM old_cards;
DROP TABLE old_cards;
CREATE INDEX cards_stale ON cards (server_id, drawn) WHERE version > drawn AND message_id IS NOT NULL;
