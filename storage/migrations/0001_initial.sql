-- Times are milliseconds since 1970, UTC. A table comes after those that it refers to, and every
-- row has a server_id or a game_id: purging a server relies on both.

CREATE TABLE greetings (
    server_id INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE servers (
    server_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    firm_role_id INTEGER,
    last_message_id INTEGER NOT NULL -- the newest announcement that is known to be posted
) STRICT;

-- The one place that ties an internal number to a Discord user.
CREATE TABLE people (
    server_id INTEGER NOT NULL REFERENCES servers,
    number INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT,
    notify TEXT NOT NULL DEFAULT 'mention' CHECK (notify IN ('off', 'mention', 'dm')),
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, user_id),
    CHECK ((user_id IS NULL) = (name IS NULL))
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    game_id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers,
    dynasty INTEGER NOT NULL CHECK (dynasty >= 1),
    name TEXT NOT NULL,
    settings TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    paused_at INTEGER,
    ended_at INTEGER,
    next_seed TEXT NOT NULL,
    secret TEXT NOT NULL,
    UNIQUE (server_id, dynasty)
) STRICT;
CREATE UNIQUE INDEX games_current ON games (server_id) WHERE ended_at IS NULL;

CREATE TABLE players (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    standing TEXT NOT NULL CHECK (standing IN ('active', 'self_idled', 'firm_idled', 'suspended')),
    idled_at INTEGER,
    forgotten_hash TEXT,
    PRIMARY KEY (game_id, number),
    FOREIGN KEY (server_id, number) REFERENCES people
) STRICT, WITHOUT ROWID;
CREATE INDEX players_person ON players (server_id, number);
CREATE UNIQUE INDEX players_forgotten ON players (game_id, forgotten_hash)
    WHERE forgotten_hash IS NOT NULL;

CREATE TABLE balances (
    game_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    resource TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount >= 0),
    PRIMARY KEY (game_id, player, resource),
    FOREIGN KEY (game_id, player) REFERENCES players
) STRICT, WITHOUT ROWID;

CREATE TABLE dishes (
    game_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    label TEXT NOT NULL CHECK (length(label) BETWEEN 1 AND 8),
    PRIMARY KEY (game_id, player, label),
    FOREIGN KEY (game_id, player) REFERENCES players
) STRICT, WITHOUT ROWID;

-- In a dish, or on an Entry, or (neither) out of the game.
CREATE TABLE bacteria (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    name TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 40),
    player INTEGER,
    dish TEXT,
    entry INTEGER,
    PRIMARY KEY (game_id, number),
    FOREIGN KEY (game_id, player, dish) REFERENCES dishes,
    CHECK ((player IS NULL) = (dish IS NULL)),
    CHECK (player IS NULL OR entry IS NULL)
) STRICT, WITHOUT ROWID;
CREATE INDEX bacteria_dish ON bacteria (game_id, player, dish, number, name);

CREATE TABLE entries (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seller INTEGER NOT NULL,
    price INTEGER NOT NULL CHECK (price >= 1),
    bacterium INTEGER NOT NULL,
    ends_at INTEGER NOT NULL,
    fee INTEGER NOT NULL CHECK (fee >= 0),
    loser_refund INTEGER NOT NULL,
    full_dish_refund INTEGER NOT NULL,
    seed TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open'
        CHECK (status IN ('open', 'sold', 'returned', 'destroyed', 'cancelled')),
    frozen INTEGER NOT NULL DEFAULT 0,
    buyer INTEGER,
    ended_by INTEGER, -- the log's record of how it ended
    PRIMARY KEY (game_id, number),
    FOREIGN KEY (game_id, seller) REFERENCES players,
    FOREIGN KEY (game_id, bacterium) REFERENCES bacteria,
    CHECK ((status = 'open') = (ended_by IS NULL)),
    CHECK ((status = 'sold') = (buyer IS NOT NULL))
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX entries_open ON entries (game_id, seller) WHERE status = 'open';
CREATE INDEX entries_sold ON entries (game_id, ended_by) WHERE status = 'sold';

CREATE TABLE bidders (
    game_id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    player INTEGER NOT NULL,
    action INTEGER NOT NULL, -- the log's record of the bid, which orders the Bidders
    state TEXT NOT NULL DEFAULT 'held' CHECK (state IN ('held', 'dropped', 'ended')),
    PRIMARY KEY (game_id, entry, player),
    FOREIGN KEY (game_id, entry) REFERENCES entries,
    FOREIGN KEY (game_id, player) REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE INDEX bidders_held ON bidders (game_id, player, entry) WHERE state = 'held';

CREATE TABLE opportunities (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    opened_at INTEGER NOT NULL,
    closes_at INTEGER NOT NULL,
    quiet_ms INTEGER NOT NULL CHECK (quiet_ms >= 0),
    rewards TEXT NOT NULL,
    seed TEXT NOT NULL,
    drawn_from TEXT NOT NULL,
    most_reward INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'closed', 'cancelled')),
    frozen INTEGER NOT NULL DEFAULT 0,
    reminded INTEGER NOT NULL DEFAULT 0,
    ended_by INTEGER,
    PRIMARY KEY (game_id, number),
    CHECK ((status = 'open') = (ended_by IS NULL))
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX opportunities_open ON opportunities (game_id) WHERE status = 'open';

CREATE TABLE bids (
    game_id INTEGER NOT NULL,
    opportunity INTEGER NOT NULL,
    player INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount >= 1),
    PRIMARY KEY (game_id, opportunity, player),
    UNIQUE (game_id, opportunity, amount), -- each Bid was once the unique highest
    FOREIGN KEY (game_id, opportunity) REFERENCES opportunities,
    FOREIGN KEY (game_id, player) REFERENCES players
) STRICT, WITHOUT ROWID;

