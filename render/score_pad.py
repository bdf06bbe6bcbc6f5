"""The score card of a game played at a table, where some figures and windows may be unknown."""

from collections.abc import Sequence
from typing import NamedTuple

from render import light
from render.canvas import Canvas
from render.lettering import Face, has_glyph
from render.names import Name, readable
from render.picture import Picture
from render.pieces import Box, paint_glowing_die
from render.score_grid import TRACK, Row, grid_height, paint_score_grid, paint_score_track
from render.table import MARGIN, arcade
from render.text import signed
from render.theme import GOLD, INK, MUTED, WHITE, mix
from render.window import Arch, arch_size
from rules.cells import Cell
from rules.dice import parse_dice
from rules.window import Window

_TOP, _FLOOR, _GARLAND = 160, 64, 140
_CELLS = {2: 56, 3: 44, 4: 36, 5: 30, 6: 26}  # by the number of players


class Column(NamedTuple):
    name: Name
    place: int
    window: Window | None


def draw_score_pad(columns: Sequence[Column], rows: Sequence[Row], verdict: str) -> Picture:
    """The last row is the total. `verdict` follows the winners' names: "wins with 52 points"."""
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
    paint_name(canvas, who, 60)
    canvas.text(verdict, width / 2, 122, 34, INK, Face.PLAIN, width=width - 60)
    paint_score_grid(
        canvas, MARGIN, grid_top, width - 2 * MARGIN, names, rows, winners[0] if len(winners) == 1 else None
    )
    paint_score_track(
        canvas, Box(MARGIN, canvas.height - TRACK - MARGIN, width - 2 * MARGIN, TRACK), names, totals
    )
    told = " ".join(
        f"{names[seat]}, place {column.place}: "
        f"{', '.join(f'{label} {values[seat]}' for label, values in rows[::-1] if values[seat] is not None)}."
        for seat, column in sorted(enumerate(columns), key=lambda placed: placed[1].place)
    )
    return canvas.picture("result", f"{who} {verdict}. {told}")


def _paint_window(arch: Arch, window: Window | None, seat: int) -> None:
    arch.paint(window or Window(), seat)
    if window:
        arch.cast_light(window, _FLOOR)
    else:
        x, y = arch.center(Cell.B3)
        arch.canvas.text("not entered", x, y + arch.cell / 2, round(arch.cell * 0.62), MUTED, Face.PLAIN)


def paint_name(canvas: Canvas, name: str, y: int) -> None:
    """As a picture's headline, in the title face if that has the letters."""
    face = Face.TITLE if all(has_glyph(letter, Face.TITLE) for letter in name.replace(" ", "")) else Face.BOLD
    canvas.text(name, canvas.width / 2, y, 72, mix(GOLD, WHITE, 0.3), face, width=canvas.width - 60)
