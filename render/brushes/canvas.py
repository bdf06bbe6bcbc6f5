"""The wall that every picture is drawn on."""

from collections.abc import Sequence
from typing import Any, Literal

from PIL import Image

from render.brushes.arrays import np
from render.brushes.cache import for_pasting, sprite
from render.brushes.lettering import Face, lettering, name_face, wrap
from render.brushes.shading import Layers, box, glow, inside, mottle, stroke
from render.brushes.theme import GOLD, INK, PALE_GOLD, PLATE, RGB, RULE, mix
from render.picture import FINE, Picture, encode

Align = Literal["left", "center", "right"]

_WALL = (1000, 1100)
_CORNER, _ONE_PIECE = 14, 72


class Canvas:
    """A picture being painted. Text is placed by the middle of its capitals, and a sprite by its corner."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        wall = _wall()
        if width <= wall.width and height <= wall.height:
            left = (wall.width - width) // 2
            self.image = wall.crop((left, 0, left + width, height)).convert("RGB")
        else:
            self.image = wall.convert("RGB").resize((width, height), Image.Resampling.BILINEAR)

    def paste(self, image: Image.Image, x: float, y: float, color: RGB = INK) -> None:
        """Paste an image by its upper left corner. A mask has no color of its own, so it takes `color`."""
        corner = (round(x), round(y))
        if image.mode == "L":
            self.image.paste(color, corner, image)
        else:
            self.image.paste(image, corner, image if image.mode in ("RGBA", "RGBa") else None)

    def center(self, image: Image.Image, x: float, y: float, color: RGB = INK) -> None:
        self.paste(image, x - image.width / 2, y - image.height / 2, color)

    def fill(self, x: int, y: int, width: int, height: int, color: RGB) -> None:
        self.image.paste(color, (x, y, x + width, y + height))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int,
        color: RGB = INK,
        face: Face = Face.BOLD,
        align: Align = "center",
        width: int | None = None,
    ) -> int:
        """Draw one line of text, never wider than `width`, and return how wide it came out."""
        mask = lettering(text, size, face, width)
        shift = {"left": 0, "center": mask.width / 2, "right": mask.width}[align]
        self.paste(mask, x - shift, y - mask.height / 2, color)
        return mask.width

    def lines(
        self,
        lines: Sequence[str],
        x: float,
        y: float,
        step: int,
        size: int,
        color: RGB,
        face: Face,
        width: int,
        align: Align = "center",
    ) -> None:
        """Draw lines of text `step` pixels apart, centered as a block on `y`."""
        for number, line in enumerate(lines):
            self.text(line, x, y + (number - (len(lines) - 1) / 2) * step, size, color, face, align, width)

    def paragraph(self, text: str, x: float, y: float, size: int, width: int) -> None:
        for number, line in enumerate(wrap(text, size, width)):
            self.text(line, x, y + number * size * 1.3, size, INK, Face.PLAIN, width=width)

    def heading(self, text: str, x: float, y: float, size: int, width: int, color: RGB = GOLD) -> None:
        """Draw a title between two horizontal rules."""
        taken = self.text(text, x, y, size, color, name_face(text), width=width)
        length = (width - taken) // 2 - size // 2
        if length > size // 2:
            for left in (x - width / 2, x + width / 2 - length):
                self.fill(round(left), round(y), length, 2, mix(color, PLATE, 0.62))

    def headline(self, name: str, y: int) -> None:
        """Draw a player's name across the top of the picture."""
        self.text(name, self.width / 2, y, 72, PALE_GOLD, name_face(name), width=self.width - 60)

    def plate(self, x: int, y: int, width: int, height: int, edge: RGB = RULE, color: RGB = PLATE) -> None:
        """Draw a dark, rounded panel. A tall one is two caps with a fill between, which saves cache."""
        if height <= _ONE_PIECE:
            self.paste(_plate(width, height, edge, color), x, y)
            return
        self.paste(_cap(width, 0, edge, color), x, y)
        self.paste(_cap(width, _ONE_PIECE - _CORNER, edge, color), x, y + height - _CORNER)
        for left, across, paint in ((x, 2, edge), (x + 2, width - 4, color), (x + width - 2, 2, edge)):
            self.fill(left, y + _CORNER, across, height - 2 * _CORNER, paint)

    def picture(self, stem: str, alt: str, jpeg: dict[str, Any] = FINE) -> Picture:
        return encode(self.image, stem, alt, jpeg)

    def light_picture(self, stem: str, alt: str, coarseness: int) -> Picture:
        """Encode in few bytes, for a picture that is uploaded at every tap.

        Flat tables keep small lettering sharper than the usual ones, which suit photographs.
        `optimize` would save 7% of the bytes, and double the time.
        """
        tables = [[12, *(coarseness + slope * (n // 8 + n % 8) for n in range(1, 64))] for slope in (4, 8)]
        return self.picture(stem, alt, {"format": "JPEG", "qtables": tables, "subsampling": "4:2:0"})


@sprite
def _plate(width: int, height: int, edge: RGB, color: RGB) -> Image.Image:
    sheet = Layers(width, height)
    shape = box(sheet.x, sheet.y, width / 2, height / 2, min(_CORNER, width / 2, height / 2))
    sheet.paint(edge, inside(shape))
    sheet.paint(color, inside(shape + 2))
    return for_pasting(sheet.image())


@sprite
def _cap(width: int, top: int, edge: RGB, color: RGB) -> Image.Image:
    return _plate(width, _ONE_PIECE, edge, color).crop((0, top, width, top + _CORNER))


@sprite
def _wall() -> Image.Image:
    """Draw dark masonry, at half size and then enlarged, so that it stays out of focus.

    It has so few colors that a palette holds it, in a quarter of the memory.
    """
    width, height = _WALL[0] // 2, _WALL[1] // 2
    sheet = Layers(width, height)
    x, y = sheet.x, sheet.y + height / 2
    sheet.paint((17, 16, 32), np.ones_like(x))
    sheet.paint((46, 40, 72), glow(np.hypot(x, (y - 90) * 0.8), 270))
    course = np.floor(y / 26)
    along = x + course % 2 * 31 + course * 7
    joints = np.maximum(stroke(y % 26 - 0.5, 1), stroke(along % 62 - 0.5, 1))
    blocks = np.sin(course * 12.9 + np.floor(along / 62) * 78.2)
    sheet.light(0.05 * blocks + 0.04 * mottle(width, height, 9, 1) - 0.2 * joints)
    wall = sheet.image().convert("RGB").resize(_WALL, Image.Resampling.BILINEAR)
    return wall.quantize(dither=Image.Dither.NONE)
