"""A state as versioned JSON, and back. Reading runs no rule, so a rules fix can't break a saved game.

A snapshot is a flat object, one key for each part that changes by itself. That lets the undo
history, and a game's frames, be written as only the keys that differ.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Any, TypeVar

from rules import events
from rules.cells import Cell, parse_cells
from rules.dice import Color, Die, parse_dice, write_dice
from rules.errors import Malformed
from rules.modes import ROUNDS, Deck, Mode, Setup
from rules.objectives import OBJECTIVES
from rules.patterns import Pattern
from rules.scoring import Result, Score, TieBreak
from rules.state import Action, Player, State, Turn
from rules.tools import TOOLS
from rules.window import Window

FORMAT = 1

Snapshot = dict[str, Any]
T = TypeVar("T")

_MOVES: dict[str, type[events.Move]] = {
    "place": events.Placed,
    "move": events.Moved,
    "tool": events.UsedTool,
    "pay": events.PaidDie,
    "change": events.Changed,
    "return": events.Returned,
    "pool": events.RerolledPool,
    "wheel": events.RerolledWheel,
}
_MOVE_NAMES = {kind: name for name, kind in _MOVES.items()}
_PARSERS: dict[object, Callable[[str], Any]] = {Die: Die.parse, Cell: Cell.parse, int: int}


class NewerFormat(Malformed):
    """Written by a later release."""


def encode(state: State) -> Snapshot:
    snapshot = newer = _write(state)
    undo = []
    while state.previous:
        state = state.previous
        older = _write(state)
        undo.append(difference(newer, older))
        newer = older
    return snapshot | {"undo": undo} if undo else snapshot


def decode(snapshot: Snapshot) -> State:
    """Raises `Malformed` for anything that is not a whole snapshot."""
    with _reading():
        if _whole(snapshot["format"]) > FORMAT:
            raise NewerFormat("This game was saved by a newer release. Upgrade the bot to open it.")
        history = [snapshot]
        for changes in snapshot.get("undo", ()):
            history.append(history[-1] | changes)
        state = _read(history.pop())
        while history:
            state = replace(_read(history.pop()), previous=state)
        return state


def difference(before: Mapping[str, Any], after: Snapshot) -> Snapshot:
    """The keys to lay over `before` to get `after`."""
    return {key: value for key, value in after.items() if key not in before or before[key] != value}


def decode_played(snapshot: Mapping[str, Any]) -> events.Played | None:
    """The turn that led to a snapshot. It differs in every frame, so a frame's own keys are enough."""
    with _reading():
        if not (data := snapshot["played"]):
            return None
        number, round_number, seat, moves, forced = data
        return events.Played(
            _whole(number), _whole(round_number), _whole(seat), _read_moves(moves), bool(forced)
        )


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except NewerFormat:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # Not the error's own text: it may quote a secret, and this message is logged.
        raise Malformed(f"The saved game is damaged ({type(error).__name__}).") from None


def _write(state: State) -> Snapshot:
    setup, played = state.setup, state.played
    snapshot: Snapshot = {
        "format": FORMAT,
        "setup": {
            "mode": setup.mode.value,
            "players": setup.players,
            "deck": setup.deck and setup.deck.value,
            "free_patterns": setup.free_patterns,
            "starter": setup.starter,
            "tool_count": setup.tool_count,
            "left_out_tools": list(setup.left_out_tools),
        },
        "objectives": [objective.id for objective in state.objectives],
        "tools": list(state.tools),
        "used_tools": list(state.used_tools),
        "bag": list(state.bag),
        "round": state.round,
        "starter": state.starter,
        "pool": write_dice(state.pool),
        "track": [write_dice(stack) for stack in state.track],
        "upcoming": list(state.upcoming),
        "turn": state.turn and _write_turn(state.turn),
        "played": played
        and [played.number, played.round, played.seat, _write_moves(played.moves), played.forced],
        "choices": list(state.played_choices),
        "result": state.result and _write_result(state.result),
    }
    for seat, player in enumerate(state.players):
        snapshot |= {
            f"private{seat}": [objective.id for objective in player.private],
            f"wheel{seat}": write_dice(player.wheel),
            f"offers{seat}": [_write_pattern(pattern) for pattern in player.offers],
            f"pattern{seat}": _write_pattern(player.window.pattern),
            f"window{seat}": " ".join(str(player.window).split()),
            f"tokens{seat}": player.tokens,
            f"latest{seat}": " ".join(map(str, player.latest)),
        }
    return snapshot


