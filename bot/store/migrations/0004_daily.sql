-- Each user's record at each solo difficulty, wherever they played.
CREATE TABLE solo_bests (
    user_id INTEGER NOT NULL,
    tool_count INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    score INTEGER NOT NULL,   -- this and the rest are of the game with the widest margin
    target INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    game_id INTEGER NOT NULL, -- no reference: a best outlives its game
    PRIMARY KEY (user_id, tool_count)
) WITHOUT ROWID;

-- Days are UTC, written 2027-01-15.
CREATE TABLE daily_pars (
    day TEXT PRIMARY KEY,
    score INTEGER NOT NULL,
    target INTEGER NOT NULL
) WITHOUT ROWID;

-- Written with the deal, so that no way of stopping earns a second one.
CREATE TABLE daily_attempts (
    user_id INTEGER NOT NULL,
    day TEXT NOT NULL,
    game_id INTEGER NOT NULL, -- no reference: an attempt outlives its game
    closed_at REAL,
    score INTEGER,            -- this and the rest are NULL unless it was played to its end
    target INTEGER,
    pattern TEXT,
    dice TEXT,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
CREATE INDEX daily_attempts_open ON daily_attempts (day) WHERE closed_at IS NULL;

-- The servers in whose ranking an attempt stands, and its player's name in each.
CREATE TABLE daily_entries (
    guild_id INTEGER NOT NULL,
    day TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (guild_id, day, user_id),
    FOREIGN KEY (user_id, day) REFERENCES daily_attempts ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX daily_entries_by_user ON daily_entries (user_id, day);

-- Podiums that have yet to be posted.
CREATE TABLE daily_podiums (
    day TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    not_before REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (day, guild_id)
) WITHOUT ROWID;

-- Until the day ends, a keyed hash stands in for the attempt of someone who asked to be forgotten.
CREATE TABLE daily_spent (
    day TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;
