"""Buttons that many screens share."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.service.views import PublicGame
from bot.ui import fit
from bot.ui.components import ActionRow, Button
from bot.ui.ids import ButtonId, CoreVerb
from render.words.text import die_text
from rules.cells import Cell
from rules.dice import Die
from rules.language import _

# px. End turn comes after three other buttons, and so lies to the right of rows that are no wider.
CLEAR_OF_END_TURN = 210


def my_view(game_id: int) -> Button:
    return Button(_("My view"), ButtonId(CoreVerb.MY_VIEW, game_id))


def choose_pattern(game_id: int) -> Button:
    return Button(_("Choose your pattern"), ButtonId(CoreVerb.MY_VIEW, game_id), ButtonStyle.primary)


def more(game_id: int) -> Button:
    return Button(_("More"), ButtonId(CoreVerb.MORE, game_id))


def resume(game_id: int) -> Button:
    return Button(_("Resume"), ButtonId(CoreVerb.RESUME, game_id), ButtonStyle.success)


def keep_paused(game: PublicGame) -> list[Button]:
    """Only while the pause has an end."""
    button = Button(_("Agree to a longer pause"), ButtonId(CoreVerb.KEEP_PAUSED, game.id))
    return [] if game.pause_until is None else [button]


def take_seat_back(game_id: int) -> Button:
    return Button(_("Take my seat back"), ButtonId(CoreVerb.TAKE_SEAT_BACK, game_id), ButtonStyle.success)


def cancel() -> Button:
    return Button(_("Cancel"), ButtonId(CoreVerb.CANCEL))


def die(face: Die, target: ButtonId, text_only: bool = False, disabled: bool = False) -> Button:
    if text_only:
        return Button(die_text(face), target, disabled=disabled)
    return Button("", target, disabled=disabled, die=face)


def cell(where: Cell, points: int, target: ButtonId, disabled: bool = False) -> Button:
    return Button(
        f"{where} {points:+}" if points else str(where), target, ButtonStyle.primary, disabled=disabled
    )


def cell_rows(cells: Sequence[Button]) -> list[ActionRow]:
    """Narrow where four rows allow, so that the second half of a double tap can't end the turn."""
    narrow = fit.rows(cells, fit.MOST_ROWS, CLEAR_OF_END_TURN)
    return narrow if len(narrow) < fit.MOST_ROWS else fit.rows(cells)


def hinted(button: Button) -> Button:
    """By a bulb as well as by color."""
    if button.die:
        return replace(button, label=f"{button.label} 💡".strip(), style=ButtonStyle.success)
    return replace(button, emoji="💡", style=ButtonStyle.success)
