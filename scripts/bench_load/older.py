"""Copies seeded games into the database of release 1.0.0, which can't open a newer one."""

import sqlite3
from contextlib import closing
from pathlib import Path

SCHEMA = 4
_COPY = """
INSERT INTO games (id, guild_id, channel_id, thread_id, open, revision, due_at, record, snapshot)
SELECT games.id, games.guild_id, channel_id, thread_id, open, revision, due_at, record, snapshot
FROM seeded.games LEFT JOIN seeded.schedule USING (id);
INSERT INTO players SELECT game_id, user_id, seated FROM seeded.players;
INSERT INTO frames SELECT game_id, number, changes FROM seeded.frames;
INSERT INTO due_messages (game_id, slot) SELECT id, slot FROM seeded.outbox;
INSERT INTO messages SELECT id, slot, channel_id, message_id, tag FROM seeded.posted_messages;
"""


def schema_of(path: Path) -> int:
    with closing(sqlite3.connect(path)) as db:
        return int(db.execute("PRAGMA user_version").fetchone()[0])


def copy_games(seeded: Path, into: Path) -> None:
    with closing(sqlite3.connect(into)) as db:
        db.execute("ATTACH ? AS seeded", [str(seeded)])
        db.executescript(_COPY)
