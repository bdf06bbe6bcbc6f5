import pytest

from bot.computer.levels import Level
from bot.features.tutorial.screens.panel import lesson as lesson_screen
from bot.features.tutorial.screens.scripts import SCRIPTS
from bot.features.tutorial.service import LESSONS, RIVAL, YOU, follow
from bot.service import preferences
from rules.cells import SIDES
from tests.support.alone import in_dm
from tests.support.world import ids, labels, text

WAY_THROUGH = (
    ["R5", "B1", "Next"],
    ["C2", "Next"],
    ["B2", "Next"],
    ["A1", "Next"],
    ["G3", "D2", "End turn", "Next"],
    ["Grinding Stone", "P2", "C3", "Next"],
    ["P6", "A4 +12", "Next"],
    ["B2", "D4 +6", "End turn"],
)


async def tap_all(world, panel, *taps):
    for label in taps:
        assert await world.tap(world.ana, panel, label) is panel


def every_way(lesson, keys=()):
    progress = follow(lesson, keys)
    yield progress
    if not progress.complete and not progress.objection and not progress.strayed:
        for option in progress.options:
            yield from every_way(lesson, (*keys, option.key))


async def test_from_the_first_die_to_a_game_against_easy(world):
    panel = await world.slash(world.ana, "tutorial")
    for number, taps in enumerate(WAY_THROUGH, 1):
        assert f"Tutorial {number} of 8" in panel.content and panel.attachments
        await tap_all(world, panel, *taps[:-1])
        if number == 5:
            assert "picked twice running, and took" in text(panel)
            await world.restart()
        await tap_all(world, panel, taps[-1])
    assert world.messages() == [panel] and panel.is_ephemeral
    assert "You win, 49 to" in panel.content and "2 for tokens + 20 for your secret + 28" in panel.content

    await world.tap(world.ana, panel, "Play against Easy Bot")
    second_tap = await world.tap(world.ana, panel, "Play against Easy Bot")
    assert [seat.level for seat in (await world.game()).seats] == [None, Level.EASY]
    assert ids(second_tap, "do:1:") and world.latest("me:1:").ping_user_ids == [world.ana.id]


@pytest.mark.parametrize(
    ("number", "keys", "reason"),
    [
        (0, "pool:R5 cell:B3", "Your first die goes on the edge of the window, and B3 is in the middle."),
        (1, "cell:D4", "A die must touch another by a side or a corner, and D4 touches none."),
        (2, "cell:A2", "A2 is printed for a blue die, so G4 can't go there."),
        (3, "cell:B3", "Two green dice can't share a side, and B3 is next to the G4 on B2."),
        (3, "cell:C1", "Two 2s can't share a side, and C1 is next to the Y2 on C2."),
        (5, "pool:P2", "P2 fits nowhere in your window."),
        (
            5,
            "tool:10 pool:Y4",
            "The tool could not be finished from there. Flipped, that die would be a 3, which fits nowhere.",
        ),
    ],
)
def test_a_wrong_tap_gets_the_engines_reason(number, keys, reason):
    screen = lesson_screen(number, follow(LESSONS[number], keys.split()), text_only=True)
    assert screen.embed.startswith(f"🚫 {reason}\n👉")


async def test_a_wrong_tap_can_be_made_and_mended(world):
    panel = await world.slash(world.ana, "tutorial")
    await tap_all(world, panel, "G3")
    assert "take the red 5" in text(panel)
    await tap_all(world, panel, "R5", "B3")
    assert "B3 is in the middle" in text(panel) and "It fits" not in panel.attachments[0]["description"]
    await tap_all(world, panel, "Back", "R5", "B1")
    assert labels(panel) == ["Next"] and "🚫" not in text(panel)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.topic.name)
def test_no_tap_leads_to_a_dead_end_or_belies_the_text(lesson):
    ways = list(every_way(lesson))
    ends = [way for way in ways if way.complete]
    assert all(any(end.keys[: len(way.keys)] == way.keys for end in ends) for way in ways)
    assert len(ends) == 1 or not (lesson.quiz or lesson.wanted or lesson.tool)
    for end in ends:
        assert end.state.result is None or end.state.result.winner == YOU
        for window in (end.state.players[YOU].window, end.state.players[RIVAL].window):
            for cell, die in window.placed.items():
                assert window.matches_pattern(die, cell)
                assert not any(set(die) & set(window[side] or ()) for side in SIDES[cell])


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.topic.name)
def test_a_script_has_words_for_each_tap_and_for_straying(lesson):
    script = SCRIPTS[lesson.topic]
    assert len(script.asks) == lesson.taps
    assert bool(script.nudge) == any(way.strayed for way in every_way(lesson))


async def test_the_lobby_and_help_lead_to_it_and_are_left_alone(world):
    for message in (await world.lobby(), await world.slash(world.cy, "help")):
        before = message.content
        panel = await world.tap(world.cy, message, "Tutorial")
        assert panel.is_ephemeral and "Tutorial 1 of 8" in panel.content and message.content == before


async def test_in_a_dm_and_in_words_alone_it_ends_with_a_solo_game(world):
    await preferences.change(world.service, world.ana.id, text_only=True)
    panel = await in_dm(world, world.ana, "tutorial")
    assert "A2 needs blue" in panel.content and not panel.attachments
    await tap_all(world, panel, *(label for taps in WAY_THROUGH for label in taps))
    assert ids(await world.tap(world.ana, panel, "Play a solo game"), "pattern:")


async def test_buttons_from_another_release(world):
    panel = await world.slash(world.ana, "tutorial")
    assert "out of date" in (await world.send_id(world.ana, panel, "tutorial:1:99:")).content
    assert "Where can it go?" in text(await world.send_id(world.ana, panel, "tutorial:1:1:undo,end,x"))
