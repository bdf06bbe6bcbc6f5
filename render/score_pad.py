"""The score card of a game played at a table, where some figures and windows may be unknown."""

from collections.abc import Sequence
from typing import NamedTuple

from render.brushes import light
from render.brushes.canvas import Canvas
from render.brushes.lettering import Face
from render.brushes.pieces import Box, paint_glowing_die
from render.brushes.scores import TRACK, grid_height, paint_score_grid, paint_score_track
from render.brushes.seats import MARGIN, arcade
from render.brushes.theme import GOLD, INK, MUTED
from render.brushes.window import Arch, arch_size
from render.names import Name, readable
from render.picture import Picture
from render.score_grid import Row
from render.words.formats import (
    series,
    signed,
)
from render.words.text import (
    figure_text,
)
from rules.cells import Cell
from rules.dice import parse_dice
from rules.language import _
from rules.window import Window

_TOP, _FLOOR, _GARLAND = 160, 64, 140
_CELLS = {2: 56, 3: 44, 4: 36, 5: 30, 6: 26}  # by the number of players


class Column(NamedTuple):
    name: Name
    place: int
    window: Window | None


def draw_score_pad(columns: Sequence[Column], rows: Sequence[Row], verdict: str) -> Picture:
    """The last row is the total. `verdict` is the caption under the winners' names: "wins with 52"."""
    names = [readable(column.name, seat) for seat, column in enumerate(columns)]
    winners = [seat for seat, column in enumerate(columns) if column.place == 1]
    totals = [total or 0 for total in rows[-1].values]
    cell = _CELLS[len(columns)] if any(column.window for column in columns) else 0
    arch_width, arch_height = arch_size(cell) if cell else (0, _GARLAND - _FLOOR)
    grid_top = _TOP + arch_height + _FLOOR
    width = max(860, 400 + 120 * len(columns), (arch_width + MARGIN) * len(columns) + MARGIN)
    canvas = Canvas(width, grid_top + grid_height(len(rows)) + TRACK + 2 * MARGIN)
    if cell:
        arches = arcade(canvas, len(columns), _TOP, cell)
        for seat in winners:
            arches[seat].radiate()
        for seat, arch in enumerate(arches):
            _paint_window(arch, columns[seat].window, seat)
            arch.label(names[seat], color=GOLD if seat in winners else INK)
            arch.badge(signed(totals[seat]))
    else:
        light.radiate(canvas, width / 2, _TOP + 60, 300)
        for n, die in enumerate(parse_dice("R2 Y4 B6 G5 P3"), -2):
            paint_glowing_die(canvas, die, width / 2 + 112 * n, _TOP + 60, 96 - 12 * abs(n))

    who = " & ".join(names[seat] for seat in winners)
    canvas.headline(who, 60)
    canvas.text(verdict, width / 2, 122, 34, INK, Face.PLAIN, width=width - 60)
    paint_score_grid(
        canvas, MARGIN, grid_top, width - 2 * MARGIN, names, rows, winners[0] if len(winners) == 1 else None
    )
    paint_score_track(
        canvas, Box(MARGIN, canvas.height - TRACK - MARGIN, width - 2 * MARGIN, TRACK), names, totals
    )
    # Translators: The winners' names, and the caption under them, such as "wins with 52".
    told = [_("{winners} {verdict}.").format(winners=who, verdict=verdict)]
    for seat, column in sorted(enumerate(columns), key=lambda placed: placed[1].place):
        own = ((label, values[seat]) for label, values in reversed(rows))
        points = series(figure_text(label, value) for label, value in own if value is not None)
        told.append(
            _("{name}, place {place}: {points}.").format(name=names[seat], place=column.place, points=points)
        )
    return canvas.picture("result", " ".join(told))


def _paint_window(arch: Arch, window: Window | None, seat: int) -> None:
    arch.paint(window or Window(), seat)
    if window:
        arch.cast_light(window, _FLOOR)
    else:
        x, y = arch.center(Cell.B3)
        # Translators: Written across a window whose dice were not recorded.
        arch.canvas.text(_("not entered"), x, y + arch.cell / 2, round(arch.cell * 0.62), MUTED, Face.PLAIN)
