"""The review's screens, made straight from a position."""

import io
from itertools import product

import pytest
from msgspec import structs
from PIL import Image

from bot.computer.coach import advice, facts
from bot.computer.coach.advice import Fortune, Verdict
from bot.computer.coach.reason_words import reason_text
from bot.computer.coach.rehearsal import instructions
from bot.features.coach.screens import hints as hint_screens
from bot.features.coach.screens import puzzles as puzzle_screens
from bot.features.coach.screens import review as review_screens
from bot.features.coach.screens.verbs import PuzzleKey
from bot.features.coach.service import puzzles
from bot.features.coach.service.review import Judged, Review, counted_once, decode, encode, move_accuracy
from bot.locales import language_for
from bot.service import views
from bot.ui import fit
from bot.ui.components import Menu
from bot.ui.dice_faces import DiceFaces, cell_faces
from bot.ui.ids import LONGEST
from bot.ui.screens import panel
from rules.cells import Cell
from rules.dice import Color, Die, writing_dice
from rules.language import _, speaking
from rules.modes import Mode, Setup
from tests.support.computer import view_of
from tests.support.every_screen import (
    HOOKS,
    LONGEST_REASONS,
    PATTERN_HINTS,
    crowded,
    longest_hint,
    seated,
    using,
)
from tests.support.fitting import LOCALES, faults_of
from tests.support.layouts import Layout, laid_out
from tests.support.positions import position, random_game


@pytest.fixture(autouse=True)
def squares():
    with writing_dice(DiceFaces().text):
        yield


def review_of(verdict, chances, players=2):
    turns = len(chances) - 1
    fortune = Fortune(tuple(chances), (-12.5, *[3.0] * (players - 1)))
    judged = tuple(
        Judged(seat, turn, verdict)
        for turn in range(1, turns + 1)
        for seat in [0 if turn == 1 else players - 1]
    )
    return Review(judged, fortune, (10,) * turns, (players - 1,) * turns)


def assert_fits(screen):
    screen = fit.fitted(screen)
    width, height = Image.open(io.BytesIO(screen.draw().data)).size
    menus = sum(isinstance(row, Menu) for row in screen.rows)
    taken = fit.PRIVATE_HEADER + fit.text_height(screen.text) + fit.rows_height(screen.rows) + 20 * menus
    assert taken + height * fit.WIDTH / width <= fit.SCREEN
    targets = [str(one.target) for row in screen.rows for one in ([row] if isinstance(row, Menu) else row)]
    assert len(set(targets)) == len(targets) and max(map(len, targets)) <= LONGEST
    assert all(isinstance(row, Menu) or fit.row_width(row) <= fit.WIDTH for row in screen.rows)


@pytest.mark.slow
@pytest.mark.parametrize("tool", [1, 4, 12, 13])
def test_the_longest_turns_fit_a_phone(tool):
    start = crowded(Mode.WHEELS, 6, tool, 12)
    reasons = LONGEST_REASONS[1:]  # With a second reason too, the longest turns give up their picture.
    keys = (*list(using(start, tool))[-1].turn.choices, "end")
    verdict, view = Verdict(keys, (*keys, "end"), 12.5, False, reasons), view_of(start)
    game, review = views.public(seated(start)), review_of(verdict, [(1 / 6,) * 6] * 3, 6)
    assert_fits(review_screens.overview(game, review, 0, False))
    assert_fits(review_screens.turn(game, review, review.turns[0], view, 0, False))
    puzzle = puzzle_screens.Puzzle(game, view, verdict, 18, 21, False)
    assert_fits(puzzle_screens.answer(puzzle))
    assert_fits(puzzle_screens.judged(puzzle, Verdict(keys, keys, 0.2)))
    attempt = puzzles.follow(view, "")
    for key in keys:
        assert_fits(puzzle_screens.asked(puzzle, attempt, PuzzleKey()))
        attempt = puzzles.follow(view, puzzles.onward(attempt, key))
    assert attempt.keys == keys


