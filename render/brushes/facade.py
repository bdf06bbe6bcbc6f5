"""A cathedral's stone, unlit: towers side by side that step up to the middle, each a stack of bays."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageOps

from render.brushes.arrays import Field, np
from render.brushes.cache import sprite
from render.brushes.shading import Layers, box, disc, glow, inside, lancet, mottle, relief, stroke
from render.brushes.theme import RGB

WIDTH = 900
BAY, STOREY = 106, 124
GLASS_TOP, GLASS_WIDTH, GLASS_HEIGHT = 4, 70, 103  # These place a window within its bay.
SPRING = 48  # This is the distance from the top of a window down to where its arch begins.
ROSE = 52  # This is the rose window's radius.
SKY = 268  # This is the height above the middle tower's highest bay.
WATER = 100  # This is the height below the ground.
_PLINTH, _STEP = 34, 18
_SPIRES = (258, 216, 178, 214)  # These are the spires' heights, from the middle outward.

_SAND: RGB = (226, 204, 170)
_SHADOW: RGB = (26, 20, 30)


class Tower(NamedTuple):
    left: int
    foot: int  # This is the y of the lower edge of its lowest bay.
    storeys: int
    rank: int  # This counts outward from 0, the middle tower.

    @property
    def shoulder(self) -> int:
        return self.foot - self.storeys * STOREY

    @property
    def tip(self) -> int:
        return self.shoulder - _SPIRES[min(self.rank, len(_SPIRES) - 1)]


class FacadeLayout(NamedTuple):
    """Where the towers and windows stand. A storey with fewer windows has them in the middle towers."""

    windows: tuple[int, ...]  # This is the number of windows in each storey, from the ground up.

    @property
    def width(self) -> int:
        return max(WIDTH, (max(self.windows) + 1) * BAY)

    @property
    def ground(self) -> int:
        return SKY + len(self.windows) * STOREY + _PLINTH + max(self.windows) // 2 * _STEP

    @property
    def towers(self) -> list[Tower]:
        count = max(self.windows)
        ranks = [abs(at - count // 2) for at in range(count)]
        return [
            Tower(
                (self.width - count * BAY) // 2 + at * BAY,
                self.ground - _PLINTH - (count // 2 - rank) * _STEP,
                max(storey + 1 for storey in range(len(self.windows)) if at in self._towers_of(storey)),
                rank,
            )
            for at, rank in enumerate(ranks)
        ]

    @property
    def rose(self) -> tuple[int, int]:
        middle = self.towers[len(self.towers) // 2]
        return middle.left + BAY // 2, middle.shoulder - ROSE - 6

    def bays(self) -> Iterator[tuple[int, int]]:
        """Yield the upper left corner of each window's bay, storey by storey."""
        towers = self.towers
        for storey in range(len(self.windows)):
            for at in self._towers_of(storey):
                yield towers[at].left, towers[at].foot - (storey + 1) * STOREY

    def _towers_of(self, storey: int) -> range:
        first = max(self.windows) // 2 - self.windows[storey] // 2
        return range(first, first + self.windows[storey])


