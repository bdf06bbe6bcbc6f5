"""A review: its opening page, and each turn beside the best."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from discord import ButtonStyle

from bot.computer.coach.advice import NOISE, Effect, Keys, Verdict
from bot.computer.coach.facts import Harm, Reason
from bot.computer.coach.reason_words import of_better, of_worse
from bot.computer.coach.rehearsal import chosen, instructions, rehearse
from bot.computer.coach.words import move_text
from bot.features.coach.screens import goals, habits
from bot.features.coach.screens.verbs import CoachVerb, TurnKey
from bot.features.coach.service.kinds import KindWithGoals
from bot.features.coach.service.review import PATTERN, Judged, Review
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, Menu, Screen, lines, sentences
from bot.ui.ids import ButtonId
from bot.ui.screens import frame, table
from render.chances import PlaySummary, draw_chances, summary_text
from render.review import draw_comparison
from render.words.formats import decimal, margin_text, percent
from render.words.text import titled, window_text
from rules.language import _, ngettext
from rules.views import SeatView
from rules.window import Window

EVEN_LUCK = 1.5  # Luck that is worth fewer points played little part.
WINDOWS_HEIGHT = 208  # This is the picture of the two windows alone, in pixels.
WITH_TABLE_HEIGHT = 325  # This one has the dice and the cards too.


def button(game_id: int) -> Button:
    return Button(_("Review"), ButtonId(CoachVerb.REVIEW, game_id))


def back(game_id: int) -> Button:
    return Button(_("Review"), ButtonId(CoachVerb.REVIEW, game_id, key="back"))


def overview(game: PublicGame, review: Review, at: int, text_only: bool) -> Screen:
    mistakes = len(review.mistakes_of(at))
    heading = _accuracy(review.accuracy(at), mistakes)
    first = []
    if mistakes:
        label = _("Try again ({count})").format(count=mistakes)
        first.append(Button(label, ButtonId(CoachVerb.TRY_AGAIN, game.id), ButtonStyle.primary))
    if review.turns_of(at):
        first.append(_turn_button(_("My turns"), game.id, review.turns_of(at)[0]))
    others = [
        Choice(name.display or words.name(game, seat), _turn_key(review.turns_of(seat)[0]))
        for seat, name in enumerate(words.names(game))
        if seat != at and review.turns_of(seat)
    ]
    menu = [Menu(_("Another player's turns"), ButtonId(CoachVerb.TURN, game.id), others)] if others else []
    if isinstance(game.kind, KindWithGoals):
        caveat = _("Each move is judged by what it does for the stars, and then by its points.")
        return Screen(lines(heading, words.small(caveat)), [first, *menu])
    go_on = words.if_it_stops(_("Review"))
    if review.fortune is None:
        coming = words.small(_("⏳ The coach has still to draw the chart of your chances."))
        return Screen(lines(heading, coming, go_on), [first, [habits.button()]])
    summaries = [
        PlaySummary(review.accuracy(seat), len(review.mistakes_of(seat)), luck)
        for seat, luck in enumerate(review.fortune.luck)
    ]
    point = review.turning_point(at)
    judged = [one for one in review.turns if one.turn == point and one.seat not in review.unfinished]
    second = [habits.button(), *(_turn_button(_("Turning point"), game.id, one, "point") for one in judged)]
    rows: list[ActionRow] = [first, second, *menu]
    turned = _turning_point(game, review, at, point) if point else None
    text = lines(heading, words.small(lines(turned, _luck(review.fortune.luck, at))))
    if review.unfinished:
        text = lines(text, words.small(_("⏳ The coach has still to go through the others' turns.")), go_on)
    if text_only:
        each = (summary_text(words.name(game, seat), one) for seat, one in enumerate(summaries))
        return Screen(lines(text, *each), rows)
    if not review.unfinished:
        text = lines(text, words.small(_("The chart assumes play as accurate as in this game.")))
    chances = review.fortune.chances
    draw = partial(draw_chances, chances, review.rounds, point, at, words.names(game), summaries)
    return Screen(text, rows, draw)


def turn(
    game: PublicGame, review: Review, judged: Judged, view: SeatView, at: int, text_only: bool
) -> Screen:
    verdict = judged.verdict
    moment = _("the pattern") if view.offers else table.round_and_pick(view.table)
    text = lines(
        _("**{name}** · {moment}").format(name=words.short_name(game, judged.seat), moment=moment),
        f"{_mark(judged)} {_judgment(judged)}",
        played_text(game, view, verdict),
        None if verdict.played == verdict.best else best_text(game, view, verdict),
    )
    turns = review.turns_of(judged.seat)
    index = turns.index(judged)
    steps = [
        _turn_button("◂", game.id, turns[index - 1], "back", disabled=index == 0),
        _turn_button("▸", game.id, turns[(index + 1) % len(turns)], "on", disabled=index == len(turns) - 1),
    ]
    if judged.seat == at and judged.charged.is_mistake:
        rank = review.mistakes_of(at).index(judged)
        steps.append(Button(_("Try again"), ButtonId(CoachVerb.TRY_AGAIN, game.id, rank)))
    choices = [Choice(_menu_label(review, one), _turn_key(one), emoji=_mark(one)) for one in turns]
    menu = Menu(_("Go to a turn"), ButtonId(CoachVerb.TURN, game.id), choices)
    rows = [*fit.rows([*steps, back(game.id)]), menu]
    # Translators: The titles of two windows: after the move that was played, and after the best one.
    titles = (_("Played"), _("Best"))
    once = _("-# A tool's move that was missed earlier was still there. It counts only once.")
    spare = [once if judged.repeated else None, goals.last_pool(game, view)]
    return compared(
        text, rows, view, (verdict.played, verdict.best), titles, text_only, verdict.reasons, spare
    )


def compared(
    text: str,
    rows: Sequence[ActionRow],
    view: SeatView,
    moves: tuple[Keys, Keys],
    titles: tuple[str, str],
    text_only: bool,
    reasons: Sequence[Reason],
    spare: Sequence[str | None] = (),
    second_is_worse: bool = False,
) -> Screen:
    """Show the windows after two moves. Harms are marked in the worse one, and merits in the other."""
    if text_only:
        taken = [chosen(view, keys) for keys in dict.fromkeys(moves) if view.offers]
        patterns = [titled(words.pattern(each), window_text(Window(each))) for each in taken]
        return Screen(lines(text, *spare, *patterns or [frame.in_words(view)]), rows)
    left, right = (
        Window(chosen(view, keys)) if view.offers else rehearse(view, keys).after for keys in moves
    )
    harmed = tuple(cell for one in reasons if isinstance(one, Harm) for cell in one.cells)
    helped = tuple(cell for one in reasons if not isinstance(one, Harm) for cell in one.cells)
    draw = partial(
        draw_comparison,
        view.window,
        left,
        right,
        titles=titles,
        private=view.private,
        harmed=harmed,
        helped=helped,
        second_is_worse=second_is_worse,
    )
    whole = Screen(text, rows, partial(draw, view=view), spare=spare, picture_height=WITH_TABLE_HEIGHT)
    if fit.room_in(whole) >= 0:
        return whole
    windows = replace(whole, draw=draw, picture_height=WINDOWS_HEIGHT)
    if fit.room_in(windows) < 0:
        first, *rest = text.split("\n")
        windows = replace(
            windows, text=lines(first, *(words.small(each.removeprefix("-# ")) for each in rest))
        )
    return replace(windows, spare_picture=True)


def move(view: SeatView, keys: Keys) -> str:
    return move_text(instructions(view, keys), words.pattern)


def played_text(game: PublicGame, view: SeatView, verdict: Verdict) -> str:
    played = _("Played: {move}.").format(move=move(view, verdict.played))
    harm = of_worse(verdict.reasons, words.every_name(game))
    return sentences(played, harm, goals.bearing_text(game, verdict.bearing))


def best_text(game: PublicGame, view: SeatView, verdict: Verdict) -> str:
    best = _("Best: {move}.").format(move=move(view, verdict.best))
    return sentences(best, of_better(verdict.reasons, words.every_name(game)))


def _turn_button(label: str, game_id: int, judged: Judged, tag: str = "", disabled: bool = False) -> Button:
    return Button(label, ButtonId(CoachVerb.TURN, game_id, key=_turn_key(judged, tag)), disabled=disabled)


def _turn_key(judged: Judged, tag: str = "") -> str:
    return str(TurnKey(judged.seat, judged.turn, tag))


def _accuracy(accuracy: float | None, mistakes: int) -> str:
    if accuracy is None:
        return _("**You played no turn by yourself,** so there is no accuracy.")
    if not mistakes:
        return _("**Your accuracy was {accuracy}.** Well played!").format(accuracy=percent(accuracy))
    return ngettext(
        "**Your accuracy was {accuracy},** with {count} mistake.",
        "**Your accuracy was {accuracy},** with {count} mistakes.",
        mistakes,
    ).format(accuracy=percent(accuracy), count=mistakes)


def _turning_point(game: PublicGame, review: Review, at: int, point: int) -> str:
    mover = review.movers[point - 1]
    before, after = map(percent, review.swing(at, point))
    told = _("⭐ Turning point: {name}'s turn in round {round} took your chance from {before} to {after}.")
    if mover == at:
        told = _(
            "⭐ Turning point: your dice and move in round {round} took your chance from {before} to {after}."
        )
    name = words.short_name(game, mover)
    return told.format(name=name, round=review.rounds[point - 1], before=before, after=after)


def _luck(of_each: Sequence[float], at: int) -> str:
    rivals = [luck for seat, luck in enumerate(of_each) if seat != at]
    edge = of_each[at] - (fmean(rivals) if rivals else 0)
    if abs(edge) < EVEN_LUCK:
        return _("🎲 Luck played little part.")
    if not rivals:
        told = _("🎲 Luck was worth about {points} to you.")
    else:
        told = _("🎲 Luck was worth about {points} to you, beside your rivals' luck.")
    return told.format(points=margin_text(round(edge)))


def _mark(judged: Judged) -> str:
    if judged.verdict.falls_short:
        return "🔻" if judged.verdict.is_mistake else "🔸"
    if judged.hinted:
        return "💡"
    return "▫️" if _too_late(judged.verdict) else "✅"


def _too_late(verdict: Verdict) -> bool:
    return verdict.bearing is not None and verdict.bearing.effect is Effect.NONE_LEFT


def _judgment(judged: Judged) -> str:
    verdict = judged.verdict
    if verdict.costs_a_goal:
        return _("A mistake.")
    if verdict.is_mistake:
        return _("A mistake: about {points} points lost.").format(points=decimal(verdict.loss))
    if verdict.loss >= NOISE:
        return _("A slip: about {points} points lost.").format(points=decimal(verdict.loss))
    if verdict.falls_short:
        return _("A slip: another move wins more often.")
    if judged.hinted:
        return _("Played with a hint, so it isn't counted.")
    if _too_late(verdict):
        return _("This turn isn't counted.")
    if verdict.forced:
        return _("The only move.")
    return _("The best move.") if verdict.played == verdict.best else _("As good as the best.")


def _menu_label(review: Review, judged: Judged) -> str:
    label = _("Pattern")
    if judged.turn != PATTERN:
        turns = list(zip(review.rounds, review.movers, strict=True))[: judged.turn]
        told = _("Round {round}") if turns.count(turns[-1]) == 1 else _("Round {round}, second turn")
        label = told.format(round=turns[-1][0])
    if judged.verdict.costs_a_goal:
        return label
    return f"{label} · {decimal(-judged.verdict.loss)}" if judged.verdict.loss >= NOISE else label
