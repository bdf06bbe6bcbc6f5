"""Objectives, tools and patterns as cards."""

from render.brushes.canvas import Canvas
from render.brushes.cards import edge_color, rosette
from render.brushes.diagrams import paint_diagram
from render.brushes.dice import glass
from render.brushes.lettering import Face, two_lines, wrap
from render.brushes.pieces import Box
from render.brushes.theme import GOLD, INK, MUTED
from render.brushes.window import GREAT, Arch, arch_size
from render.names import pattern_name
from render.picture import Picture
from render.words.formats import clauses, sentence
from render.words.text import card_text, favor_tokens_text, pattern_text, short_name
from rules.language import _, ngettext
from rules.objectives import PUBLIC_OBJECTIVES, Lines, Objective, Sets
from rules.patterns import Pattern
from rules.tools import Tool
from rules.views import PublicView
from rules.window import Window

_WIDTH, _CARD, _GAP = 900, 366, 10


def draw_cards(view: PublicView) -> Picture:
    tools = [card.tool for card in view.tools]
    cards: list[Objective | Tool] = [*view.objectives, *tools]
    upper = max(len(view.objectives), len(cards) // 2)  # A fifth tool joins the objectives.
    rows = [row for row in (cards[:upper], cards[upper:]) if row]
    canvas = Canvas(_WIDTH, len(rows) * (_CARD + _GAP) + _GAP)
    for number, row in enumerate(rows):
        step = (_WIDTH - _GAP) // max(3, len(row))
        left = (_WIDTH - len(row) * step + _GAP) // 2
        for n, card in enumerate(row):
            box = Box(left + n * step, _GAP + number * (_CARD + _GAP), step - _GAP, _CARD)
            _paint_dealt(canvas, box, card, view.setup.solo)
    alt = _("Public objectives. {objectives}. Tools. {tools}.").format(
        objectives=clauses(map(card_text, view.objectives)),
        tools=clauses(card_text(tool, view.setup.solo) for tool in tools),
    )
    return canvas.picture("cards", alt)


def _paint_dealt(canvas: Canvas, box: Box, card: Objective | Tool, solo: bool) -> None:
    """Paint a card's kind, its diagram, its name, and what it earns or costs."""
    x, room = box.middle[0], box.width - 12
    edge = edge_color(card)
    canvas.plate(*box, edge=edge)
    kind = _("Objective") if isinstance(card, Objective) else _("Tool")
    canvas.heading(kind, x, box.y + 28, 30, room - 12, GOLD if isinstance(card, Objective) else MUTED)
    canvas.center(rosette(188), x, box.y + 146, edge)
    paint_diagram(canvas, card, x, box.y + 146, min(44, room // 5))
    lines = wrap(_(card.name), 30, room, Face.BOLD)
    if len(lines) > 2:
        lines = tuple(two_lines(short_name(card), 30, room))
    canvas.lines(lines, x, box.y + 280, 33, 30, INK, Face.BOLD, room)
    y = box.y + 338
    if isinstance(card, Objective):
        canvas.text(_worth_text(card), x, y, 30, GOLD, Face.PLAIN, width=room)
    elif solo:
        # Translators: Followed by a picture of the die that pays for a tool.
        taken = canvas.text(_("Cost:"), x - 24, y, 30, MUTED, Face.PLAIN, width=room - 48)
        canvas.center(glass(card.color, 0, 42), x + taken / 2 + 4, y)
    else:
        # Translators: A tool's cost in favor tokens: for its first use, and for every later one.
        canvas.text(_("1 token, then 2"), x, y, 30, MUTED, Face.PLAIN, width=room)


def _worth_text(objective: Objective) -> str:
    if not isinstance(objective.rule, Lines | Sets):
        return _("1 point a die")
    # Translators: What an objective gives for each row, column or set.
    each = ngettext("{count} point each", "{count} points each", objective.rule.points)
    return each.format(count=objective.rule.points)


def draw_card(card: Objective | Tool | Pattern) -> Picture:
    if isinstance(card, Pattern):
        width, height = arch_size(GREAT)
        canvas = Canvas(width + 150, height + 90)
        arch = Arch(canvas, 75, 24, GREAT)
        arch.paint(Window(card))
        arch.label(pattern_name(card))
        arch.jewel()
        canvas.text(favor_tokens_text(card.tokens), canvas.width / 2, height + 56, 32, INK, Face.PLAIN)
        return canvas.picture("card", pattern_text(card, card.tokens))
    canvas = Canvas(720, 520)
    canvas.plate(20, 20, 680, 480, edge_color(card))
    canvas.heading(_(card.name), 360, 70, 42, 630)
    canvas.center(rosette(320), 360, 246, edge_color(card))
    paint_diagram(canvas, card, 360, 246, 66)
    text = _(card.text)
    text = text[0].upper() + text[1:]  # Elsewhere a card's text follows its name and a colon.
    lines = len(wrap(text, 30, 620))
    canvas.paragraph(text, 360, 460 - 20 * lines, 30, 620)
    if isinstance(card, Objective) and card in PUBLIC_OBJECTIVES:
        for n, line in enumerate(wrap(_worth_text(card), 32, 140, Face.BOLD)):
            canvas.text(line, 616, 228 + 38 * n, 32, GOLD, width=140)
    return canvas.picture("card", sentence(card_text(card)))
