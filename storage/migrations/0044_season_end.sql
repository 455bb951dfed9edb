-- A season that is under way gets the two timers that come before its last day.
INSERT INTO timers (game_id, duty, number, due_at, deadline, paused, failures)
SELECT game_id, column1, 0, due_at - column2, due_at - column2, paused, 0
FROM timers, (VALUES ('ending', 86400000), ('roll_call', 600000))
WHERE duty = 'victory';
