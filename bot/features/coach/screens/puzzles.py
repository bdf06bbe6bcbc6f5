"""A mistake as a puzzle: the real panel, whose buttons lead to the coach and not to the game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.computer.coach.advice import NOISE, Verdict
from bot.computer.coach.facts import Harm, Reason
from bot.computer.coach.reason_words import of_worse
from bot.features.coach.screens import goals, review
from bot.features.coach.screens.hints import TRACK_TOOLS
from bot.features.coach.screens.verbs import CoachVerb, PuzzleKey
from bot.features.coach.service import puzzles
from bot.features.coach.service.puzzles import SecondTry
from bot.service.hooks import Hooks
from bot.service.views import PrivateGame, PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines, sentences
from bot.ui.ids import ButtonId, CoreVerb, index_in
from bot.ui.screens import cells, panel
from bot.ui.screens.buttons import Tab
from render.panel import draw_panel
from render.words.formats import decimal
from rules.cells import CELLS
from rules.language import _
from rules.views import SeatView


class Puzzle(NamedTuple):
    game: PublicGame
    view: SeatView  # This is what the player saw as the turn began.
    verdict: Verdict  # This judges the move that was played in the game.
    rank: int
    mistakes: int
    text_only: bool

    def target(self, key: PuzzleKey | None = None) -> ButtonId:
        return ButtonId(CoachVerb.TRY_AGAIN, self.game.id, self.rank, str(key or ""))


def asked(puzzle: Puzzle, attempt: SecondTry, key: PuzzleKey) -> Screen:
    own = PrivateGame(puzzle.game, attempt.view, 0, puzzle.text_only)
    screen = panel.choosing(own, Hooks(), key.tab, key.page)
    *rows, last = [
        [_redirected(puzzle, attempt, one) for one in row] for row in screen.rows if isinstance(row, Sequence)
    ]
    screen = replace(screen, rows=[*rows, fit.narrowed(last, fit.NARROW_LABELS)])
    screen = screen.after(goals.last_pool(puzzle.game, attempt.view))
    if screen.draw and not cells.as_buttons() and not attempt.view.offers:  # Other layouts have the track.
        needed = any(card.tool in TRACK_TOOLS for card in attempt.view.table.tools)
        screen = replace(screen, draw=partial(draw_panel, attempt.view, with_track=needed))
    if key.why_not is not None and attempt.view.turn:
        return screen.after(panel.why_not(attempt.view, CELLS[index_in(key.why_not, len(CELLS))]))
    title = _("-# 🧩 **Try again**, {number} of {count}.").format(
        number=puzzle.rank + 1, count=puzzle.mistakes
    )
    played = _("Do better than this: {move}.").format(move=review.move(puzzle.view, puzzle.verdict.played))
    bearing = goals.bearing_text(puzzle.game, puzzle.verdict.bearing)
    in_full = screen.after(lines(title, sentences(played, bearing)))
    has_room = puzzle.text_only or fit.room_in(in_full) >= 0
    screen = in_full if has_room and not attempt.path else screen.after(title)
    if attempt.path or key.tab not in (Tab.MAIN, Tab.WHEEL):  # These steps have their own way back.
        return screen
    return _with_back(puzzle, screen)


def _with_back(puzzle: Puzzle, screen: Screen) -> Screen:
    """Add the way back to the review, in a row of its own if it needs one and there is room."""
    *rows, last = screen.rows
    assert isinstance(last, Sequence)
    back = replace(review.back(puzzle.game.id), label=_("Back"), icon="◀️")
    has_room = puzzle.text_only or fit.room_in(screen) >= fit.BUTTON_ROW
    if has_room and len(screen.rows) < fit.MOST_ROWS and fit.row_width([*last, back]) > fit.NARROW_LABELS:
        return replace(screen, rows=[*screen.rows, [back]])
    return replace(screen, rows=[*rows, fit.narrowed([*last, back], fit.NARROW_LABELS)])


def judged(puzzle: Puzzle, tried: Verdict) -> Screen:
    """Judge a try. One that falls short is told what it harms, which doesn't give the best move away."""
    before = puzzle.verdict
    if not tried.falls_short:
        same = tried.played == before.best
        text = lines(
            _("✅ **That's the best move!**") if same else _("✅ **That's as good as the best!**"),
            None if same else _("Yours: {move}.").format(move=review.move(puzzle.view, tried.played)),
            review.best_text(puzzle.game, puzzle.view, before),
        )
        buttons = _onward(puzzle)
        marked: list[Reason] = [one for one in before.reasons if same and not isinstance(one, Harm)]
    else:
        if tried.costs_a_goal:
            told = _("❌ **Not that one.**")
        elif tried.played == before.played:
            told = _("❌ **That's what you played in the game.** Another move gains about {points} points.")
        elif tried.loss < NOISE:
            told = _("🔸 **Nearly.** Another move wins more often.")
        elif tried.loss <= before.loss - NOISE or before.costs_a_goal:
            told = _("🔸 **Better than in the game,** but still about {points} points short of the best.")
        else:
            told = _("❌ **Not that one.** It is about {points} points short of the best.")
        harm = of_worse(tried.reasons, words.every_name(puzzle.game))
        text = lines(
            told.format(points=decimal(tried.loss)), harm, goals.bearing_text(puzzle.game, tried.bearing)
        )
        marked = [one for one in tried.reasons if isinstance(one, Harm)]
        again = Button(_("Try again"), puzzle.target(), ButtonStyle.primary)
        buttons = [again, _answer_button(puzzle, _("Show the best")), review.back(puzzle.game.id)]
    # Translators: The titles of two windows: after the move that was played, and after a second try.
    titles = (_("In the game"), _("This try"))
    moves = (before.played, tried.played)
    rows = fit.rows(buttons)
    return review.compared(
        text, rows, puzzle.view, moves, titles, puzzle.text_only, marked, second_is_worse=tried.falls_short
    )


