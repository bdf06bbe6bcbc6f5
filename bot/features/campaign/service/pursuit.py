"""Ranks the moves of a whole-game level by the stars that they can be expected to earn.

Like the coach, it sees no dice in advance. The value net tells the points to expect from each source, and
those give each goal's chance.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.computer.coach import analysis
from bot.computer.coach.fortune import prospects
from bot.computer.grid import encode, grid_of, window_of
from bot.computer.known_cards import objective_index
from bot.computer.levels import Level
from bot.computer.net.layout import EMPTY_CELLS, PRIVATE, TOKENS_KEPT
from bot.computer.net.value import Board, Floats, net_for
from bot.computer.players.expert import WeighedMove
from bot.computer.players.judge import Judge, later_placements, own_cards, pattern_worths, place_of
from bot.computer.players.moves import LineOfPlay, purse_of, turn_of
from bot.computer.players.turn import TurnSearch
from bot.features.campaign.service.answers import Keys
from bot.features.campaign.service.goals import PLAYER, Aim, Goal
from bot.features.campaign.service.playing import Try
from rules.objectives import Lines, Objective, Sets
from rules.options import Kind, Option
from rules.patterns import Pattern
from rules.tools import TOOLS
from rules.views import seat_view

STAR_WORTH = 40  # A star is worth this many points, which otherwise only break ties.
GOAL_MOVES = 3  # This many moves that suit the goals are weighed beside the coach's own.
BY_POINTS = (Aim.WIN, Aim.LEAD, Aim.PLACE)
_SOURCES = {Aim.SECRET: PRIVATE, Aim.GAPS: EMPTY_CELLS, Aim.TOOL: TOKENS_KEPT, Aim.NO_TOOLS: TOKENS_KEPT}
# With one placement to come, a count strays by about this much from what the net expects.
_SPREADS = {Aim.SECRET: 1.8, Aim.GAPS: 0.3}
_CREDIT_SPREAD, _DIAGONAL_SPREAD, _LEAD_SPREAD = 0.35, 0.9, 4.5
_GROWTH = 0.35  # The spread grows with the placements to come, to this power.


class Aimed(NamedTuple):
    keys: Keys
    worth: float  # This is in the coach's points.
    chances: Floats  # This has the chance of each goal.
    stars: float  # These are the stars to expect.
    move: WeighedMove | None  # A choice of pattern has none.

    @property
    def merit(self) -> float:
        return STAR_WORTH * self.stars + self.worth


def source_of(goal: Goal) -> int | None:
    """Return the net's source of points that a goal counts, if there is one."""
    if isinstance(goal.aim, Objective):
        return objective_index(goal.aim)
    return _SOURCES.get(goal.aim)


