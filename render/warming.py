"""Gets a fresh process ready to draw, so that the first game's pictures come as quickly as later ones."""

from importlib import import_module

from render.brushes.canvas import Canvas
from render.brushes.dice import pane, set_die
from render.brushes.lettering import Face, lettering
from render.brushes.window import Arch
from render.picture import QUICK
from rules.dice import ALL_DICE, VALUES, Color

# These are the sizes of the cells in the patterns on offer, and at a table of two to four.
_CELLS = (44, 68, 30)
# Without its WebP plugin at hand, Pillow would load all of its plugins for the first WebP picture.
_MODULES = ("render.table", "render.panel", "render.patterns", "render.backdrop", "PIL.WebPImagePlugin")


def warm_up() -> None:
    """Open the fonts, and make the wall, the stone, the cells and the dice that most games begin with."""
    for name in _MODULES:
        import_module(name)
    for face in Face:
        lettering("1", 23, face)
    canvas = Canvas(16, 16)
    for cell in _CELLS:
        Arch(canvas, 0, 0, cell).paint_stone(0, [])
        for printed in (None, *Color, *VALUES):
            pane(printed, cell, False)
        for die in ALL_DICE:
            set_die(die, cell, False, cell < 56)
    canvas.picture("", "", QUICK)