CREATE TABLE log (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    deed TEXT NOT NULL,
    actor INTEGER,
    subject INTEGER,
    entry INTEGER,
    opportunity INTEGER,
    undoes INTEGER,
    reason TEXT,
    detail TEXT,
    interaction_id INTEGER,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX log_interaction ON log (interaction_id, game_id) WHERE interaction_id IS NOT NULL;
CREATE UNIQUE INDEX log_undoes ON log (game_id, undoes) WHERE undoes IS NOT NULL;
CREATE INDEX log_entry ON log (game_id, entry, number) WHERE entry IS NOT NULL;

-- Whose history a record belongs to.
CREATE TABLE involved (
    game_id INTEGER NOT NULL,
    person INTEGER NOT NULL,
    action INTEGER NOT NULL,
    PRIMARY KEY (game_id, person, action),
    FOREIGN KEY (game_id, action) REFERENCES log
) STRICT, WITHOUT ROWID;

-- Double entry: one line is both the debit of its source and the credit of its target.
CREATE TABLE ledger (
    game_id INTEGER NOT NULL,
    action INTEGER NOT NULL,
    line INTEGER NOT NULL,
    resource TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount >= 1),
    source TEXT NOT NULL,
    source_number INTEGER NOT NULL,
    target TEXT NOT NULL,
    target_number INTEGER NOT NULL,
    memo TEXT NOT NULL,
    PRIMARY KEY (game_id, action, line),
    FOREIGN KEY (game_id, action) REFERENCES log
) STRICT, WITHOUT ROWID;

CREATE TABLE moves (
    game_id INTEGER NOT NULL,
    action INTEGER NOT NULL,
    line INTEGER NOT NULL,
    bacterium INTEGER NOT NULL,
    source TEXT NOT NULL,
    source_number INTEGER NOT NULL,
    source_dish TEXT NOT NULL,
    target TEXT NOT NULL,
    target_number INTEGER NOT NULL,
    target_dish TEXT NOT NULL,
    PRIMARY KEY (game_id, action, line),
    FOREIGN KEY (game_id, action) REFERENCES log,
    FOREIGN KEY (game_id, bacterium) REFERENCES bacteria
) STRICT, WITHOUT ROWID;

CREATE TABLE dish_changes (
    game_id INTEGER NOT NULL,
    action INTEGER NOT NULL,
    line INTEGER NOT NULL,
    player INTEGER NOT NULL,
    label TEXT NOT NULL,
    added INTEGER NOT NULL,
    PRIMARY KEY (game_id, action, line),
    FOREIGN KEY (game_id, action) REFERENCES log
) STRICT, WITHOUT ROWID;

-- The schedule. A timer runs at due_at, which is its deadline unless it had to be set again.
CREATE TABLE timers (
    game_id INTEGER NOT NULL REFERENCES games,
    duty TEXT NOT NULL,
    number INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    deadline INTEGER NOT NULL,
    paused INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    PRIMARY KEY (game_id, duty, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_due ON timers (due_at) WHERE paused = 0;
CREATE INDEX timers_game ON timers (game_id, due_at, deadline, duty, number) WHERE paused = 0;

-- Who has been told that full dishes will cost them at an Entry's End Date.
CREATE TABLE warnings (
    game_id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (game_id, entry, player),
    FOREIGN KEY (game_id, entry) REFERENCES entries
) STRICT, WITHOUT ROWID;

CREATE TABLE cards (
    game_id INTEGER NOT NULL REFERENCES games,
    holder TEXT NOT NULL CHECK (holder IN ('entry', 'opportunity')),
    number INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    thread TEXT NOT NULL DEFAULT 'untried' CHECK (thread IN ('untried', 'open', 'none')),
    version INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, holder, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX cards_stale ON cards (server_id, drawn) WHERE version > drawn AND message_id IS NOT NULL;

-- A row is deleted once it is sent.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games,
    topic TEXT NOT NULL,
    holder TEXT NOT NULL,
    number INTEGER NOT NULL,
    items TEXT NOT NULL,
    nonce TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    attempted_at INTEGER,
    mentions TEXT,
    parts_sent INTEGER NOT NULL DEFAULT 0,
    set_aside TEXT
) STRICT;
CREATE INDEX outbox_server ON outbox (server_id, set_aside, id);

CREATE TABLE confirmations (
    game_id INTEGER NOT NULL REFERENCES games,
    token TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    deed TEXT NOT NULL,
    request TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, token)
) STRICT;
