"""Shorthand for writing a position and playing from it."""

import random
from dataclasses import replace

from rules.chance import SeededChance
from rules.dice import in_order, parse_dice
from rules.engine import choose, decision, waiting_for
from rules.modes import Mode, Setup
from rules.patterns import Pattern
from rules.setup import deal
from rules.state import Turn
from rules.window import Window

EMPTY_ROW = ".. .. .. .. .."


def window(*rows, pattern="..... ..... ..... ....."):
    return Window.parse(" ".join(rows + (EMPTY_ROW,) * (4 - len(rows))), Pattern.parse("Test", 4, pattern))


def started(setup, seed=0):
    """Round 1, after everyone has taken their first pattern."""
    chance = SeededChance(seed)
    state = deal(setup, chance)
    for seat in range(setup.players):
        state, _ = choose(state, seat, decision(state, seat).keys[0], chance)
    return state


def position(*rows, pool="R1", tool=1, track=(), wheel=None, second=False, tokens=4, mode=None, **printed):
    """Seat 0 to move, with one tool on the table."""
    mode = mode or (Mode.WHEELS if wheel is not None else Mode.CLASSIC)
    state = started(Setup(mode, 1 if mode is Mode.SOLO else 2, starter=0))
    state = replace(
        state, pool=in_order(parse_dice(pool)), tools=(tool,), track=tuple(map(parse_dice, track))
    )
    if second:
        state = replace(state, turn=Turn(4, 0, second=True), upcoming=())
    tokens = 0 if mode is Mode.SOLO else tokens
    return state.with_mover(window=window(*rows, **printed), tokens=tokens, wheel=parse_dice(wheel or ""))


class Loaded(random.Random):
    """A chance whose every die shows one value."""

    def __init__(self, value):
        super().__init__(0)
        self.value = value

    def stream(self, purpose, round_number):
        return self

    def choice(self, values):
        return self.value


def play(state, *keys, chance=None):
    for key in keys:
        state, _ = choose(state, waiting_for(state)[0], key, chance or SeededChance(0))
    return state


def offered(state, kind):
    """The targets on offer of one kind, as text."""
    return " ".join(str(o.target) for o in decision(state, waiting_for(state)[0]).options if o.kind == kind)


def refusal(state, key):
    return {option.key: why for option, why in decision(state, state.turn.seat).refused}[key]


def random_game(setup, seed, tool=None):
    """Every state of a game played at random, from the deal to the result."""
    chance, rng = SeededChance(seed), random.Random(seed)
    state = deal(setup, chance)
    if tool:
        state = replace(state, tools=(tool,))
    yield state
    while seats := waiting_for(state):
        seat = rng.choice(seats)
        keys = decision(state, seat).keys
        assert keys, "a dead end"
        key = rng.choices(keys, [0.1 if key in ("end", "undo") else 1 for key in keys])[0]
        state, _ = choose(state, seat, key, chance)
        yield state


def frames(setup, seed):
    """The states that a store keeps: the start of each turn, and the end."""
    kept = []
    for state in random_game(setup, seed):
        if state.round and (not kept or state.played != kept[-1].played):
            kept.append(state)
    return kept
