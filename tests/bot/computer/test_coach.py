import pickle
import re
from itertools import pairwise, product

import pytest

from bot.computer.coach.analysis import hint, review
from bot.computer.coach.reasons import _contrasts, _reasons, can_score
from bot.computer.coach.rehearsal import rehearse
from bot.computer.coach.words import better_text, hint_text, move_text, played_text, reason_text
from bot.computer.players import plan
from rules.cells import COLUMNS, ROWS, Cell
from rules.chance import SeededChance
from rules.dice import ALL_DICE, VALUES, Color, Die
from rules.modes import Mode, Setup
from rules.objectives import OBJECTIVES, ROW_COLOR_VARIETY, Lines
from rules.patterns import PATTERNS
from rules.scoring import score
from rules.setup import deal
from rules.tools import TOOLS
from rules.views import seat_view
from tests.support.computer import ONE_GAP, SETUPS, last_turn, states_with, view_of
from tests.support.positions import Loaded, frames, play, position, window

CARDS = {card.name: card for card in OBJECTIVES.values()}


def accepts(board, cell):
    """By the engine's own rules: the dice that it refuses here for no reason but being out of reach."""
    helped = board.put(cell, None)
    object.__setattr__(helped, "_within_reach", lambda bend: (cell,))
    return [die for die in ALL_DICE if helped.cells_for(die)]


def completions(board, gaps, rule, line):
    traits = [board[cell][rule.trait] for cell in line if board[cell]]
    if len(set(traits)) == len(traits):
        if not gaps:
            yield board
            return
        for die in accepts(board, gaps[0]):
            yield from completions(board.put(gaps[0], die), gaps[1:], rule, line)


