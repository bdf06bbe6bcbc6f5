-- A recorded game whose finishers are in seat order, from the one who started.
ALTER TABLE results ADD COLUMN seated INTEGER NOT NULL DEFAULT 0;
-- Known if the table used the companion.
ALTER TABLE results ADD COLUMN mode TEXT;
-- When the file that it came from was imported, in milliseconds.
ALTER TABLE results ADD COLUMN import_id INTEGER;
CREATE INDEX results_by_import ON results (guild_id, import_id) WHERE import_id IS NOT NULL;
-- The history goes by date, as a game can be entered long after it was played.
CREATE INDEX results_by_date ON results (guild_id, played_at, id, channel_id);
-- For the same reason, a member's latest rated game need not be the last that was entered.
ALTER TABLE skills ADD COLUMN played_at REAL;
UPDATE skills SET played_at = (SELECT played_at FROM results WHERE id = result_id);
CREATE INDEX skills_by_date ON skills (guild_id, user_id, played_at);
