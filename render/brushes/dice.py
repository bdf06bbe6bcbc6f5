"""Dice, empty panes and tokens, as sprites of any size."""

from PIL import Image

from render.brushes.arrays import np
from render.brushes.cache import sprite
from render.brushes.lettering import Face, lettering
from render.brushes.shading import Layers, as_mask, box, disc, glow, grid, inside, mottle, relief, stroke
from render.brushes.theme import BLACK, GLASS, GOLD, LEAD, PANE, PRINTED, RGB, SHADE, WHITE, mix
from rules.dice import Color, Die
from rules.patterns import Printed

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
PIPS = {
    0: (),
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
PIP_SPREAD = 0.25  # Pips lie this share of the die's size from its middle.
_SMALLEST_PIPPED = 33  # A smaller die shows a numeral, as its pips can't be read on a phone.
_COUNTABLE = 48  # This is the same limit for `legible`, in the crowded pictures of a turn.

# These color the bright middle of a die. The hue shifts too, as a paler shade alone looks washed out.
_HEART: dict[Color | None, RGB] = {
    Color.RED: (250, 60, 44),
    Color.YELLOW: (255, 240, 130),
    Color.GREEN: (38, 182, 108),
    Color.BLUE: (130, 214, 255),
    Color.PURPLE: (178, 78, 240),
    None: (236, 236, 244),
}
_TAB: dict[Color, RGB] = {
    Color.RED: (108, 6, 20),
    Color.YELLOW: (190, 116, 0),
    Color.GREEN: (2, 78, 54),
    Color.BLUE: (10, 72, 150),
    Color.PURPLE: (58, 12, 104),
}
_CLEAR: RGB = (184, 188, 204)


@sprite
def glass(color: Color | None, value: int, size: int) -> Image.Image:
    """Draw a die. In a diagram, no color means any color, and the value 0 means any value."""
    body = GLASS[color] if color else _CLEAR
    pale = color in (Color.YELLOW, None)
    ink = mix(body, (40, 16, 0), 0.85) if pale else WHITE
    sheet = Layers(size, size)
    x, y = sheet.x, sheet.y
    shape = box(x, y, size / 2, size / 2, size * 0.15)
    sheet.paint(body, np.ones_like(x))
    sheet.paint(_HEART[color], 0.85 * glow(np.hypot(x - size * 0.04, y - size * 0.08), size * 0.36))
    ripple = mottle(size, size, size / 3.5, value + 7 * sum(body))
    sheet.light(0.07 * ripple - 0.3 * glow(-shape, size * 0.11))
    bevel = relief(np.clip(-shape, 0, size * 0.075))
    sheet.paint(mix(_HEART[color], WHITE, 0.55), np.clip(bevel, 0, 1) * 0.62)
    sheet.paint(_HEART[color], np.clip(-bevel, 0, 1) * stroke(shape + size * 0.06, size * 0.03) * 0.9)
    sheen = inside(disc(x + size * 0.75, y + size * 1.15, size * 1.28), size * 0.02)
    sheet.paint(WHITE, sheen * inside(shape + size * 0.075) * np.clip(0.06 - (x + y) / size * 0.2, 0, 1))
    pipped = size >= _SMALLEST_PIPPED or color is None
    for across, down in PIPS[value] if pipped else ():
        reach = size * PIP_SPREAD
        pip = disc(x - across * reach, y - down * reach, size * (0.115 if value == 1 else 0.086))
        if not pale:
            sheet.paint(mix(body, BLACK, 0.6), 0.7 * glow(pip, size * 0.03))
        sheet.paint(ink, inside(pip))
    if color and value and pipped:
        # The color's letter sits on a tab, because on a phone a bare letter looks like a pip.
        tab = box(x, y - size * 0.5, size * 0.138, size * 0.31, size * 0.11)
        sheet.paint(_TAB[color], inside(tab))
    sheet.cut(1 - inside(shape))
    image = sheet.image()
    if color and not value:
        stamp(image, color.value, size * 0.56, 0.5, ink, Face.HEAVY)
    elif color and pipped:
        stamp(image, color.value, size * 0.28, 0.845, mix(_HEART[color], WHITE, 0.7), Face.BOLD)
    elif color:
        stamp(image, color.value, size * 0.42, 0.62, ink, Face.HEAVY, 0.25)
        stamp(image, str(value), size * 0.78, 0.49, ink, Face.HEAVY, 0.65)
    return image


@sprite
def numbered(die: Die, size: int) -> Image.Image:
    """Draw a die too small for pips. The letter follows the value, so that it never reads as a cell."""
    body, heart = GLASS[die.color], _HEART[die.color]
    sheet = Layers(size, size)
    x, y = sheet.x, sheet.y
    shape = box(x, y, size / 2, size / 2, size * 0.17)
    sheet.paint(body, np.ones_like(x))
    sheet.paint(heart, 0.5 * glow(np.hypot(x, y), size * 0.4))
    sheet.paint(mix(heart, WHITE, 0.6), 0.62 * np.clip(relief(np.clip(-shape, 0, size * 0.07)), 0, 1))
    sheet.paint(
        mix(body, BLACK, 0.66), inside(box(x - size / 2, y - size / 2, size * 0.42, size * 0.52, size * 0.12))
    )
    sheet.cut(1 - inside(shape))
    image = sheet.image()
    pale = die.color in (Color.YELLOW, Color.BLUE)
    stamp(image, str(die.value), size * 0.86, 0.47, LEAD if pale else WHITE, Face.BOLD, 0.33)
    stamp(image, die.color.value, size * 0.48, 0.73, WHITE, Face.BOLD, 0.78)
    return image


@sprite
def swatch(color: Color | None, value: int, size: int) -> Image.Image:
    """Draw any die of one color or one value, for a small diagram. A letter or a numeral fills it."""
    image = Image.new("RGBA", (size, size))
    shape = box(*grid(size, size), size / 2, size / 2, size * 0.17)
    image.paste(GLASS[color] if color else _HEART[None], (0, 0, size, size))
    ink = LEAD if color in (Color.YELLOW, Color.BLUE, None) else WHITE
    stamp(image, color.value if color else str(value or ""), size * 0.88, 0.5, ink, Face.BOLD)
    image.putalpha(as_mask(inside(shape)))
    return image


def legible(die: Die, size: int) -> Image.Image:
    """Draw a die with pips if they can be counted on a phone, and otherwise with a numeral."""
    return glass(die.color, die.value, size) if size >= _COUNTABLE else numbered(die, size)


@sprite
def set_die(die: Die, size: int, dimmed: bool = False, bold: bool = False) -> Image.Image:
    """Draw a placed die with its dark border. The tile is opaque, because those paste fastest."""
    tile = Image.new("RGB", (size, size), LEAD)
    lead = lead_width(size)
    inner = size - 2 * lead
    image = legible(die, inner) if bold else glass(die.color, die.value, inner)
    tile.paste(image, (lead, lead), image)
    return Image.blend(tile, Image.new("RGB", tile.size, LEAD), 0.52) if dimmed else tile


@sprite
def pane(printed: Printed, size: int, lit: bool = False) -> Image.Image:
    """Draw an empty cell. It is flat, square and lettered, so that it is never taken for a die."""
    color = SHADE if printed else PANE
    if isinstance(printed, Color):
        color = PRINTED[printed]
    sheet = Layers(size, size)
    x, y = sheet.x, sheet.y
    half = size / 2 - lead_width(size)
    shape = box(x, y, half, half, size * 0.03)
    sheet.paint(LEAD, np.ones_like(x))
    sheet.paint(color, inside(shape))
    if printed is None:
        sheet.light(0.22 * stroke(abs(x) + abs(y) - half, max(1, size / 50)))
    if lit:
        sheet.paint((255, 246, 220), inside(shape))
        if printed:
            sheet.paint(mix(color, WHITE, 0.12), inside(shape) * inside(size * 0.1 - y))
        sheet.paint(GOLD, stroke(shape + size * 0.01, size * 0.06))
    tile = sheet.image().convert("RGB")
    if printed:
        height, scale, strength = (0.76, 0.3, 0.9) if lit else (0.5, 0.52, 0.62)
        stamp(tile, str(printed), size * scale, height, mix(color, WHITE, strength), Face.BOLD)
    return tile


@sprite
def quarries(width: int, height: int, color: RGB) -> Image.Image:
    """Draw a lattice of small diamond panes, each in its own shade of the color."""
    sheet = Layers(width, height)
    rising, falling = sheet.x / 28 + sheet.y / 44, sheet.x / 28 - sheet.y / 44
    sheet.paint(color, np.ones_like(rising))
    sheet.light(0.25 * np.sin(np.floor(rising) * 12.9 + np.floor(falling) * 78.2))
    lead = np.minimum(abs(rising - np.round(rising)), abs(falling - np.round(falling)))
    sheet.paint(LEAD, stroke(lead * 24, 2))
    return sheet.image().convert("RGB")


@sprite
def outline(size: int, color: RGB) -> Image.Image:
    """Draw a bright rim for a die or cell of this size. It is a little larger, so place it by its center."""
    reach = size + 2 * round(size * 0.11)
    sheet = Layers(reach, reach)
    shape = box(sheet.x, sheet.y, size * 0.485, size * 0.485, size * 0.16)
    sheet.paint(color, 0.6 * glow(shape, size * 0.065) * inside(-shape))
    sheet.paint(LEAD, 0.85 * stroke(shape + size * 0.035, size * 0.04))
    sheet.paint(color, stroke(shape, max(3, size * 0.07)))
    return sheet.image()


@sprite
def bead(size: int, color: RGB = (176, 214, 236)) -> Image.Image:
    """Draw a drop of glass. The default color is a favor token's."""
    sheet = Layers(size, size)
    x, y = sheet.x / size, sheet.y / size
    shape = disc(sheet.x, sheet.y, size / 2)
    sheet.paint(mix(color, BLACK, 0.45), np.ones_like(x))
    sheet.paint(color, glow(np.hypot(x, y - 0.04) - 0.25, 0.2))
    sheet.paint(mix(color, WHITE, 0.5), 0.7 * glow(np.hypot(x - 0.08, y - 0.22), 0.2))
    sheet.paint(WHITE, 0.9 * glow(np.hypot(x + 0.15, (y + 0.22) * 1.4) - 0.05, 0.07))
    sheet.cut(1 - inside(shape))
    return sheet.image()


@sprite
def marker(size: int, color: RGB, initial: str) -> Image.Image:
    """Draw a seat's marker: a little arch, with an initial so that its color is not the only signal."""
    sheet = Layers(size, size)
    x, y = sheet.x, sheet.y
    shape = np.maximum(disc(abs(x) + size * 0.16, np.minimum(y - size * 0.1, 0), size * 0.61), y - size / 2)
    sheet.paint(color, inside(shape))
    sheet.light(0.3 * relief(np.clip(-shape, 0, size * 0.08)) - 0.2 * y / size)
    image = sheet.image()
    stamp(image, initial, size * 0.6, 0.6, LEAD, Face.HEAVY)
    return image


def lead_width(cell: int) -> int:
    return max(1, round(cell * 0.04))


def stamp(
    image: Image.Image, text: str, size: float, y: float, color: RGB, face: Face, x: float = 0.5
) -> None:
    """Write on a sprite. `x` and `y` are shares of its size."""
    mask = lettering(text, max(6, round(size)), face)
    image.paste(
        color, (round(image.width * x - mask.width / 2), round(image.height * y - mask.height / 2)), mask
    )


@sprite
def halo(size: int) -> Image.Image:
    """Draw a mask for the light around a die of this size."""
    reach = round(size * 1.5)
    shape = box(*grid(reach, reach), size * 0.42, size * 0.42, size * 0.3)
    return Image.fromarray((150 * glow(shape, size * 0.15)).astype(np.uint8))


@sprite
def ghost(die: Die, cell: int) -> Image.Image:
    """Draw what stays on a cell whose die has been lifted: a dashed edge in the die's color."""
    sheet = Layers(cell, cell)
    shape = box(sheet.x, sheet.y, cell * 0.41, cell * 0.41, cell * 0.13)
    dashes = np.clip(np.cos(np.arctan2(sheet.y, sheet.x) * 12) * 6 + 2, 0, 1)
    sheet.paint(mix(GLASS[die.color], WHITE, 0.4), stroke(shape, cell * 0.055) * dashes)
    return sheet.image()


@sprite
def planned(die: Die, cell: int) -> Image.Image:
    """Draw a die that is yet to be placed: small and faint, within a dashed edge."""
    image = ghost(die, cell).copy()
    faint = numbered(die, round(cell * 0.62)).copy()
    faint.putalpha(faint.getchannel("A").point(lambda alpha: alpha * 0.85))
    image.alpha_composite(faint, ((cell - faint.width) // 2,) * 2)
    return image


@sprite
def star(size: int) -> Image.Image:
    sheet = Layers(size, size)
    radius = np.hypot(sheet.x, sheet.y)
    angle = abs((np.arctan2(sheet.x, -sheet.y) + np.pi / 5) % (2 * np.pi / 5) - np.pi / 5)
    shape = radius * np.sin(angle + 0.42) - size * 0.155
    sheet.paint(LEAD, inside(shape - size * 0.06))
    sheet.paint((255, 150, 30), inside(shape))
    sheet.paint((255, 226, 120), inside(shape + size * 0.05))
    return sheet.image()


@sprite
def gilt_corner(cell: int) -> Image.Image:
    """Draw the mark of a cell that a position objective counts."""
    size = round(cell * 0.34)
    sheet = Layers(size, size)
    edge = (sheet.x + sheet.y) * 0.707
    sheet.paint(LEAD, inside(edge))
    sheet.paint(GOLD, inside(edge + cell * 0.035))
    sheet.light(-0.25 * (edge / size + 0.3))
    return sheet.image()
