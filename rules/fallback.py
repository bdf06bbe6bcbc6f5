"""Plain legal play for when nobody is choosing: a clock has run out, or a computer has failed."""

from rules.options import END, UNDO, Decision, Kind
from rules.state import State


def can_put_down(state: State) -> bool:
    """Whether an action is under way and can still be undone, because nothing in it was rolled."""
    return bool(state.turn and state.turn.action and not state.turn.action.rolled)


def wrap_up(state: State, decision: Decision) -> str:
    """The next key on the shortest way out of a turn. Finished actions are kept."""
    if can_put_down(state):
        return UNDO.key
    if easiest := decision.of(Kind.PATTERN):
        return min(easiest, key=lambda option: option.pattern.tokens).key
    return (END if END in decision.options else decision.options[0]).key


def simple_move(state: State, decision: Decision) -> str:
    """The next key of a turn that places any die that fits, and uses no tool."""
    placing = state.turn and not (state.turn.action and state.turn.action.tool)
    found = decision.of(Kind.POOL_DIE, Kind.WHEEL_DIE, Kind.CELL) if placing else ()
    return found[0].key if found else wrap_up(state, decision)
