"""A database of release 1.1.0, copied in mid-soak. Every expected value is what that release gave."""

from collections import Counter

import pytest

from bot.features.campaign.service import progress
from bot.features.events.service import records, standings
from bot.features.tabletop.service import score_sheets
from bot.service.table import Status
from scripts.loopback.stored import service_on
from tests.support.released import copy_of, finish, rows

SHEETS_GUILD, GLAZIER = 1588099747145580544, 1588099747200107492


@pytest.fixture
async def service(tmp_path):
    async with service_on(copy_of("released-1.1.0.db", tmp_path)) as running:
        yield running


@pytest.mark.slow
async def test_its_games_open_whole_and_one_of_each_kind_under_way_finishes(service):
    games = await service.load_all([game_id for (game_id,) in await rows(service, "SELECT id FROM games")])
    assert Counter(game.status for game in games) == {"finished": 43, "playing": 22, "ended": 7, "lobby": 1}
    results = [game.state.result for game in games if game.state and game.state.result]
    assert sum(score.total for result in results for score in result.scores) == 1732
    assert sum([len(await service.frames(game.id)) for game in games]) == 1190
    assert await rows(service, "SELECT count(*), sum(total) FROM finishers") == [(69, 1493)]

    under_way = {game.kind.key: game for game in games if game.running}
    assert set(under_way) == {"table", "match", "solo", "event-table"}
    for game in under_way.values():
        assert (await finish(service, game)).status is Status.FINISHED


async def test_its_event_its_turn_timer_and_its_campaign_stand(service):
    event = await records.load(service, 1)
    assert [each.points for each in standings.of(event)] == [60, 60, 30, 0, 0]
    sheet = await score_sheets.load(service, SHEETS_GUILD, 1)
    assert len(sheet.timer.taken) == 20
    (record,) = (await progress.of(service, GLAZIER)).bests.values()
    assert record.stars == 2 and record.dice.startswith("P2 R4 G5 Y6 B1")
