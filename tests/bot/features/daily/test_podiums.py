import pytest

from bot.features.daily import service as daily
from bot.service.table import VISITING, Person
from render.words.text import window_text
from tests.support.alone import finish, game_id, pass_midnight, passing, play_daily
from tests.support.world import ids, is_silent

pytestmark = pytest.mark.slow


async def name_channel(world):
    await daily.set_channel(world.service, world.guild.id, world.channel.id)


def fail_once(world, status, code):
    world.env.inject_error(
        "POST", f"/channels/{world.channel.id}/messages", status=status, code=code, times=1
    )


async def test_it_is_posted_once_when_the_day_is_over(world):
    await name_channel(world)
    await play_daily(world, world.ana, passing)
    best = await play_daily(world, world.ben)
    await pass_midnight(world, by=-20)
    assert not world.public()
    await world.restart(down_for=600)
    (podium,) = world.public()
    assert f"🥇 <@{world.ben.id}>" in podium.content and f"🥈 <@{world.ana.id}>" in podium.content
    shown = await world.tap(world.cy, podium, "Best window")
    assert shown.is_ephemeral and "A1" not in podium.attachments[0]["description"]
    assert window_text(best.play.players[0].window) in shown.attachments[0]["description"]
    assert "**+5** (60 against 55)" in podium.content and is_silent(podium)

    assert "2 finished here" in (await world.tap(world.cy, podium, "Ranking")).content
    await world.restart(down_for=600)
    await pass_midnight(world)  # of a day that nobody played
    assert world.public() == [podium]


async def test_the_best_window_is_kept_from_someone_who_still_plays_that_deal_anywhere(world):
    await name_channel(world)
    await play_daily(world, world.ana)
    await daily.attempt(world.service, Person(world.ben.id, "Ben"), VISITING, daily.today(world.service))
    await pass_midnight(world)
    (podium,) = world.public()
    refused = await world.tap(world.ben, podium, "Best window")
    assert "still playing" in refused.content and not refused.attachments
    assert ids(await world.tap(world.ben, refused, "Play"), "pattern:")


async def test_it_waits_for_a_channel_to_be_named(world):
    await play_daily(world, world.ana)
    await pass_midnight(world)
    assert not world.public()
    await name_channel(world)
    await world.wait(10)
    assert len(world.public()) == 1


@pytest.mark.parametrize("finishes", [True, False])
async def test_it_waits_an_hour_at_most_for_an_attempt_under_way(world, finishes):
    await name_channel(world)
    await play_daily(world, world.ana, passing)
    late = game_id(await world.slash(world.ben, "daily"))
    await pass_midnight(world)
    assert not world.public()
    if finishes:
        await finish(world, late)
    await world.wait(10 if finishes else 3600)
    (podium,) = world.public()
    assert (f"🥇 <@{world.ben.id}>" in podium.content) == finishes


@pytest.mark.parametrize(("status", "code", "posted"), [(503, 0, 1), (403, 50013, 0), (404, 10003, 0)])
async def test_an_outage_is_retried_and_a_refusal_is_not(world, status, code, posted):
    await name_channel(world)
    await play_daily(world, world.ana)
    fail_once(world, status, code)
    await pass_midnight(world)
    assert not world.public()
    await world.restart(down_for=60)
    await world.wait(3600)
    assert len(world.public()) == posted


async def test_a_late_finisher_joins_the_posted_podium(world):
    await name_channel(world)
    await play_daily(world, world.ana, passing)
    late = game_id(await world.slash(world.ben, "daily"))
    await pass_midnight(world, by=3600)
    (podium,) = world.public()
    assert f"🥇 <@{world.ana.id}>" in podium.content
    await world.restart(down_for=3600)
    await finish(world, late)
    await world.wait(0)
    assert world.public() == [podium]
    assert f"🥇 <@{world.ben.id}>" in podium.content and f"🥈 <@{world.ana.id}>" in podium.content


@pytest.mark.parametrize("played_since", [False, True])
async def test_a_forgotten_player_leaves_yesterdays_podium(world, played_since):
    async def forget(person):
        await world.tap(person, await world.slash(person, "forget"), "Erase me")
        await world.wait(0)

    await name_channel(world)
    await play_daily(world, world.ana, passing)
    await play_daily(world, world.ben)
    await pass_midnight(world)
    (podium,) = world.public()
    assert "Ben" in podium.attachments[0]["description"]
    if played_since:
        await play_daily(world, world.ben)
    await forget(world.ben)
    assert f"🥇 <@{world.ana.id}>" in podium.content and str(world.ben.id) not in podium.content
    assert "Ben" not in podium.attachments[0]["description"]
    await forget(world.ana)
    assert "<@" not in podium.content and not podium.attachments
