"""A second try at a turn. It is stored nowhere: each button holds the choices that lead to it."""

import string
from typing import NamedTuple

from bot.computer.coach.advice import Keys
from rules import engine
from rules.chance import SeededChance
from rules.options import Kind
from rules.views import SeatView, imagine, seat_view

LETTERS = string.digits + string.ascii_letters  # one for each option of a decision, as an id has little room


class Attempt(NamedTuple):
    view: SeatView
    path: str  # that leads to the view, with nothing that was undone
    keys: Keys | None  # once the move is made: as far as its end, its roll or its pattern


def follow(start: SeatView, path: str) -> Attempt | None:
    """None if the path leads nowhere."""
    state, letters = imagine(start), ""
    for letter in path:
        decision = engine.decision(state, start.seat)
        if decision is None or letter not in LETTERS[: len(decision.options)]:
            return None
        option, made = decision.options[LETTERS.index(letter)], state.turn.choices if state.turn else ()
        if option.kind in (Kind.END, Kind.ROLL, Kind.PATTERN):
            return Attempt(seat_view(state, start.seat), letters, (*made, option.key))
        state = engine.choose(state, start.seat, option.key, SeededChance(0))[0]
        letters = (letters + letter)[: len(state.now.choices)]
    return Attempt(seat_view(state, start.seat), letters, None)


def onward(attempt: Attempt, key: str) -> str:
    """The path with one more choice. One that isn't on offer, as on a disabled button, changes nothing."""
    assert attempt.view.decision
    keys = attempt.view.decision.keys
    return attempt.path + (LETTERS[keys.index(key)] if key in keys else f"~{key}")
