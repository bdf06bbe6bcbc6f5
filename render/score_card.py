"""The end of a game: the winner's window in full light, and how the points were earned."""

from collections.abc import Sequence

from render.canvas import Canvas
from render.cards import paint_card
from render.lettering import Face, has_glyph
from render.names import Name, Names, all_readable, readable
from render.picture import Picture
from render.pieces import Box
from render.score_grid import TRACK, Row, grid_height, paint_score_grid, paint_score_track
from render.table import MARGIN, arcade
from render.text import cells_text, counted, objective_text, signed, window_text
from render.theme import GOLD, INK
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
_WIDTH, _TOP, _FLOOR = 1120, 140, 110


def draw_result(final: FinalView, names: Names) -> Picture:
    result, rows = final.result, _rows(final)
    called = all_readable(names, len(result.scores))
    width, height = arch_size(GREAT)
    grid_top = _TOP + height + _FLOOR
    canvas = Canvas(_WIDTH, grid_top + grid_height(len(rows)) + TRACK + 2 * MARGIN)
    first, *others = result.ranking

    arch = Arch(canvas, 40 if others else (_WIDTH - width) // 2, _TOP, GREAT)
    arch.cast_light(final.table.seats[first].window, _FLOOR)
    _paint_finisher(arch, final, first, called)
    for seat, place in zip(others, _places(canvas, len(others), width + 56, height), strict=True):
        _paint_finisher(place, final, seat, called)

    headline, detail = _verdict(final, called)
    face = (
        Face.TITLE
        if all(has_glyph(letter, Face.TITLE) for letter in headline if letter != " ")
        else Face.BOLD
    )
    canvas.text(headline, _WIDTH / 2, 54, 68, GOLD, face, width=_WIDTH - 80)
    canvas.text(detail, _WIDTH / 2, 110, 30, INK, Face.PLAIN, width=_WIDTH - 80)
    paint_score_grid(canvas, MARGIN, grid_top, _WIDTH - 2 * MARGIN, called, rows, result.winner)
    track = Box(MARGIN, canvas.height - TRACK - MARGIN, _WIDTH - 2 * MARGIN, TRACK)
    paint_score_track(canvas, track, rows[-1].values, result.target)
    return canvas.picture("result", f"{headline}, {detail}. {_scores_text(final, called, rows)}")


def draw_credit(window: Window, objective: Objective, name: Name) -> Picture:
    credits = objective.credits(window)
    earning = {cell for credit in credits for cell in credit.cells}
    points = objective.points(window)
    width, height = arch_size(GREAT)
    canvas = Canvas(width + 300 + 3 * MARGIN, height + 2 * MARGIN)
    arch = Arch(canvas, MARGIN, MARGIN, GREAT)
    arch.paint(window, marked=sorted(earning), dimmed=window.placed.keys() - earning, mark=GOLD)
    arch.label(readable(name))
    arch.badge(str(points))
    left = width + 2 * MARGIN
    paint_card(canvas, Box(left, MARGIN, 300, 310), objective)
    canvas.plate(left, 310 + 2 * MARGIN, 300, height - 310 - MARGIN)
    x, y = left + 150, 310 + 2 * MARGIN
    canvas.text(counted(points, "point"), x, y + 54, 48, GOLD, width=276)
    canvas.paragraph(_sum([credit.points for credit in credits]), x, y + 116, 30, 270, INK)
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
        cell = 68 if count == 1 else 48
        return arcade(canvas, count, _TOP + height - arch_size(cell)[1], cell, left) if count else []
    cell, upper = 40 if count <= 4 else 32, count // 2
    step = arch_size(cell)[1] + 52
    lower = _TOP + height + 56 - arch_size(cell)[1]
    return arcade(canvas, upper, lower - step, cell, left) + arcade(canvas, count - upper, lower, cell, left)


def _paint_finisher(arch: Arch, final: FinalView, seat: int, names: Sequence[str]) -> None:
    score = final.result.scores[seat]
    arch.paint(final.table.seats[seat].window, seat)
    arch.label(names[seat], color=GOLD if seat == final.result.winner else INK)
    arch.badge(signed(score.total))
    width, height = arch_size(arch.cell)
    secret = " or ".join(objective.name for objective in final.private[seat])
    arch.canvas.text(secret, arch.x + width / 2, arch.y + height + 22, 24, INK, Face.PLAIN, width=width)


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


def _verdict(final: FinalView, names: Sequence[str]) -> tuple[str, str]:
    result = final.result
    first = result.ranking[0]
    total = result.scores[first].total
    points = counted(total, "point").replace("-", "−")
    if result.target is not None:
        headline = "The target stands" if result.winner is None else f"{names[first]} wins"
        return (
            headline,
            f"{points} against a target of {result.target}{': a tie loses' * (total == result.target)}",
        )
    if result.tie_break:
        return f"{names[first]} wins", f"{points}: {_TIE_BREAKS[result.tie_break]}"
    lead = total - result.scores[result.ranking[1]].total
    return f"{names[first]} wins", f"with {points}, {lead} ahead of {names[result.ranking[1]]}"


def _scores_text(final: FinalView, names: Sequence[str], rows: Sequence[Row]) -> str:
    lines = [
        f"{names[seat]} {rows[-1].values[seat]}: {', '.join(str(row.values[seat]) for row in rows[:-1])}"
        f" ({' or '.join(objective.name for objective in final.private[seat])})."
        for seat in final.result.ranking
    ]
    return f"Totals, then points for {', '.join(row.label for row in rows[:-1])}. {' '.join(lines)}"
