"""A player's campaign: a cathedral by a lake, in which each level is a window and each chapter a storey."""

from collections.abc import Sequence
from typing import NamedTuple

from render.brushes import glazing, night
from render.brushes.canvas import Canvas
from render.brushes.dice import star
from render.brushes.facade import BAY, GLASS_HEIGHT, GLASS_TOP, GLASS_WIDTH, WATER, FacadeLayout
from render.brushes.lettering import Face, name_face
from render.brushes.theme import INK, PALE_GOLD, RGB
from render.brushes.window import GREAT, Arch, arch_size
from render.names import Name, readable
from render.picture import QUICK, Picture
from render.words.formats import series
from render.words.text import window_text
from rules.language import _, ngettext
from rules.window import Window

_STARS = 3
_CANDLELIGHT: RGB = (255, 166, 66)
_WON_WIDTH, _WON_TOP, _WON_FLOOR, _WON_STAR = 780, 80, 44, 72
_JPEG = {**QUICK, "quality": 63, "optimize": True}  # Hundreds of small panes cost many bytes.


class Bay(NamedTuple):
    window: Window | None = None  # This is None while the bay is still dark.
    stars: int = 0


class Storey(NamedTuple):
    name: str
    bays: Sequence[Bay]


def draw_cathedral(storeys: Sequence[Storey], owner: Name, marked: int | None = None) -> Picture:
    """Draw the storeys, from the ground up. `marked` is the number of a window, counted from 1."""
    layout = FacadeLayout(tuple(len(one.bays) for one in storeys))
    bays = [bay for one in storeys for bay in one.bays]
    lit = sum(1 for bay in bays if bay.window)
    stars = sum(bay.stars for bay in bays)
    share = lit / len(bays)
    canvas = Canvas(layout.width, layout.ground + WATER)
    placed = [(x + BAY // 2, y + GLASS_TOP, bay) for (x, y), bay in zip(layout.bays(), bays, strict=True)]
    night.paint_scene(canvas, layout, share)
    for tower in layout.towers:
        if tower.rank <= share * len(layout.towers) / 2:
            canvas.paste(glazing.open_door(layout.ground - tower.foot), tower.left, tower.foot)
    for x, y, bay in placed:
        if bay.window:
            canvas.center(glazing.window_glow(), x, y + GLASS_HEIGHT / 2, _CANDLELIGHT)
    for x, y, bay in placed:
        canvas.paste(glazing.window_glass(bay.window), x - GLASS_WIDTH // 2, y)
    canvas.center(glazing.rose_glass(glazing.ROSE_PANES * stars // (_STARS * len(bays))), *layout.rose)
    for number, (x, y, bay) in enumerate(placed, 1):
        if number == marked:
            canvas.center(glazing.beacon(), x, y + GLASS_HEIGHT / 2)
            if not bay.window:
                canvas.text(str(number), x, y + 66, 48, (255, 240, 190), Face.BOLD)
        for count in range(bay.stars):
            canvas.center(star(21), x + (count - (bay.stars - 1) / 2) * 20, y + GLASS_HEIGHT + 10)
    night.paint_lake(canvas, layout.ground)

    name, tally = readable(owner), _tally(lit, len(bays), stars)
    canvas.text(name, layout.width / 2, layout.ground + 36, 46, PALE_GOLD, name_face(name), width=700)
    canvas.text(tally, layout.width / 2, layout.ground + 76, 30, INK, Face.PLAIN, width=layout.width - 40)
    return canvas.picture("cathedral", _alt(name, tally, storeys, marked), _JPEG)


def draw_won_window(window: Window, title: str, stars: int) -> Picture:
    """Draw the window that has won a level, under its stars."""
    width, height = arch_size(GREAT)
    canvas = Canvas(_WON_WIDTH, _WON_TOP + height + _WON_FLOOR)
    arch = Arch(canvas, (_WON_WIDTH - width) // 2, _WON_TOP, GREAT)
    arch.radiate()
    arch.cast_light(window, _WON_FLOOR)
    arch.paint(window)
    arch.jewel()
    arch.bloom()
    arch.label(title)
    for count in range(stars):
        canvas.center(star(_WON_STAR), _WON_WIDTH / 2 + (count - (stars - 1) / 2) * _WON_STAR, _WON_TOP / 2)
    alt = _("Your window for {level}, in sunlight: {cells}").format(level=title, cells=window_text(window))
    return canvas.picture("window", alt)


def _tally(lit: int, windows: int, stars: int) -> str:
    told = ngettext(
        "{lit} of {windows} windows · {count} star", "{lit} of {windows} windows · {count} stars", stars
    )
    return told.format(lit=lit, windows=windows, count=stars)


def _alt(name: str, tally: str, storeys: Sequence[Storey], marked: int | None) -> str:
    told = [_("{name}'s cathedral, by a lake: {tally}.").format(name=name, tally=tally)]
    if marked:
        told.append(_("Window {number} has a golden edge.").format(number=marked))
    for storey in storeys:
        stars = series(str(bay.stars) for bay in storey.bays)
        if any(bay.stars for bay in storey.bays):
            line = _("{chapter}, stars by window: {stars}.")
        else:
            line = _("{chapter}: all dark.")
        told.append(line.format(chapter=storey.name, stars=stars))
    return " ".join(told)
