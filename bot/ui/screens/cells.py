"""A choice among a window's cells, described once and shown in three ways.

By default the window is four rows of five buttons, each with one emoji. Otherwise the cells on offer are a
list of buttons, under a picture or, for text only, under the window in words.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from discord import ButtonStyle

from bot.ui import fit
from bot.ui.components import ActionRow, Button
from bot.ui.dice_faces import cell_faces
from bot.ui.ids import ButtonId
from bot.ui.screens import buttons
from render.words.formats import margin_text
from render.words.text import cells_text
from rules.cells import ROWS, Cell
from rules.dice import written
from rules.language import _
from rules.window import Window

# A list with any more dice or cells names the cells alone, five to a row, so that all of them fit.
MOST_DICE_WITH_FACES = 9
MOST_CELLS_WITH_POINTS = 16


def as_buttons() -> bool:
    """Tell whether the reader's window is shown as emojis, on buttons or in text, and not as a picture."""
    return cell_faces.get() is not None


class Offer(NamedTuple):
    """One cell that can be chosen: an empty one that takes the die, or one whose die can be lifted."""

    target: ButtonId
    points: int = 0
    hinted: bool = False
    disabled: bool = False


@dataclass(frozen=True)
class CellChoice:
    window: Window
    offers: Mapping[Cell, Offer]
    ask_why: Callable[[Cell], ButtonId]  # Any other cell's button asks why it is not on offer.
    fresh: Collection[Cell] = ()  # Dice were just put here. They are green while no cell is on offer.

    def rows(self, text_only: bool) -> list[ActionRow]:
        if as_buttons():
            return [[self._in_window(cell) for cell in row] for row in ROWS]
        return self.listed(text_only)

    def listed(self, text_only: bool) -> list[ActionRow]:
        room = fit.NARROW_LABELS if text_only else fit.WIDTH  # Under a picture there is no height to spare.
        return fit.rows((self._in_list(cell, text_only) for cell in self.offers), room=room)

    def legend(self) -> str | None:
        """Say in words what the buttons say by a color or a bare figure."""
        best = max((offer.points for offer in self.offers.values() if offer.points), default=0)
        if not as_buttons():
            told = _("-# {figure} is the points that a cell scores now.")
            return told.format(figure=margin_text(best)) if best and not self._crowded else None
        if self._hinted is not None:
            return _("💡 The hint is **{cell}**, in green.").format(cell=self._hinted)
        if self._lifts:
            return _("-# You can move: {cells}").format(cells=cells_text(self.offers))
        return self._scores() if best else None

    def _scores(self) -> str:
        by_points: dict[int, list[Cell]] = {}
        for cell, offer in self.offers.items():
            by_points.setdefault(offer.points, []).append(cell)
        if len(by_points) == 1 and len(self.offers) > 1:
            return _("Each lit cell scores **{points}**").format(points=margin_text(max(by_points)))
        scores = []
        for points in sorted(filter(None, by_points), reverse=True):
            cells = cells_text(by_points[points])
            if points == min(by_points) and 0 not in by_points and len(by_points[points]) > 2:
                # Translators: The other lit cells, in a list such as "Scores now: C5 +7 · the rest +3".
                cells = _("the rest")
            scores.append(f"{cells} **{margin_text(points)}**")
        return _("Scores now: {cells}").format(cells=" · ".join(scores))

    @property
    def _hinted(self) -> Cell | None:
        return next((cell for cell, offer in self.offers.items() if offer.hinted), None)

    @property
    def _lifts(self) -> bool:
        return any(self.window[cell] for cell in self.offers)

    @property
    def _crowded(self) -> bool:
        return len(self.offers) > (MOST_DICE_WITH_FACES if self._lifts else MOST_CELLS_WITH_POINTS)

    def _in_window(self, cell: Cell) -> Button:
        """Return a cell's button. It has one emoji and no label, so that the columns line up.

        Those that are not on offer stay enabled, as a disabled die looks washed out. A hinted cell keeps
        its name or its die, and is then the only green one.
        """
        faces, die, offer = cell_faces.get(), self.window[cell], self.offers.get(cell)
        assert faces
        if self._hinted is not None:
            green = cell is self._hinted
        else:
            green = offer.points > 0 if offer else cell in self.fresh and not self.offers
        if offer is None:
            emoji = None if die else faces.empty[self.window.pattern.printed[cell]]
            style = ButtonStyle.success if green else ButtonStyle.secondary
            return Button("", self.ask_why(cell), style, emoji, die=die)
        style = ButtonStyle.success if green else ButtonStyle.primary
        return Button("", offer.target, style, None if die else faces.lit[cell], offer.disabled, die)

    def _in_list(self, cell: Cell, text_only: bool) -> Button:
        die, offer = self.window[cell], self.offers[cell]
        if die is None:
            label = f"{cell} {margin_text(offer.points)}" if offer.points and not self._crowded else str(cell)
            button = Button(label, offer.target, ButtonStyle.primary, disabled=offer.disabled)
        elif self._crowded:
            button = Button(str(cell), offer.target)
        else:
            button = buttons.die(die, offer.target, text_only)
            label = _("{die} on {cell}").format(die=button.label, cell=cell) if text_only else str(cell)
            button = replace(button, label=label)
        return buttons.hinted(button) if offer.hinted else button


def as_text(window: Window, lit: Collection[Cell] = ()) -> str:
    """Return the window as four lines of emojis, for a panel whose buttons are needed for something else.

    The empty cells among the `lit` ones show their names.
    """
    faces = cell_faces.get()
    assert faces

    def face(cell: Cell) -> str:
        die = window[cell]
        if die:
            return written(die)
        return faces.lit[cell] if cell in lit else faces.empty[window.pattern.printed[cell]]

    return "\n".join(" ".join(map(face, row)) for row in ROWS)
