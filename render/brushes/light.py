"""The light that comes through a window."""

from PIL import Image, ImageChops, ImageFilter

from render.brushes.arrays import Field, np
from render.brushes.cache import sprite
from render.brushes.canvas import Canvas
from render.brushes.shading import as_mask, glow, grid, inside, stroke
from render.brushes.theme import BLACK, GLASS, GOLD, mix
from rules.window import Window

_SPREAD = 0.34  # The light lies wider by this share at its far end.


def cast(canvas: Canvas, window: Window, x: float, y: int, width: int, depth: int) -> None:
    """Cast the dice's colors on the floor, from a sill of this width whose middle is at `x`."""
    if not window.placed:
        return
    colors = [GLASS[die.color] if die else BLACK for die in window.dice]
    floor = _floor_cells(width, depth).copy()
    floor.putpalette([level for color in (BLACK, *colors) for level in color])
    light = ImageChops.multiply(floor.convert("RGB"), _floor_light(width, depth))
    left = round(x - light.width / 2)
    area = (left, y, left + light.width, y + depth)
    canvas.image.paste(ImageChops.add(canvas.image.crop(area), light), area)


def radiate(canvas: Canvas, x: float, y: float, reach: int) -> None:
    """Paint golden rays on the wall, for a winner. Paint the window after them."""
    rays = _rays().resize((2 * reach, 2 * reach), Image.Resampling.BILINEAR)
    canvas.image.paste(mix(GOLD, (255, 170, 70), 0.4), (round(x - reach), round(y - reach)), rays)


def bloom(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    """Blur the bright parts of this area over their dark borders, like sunlit glass."""
    area = (x, y, x + width, y + height)
    sharp = canvas.image.crop(area)
    bright = sharp.reduce(4).point([max(0, level - 130) * 2 // 3 for level in range(256)] * 3)
    haze = bright.filter(ImageFilter.GaussianBlur(3)).resize(sharp.size, Image.Resampling.BILINEAR)
    canvas.image.paste(ImageChops.screen(sharp, haze), area)


def _floor(width: int, depth: int) -> tuple[Field, Field]:
    """Return each pixel's column, from 0 to 5, and its row, from 0 to 4, in perspective."""
    x, y = grid(round(width * (1 + _SPREAD)), depth)
    far = y / depth + 0.5
    return x / (width * (1 + _SPREAD * far)) * 5 + 2.5, 4 * far * 1.5 / (1 + 0.5 * far)


@sprite
def _floor_cells(width: int, depth: int) -> Image.Image:
    column, row = _floor(width, depth)
    cell = (3 - np.floor(row).clip(0, 3)) * 5 + np.floor(column).clip(0, 4)
    return Image.fromarray((cell + 1).astype(np.uint8)).convert("P")


@sprite
def _floor_light(width: int, depth: int) -> Image.Image:
    column, row = _floor(width, depth)
    panes = stroke(column % 1 - 0.5, 0.8, 0.2) * stroke(row % 1 - 0.5, 0.76, 0.3)
    light = panes * inside(abs(column - 2.5) - 2.5, 0.01) * (0.62 * (1 - row / 4.3) ** 1.3)
    return as_mask(light).convert("RGB")


@sprite
def _rays() -> Image.Image:
    x, y = grid(500, 500)
    radius, angle = np.hypot(x, y), np.arctan2(x, y)
    beams = np.clip(0.5 + 1.1 * np.cos(angle * 22), 0, 1) * (0.75 + 0.25 * np.cos(angle * 7))
    light = 0.75 * glow(radius, 105) + 0.62 * beams * np.clip(1 - radius / 250, 0, 1) ** 1.4
    return as_mask(light)
