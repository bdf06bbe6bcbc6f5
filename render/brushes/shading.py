"""Paints sprites with arrays. A shape is its distance field in pixels, negative inside."""

from PIL import Image

from render.brushes.arrays import Field, np
from render.brushes.theme import RGB


def grid(width: int, height: int) -> tuple[Field, Field]:
    """Return every pixel's x and y, measured from the middle."""
    x, y = np.meshgrid(*(np.arange(n, dtype=np.float32) - (n - 1) / 2 for n in (width, height)))
    return x, y


def box(x: Field, y: Field, half_width: float, half_height: float, radius: float = 0) -> Field:
    across, down = abs(x) - half_width + radius, abs(y) - half_height + radius
    outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    return np.asarray(outside + np.minimum(np.maximum(across, down), 0) - radius)


def disc(x: Field, y: Field, radius: float) -> Field:
    return np.asarray(np.hypot(x, y) - radius)


def lancet(x: Field, y: Field, half_width: float, rise: float) -> Field:
    """Return the shape of a pointed arch that springs at y = 0 and is open below."""
    radius = (rise**2 + half_width**2) / (2 * half_width)
    return disc(abs(x) + radius - half_width, np.minimum(y, 0), radius)


def inside(distance: Field, softness: float = 1) -> Field:
    """Return how much of each pixel the shape covers."""
    return np.asarray(np.clip(0.5 - distance / softness, 0, 1))


def stroke(distance: Field, width: float, softness: float = 1) -> Field:
    return inside(abs(distance) - width / 2, softness)


def glow(distance: Field, reach: float) -> Field:
    return np.asarray(np.exp(-((np.maximum(distance, 0) / reach) ** 2)))


def relief(height: Field) -> Field:
    """Return how much a surface faces the light, which comes from the upper left. Shade is below zero."""
    down, across = np.gradient(height)
    return np.asarray(0.5 * across + 0.85 * down)


def mottle(width: int, height: int, grain: float, seed: int) -> Field:
    """Return smooth noise around zero, the same on every run."""
    shape = (int(height / grain) + 2, int(width / grain) + 2)
    coarse = np.random.default_rng(seed).uniform(-1, 1, shape).astype(np.float32)
    return np.asarray(Image.fromarray(coarse).resize((width, height), Image.Resampling.BICUBIC))


def as_mask(cover: Field) -> Image.Image:
    return Image.fromarray((255 * cover.clip(0, 1)).astype(np.uint8))


class Layers:
    """A transparent sheet, painted from the bottom up."""

    def __init__(self, width: int, height: int) -> None:
        self.x, self.y = grid(width, height)
        self._planes = np.zeros((4, height, width), np.float32)  # The colors are premultiplied by alpha.

    def paint(self, color: RGB, cover: Field) -> None:
        for plane, level in zip(self._planes, (*color, 255), strict=True):
            plane += (level - plane) * cover

    def light(self, amount: Field) -> None:
        """Brighten what is painted where `amount` is above zero, and darken it where it is below."""
        self._planes[:3] = np.clip(self._planes[:3] * (1 + amount), 0, self._planes[3])

    def cut(self, cover: Field) -> None:
        self._planes *= 1 - cover

    def image(self) -> Image.Image:
        bands = [Image.fromarray(plane) for plane in (self._planes + 0.5).clip(0, 255).astype(np.uint8)]
        return Image.merge("RGBa", bands).convert("RGBA")
