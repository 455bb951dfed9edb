-- The shards whose games live in this database. There is no row until it has been told.
CREATE TABLE shards (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    count INTEGER NOT NULL CHECK (count >= 1),
    ids TEXT NOT NULL
) STRICT;

-- Servers that `extract --remove` has begun to move. Their games may be in both files.
CREATE TABLE leaving (
    server_id INTEGER PRIMARY KEY,
    command TEXT NOT NULL -- that finishes the move
) STRICT;
