-- Of what a card's message shows. It is empty where that is not known.
ALTER TABLE cards ADD COLUMN digest TEXT NOT NULL DEFAULT '';

-- 0 once the board has been pinned, or the code with which Discord refused. NULL if neither is known.
ALTER TABLE boards ADD COLUMN pin_code INTEGER;
