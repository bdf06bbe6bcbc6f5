"""A database of release 1.2.0, beside the census that release took of it. These made the two files:

python -m scripts.soak --games 8 --events 1 --kills 3 --freeze tests/frozen/released-1.2.0.db
python -m tests.support.census released-1.2.0.db > tests/frozen/released-1.2.0.json

It is at schema 31, which has all of that release's tables. Migration 32 only has ratings worked out again.
"""

import json

import pytest

from bot.service.table import Status
from scripts.loopback.stored import service_on
from scripts.soak.standings import discrepancies
from tests.support.census import all_games, census
from tests.support.released import FROZEN, copy_of, finish

KINDS = {"table", "match", "event-table", "solo", "daily", "practice", "campaign", "pattern-trial"}


@pytest.fixture
async def service(tmp_path):
    async with service_on(copy_of("released-1.2.0.db", tmp_path)) as running:
        yield running


async def test_all_that_it_stores_opens_whole(service):
    recorded = json.loads((FROZEN / "released-1.2.0.json").read_bytes())
    assert await census(service) == recorded and all(recorded.values())
    assert not await discrepancies(service)


@pytest.mark.slow
async def test_a_game_of_each_kind_under_way_finishes(service):
    under_way = {game.kind.key: game for game in await all_games(service) if game.running}
    assert set(under_way) == KINDS
    for game in under_way.values():
        assert (await finish(service, game)).status is Status.FINISHED
