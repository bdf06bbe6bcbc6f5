"""Plates, the dice that lie on them, and a wheel."""

import math
from typing import NamedTuple

from PIL import Image

from render.brushes.arrays import np
from render.brushes.cache import sprite
from render.brushes.canvas import Canvas
from render.brushes.dice import bead, glass
from render.brushes.shading import Layers, disc, glow, inside, relief, stroke
from render.brushes.theme import BLACK, GLASS, GOLD, PLATE, RULE, STONE, mix
from rules.dice import Color, Dice, Die

TITLE = 50  # This is the height of a plate's heading.
_SOCKETS = 2 * len(Color)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


def titled_plate(canvas: Canvas, box: Box, title: str) -> Box:
    """Paint a plate with a title, and return the room below the title."""
    canvas.plate(*box)
    canvas.heading(title, box.middle[0], box.y + 29, 28, box.width - 28)
    return Box(box.x + 10, box.y + TITLE, box.width - 20, box.height - TITLE - 10)


def spread(count: int, box: Box, largest: int, gap: float) -> tuple[int, list[tuple[float, float]]]:
    """Return the largest size at which this many squares fit, and their centers in even, centered rows."""
    if not count:
        return largest, []

    def size_in(rows: int) -> int:
        return min(largest, int(min(box.width / math.ceil(count / rows), box.height / rows) / (1 + gap)))

    rows = max(range(1, count + 1), key=size_in)
    size = size_in(rows)
    if size > 24:
        size -= size % 4  # Fewer sizes need fewer sprites.
    step = size * (1 + gap)
    x, y = box.middle
    lengths = [count // rows + (row < count % rows) for row in range(rows)]
    return size, [
        (x + (n - (length - 1) / 2) * step, y + (row - (rows - 1) / 2) * step)
        for row, length in enumerate(lengths)
        for n in range(length)
    ]


def paint_die(canvas: Canvas, die: Die, x: float, y: float, size: int) -> None:
    canvas.center(glass(die.color, die.value, size), x, y)


def paint_wheel(canvas: Canvas, x: float, y: float, size: int, wheel: Dice) -> None:
    """Paint a wheel. Each color has two sockets side by side, so a die keeps to its part of it."""
    canvas.center(_wheel(size), x, y)
    free = list(range(_SOCKETS))
    for die in wheel:
        own = 2 * list(Color).index(die.color)
        socket = min(free, key=lambda n: (n - own) % _SOCKETS)
        free.remove(socket)
        across, down = _socket(socket, size)
        paint_die(canvas, die, x + across, y + down, round(size * 0.176))
    canvas.center(bead(round(size * 0.15), GOLD), x, y)


def _socket(number: int, size: int) -> tuple[float, float]:
    angle = 2 * math.pi * number / _SOCKETS
    return size * 0.352 * math.sin(angle), -size * 0.352 * math.cos(angle)


@sprite
def _wheel(size: int) -> Image.Image:
    sheet = Layers(size, size)
    x, y = sheet.x, sheet.y
    radius, rim = np.hypot(x, y), disc(x, y, size / 2 - 1)
    turn = (np.arctan2(x, -y) / (2 * np.pi) * _SOCKETS + 0.5) % _SOCKETS
    sheet.paint((22, 21, 36), inside(rim))
    off = abs(turn % 1 - 0.5) * 2
    petal = radius - size * (0.225 - 0.05 * off**2)
    for number, color in enumerate(Color):
        own = (turn // 2 == number) * inside(rim)
        sheet.paint(GLASS[color], own * (0.1 + 0.75 * inside(petal) * glow(-petal, size * 0.14)))
    spokes = (1 - off) * radius * np.pi / _SOCKETS
    brass = np.minimum(abs(rim + size * 0.011) - size * 0.011, abs(radius - size * 0.115) - size * 0.008)
    brass = np.minimum(brass, np.maximum(np.minimum(spokes, abs(petal)) - size * 0.004, rim))
    sheet.paint(mix(mix(STONE, GOLD, 0.6), BLACK, 0.25), inside(brass))
    sheet.paint(PLATE, inside(radius - size * 0.108))
    sheet.light(0.5 * relief(np.clip(-brass, 0, 2)))
    for number in range(_SOCKETS):
        across, down = _socket(number, size)
        socket = disc(x - across, y - down, size * 0.06)
        sheet.paint(BLACK, 0.45 * inside(socket))
        sheet.paint(RULE, 0.7 * stroke(socket, 1.5))
    return sheet.image()
