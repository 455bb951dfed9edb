ALTER TABLE house_rules ADD COLUMN every_hours REAL NOT NULL DEFAULT 0;
ALTER TABLE house_rules ADD COLUMN group_name TEXT NOT NULL DEFAULT '';

-- The group that the rule was in when it was used. The wait blocks every rule of that group.
ALTER TABLE cooldowns ADD COLUMN group_key TEXT NOT NULL DEFAULT '';
