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
-- An imported play that is to count for rating once two of its names are linked.
ALTER TABLE results ADD COLUMN rated_once_linked INTEGER NOT NULL DEFAULT 0;
-- The day and totals that a corrected play was imported with, so that its file doesn't bring it again.
ALTER TABLE results ADD COLUMN imported_as TEXT;
CREATE INDEX results_as_imported ON results (guild_id, imported_as) WHERE imported_as IS NOT NULL;

-- Games and recorded results now share one run of numbers. One whose id is also a game's gets a new number.
ALTER TABLE results ADD COLUMN renumbered INTEGER;
UPDATE results SET renumbered = clash.number FROM (
    SELECT id, row_number() OVER (ORDER BY id)
               + (SELECT max(seq) FROM sqlite_sequence WHERE name IN ('games', 'results')) AS number
    FROM results WHERE NOT online AND EXISTS (
        SELECT 1 FROM games WHERE games.id = results.id AND games.guild_id = results.guild_id)
) AS clash WHERE clash.id = results.id;
INSERT INTO sqlite_sequence SELECT 'games', 0
WHERE EXISTS (SELECT 1 FROM results) AND NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'games');
UPDATE sqlite_sequence
SET seq = max(seq, (SELECT coalesce(max(coalesce(renumbered, id)), 0) FROM results WHERE NOT online))
WHERE name = 'games';
