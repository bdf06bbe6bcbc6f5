"""The end of a game: the winner's window in full light, and how the points were earned."""

from collections.abc import Sequence

from render.brushes.canvas import Canvas
from render.brushes.cards import paint_card
from render.brushes.diagrams import paint_diagram
from render.brushes.lettering import BASELINE, Face, lettering, name_face, shortened
from render.brushes.nameplates import paint_sill_plate
from render.brushes.pieces import Box
from render.brushes.scores import TOP, WIDTH, Emblems, Footnote, Row, Scoreboard, ScoredPlayer
from render.brushes.theme import GOLD, INK, MUTED, PALE_GOLD, RULE
from render.brushes.window import GREAT, Arch, arch_size
from render.names import Name, Names, all_readable, readable
from render.picture import QUICK, Picture
from render.words.formats import clauses, clock_text, either, series, signed
from render.words.text import card_text, cells_text, points_text, window_text
from rules.language import _, ngettext
from rules.objectives import Objective
from rules.scoring import Result, TieBreak
from rules.views import FinalView
from rules.window import Window

_MARGIN = 16


def draw_result(final: FinalView, names: Names, thinking: Sequence[float | None] = ()) -> Picture:
    """Draw the score card. `thinking` holds each seat's time in seconds, or None for a computer."""
    result, rows = final.result, _rows(final)
    called = all_readable(names, len(result.scores))
    players = [
        ScoredPlayer(seat, called[seat], final.table.seats[seat].window, seat == result.winner)
        for seat in result.ranking
    ]
    timed = any(seconds is not None for seconds in thinking)
    times = ["–" if seconds is None else clock_text(seconds) for seconds in thinking]
    footnote = Footnote(_("Thinking time"), times) if timed else None
    secrets = Emblems(len(final.table.objectives), [private[0] for private in final.private])
    card = Scoreboard(players, rows, footnote, None if final.table.setup.solo else secrets)
    card.paint()
    if final.table.setup.solo:
        for n, objective in enumerate(final.private[0]):
            _paint_solo_secret(card.canvas, Box(30, TOP + 20 + n * 232, 412, 220), objective, final)

    headline = _headline(result, called)
    _paint_headline(card.canvas, *headline)
    caption = _caption(result, [shortened(name, 34, 380) for name in called])
    card.canvas.text(caption, WIDTH / 2, 116, 34, INK, Face.PLAIN, width=WIDTH - 30)
    told = [
        # Translators: The result's headline and its caption: "Ana wins" and "with 52 points, 3 ahead of Ben".
        _("{headline}, {caption}.").format(headline="".join(headline), caption=_caption(result, called)),
        _scores_text(final, called, rows),
    ]
    if timed:
        told.append(_("Thinking time: {times}.").format(times=series(times[seat] for seat in result.ranking)))
    return card.canvas.picture("result", " ".join(told), QUICK)


def draw_credit(window: Window, objective: Objective, name: Name) -> Picture:
    credits = objective.credits(window)
    earning = {cell for credit in credits for cell in credit.cells}
    points = objective.points(window)
    width, height = arch_size(GREAT)
    canvas = Canvas(width + 300 + 3 * _MARGIN, height + 2 * _MARGIN)
    arch = Arch(canvas, _MARGIN, _MARGIN, GREAT)
    arch.paint(window, marked=sorted(earning), dimmed=window.placed.keys() - earning)
    paint_sill_plate(arch, [shortened(readable(name), 30, width - 24)])
    arch.jewel()
    left = width + 2 * _MARGIN
    paint_card(canvas, Box(left, _MARGIN, 300, 310), objective)
    canvas.plate(left, 310 + 2 * _MARGIN, 300, height - 310 - _MARGIN)
    x, y = left + 150, 310 + 2 * _MARGIN
    canvas.text(points_text(points), x, y + 96, 54, GOLD, width=276)
    canvas.paragraph(_sum([credit.points for credit in credits]), x, y + 160, 30, 270)
    earned = clauses(
        # Translators: Some cells, and the points that their dice earn together.
        _("{cells} for {points}").format(cells=cells_text(credit.cells), points=credit.points)
        for credit in credits
    )
    alt = ngettext(
        "{name} scores {count} point for {objective}. Earned by: {earned}. Window: {cells}",
        "{name} scores {count} points for {objective}. Earned by: {earned}. Window: {cells}",
        points,
    ).format(
        name=readable(name),
        count=points,
        objective=card_text(objective),
        earned=earned or _("no dice"),
        cells=window_text(window),
    )
    return canvas.picture("credit", alt)


