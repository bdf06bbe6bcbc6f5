"""The colors of everything."""

from typing import NamedTuple

from rules.dice import Color

RGB = tuple[int, int, int]


class Marker(NamedTuple):
    emoji: str
    rgb: RGB


MARKERS = (
    Marker("🟠", (244, 144, 44)),
    Marker("🔵", (78, 160, 240)),
    Marker("🟢", (98, 190, 96)),
    Marker("🟣", (176, 124, 232)),
    Marker("🔴", (230, 76, 84)),
    Marker("⚪", (232, 232, 238)),
)

# These differ in lightness as well as hue, which is what keeps them apart for color-blind players.
GLASS: dict[Color, RGB] = {
    Color.RED: (204, 14, 34),
    Color.YELLOW: (255, 206, 30),
    Color.GREEN: (6, 138, 80),
    Color.BLUE: (64, 170, 255),
    Color.PURPLE: (126, 40, 196),
}
PRINTED: dict[Color, RGB] = {
    Color.RED: (104, 24, 28),
    Color.YELLOW: (138, 118, 44),
    Color.GREEN: (30, 84, 68),
    Color.BLUE: (54, 106, 164),
    Color.PURPLE: (68, 34, 110),
}

WHITE: RGB = (255, 255, 255)
BLACK: RGB = (0, 0, 0)
LEAD: RGB = (12, 11, 17)
PANE: RGB = (36, 40, 64)
SHADE: RGB = (74, 76, 88)  # This is the color of a cell with a printed value.
STONE: RGB = (196, 180, 152)
PLATE: RGB = (16, 15, 32)
RULE: RGB = (92, 78, 76)
INK: RGB = (246, 239, 224)
MUTED: RGB = (170, 166, 186)
GOLD: RGB = (244, 204, 116)
PALE_GOLD: RGB = (247, 219, 158)  # This is the color of a headline.
LOSS: RGB = (255, 140, 130)
MEDALS: tuple[RGB, ...] = (GOLD, (200, 208, 222), (208, 138, 84))


def points_color(points: float) -> RGB:
    return LOSS if points < 0 else INK


def mix(a: RGB, b: RGB, share: float) -> RGB:
    """Return `a`, moved this share of the way to `b`."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
