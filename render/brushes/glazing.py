"""A cathedral's glass, seen from outside. Each piece is a map of numbered panes, colored by a palette."""

from collections.abc import Callable, Sequence

from PIL import Image, ImageChops, ImageFilter

from render.brushes.arrays import Field, np
from render.brushes.cache import sprite
from render.brushes.facade import BAY, GLASS_HEIGHT, GLASS_WIDTH, ROSE, SPRING, doorway
from render.brushes.shading import (
    Layers,
    as_mask,
    box,
    disc,
    glow,
    grid,
    inside,
    lancet,
    mottle,
    stroke,
)
from render.brushes.theme import GLASS, GOLD, RGB, WHITE, mix
from rules.cells import CELLS, COLUMNS
from rules.dice import Color, Die
from rules.window import Window

# Such a function returns each pixel's pane, and how far the pixel is from that pane's edge.
Leads = Callable[[], tuple[Field, Field]]

_CELL = 13.7
_PETALS = 7
_DARK: tuple[RGB, ...] = ((24, 30, 72), (32, 42, 92), (28, 28, 70), (38, 44, 100), (22, 36, 78))
_CLEAR: RGB = (70, 58, 66)  # This is the color of a cell that was left empty.
_LIT = {**GLASS, Color.RED: (255, 34, 44), Color.GREEN: (14, 200, 110), Color.PURPLE: (176, 62, 255)}
_LIT[Color.BLUE] = (40, 150, 255)
_ROSE_LEAVES = 12
# These colors alternate in each ring, from the heart outward.
_ROSE_RINGS = (
    (Color.YELLOW,) * 2,
    (Color.RED, Color.PURPLE),
    (Color.BLUE, Color.GREEN),
    (Color.YELLOW, Color.RED),
)
ROSE_PANES = len(_ROSE_RINGS) * _ROSE_LEAVES


