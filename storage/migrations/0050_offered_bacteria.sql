-- The Bacteria that each open offer names, so that a renaming need not read every offer (H5).
CREATE TABLE offered (
    game_id INTEGER NOT NULL,
    bacterium INTEGER NOT NULL,
    offer INTEGER NOT NULL,
    PRIMARY KEY (game_id, bacterium, offer)
) STRICT, WITHOUT ROWID;

INSERT OR IGNORE INTO offered
SELECT game_id, field.value, number
FROM offers, json_tree(json_array(json(gives), json(takes))) AS field
WHERE status = 'open' AND field.key = 'bacterium';