class Claims:
    """Each method checks the reasons that match its docstring, against the states before and after."""

    def __init__(self, state, keys, other=None):
        self.start, self.stop = state, play(state, *(key for key in keys if key not in ("end", "roll")))
        self.before, self.after = state.mover.window, self.stop.mover.window
        if state.turn.action and state.action.origin:
            self.before = self.before.put(state.action.origin, state.held)
        self.other = other and Claims(state, other)

    def check(self, reason):
        for name, method in vars(Claims).items():
            if name.startswith("is_") and (found := re.fullmatch(method.__doc__, reason)):
                groups = [int(text) if text and text.isdigit() else text for text in found.groups()]
                assert method(self, *groups), f"untrue: {reason}\n{self.before}\n\n{self.after}"
                return name
        raise AssertionError(f"no check for: {reason}")

    def fitting(self, dice, board=None):
        return sum(bool((board or self.after).cells_for(die)) for die in dice)

    def open_cells(self):
        return [cell for cell in self.after.gaps if accepts(self.after, cell)]

    def on_offer(self):
        turn = self.start.turn
        return self.start.pool * (not turn.drafted) + self.start.mover.wheel * (not turn.took_wheel_die)

    def is_scored(self, points, private, name):
        r"""scores (\d+) for (your private )?(.+)"""
        cards = self.start.mover.private if private else [CARDS[name]]
        assert CARDS[name] in (cards if private else self.start.objectives)
        return CARDS[name].points(self.after) - max(card.points(self.before) for card in cards) == points

    def is_alive(self, name, points, given_up):
        r"""keeps (?:row|column) (\w) alive for (\d)(, which your move gave up)?"""
        line = COLUMNS[name - 1] if isinstance(name, int) else ROWS["ABCD".index(name)]
        gaps = [cell for cell in line if not self.after[cell]]
        left = 2 * (10 - self.start.round) + self.stop.upcoming.count(self.start.turn.seat)
        rules = [card.rule for card in self.start.objectives if isinstance(card.rule, Lines)]
        (rule,) = [rule for rule in rules if line in rule.lines and rule.points == points]
        alive = len(gaps) <= left and any(completions(self.after, gaps, rule, line))
        return alive and not (given_up and self.other.is_alive(name, points, None))

    def is_hard_to_fill(self, cell, count):
        r"""fills (\w\d), which takes only (\d) of the 30 dice"""
        return (
            not self.before[Cell[cell]]
            and self.after[Cell[cell]]
            and len(accepts(self.before, Cell[cell])) == count
        )

    def is_mended(self, verb, cell):
        r"""(fills|reopens) (\w\d), where no die could go"""
        mended = self.after[Cell[cell]] if verb == "fills" else Cell[cell] in self.open_cells()
        return mended and not accepts(self.before, Cell[cell])

    def is_lacking(self, member, name):
        r"""brings a (\w+)(?: die)? that your next (.+) set lacks"""
        member = member if member in VALUES else Color[member.upper()]
        was, now = (
            {m: sum(m in die for die in board.placed.values()) for m in CARDS[name].rule.members}
            for board in (self.before, self.after)
        )
        return was[member] == min(was.values()) and now[member] > was[member]

    def is_kept_off(self, pips):
        r"""keeps (\d+) pips? off the round track"""
        was, now = (sum(die.value for die in sum(s.track, s.pool)) for s in (self.start, self.stop))
        return self.start.setup.solo and was - now == pips

    def is_denied(self):
        """leaves no die in the pool that fits the next player's window"""
        return not self.fitting(self.stop.pool, self.stop.players[self.stop.upcoming[0]].window)

    def is_cut(self, *gains):
        r"""cuts the next player's best pool die from (\d+) public points? to (\d+)"""
        seat = self.stop.upcoming[0]
        board, best = self.stop.players[seat].window, []
        for pool in self.start.pool, self.stop.pool:
            boards = [board.put(cell, die) for die in pool for cell in board.cells_for(die)]
            points = [sum(score(b, self.start.objectives).public) for b in (board, *boards)]
            best.append(max(points) - points[0])
        return seat != self.start.turn.seat and tuple(best) == gains

    def is_done(self):
        """there is no die left for you to take this turn"""
        return not self.on_offer()

    def is_stuck(self):
        """no die that you may take fits your window"""
        return not self.fitting(self.on_offer())

    def is_all_open(self):
        """leaves every empty cell able to take a die"""
        return self.open_cells() == list(self.after.gaps)

    def is_partly_open(self, count, gaps):
        r"""leaves (\d+) of your (\d+) empty cells able to take a die"""
        return (len(self.open_cells()), len(self.after.gaps)) == (count, gaps)

    def is_empty(self, count):
        r"""leaves (no|\d+) cells? empty"""
        return (len(self.after.gaps) or "no") == count

    def is_fuller(self, points):
        r"""saves (\d+) points? on empty cells"""
        return (len(self.before.gaps) - len(self.after.gaps)) * self.start.setup.gap_cost == points

    def is_spared(self, cell):
        r"""keeps (\w\d) open, where your move left no die able to go"""
        return Cell[cell] in self.open_cells() and not accepts(self.other.after, Cell[cell])

    def is_thrifty(self, tokens):
        r"""saves (\d) favor tokens?"""
        return self.stop.mover.tokens - self.other.stop.mover.tokens == tokens

    def is_roomier(self, *counts):
        r"""leaves a place for (\d+) of the 30 dice, where your move left (\d+)"""
        boards = self.after, self.other.after
        return counts == tuple(len({d for cell in b.gaps for d in accepts(b, cell)}) for b in boards)

    def is_a_fair_reroll(self, count):
        r"""(\d) of its 6 faces would fit your window"""
        return self.fitting(Die(self.stop.held.color, value) for value in VALUES) == count

    def is_a_fair_draw(self, count):
        r"""you choose the new die's value, and (\d) of the 5 colors would fit your window"""
        return len({die.color for die in ALL_DICE if self.fitting([die])}) == count

    def is_a_fair_pool(self, count, faces):
        r"""(\d+) of the (\d+) faces on the pool's dice would fit your window"""
        rolls = [Die(die.color, value) for die, value in product(self.stop.pool, VALUES)]
        return (self.fitting(rolls), len(rolls)) == (count, faces)

    def is_a_poor_wheel_die(self, die, count):
        r"""as it is, (\w\d) suits (none|\d+) of your empty cells"""
        return (
            sum(Die.parse(die) in accepts(self.after, cell) for cell in self.after.gaps) or "none"
        ) == count


@pytest.mark.parametrize("tool", TOOLS)
def test_every_reason_for_a_hint_is_true_at_any_point_of_a_turn(tool):
    states = states_with(tool)
    for state in states[::23] + [s for s in states if s.turn.action and s.action.tool][:4]:
        view = view_of(state)
        tip = hint(view)
        claims = Claims(state, tip.keys)
        for reason in {tip.reason, *(one.reason for one in _reasons(view, rehearse(view, tip.keys)))}:
            claims.check(reason_text(reason))


def test_every_contrast_with_the_move_played_is_true():
    met = set()
    for seed, setup in enumerate(SETUPS):
        states = frames(setup, seed)
        for state, after in list(pairwise(states))[::2]:
            view, played = view_of(state), after.played_choices
            better = plan("baseline", view)
            if "roll" not in played:
                for _, reason in _contrasts(view, rehearse(view, better), rehearse(view, played)):
                    met.add(Claims(state, better, played).check(reason_text(reason)))
    assert met == {"is_alive", "is_spared", "is_thrifty", "is_roomier"}


