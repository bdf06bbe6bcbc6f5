"""The cathedral's setting: a sky that goes from midnight to dawn, the light on its stone, and a lake."""

from typing import NamedTuple

from PIL import Image, ImageChops

from render.brushes.arrays import Field, np
from render.brushes.cache import sprite
from render.brushes.canvas import Canvas
from render.brushes.facade import WATER, FacadeLayout, facade
from render.brushes.shading import Layers, as_mask, disc, glow, grid, inside, mottle
from render.brushes.theme import RGB

_COARSE = 4  # The sky and the light are painted this many times smaller.
_STARS = 150


class _Hour(NamedTuple):
    sky: tuple[RGB, ...]  # These colors run from the zenith to the horizon.
    halo: RGB  # This glows behind the spires.
    beams: float
    clouds: RGB
    high_light: RGB  # This falls on the spires.
    low_light: RGB  # This falls on the doors.


_HOURS = (
    _Hour(
        ((4, 8, 36), (8, 26, 84), (14, 70, 138), (60, 150, 186)),
        (30, 110, 140),
        0.25,
        (20, 44, 48),
        (176, 208, 255),
        (58, 74, 140),
    ),
    _Hour(
        ((8, 8, 52), (30, 26, 116), (104, 48, 156), (250, 120, 130)),
        (110, 70, 130),
        0.45,
        (50, 24, 26),
        (186, 176, 250),
        (104, 66, 112),
    ),
    _Hour(
        ((22, 14, 76), (88, 36, 128), (226, 88, 104), (255, 196, 100)),
        (250, 170, 56),
        1,
        (56, 40, 14),
        (255, 206, 150),
        (140, 78, 84),
    ),
)


def paint_scene(canvas: Canvas, layout: FacadeLayout, share: float) -> None:
    """Paint the sky and the stone. `share` is how far the night has gone, from 0 to 1."""
    hour, onward = divmod(share * (len(_HOURS) - 1), 1)
    scene = _scene(layout, int(hour))
    canvas.image = Image.blend(scene, _scene(layout, int(hour) + 1), onward) if onward else scene.copy()


def paint_lake(canvas: Canvas, ground: int) -> None:
    """Paint the reflection of all that stands above the ground, foreshortened and rippled."""
    depth = canvas.height - ground
    above = canvas.image.crop((0, ground - 3 * depth, canvas.width, ground)).reduce((1, 3))
    above = above.reduce((6, 1)).resize(above.size, Image.Resampling.BILINEAR)
    for row in range(0, depth, 2):
        sway = round((2 + row / 9) * np.sin(row * 0.6 + 2.4 * np.sin(row * 0.37)))
        line = above.crop((0, depth - 2 - row, canvas.width, depth - row))
        canvas.image.paste(ImageChops.offset(line, sway, 0), (0, ground + row))
    canvas.paste(_depths(canvas.width, depth), 0, ground, (8, 8, 28))


@sprite
def _scene(layout: FacadeLayout, number: int) -> Image.Image:
    hour = _HOURS[number]
    canvas = Canvas(layout.width, layout.ground + WATER)
    size = (layout.width, layout.ground)
    width, height = (length // _COARSE for length in size)
    canvas.paste(_sky(width, height, hour).resize(size, Image.Resampling.BILINEAR), 0, 0)
    for x, y, bright in np.random.default_rng(7).random((_STARS, 3)).tolist():
        twinkle = _twinkle(7 + 2 * round(9 * bright**7))
        canvas.center(twinkle, x * layout.width, y**1.5 * layout.ground * 0.6, (226, 230, 255))
    canvas.center(_moon(), layout.width * 0.115, 104)
    hills = _hills(layout.width)
    canvas.paste(hills, 0, layout.ground - hills.height, (12, 11, 34))
    down = np.clip(grid(width, height)[1] / height * 1.3 + 0.5, 0, 1)[..., None]
    light = Image.fromarray((hour.high_light * (1 - down) + hour.low_light * down).astype(np.uint8))
    stone = facade(layout)
    canvas.image.paste(ImageChops.multiply(light.resize(size), stone.convert("RGB")), (0, 0), stone)
    return canvas.image


def _sky(width: int, height: int, hour: _Hour) -> Image.Image:
    x, y = grid(width, height)
    down = y / height + 0.5
    sky = np.stack([np.interp(down, (0, 0.3, 0.62, 0.95), band) for band in np.array(hour.sky).T], axis=-1)
    radius, angle = np.hypot(x, y + height * 0.16), np.arctan2(x, -y - height * 0.16)
    beams = np.clip(0.5 + 0.9 * np.cos(angle * 26), 0, 1) * (0.7 + 0.3 * np.cos(angle * 9))
    sky += (0.75 * glow(radius, 74) + 0.42 * hour.beams * beams * glow(radius, 118))[..., None] * hour.halo
    clouds = np.clip(_streaks(width, height) - 0.15, 0, 1) * np.clip(down * 2.2 - 0.3, 0, 1)
    return Image.fromarray((sky + clouds[..., None] * hour.clouds).clip(0, 255).astype(np.uint8))


def _streaks(width: int, height: int) -> Field:
    noise = mottle(width, 6 * height, 44, 3) + 0.45 * mottle(width, 6 * height, 15, 4)
    return np.asarray(noise[::6])


@sprite
def _twinkle(size: int) -> Image.Image:
    x, y = grid(size, size)
    spikes = glow(abs(x), 0.6) * glow(abs(y), size / 3.6) + glow(abs(y), 0.6) * glow(abs(x), size / 3.6)
    light = glow(np.hypot(x, y), 0.7 + size / 14) + 0.8 * spikes * (size > 11)
    return Image.fromarray((light.clip(0, 1) * min(110 + 12 * size, 255)).astype(np.uint8))


@sprite
def _moon() -> Image.Image:
    sheet = Layers(170, 170)
    x, y = sheet.x, sheet.y
    sheet.paint((170, 186, 255), 0.3 * glow(np.hypot(x + 8, y - 4), 40))
    sheet.paint((255, 246, 214), inside(np.maximum(disc(x, y, 33), -disc(x - 14, y + 8, 29))))
    return sheet.image()


@sprite
def _hills(width: int) -> Image.Image:
    """Draw a mask of hills, with cypresses that show on either side."""
    height = 130
    x, y = grid(width, height)
    up, edge = height / 2 - y, width / 2 - abs(x)
    shape = up - 30 - 9 * np.sin(x / 47) - 3 * np.sin(x / 13)
    for place, tall in ((4, 122), (22, 88), (58, 70)):
        crown = 10 * np.sin(np.pi * np.clip(up / tall, 0, 1) ** 0.8) + 0.6 * np.sin(up * 0.9)
        shape = np.minimum(shape, np.maximum(abs(edge - place) - crown, up - tall))
    return as_mask(inside(shape))


@sprite
def _depths(width: int, depth: int) -> Image.Image:
    down = grid(width, depth)[1] / depth + 0.5
    return as_mask(np.where(down < 0.04, 0.9, 0.16 + 0.74 * down**0.7))
