from dataclasses import replace

import pytest

from bot.features.solo import store
from bot.features.solo.service import Outcome
from rules.scoring import Result, Score
from tests.support.alone import game_id, in_dm, passing, play_turn
from tests.support.world import ids, labels


@pytest.mark.slow
async def test_a_whole_game_is_one_private_message(world):
    panel = await world.slash(world.ana, "solo")
    assert "Novice (5 tools)" in panel.content and "target" in panel.content
    await world.tap(world.ana, panel, custom_id=ids(panel, "pattern:")[0])
    assert "target 0" in panel.content and "Leave low dice" in panel.content and "Tools" in labels(panel)
    assert "Target 0" in panel.attachments[0]["description"]
    await world.wait(86400)  # no clock
    assert (await world.game()).play.now.number == 1
    while "Rematch" not in labels(panel):
        await play_turn(world, world.ana, panel)

    assert world.messages() == [panel] and panel.is_ephemeral
    score, target = Outcome.of((await world.game()).play.result)
    assert f"your score of {score} doesn't beat its {target}" in panel.content
    assert "Your best as Novice" in panel.content
    stats = await world.slash(world.ana, "stats")
    assert (
        "Solo: won 0 of 1." in stats.content
        and "no finished" not in stats.content
        and "My habits" in labels(stats)
    )
    again = await world.tap(world.ana, panel, "Rematch")
    assert game_id(again) == 2 and "Novice" in again.content


async def test_the_five_difficulties(world):
    for tools, name in enumerate(["architect", "master", "artisan", "apprentice", "novice"], 1):
        panel = await world.slash(world.ana, "solo", difficulty=name)
        assert len((await world.game(game_id(panel))).play.tools) == tools
        assert ("unfinished solo game is kept" in panel.content) == (tools > 1)


async def test_a_game_in_a_dm_outlasts_a_restart(world):
    panel = await in_dm(world, world.ana, "solo")
    await world.tap(world.ana, panel, custom_id=ids(panel, "pattern:")[0])
    await world.restart()
    await play_turn(world, world.ana, panel)
    assert world.dms(world.ana) == [panel] and "second pick" in panel.content


async def ended_at(world, score, target, difficulty="master"):
    """The verdict on a game that is made to end so."""
    number = game_id(await world.slash(world.ana, "solo", difficulty=difficulty))
    async with world.service.changing(number) as change:
        while change.game.is_open:
            change.play_through(0, passing)
        result = Result((Score(0, score, (0, 0), 0),), (0,), target=target)
        change.game.state = replace(change.game.state, result=result)
    return await world.slash(world.ana, "me", game=str(number))


@pytest.mark.slow
async def test_a_best_is_the_widest_margin_at_its_difficulty(world):
    assert "Your best as Master: **0** (50 against 50)" in (await ended_at(world, 50, 50)).content
    won = await ended_at(world, 45, 40)
    assert "A new personal best as Master: **+5** (45 against 40)" in won.content
    assert "Your best as Master: **+5**" in (await ended_at(world, 70, 68)).content
    top = await ended_at(world, 41, 40, "architect")
    assert not ids(top, "solo:")

    listing = (await world.tap(world.ana, won, "Personal bests")).content
    assert "**Master (2 tools):** **+5** (45 against 40) · won 2 of 3" in listing
    assert "**Novice (5 tools):** not played yet" in listing
    assert "Architect" in (await world.tap(world.ana, won, "Try Architect (1 tool)")).content


async def test_a_game_given_up_sets_no_best(world):
    await world.slash(world.ana, "solo")
    await world.tap(world.ana, await world.slash(world.ana, "leave"), "Leave game")
    assert not (await world.game()).is_open
    async with world.service.reading() as db:
        assert await store.load(db, world.ana.id) == {}


async def test_a_difficulty_that_does_not_exist(world):
    panel = await world.slash(world.ana, "solo")
    assert "out of date" in (await world.send_id(world.ana, panel, "solo:0:9:")).content


async def test_a_double_tap_deals_one_game(world):
    won = await ended_at(world, 45, 40)
    panels = [await world.tap(world.ana, won, "Try Architect (1 tool)") for _ in range(2)]
    assert list(map(game_id, panels)) == [2, 2]


async def test_giving_up_leads_on_whether_it_is_confirmed_or_not(world):
    await world.slash(world.ana, "solo", difficulty="master")
    kept = await world.tap(world.ana, await world.slash(world.ana, "leave"), "Cancel")
    assert "Master" in (await world.tap(world.ana, kept, "My view")).content
    for command, label in (("leave", "Leave game"), ("end", "End game")):
        closed = await world.tap(world.ana, await world.slash(world.ana, command), label)
        assert "Master" in (await world.tap(world.ana, closed, "New solo game")).content
