ALTER TABLE players ADD COLUMN target TEXT CHECK (length(target) = 3);

ALTER TABLE games ADD COLUMN last_day INTEGER; -- when the highest Score wins
ALTER TABLE games ADD COLUMN victory INTEGER; -- the log's record of who won
