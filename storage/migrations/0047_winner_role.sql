ALTER TABLE servers ADD COLUMN winner_role_id INTEGER;
ALTER TABLE servers ADD COLUMN role_troubles TEXT NOT NULL DEFAULT '[]'; -- those that the Firm was told of

-- Who was given a winner's role. Without the members intent, Discord does not say who has one.
CREATE TABLE role_holders (
    server_id INTEGER NOT NULL REFERENCES servers,
    person INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    given_at INTEGER, -- NULL until Discord has answered, and when it is to be given again
    PRIMARY KEY (server_id, person, role_id)
) STRICT, WITHOUT ROWID;
