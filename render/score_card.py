"""The end of a game: the winner's window in full light, and how the points were earned."""

from collections.abc import Sequence

from render.brushes.canvas import Canvas
from render.brushes.cards import paint_card
from render.brushes.diagrams import paint_diagram
from render.brushes.lettering import BASELINE, Face, lettering, name_face
from render.brushes.pieces import Box
from render.brushes.scores import TRACK, grid_height, paint_score_grid, paint_score_track
from render.brushes.seats import MARGIN, arcade
from render.brushes.theme import GOLD, INK, MUTED, WHITE, mix
from render.brushes.window import GREAT, Arch, arch_size
from render.names import Name, Names, all_readable, readable
from render.picture import Picture
from render.score_grid import Row
from render.words.formats import (
    clauses,
    clock_text,
    either,
    series,
    signed,
)
from render.words.text import (
    card_text,
    cells_text,
    points_text,
    window_text,
)
from rules.dice import Color
from rules.language import N_, _, ngettext
from rules.objectives import ColorSum, Objective
from rules.scoring import Result, TieBreak
from rules.views import FinalView
from rules.window import Window

_SHORT_NAMES = {
    # Translators: Short for the private objective "Shades of Red". The other colors follow.
    Color.RED: N_("Red"),
    Color.YELLOW: N_("Yellow"),
    Color.GREEN: N_("Green"),
    Color.BLUE: N_("Blue"),
    Color.PURPLE: N_("Purple"),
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

    headline, caption = _headline(result, called), _caption(result, called)
    _paint_headline(canvas, *headline)
    canvas.text(caption, _WIDTH / 2, 112, 32, INK, Face.PLAIN, width=_WIDTH - 80)
    span = min(_WIDTH - 2 * MARGIN, 460 + 240 * len(called))
    paint_score_grid(
        canvas, (_WIDTH - span) // 2, grid_top, span, called, rows, result.winner if others else None, times
    )
    track = Box(MARGIN, canvas.height - TRACK - MARGIN, _WIDTH - 2 * MARGIN, TRACK)
    paint_score_track(canvas, track, called, [score.total for score in result.scores], result.target)
    told = [
        # Translators: The result's headline and its caption: "Ana wins" and "with 52 points, 3 ahead of Ben".
        _("{headline}, {caption}.").format(headline="".join(headline), caption=caption),
        _scores_text(final, called, rows),
    ]
    if times:
        told.append(_("Thinking time: {times}.").format(times=series(times)))
    return canvas.picture("result", " ".join(told))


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
    canvas.text(points_text(points), x, y + 96, 54, GOLD, width=276)
    canvas.paragraph(_sum([credit.points for credit in credits]), x, y + 160, 30, 270, INK)
    earned = clauses(
        # Translators: Some cells, and the points that their dice earn together.
        _("{cells} for {points}").format(cells=cells_text(credit.cells), points=credit.points)
        for credit in credits
    )
    alt = _("{name} scores {points} for {objective}. Earned by: {earned}. Window: {cells}").format(
        name=readable(name),
        points=points,
        objective=card_text(objective),
        earned=earned or _("no dice"),
        cells=window_text(window),
    )
    return canvas.picture("credit", alt)


def _sum(points: Sequence[int]) -> str:
    if not points:
        return _("No dice score for this card.")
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


def _paint_headline(canvas: Canvas, before: str, subject: str, after: str) -> None:
    """A long name is shortened on its own, so the verdict is never what gets cut."""
    words = [lettering(text, 72, Face.TITLE) for text in (before, after) if text]
    room = min(_WIDTH - 380, _WIDTH - 40 - sum(word.width for word in words))
    words.insert(bool(before), lettering(subject, 72, name_face(subject), room))
    x = (_WIDTH - sum(word.width for word in words)) / 2
    for word in words:
        # All stand on one baseline, even if the name has shrunk.
        canvas.paste(word, x, 80 - word.height * BASELINE, mix(GOLD, WHITE, 0.3))
        x += word.width


def _paint_finisher(arch: Arch, final: FinalView, seat: int, names: Sequence[str]) -> None:
    canvas, (width, height) = arch.canvas, arch_size(arch.cell)
    arch.paint(final.table.seats[seat].window, seat)
    arch.label(names[seat], color=GOLD if seat == final.result.winner else INK)
    arch.badge(signed(final.result.scores[seat].total))
    if not final.table.setup.solo:
        secret = final.private[seat][0]
        color = secret.rule.color if isinstance(secret.rule, ColorSum) else None
        name = _(_SHORT_NAMES[color]) if color else _(secret.name)
        span = lettering(name, 24, Face.PLAIN).width + 72
        left, top = arch.x + (width - span) // 2, arch.y + height + 5
        canvas.plate(left, top, span, 42)
        paint_diagram(canvas, secret, left + 30, top + 21, 10 if color else 8)
        canvas.text(name, left + 58, top + 21, 24, INK, Face.PLAIN, "left")


def _paint_solo_secret(canvas: Canvas, box: Box, objective: Objective, final: FinalView) -> None:
    paint_card(canvas, box, objective)
    points = objective.points(final.table.seats[0].window)
    if objective == final.result.scores[0].private_objective:
        # Translators: Under the one of two private objectives that is scored.
        text = ngettext("{count} point: counts", "{count} points: counts", points).format(count=points)
        color = GOLD
    else:
        text, color = points_text(points), MUTED
    canvas.text(text, box.middle[0], box.y + box.height + 30, 28, color, width=box.width)


def _rows(final: FinalView) -> list[Row]:
    scores = final.result.scores
    tokens = [] if final.table.setup.solo else [Row(_("Favor tokens"), [score.tokens for score in scores])]
    return [
        *tokens,
        Row(_("Private objective"), [score.private for score in scores]),
        *(Row(_(card.name), [s.public[n] for s in scores]) for n, card in enumerate(final.table.objectives)),
        Row(_("Empty cells"), [score.empty for score in scores]),
        Row(_("Total"), [score.total for score in scores]),
    ]


def _headline(result: Result, names: Sequence[str]) -> tuple[str, str, str]:
    """One sentence, cut into what precedes its subject, the subject, and what follows."""
    if result.winner is None:
        # Translators: The headline when a solo player fails to beat the target.
        subject, space, last_word = _("The target stands").rpartition(" ")
        return "", subject, space + last_word
    # Translators: The headline of a result.
    before, placeholder, after = _("{name} wins").partition("{name}")
    return before, placeholder.format(name=names[result.winner]), after


def _caption(result: Result, names: Sequence[str]) -> str:
    total = result.scores[result.ranking[0]].total
    if result.target is not None:
        return _solo_caption(total, result.target)
    if result.tie_break:
        return _tie_caption(total, result.tie_break)
    second = result.ranking[1]
    # Translators: The caption under the headline "Ana wins".
    return ngettext(
        "with {count} point, {lead} ahead of {name}", "with {count} points, {lead} ahead of {name}", total
    ).format(count=signed(total), lead=total - result.scores[second].total, name=names[second])


def _solo_caption(total: int, target: int) -> str:
    if total == target:
        caption = ngettext(
            "{count} point against a target of {target}: a tie loses",
            "{count} points against a target of {target}: a tie loses",
            total,
        )
    else:
        caption = ngettext(
            "{count} point against a target of {target}", "{count} points against a target of {target}", total
        )
    return caption.format(count=signed(total), target=target)


def _tie_caption(total: int, tie_break: TieBreak) -> str:
    captions = {
        TieBreak.PRIVATE: ngettext(
            "{count} point: a tie, decided by the private objective",
            "{count} points: a tie, decided by the private objective",
            total,
        ),
        TieBreak.TOKENS: ngettext(
            "{count} point: a tie, decided by favor tokens",
            "{count} points: a tie, decided by favor tokens",
            total,
        ),
        TieBreak.SEAT: ngettext(
            "{count} point: a tie, decided by the last round's seat order",
            "{count} points: a tie, decided by the last round's seat order",
            total,
        ),
    }
    return captions[tie_break].format(count=signed(total))


def _scores_text(final: FinalView, names: Sequence[str], rows: Sequence[Row]) -> str:
    *parts, totals = rows
    told = [_("Totals, then points for {labels}.").format(labels=series(row.label for row in parts))]
    for seat in final.result.ranking:
        told.append(
            # Translators: A player's total, the points that it is made of, and their private objective.
            _("{name} {total}: {points} ({private}).").format(
                name=names[seat],
                total=totals.values[seat],
                points=series(str(row.values[seat]) for row in parts),
                private=either(_(objective.name) for objective in final.private[seat]),
            )
        )
    return " ".join(told)
