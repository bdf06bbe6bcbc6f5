"""Every screen of a turn fits a phone: all by the estimate, and the tallest in a browser as well."""

import io
import re
from itertools import product
from statistics import median

import pytest
from PIL import Image

from bot.locales import language_for
from bot.service import views
from bot.ui import fit
from bot.ui.components import Button, Screen
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import frame, panel, turn_message, under_table
from bot.ui.screens.buttons import Tab
from rules.language import ENGLISH, speaking
from rules.modes import Mode, Setup
from rules.tools import TOOLS
from tests.support.every_screen import HOOKS, crowded, posted, screens_through, seated, using
from tests.support.fitting import LOCALES
from tests.support.layouts import Layout, laid_out
from tests.support.phone import SCREEN, phone
from tests.support.positions import random_game
from tests.support.world import ids

TABLES = [(Mode.CLASSIC, 6), (Mode.EXPANSION, 4), (Mode.WHEELS, 6), (Mode.SOLO, 1)]


def crowded_screens(mode, players):
    for tool in TOOLS:
        if tool <= 12 or mode is Mode.WHEELS:
            for filled in (0, 19) if tool in (2, 3, 4, 12) else (0,):
                yield from screens_through(using(crowded(mode, players, tool, filled), tool))


def game_screens(mode, players, seed=1, every=7, **more):
    states = list(random_game(Setup(mode, players, tool_count=5 if players == 1 else 3), seed))
    return screens_through(states, every=every, **more)


def faults(screens):
    return {
        (each.kind, each.estimate, each.screen.text, tuple(map(fit.row_width, each.screen.rows)))
        for each in screens
        if (each.estimate > SCREEN and "slow" not in each.kind)  # slow play keeps its whole recap
        or any(fit.row_width(row) > fit.WIDTH or len(row) > 5 for row in each.screen.rows)
        or len(each.screen.rows) > 5
    }


@pytest.fixture(params=[Layout.WINDOW, Layout.LIST])
def layout(request):
    with laid_out(request.param):
        yield


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_the_most_crowded_turns_fit(layout, mode, players):
    assert not faults(crowded_screens(mode, players))


@pytest.mark.parametrize("locale", LOCALES)
def test_no_row_of_a_turn_message_wraps_on_a_phone_360_px_wide(locale):
    with laid_out(Layout.WINDOW), speaking(language_for(locale)):
        for mode, players in product((Mode.CLASSIC, Mode.WHEELS), range(2, 7)):
            rows = turn_message.turn(views.public(seated(crowded(mode, players, 1)))).rows
            assert max(map(fit.row_width, rows)) <= fit.NARROW


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "players"), [(Mode.CLASSIC, 4), (Mode.WHEELS, 2), (Mode.WHEELS, 6)])
def test_the_movers_panel_leaves_the_table_in_view_and_wraps_no_row(mode, players):
    hidden = []
    for state in list(random_game(Setup(mode, players), 1))[:-1:3]:
        for tab in (Tab.MAIN, Tab.TOOLS) if state.turn and state.mover.window.placed else ():
            with laid_out(Layout.WINDOW):
                own = views.private(seated(state), state.turn.seat, False)._replace(under_table=True)
                screen = fit.fitted(panel.panel(own, HOOKS, tab))
                assert max(map(fit.row_width, screen.rows)) <= fit.NARROW_LABELS
                hidden.append(-under_table.room_left(own, screen.text, screen.rows))
    assert median(hidden) <= 0 and max(hidden) <= 70


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("as_daily", [False, True])
def test_solos_choice_of_pattern_always_tells_the_goal(locale, as_daily):
    with laid_out(Layout.WINDOW), speaking(language_for(locale)):
        dealt = next(random_game(Setup(Mode.SOLO, 1, tool_count=5), 1))
        shown = [each.screen for each in screens_through([dealt], as_daily=as_daily)]
        goals = [re.search(r"^-# [^🔒*].*\*\*.+\*\*\s?:", each.text, re.M) for each in shown[:2]]
        assert all(goals)


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_whole_games_fit(layout, players):
    assert not faults(game_screens([Mode.CLASSIC, Mode.EXPANSION, Mode.WHEELS][players % 3], players))


