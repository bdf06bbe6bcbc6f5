"""The window of buttons, as it is played: what a tap changes and uploads, and when the list serves."""

import pytest

from bot.service.fallbacks import Fallback
from bot.ui.dice_faces import EMPTY_CELLS
from rules.dice import parse_dice
from tests.bot.ui.test_dice_faces import EMOJIS, delete, refuse_emoji
from tests.support.alone import in_dm
from tests.support.positions import window
from tests.support.world import controls, ids, labels, spoken, text


async def holding(world, **options):
    """Ana's panel, with a blue 4 in her hand and two dice in her window."""
    await world.start(**options)
    await rigged(world)
    return await world.press(world.ana, world.turn_message(), "pool:B4")


async def rigged(world, **more):
    def midgame(state):
        return state.with_mover(window=window("Y2 G5 .. .. .."), tokens=4)

    await world.rig(midgame, **{"tools": (2,), "pool": parse_dice("R3 B4")} | more)


def is_window(panel):
    """Tell the window of buttons from the list, and fail if the panel is neither."""
    cells = controls(panel)[:20]
    if len(cells) == 20 and not any("label" in each for each in cells):
        return True
    assert "A3" in labels(panel) and panel.attachments and not ids(panel, "why:")
    return False


async def test_any_other_cell_says_why_and_changes_nothing_and_no_tap_uploads_a_picture(world):
    panel = await holding(world)
    for taps, cell, reason in (
        ([], 19, "D5 touches none."),
        (["cell:A3"], 2, "You have no die in hand."),
        ([":tools", "tool:2"], 19, "D5 has no die to move."),
        (["lift:A1"], 1, "A2 already holds a die."),
    ):
        for part in taps:
            await world.press(world.ana, panel, part)
            assert not panel.attachments
        before, buttons = await world.game(), ids(panel)
        await world.tap(world.ana, panel, custom_id=buttons[cell])
        assert spoken(panel).split("\n")[0].endswith(reason) and not panel.attachments
        assert ids(panel) == buttons and (await world.game()).revision == before.revision


async def by_dm(world):
    await world.prefer(world.ana, turn_dms=True)
    await world.start(pace="async")
    return world.dms(world.ana)[-1]


async def by_next_game(world):
    await world.start(pace="async")
    return await world.press(world.ana, await world.slash(world.ana, "games"), "next:")


async def solo(world):
    return await world.press(world.ana, await world.slash(world.ana, "play"), "alone:", "solo", "pattern:")


async def private_game(world):
    home = await in_dm(world, world.ana, "play")
    return await world.press(world.ana, home, "practice", "pattern:")


@pytest.mark.parametrize("opened", [by_dm, by_next_game, solo, private_game])
async def test_away_from_the_table_a_turn_keeps_one_picture(world, opened):
    panel = await opened(world)
    (picture,) = panel.attachments
    assert picture["filename"].startswith("backdrop")
    for part in (":tools", ":main", ":pool:", "why:", ":cell:", ":tools", ":main", ":undo"):
        await world.press(world.ana, panel, part)
        assert panel.attachments == [picture], part


async def test_a_trade_with_the_track_renews_the_picture_and_so_does_taking_it_back(world):
    await world.start(pace="async")
    await rigged(world, tools=(5,), track=(parse_dice("P6"),))
    panel = await world.press(world.ana, await world.slash(world.ana, "games"), "next:")
    for taps, on_track, gone in (
        ([":tools", "tool:5", "pool:B4"], "purple 6", "blue 4"),
        (["track:P6"], "blue 4", "purple 6"),
        ([":undo"], "purple 6", "blue 4"),
    ):
        await world.press(world.ana, panel, *taps)
        described = panel.attachments[0]["description"]
        assert on_track in described and gone not in described


async def test_the_list_serves_until_every_cell_is_uploaded(world):
    delete(world, EMPTY_CELLS[None])
    world.env.inject_error("POST", EMOJIS, status=403, code=50013)
    await world.restart()
    panel = await holding(world, pace="untimed")
    assert not is_window(panel)
    await world.wait(300)
    assert is_window(await world.tap(world.ana, world.turn_message(), "My view"))


async def test_the_list_serves_once_discord_has_refused_a_deleted_cell(world):
    await holding(world)
    delete(world, EMPTY_CELLS[None])
    refuse_emoji(world, "/interactions/*/*/callback")
    assert "try again" in (await world.tap(world.ana, world.turn_message(), "My view")).content
    assert not is_window(await world.tap(world.ana, world.turn_message(), "My view"))


@pytest.mark.parametrize("switched", [Fallback.SQUARES, Fallback.SHORT_ROWS])
async def test_the_list_serves_under_the_self_tests_fallbacks(world, switched):
    await world.service.fallbacks.switch(world.guild.id, switched, True)
    assert not is_window(await holding(world))


async def test_more_and_the_preferences_switch_the_layout(world):
    panel = await holding(world)
    for label, as_buttons in (("List of cells", False), ("Window of buttons", True)):
        panel = await world.tap(world.ana, await world.tap(world.ana, panel, "More"), label)
        assert is_window(panel) is as_buttons
    await world.tap(world.ana, await world.slash(world.ana, "preferences"), "List of cells: off")
    assert not is_window(await world.tap(world.ana, world.turn_message(), "My view"))


async def test_the_buttons_of_a_panel_from_release_1_1_0_still_play(world):
    panel = await holding(world)
    prompt = int(ids(panel, ":cell:")[0].split(":")[2])
    for old in ("page:1:0:main", f"do:1:{prompt}:cell:A3", f"do:1:{prompt + 1}:end"):
        await world.send_id(world.ana, panel, old)
    assert world.saying("Ana placed [blue 4] on A3")


@pytest.mark.slow
async def test_a_slow_games_whole_recap_arrives_by_dm_with_the_question(world):
    people = [world.ana, *(world.member(letter * 32) for letter in "BCDEF")]
    await world.prefer(world.ana, turn_dms=True)
    await world.start(*people, pace="async")
    for _ in range(11):
        await world.play_turn()
    nudge = world.dms(world.ana)[-1]
    assert nudge.content.startswith("**Your turn**") and len(nudge.content) <= 2000
    assert [text(nudge).count(f" {letter * 3}") for letter in "BCDEF"] == [2] * 5
    assert "**Take a die" in text(nudge)


async def test_a_paused_table_has_no_picture_so_the_panel_has_one(world):
    await world.start()
    await world.slash(world.ana, "pause")
    panel = await world.tap(world.ben, world.public()[-1], "My view")
    assert panel.attachments and "Pool:" in panel.content


async def test_next_game_keeps_its_picture_where_games_share_a_channel(world):
    await world.slash(world.moderator(), "defaults", group="sagrada-admin", play_in="channel")
    await world.start(pace="async")
    await world.start(pace="async")
    panel = await world.tap(world.ana, await world.play_turn(2), "Next game")
    picture = panel.attachments[0]["id"]
    await world.press(world.ana, panel, ":pool:", ":cell:")
    assert [each["id"] for each in panel.attachments] == [picture]
