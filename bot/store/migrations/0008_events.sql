-- Game nights and leagues.
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, as old buttons carry it
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    open INTEGER NOT NULL,
    record TEXT NOT NULL                  -- JSON
);
CREATE INDEX events_by_guild ON events (guild_id, open, id, channel_id);

-- Everyone whom an event's record names.
CREATE TABLE event_people (
    user_id INTEGER NOT NULL,
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    PRIMARY KEY (user_id, event_id)
) WITHOUT ROWID;
CREATE INDEX event_people_by_event ON event_people (event_id);

CREATE TABLE event_settings (
    guild_id INTEGER PRIMARY KEY,
    zone TEXT,      -- in which typed times are read
    role_id INTEGER -- who may organize, besides moderators
);

-- JSON: the event, round and table at which a result was played.
ALTER TABLE results ADD COLUMN billing TEXT;
CREATE INDEX results_by_event ON results (json_extract(billing, '$.event_id')) WHERE billing IS NOT NULL;

CREATE TABLE titles (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    event_id INTEGER NOT NULL,
    name TEXT NOT NULL, -- the event's
    PRIMARY KEY (guild_id, user_id, event_id)
) WITHOUT ROWID;

-- Running sums of rated games for each month, written 2027-01 in UTC.
CREATE TABLE monthly_records (
    guild_id INTEGER NOT NULL,
    month TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (guild_id, month, user_id)
) WITHOUT ROWID;
INSERT INTO monthly_records
SELECT r.guild_id, strftime('%Y-%m', played_at, 'unixepoch'), user_id, count(*), sum(place = 1)
FROM results r CROSS JOIN finishers ON result_id = r.id WHERE rated AND user_id IS NOT NULL GROUP BY 1, 2, 3;
