"""A turn's keys, tried in the real engine and put into a player's words."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import actions, engine, steps
from rules.chance import SeededChance
from rules.dice import write_dice
from rules.options import Kind
from rules.state import State
from rules.tools import TOOLS
from rules.views import SeatView, imagine
from rules.window import Window


@dataclass(frozen=True, slots=True)
class Rehearsal:
    """A turn as far as its end or its roll, whose luck is no part of the choice."""

    start: State
    stop: State
    words: str

    @property
    def before(self) -> Window:
        return _whole_window(self.start)

    @property
    def after(self) -> Window:
        return _whole_window(self.stop)


def rehearse(view: SeatView, keys: Sequence[str]) -> Rehearsal:
    start = state = imagine(view)
    sentences: list[str] = []
    opening, clauses = "", []
    for key in keys:
        if key == Kind.END:
            break
        if not state.now.action and key.startswith(Kind.TOOL):
            opening = f"use {TOOLS[int(key.partition(':')[2])].name}: "
        clauses.append(_clause(state, key))
        if key != Kind.ROLL:
            state, _ = engine.choose(state, view.seat, key, SeededChance(0))
        if key == Kind.ROLL or not state.now.action:
            said = opening + (", ".join(filter(None, clauses)) or "move no second die")
            sentences.append(said)
            opening, clauses = "", []
        if key == Kind.ROLL:
            break
    words = "; then ".join(sentences) or ("end your turn" if start.now.moves else "pass")
    return Rehearsal(start, state, words[0].upper() + words[1:])


def _clause(state: State, key: str) -> str:
    kind, _, target = key.partition(":")
    if not state.now.action:
        return ""
    step, action = actions.current_step(state), state.action
    match step:
        case steps.PayWithDie():
            return f"pay with {target}"
        case steps.PickPoolDie():
            flips = any(isinstance(later, steps.Flip) for later in actions.steps(state, action.tool))
            return f"flip {target}" if flips else "" if _only_placed(state) else f"take {target}"
        case steps.Nudge() | steps.ChooseValue():
            return f"turn it to {target}"
        case steps.TradeWithTrack():
            return f"trade it for the round track's {target}"
        case steps.TradeWithWheel():
            return f"trade it for your wheel's {target}"
        case steps.Place() if kind == Kind.RETURN:
            return f"put {state.held} in the pool"
        case steps.Place() if action.origin:
            return f"move {state.held} {action.origin}→{target}"
        case steps.Place():
            from_wheel = not action.tool and state.now.choices[-1].startswith(Kind.WHEEL_DIE)
            return f"place {state.held}{' from your wheel' * from_wheel} on {target}"
        case steps.Reroll():
            return f"reroll {state.held}"
        case steps.Redraw():
            return f"swap {state.held} for a die from the bag"
        case steps.RerollPool():
            return "reroll the pool"
        case steps.RerollWheel() if kind == Kind.ROLL:
            return f"reroll {write_dice(action.marked).replace(' ', ' and ')} in your wheel"
    return ""


def _only_placed(state: State) -> bool:
    """Whether the die about to be taken is next put down, or rolled, which names it anyway."""
    following = actions.steps(state, state.action.tool)[state.action.step + 1]
    return isinstance(following, steps.Place | steps.Roll)


def _whole_window(state: State) -> Window:
    """With a lifted die back on its cell."""
    action, window = state.now.action, state.mover.window
    return window.put(action.origin, action.held) if action and action.origin else window
