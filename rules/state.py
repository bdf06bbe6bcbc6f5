"""Everything about a game at one moment, secrets included. Show it only through `rules.views`."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.bag import Bag
from rules.cells import Cell, Cells
from rules.dice import Dice, Die
from rules.events import Move, Played
from rules.modes import Setup
from rules.objectives import Objective
from rules.patterns import Pattern
from rules.scoring import Result
from rules.window import Window


@dataclass(frozen=True, slots=True)
class Player:
    private: tuple[Objective, ...]  # one, or two in solo
    wheel: Dice = ()
    offers: tuple[Pattern, ...] = ()  # until a pattern is chosen
    window: Window = field(default_factory=Window)
    tokens: int = 0
    latest: Cells = ()  # filled in this player's last turn


@dataclass(frozen=True, slots=True)
class Action:
    """A placement or a tool use, part of the way through its steps."""

    tool: int | None = None  # None: a plain placement
    step: int = 0
    held: Die | None = None
    origin: Cell | None = None  # where the held die was lifted from
    moved: Cells = ()  # where this tool has put dice so far
    marked: Dice = ()  # wheel dice chosen for a reroll
    rolled: bool = False  # once set, the tool is paid for


@dataclass(frozen=True, slots=True)
class Turn:
    number: int  # counted from 1 through the whole game
    seat: int
    second: bool = False
    drafted: bool = False
    took_wheel_die: bool = False
    used_tool: bool = False
    action: Action | None = None
    moves: tuple[Move, ...] = ()
    choices: tuple[str, ...] = ()  # the keys taken and not undone; they can name wheel dice


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    objectives: tuple[Objective, ...]
    tools: tuple[int, ...]
    players: tuple[Player, ...]
    bag: Bag
    starter: int  # of this round
    round: int = 0  # 0 while patterns are chosen
    pool: Dice = ()
    track: tuple[Dice, ...] = ()  # a stack for each finished round
    used_tools: tuple[int, ...] = ()
    turn: Turn | None = None  # None before the first round and after the last
    upcoming: tuple[int, ...] = ()  # the seats still to play this round
    played: Played | None = None  # the turn before this one
    played_choices: tuple[str, ...] = ()  # and its keys, for that player's review
    result: Result | None = None
    previous: "State | None" = None  # where Undo leads

    @property
    def now(self) -> Turn:
        assert self.turn, "no turn is under way"
        return self.turn

    @property
    def action(self) -> Action:
        assert self.now.action, "no action is under way"
        return self.now.action

    @property
    def held(self) -> Die:
        assert self.action.held, "no die is in hand"
        return self.action.held

    @property
    def mover(self) -> Player:
        return self.players[self.now.seat]

    @property
    def settled(self) -> "State":
        """The state before every choice that can still be undone."""
        return self.previous.settled if self.previous else self

    def tool_cost(self, tool: int) -> int:
        """In favor tokens. Solo pays with a die instead."""
        if self.setup.solo:
            return 0
        return 2 if tool in self.used_tools else 1

    def with_player(self, seat: int, **changes: Any) -> "State":
        player = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_mover(self, **changes: Any) -> "State":
        return self.with_player(self.now.seat, **changes)

    def with_turn(self, **changes: Any) -> "State":
        return replace(self, turn=replace(self.now, **changes))

    def with_action(self, **changes: Any) -> "State":
        return self.with_turn(action=replace(self.action, **changes))

    def noting(self, move: Move) -> "State":
        return self.with_turn(moves=(*self.now.moves, move))