class Pursuit:
    """The player's choice at one moment, when only the first `stars` of the level can still be had."""

    def __init__(self, one: Try, stars: int) -> None:
        self._tools = one.tools
        self.view = view = seat_view(one.state, PLAYER)
        self._stars = one.level.stars[:stars]
        self.goals = [goal for star in self._stars for goal in star]
        if view.offers:
            worths = pattern_worths(view, tuple(TOOLS), Level.EXPERT)
            self._par = max(worths.values())
            aimed = [self._aimed_pattern(pattern, worth) for pattern, worth in worths.items()]
        else:
            self._moves = analysis.ranking(view)
            self._par = self._moves[0].worth - self._expected_lead(one)
            aimed = [*map(self._aimed, self._moves)]
            known = {each.keys for each in aimed}
            aimed += [self.weigh(keys) for keys in self._goal_moves() if keys not in known]
        self.by_points = max(aimed, key=lambda each: each.worth)
        self.ranked = sorted(aimed, key=lambda each: -each.merit)

    def best(self, stored: Keys | None) -> Aimed:
        """Return the best move. A stored one is known to keep every star, so it beats any estimate."""
        return self.weigh(stored)._replace(keys=stored) if stored else self.ranked[0]

    def weigh(self, keys: Keys) -> Aimed:
        if self.view.offers:
            return next(each for each in self.ranked if each.keys == keys)
        return self._aimed(analysis.weighed(self.view, keys, self._moves)[0])

    def _expected_lead(self, one: Try) -> float:
        own, *rivals = prospects(one.state)[0].tolist()
        place = max((goal.amount for goal in self.goals if goal.aim is Aim.PLACE), default=1)
        return float(own - sorted(rivals)[-place] if rivals else own)

    def _goal_moves(self) -> list[Keys]:
        """Search the turn by the goals, as the coach's shortlist goes by points alone."""
        view = self.view
        judge = Judge(view, Level.EXPERT)
        left = later_placements(view.table) + view.table.upcoming.count(PLAYER)

        def merits(lines: Sequence[LineOfPlay], early: bool = False) -> list[float]:
            if not lines:
                return []
            boards, tools = [line.board for line in lines], [line.tool for line in lines]
            chances = self._chances(view.window.pattern, boards, tools, left + early, lead=0)
            merit: list[float] = (STAR_WORTH * self._expected_stars(chances) + judge(lines, early)).tolist()
            return merit

        if all(goal.aim in BY_POINTS for goal in self.goals):
            return []
        moves, root = turn_of(view)
        return [each.keys for each in TurnSearch(moves, merits, view.table.bag).prospects(root)[:GOAL_MOVES]]

    def _aimed(self, move: WeighedMove) -> Aimed:
        shares = np.array([share for share, _end in move.endings])
        boards = [end.board for _share, end in move.endings]
        tools = [move.prospect.line.tool] * len(boards)
        left = later_placements(self.view.table)
        chances = self._chances(self.view.window.pattern, boards, tools, left, move.worth - self._par)
        if move.wins is not None:
            chances[:, [goal.aim is Aim.WIN for goal in self.goals]] = move.wins
        stars = float(shares @ self._expected_stars(chances))
        return Aimed(move.prospect.keys, move.worth, shares @ chances, stars, move)

    def _aimed_pattern(self, pattern: Pattern, worth: float) -> Aimed:
        view = self.view
        tokens = 0 if view.table.setup.solo else pattern.tokens
        board = (grid_of(view.window), encode(view.wheel), purse_of(view, tokens))
        chances = self._chances(pattern, [board], [None], later_placements(view.table), worth - self._par)
        stars = float(self._expected_stars(chances)[0])
        return Aimed((Option(Kind.PATTERN, pattern).key,), worth, chances[0], stars, None)

    def _expected_stars(self, chances: Floats) -> Floats:
        """Return the stars to expect from the goals' chances. Each star needs those before it too."""
        last_goals = np.cumsum([len(star) for star in self._stars]) - 1
        return np.asarray(chances.cumprod(axis=1)[:, last_goals].sum(axis=1))

    def _chances(
        self, pattern: Pattern, boards: Sequence[Board], tools: Sequence[int | None], left: int, lead: float
    ) -> Floats:
        """Return each goal's chance, in a row for each board. `tools` has the tool that led to each."""
        view = self.view
        cards = own_cards(view, pattern)
        place = place_of(view.table, PLAYER, left)
        ahead = net_for(cards, Level.EXPERT).sources_ahead(cards, left, place, boards)
        windows = [window_of(grid, pattern) for grid, _wheel, _purse in boards]
        doubt = max(left**_GROWTH, 0.05)

        def chance(goal: Goal) -> Floats:
            match goal.aim:
                case Objective() as card:
                    counted = isinstance(card.rule, Lines | Sets)
                    points = np.array([*map(card.points, windows)]) + ahead[:, objective_index(card)]
                    count = points / getattr(card.rule, "points", 1)
                    return _at_least(
                        goal.amount, count, doubt * (_CREDIT_SPREAD if counted else _DIAGONAL_SPREAD)
                    )
                case Aim.SECRET:
                    now = [max(card.points(window) for card in view.private) for window in windows]
                    return _at_least(goal.amount, now + ahead[:, PRIVATE], doubt * _SPREADS[Aim.SECRET])
                case Aim.GAPS:
                    gaps = np.array([len(window.gaps) for window in windows])
                    expected = gaps - ahead[:, EMPTY_CELLS] / view.table.setup.gap_cost
                    likely = _at_least(-goal.amount, -expected, doubt * _SPREADS[Aim.GAPS])
                    return np.where(gaps - left * (1 + view.table.setup.wheels) > goal.amount, 0, likely)
                case Aim.NO_TOOLS:
                    return np.array([not self._tools and tool is None for tool in tools], float)
                case Aim.TOOL:
                    pairs = zip(boards, tools, strict=True)
                    return np.array([self._tool_chance(goal.amount, *pair, left) for pair in pairs])
            needed = goal.amount if goal.aim is Aim.LEAD else 1
            return _at_least(needed, np.full(len(boards), lead), max(doubt, 1) * _LEAD_SPREAD)

        return np.column_stack([chance(goal) for goal in self.goals])

    def _tool_chance(self, wanted: int, board: Board, tool: int | None, left: int) -> float:
        """Return the chance of using a tool. It falls as the turns run out, so that none is left too late."""
        if wanted == tool or wanted in self._tools:
            return 1
        _grid, _wheel, purse = board
        cost = dict(purse.costs).get(wanted)
        if cost is None or (cost > purse.tokens and not self.view.table.setup.solo):
            return 0
        return float(1 - 2 ** (-left / 3))


def _at_least(amount: int, expected: Floats, spread: float) -> Floats:
    """Return the chance that a whole number is at least the amount, by a logistic curve."""
    return np.asarray(0.5 + 0.5 * np.tanh(0.851 * (expected - amount + 0.5) / spread))
