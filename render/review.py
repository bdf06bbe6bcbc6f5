"""The coach's review: a move beside a better one."""

from render.canvas import Canvas
from render.lettering import Face
from render.picture import Picture
from render.table import arcade
from render.text import die_text, window_text
from render.theme import GOLD, INK
from render.window import arch_size
from rules.cells import CELLS, Cells
from rules.window import Window

_CELL = 68


def draw_comparison(before: Window, played: Window, better: Window) -> Picture:
    width, height = arch_size(_CELL)
    canvas = Canvas(2 * width + 100, height + 120)
    sides = (("Your move", played, INK), ("Better", better, GOLD))
    for arch, (title, window, color) in zip(arcade(canvas, 2, 76, _CELL), sides, strict=True):
        changed = _changed(before, window)
        canvas.text(title, arch.x + width / 2, 42, 44, color, Face.TITLE)
        arch.paint(window, marked=changed, dimmed=window.placed.keys() - changed, mark=color)
        arch.jewel(color)
        arch.label(
            ", ".join(f"{window[cell]} on {cell}" for cell in changed if window[cell]) or "No die placed",
            color=color,
        )
    alt = " ".join(f"{title}: {_change_text(before, window)}." for title, window, _ in sides)
    return canvas.picture("review", f"{alt} Before: {window_text(before)}")


def _changed(before: Window, after: Window) -> Cells:
    return tuple(cell for cell in CELLS if before[cell] != after[cell])


def _change_text(before: Window, after: Window) -> str:
    changes = [
        f"{die_text(die)} on {cell}" if (die := after[cell]) else f"{cell} emptied"
        for cell in _changed(before, after)
    ]
    return ", ".join(changes) or "no change"
