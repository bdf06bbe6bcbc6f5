"""Emojis for buttons and text. A die is a solid square, and an empty cell is a little arch.

Discord shows them about 20 pixels wide, where only the outline tells the two apart for every eye.
"""

from io import BytesIO

from PIL import Image

from render.brushes.arrays import Field, np
from render.brushes.dice import numbered, stamp
from render.brushes.lettering import Face
from render.brushes.shading import Layers, box, glow, inside, lancet
from render.brushes.theme import GLASS, GOLD, LEAD, PANE, PRINTED, RGB, WHITE, mix
from render.picture import Picture
from render.words.text import die_text
from rules.cells import Cell
from rules.dice import Color, Die
from rules.language import _
from rules.patterns import Printed

# Raise this whenever the art changes, `numbered` included, so that new emojis replace the old.
ART_VERSION = 1
CELL_ART_VERSION = 1

_SIZE, _RIM = 128, 6
_LEADING: RGB = (140, 143, 160)  # This grey shows on both themes, and on a grey button.


def draw_face(die: Die) -> Picture:
    """Draw a die with a numeral. Discord shows it about 20 pixels wide, where pips and a letter blur."""
    sheet = Layers(_SIZE, _SIZE)
    shape = box(sheet.x, sheet.y, _SIZE / 2, _SIZE / 2, _SIZE * 0.2)
    # A pale rim within a dark one keeps it apart from either theme, and from a button of its own color.
    sheet.paint(mix(GLASS[die.color], LEAD, 0.6), inside(shape))
    sheet.paint(mix(GLASS[die.color], WHITE, 0.65), inside(shape + 2))
    image = sheet.image()
    image.alpha_composite(numbered(die, _SIZE - 2 * _RIM), (_RIM, _RIM))
    return _emoji(image, f"{die.color.word}_{die.value}", die_text(die))


def draw_cell(printed: Printed) -> Picture:
    """Draw an empty cell: a hollow arch, with the one letter or numeral that is printed on it."""
    sheet = Layers(_SIZE, _SIZE)
    shape = _arch(sheet, 50, 66)
    if printed is None:
        sheet.paint(PANE, 0.3 * inside(shape + 4))
        sheet.paint(_LEADING, 0.7 * inside(abs(shape + 6) - 3))
        return _emoji(sheet.image(), "cell_plain", "")
    edge, pane, ink = _LEADING, PANE, WHITE
    name = alt = str(printed)
    if isinstance(printed, Color):
        edge, pane = mix(GLASS[printed], WHITE, 0.15), mix(PRINTED[printed], LEAD, 0.55)
        ink = mix(GLASS[printed], WHITE, 0.6)
        name, alt = printed.word, _(printed.word)
    sheet.paint(pane, inside(shape))
    sheet.paint(edge, inside(abs(shape + 7) - 5))
    image = sheet.image()
    stamp(image, str(printed), 80, 0.6, ink, Face.BOLD)
    return _emoji(image, f"cell_{name}", alt)


def draw_lit_cell(cell: Cell) -> Picture:
    """Draw a cell that takes the die: an arch full of light, which bears the cell's name."""
    sheet = Layers(_SIZE, _SIZE)
    shape = _arch(sheet, 64, 68)
    sheet.paint(mix(GOLD, LEAD, 0.55), inside(shape))
    sheet.paint((255, 252, 240), inside(shape + 3))
    sheet.paint(GOLD, 0.8 * glow(-shape - 3, 7) * inside(shape + 3))
    image = sheet.image()
    stamp(image, cell.name, 84, 0.65, LEAD, Face.NARROW)
    return _emoji(image, f"lit_{cell.name}", cell.name)


def _arch(sheet: Layers, half_width: int, rise: int) -> Field:
    """Return the shape of a pointed arch as high as the sheet."""
    down = sheet.y + _SIZE / 2
    return np.maximum(lancet(sheet.x, down - rise, half_width, rise), down - _SIZE)


def _emoji(image: Image.Image, stem: str, alt: str) -> Picture:
    file = BytesIO()
    image.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
    return Picture(file.getvalue(), f"{stem}.png", alt)