@pytest.mark.parametrize("locale", LOCALES)
def test_a_puzzle_fits_shows_the_round_track_and_says_why_a_cell_is_wrong(locale):
    for layout, (mode, players) in product(Layout, ((Mode.WHEELS, 6), (Mode.CLASSIC, 2), (Mode.SOLO, 1))):
        start = crowded(mode, players, 12, 12)
        keys = list(using(start, 12))[-1].turn.choices
        game = views.public(seated(start, names=["Ana"] * players))
        with speaking(language_for(locale)), laid_out(layout):
            view, text_only = view_of(start), layout is Layout.TEXT
            verdict = Verdict((*keys, "end"), ("end",), 12.5)
            puzzle = puzzle_screens.Puzzle(game, view, verdict, 18, 21, text_only)
            attempt = puzzles.follow(view, "")
            for key in keys:
                screen = puzzle_screens.asked(puzzle, attempt, PuzzleKey(attempt.path))
                assert not faults_of(screen, text_only)
                assert fit.row_width(screen.rows[-1]) <= fit.NARROW_LABELS
                assert attempt.path or screen.rows[-1][-1].target == review_screens.back(game.id).target
                sent, track = fit.fitted(screen), _("**Round track:** {dice}").format(dice="")
                if layout is Layout.WINDOW:
                    assert sent.draw.args[0].track == start.track
                elif layout is Layout.LIST:
                    assert sent.draw.keywords["with_track"]
                else:
                    assert track in sent.text + sent.embed or attempt.view.turn.action
                if layout is Layout.WINDOW and key.startswith("cell:") and players > 1:
                    wrong = puzzle_screens.asked(
                        puzzle, attempt, PuzzleKey.parse(screen.rows[3][4].target.key)
                    )
                    assert wrong.text.startswith(panel.why_not(attempt.view, Cell.D5)) and not faults_of(
                        wrong
                    )
                attempt = puzzles.follow(view, puzzles.onward(attempt, key))


@pytest.mark.parametrize("locale", LOCALES)
def test_a_hint_is_whole_and_its_reason_names_no_move_that_is_left_out(locale):
    patterns = next(random_game(Setup(Mode.CLASSIC, 2), 1))
    cases = [(patterns, structs.replace(longest_hint(), suggestions=PATTERN_HINTS))]
    cases += [(state, longest_hint()) for state in using(crowded(Mode.SOLO, 1, 4, 12), 4)]
    with speaking(language_for(locale)), laid_out(Layout.WINDOW):
        for state, hint in cases:
            own = views.private(seated(state), 0, False)
            plain = panel.panel(own, HOOKS)
            screen = hint_screens.on_panel(own, plain, hint)
            assert screen.text.startswith("💡") and screen.draw is plain.draw and not faults_of(screen)
            assert ("**1.**" in screen.text) == ("**2.**" in screen.text)


@pytest.mark.parametrize("under_table", [False, True])
def test_a_hint_marks_its_reasons_cell_and_names_the_move_that_it_compares(under_table):
    own = views.private(seated(position(pool="R1 G2 B3")), 0, False)._replace(under_table=under_table)
    moves = [("pool:R1", f"cell:{cell}", "end") for cell in ("A1", "A2", "A3")]
    told = tuple(advice.Suggestion(keys, instructions(own.view, keys), gap) for gap, keys in enumerate(moves))
    hint = advice.Hint(told, (facts.KeepsOpen(Cell.B3, Color.RED, None),), 2)
    with laid_out(Layout.WINDOW):
        screen = hint_screens.on_panel(own, panel.panel(own, HOOKS), hint)
        lit = [cell for cell, face in cell_faces.get().lit.items() if face in screen.text]
    assert lit == [Cell.B3] and "Compared with move 3" in screen.text and "**3.**" in screen.text
    with laid_out(Layout.LIST):
        assert hint_screens.on_panel(own, panel.panel(own, HOOKS), hint).draw.keywords["framed"] == (Cell.B3,)


@pytest.mark.parametrize("locale", LOCALES)
def test_a_hint_for_a_pattern_has_room_for_its_reason(locale):
    own = views.private(seated(next(random_game(Setup(Mode.CLASSIC, 2), 1))), 0, False)
    reason = facts.MoreTokens(2)
    with speaking(language_for(locale)), laid_out(Layout.WINDOW):
        screen = hint_screens.on_panel(own, panel.panel(own, HOOKS), advice.Hint(PATTERN_HINTS, (reason,), 1))
        assert reason_text(reason, []) in screen.text and not faults_of(screen)


def test_undo_shortens_a_puzzles_path():
    view = view_of(position(pool="R1 G2"))
    attempt = puzzles.follow(view, "")
    for key in ("pool:R1", "cell:A1", "undo", "pool:G2", "undo", "pool:G2", "cell:A2"):
        attempt = puzzles.follow(view, puzzles.onward(attempt, key))
    assert len(attempt.path) == 2
    assert puzzles.follow(view, puzzles.onward(attempt, "end")).keys == ("pool:G2", "cell:A2", "end")


