-- Each person's best at each level that they have played. It names no game, so it outlives a server's data.
CREATE TABLE campaign_records (
    user_id INTEGER NOT NULL,
    level TEXT NOT NULL, -- its id, which stays when levels are added, moved or changed
    stars INTEGER NOT NULL,
    dice TEXT NOT NULL,  -- the window that earned them; empty with no star
    played_at REAL NOT NULL,
    PRIMARY KEY (user_id, level)
) WITHOUT ROWID;

CREATE TABLE campaign_shares (
    user_id INTEGER PRIMARY KEY,
    shared_at REAL NOT NULL
);