@sprite
def window_glass(window: Window | None) -> Image.Image:
    """Draw a window's glass, dark if there is none. A higher die is deeper, and the arch repeats colors."""
    if window is None:
        glass = _dark_window()
    else:
        colors = [_shade(window[cell]) for cell in CELLS]
        below = (COLUMNS[n * len(COLUMNS) // _PETALS][n % 2 + 1] for n in range(_PETALS))
        palette = [*colors, *(colors[cell] for cell in below), GOLD]
        glass = _glowing(_colored(_window_leads, palette))
    x, y = grid(GLASS_WIDTH, GLASS_HEIGHT)
    glass.putalpha(as_mask(inside(_opening(x, y + GLASS_HEIGHT / 2))))
    return glass


@sprite
def window_glow() -> Image.Image:
    """Draw the light that a lit window spills on the stone around it."""
    x, y = grid(GLASS_WIDTH + 64, GLASS_HEIGHT + 60)
    return as_mask(0.4 * glow(_opening(x, y + GLASS_HEIGHT / 2), 15))


@sprite
def rose_glass(lit: int) -> Image.Image:
    """Draw the rose window with this many panes lit, from the heart outward."""
    order = sorted(range(_ROSE_LEAVES), key=lambda leaf: (leaf % 2, leaf % 4, leaf % 6))
    colors = []
    for ring, pair in enumerate(_ROSE_RINGS):
        for leaf in range(_ROSE_LEAVES):
            if ring * _ROSE_LEAVES + order.index(leaf) < lit:
                colors.append(mix(_LIT[pair[leaf % 2]], WHITE, 0.1))
            else:
                colors.append(_DARK[(ring + leaf % 2) % len(_DARK)])
    rose = _glowing(_colored(_rose_leads, colors))
    rose.putalpha(as_mask(inside(disc(*grid(2 * ROSE, 2 * ROSE), ROSE))))
    return rose


@sprite
def open_door(height: int) -> Image.Image:
    """Draw a candlelit doorway in a plinth of this height."""
    sheet = Layers(BAY, height)
    x, y = sheet.x, sheet.y - height / 2
    opening = doorway(x, y, height)
    sheet.paint((214, 104, 30), inside(opening))
    sheet.paint((255, 226, 150), inside(opening) * glow(np.hypot(x * 1.5, y), height * 0.62))
    bars = np.maximum(stroke(x, 2.4) * (y > -height * 0.48), stroke(y + height * 0.48, 2.4))
    sheet.paint((60, 30, 20), 0.85 * bars * inside(opening))
    return sheet.image()


@sprite
def beacon() -> Image.Image:
    """Draw the golden edge of the window that is to be glazed next."""
    sheet = Layers(GLASS_WIDTH + 40, GLASS_HEIGHT + 40)
    shape = _opening(sheet.x, sheet.y + GLASS_HEIGHT / 2)
    sheet.paint((255, 176, 70), 0.7 * glow(abs(shape), 9))
    sheet.paint((255, 240, 190), stroke(shape, 3.6))
    return sheet.image()


def _shade(die: Die | None) -> RGB:
    return mix(_LIT[die.color], WHITE, 0.03 * (6 - die.value)) if die else _CLEAR


def _colored(leads: Leads, colors: Sequence[RGB]) -> Image.Image:
    panes = _panes(leads).copy()
    panes.putpalette([level for color in colors for level in color])
    return ImageChops.multiply(panes.convert("RGB"), _light(leads))


def _glowing(glass: Image.Image) -> Image.Image:
    """Let bright panes outshine the leads between them."""
    haze = glass.filter(ImageFilter.BoxBlur(3)).point([level * 2 // 5 for level in range(256)] * 3)
    return ImageChops.screen(glass, haze)


def _opening(x: Field, y: Field) -> Field:
    """Return the shape of a window's opening. `y` is measured from its top."""
    return np.asarray(np.maximum(lancet(x, y - SPRING, GLASS_WIDTH / 2, SPRING), y - GLASS_HEIGHT))


def _window_leads() -> tuple[Field, Field]:
    x, y = grid(GLASS_WIDTH, GLASS_HEIGHT)
    y = y + GLASS_HEIGHT / 2
    column, row = x / _CELL + 2.5, (y - SPRING - 0.5) / _CELL
    cell = np.floor(row).clip(0, 3) * 5 + np.floor(column).clip(0, 4)
    in_cell = box((column % 1 - 0.5) * _CELL, (row % 1 - 0.5) * _CELL, _CELL / 2, _CELL / 2, 3)
    radius, turn = np.hypot(x, y - SPRING), (np.arctan2(x, SPRING - y) / np.pi + 0.5) * _PETALS
    across = (abs(turn % 1 - 0.5) - 0.5) * radius * np.pi / _PETALS
    in_petal = np.maximum.reduce([across, 11 - radius, _opening(x, y) + 0.5])
    in_arch = np.maximum(np.minimum(in_petal, radius - 11), y - SPRING + 0.5)
    petal = np.where(radius < 11, _PETALS, np.floor(turn).clip(0, _PETALS - 1))
    return np.where(y < SPRING, len(CELLS) + petal, cell), np.where(y < SPRING, in_arch, in_cell)


def _rose_leads() -> tuple[Field, Field]:
    x, y = grid(2 * ROSE, 2 * ROSE)
    radius, turn = np.hypot(x, y), np.arctan2(x, -y) / (2 * np.pi) * _ROSE_LEAVES + 0.5
    arc = radius * 2 * np.pi / _ROSE_LEAVES
    across, between = abs(turn % 1 - 0.5) * arc, abs((turn + 0.5) % 1 - 0.5) * arc
    rings = [
        radius - 9.5,
        np.maximum.reduce([lancet(across, 21 - radius, 5.6, 9), across - arc / 2, 9.5 - radius]),
        np.maximum.reduce(
            [lancet(between, 38 - radius, 10, 14), 6 - (radius - 30) * 0.66 - across, 22 - radius]
        ),
        disc(across, radius - 46.5, 5),
    ]
    rings[2] = np.maximum(rings[2], between - arc / 2)
    ring = np.argmin(rings, axis=0)
    return ring * _ROSE_LEAVES + np.floor(turn + 0.5 * (ring == 2)) % _ROSE_LEAVES, np.min(rings, axis=0)


@sprite
def _panes(leads: Leads) -> Image.Image:
    numbers, _edge = leads()
    return Image.fromarray(numbers.astype(np.uint8)).convert("P")


@sprite
def _light(leads: Leads) -> Image.Image:
    """Draw the light through glass: black at the leads, and brightest in the heart of each pane."""
    _numbers, edge = leads()
    height, width = edge.shape
    glass = 0.7 + 0.3 * np.clip(-edge / 4, 0, 1) + 0.05 * mottle(width, height, 5, 1)
    return as_mask(glass * inside(edge + 0.9)).convert("RGB")


def _dark_window() -> Image.Image:
    """Draw an unlit window, with the moon's sheen across it."""
    panes = len(CELLS) + _PETALS + 1
    glass = _colored(_window_leads, [_DARK[(n * 2 + n // 5) % len(_DARK)] for n in range(panes)])
    x, y = grid(GLASS_WIDTH, GLASS_HEIGHT)
    sheen = as_mask(0.42 * glow(abs(x * 0.6 + y + 22), 24))
    glass.paste((90, 150, 255), mask=ImageChops.multiply(sheen, _light(_window_leads).convert("L")))
    return glass
