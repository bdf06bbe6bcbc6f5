"""The stone arch around a window, and the rose of twenty petals in its head."""

from functools import cache

from PIL import Image

from render.brushes.arrays import Field, np
from render.brushes.cache import for_pasting, sprite
from render.brushes.lettering import Face, lettering
from render.brushes.shading import Layers, box, disc, glow, grid, inside, mottle, relief, stroke
from render.brushes.theme import BLACK, GOLD, LEAD, MARKERS, PLATE, RGB, STONE, WHITE, mix
from rules.cells import CELLS

Area = tuple[int, int, int, int]

_BAND = 48  # This many rows are carved at a time, as a whole arch's working arrays would take 60 MB.
LETTERED = 56  # This is the smallest cell whose arch has room for coordinates.
INNER_PETALS, OUTER_PETALS = 7, 13


class Measures:
    """The measures of an arch's parts, in pixels from its upper left corner."""

    def __init__(self, cell: int, low: bool) -> None:
        """A `low` arch has a shallow head and a thin sill, which leave more of its height to the dice."""
        lettered = cell >= LETTERED
        self.cell = cell
        self.jamb = round(cell * (0.42 if lettered else 0.27))
        self.lintel = round(cell * (0.36 if lettered else 0.14))
        self.sill = max(38, round(cell * 0.7))
        self.medallion = cell * (0.52 if lettered else 0.66)  # This is its radius.
        self.spring = round(cell * 1.5) + self.jamb  # The curve of the head begins at this y.
        if low:
            self.jamb, self.lintel, self.sill, self.spring, self.medallion = 6, 2, 28, 30, 12
        self.top = self.spring + self.lintel  # This is the y of the top edge of the cells.
        foot = self.top + 4 * cell
        self.width = 5 * cell + 2 * self.jamb
        self.height = foot + self.sill
        # These are the upper left corners of the cells.
        self.corners = tuple((self.jamb + one.column * cell, self.top + one.row * cell) for one in CELLS)
        # These are the areas of the head, the jambs and the sill. Leaving out the cells saves time and cache.
        self.stones = (
            (0, 0, self.width, self.top),
            (0, self.top, self.jamb, foot),
            (self.width - self.jamb, self.top, self.width, foot),
            (0, foot, self.width, self.height),
        )


_measures = cache(Measures)


def measures(cell: int, low: bool = False) -> Measures:
    """Return the same object for the same arch, so that it can be the key of a sprite."""
    return _measures(cell, low)


@sprite
def frame(m: Measures, seat: int | None, area: Area) -> Image.Image:
    """Draw one of an arch's `stones`, in the seat's color."""
    cell = m.cell
    marker = GOLD if seat is None else MARKERS[seat].rgb
    stone = mix(mix(STONE, marker, 0.1 if seat is None else 0.62), BLACK, 0.17)
    grey, alpha = _carving(m).crop(area).split()
    image = _tinted(grey, stone)
    image.paste(_tinted(grey, mix(marker, BLACK, 0.5)), mask=_medallion(m).crop(area))
    if cell >= LETTERED:
        for text, x, y in _coordinates(m):
            mask = lettering(text, round(cell * 0.31), Face.HEAVY)
            image.paste(
                PLATE, (round(x - mask.width / 2) - area[0], round(y - mask.height / 2) - area[1]), mask
            )
    image.putalpha(alpha)
    return for_pasting(image)


@sprite
def petals(m: Measures) -> Image.Image:
    """Draw the head with each pixel holding its petal's number, from 1, so that a palette can light it."""
    x, y = grid(m.width, m.spring)
    y -= m.spring / 2
    number, _, _ = _rose(x, y, m)
    labels = np.where(_opening(x, y, m) < 1.5, number + 1, 0).astype(np.uint8)
    return Image.fromarray(labels).convert("P")


@sprite
def petal_mask(m: Measures) -> Image.Image:
    return Image.fromarray(np.asarray(petals(m)) > 0)