@sprite
def facade(layout: FacadeLayout) -> Image.Image:
    image = Image.new("RGBA", (layout.width, layout.ground))
    towers = sorted(layout.towers, key=lambda tower: -tower.rank)
    for tower in towers:
        spire = _spire(tower.shoulder - tower.tip, gabled=tower.rank > 0)
        image.alpha_composite(spire, (tower.left, tower.tip))
    buttress = _flying_buttress()
    top = layout.ground - buttress.height
    image.alpha_composite(buttress, (layout.towers[0].left - buttress.width, top))
    image.alpha_composite(ImageOps.mirror(buttress), (layout.towers[-1].left + BAY, top))
    for tower in towers:
        for storey in range(tower.storeys):
            image.paste(_bay(), (tower.left, tower.foot - (storey + 1) * STOREY))
        image.paste(_portal(layout.ground - tower.foot), (tower.left, tower.foot))
    for tower in towers:
        for edge in (tower.left, tower.left + BAY):
            pier = _pier(layout.ground - tower.shoulder)
            image.alpha_composite(pier, (edge - pier.width // 2, layout.ground - pier.height))
    ring = _rose_ring()
    image.alpha_composite(ring, (layout.rose[0] - ring.width // 2, layout.rose[1] - ring.height // 2))
    return image


def doorway(x: Field, y: Field, height: int) -> Field:
    """Return the shape of a doorway in a plinth of this height. `y` is measured from the ground."""
    half_width = min(height * 0.3, 25)
    return lancet(x, y + height * 0.78 - half_width * 1.3, half_width, half_width * 1.3)


def _carved(sheet: Layers, shape: Field, depth: float = 2.5, tone: float = 0) -> None:
    """Paint a raised part, which casts a shadow on what is painted already."""
    sheet.light(-0.5 * glow(np.roll(shape, (2, 1), (0, 1)), 3.5) * (1 - inside(shape)))
    sheet.paint(_SAND, inside(shape))
    sheet.light(inside(shape) * (tone + 0.42 * relief(np.clip(-shape, 0, depth))))


def _weathered(sheet: Layers, seed: int) -> Image.Image:
    height, width = sheet.x.shape
    sheet.light(0.05 * mottle(width, height, 12, seed))
    return sheet.image()


def _wall(width: int, height: int) -> Layers:
    sheet = Layers(width, height)
    course = np.floor(sheet.y / 9)
    joints = np.maximum(stroke(sheet.y % 9 - 0.5, 0.9), stroke((sheet.x + course % 2 * 9) % 18 - 0.5, 0.9))
    sheet.paint(_SAND, np.ones_like(sheet.x))
    sheet.light(-0.36 - 0.07 * joints)
    return sheet


@sprite
def _bay() -> Image.Image:
    sheet = _wall(BAY, STOREY)
    x, y = sheet.x, sheet.y + STOREY / 2
    sill = GLASS_TOP + GLASS_HEIGHT
    opening = np.maximum(lancet(x, y - GLASS_TOP - SPRING, GLASS_WIDTH / 2, SPRING), y - sill)
    sheet.paint(_SHADOW, 0.8 * inside(_foil(abs(x) - 36, y - 12, 6, 4)))
    _carved(sheet, abs(opening - 2.6) - 3)
    sheet.paint(_SHADOW, inside(opening))
    _carved(sheet, box(x, y - sill - 9, BAY, 9), 2, -0.1)
    sheet.paint(
        _SHADOW,
        0.7 * inside(lancet((x + 5) % 10 - 5, y - sill - 9, 2.6, 4.5)) * (y < sill + 14) * (abs(x) < 35),
    )
    return _weathered(sheet, 1)


@sprite
def _portal(height: int) -> Image.Image:
    sheet = _wall(BAY, height)
    x, y = sheet.x, sheet.y - height / 2
    opening = doorway(x, y, height)
    for reach in (12, 8, 4) if height > 2 * _PLINTH else (8, 4):
        _carved(sheet, abs(opening - reach + 2) - 2, 1.6, -0.04 * (12 - reach) / 2)
    sheet.paint(_SHADOW, inside(opening))
    return _weathered(sheet, 2)


@sprite
def _pier(height: int) -> Image.Image:
    """Draw the pier between two towers, with a pinnacle above their shoulder."""
    pinnacle = 62
    sheet = Layers(24, height + pinnacle)
    x, y = sheet.x, sheet.y + (height + pinnacle) / 2
    crockets = 1.3 * np.maximum(np.sin(y * 0.95), 0) * (y < 40) * (y > 6)
    half_width = np.minimum(y * 0.15 + crockets, 6) + 1.6 * (y > pinnacle + STOREY * 2)
    band = abs((y - pinnacle + STOREY / 2) % STOREY - STOREY / 2) - 2
    shape = np.minimum(abs(x) - half_width, np.maximum(band, abs(x) - 8.5) + 99 * (y < 40))
    sheet.paint(_SHADOW, 0.42 * glow(shape, 3.5) * (y > pinnacle))
    sheet.paint(_SAND, inside(shape))
    sheet.light(-0.05 - 0.2 * np.clip(x / 4, -1, 1) + 0.3 * relief(np.clip(-band, 0, 2)) * (y > 40))
    sheet.paint(_SHADOW, 0.75 * inside(box(x, y - 50, 1.6, 6, 1.6)))
    return _weathered(sheet, 3)


@sprite
def _spire(height: int, gabled: bool) -> Image.Image:
    """Draw a tall paraboloid, pierced by slits that wind up it, behind a gable."""
    sheet = Layers(BAY, height)
    x, y = sheet.x, sheet.y + height / 2
    neck = 30
    down = np.clip((y - neck) / (height - neck), 0, 1)
    half_width = 2.4 + (35 if gabled else 44) * np.sin(down * np.pi / 2) ** 0.82
    shape = np.maximum(abs(x) - half_width, 12 - y)
    around = np.arcsin(np.clip(x / half_width, -1, 1))
    rib = abs((around / 0.46) % 1 - 0.5)
    slits = inside((rib - 0.22) * half_width * 0.4) * stroke((y + 4 * around) % 15 - 7.5, 9.5)
    sheet.paint(_SAND, inside(shape))
    sheet.paint(_SHADOW, 0.85 * slits * inside(shape + 2.5) * np.clip((down - 0.1) * 9, 0, 1))
    sheet.light(0.34 * np.cos(around + 0.6) - 0.34 + 0.2 * (rib - 0.3))
    for level, reach in ((neck + 2, 5.5), (neck - 7, 4)):
        _carved(sheet, disc(x, (y - level) * 1.5, reach), 2)
    _carved(sheet, _foil(x, y - 10, 9, 4), 2)
    if gabled:
        gable = (abs(x) * 1.3 - (y - height + 66)) / 1.64
        crockets = disc((y * 1.26 + 2) % 11 - 5.5, gable + 0.5, 3)
        _carved(sheet, np.minimum(gable, np.maximum(crockets, height - 70 - y)), 2, -0.03)
        sheet.light(-0.3 * inside(np.maximum(gable + 6, y - height + 5)))
        foil = _foil(x, y - height + 24, 12, 3)
        _carved(sheet, abs(foil - 1) - 1.6, 1.5)
        sheet.paint(_SHADOW, 0.92 * inside(foil))
    return _weathered(sheet, 4)


@sprite
def _flying_buttress() -> Image.Image:
    """Draw the left buttress. The right one is its mirror image."""
    width, height = 52, 300
    sheet = Layers(width, height)
    x, y = sheet.x + width / 2, sheet.y + height / 2
    for top in (74, 170):
        under = disc((x - width - 2) * 1.5, np.minimum(y - top - 72, 0), 58)
        arch = np.maximum.reduce([(top + 0.75 * (width - x) - y) * 0.8, -under, y - top - 72, 10 - x])
        _carved(sheet, arch, 2, -0.25)
    crockets = 1.3 * np.maximum(np.sin(y * 0.95), 0) * (y < 92)
    _carved(sheet, abs(x - 11) - np.minimum((y - 42) * 0.15 + crockets, 7.5) - 2 * (y > 200), 3, -0.12)
    return _weathered(sheet, 5)


@sprite
def _rose_ring() -> Image.Image:
    sheet = Layers(2 * ROSE + 36, 2 * ROSE + 36)
    radius, angle = np.hypot(sheet.x, sheet.y), np.arctan2(sheet.x, sheet.y)
    sheet.paint(_SHADOW, 0.5 * glow(radius - ROSE - 10, 4))
    _carved(sheet, radius - ROSE - 9 - 2.2 * abs(np.cos(angle * 12)), 2, -0.12)
    _carved(sheet, abs(radius - ROSE - 2.5) - 3)
    sheet.paint(_SHADOW, inside(radius - ROSE))
    return _weathered(sheet, 6)


def _foil(x: Field, y: Field, reach: float, leaves: int) -> Field:
    """Return the shape of a trefoil or a quatrefoil."""
    turns = np.arange(leaves) * 2 * np.pi / leaves
    lobes = [disc(x - reach * 0.52 * np.sin(a), y + reach * 0.52 * np.cos(a), reach * 0.48) for a in turns]
    return np.asarray(np.minimum.reduce([*lobes, disc(x, y, reach * 0.4)]))
