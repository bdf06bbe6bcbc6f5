"""An objective as a card within a picture, and the ornaments that all cards share."""

from PIL import Image

from render.brushes.arrays import np
from render.brushes.cache import sprite
from render.brushes.canvas import Canvas
from render.brushes.diagrams import paint_diagram
from render.brushes.dice import bead
from render.brushes.lettering import Face, wrap
from render.brushes.pieces import Box
from render.brushes.shading import glow, grid, inside, stroke
from render.brushes.theme import GOLD, INK, LEAD, PLATE, RGB, mix
from rules.language import _
from rules.objectives import PRIVATE_OBJECTIVES, Diagonals, Lines, Objective, Sets
from rules.tools import Tool

_SILVER: RGB = (176, 196, 226)


def paint_card(canvas: Canvas, box: Box, card: Objective) -> None:
    """Paint the diagram over the name. The card's text goes in the message, where it can be read."""
    canvas.plate(*box, edge=edge_color(card))
    x, y = box.middle[0], box.y + (box.height - 84) / 2 + 4
    canvas.center(rosette(min(box.width, box.height - 84) - 8), x, y, edge_color(card))
    paint_diagram(canvas, card, x, y, min(box.width // 6, (box.height - 104) // 4))
    lines = wrap(_(card.name), 29, box.width - 24, Face.TITLE)
    canvas.lines(lines, x, box.y + box.height - 48, 33, 29, INK, Face.TITLE, box.width - 24)
    _paint_worth(canvas, card, box.x + box.width - 28, box.y + 28, 62)


def _paint_worth(canvas: Canvas, objective: Objective, x: float, y: float, size: int) -> None:
    if isinstance(objective.rule, Lines | Sets | Diagonals):
        canvas.center(bead(size, GOLD), x, y)
        points = 1 if isinstance(objective.rule, Diagonals) else objective.rule.points
        canvas.text(str(points), x, y, round(size * 0.62), LEAD, Face.HEAVY)


@sprite
def rosette(size: int) -> Image.Image:
    """Draw a mask of faint tracery, to stand behind a diagram."""
    x, y = grid(size, size)
    radius = np.hypot(x, y)
    off = abs(np.arctan2(x, y) / np.pi * 6 % 1 - 0.5) * 2
    petals = radius - size * (0.46 - 0.09 * off**2.5)
    ribs = stroke((1 - off) * radius * np.pi / 12, 1.5) * inside(petals)
    lines = np.maximum.reduce([stroke(petals, 2), stroke(radius - size * 0.485, 2), ribs])
    return Image.fromarray((70 * lines + 90 * glow(radius, size * 0.36) * inside(petals)).astype(np.uint8))


def edge_color(card: Objective | Tool) -> RGB:
    public = isinstance(card, Objective) and card not in PRIVATE_OBJECTIVES
    return mix(GOLD if public else _SILVER, PLATE, 0.45)
