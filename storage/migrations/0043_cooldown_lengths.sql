-- How long the whole wait is, in milliseconds, so that a shorter cooldown can count from the use.
ALTER TABLE cooldowns ADD COLUMN length INTEGER NOT NULL DEFAULT 0;

-- Each writing of a house rule that had steps. A rule carries over into later dynasties.
CREATE TEMP TABLE writings AS
SELECT server_id, dynasty, number, fold(json_extract(detail, '$.rule')) AS rule,
    CAST(round(json_extract(detail, '$.cooldown_hours') * 3600000) AS INTEGER) AS length
FROM log JOIN games USING (game_id)
WHERE deed = 'add_rule' AND json_extract(detail, '$.steps') != '';
CREATE INDEX temp.writings_rule ON writings (server_id, rule, dynasty, number);

-- For each wait, the cooldown at its use, and the shortest that has been written since.
CREATE TEMP TABLE waits AS
SELECT game_id, rule, ready_at, player,
    (SELECT length FROM writings AS w WHERE w.server_id = games.server_id AND w.rule = uses.rule
        AND (w.dynasty, w.number) < (games.dynasty, uses.number)
        ORDER BY w.dynasty DESC, w.number DESC) AS at_use,
    (SELECT min(length) FROM writings AS w WHERE w.server_id = games.server_id
        AND w.rule = uses.rule AND w.dynasty = games.dynasty AND w.number > uses.number) AS since
FROM (
    SELECT game_id, actor AS player, fold(json_extract(detail, '$.rule')) AS rule,
        max(number) AS number
    FROM log WHERE deed = 'do' GROUP BY 1, 2, 3
) AS uses JOIN cooldowns USING (game_id, player, rule) JOIN games USING (game_id);
CREATE INDEX temp.waits_rule ON waits (game_id, rule, ready_at);

-- Whoever was forgotten and joined again has no use of their own, but a copy of the same moment.
UPDATE cooldowns SET (length, ready_at) = (
    SELECT min(at_use, coalesce(since, at_use)),
        ready_at - max(at_use - coalesce(since, at_use), 0)
    FROM (
        SELECT *, player = cooldowns.player AS own FROM waits
        WHERE (game_id, rule, ready_at) = (cooldowns.game_id, cooldowns.rule, cooldowns.ready_at)
        AND at_use NOTNULL
    ) ORDER BY own DESC
) WHERE (game_id, rule, ready_at) IN (
    SELECT game_id, rule, ready_at FROM waits WHERE at_use NOTNULL
);

DROP TABLE temp.waits;
DROP TABLE temp.writings;
