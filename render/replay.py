"""A game as an animation of its windows filling. A GIF costs by the pixel changed, so little else moves."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from render.brushes.arrays import np
from render.brushes.canvas import Canvas
from render.brushes.lettering import Face, PersonName, name_face, shortened
from render.brushes.plaques import paint_plaque, paint_sill
from render.brushes.theme import GOLD, INK, MUTED
from render.brushes.window import Arch, arch_size
from render.names import Names, all_readable
from render.picture import Picture, is_saving_bytes, within_limit
from render.words.formats import clauses, sentence
from render.words.text import points_text, round_text, titled
from rules.language import _, ngettext
from rules.scoring import Result
from rules.views import PublicView

_PLAYING_TIME, _PAUSE = 16_000, 2_000  # These are in milliseconds.
_WIDTH, _TOP, _FLOOR = 630, 76, 24
# For each number of players, this is the size of a cell and the number of windows in a row.
_ROWS = {1: (50, 1), 2: (50, 2), 3: (36, 3), 4: (40, 2)}


class _Quality(NamedTuple):
    width: int
    colors: int  # The palette's next entry is the transparent one.
    method: Image.Quantize


_FULL = _Quality(_WIDTH, 255, Image.Quantize.MEDIANCUT)
# This takes half the bytes. With so few colors, a median cut would merge red with purple.
_LIGHT = _Quality(400, 96, Image.Quantize.FASTOCTREE)


def draw_replay(frames: Sequence[PublicView], names: Names, result: Result | None = None) -> Picture:
    """Draw the replay. It ends on the result, which a game that was won by resignation doesn't have.

    It opens on its ending too, as a client with animations off shows only the first frame.
    """
    last = frames[-1]
    called = all_readable(names, len(last.seats))
    data = b"".join(_gif(frames, called, result))
    if result:
        standings = [titled(called[seat], points_text(result.scores[seat].total)) for seat in result.ranking]
    else:
        standings = [_standing(last, seat, name) for seat, name in enumerate(called)]
    alt = _(
        "An animation of the windows filling with dice, turn by turn, up to round {round}. {standings}."
    ).format(round=last.round, standings=clauses(standings))
    if result:
        alt += f" {sentence(_verdict(result, called))}"
    return Picture(data, "replay.gif", within_limit(alt))


def _verdict(result: Result, names: Sequence[str]) -> str:
    if result.winner is None:
        return _("The target stands")
    return _("{name} wins").format(name=names[result.winner])


def _standing(view: PublicView, seat: int, name: str) -> str:
    own = view.seats[seat]
    # Translators: {dice} is the number of dice placed.
    return ngettext(
        "{name} placed {dice} for {count} public point",
        "{name} placed {dice} for {count} public points",
        own.points,
    ).format(name=name, dice=len(own.window.placed), count=own.points)


def _gif(frames: Sequence[PublicView], names: Sequence[PersonName], result: Result | None) -> Iterator[bytes]:
    """Yield each frame's changed pixels as it is drawn. `Image.save` would hold all frames in memory."""
    quality = _LIGHT if is_saving_bytes() else _FULL

    def scene_of(view: PublicView, result: Result | None = None) -> Image.Image:
        image = _scene(view, names, result)
        return image.resize((quality.width, image.height * quality.width // _WIDTH), Image.Resampling.BOX)

    shown = ending = scene_of(frames[-1], result)
    palette = _palette(quality, shown, scene_of(frames[0]))
    opening = shown.quantize(palette=palette, dither=Image.Dither.NONE)
    yield from GifImagePlugin.getheader(opening, info={"loop": 0, "optimize": False})[0]
    yield from GifImagePlugin.getdata(opening, duration=_PAUSE, disposal=1)
    step = min(500, _PLAYING_TIME // len(frames))
    for number, view in enumerate(frames, 1):
        scene = ending if number == len(frames) else scene_of(view)
        difference = ImageChops.difference(scene, shown)
        area = difference.getbbox() or (0, 0, 1, 1)
        patch = scene.crop(area).quantize(palette=palette, dither=Image.Dither.NONE)
        red, green, blue = (np.asarray(band) for band in difference.crop(area).split())
        patch.paste(quality.colors, mask=Image.fromarray((red | green | blue) == 0))
        duration = _PAUSE if number == len(frames) else step
        yield from GifImagePlugin.getdata(
            patch, area[:2], duration=duration, disposal=1, transparency=quality.colors
        )
        shown = scene
    yield b";"


def _palette(quality: _Quality, *scenes: Image.Image) -> Image.Image:
    width, height = scenes[0].width // 2, scenes[0].height // 2
    sample = Image.new("RGB", (width * len(scenes), height))
    for n, scene in enumerate(scenes):
        sample.paste(scene.resize((width, height), Image.Resampling.NEAREST), (n * width, 0))
    return sample.quantize(quality.colors, quality.method)


def _gallery(players: int) -> list[Arch]:
    """Return equal places for every window, on a new canvas."""
    cell, across = _ROWS.get(players, (36, 3))
    width, pitch = arch_size(cell)[0], arch_size(cell)[1] + _FLOOR
    canvas = Canvas(_WIDTH, _TOP + ceil(players / across) * pitch)
    step = min(width + 40, (canvas.width - 12) // across)
    arches = []
    for seat in range(players):
        row, place = divmod(seat, across)
        left = (canvas.width - step * (min(across, players - row * across) - 1) - width) // 2
        arches.append(Arch(canvas, left + place * step, _TOP + row * pitch, cell))
    return arches


def _scene(view: PublicView, names: Sequence[PersonName], result: Result | None = None) -> Image.Image:
    arches = _gallery(len(view.seats))
    canvas = arches[0].canvas
    title = _("Sagrada") if view.mover is None else round_text(view.round)
    note, points = _("Points from the public objectives only"), [own.points for own in view.seats]
    if result:
        title = _verdict(result, [shortened(name, 30, 300) for name in names])
        note = _("Total points")
        if result.target is not None:
            note = _("Target {target}").format(target=result.target)
        points = [score.total for score in result.scores]
    canvas.text(title, _WIDTH / 2, 24, 32, GOLD, name_face(title), width=_WIDTH - 30)
    canvas.text(note, _WIDTH / 2, 57, 22, MUTED, Face.PLAIN, width=_WIDTH - 30)
    for seat, (arch, own) in enumerate(zip(arches, view.seats, strict=True)):
        arch.cast_light(own.window, _FLOOR)
        arch.paint(own.window, seat)
        name = shortened(names[seat], 20, 5 * arch.cell, Face.NARROW)
        paint_sill(arch, name, color=GOLD if result and seat == result.winner else INK)
        paint_plaque(arch, seat, points_text(points[seat]))
    return canvas.image
