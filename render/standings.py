"""An event's standings, and its podium."""

from collections.abc import Sequence
from typing import NamedTuple

from render.brushes.canvas import Canvas
from render.brushes.dice import bead
from render.brushes.lettering import Face, PersonName, name_face, shortened
from render.brushes.nameplates import paint_sill_plate
from render.brushes.podium import STEP, paint_step
from render.brushes.theme import GOLD, INK, LEAD, MEDALS, MUTED, PALE_GOLD, PLATE, RULE, mix
from render.brushes.window import Arch, arch_size
from render.names import Name, all_readable, readable
from render.picture import Picture
from render.words.formats import decimal, grouped
from render.words.text import window_text
from rules.language import _
from rules.window import Window

_WIDTH, _TOP, _GAP, _ROW = 900, 140, 8, 64
_CELL, _FLOOR = 68, 70
_POINTS, _RIVALS, _SCORE = 590, 735, 868  # Each is the x at which its column ends.


class StandingsRow(NamedTuple):
    rank: int
    name: Name
    points: float
    rivals: float  # This is the mean of the rivals' points.
    score: float | None  # This is the player's mean score in a game.


def draw_standings(event: str, stage: str, lines: Sequence[StandingsRow]) -> Picture:
    """Draw the standings. `stage` is a label in the reader's language."""
    top = _TOP + 44
    canvas = Canvas(_WIDTH, top + len(lines) * (_ROW + _GAP) + 12)
    _paint_title(canvas, event, stage)
    # Translators: Narrow columns of the standings: own points, the rivals' points, and the mean score.
    for heading, right in ((_("Points"), _POINTS), (_("Rivals"), _RIVALS), (_("Score"), _SCORE)):
        canvas.text(heading, right, top - 26, 32, MUTED, Face.PLAIN, "right", 130)
    for n, (line, name) in enumerate(zip(lines, _names(lines), strict=True)):
        y = top + n * (_ROW + _GAP)
        medal = MEDALS[line.rank - 1] if line.rank <= len(MEDALS) and line.points else None
        canvas.plate(12, y, _WIDTH - 24, _ROW, edge=mix(medal, PLATE, 0.3) if medal else RULE)
        y += _ROW // 2
        if medal:
            canvas.center(bead(50, medal), 54, y)
        canvas.text(str(line.rank), 54, y, 34, LEAD if medal else MUTED, Face.HEAVY)
        canvas.text(shortened(name, 40, 370), 96, y, 40, align="left", width=370)
        canvas.text(points_figure(line.points), _POINTS, y, 44, GOLD, Face.HEAVY, "right")
        for figure, right in ((line.rivals, _RIVALS), (line.score, _SCORE)):
            canvas.text("–" if figure is None else decimal(figure), right, y, 36, INK, Face.PLAIN, "right")
    return canvas.picture("standings", f"{event}, {stage}. {_told(lines)}")


def draw_champions(event: str, stage: str, lines: Sequence[StandingsRow], window: Window) -> Picture:
    """Draw the first three players beside the winner's window."""
    width, height = arch_size(_CELL)
    names = _names(lines)
    canvas = Canvas(_WIDTH, _TOP + height + _FLOOR)
    arch = Arch(canvas, 24, _TOP, _CELL)
    arch.radiate()
    _paint_title(canvas, event, stage)
    arch.cast_light(window, _FLOOR)
    arch.paint(window)
    paint_sill_plate(arch, [shortened(names[0], 30, width - 24)], GOLD)
    arch.jewel()
    arch.bloom()
    left = width + 40
    room, top = _WIDTH - left - 20, _TOP + (height - len(lines) * (STEP + 12)) // 2
    for n, (line, name) in enumerate(zip(lines, names, strict=True)):
        y = top + n * (STEP + 12)
        medal = paint_step(canvas, left, y, room, line.rank)
        canvas.text(shortened(name, 44, room - 108), left + 96, y + 48, 44, align="left", width=room - 108)
        canvas.text(points_label(line.points), left + 96, y + 104, 36, medal, align="left", width=room - 108)
    alt = _("The winner's window: {cells}").format(cells=window_text(window))
    return canvas.picture("podium", f"{event}, {stage}. {_told(lines)} {alt}")


def points_figure(points: float) -> str:
    return grouped(int(points)) if points == int(points) else decimal(points)


def points_label(points: float) -> str:
    # Translators: An event's points, which are never 1, and can have a half.
    return _("{points} points").format(points=points_figure(points))


def _paint_title(canvas: Canvas, event: str, stage: str) -> None:
    title = str(readable(Name(event, "Sagrada")))  # As plain text it is never shortened.
    canvas.text(title, _WIDTH / 2, 48, 58, PALE_GOLD, name_face(title), width=_WIDTH - 48)
    canvas.text(stage, _WIDTH / 2, 106, 36, INK, Face.PLAIN, width=_WIDTH - 48)


def _names(lines: Sequence[StandingsRow]) -> list[PersonName]:
    return all_readable([line.name for line in lines], len(lines))


def _told(lines: Sequence[StandingsRow]) -> str:
    # Translators: A line of the standings, such as "1. Ana: 120 points."
    told = _("{rank}. {name}: {points}.")
    return " ".join(
        told.format(rank=line.rank, name=name, points=points_label(line.points))
        for line, name in zip(lines, _names(lines), strict=True)
    )
