-- What a server's moderators have chosen. A server that has chosen nothing needs no row.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    channels TEXT NOT NULL DEFAULT '[]',  -- JSON: where games may be opened; none means anywhere
    in_thread INTEGER NOT NULL DEFAULT 1,
    mode TEXT NOT NULL DEFAULT 'classic',
    pace TEXT NOT NULL DEFAULT 'live',
    daily_channel_id INTEGER,
    removed_at REAL                       -- when the bot was removed, unless it is back
);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;
