"""A small diagram for every objective and tool, five units wide and four high."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PIL import Image

from render.brushes.arrays import Field, np
from render.brushes.cache import sprite
from render.brushes.canvas import Canvas
from render.brushes.dice import glass, halo, numbered, outline, pane, swatch
from render.brushes.lettering import Face
from render.brushes.shading import Layers, box, disc, inside, relief, stroke
from render.brushes.theme import GLASS, GOLD, LEAD, LOSS, MUTED, RGB, STONE, mix
from rules.cells import CELLS, Cell, parse_cells
from rules.dice import Color, Die
from rules.language import _
from rules.objectives import COLOR, CellSum, ColorSum, Lines, Objective, Sets
from rules.patterns import Printed
from rules.tools import Tool

Point = tuple[float, float]


@dataclass(frozen=True)
class Sketch:
    """A diagram being drawn, in units measured from its middle. A die is written "R3", "R?" or "?3"."""

    canvas: Canvas
    x: float
    y: float
    unit: int
    bold: bool = False  # Dice show numerals, for a diagram that is too small for pips.

    def put(self, image: Image.Image, x: float, y: float, color: RGB = GOLD) -> None:
        self.canvas.center(image, self.x + x * self.unit, self.y + y * self.unit, color)

    def pixels(self, units: float) -> int:
        return round(units * self.unit)

    def die(self, code: str, x: float, y: float, size: float = 1.3) -> None:
        color = None if code[0] == "?" else Color(code[0])
        value = 0 if code[1] == "?" else int(code[1])
        pixels = self.pixels(size)
        if not self.bold:
            self.put(glass(color, value, pixels), x, y)
        elif color and value:
            self.put(numbered(Die(color, value), pixels), x, y)
        else:
            self.put(swatch(color, value, pixels), x, y)

    def row(self, codes: str, y: float, size: float, x: float = 0) -> None:
        dice = codes.split()
        for n, code in enumerate(dice):
            self.die(code, x + (n - (len(dice) - 1) / 2) * size * 1.12, y, size)

    def words(self, text: str, x: float, y: float, size: float, color: RGB = GOLD) -> None:
        self.canvas.text(
            text, self.x + x * self.unit, self.y + y * self.unit, self.pixels(size), color, Face.HEAVY
        )

    def window(self, dice: Mapping[Cell, str]) -> None:
        for cell in CELLS:
            self.put(pane(None, self.unit), *_place(cell))
        for cell, code in dice.items():
            self.die(code, *_place(cell), 0.92)

    def rim(self, cell: Cell) -> None:
        self.put(outline(self.unit, GOLD), *_place(cell))

    def arrow(self, start: Point, end: Point) -> None:
        across, down = self.pixels(end[0] - start[0]), self.pixels(end[1] - start[1])
        self.put(_arrow(across, down, self.unit), (start[0] + end[0]) / 2, (start[1] + end[1]) / 2)

    def move(self, origin: Cell, target: Cell) -> None:
        (x0, y0), (x1, y1) = _place(origin), _place(target)
        short = 0.5 / float(np.hypot(x1 - x0, y1 - y0))
        across, down = (x1 - x0) * short, (y1 - y0) * short
        self.rim(target)
        self.arrow((x0 + across, y0 + down), (x1 - across, y1 - down))

    def trade(self, x: float, y: float) -> None:
        self.arrow((x - 0.55, y - 0.28), (x + 0.55, y - 0.28))
        self.arrow((x + 0.55, y + 0.28), (x - 0.55, y + 0.28))

    def reroll(self, x: float, y: float, size: float) -> None:
        self.put(_circling(self.pixels(size), self.unit), x, y)

    def wheel(self, x: float, y: float, size: float) -> None:
        self.put(_spokes(self.pixels(size)), x, y)

    def track(self, codes: str, x: float, y: float) -> None:
        """Draw a piece of the round track, upright."""
        size = self.pixels(1.16)
        for n, code in enumerate(codes.split()):
            middle = y + (n - 1) * 1.24
            left, top = self.x + x * self.unit - size / 2, self.y + middle * self.unit - size / 2
            self.canvas.plate(round(left), round(top), size, size, color=(24, 23, 40))
            if code.isdigit():
                self.words(code, x, middle, 0.56, MUTED)
            else:
                self.die(code, x, middle, 0.92)


def paint_diagram(
    canvas: Canvas, card: Objective | Tool, x: float, y: float, unit: int, bold: bool = False
) -> None:
    sketch = Sketch(canvas, round(x), round(y), unit - unit % 2, bold)
    if isinstance(card, Tool):
        _TOOLS[card.number](sketch)
    else:
        _objective(sketch, card)


def _objective(sketch: Sketch, objective: Objective) -> None:
    match objective.rule:
        case Lines(lines, trait):
            codes = [f"{color}?" for color in Color] if trait == COLOR else ["?2", "?5", "?1", "?6", "?3"]
            sketch.window(dict(zip(lines[1], codes, strict=False)))
        case Sets(members):
            codes = [f"{member}?" if isinstance(member, Color) else f"?{member}" for member in members]
            if len(codes) == 2:
                sketch.row(" ".join(codes), 0, 2)
            else:
                sketch.row(" ".join(codes[:3]), -0.8, 1.42)
                sketch.row(" ".join(codes[3:]), 0.8, 1.42)
        case ColorSum(color):
            sketch.put(halo(sketch.pixels(2.6)), 0, 0, GLASS[color])
            sketch.die(f"{color}?", 0, 0, 2.6)
        case CellSum(cells):
            sketch.window({})
            for cell in cells:
                sketch.put(_gold_leaf(sketch.unit), *_place(cell))
        case _:
            sketch.window(_dice("A1 B2 C3 D2", "B?") | _dice("B4 C5", "R?"))


def _dice(cells: str, codes: str) -> dict[Cell, str]:
    return dict(zip(parse_cells(cells), codes.split() * 6, strict=False))


def _place(cell: Cell) -> Point:
    return cell.column - 2, cell.row - 1.5


def _grozing_pliers(s: Sketch) -> None:
    s.die("P3", -1.6, 0, 1.5)
    for code, y in (("P4", -1.05), ("P2", 1.05)):
        s.arrow((-0.65, y * 0.25), (0.7, y * 0.9))
        s.die(code, 1.6, y, 1.5)
    s.words("+1", -0.25, -1.3, 0.6)
    s.words("−1", -0.25, 1.3, 0.6)


def _ignoring(die: str, printed: Printed) -> Callable[[Sketch], None]:
    def draw(s: Sketch) -> None:
        s.die(die, -1.65, 0, 1.5)
        s.arrow((-0.7, 0), (0.6, 0))
        s.put(pane(printed, s.pixels(1.7)), 1.6, 0)
        s.put(_slash(s.pixels(1.7)), 1.6, 0)

    return draw


def _lathekin(s: Sketch) -> None:
    s.window(_dice("A1 C1 B5 D5", "Y2 G5 R4 B1"))
    s.move(Cell.A1, Cell.A4)
    s.move(Cell.C1, Cell.C4)


def _lens_cutter(s: Sketch) -> None:
    s.die("G2", -1.6, 0, 1.5)
    s.trade(0.15, 0)
    s.track("Y1 R6 3", 1.7, 0)


def _flux_brush(s: Sketch) -> None:
    s.reroll(0, 0, 3.8)
    s.die("P5", 0, 0, 1.6)


def _glazing_hammer(s: Sketch) -> None:
    s.reroll(0, 0, 4)
    s.row("B3 R6", -0.48, 0.86)
    s.row("Y1 G4", 0.48, 0.86)


def _running_pliers(s: Sketch) -> None:
    # Translators: A player's first turn of the round, in three or four characters.
    s.words(_("1st"), -1.75, -1, 0.66)
    s.row("R4 B2", -1, 1.4, 0.9)
    # Translators: A player's second turn of the round, in three or four characters.
    s.words(_("2nd"), -1.75, 1, 0.66, MUTED)
    s.put(pane(None, s.pixels(1.4)), 0.12, 1)
    s.put(_slash(s.pixels(1.4)), 0.12, 1)


def _straightedge(s: Sketch) -> None:
    s.window(_dice("A1 B1 C2 D1 B4", "R2 G5 B3 P6 Y4"))
    s.rim(Cell.B4)


def _grinding_stone(s: Sketch) -> None:
    for value, y in ((1, -1.35), (2, 0), (3, 1.35)):
        s.die(f"G{value}", -1.45, y, 1.2)
        s.arrow((0, y), (0.7, y))
        s.arrow((0.2, y), (-0.7, y))
        s.die(f"G{7 - value}", 1.45, y, 1.2)


def _flux_remover(s: Sketch) -> None:
    s.die("P1", -1.75, -0.95, 1.2)
    s.put(_bag(s.pixels(2.3)), 0, 0.8)
    s.arrow((-1.5, -0.2), (-0.85, 0.45))
    s.arrow((0.85, 0.45), (1.5, -0.2))
    s.die("??", 1.75, -0.95, 1.2)
    s.words("?", 1.75, -0.95, 0.85, LEAD)


def _tap_wheel(s: Sketch) -> None:
    s.track("R1 B6 3", -1.85, 0)
    for code, y in (("B2", -0.75), ("B5", 0.75)):
        s.die(code, -0.35, y, 1.1)
        s.arrow((0.32, y), (1.25, y))
        s.put(pane(None, s.pixels(1.1)), 1.88, y)
        s.put(outline(s.pixels(1.05), GOLD), 1.88, y)


def _strip_cutter(s: Sketch) -> None:
    s.die("R3", -1.9, 0, 1.2)
    s.wheel(1.25, 0, 2.5)
    s.die("B6", 1.25, 0, 1.2)
    s.trade(-0.62, 0)


def _came_nippers(s: Sketch) -> None:
    s.reroll(0, 0, 4)
    s.wheel(0, 0, 2.7)
    s.row("Y2 P5", 0, 1)


_TOOLS: dict[int, Callable[[Sketch], None]] = {
    1: _grozing_pliers,
    2: _ignoring("B4", Color.YELLOW),
    3: _ignoring("R2", 5),
    4: _lathekin,
    5: _lens_cutter,
    6: _flux_brush,
    7: _glazing_hammer,
    8: _running_pliers,
    9: _straightedge,
    10: _grinding_stone,
    11: _flux_remover,
    12: _tap_wheel,
    13: _strip_cutter,
    14: _came_nippers,
}


@sprite
def _gold_leaf(cell: int) -> Image.Image:
    sheet = Layers(cell, cell)
    shape = box(sheet.x, sheet.y, cell * 0.45, cell * 0.45, cell * 0.04)
    sheet.paint(GOLD, inside(shape))
    sheet.light(0.22 * relief(np.clip(-shape, 0, cell)) - 0.06)
    return sheet.image()


def _gilded(sheet: Layers, shape: Field) -> Image.Image:
    sheet.paint(LEAD, inside(shape - 1.5))
    sheet.paint(GOLD, inside(shape))
    return sheet.image()


def _head(along: Field, off: Field, length: float) -> Field:
    """Return the shape of an arrowhead whose tip is where `along` is zero."""
    return np.maximum((abs(off) + along * 0.7) * 0.82, -along - length)


@sprite
def _arrow(across: int, down: int, unit: int) -> Image.Image:
    sheet = Layers(abs(across) + round(unit * 0.7), abs(down) + round(unit * 0.7))
    length = float(np.hypot(across, down))
    along, off = (sheet.x * across + sheet.y * down) / length, (sheet.y * across - sheet.x * down) / length
    shaft = box(along + unit * 0.1, off, length / 2 - unit * 0.1, unit * 0.07)
    return _gilded(sheet, np.minimum(shaft, _head(along - length / 2, off, unit * 0.36)))


@sprite
def _circling(size: int, unit: int) -> Image.Image:
    """Draw two arrows that chase each other."""
    sheet = Layers(size, size)
    radius = size / 2 - unit * 0.36
    off = disc(sheet.x, sheet.y, radius)
    along = ((np.arctan2(sheet.y, sheet.x) + 0.5) % np.pi - np.pi * 0.94) * radius
    shaft = np.maximum(abs(off) - unit * 0.08, np.maximum(along + unit * 0.2, -along - radius * np.pi * 0.88))
    return _gilded(sheet, np.minimum(shaft, _head(along, off, unit * 0.46)))


@sprite
def _slash(size: int) -> Image.Image:
    sheet = Layers(size, size)
    shape = box(
        (sheet.x - sheet.y) * 0.707, (sheet.x + sheet.y) * 0.707, size * 0.6, size * 0.035, size * 0.03
    )
    sheet.paint(LOSS, inside(shape))
    return sheet.image()


@sprite
def _spokes(size: int) -> Image.Image:
    sheet = Layers(size, size)
    rim = disc(sheet.x, sheet.y, size * 0.46)
    turn = np.arctan2(sheet.x, sheet.y) / np.pi * 5
    spokes = stroke((turn - np.round(turn)) * np.hypot(sheet.x, sheet.y) * np.pi / 5, size * 0.02)
    sheet.paint((34, 32, 52), inside(rim))
    sheet.paint(mix(STONE, LEAD, 0.25), np.maximum(stroke(rim, size * 0.05), spokes * inside(rim)))
    return sheet.image()


@sprite
def _bag(size: int) -> Image.Image:
    sheet = Layers(size, size)
    x, y = sheet.x / size, sheet.y / size
    belly = box(x * (1.15 - 0.7 * y), y - 0.13, 0.4, 0.35, 0.27)
    mouth = np.maximum(abs(x) + (y + 0.1) * 0.6 - 0.02, abs(y + 0.3) - 0.13 + 0.015 * np.cos(x * 45))
    shape = np.minimum(belly, mouth) * size
    sheet.paint((150, 104, 70), inside(shape))
    sheet.light(
        0.4 * relief(np.sqrt(np.clip(-shape, 0, size * 0.2) * size * 0.1)) + 0.08 * np.cos(x / (y + 0.6) * 16)
    )
    sheet.paint(GOLD, inside(box(x, y + 0.21, 0.14, 0.025, 0.02) * size))
    return sheet.image()
