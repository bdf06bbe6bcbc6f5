"""A turn's keys, tried in the real engine and written down as instructions."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.computer.coach.advice import PASS, Instruction
from bot.computer.known_cards import UnknownCard
from rules import actions, engine, steps
from rules.chance import SeededChance
from rules.language import N_
from rules.options import Kind, Option
from rules.patterns import Pattern
from rules.state import State
from rules.tools import TOOLS
from rules.views import SeatView, imagine
from rules.window import Window


@dataclass(frozen=True, slots=True)
class Rehearsal:
    """A turn as far as its end or its roll, whose luck is no part of the choice."""

    start: State
    stop: State
    instructions: tuple[Instruction, ...]

    @property
    def before(self) -> Window:
        return _whole_window(self.start)

    @property
    def after(self) -> Window:
        return _whole_window(self.stop)

    @property
    def rolls(self) -> bool:
        return self.stop.now.action is not None

    @property
    def tool(self) -> int | None:
        """Return the tool that the move begins, if any."""
        begun = self.stop.now.choices[len(self.start.now.choices) :]
        return next((tool for tool in self.start.tools if Option(Kind.TOOL, tool).key in begun), None)


def instructions(view: SeatView, keys: Sequence[str]) -> tuple[Instruction, ...]:
    """Return the instructions for a turn, or for a choice of pattern."""
    if view.offers:
        return (Instruction(N_("Take {pattern}"), pattern=chosen(view, keys)),)
    return rehearse(view, keys).instructions


def chosen(view: SeatView, keys: Sequence[str]) -> Pattern:
    return next(pattern for pattern in view.offers if Option(Kind.PATTERN, pattern).key in keys)


def rehearse(view: SeatView, keys: Sequence[str]) -> Rehearsal:
    start = state = imagine(view)
    told: list[Instruction] = []
    for key in keys:
        if key == Kind.END:
            break
        option = engine.offered(state, view.seat, key)
        instruction = _instruction(state, option)
        if option.kind is Kind.DONE and not told:
            told.append(Instruction(N_("Move no second die")))
        elif instruction:
            told.append(instruction)
        if key == Kind.ROLL:
            break
        state, _ = engine.choose(state, view.seat, key, SeededChance(0))
    if not told:
        told.append(Instruction(N_("End your turn")) if start.now.moves else PASS)
    return Rehearsal(start, state, tuple(told))


def _instruction(state: State, option: Option) -> Instruction | None:
    """Return the option's instruction, or None for a pick that the next instruction names anyway."""
    if option.kind is Kind.TOOL:
        return Instruction(N_("Use {tool}"), tool=TOOLS[option.number].name)
    if not state.now.action:
        return None
    step, action = actions.current_step(state), state.action
    match step:
        case steps.PayWithDie():
            return Instruction(N_("Pay with {die}"), (option.die,), spends=True)
        case steps.PickPoolDie():
            if any(isinstance(later, steps.Flip) for later in actions.steps(state, action.tool)):
                return Instruction(N_("Flip {die}"), (option.die,))
            return None if _only_placed(state) else Instruction(N_("Take {die}"), (option.die,))
        case steps.Lift():
            return None
        case steps.Nudge() | steps.ChooseValue():
            # Translators: "It" is the die in the player's hand.
            return Instruction(N_("Turn it to {value}"), value=option.number)
        case steps.TradeWithWheel():
            # Translators: "It" is the die in the player's hand.
            return Instruction(N_("Trade it for your wheel's {die}"), (option.die,))
        case steps.TradeWithTrack():
            # Translators: "It" is the die in the player's hand.
            return Instruction(N_("Trade it for the round track's {die}"), (option.die,))
        case steps.Place() if option.kind is Kind.RETURN:
            return Instruction(N_("Put {die} in the pool"), (state.held,))
        case steps.Place() if action.origin:
            return Instruction(N_("Move {die} {origin}→{cell}"), (state.held,), option.cell, action.origin)
        case steps.Place() if not action.tool and state.now.choices[-1].startswith(Kind.WHEEL_DIE):
            return Instruction(N_("Place {die} from your wheel on {cell}"), (state.held,), option.cell)
        case steps.Place():
            return Instruction(N_("Place {die} on {cell}"), (state.held,), option.cell)
        case steps.Reroll():
            return Instruction(N_("Reroll {die}"), (state.held,), spends=True)
        case steps.Redraw():
            return Instruction(N_("Swap {die} for a die from the bag"), (state.held,), spends=True)
        case steps.RerollPool():
            return Instruction(N_("Reroll the pool"))
        case steps.RerollWheel() if option.kind is Kind.ROLL:
            return Instruction(N_("Reroll {dice} in your wheel"), action.marked)
        case steps.RerollWheel():
            return None
    raise UnknownCard(f"step {type(step).__name__}")


def _only_placed(state: State) -> bool:
    """Return whether the die about to be taken is next put down or rolled, which names it anyway."""
    following = actions.steps(state, state.action.tool)[state.action.step + 1]
    return isinstance(following, steps.Place | steps.Roll)


def _whole_window(state: State) -> Window:
    """Return the mover's window, with any lifted die back on its cell."""
    action, window = state.now.action, state.mover.window
    return window.put(action.origin, action.held) if action and action.origin else window


def lifts(keys: Sequence[str]) -> tuple[str, ...]:
    """Return the keys that lift a placed die."""
    return tuple(key for key in keys if key.startswith(f"{Kind.PLACED_DIE}:"))