def _sum(points: Sequence[int]) -> str:
    if not points:
        return _("No dice score for this card.")
    if len(set(points)) == 1:
        # Translators: So many rows, sets or dice, each worth the same: "3 × 5 points".
        product = ngettext("{times} × {count} point", "{times} × {count} points", points[0])
        return product.format(times=len(points), count=points[0])
    return " + ".join(map(str, points))


def _paint_headline(canvas: Canvas, before: str, subject: str, after: str) -> None:
    """Paint the headline. A long name is shortened on its own, so the verdict is never what gets cut."""
    size = 72 if len(before + after) <= 10 else 52
    words = [lettering(text, size, Face.TITLE, WIDTH - 280) for text in (before, after) if text]
    room = min(WIDTH - 280, WIDTH - 40 - sum(word.width for word in words))
    words.insert(1 if before else 0, lettering(subject, size, name_face(subject), room))
    x = (WIDTH - sum(word.width for word in words)) / 2
    for word in words:
        # All stand on one baseline, even if the name has shrunk.
        canvas.paste(word, x, 80 - word.height * BASELINE, PALE_GOLD)
        x += word.width


def _paint_solo_secret(canvas: Canvas, box: Box, objective: Objective, final: FinalView) -> None:
    counts = objective == final.result.scores[0].private_objective
    canvas.plate(*box, edge=GOLD if counts else RULE)
    x, y = box.middle
    canvas.text(_(objective.name), x, box.y + 38, 34, INK, Face.TITLE, width=box.width - 24)
    paint_diagram(canvas, objective, box.x + 96, y + 28, 30)
    points = points_text(objective.points(final.table.seats[0].window))
    # Translators: Said of two private objectives, of which only the better is scored.
    verdict, color = (_("This one counts"), GOLD) if counts else (_("Not counted"), MUTED)
    canvas.text(points, x + 86, y + 4, 40, color, width=220)
    canvas.text(verdict, x + 86, y + 52, 28, color, Face.PLAIN, width=226)


def _rows(final: FinalView) -> list[Row]:
    scores = final.result.scores
    tokens = [] if final.table.setup.solo else [Row(_("Favor tokens"), [score.tokens for score in scores])]
    return [
        *(Row(_(card.name), [s.public[n] for s in scores]) for n, card in enumerate(final.table.objectives)),
        Row(_("Private objective"), [score.private for score in scores]),
        *tokens,
        Row(_("Empty cells"), [score.empty for score in scores]),
        Row(_("Total"), [score.total for score in scores]),
    ]


def _headline(result: Result, names: Sequence[str]) -> tuple[str, str, str]:
    """Return the headline in three parts: what precedes its subject, the subject, and what follows."""
    if result.winner is None:
        # Translators: The headline when a solo player fails to beat the target.
        subject, space, last_word = _("The target stands").rpartition(" ")
        return "", subject, space + last_word
    # Translators: The headline of a result.
    before, placeholder, after = _("{name} wins").partition("{name}")
    return before, names[result.winner] if placeholder else "", after


def _caption(result: Result, names: Sequence[str]) -> str:
    total = result.scores[result.ranking[0]].total
    if result.target is not None:
        return _solo_caption(total, result.target)
    if result.tie_break:
        return _tie_caption(total, result.tie_break)
    if result.passed_over is not None:
        # Translators: The caption under "Ana wins", when a rival who scored more left the table for a time.
        return ngettext(
            "with {count} point, as {name} stepped out", "with {count} points, as {name} stepped out", total
        ).format(count=signed(total), name=names[result.passed_over])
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
    parts = rows[:-1]
    told = [_("Totals, then points for {labels}.").format(labels=series(row.label for row in parts))]
    for seat in final.result.ranking:
        told.append(
            # Translators: A player's total, the points that it is made of, and their private objective.
            _("{name}: {total}, from {points} ({private}).").format(
                name=names[seat],
                total=points_text(final.result.scores[seat].total),
                points=series(str(row.values[seat]) for row in parts),
                private=either(_(objective.name) for objective in final.private[seat]),
            )
        )
    return " ".join(told)
