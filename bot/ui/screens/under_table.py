"""The mover's panel where the table's picture stands above it. It says little, to leave that in view."""

import math
from collections.abc import Sequence

from bot.service.views import PrivateGame
from bot.ui import fit, words
from bot.ui.components import ROW_LENGTH, ActionRow, Button, Screen, lines
from bot.ui.screens import cells, frame, turn_message
from render.words.text import cells_text, titled
from rules.language import _
from rules.objectives import CellSum, ColorSum
from rules.views import SeatView

# In the sandbox at 390×844, the picture and all the text and buttons below it share this height.
HEIGHT = 654


def applies(own: PrivateGame) -> bool:
    return own.under_table and cells.as_buttons() and not own.text_only


def rows_of(own: PrivateGame, choices: Sequence[Button]) -> list[ActionRow]:
    """Spread the buttons for a narrow phone, unless the panel has its own picture and no height to spare."""
    return fit.rows(choices, room=fit.NARROW if applies(own) or own.text_only else fit.WIDTH)


def room(own: PrivateGame) -> int:
    """Return the height that a panel's text and buttons can take without pushing the picture up."""
    table = own.game.view
    choices = len(set(table.pool)) + table.setup.wheels + 1  # Wheel and Tools stand with the dice.
    rows = math.ceil(choices / ROW_LENGTH) + 1
    return HEIGHT - turn_message.picture_height(len(table.seats)) - rows * fit.BUTTON_ROW


def room_left(own: PrivateGame, text: str, rows: Sequence[ActionRow]) -> int:
    return room(own) - fit.text_height(text) - fit.rows_height(rows)


def panel(own: PrivateGame, text: str, rows: Sequence[ActionRow], spare: Sequence[str | None]) -> Screen:
    """Add those of the spare lines that there is room for."""
    left_out = []
    for line in filter(None, spare):
        if room_left(own, lines(text, line), rows) >= 0:
            text = lines(text, line)
        else:
            left_out.append(line)
    return Screen(text, rows, spare=left_out)


def with_secret(view: SeatView, question: str, legend: str | None) -> str:
    """Return the question, the cells' legend and the secret objective, in as few lines as they fit."""
    if not view.window.placed and not view.origin:
        return lines(question, legend, frame.secret(view))
    brief = f"🔒 {_secret_in_a_word(view)}"
    wordings = [
        lines(question, legend, frame.secret_so_far(view)),
        lines(question, legend, words.small(brief)),
        lines(f"{question} · {brief}", legend),
        *([lines(question, f"{legend} · {brief}")] if legend else []),
    ]
    return min(wordings, key=lambda text: (fit.text_height(text), fit.text_height(text, fit.NARROW)))


def _secret_in_a_word(view: SeatView) -> str:
    (card,) = view.private
    if isinstance(card.rule, ColorSum):
        counted = _(card.rule.color.word)
    else:
        assert isinstance(card.rule, CellSum)
        counted = cells_text(card.rule.cells)
    return titled(counted, str(frame.earned_by(card, view)))


def wheel(view: SeatView) -> str:
    return turn_message.wheel_line(view.wheel)
