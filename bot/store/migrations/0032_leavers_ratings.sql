-- Leaving a game can no longer raise a rating, so ratings are redone from the first rated game with a leaver.
INSERT INTO stale_skills
SELECT results.guild_id, min(id) FROM finishers JOIN results ON id = result_id
WHERE walked_out AND rated GROUP BY 1
ON CONFLICT DO UPDATE SET result_id = min(result_id, excluded.result_id);
