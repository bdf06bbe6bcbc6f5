"""The coach's review: a move beside a better one."""

from render.brushes.canvas import Canvas
from render.brushes.lettering import Face
from render.brushes.seats import arcade
from render.brushes.theme import GOLD, INK
from render.brushes.window import arch_size
from render.picture import Picture
from render.words.formats import series
from render.words.text import die_text, window_text
from rules.cells import CELLS, Cell, Cells
from rules.language import _
from rules.window import Window

_CELL = 68


def draw_comparison(before: Window, played: Window, better: Window) -> Picture:
    width, height = arch_size(_CELL)
    canvas = Canvas(2 * width + 100, height + 120)
    # Translators: The titles of two windows: after the move that was played, and after a better one.
    sides = ((_("Your move"), played, INK), (_("Better"), better, GOLD))
    for arch, (title, window, color) in zip(arcade(canvas, 2, 76, _CELL), sides, strict=True):
        changed = _changed(before, window)
        canvas.text(title, arch.x + width / 2, 42, 44, color, Face.TITLE)
        arch.paint(window, marked=changed, dimmed=window.placed.keys() - changed, mark=color)
        arch.jewel(color)
        placed = series(_placement(str(die), cell) for cell in changed if (die := window[cell]))
        arch.label(placed or _("No die placed"), color=color)
    alt = _("Your move: {played}. Better: {better}. Before: {cells}").format(
        played=_change_text(before, played), better=_change_text(before, better), cells=window_text(before)
    )
    return canvas.picture("review", alt)


def _changed(before: Window, after: Window) -> Cells:
    return tuple(cell for cell in CELLS if before[cell] != after[cell])


def _change_text(before: Window, after: Window) -> str:
    changes = [
        _placement(die_text(die), cell) if (die := after[cell]) else _("{cell} emptied").format(cell=cell)
        for cell in _changed(before, after)
    ]
    return series(changes) or _("no change")


def _placement(die: str, cell: Cell) -> str:
    return _("{die} on {cell}").format(die=die, cell=cell)
