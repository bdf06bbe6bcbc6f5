"""The daily window: a card to share on the day, and the podium on the day after."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from PIL import Image

from render.brushes.cache import sprite
from render.brushes.canvas import Canvas
from render.brushes.dice import bead, lead_width
from render.brushes.lettering import Face
from render.brushes.pieces import Box
from render.brushes.shading import Layers, box, glow, inside, mottle, stroke
from render.brushes.theme import GLASS, GOLD, INK, LEAD, LOSS, MUTED, PLATE, RGB, WHITE, mix
from render.brushes.window import GREAT, Arch, arch_size
from render.names import Name, readable
from render.picture import Picture
from render.words.formats import (
    day_text,
    margin_text,
    sentence,
    signed,
)
from render.words.text import (
    window_text,
)
from rules.cells import CELLS, ROWS
from rules.dice import Color, Die
from rules.language import _, ngettext
from rules.window import Window

_WIDTH, _TOP, _FLOOR, _GAP = 1000, 130, 90, 14
_MEDALS: tuple[RGB, ...] = (GOLD, (200, 208, 222), (208, 138, 84))
_RAINBOW = (Color.RED, Color.YELLOW, Color.GREEN, Color.BLUE, Color.PURPLE)


class Share(NamedTuple):
    """A result that spoils nothing: no field can hold a card, a pattern or a die."""

    day: date
    name: Name
    score: int
    target: int
    filled: int  # how many cells, but not which
    par: int | None  # the margin over the target to compare with, if it is known
    streak: int


class Step(NamedTuple):
    """One player on the podium."""

    place: int
    name: Name
    score: int
    target: int


def draw_share(share: Share) -> Picture:
    margin, name = share.score - share.target, readable(share.name)
    canvas, arch, side = _scene(share.day, shining=margin > 0)
    _paint_stand_ins(arch, share.filled)
    arch.label(name)
    if margin > 0:
        arch.bloom()

    x, half = side.middle[0], (side.width - _GAP) // 2
    verdict = _("Target beaten") if margin > 0 else _("The target stands")
    canvas.plate(side.x, side.y, side.width, 270, edge=GOLD)
    canvas.text(verdict, x, side.y + 44, 38, GOLD, Face.TITLE, width=side.width - 30)
    canvas.text(margin_text(margin), x, side.y + 136, 140, INK if margin > 0 else LOSS, Face.HEAVY)
    score = _score_text(share.score, share.target)
    canvas.text(score, x, side.y + 230, 36, INK, Face.PLAIN)
    y, par = side.y + 270 + _GAP, "–" if share.par is None else margin_text(share.par)
    for left, title, figure in (
        (side.x, _("Par"), par),
        (side.x + half + _GAP, _("Streak"), str(share.streak)),
    ):
        canvas.plate(left, y, half, 170)
        canvas.text(title, left + half / 2, y + 40, 34, GOLD, Face.TITLE)
        canvas.text(figure, left + half / 2, y + 110, 72, width=half - 24)
    y += 170 + _GAP
    filled = ngettext(
        "{count} of {cells} cells filled", "{count} of {cells} cells filled", share.filled
    ).format(count=share.filled, cells=len(CELLS))
    last = Box(side.x, y, side.width, side.y + side.height - y)
    canvas.plate(*last)
    canvas.text(filled, x, last.middle[1] - 24, 34, INK, Face.PLAIN)
    canvas.text(_("The dice stay secret"), x, last.middle[1] + 26, 30, MUTED, Face.PLAIN)
    told = [
        _("The daily window of {day}.").format(day=day_text(share.day)),
        # Translators: Such as "Ana: +7, with 52 against 45."
        _("{name}: {margin}, with {score}.").format(name=name, margin=margin_text(margin), score=score),
        sentence(filled),
        ngettext("A streak of {count} day.", "A streak of {count} days.", share.streak).format(
            count=share.streak
        ),
        _("Par: {margin}.").format(margin=par),
    ]
    return canvas.picture("daily", " ".join(told))


def draw_podium(day: date, steps: Sequence[Step], best: Window, par: int | None, players: int) -> Picture:
    canvas, arch, side = _scene(day, shining=True)
    arch.cast_light(best, _FLOOR)
    arch.paint(best)
    arch.label(readable(steps[0].name), color=GOLD)
    arch.badge(signed(steps[0].score))
    arch.bloom()
    told = []
    for n, step in enumerate(steps):
        y, medal, name = side.y + n * (150 + _GAP), _MEDALS[step.place - 1], readable(step.name)
        margin, score = margin_text(step.score - step.target), _score_text(step.score, step.target)
        canvas.plate(side.x, y, side.width, 150, edge=mix(medal, PLATE, 0.3))
        canvas.center(bead(76, medal), side.x + 56, y + 75)
        canvas.text(str(step.place), side.x + 56, y + 75, 44, LEAD, Face.HEAVY)
        canvas.text(name, side.x + 108, y + 46, 42, align="left", width=side.width - 124)
        taken = canvas.text(margin, side.x + 108, y + 104, 50, medal, align="left")
        canvas.text(
            score, side.x + 126 + taken, y + 107, 30, MUTED, Face.PLAIN, "left", side.width - 140 - taken
        )
        # Translators: A step of the podium, such as "1. Ana +7 (52 against 45)."
        line = _("{place}. {name} {margin} ({score}).")
        told.append(line.format(place=step.place, name=name, margin=margin, score=score))
    footer = _footer(players, par)
    canvas.text(footer, side.middle[0], side.y + len(steps) * (150 + _GAP) + 40, 36, INK, Face.PLAIN)
    alt = _("The podium of {day}. {steps} {footer}. The best window: {cells}").format(
        day=day_text(day), steps=" ".join(told), footer=footer, cells=window_text(best)
    )
    return canvas.picture("podium", alt)


def _score_text(score: int, target: int) -> str:
    # Translators: A score, and the target that it had to beat.
    return _("{score} against {target}").format(score=signed(score), target=target)


def _footer(players: int, par: int | None) -> str:
    # Translators: So many players finished the daily window.
    labels = [ngettext("{count} finished", "{count} finished", players).format(count=players)]
    if par is not None:
        # Translators: As in golf: the margin to compare one's own with.
        labels.append(_("par {margin}").format(margin=margin_text(par)))
    return " · ".join(labels)


def _scene(day: date, shining: bool) -> tuple[Canvas, Arch, Box]:
    """The titled wall, a place for the window, and the room beside it."""
    width, height = arch_size(GREAT)
    canvas = Canvas(_WIDTH, _TOP + height + _FLOOR)
    arch = Arch(canvas, 24, _TOP, GREAT)
    if shining:
        arch.radiate()
    canvas.heading(_("The daily window"), _WIDTH / 2, 44, 54, _WIDTH - 48, mix(GOLD, WHITE, 0.3))
    canvas.text(day_text(day), _WIDTH / 2, 98, 34, INK, Face.PLAIN)
    left = width + 44
    return canvas, arch, Box(left, _TOP + 10, _WIDTH - left - 24, height - 10)


def _paint_stand_ins(arch: Arch, filled: int) -> None:
    """Hides the real dice: as many plain panes as were placed, in fixed colors from the sill upwards."""
    window = Window()
    for cell in [cell for row in reversed(ROWS) for cell in row][:filled]:
        window = window.put(cell, Die(_RAINBOW[cell.column], 1))
    arch.cast_light(window, _FLOOR)
    arch.paint(window)
    arch.jewel()
    for cell, die in window.placed.items():
        color = mix(GLASS[die.color], WHITE, 0.09 * (len(ROWS) - 1 - cell.row))
        arch.canvas.center(_frosted(color, arch.cell), *arch.center(cell))


@sprite
def _frosted(color: RGB, size: int) -> Image.Image:
    sheet = Layers(size, size)
    x, y, half = sheet.x, sheet.y, size / 2 - lead_width(size)
    shape = box(x, y, half, half, size * 0.03)
    sheet.paint(color, np.ones_like(x))
    sheet.light(0.5 * glow(np.hypot(x, y), size * 0.45) + 0.1 * mottle(size, size, size / 7, 1) - 0.12)
    sheet.paint(LEAD, np.maximum(inside(-shape), stroke(abs(x) + abs(y) - half, size / 36)))
    return sheet.image().convert("RGB")
