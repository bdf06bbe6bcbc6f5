"""One player's record in a server."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from render.brushes.canvas import Canvas
from render.brushes.dice import bead
from render.brushes.lettering import Face
from render.brushes.pieces import Box, titled_plate
from render.brushes.theme import GLASS, GOLD, INK, LOSS, MARKERS, MUTED, PLATE, RGB, WHITE, mix
from render.brushes.window import Arch, arch_size
from render.names import Name, readable
from render.picture import Picture
from render.words.formats import (
    decimal,
    grouped,
    percent,
    series,
    signed,
)
from render.words.text import (
    figure_text,
    window_text,
)
from rules.dice import Color
from rules.language import N_, _, ngettext, pgettext
from rules.window import Window

_WIDTH, _GAP, _CELL = 960, 14, 60
_TILES, _CHART, _RIVAL = 164, 290, 60
_SOURCES = (
    # Translators: Where points come from: public objectives, the private one, favor tokens and empty cells.
    (N_("Public"), GOLD),
    (N_("Private"), MARKERS[3].rgb),
    (N_("Tokens"), GLASS[Color.BLUE]),
    (N_("Empty cells"), LOSS),
)
_AHEAD = MARKERS[2].rgb


class Rival(NamedTuple):
    name: Name
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Career:
    name: Name
    games: int
    wins: int
    rank: str  # such as "#2 of 14", in the reader's language
    ratings: Sequence[float]  # oldest first
    dates: tuple[str, str]  # of the first and last rating, as they are to be shown
    mean: float | None
    best: int | None
    sources: Sequence[float]  # a game's mean public, private, token and empty-cell points, if known
    rivals: Sequence[Rival]
    window: tuple[Window, int] | None  # the best one, and its score


def draw_career(career: Career) -> Picture:
    inner, (arch_width, arch_height) = _WIDTH - 2 * _GAP, arch_size(_CELL)
    chart = Box(_GAP, 116 + _TILES + _GAP, inner, _CHART if career.ratings else 150)
    sources = Box(arch_width + 3 * _GAP, _below(chart), inner - arch_width - 2 * _GAP, arch_height + 44)
    rivals = Box(_GAP, _below(sources), inner, 70 + _RIVAL * len(career.rivals))
    canvas = Canvas(_WIDTH, _below(rivals if career.rivals else sources))
    canvas.headline(readable(career.name), 60)
    step = (inner + _GAP) // 4
    for n, (title, figure, note) in enumerate(_figures(career)):
        x = titled_plate(canvas, Box(_GAP + n * step, 116, step - _GAP, _TILES), title).middle[0]
        canvas.text(figure, x, 200, 60, INK if n else GOLD, width=step - 30)
        canvas.text(note, x, 252, 28, MUTED, Face.PLAIN, width=step - 30)
    _paint_chart(canvas, titled_plate(canvas, chart, _("Rating over time")), career)
    _paint_window(Arch(canvas, _GAP + 6, sources.y, _CELL), career)
    _paint_sources(canvas, titled_plate(canvas, sources, _("Points a game")), career.sources)
    if career.rivals:
        _paint_rivals(canvas, titled_plate(canvas, rivals, _("Head to head")), career.rivals)
    return canvas.picture("stats", _alt(career))


def _below(box: Box) -> int:
    return box.y + box.height + _GAP


def _figures(career: Career) -> list[tuple[str, str, str]]:
    # Translators: Under the number of wins: the number of games, and the share of them won.
    won = _("of {games} · {percent}").format(
        games=grouped(career.games), percent=percent(career.wins / career.games)
    )
    # Translators: The unit under a mean score and under a best score.
    unit = pgettext("unit", "points")
    return [
        (_("Rating"), signed(round(career.ratings[-1])) if career.ratings else "–", career.rank),
        (_("Wins"), grouped(career.wins), won),
        (_("Mean"), "–" if career.mean is None else decimal(career.mean), unit),
        (_("Best"), "–" if career.best is None else signed(career.best), unit),
    ]


def _paint_chart(canvas: Canvas, box: Box, career: Career) -> None:
    ratings = career.ratings
    if not ratings:
        canvas.text(_("No rated game yet"), *box.middle, 34, MUTED, Face.PLAIN)
        return
    steps = (n * 10**power for power in count() for n in (10, 25, 50))
    step = next(n for n in steps if max(ratings) - min(ratings) < 3 * n)
    low, high = int(min(ratings) // step * step), int(max(ratings) // step * step + step)
    plot = Box(box.x + 92, box.y + 18, box.width - 122, box.height - 66)

    def height(rating: float) -> float:
        return plot.height * (high - rating) / (high - low)

    for level in range(low, high + 1, step):
        canvas.fill(plot.x, plot.y + round(height(level)), plot.width, 1, mix(PLATE, WHITE, 0.14))
        canvas.text(signed(level), plot.x - 14, plot.y + height(level), 28, MUTED, Face.PLAIN, "right")
    points = [(plot.width * n / (len(ratings) - 1), height(rating)) for n, rating in enumerate(ratings)]
    glow, line = _curve(points, plot.width, plot.height)
    canvas.paste(glow, plot.x, plot.y - 4, GOLD)
    canvas.paste(line, plot.x, plot.y - 4, GOLD)
    for x, y in points[:-1] if len(points) <= 30 else ():
        canvas.center(bead(14, GOLD), plot.x + x, plot.y + y)
    canvas.center(bead(28, GOLD), plot.x + points[-1][0], plot.y + points[-1][1])
    canvas.text(career.dates[0], plot.x, box.y + box.height - 18, 28, MUTED, Face.PLAIN, "left")
    canvas.text(career.dates[1], plot.x + plot.width, box.y + box.height - 18, 28, MUTED, Face.PLAIN, "right")


def _curve(points: Sequence[tuple[float, float]], width: int, height: int) -> tuple[Image.Image, Image.Image]:
    """Masks of the light under a line and of the line, drawn at three times the size to smooth them."""
    size = (3 * width, 3 * (height + 8))
    path = [(3 * x, 3 * (y + 4)) for x, y in points]
    under, line = Image.new("L", size), Image.new("L", size)
    ImageDraw.Draw(under).polygon([*path, (size[0], size[1] - 12), (0, size[1] - 12)], 255)
    ImageDraw.Draw(line).line(path, 255, 13, "curve")
    fade = Image.linear_gradient("L").point(lambda level: 100 - level // 3).resize((width, height + 8))
    return ImageChops.multiply(under.reduce(3), fade), line.reduce(3)


def _paint_window(arch: Arch, career: Career) -> None:
    window = career.window[0] if career.window else Window()
    arch.cast_light(window, 54)
    arch.paint(window)
    arch.label(
        _("Best window") if career.window else _("No window yet"), color=GOLD if career.window else MUTED
    )
    if career.window:
        arch.badge(signed(career.window[1]))
    else:
        arch.jewel()


def _paint_sources(canvas: Canvas, box: Box, sources: Sequence[float]) -> None:
    if not sources:
        x, y = box.middle
        canvas.paragraph(_("Only totals were recorded so far."), x, y - 30, 34, box.width - 120)
        return
    step, left, length = box.height // len(_SOURCES), box.x + 16, box.width - 32
    most = max(1, *map(abs, sources))
    for n, ((label, color), points) in enumerate(zip(_SOURCES, sources, strict=True)):
        y = box.y + n * step + step // 3
        canvas.text(_(label), left, y, 34, INK, Face.PLAIN, "left")
        canvas.text(decimal(points), left + length, y, 38, color, align="right")
        canvas.plate(left, y + 28, length, 26, mix(PLATE, WHITE, 0.08), mix(PLATE, WHITE, 0.04))
        _paint_bar(canvas, left, y + 28, round(length * abs(points) / most), color)


def _paint_rivals(canvas: Canvas, box: Box, rivals: Sequence[Rival]) -> None:
    for n, (name, *counts) in enumerate(rivals):
        y, x, length = box.y + n * _RIVAL + _RIVAL // 2 + 2, box.x + 260, box.width - 560
        canvas.text(readable(name), box.x + 16, y, 34, INK, Face.PLAIN, "left", 230)
        for games, color in zip(counts, (_AHEAD, MUTED, LOSS), strict=True):
            _paint_bar(canvas, x, y - 13, share := round(length * games / sum(counts)), color)
            x += share
        canvas.text(_record(*counts), box.x + box.width - 12, y, 30, INK, align="right", width=276)


def _paint_bar(canvas: Canvas, x: int, y: int, length: int, color: RGB) -> None:
    if length:
        canvas.plate(x, y, max(6, length), 26, mix(color, WHITE, 0.25), mix(color, PLATE, 0.2))


def _record(ahead: int, level: int, behind: int) -> str:
    # Translators: Numbers of games against one rival.
    record = _("{won} won, {tied} tied, {lost} lost") if level else _("{won} won, {lost} lost")
    return record.format(won=ahead, tied=level, lost=behind)


def _alt(career: Career) -> str:
    told = [_wins_text(readable(career.name), career.wins, career.games)]
    if ratings := career.ratings:
        told.append(
            _("Rating {rating}, {rank}; between {lowest} and {highest} since {day}.").format(
                rating=round(ratings[-1]),
                rank=career.rank,
                lowest=round(min(ratings)),
                highest=round(max(ratings)),
                day=career.dates[0],
            )
        )
    if career.mean is not None:
        told.append(_("Mean score {mean}, best {best}.").format(mean=decimal(career.mean), best=career.best))
    if career.sources:
        sources = zip(_SOURCES, career.sources, strict=True)
        points = series(figure_text(_(label), decimal(mean)) for (label, _color), mean in sources)
        told.append(_("Points a game: {points}.").format(points=points))
    for name, *counts in career.rivals:
        told.append(_("Against {name}: {record}.").format(name=readable(name), record=_record(*counts)))
    if career.window:
        window, score = career.window
        best = ngettext("Best window, {count} point: {cells}", "Best window, {count} points: {cells}", score)
        told.append(best.format(count=score, cells=window_text(window)))
    return " ".join(told)


def _wins_text(name: str, wins: int, games: int) -> str:
    if games == 1:
        told = ngettext("{name} has {count} win in 1 game.", "{name} has {count} wins in 1 game.", wins)
    else:
        # Translators: The plural follows the wins. {games} is a number, 2 or more.
        told = ngettext(
            "{name} has {count} win in {games} games.", "{name} has {count} wins in {games} games.", wins
        )
    return told.format(name=name, count=wins, games=games)
