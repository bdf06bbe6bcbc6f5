"""In each real language a turn fits a phone, and every word in a picture is whole and large enough."""

import os
from dataclasses import replace
from functools import partial
from itertools import product
from unittest.mock import patch

import pytest
from PIL import Image

from bot.locales import language_for
from bot.store.preferences import Preferences
from bot.ui import fit
from bot.ui.screens import manual, preferences
from render.backdrop import backdrop_of, draw_backdrop
from render.brushes import canvas, lettering
from render.cards import draw_cards
from render.panel import draw_panel
from render.replay import _scene
from render.review import draw_comparison
from render.table import draw_table
from rules.language import speaking
from rules.modes import Mode
from rules.objectives import POSITION_OBJECTIVES, PRIVATE_OBJECTIVES, PUBLIC_OBJECTIVES
from rules.tools import TOOLS
from rules.views import public_view, seat_view
from tests.bot.ui.screens.test_phone import crowded_screens, faults, game_screens
from tests.render.test_languages import one_of_each, other_pictures
from tests.support.every_screen import HOOKS, crowded
from tests.support.layouts import Layout, laid_out
from tests.support.pictures import NAMES
from tests.support.sprites import forgotten

pytestmark = pytest.mark.slow

LOCALES = ("en", "de", "es", "fr", "it", "nl", "pl", "pt_BR")


# These are the two with the longest words, unless SAGRADA_TEST_LOCALES names others.
@pytest.mark.parametrize("locale", os.environ.get("SAGRADA_TEST_LOCALES", "de pl").split())
@pytest.mark.parametrize("layout", [Layout.WINDOW, Layout.LIST])
def test_a_turn_fits_a_phone(locale, layout):
    with speaking(language_for(locale)), laid_out(layout):
        screens = [*game_screens(Mode.WHEELS, 4, every=17), *game_screens(Mode.SOLO, 1, every=11)]
        screens += crowded_screens(Mode.CLASSIC, 6)
        found = {fault[0]: fault for fault in faults(screens)}
    assert not found, "\n".join(map(str, found.values()))


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("way", preferences.TOLD_BY)
def test_the_preferences_fit_a_message_and_a_phone(locale, way):
    for switched in product((False, True), repeat=len(preferences.SWITCHES)):
        chosen = dict(zip(preferences.SWITCHES, switched, strict=True)) | preferences.TOLD_BY[way][2]
        with speaking(language_for(locale)):
            screen = preferences.switches(Preferences(**chosen), HOOKS)
        assert len(screen.rows) <= fit.MOST_ROWS and fit.room_in(screen) >= 0
        *button_rows, _languages = fit.fitted(screen).rows
        assert [row for row in button_rows if fit.row_width(row) > fit.NARROW_LABELS] == []


@pytest.mark.parametrize("locale", LOCALES)
def test_help_is_one_screen_of_a_phone_360_px_wide(locale):
    with speaking(language_for(locale)):
        screen = manual.help_screen(HOOKS)
    headers = fit.PRIVATE_HEADER + fit.COMMAND_HEADER
    assert headers + fit.text_height(screen.text, fit.NARROW) + fit.rows_height(screen.rows) <= fit.SCREEN


def every_card_on_a_table():
    for mode, players in ((Mode.WHEELS, 6), (Mode.SOLO, 1)):
        state = crowded(mode, players, 1)
        for at in range(0, len(TOOLS), len(state.tools)):
            objectives = (PUBLIC_OBJECTIVES * 2)[at % 10 :][: len(state.objectives)]
            tools = (*TOOLS, *TOOLS)[at : at + len(state.tools)]
            private = ((*PRIVATE_OBJECTIVES, *POSITION_OBJECTIVES) * 2)[at:][: len(state.mover.private)]
            dealt = replace(state, objectives=objectives, tools=tools).with_mover(private=private)
            yield partial(draw_panel, seat_view(dealt, 0))
            yield partial(draw_table, public_view(dealt), [*NAMES, *NAMES])
            yield partial(draw_backdrop, backdrop_of(seat_view(dealt, 0), NAMES))
            yield partial(draw_cards, public_view(dealt))
        yield partial(draw_comparison, *[state.mover.window] * 3, view=seat_view(state, 0))


@pytest.mark.parametrize("locale", LOCALES)
def test_no_word_in_a_picture_is_cut_short_or_shrunk_too_far(locale):
    """Every text is measured, and none is drawn, which keeps eight languages quick."""
    faults, fitted = set(), lettering._fitted

    def noting(text, size, *style):
        smaller = fitted(text, size, *style)
        if smaller < round(size * lettering.SMALLEST):
            faults.add(text)
        return smaller

    def blank(text, size, face):
        start, cut, _ending = text.partition("…")
        if cut and not any(name.display.startswith(start) for name in NAMES):
            faults.add(text)
        return Image.new("L", (round(lettering._length(text, size, face)) + 2, size))

    with (
        forgotten(lambda key: key[0].__name__ in ("_objective", "_tool")),
        speaking(language_for(locale)),
        patch.multiple(lettering, _fitted=noting, text_mask=blank),
        patch.object(canvas, "encode"),
        patch("render.replay._gif", lambda frames, *rest: [_scene(frames[0], *rest).tobytes()]),
    ):
        for draw in (*every_card_on_a_table(), *one_of_each(), *other_pictures()):
            draw()
    assert faults == set()
