-- Where an online game was played, so that its result can be kept from those who can't see that channel.
ALTER TABLE results ADD COLUMN channel_id INTEGER;
UPDATE results SET channel_id = (SELECT channel_id FROM games WHERE id = game_id) WHERE game_id IS NOT NULL;
DROP INDEX results_by_guild;
CREATE INDEX results_by_guild ON results (guild_id, id, channel_id);
-- JSON: a request to delete or reopen a confirmed result, and who has agreed to it.
ALTER TABLE results ADD COLUMN petition TEXT;

-- When each member last played for rating.
ALTER TABLE standings ADD COLUMN rated_at REAL;
UPDATE standings SET rated_at = (
    SELECT played_at FROM skills CROSS JOIN results ON id = result_id
    WHERE skills.guild_id = standings.guild_id AND user_id = standings.user_id ORDER BY result_id DESC LIMIT 1);
DROP INDEX standings_by_rating;
CREATE INDEX standings_by_rating ON standings (guild_id, rating DESC, user_id, rated_at)
    WHERE rating IS NOT NULL AND user_id > 0;

-- When its player first and last asked for that day's window. NULL for attempts older than this table.
ALTER TABLE daily_attempts ADD COLUMN begun_at REAL;
ALTER TABLE daily_attempts ADD COLUMN seen_at REAL;

CREATE TABLE daily_shares (
    user_id INTEGER NOT NULL,
    day TEXT NOT NULL,
    guild_id INTEGER NOT NULL, -- 0: outside the bot's servers
    PRIMARY KEY (user_id, day, guild_id),
    FOREIGN KEY (user_id, day) REFERENCES daily_attempts ON DELETE CASCADE
) WITHOUT ROWID;

-- The longer times for which nobody could play.
CREATE TABLE outages (
    since REAL PRIMARY KEY,
    until REAL NOT NULL
) WITHOUT ROWID;
