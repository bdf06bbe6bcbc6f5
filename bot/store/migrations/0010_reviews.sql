-- The coach's review of a finished game, as zlib-compressed JSON. It names seats, and no user.
CREATE TABLE reviews (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    body BLOB NOT NULL
);

-- How well each person played in a reviewed game.
CREATE TABLE accuracies (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    played_at REAL NOT NULL,
    accuracy REAL NOT NULL, -- from 0 to 1
    losses TEXT NOT NULL,   -- JSON: the points lost to each habit
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX accuracies_by_game ON accuracies (game_id);
