-- Each server's pinned board. It outlasts a dynasty, so it is no card.
CREATE TABLE boards (
    server_id INTEGER PRIMARY KEY REFERENCES servers,
    channel_id INTEGER NOT NULL,
    message_id INTEGER, -- NULL until it is posted
    digest TEXT NOT NULL, -- of what it shows
    drawn_at INTEGER NOT NULL,
    pin_tried INTEGER NOT NULL
) STRICT;

ALTER TABLE servers ADD COLUMN player_role_id INTEGER;
ALTER TABLE people ADD COLUMN new_items INTEGER NOT NULL DEFAULT 0;
CREATE INDEX people_new_items ON people (server_id) WHERE new_items;
CREATE INDEX offers_waiting ON offers (game_id, taker) WHERE status = 'open';
