import asyncio

import pytest

from bot.computer.levels import Level
from tests.support.world import ids, labels, spoken, text


@pytest.mark.slow
async def test_one_tap_in_a_dm_plays_a_whole_game_on_one_panel_at_the_last_level(world):
    ana = world.ana
    await world.prefer(ana, text_only=True)
    await world.tap(ana, await world.lobby(ana, computer="easy"), "Start")
    posted = len(world.public())
    home = world._answer(await ana.user.slash("sagrada play"))
    panel = await world.tap(ana, home, "Computer: Easy")
    await world.tap(ana, home, "Computer: Easy")  # a double tap
    assert "Against Easy Bot" in text(panel) and len(await world.sql("SELECT * FROM games")) == 2
    told = []
    while "Rematch" not in labels(panel):
        told.append(spoken(panel))
        wanted = next(filter(None, (ids(panel, part) for part in ("pattern:", ":cell:", "do:2:"))))
        end = ids(panel, ":end") if "End turn" in labels(panel) else None
        await world.tap(ana, panel, custom_id=(end or wanted)[0])
    assert "wins" in text(panel) and sum("Easy Bot placed" in each for each in told) >= 8
    assert len(world.public()) == posted and not await world.sql("SELECT * FROM results")
    won = int((await world.game(2)).places[0] == 1)
    assert f"against a computer: won {won} of 1." in text(await world.slash(ana, "stats"))


async def test_level_deals_a_game_and_is_remembered_and_a_turn_opens_on_the_table(world):
    await world.prefer(world.ana, cell_list=True)
    home = await world.slash(world.ana, "play")
    panel = await world.tap(world.ana, await world.tap(world.ana, home, "Levels"), "Hard")
    await world.press(world.ana, panel, "pattern:")
    assert (
        panel.is_ephemeral
        and panel.attachments[0]["filename"] in ("table.jpg", "table.webp")  # by the line's speed
        and "Your secret" in text(panel)
    )
    assert text(panel).startswith("-# Your turn · round 1")
    home = await world.slash(world.ana, "play")
    assert labels(home)[0] == "vs Hard Bot" and "Game 1 · vs Hard Bot" in text(home)
    await world.tap(world.ana, home, "Computer: Hard")
    assert (await world.game(2)).seats[1].level is Level.HARD


async def test_the_levels_lead_back_home_and_a_game_given_up_to_another(world):
    home = await world.slash(world.ana, "play")
    assert await world.tap(world.ana, home, "Levels") is home
    await world.tap(world.ana, home, "Hard")
    await world.tap(world.ana, home, "Back to home")
    assert "Levels" in labels(home)
    assert labels(await world.leave(world.ana)) == ["Computer: Hard"]


async def test_the_patterns_are_offered_while_the_computer_is_still_starting(world, monkeypatch):
    async def after_its_start(*arguments):
        await world.env.external_wait(started.wait(), reason="The computer's process is starting.")
        return await plan(*arguments)

    started, plan = asyncio.Event(), world.service.computer.plan
    monkeypatch.setattr(world.service.computer, "plan", after_its_start)
    panel = await world.tap(world.ana, await world.slash(world.ana, "play"), "Computer: Normal")
    assert ids(panel, "pattern:") and (await world.game()).waiting_computers
    await world.press(world.ana, panel, "pattern:")
    started.set()
    await world.env.settle()
    assert text(panel).startswith("-# Your turn · round 1")
