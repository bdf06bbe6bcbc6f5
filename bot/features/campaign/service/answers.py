"""A stored way to three stars for each level, which `python -m scripts.campaign solve` writes."""

import json
from collections.abc import Iterator
from functools import cache

from bot.features.campaign.service.goals import PLAYER
from bot.features.campaign.service.levels import DATA, LEVELS, CampaignLevel
from rules import engine
from rules.state import State

FILE = "answers.json"
BETWEEN_KEYS = ","

Keys = tuple[str, ...]


@cache
def stored() -> dict[str, list[Keys]]:
    """By level: every seat's keys in the order of play, cut after each turn, roll and pattern."""
    answers = json.loads((DATA / FILE).read_bytes())
    return {level: [tuple(move.split(BETWEEN_KEYS)) for move in moves] for level, moves in answers.items()}


def steps(level: CampaignLevel) -> Iterator[tuple[State, Keys]]:
    """Each state along the answer, with the keys that are left of its move."""
    state = level.opening()
    for move in stored().get(level.id, ()):
        for at, key in enumerate(move):
            yield state, move[at:]
            state = engine.choose(state, engine.waiting_for(state)[0], key, level.chance)[0]


def known_move(level_id: str, state: State) -> Keys | None:
    """In a puzzle that is still on the way to its answer. The coach can't see the last round's dice."""
    level = LEVELS.get(level_id)
    along = steps(level) if level and level.position else ()
    return next((keys for known, keys in along if _standing(known) == _standing(state)), None)


def _standing(state: State) -> object:
    turn = state.now
    return turn.number, turn.choices, state.pool, state.track, state.used_tools, state.players[PLAYER].window
