"""The score card: a row of windows, each standing on the column of its points."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from render.brushes import light
from render.brushes.canvas import Canvas
from render.brushes.diagrams import paint_diagram
from render.brushes.dice import marker
from render.brushes.lettering import Face, PersonName, two_lines
from render.brushes.nameplates import glass_height, name_lines, nameplate_height, paint_nameplate
from render.brushes.theme import GOLD, INK, MARKERS, MUTED, PLATE, RGB, WHITE, mix, points_color
from render.brushes.window import Arch, arch_size
from render.names import initial
from render.words.formats import signed
from rules.language import _
from rules.objectives import ColorSum, Objective
from rules.window import Window

WIDTH = 900  # A phone shows a third of this, so no lettering is smaller than 28.
TOP = 150  # This is the y below the headline and its caption.
_EDGE, _MARKER, _FLOOR, _TOTAL = 8, 84, 26, 76
_LABEL, _LABEL_LINE, _EMBLEM = 28, 30, 42
# For each number of players, these are the cell sizes of the first window and of the others. The first window
# also spans the labels.
_CELLS = {1: (68, 68), 2: (64, 64), 3: (56, 46), 4: (54, 34), 5: (52, 26), 6: (48, 22)}


class ScoredPlayer(NamedTuple):
    seat: int
    name: PersonName
    window: Window | None
    won: bool


class Row(NamedTuple):
    label: str  # This is in the reader's language.
    values: Sequence[int | None]  # There is one for each seat, and None where it is not known.


class Footnote(NamedTuple):
    """A row under the total, and no part of it. Its values are in seat order."""

    label: str
    values: Sequence[str]


class Emblems(NamedTuple):
    """Each seat's own objective, in seat order, to be drawn beside its points in one row."""

    row: int
    objectives: Sequence[Objective]


class _Column(NamedTuple):
    player: ScoredPlayer
    middle: int  # This is the x of the window's middle.
    width: int
    cell: int
    x: int  # This is the x of the points.


