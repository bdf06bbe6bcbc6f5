"""Loose dice in the pictures of a turn: the pool, a wheel and the round track."""

from collections.abc import Sequence
from math import ceil

from PIL import Image

from render.brushes.cache import for_pasting, sprite
from render.brushes.canvas import Canvas
from render.brushes.dice import legible, outline
from render.brushes.lettering import Face, two_lines
from render.brushes.phone import SMALL
from render.brushes.pieces import Box, spread
from render.brushes.theme import GOLD, LEAD, MUTED, PLATE, RGB, RULE, mix
from rules.dice import Dice, Die, in_order, on_track
from rules.language import _
from rules.modes import ROUNDS

_LABEL = 70  # This is the width of a label at the side.
_SMALLEST = 24  # This is the smallest die whose value a phone can show.
_UNPLAYED = 32  # This is the width of a round that has left no dice.
_SPACE: RGB = (46, 44, 72)


def paint_tray(canvas: Canvas, box: Box, label: str, dice: Dice, marked: Dice = ()) -> None:
    """Paint dice on a labeled plate. Each of `marked` puts a rim on one die."""
    size, places = spread(len(dice), _labelled(canvas, box, label), 64, gap=0.08)
    waiting = list(marked)
    for die, (x, y) in zip(dice, places, strict=True):
        paint_loose(canvas, die, x, y, size)
        if die in waiting:
            waiting.remove(die)
            canvas.center(outline(size, GOLD), x, y)


def paint_rounds(canvas: Canvas, box: Box, track: Sequence[Dice], now: int) -> None:
    """Paint a space for each round, as wide as its leftover dice need. One without dice shows its number."""
    room = _labelled(canvas, box, _("Round track"))
    stacks = [*track, *[()] * (ROUNDS - len(track))]
    fitting = _fit(stacks, room)
    if not fitting:  # Show each kind once. No tool cares which round left a die, or how many there are.
        dice = in_order(set(on_track(track)))
        if len(dice) > room.width // _SMALLEST * (room.height // _SMALLEST):  # The label must make way.
            canvas.plate(*box)
            room = box
        size, places = spread(len(dice), room, room.height, gap=0)
        for die, place in zip(dice, places, strict=True):
            paint_loose(canvas, die, *place, size)
        return
    size, rows, widths = fitting
    left, spare = room.x, (room.width - sum(widths)) // ROUNDS
    for number, (stack, width) in enumerate(zip(stacks, widths, strict=True), 1):
        space = Box(left + 1, room.y, width + spare - 3, room.height)
        left += width + spare
        x, y = space.middle
        current = number == now and not stack
        canvas.fill(*space, GOLD if current else _SPACE)
        if not stack:
            canvas.text(str(number), x, y, 26, LEAD if current else MUTED, Face.NARROW)
        columns = ceil(len(stack) / rows)
        for n, die in enumerate(stack):
            across, down = n % columns - (columns - 1) / 2, n // columns - (min(rows, len(stack)) - 1) / 2
            paint_loose(canvas, die, x + across * (size + 1), y + down * (size + 1), size)


def paint_loose(canvas: Canvas, die: Die, x: float, y: float, size: int) -> None:
    canvas.center(_loose(die, size), x, y)


@sprite
def _loose(die: Die, size: int) -> Image.Image:
    return for_pasting(legible(die, size))


def _fit(stacks: Sequence[Dice], room: Box) -> tuple[int, int, list[int]] | None:
    """Return the largest size of die that fits, its number of rows, and the width of each round."""
    for size in range(min(44, room.height // 4 * 4), _SMALLEST - 1, -4):
        rows = (room.height + 1) // (size + 1)
        widths = [max(_UNPLAYED, ceil(len(stack) / rows) * (size + 1) + 5) for stack in stacks]
        if sum(widths) <= room.width:
            return size, rows, widths
    return None


def _labelled(canvas: Canvas, box: Box, label: str) -> Box:
    """Paint a plate with its label at the side, or on top if it is tall. Return the room that is left."""
    canvas.plate(*box, edge=mix(RULE, PLATE, 0.2))
    x, y = box.middle
    if 2 * box.height > box.width:
        canvas.text(label, x, box.y + 22, 26, GOLD, Face.TITLE, width=box.width - 16)
        return Box(box.x + 5, box.y + 38, box.width - 10, box.height - 44)
    lines = two_lines(label, SMALL, _LABEL)
    canvas.lines(lines, box.x + 10, y, SMALL, SMALL, GOLD, Face.NARROW, _LABEL - 4, "left")
    return Box(box.x + _LABEL + 6, box.y + 3, box.width - _LABEL - 14, box.height - 6)
