"""Objectives, tools and patterns as cards."""

from collections.abc import Sequence

from render.brushes.canvas import Canvas
from render.brushes.cards import edge_color, paint_card, paint_pattern, paint_worth, rosette
from render.brushes.diagrams import paint_diagram
from render.brushes.lettering import wrap
from render.brushes.pieces import Box
from render.brushes.theme import INK
from render.brushes.window import GREAT, Arch, arch_size
from render.picture import Picture
from render.words.formats import (
    clauses,
    sentence,
)
from render.words.text import (
    card_text,
    pattern_text,
)
from rules.language import _
from rules.objectives import Objective
from rules.patterns import Pattern
from rules.tools import Tool
from rules.views import PublicView

_WIDTH, _CARD, _GAP = 960, 300, 14


def draw_cards(view: PublicView) -> Picture:
    tools = [card.tool for card in view.tools]
    rows: list[Sequence[Objective | Tool]] = [view.objectives, tools[:3], tools[3:]]
    rows = [row for row in rows if row]
    canvas = Canvas(_WIDTH, len(rows) * (_CARD + 30 + _GAP) + 2 * 66 + 4)
    y = 0
    for row, title in zip(rows, (_("Public objectives"), _("Tools"), None), strict=False):
        if title:
            canvas.heading(title, _WIDTH / 2, y + 36, 36, _WIDTH - 40)
            y += 66
        left = (_WIDTH - len(row) * (_CARD + _GAP) + _GAP) // 2
        for n, card in enumerate(row):
            paint_card(canvas, Box(left + n * (_CARD + _GAP), y, _CARD, _CARD + 30), card, view.setup.solo)
        y += _CARD + 30 + _GAP
    alt = _("Public objectives. {objectives}. Tools. {tools}.").format(
        objectives=clauses(map(card_text, view.objectives)),
        tools=clauses(card_text(tool, view.setup.solo) for tool in tools),
    )
    return canvas.picture("cards", alt)


def draw_card(card: Objective | Tool | Pattern) -> Picture:
    if isinstance(card, Pattern):
        width, height = arch_size(GREAT)
        canvas = Canvas(width + 150, height + 48)
        paint_pattern(Arch(canvas, 75, 24, GREAT), card, None, card.tokens)
        return canvas.picture("card", pattern_text(card, card.tokens))
    canvas = Canvas(720, 520)
    canvas.plate(20, 20, 680, 480, edge_color(card))
    canvas.heading(_(card.name), 360, 70, 42, 630)
    canvas.center(rosette(320), 360, 246, edge_color(card))
    paint_diagram(canvas, card, 360, 246, 66)
    text = _(card.text).replace("↔", "/")  # the font has no arrows
    text = text[0].upper() + text[1:]  # elsewhere, a card's text follows its name and a colon
    lines = len(wrap(text, 30, 620))
    canvas.paragraph(text, 360, 460 - 20 * lines, 30, 620, INK)
    if isinstance(card, Objective):
        paint_worth(canvas, card, 620, 246, 84)
    return canvas.picture("card", sentence(card_text(card)))