class Scoreboard:
    """The players, in the order given, over their points. Rows go by seat, and the total is last."""

    def __init__(
        self,
        players: Sequence[ScoredPlayer],
        rows: Sequence[Row],
        footnote: Footnote | None = None,
        emblems: Emblems | None = None,
    ) -> None:
        self._columns = _columns(players)
        self._footnote, self._emblems = footnote, emblems
        *self._parts, self._totals = rows
        self._names = [name_lines(column.player.name, column.width) for column in self._columns]
        self._labels = [
            self._wrapped(row.label, _EMBLEM if emblems and emblems.row == n else 0)
            for n, row in enumerate(self._parts)
        ]
        self._sill = TOP + max(
            glass_height(column.cell) if column.player.window else _MARKER + 8 for column in self._columns
        )
        self._floor = self._sill + nameplate_height(max(map(len, self._names)))
        self._paper = self._floor + _FLOOR
        first_top = self._paper + 8 if self._parts else self._paper
        self._tops = list(accumulate(map(_row_height, self._labels), initial=first_top))
        self._note = self._wrapped(footnote.label, 24) if footnote else []
        foot = _row_height(self._note) + 8 if footnote else 0
        self.canvas = Canvas(WIDTH, self._tops[-1] + _TOTAL + foot + _EDGE)

    def paint(self) -> None:
        canvas = self.canvas
        winners = [column.middle for column in self._columns if column.player.won]
        if winners:
            light.radiate(canvas, sum(winners) / len(winners), (TOP + self._sill) / 2, 560)
        for column, lines in zip(self._columns, self._names, strict=True):
            self._paint_player(column, lines)
        canvas.plate(_EDGE, self._paper, WIDTH - 2 * _EDGE, canvas.height - self._paper - _EDGE)
        for number in range(len(self._parts)):
            self._paint_part(number)
        self._paint_total()
        if self._footnote:
            self._paint_footnote(self._footnote)

    def _paint_player(self, column: _Column, lines: Sequence[str]) -> None:
        seat, name, window, won = column.player
        stone = MARKERS[seat].rgb
        if window:
            left = column.middle - column.width // 2
            arch = Arch(self.canvas, left, self._sill - glass_height(column.cell), column.cell)
            light.cast(self.canvas, window, column.middle, self._floor, 5 * column.cell, _FLOOR + 14)
            arch.paint(window, seat)
            arch.jewel(GOLD if won else stone)
            if won:
                arch.bloom()
        else:
            self.canvas.center(marker(_MARKER, stone, initial(name)), column.middle, self._sill - _MARKER / 2)
        size = (column.width, self._floor - self._sill)
        color, edge = (GOLD, GOLD) if won else (INK, mix(stone, PLATE, 0.3))
        paint_nameplate(self.canvas, column.middle, self._sill, size, lines, color, edge)

    def _paint_part(self, number: int) -> None:
        top, bottom = self._tops[number : number + 2]
        y = (top + bottom) / 2
        if number % 2:
            self.canvas.fill(_EDGE + 2, top, WIDTH - 2 * _EDGE - 4, bottom - top, mix(PLATE, WHITE, 0.07))
        self._paint_label(self._labels[number], y, INK)
        for column in self._columns:
            value = self._parts[number].values[column.player.seat]
            self.canvas.text(_figure(value), column.x, y, 38, points_color(value) if value else MUTED)
            if self._emblems and self._emblems.row == number:
                objective = self._emblems.objectives[column.player.seat]
                unit = 12 if isinstance(objective.rule, ColorSum) else 8
                paint_diagram(self.canvas, objective, column.x - _EMBLEM - 2, y, unit)

    def _paint_total(self) -> None:
        y = self._tops[-1] + _TOTAL / 2
        self.canvas.plate(_EDGE, self._tops[-1], WIDTH - 2 * _EDGE, _TOTAL, GOLD, mix(PLATE, GOLD, 0.14))
        self._paint_label(self._wrapped(_("Total points"), 16), y, GOLD, Face.BOLD)
        for column in self._columns:
            total = self._totals.values[column.player.seat]
            color = GOLD if column.player.won else INK
            self.canvas.text(_figure(total), column.x, y, 54, color, Face.HEAVY, width=96)

    def _paint_footnote(self, footnote: Footnote) -> None:
        y = (self._tops[-1] + _TOTAL + self.canvas.height - _EDGE) / 2
        self._paint_label(self._note, y, MUTED)
        for column in self._columns:
            text = footnote.values[column.player.seat]
            self.canvas.text(text, column.x, y, _LABEL, MUTED, Face.PLAIN, width=114)

    @property
    def _room(self) -> int:
        """Return the width for a label, which stands between two columns or else left of the first."""
        first, last = self._columns[0].x, self._columns[-1].x
        return last - first - 80 if len(self._columns) == 2 else first - 52

    def _wrapped(self, label: str, less: int) -> Sequence[str]:
        return two_lines(label, _LABEL, self._room - less, Face.PLAIN)

    def _paint_label(self, lines: Sequence[str], y: float, color: RGB, face: Face = Face.PLAIN) -> None:
        if len(self._columns) == 2:
            self.canvas.lines(lines, WIDTH / 2, y, _LABEL_LINE, _LABEL, color, face, self._room)
        else:
            self.canvas.lines(lines, 20, y, _LABEL_LINE, _LABEL, color, face, self._room, "left")


def _columns(players: Sequence[ScoredPlayer]) -> list[_Column]:
    great, small = _CELLS[len(players)]
    cells = [great, *[small] * (len(players) - 1)]
    widths = [arch_size(cell)[0] for cell in cells]
    gap = (WIDTH - sum(widths)) // (len(widths) + 1)
    ends = list(accumulate(width + gap for width in widths)) if len(players) > 1 else [WIDTH - 30]
    columns = [
        _Column(one, end - width // 2, width, cell, end - width // 2)
        for one, end, width, cell in zip(players, ends, widths, cells, strict=True)
    ]
    if len(columns) > 2:
        # The first points keep right of the labels, and the second keep clear of the first.
        columns[0] = columns[0]._replace(x=max(244, ends[0] - 56))
        columns[1] = columns[1]._replace(x=max(columns[1].x, columns[0].x + 106))
    return columns


def _row_height(label: Sequence[str]) -> int:
    return 48 if len(label) == 1 else 68


def _figure(points: int | None) -> str:
    return "–" if points is None else signed(points)
