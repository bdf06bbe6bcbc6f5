-- Times are seconds since the epoch, UTC.

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, as old buttons carry it
    guild_id INTEGER,                     -- NULL in a DM
    channel_id INTEGER NOT NULL,
    thread_id INTEGER,
    open INTEGER NOT NULL,
    damaged INTEGER NOT NULL DEFAULT 0,   -- set aside, untouched, for the host to look at
    revision INTEGER NOT NULL DEFAULT 0,
    due_at REAL,                          -- the next deadline, reminder, expiry or computer's turn
    record TEXT NOT NULL,                 -- JSON: options, seats and clocks
    snapshot TEXT                         -- JSON: the state of play; NULL in a lobby
);
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_by_guild ON games (guild_id, open);
CREATE INDEX games_by_channel ON games (channel_id) WHERE open;
CREATE INDEX games_by_thread ON games (thread_id) WHERE thread_id IS NOT NULL;

-- Every game that names a user, as a player or as someone invited.
CREATE TABLE players (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    seated INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user_id, game_id);

-- The state at the start of each turn, as the snapshot keys that differ from the frame before.
CREATE TABLE frames (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- A closed game's frames, as one zlib-compressed JSON list.
CREATE TABLE packed_frames (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    frames BLOB NOT NULL
);

-- Messages that Discord has yet to be told of.
CREATE TABLE due_messages (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    slot TEXT NOT NULL,
    stamp INTEGER NOT NULL DEFAULT 0, -- rises when it falls due again, even while it is being sent
    attempts INTEGER NOT NULL DEFAULT 0,
    not_before REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, slot)
) WITHOUT ROWID;

-- Where a game's messages are.
CREATE TABLE messages (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    slot TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    tag TEXT NOT NULL,
    PRIMARY KEY (game_id, slot)
) WITHOUT ROWID;
CREATE INDEX messages_by_id ON messages (message_id);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    text_only INTEGER NOT NULL,
    quick INTEGER NOT NULL,
    turn_dms INTEGER NOT NULL
);

CREATE TABLE installation (
    name TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;
