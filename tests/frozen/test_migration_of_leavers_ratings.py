"""Release 1.1.0 could raise the rating of someone who left a game."""

import sqlite3
from contextlib import closing

from bot.features.rankings.service import ratings
from scripts.loopback.stored import service_on
from scripts.soak.standings import discrepancies
from tests.support.released import copy_of, rows


async def test_a_leavers_stored_gain_is_taken_back(tmp_path):
    path = copy_of("released-1.1.0.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE finishers SET walked_out = 1 WHERE result_id = 2")
        assert db.execute("SELECT max(rating) FROM skills WHERE result_id = 2").fetchone()[0] > 1000
    async with service_on(path) as service:
        await ratings.catch_up(service.database)
        assert await rows(service, "SELECT max(rating) FROM skills WHERE result_id = 2") == [(1000,)]
        assert not [each for each in await discrepancies(service) if "rating" in each]
