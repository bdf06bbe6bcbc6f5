"""Positions for the computers' tests."""

from dataclasses import replace
from functools import cache

from bot.computer.players import plan
from rules.modes import Mode, Setup
from rules.objectives import OBJECTIVES
from rules.state import Turn
from rules.tools import TOOLS
from rules.views import seat_view
from tests.support.positions import position, random_game

SETUPS = (Setup(), Setup(Mode.EXPANSION, 3), Setup(Mode.WHEELS), Setup(Mode.SOLO, 1))

# Only D5 is empty. It takes neither red nor purple, and neither a 2 nor a 5.
ONE_GAP = ("G1 B2 P3 R4 Y5", "P4 R5 Y6 G1 B3", "Y2 G3 B4 P6 R5", "R6 Y1 G5 P2 ..")


@cache
def states_with(tool):
    """Every state with a turn under way, of random games with this one tool."""
    setups = [setup for setup in SETUPS if setup.mode in TOOLS[tool].modes]
    chosen = dict.fromkeys((setups[tool % len(setups)], setups[-1]))
    return [state for setup in chosen for state in random_game(setup, tool, tool) if state.turn]


def view_of(state):
    return seat_view(state, state.turn.seat)


def planned(state, name="hard"):
    return " ".join(plan(name, view_of(state)))


def last_turn(*rows, objectives=(), private="private_blue", **rest):
    """Seat 0 has the game's last turn, where every value is an exact score."""
    state = position(*rows, **rest)
    state = replace(
        state,
        round=10,
        objectives=tuple(OBJECTIVES[name] for name in objectives),
        turn=Turn(40, 0, second=not state.setup.wheels),
        upcoming=(),
    )
    return state.with_mover(private=(OBJECTIVES[private],))
