"""Computers against each other, through the real engine."""

from collections.abc import Sequence

from bot.computer.players import plan
from rules.chance import Chance
from rules.engine import choose, waiting_for
from rules.state import State
from rules.views import seat_view


def play_out(state: State, names: Sequence[str], chance: Chance) -> State:
    """Play a dealt game to its end, with one name for each seat."""
    while seats := waiting_for(state):
        for key in plan(names[seats[0]], seat_view(state, seats[0])):
            state, _ = choose(state, seats[0], key, chance)
    return state
