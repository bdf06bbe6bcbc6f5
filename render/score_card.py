"""The end of a game: the winner's window in full light, and how the points were earned."""

from collections.abc import Sequence

from render.canvas import Canvas
from render.cards import paint_card
from render.diagrams import paint_diagram
from render.lettering import BASELINE, Face, has_glyph, lettering
from render.names import Name, Names, all_readable, readable
from render.picture import Picture
from render.pieces import Box
from render.score_grid import TRACK, Row, grid_height, paint_score_grid, paint_score_track
from render.table import MARGIN, arcade
from render.text import cells_text, clock_text, counted, objective_text, signed, window_text
from render.theme import GOLD, INK, MUTED, WHITE, mix
from render.window import GREAT, Arch, arch_size
from rules.objectives import Objective
from rules.scoring import TieBreak
from rules.views import FinalView
from rules.window import Window

_TIE_BREAKS = {
    TieBreak.PRIVATE: "a tie, decided by the private objective",
    TieBreak.TOKENS: "a tie, decided by favor tokens",
    TieBreak.SEAT: "a tie, decided by the last round's seat order",
}
_WIDTH, _TOP, _FLOOR = 1200, 150, 120


def draw_result(final: FinalView, names: Names, thinking: Sequence[float | None] = ()) -> Picture:
    """`thinking` is in seconds, by seat; None for a computer."""
    times = [clock_text(seconds) if seconds is not None else "–" for seconds in thinking]
    result, rows = final.result, _rows(final)
    called = all_readable(names, len(result.scores))
    width, height = arch_size(GREAT)
    grid_top = _TOP + height + _FLOOR
    canvas = Canvas(_WIDTH, grid_top + grid_height(len(rows) + bool(times)) + TRACK + 2 * MARGIN)
    first, *others = result.ranking

    arch = Arch(canvas, 36 if others else (_WIDTH - width) // 2, _TOP, GREAT)
    if result.winner is not None:
        arch.radiate()
    arch.cast_light(final.table.seats[first].window, _FLOOR)
    _paint_finisher(arch, final, first, called)
    if result.winner is not None:
        arch.bloom()
    for seat, place in zip(others, _places(canvas, len(others), width + 44, height), strict=True):
        _paint_finisher(place, final, seat, called)
    if not others:
        for left, objective in zip((28, _WIDTH - 278), final.private[first], strict=False):
            _paint_solo_secret(canvas, Box(left, _TOP + 210, 250, 300), objective, final)

    who, verb, detail = _verdict(final, called)
    _paint_headline(canvas, who, verb)
    canvas.text(detail, _WIDTH / 2, 112, 32, INK, Face.PLAIN, width=_WIDTH - 80)
    span = min(_WIDTH - 2 * MARGIN, 460 + 240 * len(called))
    paint_score_grid(
        canvas, (_WIDTH - span) // 2, grid_top, span, called, rows, result.winner if others else None, times
    )
    track = Box(MARGIN, canvas.height - TRACK - MARGIN, _WIDTH - 2 * MARGIN, TRACK)
    paint_score_track(canvas, track, called, [score.total for score in result.scores], result.target)
    timed = f" Thinking time: {', '.join(times)}." if times else ""
    return canvas.picture("result", f"{who} {verb}, {detail}. {_scores_text(final, called, rows)}{timed}")


def draw_credit(window: Window, objective: Objective, name: Name) -> Picture:
    credits = objective.credits(window)
    earning = {cell for credit in credits for cell in credit.cells}
    points = objective.points(window)
    width, height = arch_size(GREAT)
    canvas = Canvas(width + 300 + 3 * MARGIN, height + 2 * MARGIN)
    arch = Arch(canvas, MARGIN, MARGIN, GREAT)
    arch.paint(window, marked=sorted(earning), dimmed=window.placed.keys() - earning)
    arch.label(readable(name))
    arch.badge(str(points))
    left = width + 2 * MARGIN
    paint_card(canvas, Box(left, MARGIN, 300, 310), objective)
    canvas.plate(left, 310 + 2 * MARGIN, 300, height - 310 - MARGIN)
    x, y = left + 150, 310 + 2 * MARGIN
    canvas.text(counted(points, "point"), x, y + 96, 54, GOLD, width=276)
    canvas.paragraph(_sum([credit.points for credit in credits]), x, y + 160, 30, 270, INK)
    earned = "; ".join(f"{cells_text(credit.cells)} for {credit.points}" for credit in credits)
    alt = (
        f"{readable(name)} scores {points} for {objective_text(objective)}. Earned by: {earned or 'no dice'}."
    )
    return canvas.picture("credit", f"{alt} Window: {window_text(window)}")


def _sum(points: Sequence[int]) -> str:
    if not points:
        return "No dice score for this card."
    if len(set(points)) == 1:
        return f"{len(points)} × {points[0]}"
    return " + ".join(map(str, points))


def _places(canvas: Canvas, count: int, left: int, height: int) -> list[Arch]:
    """For the other windows: one row if they are few, else two."""
    if count <= 2:
        cell = 68 if count == 1 else 52
        return arcade(canvas, count, _TOP + height - arch_size(cell)[1], cell, left) if count else []
    cell, upper = 40 if count <= 4 else 36, count // 2
    step = arch_size(cell)[1] + 58
    lower = _TOP + height + 60 - arch_size(cell)[1]
    return arcade(canvas, upper, lower - step, cell, left) + arcade(canvas, count - upper, lower, cell, left)


def _paint_headline(canvas: Canvas, who: str, verb: str) -> None:
    """A long name is shortened on its own, so the verdict is never what gets cut."""
    face = Face.TITLE if all(has_glyph(letter, Face.TITLE) for letter in who.replace(" ", "")) else Face.BOLD
    words = lettering(who, 72, face, _WIDTH - 380), lettering(f" {verb}", 72, Face.TITLE)
    x = (_WIDTH - sum(word.width for word in words)) / 2
    for word in words:
        # Both stand on one baseline, even if the name has shrunk.
        canvas.paste(word, x, 80 - word.height * BASELINE, mix(GOLD, WHITE, 0.3))
        x += word.width


def _paint_finisher(arch: Arch, final: FinalView, seat: int, names: Sequence[str]) -> None:
    canvas, (width, height) = arch.canvas, arch_size(arch.cell)
    arch.paint(final.table.seats[seat].window, seat)
    arch.label(names[seat], color=GOLD if seat == final.result.winner else INK)
    arch.badge(signed(final.result.scores[seat].total))
    if not final.table.setup.solo:
        secret = final.private[seat][0]
        name = secret.name.removeprefix("Shades of ")
        span = lettering(name, 24, Face.PLAIN).width + 72
        left, top = arch.x + (width - span) // 2, arch.y + height + 5
        canvas.plate(left, top, span, 42)
        paint_diagram(canvas, secret, left + 30, top + 21, 8 if name == secret.name else 10)
        canvas.text(name, left + 58, top + 21, 24, INK, Face.PLAIN, "left")


def _paint_solo_secret(canvas: Canvas, box: Box, objective: Objective, final: FinalView) -> None:
    paint_card(canvas, box, objective)
    points = counted(objective.points(final.table.seats[0].window), "point")
    counts = objective == final.result.scores[0].private_objective
    text, color = (f"{points}: counts", GOLD) if counts else (points, MUTED)
    canvas.text(text, box.middle[0], box.y + box.height + 30, 28, color, width=box.width)


def _rows(final: FinalView) -> list[Row]:
    scores = final.result.scores
    tokens = [] if final.table.setup.solo else [Row("Favor tokens", [score.tokens for score in scores])]
    return [
        *tokens,
        Row("Private objective", [score.private for score in scores]),
        *(Row(card.name, [s.public[n] for s in scores]) for n, card in enumerate(final.table.objectives)),
        Row("Empty cells", [score.empty for score in scores]),
        Row("Total", [score.total for score in scores]),
    ]


def _verdict(final: FinalView, names: Sequence[str]) -> tuple[str, str, str]:
    """Who, did what, and how."""
    result = final.result
    first = result.ranking[0]
    total = result.scores[first].total
    points = counted(total, "point").replace("-", "−")
    if result.target is not None:
        how = f"{points} against a target of {result.target}{': a tie loses' * (total == result.target)}"
        return ("The target", "stands", how) if result.winner is None else (names[first], "wins", how)
    if result.tie_break:
        return names[first], "wins", f"{points}: {_TIE_BREAKS[result.tie_break]}"
    second = result.ranking[1]
    return (
        names[first],
        "wins",
        f"with {points}, {total - result.scores[second].total} ahead of {names[second]}",
    )


def _scores_text(final: FinalView, names: Sequence[str], rows: Sequence[Row]) -> str:
    lines = [
        f"{names[seat]} {rows[-1].values[seat]}: {', '.join(str(row.values[seat]) for row in rows[:-1])}"
        f" ({' or '.join(objective.name for objective in final.private[seat])})."
        for seat in final.result.ranking
    ]
    return f"Totals, then points for {', '.join(row.label for row in rows[:-1])}. {' '.join(lines)}"
