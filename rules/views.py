"""What can be seen of a game. Screens, pictures and computer players all start from a view."""

from dataclasses import dataclass

from rules import engine
from rules.bag import Bag
from rules.cells import Cell, Cells
from rules.dice import Dice, Die, target_of
from rules.events import Move
from rules.modes import Setup
from rules.objectives import Objective
from rules.options import Decision, Kind
from rules.patterns import Pattern
from rules.scoring import Result, Score, score
from rules.state import Player, State, Turn
from rules.tools import TOOLS, Tool
from rules.window import Window


@dataclass(frozen=True, slots=True)
class PublicSeat:
    window: Window  # This is blank until everyone has chosen a pattern.
    tokens: int
    latest: Cells
    ready: bool  # The player has chosen a pattern.
    points: int  # These are the points from the public objectives so far.
    open_wheel: Dice = ()  # This is empty unless the table plays with its wheels open.


@dataclass(frozen=True, slots=True)
class ToolOnTable:
    tool: Tool
    cost: int  # This is in favor tokens, and 0 in solo.
    used: bool


@dataclass(frozen=True, slots=True)
class PublicView:
    """The table as everyone sees it. No field here can hold a private objective or a secret wheel."""

    setup: Setup
    objectives: tuple[Objective, ...]
    tools: tuple[ToolOnTable, ...]
    seats: tuple[PublicSeat, ...]
    bag: Bag
    round: int  # This is 0 while patterns are chosen.
    starter: int
    pool: Dice
    track: tuple[Dice, ...]
    mover: int | None
    turn_number: int  # This is 0 when nobody is to move.
    second_turn: bool
    upcoming: tuple[int, ...]

    @property
    def target(self) -> int:
        return target_of(self.track)


@dataclass(frozen=True, slots=True)
class SeatView:
    """The table as one player knows it, their own unfinished turn included."""

    table: PublicView
    seat: int
    private: tuple[Objective, ...]
    wheel: Dice
    offers: tuple[Pattern, ...]
    window: Window
    tokens: int
    turn: Turn | None  # This is set only in this seat's own turn.
    decision: Decision | None

    @property
    def held(self) -> Die | None:
        """The die in hand, once it has a value."""
        return self.turn.action.held if self.turn and self.turn.action and not self._value_is_open else None

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of this turn so far. Drawing a die is one only when its value has been chosen."""
        made = self.turn.moves if self.turn else ()
        return made[:-1] if self._value_is_open else made

    @property
    def _value_is_open(self) -> bool:
        """Whether a die has come from the bag, and the value that it happens to show doesn't count."""
        rolled = self.turn and self.turn.action and self.turn.action.rolled
        return bool(rolled and self.decision and self.decision.of(Kind.VALUE))

    @property
    def origin(self) -> Cell | None:
        return self.turn.action.origin if self.turn and self.turn.action else None

    @property
    def score(self) -> Score:
        """The seat's score if the game ended now."""
        return self.score_of(self.window)

    def gain(self, cell: Cell) -> int:
        """Return the objective points that the held die would win, or lose by moving, on this cell."""
        before = self.score_of(self.window.put(self.origin, self.held) if self.origin else self.window)
        after = self.score_of(self.window.put(cell, self.held))
        return after.earned - before.earned

    def score_of(self, window: Window) -> Score:
        return score(window, self.table.objectives, self.private, self.tokens, self.table.setup.gap_cost)


@dataclass(frozen=True, slots=True)
class FinalView:
    """A finished game, with the private objectives turned face up."""

    table: PublicView
    result: Result
    private: tuple[tuple[Objective, ...], ...]  # These are in seat order.


def public_view(state: State) -> PublicView:
    """Return the table without the moves that can be undone, so a wheel die taken back stays secret."""
    return _table(state.settled)


def seat_view(state: State, seat: int) -> SeatView:
    turn = state.turn if state.turn and state.turn.seat == seat else None
    player = state.players[seat]
    return SeatView(
        table=_table(state) if turn else public_view(state),
        seat=seat,
        private=player.private,
        wheel=player.wheel,
        offers=player.offers,
        window=player.window,
        tokens=player.tokens,
        turn=turn,
        decision=engine.decision(state, seat),
    )


def final_view(state: State) -> FinalView:
    assert state.result, "the secrets stay hidden until the end"
    return FinalView(_table(state), state.result, tuple(player.private for player in state.players))


def imagine(view: SeatView) -> State:
    """Return a state to try moves in, made of what the seat knows. Its rivals have no secrets there."""
    table = view.table
    players = [Player((), window=seat.window, tokens=seat.tokens, latest=seat.latest) for seat in table.seats]
    players[view.seat] = Player(view.private, view.wheel, view.offers, view.window, view.tokens)
    return State(
        setup=table.setup,
        objectives=table.objectives,
        tools=tuple(card.tool.number for card in table.tools),
        players=tuple(players),
        bag=table.bag,
        starter=table.starter,
        round=table.round,
        pool=table.pool,
        track=table.track,
        used_tools=tuple(card.tool.number for card in table.tools if card.used),
        turn=view.turn,
        upcoming=table.upcoming,
    )


def _table(state: State) -> PublicView:
    turn = state.turn
    return PublicView(
        setup=state.setup,
        objectives=state.objectives,
        tools=tuple(ToolOnTable(TOOLS[n], state.tool_cost(n), n in state.used_tools) for n in state.tools),
        seats=tuple(_seat(state, player) for player in state.players),
        bag=state.bag,
        round=state.round,
        starter=state.starter,
        pool=state.pool,
        track=state.track,
        mover=turn.seat if turn else None,
        turn_number=turn.number if turn else 0,
        second_turn=turn.second if turn else False,
        upcoming=state.upcoming,
    )


def _seat(state: State, player: Player) -> PublicSeat:
    window, tokens = (player.window, player.tokens) if state.round else (Window(), 0)
    points = sum(objective.points(window) for objective in state.objectives)
    wheel = player.wheel if state.setup.open_wheels else ()
    return PublicSeat(window, tokens, player.latest, not player.offers, points, wheel)
