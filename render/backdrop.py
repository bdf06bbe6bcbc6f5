"""The picture that a panel keeps for a whole turn where no table stands above it.

The player's window and the pool are buttons under it, so it shows only what no tap within the turn changes.
"""

from collections.abc import Sequence
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from render.brushes.canvas import Canvas
from render.brushes.diagrams import paint_diagram
from render.brushes.dice import quarries
from render.brushes.lettering import Face
from render.brushes.phone import GAP, INNER, SMALL, WIDTH, across
from render.brushes.pieces import Box
from render.brushes.plaques import paint_seat
from render.brushes.small_cards import SECRET, TOOL, counts, paint_tool, tool_places, worth
from render.brushes.stonework import INNER_PETALS, OUTER_PETALS, measures
from render.brushes.theme import GOLD, PLATE, PRINTED, RGB, WHITE, mix
from render.brushes.trays import paint_rounds
from render.brushes.window import Arch, arch_size
from render.names import Name, Names, all_readable, readable
from render.picture import ALT_LIMIT, Picture
from render.words.alt import Wordings, fitted, objectives_part, secret_part, track_part
from render.words.formats import sentence, series
from render.words.text import (
    card_text,
    points_text,
    round_text,
    short_name,
    titled,
    tokens_text,
    tool_caption,
    window_text,
)
from rules.dice import Color, Dice, target_of
from rules.events import UsedTool
from rules.language import _
from rules.objectives import CellSum, ColorSum, Objective
from rules.tools import Tool
from rules.views import PublicSeat, SeatView

STEM = "backdrop"  # The name of its file begins so.
_COARSENESS = 20
_CELL = 24  # This is the size of a cell in an objective's window.
_CARDS, _TRACK = 191, 44  # These are the heights of the objectives and of the round track.
_RIVAL_CELLS = {1: 36, 2: 36, 3: 34, 4: 31, 5: 26}  # This is the size of a rival's cells, by their number.
_BESIDE_THE_TOOLS = 2  # More rivals than this need a row of their own.
_NIGHT: RGB = (30, 42, 100)


class Backdrop(NamedTuple):
    objectives: tuple[Objective, ...]
    tools: tuple[Tool, ...]
    spent: tuple[int, ...]  # These are the numbers of the tools used in earlier turns. Only solo marks them.
    solo: bool
    private: tuple[Objective, ...]
    round: int
    track: tuple[Dice, ...]
    rivals: tuple[tuple[int, Name, PublicSeat], ...]  # Each has its seat number, its name and its seat.


def backdrop_of(view: SeatView, names: Names) -> Backdrop:
    """Return the backdrop of a turn. Of the turn's taps, only a trade with the track changes it."""
    table = view.table
    moves = view.turn.moves if view.turn else ()
    in_use = {move.tool for move in moves if isinstance(move, UsedTool)}
    spent = [card.tool.number for card in table.tools if card.used and table.setup.solo]
    after = [(view.seat + step) % len(table.seats) for step in range(1, len(table.seats))]
    return Backdrop(
        table.objectives,
        tuple(card.tool for card in table.tools),
        tuple(number for number in spent if number not in in_use),
        table.setup.solo,
        view.private,
        table.round,
        table.track,
        tuple((seat, names[seat], table.seats[seat]) for seat in after),
    )


def height_on_a_phone(rivals: int) -> int:
    """Return the picture's height where it is shown 302 pixels wide."""
    return ceil(_height(rivals) * 302 / WIDTH)


def draw_backdrop(backdrop: Backdrop) -> Picture:
    canvas = Canvas(WIDTH, _height(len(backdrop.rivals)))
    called = [name._replace(display=readable(name, seat)) for seat, name, _own in backdrop.rivals]
    names = all_readable(called, len(called))
    cards = (*backdrop.objectives, *backdrop.private)
    for card, box in zip(cards, across(Box(GAP, GAP, INNER, _CARDS), len(cards)), strict=True):
        _paint_objective(canvas, box, card, backdrop)
    track = Box(GAP, canvas.height - _TRACK - GAP, INNER, _TRACK)
    middle = Box(GAP, _CARDS + 2 * GAP, INNER, track.y - _CARDS - 3 * GAP)
    _paint_tools(canvas, _paint_rivals(canvas, middle, backdrop, names), backdrop)
    paint_rounds(canvas, track, backdrop.track, backdrop.round)
    return canvas.light_picture(STEM, _alt(backdrop, names), _COARSENESS)


def _height(rivals: int) -> int:
    middle = 2 * TOOL + GAP
    if rivals:
        middle = arch_size(_RIVAL_CELLS[rivals])[1]
    if rivals > _BESIDE_THE_TOOLS:
        middle += TOOL + GAP
    return _CARDS + middle + _TRACK + 4 * GAP