def _read(data: Snapshot) -> State:
    raw = data["setup"]
    setup = Setup(
        Mode(raw["mode"]),
        _whole(raw["players"]),
        _optional(Deck, raw["deck"]),
        bool(raw["free_patterns"]),
        _optional(_whole, raw["starter"]),
        _whole(raw["tool_count"]),
        _tools(raw["left_out_tools"]),
    )
    state = State(
        setup=setup,
        objectives=tuple(OBJECTIVES[name] for name in data["objectives"]),
        tools=_tools(data["tools"]),
        used_tools=_tools(data["used_tools"]),
        players=tuple(_read_player(data, seat) for seat in range(setup.players)),
        bag=tuple(_whole(count) for _, count in zip(Color, data["bag"], strict=True)),
        round=_whole(data["round"], below=ROUNDS + 1),
        starter=_whole(data["starter"], below=setup.players),
        pool=parse_dice(data["pool"]),
        track=tuple(map(parse_dice, data["track"])),
        upcoming=tuple(_whole(seat, below=setup.players) for seat in data["upcoming"]),
        turn=_optional(lambda turn: _read_turn(turn, setup), data["turn"]),
        played=decode_played(data),
        played_choices=tuple(map(str, data["choices"])),
        result=_optional(lambda result: _read_result(result, setup), data["result"]),
    )
    if [bool(state.turn), bool(state.result), any(p.offers for p in state.players)].count(True) != 1:
        raise ValueError  # it must be starting, under way or over
    return state


def _read_player(data: Snapshot, seat: int) -> Player:
    return Player(
        private=tuple(OBJECTIVES[name] for name in data[f"private{seat}"]),
        wheel=parse_dice(data[f"wheel{seat}"]),
        offers=tuple(map(_read_pattern, data[f"offers{seat}"])),
        window=Window.parse(data[f"window{seat}"], _read_pattern(data[f"pattern{seat}"])),
        tokens=_whole(data[f"tokens{seat}"]),
        latest=parse_cells(data[f"latest{seat}"]),
    )


def _write_pattern(pattern: Pattern) -> list[Any]:
    return [pattern.name, pattern.tokens, pattern.rows]


def _read_pattern(data: list[Any]) -> Pattern:
    name, tokens, rows = data
    return Pattern.parse(str(name), _whole(tokens), rows)


def _write_turn(turn: Turn) -> Snapshot:
    action = turn.action
    optional = {
        "second": turn.second,
        "drafted": turn.drafted,
        "took_wheel_die": turn.took_wheel_die,
        "used_tool": turn.used_tool,
        "moves": _write_moves(turn.moves),
        "choices": list(turn.choices),
        "action": action
        and {
            "tool": action.tool,
            "step": action.step,
            "held": action.held and str(action.held),
            "origin": action.origin and str(action.origin),
            "moved": " ".join(map(str, action.moved)),
            "marked": write_dice(action.marked),
            "rolled": action.rolled,
        },
    }
    return {"number": turn.number, "seat": turn.seat} | {
        key: value for key, value in optional.items() if value
    }


def _read_turn(data: Snapshot, setup: Setup) -> Turn:
    return Turn(
        number=_whole(data["number"]),
        seat=_whole(data["seat"], below=setup.players),
        second=bool(data.get("second")),
        drafted=bool(data.get("drafted")),
        took_wheel_die=bool(data.get("took_wheel_die")),
        used_tool=bool(data.get("used_tool")),
        action=_optional(_read_action, data.get("action")),
        moves=_read_moves(data.get("moves", ())),
        choices=tuple(map(str, data.get("choices", ()))),
    )


def _read_action(data: Snapshot) -> Action:
    return Action(
        tool=_optional(lambda number: TOOLS[number].number, data["tool"]),
        step=_whole(data["step"]),
        held=_optional(Die.parse, data["held"]),
        origin=_optional(Cell.parse, data["origin"]),
        moved=parse_cells(data["moved"]),
        marked=parse_dice(data["marked"]),
        rolled=bool(data["rolled"]),
    )


def _write_moves(moves: Iterable[events.Move]) -> list[str]:
    return [
        " ".join([_MOVE_NAMES[type(move)], *(str(getattr(move, field.name)) for field in fields(move))])
        for move in moves
    ]


def _read_moves(lines: Iterable[str]) -> tuple[events.Move, ...]:
    moves = []
    for line in lines:
        name, *words = line.split()
        kind = _MOVES[name]
        moves.append(kind(*(_PARSERS[f.type](word) for f, word in zip(fields(kind), words, strict=True))))
    return tuple(moves)


def _write_result(result: Result) -> Snapshot:
    return {
        "scores": [
            [s.tokens, s.private, list(s.public), s.empty, s.private_objective and s.private_objective.id]
            for s in result.scores
        ],
        "ranking": list(result.ranking),
        "tie_break": result.tie_break and result.tie_break.value,
        "target": result.target,
    }


def _read_result(data: Snapshot, setup: Setup) -> Result:
    scores = tuple(
        Score(
            _whole(tokens),
            _whole(private),
            tuple(map(_whole, public)),
            -_whole(-empty),
            _optional(OBJECTIVES.__getitem__, objective),
        )
        for tokens, private, public, empty, objective in data["scores"]
    )
    ranking = tuple(map(_whole, data["ranking"]))
    if len(scores) != setup.players or sorted(ranking) != list(range(setup.players)):
        raise ValueError
    return Result(scores, ranking, _optional(TieBreak, data["tie_break"]), _optional(_whole, data["target"]))


def _tools(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(TOOLS[number].number for number in numbers)


def _whole(value: object, below: int = 10_000) -> int:
    if type(value) is not int or not 0 <= value < below:
        raise ValueError
    return value


def _optional(read: Callable[[Any], T], value: object) -> T | None:
    return None if value is None else read(value)
