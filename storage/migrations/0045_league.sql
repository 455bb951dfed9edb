ALTER TABLE games ADD COLUMN next_season_at INTEGER; -- set during the break between two seasons
ALTER TABLE games ADD COLUMN break_held_at INTEGER; -- set while the Firm holds that countdown
ALTER TABLE games ADD COLUMN style TEXT; -- the last that was chosen, in this dynasty or an earlier one
ALTER TABLE players ADD COLUMN carried INTEGER NOT NULL DEFAULT 0; -- over from the last season, unasked
-- A royalty goes to a Bacterium's last Seller.
CREATE INDEX entries_bacterium ON entries (game_id, bacterium) WHERE status = 'sold';
