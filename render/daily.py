"""The daily window: a card to share on the day, and the podium on the day after."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from PIL import Image

from render.brushes.arrays import np
from render.brushes.cache import sprite
from render.brushes.canvas import Canvas
from render.brushes.dice import lead_width
from render.brushes.lettering import Face, PersonName, shortened
from render.brushes.nameplates import paint_sill_plate
from render.brushes.pieces import Box
from render.brushes.podium import STEP, paint_step
from render.brushes.shading import Layers, box, glow, inside, mottle, stroke
from render.brushes.theme import GLASS, GOLD, INK, LEAD, LOSS, MUTED, PALE_GOLD, RGB, WHITE, mix
from render.brushes.window import Arch, arch_size
from render.names import Name, all_readable, readable
from render.picture import Picture
from render.words.formats import day_text, margin_text, sentence, signed
from render.words.text import window_text
from rules.cells import CELLS, ROWS
from rules.dice import Color, Die
from rules.language import _, ngettext
from rules.window import Window

_WIDTH, _TOP, _FLOOR, _GAP = 900, 130, 70, 12
_CELL = 68
_RAINBOW = (Color.RED, Color.YELLOW, Color.GREEN, Color.BLUE, Color.PURPLE)


class Share(NamedTuple):
    """A result that spoils nothing: no field can hold a card, a pattern or a die."""

    day: date
    name: Name
    score: int
    target: int
    filled: int  # This is how many cells are filled, but not which.
    par: int | None  # This is the margin over the target to compare with, if it is known.
    streak: int


class PodiumPlace(NamedTuple):
    place: int
    name: Name
    score: int
    target: int


def draw_share(share: Share) -> Picture:
    margin = share.score - share.target
    name = readable(share.name)
    canvas, arch, side = _scene(share.day, shining=margin > 0)
    _paint_stand_ins(arch, share.filled)
    _paint_name(arch, name, INK)
    if margin > 0:
        arch.bloom()

    x, room = side.middle[0], side.width - 24
    verdict = _("Target beaten") if margin > 0 else _("The target stands")
    score = _score_text(share.score, share.target)
    filled = ngettext(
        "{count} of {cells} cells filled", "{count} of {cells} cells filled", share.filled
    ).format(count=share.filled, cells=len(CELLS))
    streak = ngettext("A streak of {count} day", "A streak of {count} days", share.streak)
    notes = [filled]
    if share.streak:
        notes.append(streak.format(count=share.streak))
    if share.par is not None:
        notes.append(_("Par: {margin}").format(margin=margin_text(share.par)))
    lower = Box(side.x, side.y + side.height - 46 * len(notes) - 70, side.width, 46 * len(notes) + 70)
    upper = Box(side.x, side.y, side.width, lower.y - side.y - _GAP)
    canvas.plate(*upper, edge=GOLD)
    y = upper.middle[1]
    canvas.text(verdict, x, y - 88, 38, GOLD, Face.TITLE, width=room)
    canvas.text(margin_text(margin), x, y, 130, INK if margin > 0 else LOSS, Face.HEAVY)
    canvas.text(score, x, y + 88, 34, INK, Face.PLAIN, width=room)
    canvas.plate(*lower)
    for n, note in enumerate(notes):
        canvas.text(note, x, lower.y + 36 + 46 * n, 34, INK, Face.PLAIN, width=room)
    canvas.text(_("The dice stay secret"), x, lower.y + lower.height - 36, 30, MUTED, Face.PLAIN, width=room)
    told = [
        _("The daily window of {day}.").format(day=day_text(share.day)),
        # Translators: Such as "Ana: +7, with 52 points, target 45."
        _("{name}: {margin}, with {score}.").format(name=name, margin=margin_text(margin), score=score),
        *map(sentence, notes),
    ]
    return canvas.picture("daily", " ".join(told))


def draw_podium(
    day: date, steps: Sequence[PodiumPlace], best: Window | None, par: int | None, players: int
) -> Picture:
    """Draw the podium. Without the best window it spoils nothing, as plain panes stand in its place."""
    canvas, arch, side = _scene(day, shining=True)
    if best is None:
        _paint_stand_ins(arch, len(CELLS))
    else:
        arch.cast_light(best, _FLOOR)
        arch.paint(best)
        arch.jewel()
    names = all_readable([step.name for step in steps], len(steps))
    _paint_name(arch, names[0], GOLD)
    arch.bloom()
    told = []
    for n, step in enumerate(steps):
        y, name = side.y + n * (STEP + _GAP), names[n]
        margin, score = margin_text(step.score - step.target), _score_text(step.score, step.target)
        left, room = side.x + 96, side.width - 108
        medal = paint_step(canvas, side.x, y, side.width, step.place)
        canvas.text(shortened(name, 38, room), left, y + 32, 38, align="left", width=room)
        canvas.text(_lead_text(step.score - step.target), left, y + 78, 34, medal, align="left", width=room)
        canvas.text(score, left, y + 118, 30, MUTED, Face.PLAIN, "left", room)
        # Translators: A step of the podium, such as "1. Ana: +7 (52 points, target 45)."
        line = _("{place}. {name}: {margin} ({score}).")
        told.append(line.format(place=step.place, name=name, margin=margin, score=score))
    footer = _footer(players, par)
    y = side.y + len(steps) * (STEP + _GAP) + 24
    canvas.text(footer, side.middle[0], y, 34, INK, Face.PLAIN, width=side.width)
    alt = _("The podium of {day}. {steps} {footer}.")
    if best is not None:
        alt = _("The podium of {day}. {steps} {footer}. The best window: {cells}")
    cells = window_text(best or Window())
    return canvas.picture(
        "podium", alt.format(day=day_text(day), steps=" ".join(told), footer=footer, cells=cells)
    )


def _score_text(score: int, target: int) -> str:
    # Translators: A score, and the target that it had to beat.
    told = ngettext("{count} point, target {target}", "{count} points, target {target}", score)
    return told.format(count=signed(score), target=target)


def _lead_text(margin: int) -> str:
    if not margin:
        return _("Level with the target")
    if margin > 0:
        return ngettext("{count} over the target", "{count} over the target", margin).format(count=margin)
    return ngettext("{count} under the target", "{count} under the target", -margin).format(count=-margin)


def _paint_name(arch: Arch, name: PersonName, color: RGB) -> None:
    paint_sill_plate(arch, [shortened(name, 30, arch_size(_CELL)[0] - 24)], color)


def _footer(players: int, par: int | None) -> str:
    # Translators: So many players finished the daily window.
    labels = [ngettext("{count} finished", "{count} finished", players).format(count=players)]
    if par is not None:
        # Translators: As in golf: the margin to compare one's own with.
        labels.append(_("par {margin}").format(margin=margin_text(par)))
    return " · ".join(labels)


def _scene(day: date, shining: bool) -> tuple[Canvas, Arch, Box]:
    """Return the titled wall, a place for the window, and the room beside it."""
    width, height = arch_size(_CELL)
    canvas = Canvas(_WIDTH, _TOP + height + _FLOOR)
    arch = Arch(canvas, 24, _TOP, _CELL)
    if shining:
        arch.radiate()
    canvas.heading(_("The daily window"), _WIDTH / 2, 44, 54, _WIDTH - 48, PALE_GOLD)
    canvas.text(day_text(day), _WIDTH / 2, 98, 34, INK, Face.PLAIN)
    left = width + 40
    return canvas, arch, Box(left, _TOP, _WIDTH - left - 20, height + 8)


def _paint_stand_ins(arch: Arch, filled: int) -> None:
    """Hide the real dice behind as many plain panes, in fixed colors from the sill upward."""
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
    x, y = sheet.x, sheet.y
    half = size / 2 - lead_width(size)
    shape = box(x, y, half, half, size * 0.03)
    sheet.paint(color, np.ones_like(x))
    sheet.light(0.5 * glow(np.hypot(x, y), size * 0.45) + 0.1 * mottle(size, size, size / 7, 1) - 0.12)
    sheet.paint(LEAD, np.maximum(inside(-shape), stroke(abs(x) + abs(y) - half, size / 36)))
    return sheet.image().convert("RGB")
