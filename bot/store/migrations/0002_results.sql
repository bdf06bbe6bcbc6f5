-- Finished games, played online or recorded from a table. Ratings are worked out in order of id.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, as old buttons carry it
    guild_id INTEGER NOT NULL,
    played_at REAL NOT NULL,
    online INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    game_id INTEGER REFERENCES games ON DELETE SET NULL,
    recorder INTEGER,
    revision INTEGER NOT NULL             -- rises with each correction
);
CREATE INDEX results_by_guild ON results (guild_id, id);
CREATE INDEX results_by_game ON results (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX results_by_recorder ON results (recorder) WHERE recorder IS NOT NULL;

CREATE TABLE finishers (
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,         -- NULL: a guest or a computer; negative: stands in for someone forgotten
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    place INTEGER NOT NULL,
    walked_out INTEGER NOT NULL,
    total INTEGER NOT NULL,
    parts TEXT NOT NULL,     -- JSON: what is known of the total's parts
    glass TEXT,              -- JSON: the window, its pattern and its objectives
    PRIMARY KEY (result_id, seat)
) WITHOUT ROWID;
CREATE INDEX finishers_by_user ON finishers (user_id, guild_id, result_id) WHERE user_id IS NOT NULL;
CREATE INDEX finishers_by_total ON finishers (user_id, guild_id, glass IS NOT NULL, total)
    WHERE user_id IS NOT NULL AND NOT walked_out;

-- A member's skill after each rated game, so ratings can be worked out again from any game on.
CREATE TABLE skills (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    result_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    rating REAL NOT NULL,
    PRIMARY KEY (guild_id, user_id, result_id)
) WITHOUT ROWID;

-- Servers whose skills are out of date from this result on.
CREATE TABLE stale_skills (
    guild_id INTEGER PRIMARY KEY,
    result_id INTEGER NOT NULL
);

-- Running sums, changed with each result, so no answer has to read a member's whole history.
CREATE TABLE standings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    rating REAL,               -- the latest skill's; NULL before the first rated game
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    rated_games INTEGER NOT NULL,
    rated_wins INTEGER NOT NULL,
    scored INTEGER NOT NULL,   -- games that the member did not leave, which `points` adds up
    points INTEGER NOT NULL,
    itemized INTEGER NOT NULL, -- those with every part known, which the last four add up
    public INTEGER NOT NULL,
    private INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    empty INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_rating ON standings (guild_id, rating DESC) WHERE rating IS NOT NULL AND user_id > 0;
CREATE INDEX standings_by_user ON standings (user_id);

-- Head to head, stored from both sides.
CREATE TABLE rivalries (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    rival_id INTEGER NOT NULL,
    ahead INTEGER NOT NULL,
    level INTEGER NOT NULL,
    behind INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, rival_id)
) WITHOUT ROWID;

-- Work in progress: a game being recorded, or a window being scored. Stale ones are deleted.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    guild_id INTEGER, -- NULL in a DM
    owner INTEGER NOT NULL,
    touched_at REAL NOT NULL,
    record TEXT NOT NULL -- JSON
);
CREATE INDEX drafts_by_guild ON drafts (guild_id, kind);
CREATE INDEX drafts_by_owner ON drafts (owner, kind);
CREATE INDEX drafts_by_age ON drafts (touched_at);
