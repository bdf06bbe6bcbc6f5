"""Holds a table's diary against the game that the database holds."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise

from bot.service.game import Game
from rules import engine
from rules.events import Placed
from rules.state import State
from scripts.soak.diary import Diary, TurnNotes, solo_turn


class Harm(StrEnum):
    LOST = "confirmed moves lost"
    TWICE = "moves applied twice"
    STUCK = "games stuck"
    SECRET = "secrets shown"


Finding = tuple[Harm, str]


def audit(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    yield from ((Harm.TWICE, f"{button} was accepted again") for button in diary.repeats)
    yield from ((Harm.LOST, f"{button} was for a prompt already answered") for button in diary.reoffered)
    yield from _lost(diary, game, frames)
    yield from _unasked(diary, game, frames)
    yield from _secrets(diary, game, frames)


def _lost(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    for user, name in diary.patterns:
        if game.play.players[game.own_seat(user)].window.pattern.name != name:
            yield Harm.LOST, f"the pattern {name} was confirmed"
    after = {_turn_of(before): frame for before, frame in pairwise(frames)}
    for number, notes in diary.turns.items():
        frame, turn = after.get(number), game.play.turn
        choices = (
            frame.played_choices if frame else turn.choices if turn and _turn_of(game.play) == number else ()
        )
        if not _within(notes.standing, choices):
            yield Harm.LOST, f"turn {number} had {notes.standing} confirmed, but holds {choices}"
        if notes.told is None:
            continue
        if not frame or not frame.played or _by_proxy(game, frame):
            yield Harm.LOST, f"the end of turn {number} was confirmed"
        elif not _within(notes.told, _placements(frame)):
            yield Harm.LOST, f"turn {number} was said to place {notes.told}, but placed {_placements(frame)}"


def _unasked(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    """Each choice in a person's turn needs a tap of its own."""
    for before, frame in pairwise(frames):
        if frame.played and not _by_proxy(game, frame) and not engine.must_pass(before):
            tapped = diary.turns.get(_turn_of(before), TurnNotes()).tapped
            if not _within([*frame.played_choices, "end"], tapped):
                yield Harm.TWICE, f"turn {frame.played.number} holds {frame.played_choices} from {tapped}"


def _secrets(diary: Diary, game: Game, frames: Sequence[State]) -> Iterator[Finding]:
    for at, seat in enumerate(game.seats):
        versions = [state.players[at] for state in (*frames, game.play)]
        own = {objective.name for objective in versions[0].private}
        own |= {" ".join(sorted(map(str, player.wheel))) for player in versions}
        for reader, secret in diary.seen:
            if secret in own and (reader is None or reader != seat.user_id):
                yield Harm.SECRET, f"{'a rival' if reader else 'everyone'} saw seat {at}'s {secret}"


def _turn_of(state: State) -> int:
    return solo_turn(state.round, state.now.second) if state.setup.solo else state.now.number


def _by_proxy(game: Game, frame: State) -> bool:
    """Whether a computer or the clock ended the turn that led to this frame."""
    assert frame.played
    seat, number = game.seats[frame.played.seat], frame.played.number
    return seat.level is not None or number in seat.autopilot_turns or number in game.timeouts


def _placements(frame: State) -> list[tuple[str, str]]:
    assert frame.played
    return [(str(move.die), str(move.cell)) for move in frame.played.moves if isinstance(move, Placed)]


def _within(part: Sequence[object], whole: Sequence[object]) -> bool:
    """In order, though not side by side."""
    rest = iter(whole)
    return all(item in rest for item in part)