def _tinted(grey: Image.Image, color: RGB) -> Image.Image:
    """Color an image whose black and white stay, and whose mid grey becomes `color`."""
    levels = [np.interp(np.arange(256), (0, 127, 255), (0, level, 255)) for level in color]
    tinted = grey.copy()
    tinted.putpalette(np.stack(levels, axis=1).astype(np.uint8).tobytes())
    return tinted.convert("RGB")


def _coordinates(m: Measures) -> list[tuple[str, float, float]]:
    columns = [(str(n + 1), m.jamb + (n + 0.5) * m.cell, m.spring + m.lintel / 2) for n in range(5)]
    sides = (m.jamb * 0.52, m.width - m.jamb * 0.52)
    return columns + [(row, x, m.top + (n + 0.5) * m.cell) for n, row in enumerate("ABCD") for x in sides]


def _reach(x: Field, y: Field, m: Measures) -> Field:
    """Return a field that is 0 at the foot of the rose and 1 on the arch's curve, which comes to a point."""
    across, up = abs(x) / (2.5 * m.cell), np.maximum(-y, 0) / (m.spring - m.jamb * 1.1)
    return np.asarray(0.8 * np.hypot(across, up) + 0.2 * (across + up))


def _opening(x: Field, y: Field, m: Measures) -> Field:
    """Return the distance from the inner curve of the arch."""
    reach = _reach(x, y, m)
    across, up = abs(x) / (2.5 * m.cell), np.maximum(-y, 0) / (m.spring - m.jamb * 1.1)
    radius = np.hypot(across, up) + 1e-6
    slope = np.hypot(
        (0.8 * across / radius + 0.2) / (2.5 * m.cell),
        (0.8 * up / radius + 0.2) / (m.spring - m.jamb * 1.1) * np.minimum(1, up * 6),
    )
    return np.asarray((reach - 1) / (slope + 1e-6))


def _rose(x: Field, y: Field, m: Measures) -> tuple[Field, Field, Field]:
    """Return each pixel's petal, its distance from the nearest lead, and how far it is past the tips."""
    reach = _reach(x, y, m)
    turn = np.arctan2(np.maximum(-y, 0) * 1.25, -x) / np.pi
    radius = np.hypot(x, y)
    scale = radius / (reach + 1e-6)

    def ring(count: int, tip: float, droop: float) -> tuple[Field, Field, Field]:
        along = np.minimum(turn * count, count - 1e-3)
        off = abs(along % 1 - 0.5) * 2
        beyond = (reach - tip + droop * (0.65 * off**3 + 0.35 * off)) * scale
        return np.floor(along), beyond / np.hypot(1, 1.6 * off**2), (1 - off) * radius * np.pi / count / 2

    inner, past_inner, inner_side = ring(INNER_PETALS, 0.72, 0.12)
    outer, past_outer, outer_side = ring(OUTER_PETALS, 0.985, 0.14)
    within = past_inner < 0
    lead = np.minimum(abs(past_inner), np.where(within, inner_side, np.minimum(outer_side, abs(past_outer))))
    return np.where(within, inner, outer + INNER_PETALS), lead, past_outer


def _medallion_shape(x: Field, y: Field, m: Measures) -> Field:
    return disc(x, y + m.medallion * 0.62, m.medallion)


@sprite
def _medallion(m: Measures) -> Image.Image:
    x, y = grid(m.width, m.spring)
    return Image.fromarray(_medallion_shape(x, y - m.spring / 2, m) < -m.cell * 0.075).convert("L")