def test_a_line_is_not_alive_when_its_last_color_cannot_go_in():
    rule = ROW_COLOR_VARIETY.rule
    assert can_score(window("R1 Y2 G3 .. .."), ROWS[0], rule)
    assert not can_score(
        window("R1 Y2 G3 .. ..", ".. .. .. B1 ..", pattern="....P ..... ..... ....."), ROWS[0], rule
    )


def test_a_hint_names_the_move_and_what_it_scores():
    state = last_turn(
        *ONE_GAP[:3], "R6 Y1 G5 P2 ..", pool="B1 G4", objectives=["row_color_variety"], tokens=0
    )
    tip = pickle.loads(pickle.dumps(hint(view_of(state))))
    assert hint_text(tip) == "Place B1 on D5 (scores 6 for Row Color Variety)."


def test_a_hint_for_a_pattern_counts_what_it_gives():
    state = deal(Setup(), SeededChance(0))
    state = state.with_player(0, offers=(PATTERNS["Virtus"],), private=(OBJECTIVES["private_green"],))
    tip = hint(seat_view(state, 0))
    assert tip.keys == ("pattern:Virtus",)
    assert (
        hint_text(tip)
        == "Take Virtus (gives you 5 favor tokens, 4 green cells for Shades of Green and 7 free cells)."
    )


@pytest.mark.parametrize(
    ("table", "keys", "words"),
    [
        ({}, "end", "Pass"),
        ({"wheel": "B4"}, "wheel:B4 cell:B1 pool:R3 cell:C1",
         "Place B4 from your wheel on B1. Place R3 on C1"),
        ({"tool": 1}, "tool:1 pool:R3 value:4 cell:B1",
         "Use Grozing Pliers: Take R3. Turn it to 4. Place R4 on B1"),
        ({"tool": 4}, "tool:4 lift:A1 cell:B2 lift:A2 cell:C3",
         "Use Lathekin: Move G2 A1→B2. Move Y5 A2→C3"),
        ({"tool": 6}, "tool:6 pool:R3 roll cell:B1", "Use Flux Brush: Reroll R3"),
        ({"tool": 10}, "tool:10 pool:R3 cell:B1", "Use Grinding Stone: Flip R3. Place R4 on B1"),
        ({"tool": 3, "mode": Mode.SOLO}, "tool:3 pool:R3 lift:A1 cell:B2",
         "Use Copper Foil Burnisher: Pay with R3. Move G2 A1→B2"),
        ({"tool": 14, "wheel": "B4 P1"}, "tool:14 wheel:B4 wheel:P1 roll",
         "Use Lead Came Nippers: Reroll B4 and P1 in your wheel"),
    ],
)  # fmt: skip
def test_moves_are_told_in_a_players_words(table, keys, words):
    move = rehearse(view_of(position("G2 Y5 .. .. ..", pool="R3", **table)), keys.split())
    assert move_text(move.instructions) == words


def test_a_review_measures_the_points_that_a_turn_lost():
    state = last_turn(*ONE_GAP, pool="B1 G4", objectives=["row_color_variety"], tokens=0)
    (mistake,) = pickle.loads(pickle.dumps(review([(view_of(state), ("pool:G4", "cell:D5"))])))
    assert (mistake.round, mistake.loss) == (10, 7)
    assert played_text(mistake) == "You: Place G4 on D5."
    assert better_text(mistake) == "Better: Place B1 on D5 (scores 6 for Row Color Variety)."
    windows = mistake.before, mistake.played_window, mistake.better_window
    assert [str(board[Cell.D5]) for board in windows] == ["None", "G4", "B1"]


def test_a_roll_is_judged_by_its_odds_and_not_by_its_luck():
    # B4 as it is earns 5. Rerolled, four faces fit and earn 18 between them, and the tool costs 1.
    state = last_turn(*ONE_GAP, pool="B4", tool=6)
    for face, ending in ((6, "cell:D5"), (2, "return")):
        keys = play(state, "tool:6", "pool:B4", "roll", ending, "end", chance=Loaded(face)).played_choices
        (mistake,) = review([(view_of(state), keys)])
        assert mistake.loss == pytest.approx(5 - (18 / 6 - 1))


@pytest.mark.parametrize("setup", [Setup(), Setup(Mode.WHEELS), Setup(Mode.SOLO, 1, tool_count=5)])
def test_a_careless_game_gets_three_mistakes_and_following_the_hints_none(setup):
    states = frames(setup, 4)
    turns = [(view_of(s), after.played_choices) for s, after in pairwise(states) if not s.turn.seat]
    losses = [mistake.loss for mistake in review(turns)]
    assert len(losses) == 3
    assert losses == sorted(losses, reverse=True)
    assert review([(view, hint(view).keys) for view, _ in turns[::2]]) == []
