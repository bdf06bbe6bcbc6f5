"""The one way to play: `decision` says what a seat may do, and `choose` does it."""

from dataclasses import replace

from rules import actions, rounds
from rules.cells import Cell
from rules.chance import Chance
from rules.errors import Illegal
from rules.events import Event
from rules.options import END, UNDO, Decision, Kind, Option
from rules.patterns import Pattern
from rules.state import State
from rules.tools import TOOLS
from rules.window import Window


def waiting_for(state: State) -> tuple[int, ...]:
    """The seats with something to decide: all who lack a pattern, then the one to move, at last none."""
    if state.turn:
        return (state.turn.seat,)
    return tuple(seat for seat, player in enumerate(state.players) if player.offers)


def decision(state: State, seat: int) -> Decision | None:
    if seat not in waiting_for(state):
        return None
    options, refused = [], []
    for option in _candidates(state, seat):
        reason = _objection(state, option)
        if reason is None:
            options.append(option)
        elif not state.now.action:
            refused.append((option, reason))
    return Decision(_prompt(state, options), tuple(options), tuple(refused))


def choose(state: State, seat: int, key: str, chance: Chance) -> tuple[State, tuple[Event, ...]]:
    """The next state and what happened. Raises `Illegal`, with the reason, if `key` was not offered."""
    option = _offered(state, seat, key)
    if option.kind is Kind.PATTERN:
        return _take_pattern(state, seat, option.pattern, chance), ()
    if option == UNDO:
        assert state.previous
        return state.previous, ()
    if option == END:
        after = rounds.end_turn(state, chance, forced=not state.setup.wheels and must_pass(state))
        assert after.played
        return after, (after.played,)

    if option.kind is Kind.ROLL:
        after, previous = actions.roll(state, chance), None
    else:
        after = actions.take(state, option) if state.now.action else actions.begin(state, option)
        previous = state if after.now.action else _start_of_action(state)
    after = replace(after.with_turn(choices=(*state.now.choices, key)), previous=previous)
    return after, after.now.moves[len(state.now.moves) :]


def must_pass(state: State) -> bool:
    """Whether the player to move has done nothing, and can do nothing."""
    if not state.turn or state.turn.choices:
        return False
    return all(option == END or _objection(state, option) for option in _candidates(state, state.turn.seat))


def _candidates(state: State, seat: int) -> list[Option]:
    if not state.turn:
        return [Option(Kind.PATTERN, pattern) for pattern in state.players[seat].offers]
    undo = [UNDO] if state.previous else []
    if state.turn.action:
        return [*actions.current_step(state).options(state), *undo]
    dice = [option for step in actions.TAKE_DIE.values() for option in step.options(state)]
    return [*dice, *(Option(Kind.TOOL, tool) for tool in state.tools), *undo, END]


def _objection(state: State, option: Option) -> str | None:
    if option.kind in (Kind.PATTERN, Kind.UNDO, Kind.END):
        return None
    if state.now.action:
        return (
            None if actions.leads_somewhere(state, option) else "The tool could not be finished from there."
        )
    return actions.why_not_begin(state, option)


def _offered(state: State, seat: int, key: str) -> Option:
    if state.result:
        raise Illegal("The game is over.")
    if seat not in waiting_for(state):
        raise Illegal("It isn't your turn." if state.turn else "You have already chosen your pattern.")
    option = next((option for option in _candidates(state, seat) if option.key == key), None)
    if option is None:
        raise Illegal(_why_absent(state, key))
    if reason := _objection(state, option):
        raise Illegal(reason)
    return option


def _why_absent(state: State, key: str) -> str:
    if not state.turn:
        return "Choose one of your patterns first."
    if key == UNDO.key:
        return "A roll can't be undone." if state.turn.choices else "There is nothing to undo."
    kind, _, target = key.partition(":")
    if not state.turn.action:
        if kind in actions.TAKE_DIE and (reason := actions.TAKE_DIE[Kind(kind)].blocked(state)):
            return reason
        return "Take a die first." if kind == Kind.CELL else "That isn't on the table."
    step = actions.current_step(state)
    reason = step.why_not(state, Cell[target]) if kind == Kind.CELL and target in Cell.__members__ else None
    return reason or f"Finish what you began first. {step.prompt(state)}"


def _prompt(state: State, options: list[Option]) -> str:
    if not state.turn:
        return "Choose your window pattern."
    if action := state.turn.action:
        asked = actions.current_step(state).prompt(state)
        return f"{TOOLS[action.tool].name}: {asked}" if action.tool else asked
    kinds = {option.kind for option in options}
    sources = [
        name for kind, name in ((Kind.POOL_DIE, "the pool"), (Kind.WHEEL_DIE, "your wheel")) if kind in kinds
    ]
    if not state.turn.moves:
        if sources:
            return f"Take a die from {' or '.join(sources)}."
        return "No die fits your window. Use a tool, or pass." if Kind.TOOL in kinds else "No die fits: pass."
    return (
        f"Take a die from {' or '.join(sources)}, or end your turn." if sources else "Happy? End your turn."
    )


def _start_of_action(state: State) -> State:
    """Undo takes a finished action back whole, as far as its roll."""
    while state.now.action and state.previous:
        state = state.previous
    return state


def _take_pattern(state: State, seat: int, pattern: Pattern, chance: Chance) -> State:
    tokens = 0 if state.setup.solo else pattern.tokens
    state = state.with_player(seat, offers=(), window=Window(pattern), tokens=tokens)
    return state if waiting_for(state) else rounds.begin_round(state, chance)