def answer(puzzle: Puzzle) -> Screen:
    game, view, verdict = puzzle.game, puzzle.view, puzzle.verdict
    gain = _("-# It gains about {points} points over your move in the game.")
    text = lines(
        review.played_text(game, view, verdict),
        review.best_text(game, view, verdict),
        None if verdict.costs_a_goal else gain.format(points=decimal(verdict.loss)),
    )
    moves = (verdict.played, verdict.best)
    titles = (_("In the game"), _("Best"))
    rows = fit.rows(_onward(puzzle))
    return review.compared(text, rows, view, moves, titles, puzzle.text_only, verdict.reasons)


def _onward(puzzle: Puzzle) -> list[Button]:
    following = puzzle._replace(rank=puzzle.rank + 1)
    if following.rank == puzzle.mistakes:
        return [review.back(puzzle.game.id)]
    return [Button(_("Next puzzle"), following.target(), ButtonStyle.primary), review.back(puzzle.game.id)]


def _answer_button(puzzle: Puzzle, label: str) -> Button:
    return Button(label, ButtonId(CoachVerb.ANSWER, puzzle.game.id, puzzle.rank))


def _redirected(puzzle: Puzzle, attempt: SecondTry, button: Button) -> Button:
    match button.target:
        case ButtonId(CoreVerb.CHOOSE, key=key):
            return replace(button, target=puzzle.target(PuzzleKey(puzzles.onward(attempt, key))))
        case ButtonId(CoreVerb.PAGE, number=page, key=tab):
            return replace(button, target=puzzle.target(PuzzleKey(attempt.path, Tab(tab), page)))
        case ButtonId(CoreVerb.WHY_NOT, key=cell):
            return replace(button, target=puzzle.target(PuzzleKey(attempt.path, why_not=int(cell))))
    solution = _answer_button(puzzle, _("Solution"))  # It takes the place of More.
    return replace(solution, icon="💡") if attempt.path else solution
