PRAGMA application_id = 1466453355;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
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
INSERT INTO "bacteria" VALUES(1,1,'ALBC',3,'A',NULL);
INSERT INTO "bacteria" VALUES(1,2,'LVDF',2,'B',NULL);
INSERT INTO "bacteria" VALUES(1,3,'QYPK',3,'A',NULL);
INSERT INTO "bacteria" VALUES(1,4,'ZBWH',3,'B',NULL);
INSERT INTO "bacteria" VALUES(1,5,'DDIV',4,'A',NULL);
INSERT INTO "bacteria" VALUES(1,6,'EPQJ',4,'B',NULL);
INSERT INTO "bacteria" VALUES(1,7,'OBBF',5,'A',NULL);
INSERT INTO "bacteria" VALUES(1,8,'RLIP',5,'B',NULL);
INSERT INTO "bacteria" VALUES(2,1,'COUV',NULL,NULL,1);
INSERT INTO "bacteria" VALUES(2,2,'IJMU',2,'B',NULL);
INSERT INTO "bacteria" VALUES(2,3,'BCHS',3,'A',NULL);
INSERT INTO "bacteria" VALUES(2,4,'BTIP',3,'B',NULL);
INSERT INTO "bacteria" VALUES(2,5,'rlsx',4,'A',NULL);
INSERT INTO "bacteria" VALUES(2,6,'JYJP',4,'B',NULL);
INSERT INTO "bacteria" VALUES(2,7,'MFHT',5,'A',NULL);
INSERT INTO "bacteria" VALUES(2,8,'KXME',5,'B',NULL);
INSERT INTO "bacteria" VALUES(2,9,'HKJW',4,'A',NULL);
INSERT INTO "bacteria" VALUES(2,10,'YDEG',4,'B',NULL);
CREATE TABLE balances (
    game_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    resource TEXT NOT NULL,
    amount INTEGER NOT NULL CHECK (amount >= 0),
    PRIMARY KEY (game_id, player, resource),
    FOREIGN KEY (game_id, player) REFERENCES players
) STRICT, WITHOUT ROWID;
INSERT INTO "balances" VALUES(1,2,'Agar',13);
INSERT INTO "balances" VALUES(1,2,'Wealth',100);
INSERT INTO "balances" VALUES(1,3,'Agar',6);
INSERT INTO "balances" VALUES(1,3,'Fame',10);
INSERT INTO "balances" VALUES(1,3,'Savvy',7);
INSERT INTO "balances" VALUES(1,3,'Wealth',85);
INSERT INTO "balances" VALUES(1,4,'Agar',10);
INSERT INTO "balances" VALUES(1,4,'Wealth',100);
INSERT INTO "balances" VALUES(1,5,'Agar',10);
INSERT INTO "balances" VALUES(1,5,'Wealth',100);
INSERT INTO "balances" VALUES(2,2,'Agar',9);
INSERT INTO "balances" VALUES(2,2,'Fame',0);
INSERT INTO "balances" VALUES(2,2,'Wealth',50);
INSERT INTO "balances" VALUES(2,3,'Agar',7);
INSERT INTO "balances" VALUES(2,3,'Fame',0);
INSERT INTO "balances" VALUES(2,3,'Wealth',100);
INSERT INTO "balances" VALUES(2,4,'Agar',7);
INSERT INTO "balances" VALUES(2,4,'Fame',0);
INSERT INTO "balances" VALUES(2,4,'Wealth',80);
INSERT INTO "balances" VALUES(2,5,'Agar',10);
INSERT INTO "balances" VALUES(2,5,'Fame',0);
INSERT INTO "balances" VALUES(2,5,'Wealth',100);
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
INSERT INTO "bidders" VALUES(1,1,3,7,'ended');
INSERT INTO "bidders" VALUES(1,1,4,8,'ended');
INSERT INTO "bidders" VALUES(2,1,3,16,'held');
INSERT INTO "bidders" VALUES(2,1,4,17,'held');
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
INSERT INTO "bids" VALUES(1,1,3,30);
INSERT INTO "bids" VALUES(2,1,2,50);
INSERT INTO "bids" VALUES(2,1,4,20);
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
INSERT INTO "cards" VALUES(1,'entry',1,100000000000000000,NULL,NULL,'untried',3,0);
INSERT INTO "cards" VALUES(1,'opportunity',1,100000000000000000,NULL,NULL,'untried',2,0);
INSERT INTO "cards" VALUES(2,'entry',1,100000000000000000,NULL,NULL,'untried',2,0);
INSERT INTO "cards" VALUES(2,'opportunity',1,100000000000000000,NULL,NULL,'untried',2,0);
CREATE TABLE confirmations (
    game_id INTEGER NOT NULL REFERENCES games,
    token TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    deed TEXT NOT NULL,
    request TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, token)
) STRICT;
INSERT INTO "confirmations" VALUES(2,'c039fef3263620202d31c4b0',200000000000000002,'discard','{"arguments": {"bacterium": 3}, "effect": "7e2a4cd69d87f721e8bd2b63d3e9cd5c626aadaeac350e6cf5eeb8af348ad6f5"}',1799109900000);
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
INSERT INTO "dish_changes" VALUES(1,2,0,2,'A',1);
INSERT INTO "dish_changes" VALUES(1,2,1,2,'B',1);
INSERT INTO "dish_changes" VALUES(1,3,0,3,'A',1);
INSERT INTO "dish_changes" VALUES(1,3,1,3,'B',1);
INSERT INTO "dish_changes" VALUES(1,4,0,4,'A',1);
INSERT INTO "dish_changes" VALUES(1,4,1,4,'B',1);
INSERT INTO "dish_changes" VALUES(1,5,0,5,'A',1);
INSERT INTO "dish_changes" VALUES(1,5,1,5,'B',1);
INSERT INTO "dish_changes" VALUES(2,2,0,2,'A',1);
INSERT INTO "dish_changes" VALUES(2,2,1,2,'B',1);
INSERT INTO "dish_changes" VALUES(2,3,0,3,'A',1);
INSERT INTO "dish_changes" VALUES(2,3,1,3,'B',1);
INSERT INTO "dish_changes" VALUES(2,4,0,4,'A',1);
INSERT INTO "dish_changes" VALUES(2,4,1,4,'B',1);
INSERT INTO "dish_changes" VALUES(2,5,0,5,'A',1);
INSERT INTO "dish_changes" VALUES(2,5,1,5,'B',1);
CREATE TABLE dishes (
    game_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    label TEXT NOT NULL CHECK (length(label) BETWEEN 1 AND 8),
    PRIMARY KEY (game_id, player, label),
    FOREIGN KEY (game_id, player) REFERENCES players
) STRICT, WITHOUT ROWID;
INSERT INTO "dishes" VALUES(1,2,'A');
INSERT INTO "dishes" VALUES(1,2,'B');
INSERT INTO "dishes" VALUES(1,3,'A');
INSERT INTO "dishes" VALUES(1,3,'B');
INSERT INTO "dishes" VALUES(1,4,'A');
INSERT INTO "dishes" VALUES(1,4,'B');
INSERT INTO "dishes" VALUES(1,5,'A');
INSERT INTO "dishes" VALUES(1,5,'B');
INSERT INTO "dishes" VALUES(2,2,'A');
INSERT INTO "dishes" VALUES(2,2,'B');
INSERT INTO "dishes" VALUES(2,3,'A');
INSERT INTO "dishes" VALUES(2,3,'B');
INSERT INTO "dishes" VALUES(2,4,'A');
INSERT INTO "dishes" VALUES(2,4,'B');
INSERT INTO "dishes" VALUES(2,5,'A');
INSERT INTO "dishes" VALUES(2,5,'B');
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
INSERT INTO "entries" VALUES(1,1,2,4,1,1798934400000,1,1,1,'30e4037458a9905cad87bd4c77e2983f27745ccb9a31052e944cf1b220eaa2c7','sold',0,3,12);
INSERT INTO "entries" VALUES(2,1,2,3,1,1799110800000,1,1,1,'eae9bb3b9e9016037f84267c2e8cc2d45fccd096cf05ae2ec55c4343bc9c2c48','open',0,NULL,NULL);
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
INSERT INTO "games" VALUES(1,100000000000000000,1,'First Dynasty','{"listing_fee": 1, "sale_hours": 48, "opportunity_hours": 48, "quiet_hours": 24, "dish_capacity": 3, "tension": 5, "resources": ["Fame", "Savvy", "Influence"], "starting_agar": 10, "starting_wealth": 100, "starting_dishes": 2, "starting_bacteria": 2, "idle_hours": 96, "reminder_minutes": 60, "self_bidding": true, "self_raise": true, "loser_refund": true, "full_dish_refund": true, "auto_settle": true, "joining": true, "grace_hours": 0, "payday_hours": 0, "payday_agar": 3, "payday_wealth": 20, "payday_bacteria": 1, "names": []}',1798761600000,NULL,1798938000000,'fb1b7d3e3f73f414af6e0d935520dd4c2147738606f2bf7ec70209e0cd05ee57','');
INSERT INTO "games" VALUES(2,100000000000000000,2,'Second','{"listing_fee": 1, "sale_hours": 48, "opportunity_hours": 48, "quiet_hours": 24, "dish_capacity": 2, "tension": 5, "resources": ["Fame", "Savvy", "Influence"], "starting_agar": 10, "starting_wealth": 100, "starting_dishes": 2, "starting_bacteria": 2, "idle_hours": 96, "reminder_minutes": 60, "self_bidding": true, "self_raise": true, "loser_refund": true, "full_dish_refund": true, "auto_settle": true, "joining": true, "grace_hours": 0, "payday_hours": 72, "payday_agar": 3, "payday_wealth": 20, "payday_bacteria": 1, "names": [["Agar", "Doubloons", "Doubloons"]]}',1798938000000,NULL,NULL,'59470c014e0c4b25ef13406b01f4da88ed66875ef7aa1c9c11bdfb90f5889051','2ef890575575e826e2cbeaee82af2c7d696cf46b977c090af4e146f6d03110ab');
CREATE TABLE greetings (
    server_id INTEGER PRIMARY KEY
) STRICT;
INSERT INTO "greetings" VALUES(5);
CREATE TABLE involved (
    game_id INTEGER NOT NULL,
    person INTEGER NOT NULL,
    action INTEGER NOT NULL,
    PRIMARY KEY (game_id, person, action),
    FOREIGN KEY (game_id, action) REFERENCES log
) STRICT, WITHOUT ROWID;
INSERT INTO "involved" VALUES(1,1,1);
INSERT INTO "involved" VALUES(1,1,13);
INSERT INTO "involved" VALUES(1,2,2);
INSERT INTO "involved" VALUES(1,2,6);
INSERT INTO "involved" VALUES(1,2,9);
INSERT INTO "involved" VALUES(1,2,12);
INSERT INTO "involved" VALUES(1,3,3);
INSERT INTO "involved" VALUES(1,3,7);
INSERT INTO "involved" VALUES(1,3,10);
INSERT INTO "involved" VALUES(1,3,11);
INSERT INTO "involved" VALUES(1,3,12);
INSERT INTO "involved" VALUES(1,4,4);
INSERT INTO "involved" VALUES(1,4,8);
INSERT INTO "involved" VALUES(1,4,12);
INSERT INTO "involved" VALUES(1,5,5);
INSERT INTO "involved" VALUES(2,1,1);
INSERT INTO "involved" VALUES(2,1,6);
INSERT INTO "involved" VALUES(2,1,7);
INSERT INTO "involved" VALUES(2,1,8);
INSERT INTO "involved" VALUES(2,1,9);
INSERT INTO "involved" VALUES(2,1,11);
INSERT INTO "involved" VALUES(2,1,12);
INSERT INTO "involved" VALUES(2,1,13);
INSERT INTO "involved" VALUES(2,1,14);
INSERT INTO "involved" VALUES(2,2,2);
INSERT INTO "involved" VALUES(2,2,8);
INSERT INTO "involved" VALUES(2,2,9);
INSERT INTO "involved" VALUES(2,2,15);
INSERT INTO "involved" VALUES(2,2,18);
INSERT INTO "involved" VALUES(2,2,20);
INSERT INTO "involved" VALUES(2,3,3);
INSERT INTO "involved" VALUES(2,3,8);
INSERT INTO "involved" VALUES(2,3,9);
INSERT INTO "involved" VALUES(2,3,16);
INSERT INTO "involved" VALUES(2,4,4);
INSERT INTO "involved" VALUES(2,4,8);
INSERT INTO "involved" VALUES(2,4,9);
INSERT INTO "involved" VALUES(2,4,12);
INSERT INTO "involved" VALUES(2,4,13);
INSERT INTO "involved" VALUES(2,4,14);
INSERT INTO "involved" VALUES(2,4,17);
INSERT INTO "involved" VALUES(2,4,19);
INSERT INTO "involved" VALUES(2,5,5);
INSERT INTO "involved" VALUES(2,5,8);
INSERT INTO "involved" VALUES(2,5,9);
INSERT INTO "involved" VALUES(2,5,10);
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
INSERT INTO "ledger" VALUES(1,2,0,'Agar',10,'firm',0,'player',2,'start');
INSERT INTO "ledger" VALUES(1,2,1,'Wealth',100,'firm',0,'player',2,'start');
INSERT INTO "ledger" VALUES(1,3,0,'Agar',10,'firm',0,'player',3,'start');
INSERT INTO "ledger" VALUES(1,3,1,'Wealth',100,'firm',0,'player',3,'start');
INSERT INTO "ledger" VALUES(1,4,0,'Agar',10,'firm',0,'player',4,'start');
INSERT INTO "ledger" VALUES(1,4,1,'Wealth',100,'firm',0,'player',4,'start');
INSERT INTO "ledger" VALUES(1,5,0,'Agar',10,'firm',0,'player',5,'start');
INSERT INTO "ledger" VALUES(1,5,1,'Wealth',100,'firm',0,'player',5,'start');
INSERT INTO "ledger" VALUES(1,6,0,'Agar',1,'player',2,'firm',0,'fee');
INSERT INTO "ledger" VALUES(1,7,0,'Agar',4,'player',3,'entry',1,'bid');
INSERT INTO "ledger" VALUES(1,8,0,'Agar',4,'player',4,'entry',1,'bid');
INSERT INTO "ledger" VALUES(1,10,0,'Wealth',30,'player',3,'opportunity',1,'bid');
INSERT INTO "ledger" VALUES(1,11,0,'Wealth',15,'opportunity',1,'player',3,'refund');
INSERT INTO "ledger" VALUES(1,11,1,'Wealth',15,'opportunity',1,'firm',0,'price');
INSERT INTO "ledger" VALUES(1,11,2,'Fame',10,'firm',0,'player',3,'reward');
INSERT INTO "ledger" VALUES(1,11,3,'Savvy',7,'firm',0,'player',3,'reward');
INSERT INTO "ledger" VALUES(1,12,0,'Agar',4,'entry',1,'player',2,'price');
INSERT INTO "ledger" VALUES(1,12,1,'Agar',4,'entry',1,'player',4,'refund');
INSERT INTO "ledger" VALUES(2,2,0,'Agar',10,'firm',0,'player',2,'start');
INSERT INTO "ledger" VALUES(2,2,1,'Wealth',100,'firm',0,'player',2,'start');
INSERT INTO "ledger" VALUES(2,3,0,'Agar',10,'firm',0,'player',3,'start');
INSERT INTO "ledger" VALUES(2,3,1,'Wealth',100,'firm',0,'player',3,'start');
INSERT INTO "ledger" VALUES(2,4,0,'Agar',10,'firm',0,'player',4,'start');
INSERT INTO "ledger" VALUES(2,4,1,'Wealth',100,'firm',0,'player',4,'start');
INSERT INTO "ledger" VALUES(2,5,0,'Agar',10,'firm',0,'player',5,'start');
INSERT INTO "ledger" VALUES(2,5,1,'Wealth',100,'firm',0,'player',5,'start');
INSERT INTO "ledger" VALUES(2,8,0,'Fame',2,'firm',0,'player',2,'firm');
INSERT INTO "ledger" VALUES(2,8,1,'Fame',2,'firm',0,'player',3,'firm');
INSERT INTO "ledger" VALUES(2,8,2,'Fame',2,'firm',0,'player',4,'firm');
INSERT INTO "ledger" VALUES(2,8,3,'Fame',2,'firm',0,'player',5,'firm');
INSERT INTO "ledger" VALUES(2,9,0,'Fame',2,'player',2,'firm',0,'firm');
INSERT INTO "ledger" VALUES(2,9,1,'Fame',2,'player',3,'firm',0,'firm');
INSERT INTO "ledger" VALUES(2,9,2,'Fame',2,'player',4,'firm',0,'firm');
INSERT INTO "ledger" VALUES(2,9,3,'Fame',2,'player',5,'firm',0,'firm');
INSERT INTO "ledger" VALUES(2,15,0,'Agar',1,'player',2,'firm',0,'fee');
INSERT INTO "ledger" VALUES(2,16,0,'Agar',3,'player',3,'entry',1,'bid');
INSERT INTO "ledger" VALUES(2,17,0,'Agar',3,'player',4,'entry',1,'bid');
INSERT INTO "ledger" VALUES(2,19,0,'Wealth',20,'player',4,'opportunity',1,'bid');
INSERT INTO "ledger" VALUES(2,20,0,'Wealth',50,'player',2,'opportunity',1,'bid');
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
INSERT INTO "log" VALUES(1,1,1798761600000,'setup',1,NULL,NULL,NULL,NULL,NULL,'{"channel": 100000000000000001, "role": null, "first": true}',1);
INSERT INTO "log" VALUES(1,2,1798761600000,'join',2,NULL,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "log" VALUES(1,3,1798761600000,'join',3,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "log" VALUES(1,4,1798761600000,'join',4,NULL,NULL,NULL,NULL,NULL,NULL,4);
INSERT INTO "log" VALUES(1,5,1798761600000,'join',5,NULL,NULL,NULL,NULL,NULL,NULL,5);
INSERT INTO "log" VALUES(1,6,1798761600000,'list',2,NULL,1,NULL,NULL,NULL,'{"price": 4, "commitment": "5b1628ffca7892b4b7217c55294893ba0036b62015d52054d29f023534b54640"}',7);
INSERT INTO "log" VALUES(1,7,1798761600000,'bid',3,NULL,1,NULL,NULL,NULL,NULL,8);
INSERT INTO "log" VALUES(1,8,1798761600000,'bid',4,NULL,1,NULL,NULL,NULL,NULL,9);
INSERT INTO "log" VALUES(1,9,1798761600000,'open',2,NULL,NULL,1,NULL,NULL,'{"rewards": {"Fame": 10, "Savvy": 7}, "seed": "38b4e652e44da7f2370d9e260e27136550a4a3a6d07f5c0c332f8b1224083fd2"}',10);
INSERT INTO "log" VALUES(1,10,1798761600000,'raise',3,3,NULL,1,NULL,NULL,'{"bid": 30}',11);
INSERT INTO "log" VALUES(1,11,1798934400000,'close',NULL,3,NULL,1,NULL,NULL,'{"next_commitment": "47b4038f832281da97b50317c952fcd58875029d8cd3774744cb6ef4c9adabe4"}',NULL);
INSERT INTO "log" VALUES(1,12,1798934400001,'resolve',NULL,3,1,NULL,NULL,NULL,'{"status": "sold", "seed": "30e4037458a9905cad87bd4c77e2983f27745ccb9a31052e944cf1b220eaa2c7"}',NULL);
INSERT INTO "log" VALUES(1,13,1798938000000,'end_dynasty',1,NULL,NULL,NULL,NULL,NULL,NULL,13);
INSERT INTO "log" VALUES(2,1,1798938000000,'start_dynasty',1,NULL,NULL,NULL,NULL,NULL,'{"dynasty": 2, "unsuspended": [], "ended_hiatus": false}',NULL);
INSERT INTO "log" VALUES(2,2,1798938000000,'join',2,NULL,NULL,NULL,NULL,NULL,NULL,14);
INSERT INTO "log" VALUES(2,3,1798938000000,'join',3,NULL,NULL,NULL,NULL,NULL,NULL,15);
INSERT INTO "log" VALUES(2,4,1798938000000,'join',4,NULL,NULL,NULL,NULL,NULL,NULL,16);
INSERT INTO "log" VALUES(2,5,1798938000000,'join',5,NULL,NULL,NULL,NULL,NULL,NULL,17);
INSERT INTO "log" VALUES(2,6,1798938000000,'set',1,NULL,NULL,NULL,NULL,NULL,'{"name": "payday_hours", "old": 0, "new": 72, "prices": []}',19);
INSERT INTO "log" VALUES(2,7,1798938000000,'set',1,NULL,NULL,NULL,NULL,NULL,'{"name": "dish_capacity", "old": 3, "new": 2, "prices": []}',20);
INSERT INTO "log" VALUES(2,8,1798938000000,'grant',1,NULL,NULL,NULL,NULL,'a slip','{"resource": "Fame", "amount": 2, "players": 4}',21);
INSERT INTO "log" VALUES(2,9,1798938000000,'undo',1,NULL,NULL,NULL,8,'mended','{"staying": 0, "players": 4}',23);
INSERT INTO "log" VALUES(2,10,1798938000000,'forget',5,NULL,NULL,NULL,NULL,NULL,NULL,25);
INSERT INTO "log" VALUES(2,11,1798938000000,'rename',1,NULL,NULL,NULL,NULL,'a theme','{"term": "Agar", "old": "Agar", "new": "Doubloons", "plural": null}',26);
INSERT INTO "log" VALUES(2,12,1798938000000,'import',1,NULL,NULL,NULL,NULL,'r','{"enrolled": [], "players": 1}',29);
INSERT INTO "log" VALUES(2,13,1798938000000,'add_bacterium',1,4,NULL,NULL,NULL,'filling','{"players": 1}',32);
INSERT INTO "log" VALUES(2,14,1798938000000,'add_bacterium',1,4,NULL,NULL,NULL,'filling','{"players": 1}',35);
INSERT INTO "log" VALUES(2,15,1798938000000,'list',2,NULL,1,NULL,NULL,NULL,'{"price": 3, "commitment": "e7924ad0fe60c25836c0fd45991bbfe5058d078992b6a3d5a5d289cdb0b1b064"}',39);
INSERT INTO "log" VALUES(2,16,1798938000000,'bid',3,NULL,1,NULL,NULL,NULL,NULL,40);
INSERT INTO "log" VALUES(2,17,1798938000000,'bid',4,NULL,1,NULL,NULL,NULL,NULL,41);
INSERT INTO "log" VALUES(2,18,1798938000000,'open',2,NULL,NULL,1,NULL,NULL,'{"rewards": {"Savvy": 1}, "seed": "fcbce49b38bdecface4abd12108f391ebc070e83e8180a6bd4f43a2afffcd3c1"}',42);
INSERT INTO "log" VALUES(2,19,1798938000000,'raise',4,4,NULL,1,NULL,NULL,'{"bid": 20}',43);
INSERT INTO "log" VALUES(2,20,1798938000000,'raise',2,2,NULL,1,NULL,NULL,'{"bid": 50}',44);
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
INSERT INTO "moves" VALUES(1,2,0,1,'firm',0,'','player',2,'A');
INSERT INTO "moves" VALUES(1,2,1,2,'firm',0,'','player',2,'B');
INSERT INTO "moves" VALUES(1,3,0,3,'firm',0,'','player',3,'A');
INSERT INTO "moves" VALUES(1,3,1,4,'firm',0,'','player',3,'B');
INSERT INTO "moves" VALUES(1,4,0,5,'firm',0,'','player',4,'A');
INSERT INTO "moves" VALUES(1,4,1,6,'firm',0,'','player',4,'B');
INSERT INTO "moves" VALUES(1,5,0,7,'firm',0,'','player',5,'A');
INSERT INTO "moves" VALUES(1,5,1,8,'firm',0,'','player',5,'B');
INSERT INTO "moves" VALUES(1,6,0,1,'player',2,'A','entry',1,'');
INSERT INTO "moves" VALUES(1,12,0,1,'entry',1,'','player',3,'A');
INSERT INTO "moves" VALUES(2,2,0,1,'firm',0,'','player',2,'A');
INSERT INTO "moves" VALUES(2,2,1,2,'firm',0,'','player',2,'B');
INSERT INTO "moves" VALUES(2,3,0,3,'firm',0,'','player',3,'A');
INSERT INTO "moves" VALUES(2,3,1,4,'firm',0,'','player',3,'B');
INSERT INTO "moves" VALUES(2,4,0,5,'firm',0,'','player',4,'A');
INSERT INTO "moves" VALUES(2,4,1,6,'firm',0,'','player',4,'B');
INSERT INTO "moves" VALUES(2,5,0,7,'firm',0,'','player',5,'A');
INSERT INTO "moves" VALUES(2,5,1,8,'firm',0,'','player',5,'B');
INSERT INTO "moves" VALUES(2,13,0,9,'firm',0,'','player',4,'A');
INSERT INTO "moves" VALUES(2,14,0,10,'firm',0,'','player',4,'B');
INSERT INTO "moves" VALUES(2,15,0,1,'player',2,'A','entry',1,'');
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
INSERT INTO "opportunities" VALUES(1,1,1798761600000,1798934400000,86400000,'{"Fame": 10, "Savvy": 7}','38b4e652e44da7f2370d9e260e27136550a4a3a6d07f5c0c332f8b1224083fd2','["Fame", "Savvy", "Influence"]',15,'closed',0,1,11);
INSERT INTO "opportunities" VALUES(2,1,1798938000000,1799110800000,86400000,'{"Savvy": 1}','fcbce49b38bdecface4abd12108f391ebc070e83e8180a6bd4f43a2afffcd3c1','["Fame", "Savvy", "Influence"]',15,'open',0,1,NULL);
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
INSERT INTO "outbox" VALUES(1,100000000000000000,1,'firm','firm',0,'[1]','40bb9428e0a09a50',1798761600000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(2,100000000000000000,1,'news','firm',0,'[2, 3, 4, 5]','f49702fa86c3c7ec',1798761600000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(3,100000000000000000,1,'card','entry',1,'[]','ce9529c15e91614a',1798761600000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(4,100000000000000000,1,'card','opportunity',1,'[]','0b39ba6238cc039a',1798761600000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(5,100000000000000000,1,'comments','opportunity',1,'[[3, 30, null]]','108ae6e944eb9de6',1798761600000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(6,100000000000000000,1,'reminder','opportunity',1,'[1798934400000]','966efa1feaa2450b',1798930800000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(7,100000000000000000,1,'bidding_closed','opportunity',1,'[]','3fef61103202ab4a',1798934400000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(8,100000000000000000,1,'result','opportunity',1,'[]','2c0c9425438bc741',1798934400000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(9,100000000000000000,1,'result','entry',1,'[]','8eadbcb1826138c4',1798934400001,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(10,100000000000000000,1,'standings','firm',0,'[]','29a46f20c8620d87',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(11,100000000000000000,2,'firm','firm',0,'[1]','690333fc3e5864d0',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(12,100000000000000000,2,'news','firm',0,'[2, 3, 4, 5]','867001307ed73705',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(13,100000000000000000,2,'firm','firm',0,'[6]','a681216a11526680',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(14,100000000000000000,2,'firm','firm',0,'[7]','d99b14ed3c039fe3',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(15,100000000000000000,2,'firm','firm',0,'[8]','6baa892cc61b058c',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(16,100000000000000000,2,'firm','firm',0,'[9]','b0f00179108f9210',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(17,100000000000000000,2,'firm','firm',0,'[11]','d26ec28b2b2565be',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(18,100000000000000000,2,'firm','firm',0,'[12]','daf5d7240c500281',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(19,100000000000000000,2,'firm','firm',0,'[13]','22a50db2c0820c95',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(20,100000000000000000,2,'firm','firm',0,'[14]','1243c2b02a0e8c3a',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(21,100000000000000000,2,'card','entry',1,'[]','5e3041d3f5b3ef5a',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(22,100000000000000000,2,'card','opportunity',1,'[]','a5dc8e877e9ed21c',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(23,100000000000000000,2,'comments','opportunity',1,'[[4, 20, null], [2, 50, 4]]','ca440a871018dcb6',1798938000000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(24,100000000000000000,2,'reminder','opportunity',1,'[1799110800000]','e78f2288e5d28697',1799107200000,NULL,NULL,0,NULL);
INSERT INTO "outbox" VALUES(25,100000000000000000,2,'warning','entry',1,'[[4, false, true]]','84858d7aef0af347',1799107200000,NULL,NULL,0,NULL);
CREATE TABLE people (
    server_id INTEGER NOT NULL REFERENCES servers,
    number INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT,
    notify TEXT NOT NULL DEFAULT 'mention' CHECK (notify IN ('off', 'mention', 'dm')), likeness TEXT,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, user_id),
    CHECK ((user_id IS NULL) = (name IS NULL))
) STRICT, WITHOUT ROWID;
INSERT INTO "people" VALUES(100000000000000000,1,200000000000000000,'Mod','mention','mod');
INSERT INTO "people" VALUES(100000000000000000,2,200000000000000001,'Ada','mention','ada');
INSERT INTO "people" VALUES(100000000000000000,3,200000000000000002,'Bo','dm','bo');
INSERT INTO "people" VALUES(100000000000000000,4,200000000000000003,'Cy','mention','cy');
INSERT INTO "people" VALUES(100000000000000000,5,NULL,NULL,'off',NULL);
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
INSERT INTO "players" VALUES(1,2,100000000000000000,'active',NULL,NULL);
INSERT INTO "players" VALUES(1,3,100000000000000000,'active',NULL,NULL);
INSERT INTO "players" VALUES(1,4,100000000000000000,'active',NULL,NULL);
INSERT INTO "players" VALUES(1,5,100000000000000000,'active',NULL,NULL);
INSERT INTO "players" VALUES(2,2,100000000000000000,'active',NULL,NULL);
INSERT INTO "players" VALUES(2,3,100000000000000000,'active',NULL,NULL);
INSERT INTO "players" VALUES(2,4,100000000000000000,'active',NULL,NULL);
INSERT INTO "players" VALUES(2,5,100000000000000000,'firm_idled',1798938000000,'8d306a07d01436f79794821b95cbfa4956ead46cdd4514e021e2b75d7623d873');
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
INSERT INTO "renames" VALUES(2,12,0,5,4,'RLSX','rlsx');
CREATE TABLE servers (
    server_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    firm_role_id INTEGER,
    last_message_id INTEGER NOT NULL -- the newest announcement that is known to be posted
) STRICT;
INSERT INTO "servers" VALUES(100000000000000000,100000000000000001,NULL,1);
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
INSERT INTO "timers" VALUES(2,'close',1,1799110800000,1799110800000,0,0);
INSERT INTO "timers" VALUES(2,'payday',0,1799197200000,1799197200000,0,0);
INSERT INTO "timers" VALUES(2,'resolve',1,1799110800001,1799110800001,0,0);
CREATE TABLE warnings (
    game_id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (game_id, entry, player),
    FOREIGN KEY (game_id, entry) REFERENCES entries
) STRICT, WITHOUT ROWID;
INSERT INTO "warnings" VALUES(2,1,4);
CREATE UNIQUE INDEX games_current ON games (server_id) WHERE ended_at IS NULL;
CREATE INDEX players_person ON players (server_id, number);
CREATE UNIQUE INDEX players_forgotten ON players (game_id, forgotten_hash)
    WHERE forgotten_hash IS NOT NULL;
CREATE INDEX bacteria_dish ON bacteria (game_id, player, dish, number, name);
CREATE UNIQUE INDEX entries_open ON entries (game_id, seller) WHERE status = 'open';
CREATE INDEX entries_sold ON entries (game_id, ended_by) WHERE status = 'sold';
CREATE INDEX bidders_held ON bidders (game_id, player, entry) WHERE state = 'held';
CREATE UNIQUE INDEX opportunities_open ON opportunities (game_id) WHERE status = 'open';
CREATE UNIQUE INDEX log_interaction ON log (interaction_id, game_id) WHERE interaction_id IS NOT NULL;
CREATE UNIQUE INDEX log_undoes ON log (game_id, undoes) WHERE undoes IS NOT NULL;
CREATE INDEX log_entry ON log (game_id, entry, number) WHERE entry IS NOT NULL;
CREATE INDEX timers_due ON timers (due_at) WHERE paused = 0;
CREATE INDEX timers_game ON timers (game_id, due_at, deadline, duty, number) WHERE paused = 0;
CREATE INDEX cards_stale ON cards (server_id, drawn) WHERE version > drawn AND message_id IS NOT NULL;
CREATE INDEX outbox_server ON outbox (server_id, set_aside, id);
CREATE INDEX people_likeness ON people (server_id, likeness, number);
CREATE INDEX warnings_player ON warnings (game_id, player, entry);
COMMIT;