@pytest.mark.parametrize(
    ("loss", "told"),
    [(0.49, "✅ **That's as good"), (0.5, "🔸 **Better than in the game"), (2.8, "❌ **Not that one")],
)
def test_a_try_within_the_noise_is_right(loss, told):
    state = position(pool="R1 G2 B3")
    in_game = Verdict(("pool:R1", "cell:A1", "end"), ("pool:G2", "cell:A1", "end"), 3)
    puzzle = puzzle_screens.Puzzle(views.public(seated(state)), view_of(state), in_game, 0, 1, False)
    assert puzzle_screens.judged(
        puzzle, Verdict(("pool:B3", "cell:A1", "end"), in_game.best, loss)
    ).text.startswith(told)


@pytest.mark.parametrize(
    ("chances", "turn"),
    [
        ([(0.5, 0.5), (0.9, 0.1), (0.6, 0.4), (0.1, 0.9), (0, 1)], 3),
        ([(0.5, 0.5), (0.1, 0.9), (0.4, 0.6), (0.5, 0.5), (0.75, 0.25), (1, 0)], 2),
        ([(0.5,), (0.95,), (0.3,), (0,)], 2),
    ],
)
def test_the_turning_point_is_the_largest_swing_toward_the_outcome(chances, turn):
    assert review_of(Verdict((), (), 0), chances, len(chances[0])).turning_point(0) == turn


def test_a_tools_move_that_stays_on_offer_is_charged_once_to_each_seat():
    def missed(seat, turn, cell):
        best = ("tool:2", f"lift:{cell}", "cell:D5", "end")
        return Judged(seat, turn, Verdict(("end",), best, 6, without_tool=(0.7, None)))

    turns = list(
        counted_once([missed(0, 1, "B3"), missed(1, 2, "B3"), missed(0, 3, "B3"), missed(0, 4, "C2")])
    )
    assert [(one.charged.loss, one.repeated) for one in turns] == [
        (6, False),
        (6, False),
        (0.7, True),
        (6, False),
    ]
    assert all(one.verdict.loss == 6 and one.charged.best[0] == "tool:2" for one in turns)


def test_accuracy_halves_every_two_and_a_half_points_and_leaves_out_forced_moves():
    assert [move_accuracy(loss) for loss in (0.4, 2.5, 5)] == [1, 0.5, 0.25]
    turns = (
        Judged(0, 0, Verdict((), (), 5)),
        Judged(0, 1, Verdict((), (), 2.5)),
        Judged(0, 2, Verdict((), (), 0, True)),
    )
    assert Review(turns, Fortune((), ()), (), ()).accuracy(0) == 0.5


@pytest.mark.parametrize(
    "reasons",
    [
        (),
        LONGEST_REASONS,
        (facts.Narrows(Cell.A1, (Color.RED, 3, Die.parse("B4")), facts.ScoringLine(Cell.A1, True, 6)),),
    ],
)
def test_a_review_is_read_back_as_it_was_kept(reasons):
    review = review_of(Verdict(("end",), ("roll",), 1.5, False, reasons, advice.Habit.SETS), [(0.5, 0.5)] * 3)
    assert decode(encode(review)) == review


def test_a_game_that_never_turned_has_no_turning_point():
    game = views.public(seated(position(pool="R1 G2 B3")))
    review = review_of(Verdict((), (), 0), [(0.004, 0.996), (0.001, 0.999), (0, 1)])
    screen = review_screens.overview(game, review, 0, False)
    labels = [button.label for row in screen.rows if not isinstance(row, Menu) for button in row]
    assert "turning point" not in " ".join([screen.text, screen.draw().alt, *labels]).lower()


def test_a_try_marks_the_cells_that_it_is_told_of_in_its_own_window():
    state = position(pool="R1 G2 B3")
    reasons = (facts.WallsOff(Cell.B1, 3), facts.KeepsOpen(Cell.B3, Color.RED, None))
    in_game = Verdict(("pool:R1", "cell:A1", "end"), ("pool:G2", "cell:A1", "end"), 3, reasons=reasons)
    puzzle = puzzle_screens.Puzzle(views.public(seated(state)), view_of(state), in_game, 0, 1, False)

    def marks(tried):
        drawn = puzzle_screens.judged(puzzle, tried).draw.keywords
        return drawn["harmed"], drawn["helped"], drawn["second_is_worse"]

    assert marks(structs.replace(in_game, played=("pool:B3", "cell:A1", "end"))) == ((Cell.B1,), (), True)
    assert marks(Verdict(in_game.best, in_game.best, 0)) == ((), (Cell.B3,), False)
