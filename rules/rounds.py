"""The order of play: from one turn to the next, round after round, to the result."""

from dataclasses import replace

from rules.bag import draw
from rules.chance import Chance
from rules.dice import target_of
from rules.events import Moved, Placed, Played
from rules.modes import ROUNDS
from rules.scoring import Result, rank, score
from rules.state import State, Turn


def begin_round(state: State, chance: Chance) -> State:
    number, players = state.round + 1, state.setup.players
    starter = (state.starter + 1) % players if state.round else state.starter
    order = tuple((starter + offset) % players for offset in range(players))
    bag, pool = draw(state.bag, state.setup.pool_size, chance.stream("pool", number))
    upcoming = order if state.setup.wheels else order + order[::-1]
    return _begin_turn(replace(state, round=number, starter=starter, bag=bag, pool=pool, upcoming=upcoming))


def end_turn(state: State, chance: Chance, forced: bool) -> State:
    turn = state.now
    latest = tuple(move.cell for move in turn.moves if isinstance(move, Placed | Moved))
    state = replace(
        state.with_mover(latest=tuple(cell for cell in dict.fromkeys(latest) if state.mover.window[cell])),
        played=Played(turn.number, state.round, turn.seat, turn.moves, forced),
        played_choices=turn.choices,
        turn=None,
        previous=None,
    )
    if state.upcoming:
        return _begin_turn(state)
    state = replace(state, track=(*state.track, state.pool), pool=())
    return begin_round(state, chance) if state.round < ROUNDS else replace(state, result=_result(state))


def _begin_turn(state: State) -> State:
    seat, *rest = state.upcoming
    number = state.played.number + 1 if state.played else 1
    second = not state.setup.wheels and seat not in rest
    return replace(state, turn=Turn(number, seat, second), upcoming=tuple(rest))


def _result(state: State) -> Result:
    scores = tuple(
        score(player.window, state.objectives, player.private, player.tokens, state.setup.gap_cost)
        for player in state.players
    )
    if state.setup.solo:
        return Result(scores, (0,), target=target_of(state.track))
    return rank(scores, state.starter)
