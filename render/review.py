"""The coach's review: a move beside a better one."""

from render.brushes.canvas import Canvas
from render.brushes.lettering import Face
from render.brushes.nameplates import glass_height, nameplate_height, paint_sill
from render.brushes.theme import GOLD, INK
from render.brushes.window import Arch, arch_size
from render.picture import Picture
from render.words.formats import series
from render.words.text import die_text, window_text
from rules.cells import CELLS, Cell, Cells
from rules.dice import Die
from rules.language import _
from rules.window import Window

_CELL, _GAP, _TOP = 68, 24, 76


def draw_comparison(before: Window, played: Window, better: Window) -> Picture:
    width = arch_size(_CELL)[0]
    lines = max(len(_placements(before, after)) for after in (played, better))
    canvas = Canvas(2 * width + 3 * _GAP, _TOP + glass_height(_CELL) + nameplate_height(lines) + _GAP)
    # Translators: The titles of two windows: after the move that was played, and after a better one.
    sides = ((_("Your move"), played, INK), (_("Better"), better, GOLD))
    for n, (title, window, color) in enumerate(sides):
        arch, changed = Arch(canvas, _GAP + n * (width + _GAP), _TOP, _CELL), _changed(before, window)
        canvas.text(title, arch.x + width / 2, 42, 44, color, Face.TITLE, width=width)
        arch.paint(window, marked=changed, dimmed=window.placed.keys() - changed, mark=color)
        arch.jewel(color)
        paint_sill(arch, _placements(before, window), color)
    alt = _("Your move: {played}. Better: {better}. Before: {cells}").format(
        played=_change_text(before, played), better=_change_text(before, better), cells=window_text(before)
    )
    return canvas.picture("review", alt)


def _changed(before: Window, after: Window) -> Cells:
    return tuple(cell for cell in CELLS if before[cell] != after[cell])


def _placements(before: Window, after: Window) -> list[str]:
    placed = [_placement(die, cell) for cell in _changed(before, after) if (die := after[cell])]
    return placed or [_("No die placed")]


def _change_text(before: Window, after: Window) -> str:
    changes = [
        _placement(die, cell) if (die := after[cell]) else _("{cell} emptied").format(cell=cell)
        for cell in _changed(before, after)
    ]
    return series(changes) or _("no change")


def _placement(die: Die, cell: Cell) -> str:
    return _("{die} on {cell}").format(die=die_text(die), cell=cell)