@pytest.mark.parametrize("as_daily", [False, True])
def test_solo_games_fit(layout, as_daily):
    assert not faults(game_screens(Mode.SOLO, 1, every=3, as_daily=as_daily))


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_pictures_are_no_taller_than_the_room_that_is_kept_for_them(layout, players):
    states = [next(random_game(Setup(Mode.WHEELS, players), 1)), crowded(Mode.WHEELS, players, 1)]
    screens = {each.kind: each for each in screens_through(states) if each.screen.draw}
    for each in (screens[kind] for kind in ("patterns", "turn, live", "waiting")):
        width, height = Image.open(io.BytesIO(each.screen.draw().data)).size
        assert each.picture - 5 < height * fit.WIDTH / width < each.picture + 0.5


def test_one_token_is_not_tokens():
    state = crowded(Mode.CLASSIC, 2, 1).with_mover(tokens=1)
    assert "+ 1 token ·" in frame.total(views.private(seated(state), 0, False).view)


@pytest.mark.slow
async def test_a_browser_agrees(world):
    """One test, as a browser takes seconds to start."""
    faces = world.bot.app.painter.faces
    await faces.upload(world.bot, world.studio())
    async with phone(world) as held:
        await _a_double_tap_on_a_cell_misses_end_turn(world, held)
        await _the_page_gives_each_part_the_room_that_the_estimate_does(world, held)
        await _the_tallest_are_within_their_estimates(world, held, "turn, live", "with a hint", "tool step")
        faces._emojis, faces.cells = {}, None  # squares and digits
        await _the_tallest_are_within_their_estimates(world, held, "turn, live", "queued")


async def _the_page_gives_each_part_the_room_that_the_estimate_does(world, held):
    """A page with smaller lines or buttons would pass messages that a phone can't hold."""

    async def look(text, *rows):
        sent = await world.bot.app.sender.send(world.channel.id, Screen(text, rows=rows), text)
        return await held.look(world.env.backend.get_message(sent.channel_id, sent.message_id))

    bare = (await look("a")).height
    assert (await look("a\nb")).height - bare == fit.LINE
    assert (await look("a" + "\n-# b" * 4)).height - bare == 4 * fit.SMALL_LINE
    row = [Button("", ButtonId(CoreVerb.PASS), emoji="💡"), Button("💡", ButtonId(CoreVerb.TOOLS))]
    seen = await look("c", row)
    assert seen.height - bare == fit.BUTTON_ROW
    assert seen.rows[0][-1].right - seen.rows[0][0].left == pytest.approx(fit.row_width(row), abs=1)


async def _the_tallest_are_within_their_estimates(world, held, *kinds):
    with world.bot.app.sender.addressing(ENGLISH):
        states = [
            state
            for tool in (4, 9)
            for state in using(crowded(Mode.CLASSIC, 6, tool, 19 * (tool == 4)), tool)
        ]
        screens = [*screens_through(states), *game_screens(Mode.WHEELS, 6, every=23)]
        for kind in kinds:
            tallest = max((each for each in screens if each.kind == kind), key=lambda each: each.estimate)
            seen = await held.look(await posted(world, tallest))
            assert tallest.estimate - 70 < seen.height <= tallest.estimate <= SCREEN, tallest.screen.text
            assert not seen.wraps


async def _a_double_tap_on_a_cell_misses_end_turn(world, held):
    await world.start(hints=True)
    for listed in (False, True):
        await world.prefer(world.ana, cell_list=listed)
        await world.rig(lambda state: state.with_mover(window=crowded(Mode.CLASSIC, 2, 1).mover.window))
        panel = await world.press(world.ana, world.turn_message(), "die:")
        if not listed:
            await world.tap(world.ana, panel, "Hint")  # Its lines are gone after the next tap.
        before = await held.look(panel)
        await world.tap(world.ana, panel, custom_id=ids(panel, ":cell:")[-1])
        after = await held.look(panel)
        cell, end = before.rows[-2][-1], after.rows[-1][-1]
        assert end.label == "End turn" and not (before.wraps or after.wraps)
        # A chat holds either the bottom or the top of a message still while it changes.
        assert before.height - cell.bottom >= after.height - end.top
        assert cell.bottom <= end.top or end.bottom <= cell.top
        assert end.right - after.rows[-1][0].left <= fit.NARROW
        await world.tap(world.ana, panel, "Undo")
