"""The stored ways to three stars, which `python -m scripts.campaign solve` writes."""

import json
from collections.abc import Iterator
from functools import cache

from bot.features.campaign.service.goals import PLAYER
from bot.features.campaign.service.levels import DATA, CampaignLevel
from rules import engine
from rules.dice import in_order, on_track
from rules.state import State

FILE = "answers.json"
BETWEEN_MOVES = "; "
BETWEEN_KEYS = ", "

Keys = tuple[str, ...]
Way = tuple[Keys, ...]  # It has every seat's keys in order, cut after each turn, roll and pattern.


@cache
def stored() -> dict[str, list[Way]]:
    """Return each level's ways. A puzzle's cover every position from which three stars can be won."""
    return {
        level: [tuple(tuple(move.split(BETWEEN_KEYS)) for move in way.split(BETWEEN_MOVES)) for way in ways]
        for level, ways in json.loads((DATA / FILE).read_bytes()).items()
    }


def steps(level: CampaignLevel, number: int = 0) -> Iterator[tuple[State, Keys]]:
    """Yield each state along one of the level's ways, with the keys that are left of that move."""
    state = level.opening()
    for move in stored()[level.id][number]:
        for at, key in enumerate(move):
            yield state, move[at:]
            state = engine.choose(state, engine.waiting_for(state)[0], key, level.chance)[0]


def next_move(level: CampaignLevel, state: State) -> Keys | None:
    """Return the next move of a stored way, if the game is on one."""
    return _moves(level).get(_position(state))


@cache
def _moves(level: CampaignLevel) -> dict[object, Keys]:
    numbers = reversed(range(len(stored().get(level.id, ()))))
    every_step = (step for number in numbers for step in steps(level, number))
    return {_position(state): keys for state, keys in every_step if engine.waiting_for(state)[0] == PLAYER}


def _position(state: State) -> object:
    if state.turn is None:
        return state.players[PLAYER].offers
    track = in_order(on_track(state.track))
    seats = tuple((player.window, player.tokens, player.wheel) for player in state.players)
    return state.now.number, state.now.choices, state.pool, track, seats, state.used_tools