@sprite
def _carving(m: Measures) -> Image.Image:
    """Draw the arch in greys, to be tinted for each seat. Mid grey is the stone's own color."""
    cell = m.cell
    scales = [(0.05, cell / 2), (0.03, cell / 14)]
    if cell >= LETTERED:
        scales.append((0.035, 2))
    grain = sum(depth * mottle(m.width, m.height + _BAND + 2, scale, 2) for depth, scale in scales)
    carving = Image.new("LA", (m.width, m.height))
    for top in range(0, m.height, _BAND):
        sheet = Layers(m.width, _BAND + 2)  # The slopes need one more row on each side.
        x, y = sheet.x, sheet.y + top + _BAND / 2 - m.spring
        band = _masonry(sheet, x, y, m, np.asarray(grain)[top : top + _BAND + 2])
        if top < m.spring:
            band = Image.alpha_composite(_tracery(Layers(*band.size), x, y, m), band)
        carving.paste(band.crop((0, 1, m.width, _BAND + 1)).convert("LA"), (0, top))
    return carving


def _tracery(sheet: Layers, x: Field, y: Field, m: Measures) -> Image.Image:
    """Draw the lead of the rose, and the light and shade on its glass."""
    line = max(1.4, m.cell * 0.045)
    head = inside(_opening(x, y, m)) * inside(y)
    _, lead, past_tips = _rose(x, y, m)
    sheet.paint(WHITE, head * np.clip(0.42 * (1 - _reach(x, y, m)), 0, 1))
    sheet.paint(BLACK, head * 0.22 * glow(lead, m.cell * 0.06))
    sheet.paint(LEAD, head * stroke(lead, line))
    sheet.paint((66, 66, 66), head * inside(line / 2 - past_tips))
    sheet.paint(LEAD, head * inside(_medallion_shape(x, y, m) - line * 0.7))
    return sheet.image()


def _masonry(sheet: Layers, x: Field, y: Field, m: Measures, grain: Field) -> Image.Image:
    cell = m.cell
    foot = m.lintel + 4 * cell
    opening = _opening(x, y, m)
    holes = np.minimum(np.maximum(opening, y), box(x, y - m.lintel - 2 * cell, 2.5 * cell, 2 * cell))
    wall = np.maximum(np.maximum(opening - m.jamb * 0.92, -holes), y - foot - 2)
    sill = box(x, y - foot - m.sill / 2, m.width / 2, m.sill / 2, cell * 0.07)
    boss = np.maximum(_medallion_shape(x, y, m), y - 1)
    sheet.paint((128, 128, 128), inside(np.minimum(np.minimum(wall, sill), boss)))

    chamfer = max(1.5, cell * 0.055)
    height = np.clip(-np.minimum(wall, boss), 0, chamfer) * (y < foot) + np.clip(-sill, 0, chamfer)
    groove = stroke(opening - m.jamb * 0.46, max(1, cell * 0.03)) * inside(y) * (cell >= LETTERED)
    turn = np.arctan2(np.maximum(-y, 0) * 1.25, -x) / np.pi * 11
    voussoirs = stroke((turn - np.round(turn)) * np.hypot(x, y) * np.pi / 11, 1.3) * (y < -2)
    courses = stroke((y - m.lintel + cell / 2) % cell - cell / 2, 1.3) * (y > 2) * (y < foot - 2)
    block = np.where(y < 0, np.floor(turn), np.floor((y - m.lintel) / cell) + 20 + 7 * (x > 0))
    blocks = (0.07 * np.sin(block * 12.9) * (y < foot) - 0.45 * (voussoirs + courses)) * inside(-opening)
    dusk = 0.08 - 0.26 * (y + m.spring) / m.height
    sheet.light(0.55 * relief(height) + blocks - 0.25 * groove + grain + dusk)

    face = np.maximum(boss + cell * 0.075, y)
    sheet.paint((112, 112, 112), inside(face))
    sheet.light(-0.6 * glow(-face, cell * 0.06) * inside(face))
    margin = max(3, cell * 0.085)
    plaque = box(x, y - foot - m.sill / 2, m.width / 2 - margin, m.sill / 2 - margin, cell * 0.05)
    sheet.paint((20, 20, 20), inside(plaque))
    return sheet.image()
