"""The stored ways to three stars, which `python -m scripts.campaign solve` writes."""

import json
from collections.abc import Iterator
from functools import cache

from bot.features.campaign.service.goals import PLAYER
from bot.features.campaign.service.levels import DATA, CampaignLevel
from rules import engine
from rules.dice import in_order
from rules.state import State

FILE = "answers.json"
BETWEEN_MOVES, BETWEEN_KEYS = "; ", ", "

Keys = tuple[str, ...]
Way = tuple[Keys, ...]  # every seat's keys in the order of play, cut after each turn, roll and pattern


@cache
def stored() -> dict[str, list[Way]]:
    """By level. A puzzle's pass through every position from which its three stars can be won."""
    return {
        level: [tuple(tuple(move.split(BETWEEN_KEYS)) for move in way.split(BETWEEN_MOVES)) for way in ways]
        for level, ways in json.loads((DATA / FILE).read_bytes()).items()
    }


def steps(level: CampaignLevel, number: int = 0) -> Iterator[tuple[State, Keys]]:
    """Each state along one of its ways, with the keys that are left of that move."""
    state = level.opening()
    for move in stored()[level.id][number]:
        for at, key in enumerate(move):
            yield state, move[at:]
            state = engine.choose(state, engine.waiting_for(state)[0], key, level.chance)[0]


def next_move(puzzle: CampaignLevel, state: State) -> Keys | None:
    return _moves(puzzle).get(_standing(state))


@cache
def _moves(puzzle: CampaignLevel) -> dict[object, Keys]:
    numbers = reversed(range(len(stored().get(puzzle.id, ()))))
    return {_standing(state): keys for number in numbers for state, keys in steps(puzzle, number)}


def _standing(state: State) -> object:
    track = in_order(die for stack in state.track for die in stack)
    own = state.players[PLAYER].window, state.used_tools
    return state.now.number, state.now.choices, state.pool, track, own
