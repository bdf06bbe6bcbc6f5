"""Objectives, tools and patterns as cards."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from render.cache import sprite
from render.canvas import Canvas
from render.diagrams import paint_diagram
from render.dice import bead, glass
from render.lettering import Face, wrap
from render.picture import Picture
from render.pieces import Box
from render.shading import glow, grid, inside, stroke
from render.text import counted, objective_text, window_text
from render.theme import GOLD, INK, LEAD, PLATE, RGB, mix
from render.window import GREAT, Arch, arch_size
from rules.objectives import PRIVATE_OBJECTIVES, Diagonals, Lines, Objective, Sets
from rules.patterns import Pattern
from rules.tools import Tool
from rules.views import PublicView
from rules.window import Window

_SILVER: RGB = (176, 196, 226)
_WIDTH, _CARD, _GAP = 960, 300, 14


def draw_cards(view: PublicView) -> Picture:
    tools = [card.tool for card in view.tools]
    rows: list[Sequence[Objective | Tool]] = [view.objectives, tools[:3], tools[3:]]
    rows = [row for row in rows if row]
    canvas = Canvas(_WIDTH, len(rows) * (_CARD + 30 + _GAP) + 2 * 66 + 4)
    y = 0
    for row, title in zip(rows, ("Public objectives", "Tools", None), strict=False):
        if title:
            canvas.heading(title, _WIDTH / 2, y + 36, 36, _WIDTH - 40)
            y += 66
        left = (_WIDTH - len(row) * (_CARD + _GAP) + _GAP) // 2
        for n, card in enumerate(row):
            paint_card(canvas, Box(left + n * (_CARD + _GAP), y, _CARD, _CARD + 30), card, view.setup.solo)
        y += _CARD + 30 + _GAP
    objectives = "; ".join(map(objective_text, view.objectives))
    listed = "; ".join(_tool_text(tool, view.setup.solo) for tool in tools)
    return canvas.picture("cards", f"Public objectives. {objectives}. Tools. {listed}.")


def draw_card(card: Objective | Tool | Pattern) -> Picture:
    if isinstance(card, Pattern):
        width, height = arch_size(GREAT)
        canvas = Canvas(width + 150, height + 48)
        paint_pattern(Arch(canvas, 75, 24, GREAT), card, None, card.tokens)
        return canvas.picture("card", pattern_text(card, card.tokens))
    canvas = Canvas(720, 520)
    canvas.plate(20, 20, 680, 480, _edge(card))
    canvas.heading(card.name, 360, 70, 42, 630)
    canvas.center(_rosette(320), 360, 246, _edge(card))
    paint_diagram(canvas, card, 360, 246, 66)
    text = card.text[0].upper() + card.text[1:].replace("↔", "/")  # the font has no arrows
    lines = len(wrap(text, 30, 620))
    canvas.paragraph(text, 360, 460 - 20 * lines, 30, 620, INK)
    if isinstance(card, Objective):
        _paint_worth(canvas, card, 620, 246, 84)
    return canvas.picture("card", f"{card.name}: {card.text}.")


def paint_card(canvas: Canvas, box: Box, card: Objective | Tool, solo: bool = False) -> None:
    """The diagram over the name. The card's text goes in the message, where it can be read."""
    canvas.plate(*box, edge=_edge(card))
    x = box.middle[0]
    canvas.center(
        _rosette(min(box.width, box.height - 84) - 8), x, box.y + (box.height - 84) / 2 + 4, _edge(card)
    )
    paint_diagram(
        canvas, card, x, box.y + (box.height - 84) / 2 + 4, min(box.width // 6, (box.height - 104) // 4)
    )
    lines = wrap(card.name, 29, box.width - 24, Face.TITLE)
    for n, line in enumerate(lines):
        y = box.y + box.height - 48 + (n - (len(lines) - 1) / 2) * 33
        canvas.text(line, x, y, 29, INK, Face.TITLE, width=box.width - 24)
    if isinstance(card, Objective):
        _paint_worth(canvas, card, box.x + box.width - 28, box.y + 28, 62)
    elif solo:
        canvas.center(glass(card.color, 0, 44), box.x + box.width - 22, box.y + 22)


def paint_pattern(arch: Arch, pattern: Pattern, seat: int | None, tokens: int | None) -> None:
    arch.paint(Window(pattern), seat)
    arch.label(pattern.name, tokens)
    arch.jewel()


def pattern_text(pattern: Pattern, tokens: int | None) -> str:
    worth = "" if tokens is None else f", {counted(tokens, 'token')}"
    return f"{pattern.name}{worth}: {window_text(Window(pattern))}"


def _paint_worth(canvas: Canvas, objective: Objective, x: float, y: float, size: int) -> None:
    if isinstance(objective.rule, Lines | Sets | Diagonals):
        canvas.center(bead(size, GOLD), x, y)
        points = 1 if isinstance(objective.rule, Diagonals) else objective.rule.points
        canvas.text(str(points), x, y, round(size * 0.62), LEAD, Face.HEAVY)


@sprite
def _rosette(size: int) -> Image.Image:
    """A mask of faint tracery, to stand behind a diagram."""
    x, y = grid(size, size)
    radius, off = np.hypot(x, y), abs(np.arctan2(x, y) / np.pi * 6 % 1 - 0.5) * 2
    petals = radius - size * (0.46 - 0.09 * off**2.5)
    ribs = stroke((1 - off) * radius * np.pi / 12, 1.5) * inside(petals)
    lines = np.maximum.reduce([stroke(petals, 2), stroke(radius - size * 0.485, 2), ribs])
    return Image.fromarray((70 * lines + 90 * glow(radius, size * 0.36) * inside(petals)).astype(np.uint8))


def _edge(card: Objective | Tool) -> RGB:
    public = isinstance(card, Objective) and card not in PRIVATE_OBJECTIVES
    return mix(GOLD if public else _SILVER, PLATE, 0.45)


def _tool_text(tool: Tool, solo: bool) -> str:
    price = f" (costs a {tool.color.word} die)" if solo else ""
    return f"{tool.name}{price}: {tool.text}"
