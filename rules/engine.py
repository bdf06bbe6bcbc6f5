"""The one way to play: `decision` says what a seat may do, and `choose` does it."""

from dataclasses import replace

from rules import actions, rounds
from rules.cells import Cell
from rules.chance import Chance
from rules.errors import Illegal
from rules.events import Event
from rules.language import N_, _
from rules.options import END, UNDO, Decision, Kind, Option
from rules.patterns import Pattern
from rules.state import State
from rules.tools import TOOLS
from rules.window import Window

# The key says whether a die can be taken from the pool, and whether one can be taken from the wheel.
_TAKE_PROMPTS = {
    (True, False): (N_("Take a die from the pool."), N_("Take a die from the pool, or end your turn.")),
    (False, True): (N_("Take a die from your wheel."), N_("Take a die from your wheel, or end your turn.")),
    (True, True): (
        N_("Take a die from the pool or your wheel."),
        N_("Take a die from the pool or your wheel, or end your turn."),
    ),
}


def waiting_for(state: State) -> tuple[int, ...]:
    """Return the seats that must decide: those without a pattern, or the one to move, or none at the end."""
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
    """Return the next state and what happened. Raise `Illegal`, with the reason, if `key` is not offered."""
    option = offered(state, seat, key)
    if option.kind is Kind.PATTERN:
        return _take_pattern(state, seat, option.pattern, chance), ()
    if option == UNDO:
        assert state.previous
        return state.previous, ()
    if option == END:
        after = rounds.end_turn(state, chance, forced=not state.setup.secret_wheels and must_pass(state))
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
    """Return whether the player to move has done nothing, and can do nothing."""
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
        if actions.leads_somewhere(state, option):
            return None
        return _("The tool could not be finished from there.")
    return actions.why_not_begin(state, option)


def offered(state: State, seat: int, key: str) -> Option:
    """Return the option that has this key. Raise `Illegal`, with the reason, if it is not offered."""
    if state.result:
        raise Illegal(_("The game is over."))
    if seat not in waiting_for(state):
        raise Illegal(_("It isn't your turn.") if state.turn else _("You have already chosen your pattern."))
    option = next((option for option in _candidates(state, seat) if option.key == key), None)
    if option is None:
        raise Illegal(_why_absent(state, key))
    reason = _objection(state, option)
    if reason:
        raise Illegal(reason)
    return option


def why_not_cell(state: State, cell: Cell) -> str:
    """Tell the mover why they can neither place a die on that cell now, nor lift one from it."""
    if not state.now.action:
        return _("You have no die in hand.")
    reason = actions.current_step(state).why_not(state, cell)
    return reason or _("The tool could not be finished from there.")


def _why_absent(state: State, key: str) -> str:
    if not state.turn:
        return _("Choose one of your patterns first.")
    if key == UNDO.key:
        return _("A roll can't be undone.") if state.turn.choices else _("There is nothing to undo.")
    kind, _colon, target = key.partition(":")
    if not state.turn.action:
        if kind == Kind.CELL:
            return _("Take a die first.")
        reason = actions.TAKE_DIE[Kind(kind)].blocked(state) if kind in actions.TAKE_DIE else None
        return reason or _("That isn't on the table.")
    step = actions.current_step(state)
    reason = step.why_not(state, Cell[target]) if kind == Kind.CELL and target in Cell.__members__ else None
    # Translators: {prompt} is a whole sentence that says what to do next.
    return reason or _("Finish what you began first. {prompt}").format(prompt=step.prompt(state))


def _prompt(state: State, options: list[Option]) -> str:
    if not state.turn:
        return _("Choose your window pattern.")
    action = state.turn.action
    if action:
        asked = actions.current_step(state).prompt(state)
        if not action.tool:
            return asked
        # Translators: a tool card's name, then a whole sentence that says what to do next.
        return _("{tool}: {prompt}").format(tool=_(TOOLS[action.tool].name), prompt=asked)
    kinds = {option.kind for option in options}
    prompts = _TAKE_PROMPTS.get((Kind.POOL_DIE in kinds, Kind.WHEEL_DIE in kinds))
    if prompts:
        at_first, after_a_move = prompts
        return _(after_a_move if state.turn.moves else at_first)
    if state.turn.moves:
        return _("Happy? End your turn.")
    if Kind.TOOL in kinds:
        return _("No die fits your window. Use a tool, or pass.")
    return _("No die fits: pass.")


def _start_of_action(state: State) -> State:
    """Return where Undo leads from a finished action: to before it began, or to just after its roll."""
    while state.now.action and state.previous:
        state = state.previous
    return state


def _take_pattern(state: State, seat: int, pattern: Pattern, chance: Chance) -> State:
    tokens = 0 if state.setup.solo else pattern.tokens
    state = state.with_player(seat, offers=(), window=Window(pattern), tokens=tokens)
    return state if waiting_for(state) else rounds.begin_round(state, chance)