def _paint_objective(canvas: Canvas, box: Box, card: Objective, backdrop: Backdrop) -> None:
    """Paint an objective as a window, with its diagram for glass and its name on the sill."""
    m = measures(_CELL)
    arch = Arch(canvas, round(box.middle[0] - m.width / 2), box.y, _CELL)
    secret = card in backdrop.private
    inner, outer = _rose_colors(card)
    arch.paint_stone(None, [*islice(cycle(inner), INNER_PETALS), *islice(cycle(outer), OUTER_PETALS)])
    arch.jewel()
    color = mix(PRINTED[inner[0]], PLATE, 0.3) if secret else _NIGHT
    canvas.paste(quarries(5 * _CELL, 4 * _CELL, color), arch.x + m.jamb, arch.y + m.top)
    paint_diagram(canvas, card, box.middle[0], arch.y + m.top + 2 * _CELL, _CELL, bold=True)
    sill = m.top + 4 * _CELL
    plate = Box(box.x, box.y + sill, box.width, box.height - sill)
    canvas.plate(*plate, edge=mix(GOLD, PLATE, 0.45), color=SECRET if secret else PLATE)
    if secret:
        title = _("Your secret") if card == backdrop.private[0] else _("Or, if better")
        text = counts(card)
    else:
        title, text = short_name(card), worth(card)
    x, y = plate.middle
    canvas.text(title, x, y - 13, SMALL - 2, GOLD, Face.NARROW, width=box.width - 10)
    canvas.text(text, x, y + 11, SMALL - 1, WHITE, Face.NARROW, width=box.width - 10)


def _rose_colors(card: Objective) -> tuple[Sequence[Color], Sequence[Color]]:
    """Return the colors that alternate in the inner and the outer ring."""
    if isinstance(card.rule, ColorSum):
        return [card.rule.color], [card.rule.color]
    if isinstance(card.rule, CellSum):
        return [Color.PURPLE], [Color.YELLOW]
    return [Color.YELLOW, Color.RED], [Color.BLUE, Color.PURPLE, Color.GREEN]


def _paint_rivals(canvas: Canvas, box: Box, backdrop: Backdrop, names: Sequence[str]) -> Box:
    """Paint the rivals' windows, and return the room that they leave for the tools."""
    count = len(backdrop.rivals)
    if not count:
        return box
    cell = _RIVAL_CELLS[count]
    width, height = arch_size(cell)
    if count > _BESIDE_THE_TOOLS:
        row, rest = box._replace(y=box.y + TOOL + GAP), box._replace(height=TOOL)
    else:
        rest = box._replace(width=box.width - count * (width + GAP))
        row = Box(box.x + rest.width + GAP, box.y, count * (width + GAP) - GAP, height)
    for (seat, _name, own), name, place in zip(backdrop.rivals, names, across(row, count), strict=True):
        arch = Arch(canvas, round(place.middle[0] - width / 2), place.y, cell, bold=True)
        paint_seat(arch, seat, own, name)
    return rest


def _paint_tools(canvas: Canvas, box: Box, backdrop: Backdrop) -> None:
    """Paint the tools, and in solo the target after them. A price in tokens can rise within a turn."""
    places = tool_places(box, len(backdrop.tools) + backdrop.solo)
    for tool, place in zip(backdrop.tools, places, strict=False):
        if backdrop.solo:
            paint_tool(canvas, place, tool, tool.color, tool.number in backdrop.spent)
        else:
            paint_tool(canvas, place, tool, None)
    if backdrop.solo:
        last = places[-1]
        canvas.plate(*last, edge=GOLD)
        canvas.text(_target_text(backdrop), *last.middle, 32, GOLD, Face.NARROW, width=last.width - 16)


def _target_text(backdrop: Backdrop) -> str:
    return _("Target {target}").format(target=target_of(backdrop.track))


def _alt(backdrop: Backdrop, names: Sequence[str]) -> str:
    told: list[str | Wordings] = [
        sentence(round_text(backdrop.round)),
        sentence(_target_text(backdrop)) if backdrop.solo else "",
        secret_part(backdrop.private, None),
        objectives_part(backdrop.objectives, None),
        *(_tool_part(tool, backdrop) for tool in backdrop.tools),
        track_part(backdrop.track),
    ]
    for (_seat, _name, own), name in zip(backdrop.rivals, names, strict=True):
        standing = series([name, points_text(own.points), tokens_text(own.tokens)])
        told.append(("", sentence(standing), titled(standing, window_text(own.window))))
    return fitted(told, ALT_LIMIT)


def _tool_part(tool: Tool, backdrop: Backdrop) -> Wordings:
    name = _(tool.name)
    if backdrop.solo and tool.number in backdrop.spent:
        return (sentence(_("{tool} (used)").format(tool=name)),)
    if backdrop.solo:
        name = _("{tool} ({cost})").format(tool=name, cost=_(tool.color.word))
    return sentence(titled(name, tool_caption(tool))), sentence(card_text(tool, backdrop.solo))
