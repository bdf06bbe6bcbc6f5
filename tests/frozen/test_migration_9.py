"""Release 1.0.0 numbered its games and its recorded results apart."""

import sqlite3
from contextlib import closing

from bot.store import schema
from tests.support.released import copy_of


def test_no_later_game_takes_the_number_of_a_recorded_result(tmp_path):
    path = copy_of("released-1.0.0.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("INSERT INTO results SELECT 40, guild_id, 0, 0, 0, NULL, NULL, 0 FROM results LIMIT 1")
    schema.migrate(path)
    with closing(sqlite3.connect(path)) as db:
        numbers = db.execute("SELECT id, coalesce(game_id, renumbered, id) FROM results").fetchall()
        assert dict(numbers) == {1: 1, 2: 41, 3: 42, 40: 40}
        assert db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'games'").fetchall() == [(42,)]
