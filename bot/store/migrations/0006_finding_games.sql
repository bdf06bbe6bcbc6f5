ALTER TABLE preferences ADD COLUMN digest INTEGER NOT NULL DEFAULT 0;
-- A digest's subject is its user.
CREATE TRIGGER preferences_deleted AFTER DELETE ON preferences BEGIN
    DELETE FROM schedule WHERE kind = 'digest' AND id = old.user_id;
    DELETE FROM outbox WHERE kind = 'digest' AND id = old.user_id;
END;

-- The level of computer that each user last played.
CREATE TABLE practice_levels (
    user_id INTEGER PRIMARY KEY,
    level TEXT NOT NULL
);

-- Each time that a user was away, for as long as it counts against their year's days.
CREATE TABLE absences (
    user_id INTEGER NOT NULL,
    since REAL NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (user_id, since)
) WITHOUT ROWID;

-- People waiting for a quick match: one queue for each channel and kind of table.
CREATE TABLE queues (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    pace TEXT NOT NULL,
    mode TEXT NOT NULL,
    seats INTEGER NOT NULL,
    opened_at REAL NOT NULL, -- when someone last found it empty, which calls for a new card
    UNIQUE (channel_id, pace, mode, seats)
);
CREATE INDEX queues_by_guild ON queues (guild_id);

CREATE TABLE seekers (
    user_id INTEGER PRIMARY KEY, -- so nobody waits in two places
    queue_id INTEGER NOT NULL REFERENCES queues ON DELETE CASCADE,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    since REAL NOT NULL,
    takes_anyone INTEGER NOT NULL -- they joined from the card, and so saw who waits
);
CREATE INDEX seekers_by_queue ON seekers (queue_id);

-- What each user last looked for.
CREATE TABLE wishes (
    user_id INTEGER PRIMARY KEY,
    pace TEXT NOT NULL,
    mode TEXT NOT NULL,
    seats INTEGER NOT NULL
);

-- The role that a server's new tables ping.
CREATE TABLE table_roles (
    guild_id INTEGER PRIMARY KEY,
    role_id INTEGER NOT NULL,
    pinged_at REAL NOT NULL DEFAULT 0
);
