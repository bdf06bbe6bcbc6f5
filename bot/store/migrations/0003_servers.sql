-- Each server that the bot is in or has lately left, and what its moderators have chosen.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    channels TEXT NOT NULL DEFAULT '[]',  -- JSON: where tables may be opened; none means anywhere
    in_thread INTEGER NOT NULL DEFAULT 1,
    mode TEXT NOT NULL DEFAULT 'classic',
    pace TEXT NOT NULL DEFAULT 'live',
    daily_channel_id INTEGER,
    removed_at REAL                       -- when the bot was removed, unless it is back
);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;
