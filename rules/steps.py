"""The steps that placements and tools are made of."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules import bag
from rules.cells import Cell
from rules.dice import VALUES, Color, Die, in_order, on_track, without, written
from rules.events import Changed, Moved, PaidDie, Placed, RerolledPool, RerolledWheel, Returned
from rules.language import N_, _
from rules.options import Kind, Option
from rules.state import State
from rules.window import Bend, Window

ROLL = Option(Kind.ROLL)
FINAL = N_("This can't be undone.")

_NOTHING_TO_PAY_WITH = {
    Color.RED: N_("It costs a red die, and the pool has none."),
    Color.YELLOW: N_("It costs a yellow die, and the pool has none."),
    Color.GREEN: N_("It costs a green die, and the pool has none."),
    Color.BLUE: N_("It costs a blue die, and the pool has none."),
    Color.PURPLE: N_("It costs a purple die, and the pool has none."),
}
_PAY = {
    Color.RED: N_("Pay with a red die from the pool. It leaves the game."),
    Color.YELLOW: N_("Pay with a yellow die from the pool. It leaves the game."),
    Color.GREEN: N_("Pay with a green die from the pool. It leaves the game."),
    Color.BLUE: N_("Pay with a blue die from the pool. It leaves the game."),
    Color.PURPLE: N_("Pay with a purple die from the pool. It leaves the game."),
}
_CHOOSE_VALUE = {
    Color.RED: N_("You drew a red die. Choose its value."),
    Color.YELLOW: N_("You drew a yellow die. Choose its value."),
    Color.GREEN: N_("You drew a green die. Choose its value."),
    Color.BLUE: N_("You drew a blue die. Choose its value."),
    Color.PURPLE: N_("You drew a purple die. Choose its value."),
}


class Step:
    def blocked(self, state: State) -> str | None:
        """Return why an action with this step can't even begin, or None if it can."""
        return None


class Automatic(Step):
    """A step that asks nothing."""

    def run(self, state: State) -> State:
        return state


class Pick(Step):
    """A step that asks. The engine drops the options from which the action can't be finished."""

    def prompt(self, state: State) -> str:
        raise NotImplementedError

    def options(self, state: State) -> Iterable[Option]:
        raise NotImplementedError

    def take(self, state: State, option: Option) -> State:
        raise NotImplementedError

    def why_not(self, state: State, cell: Cell) -> str | None:
        return None


class Roll(Pick):
    """A step with a random outcome. It can't be undone, so the steps after it must always have an option."""

    def options(self, state: State) -> Iterable[Option]:
        return (ROLL,)

    def roll(self, state: State, rng: random.Random) -> State:
        raise NotImplementedError


def _dice(kind: Kind, dice: Iterable[Die]) -> list[Option]:
    return [Option(kind, die) for die in dict.fromkeys(in_order(dice))]


def _empty_track(state: State) -> str | None:
    return None if any(state.track) else _("The round track has no dice yet.")


def _can_move(window: Window, origin: Cell) -> bool:
    return any(cell is not origin for cell in window.put(origin, None).cells_for(window.placed[origin]))


def _with_warning(question: str) -> str:
    return f"{question} {_(FINAL)}"


def _now_holding(state: State, die: Die) -> State:
    return state.noting(Changed(state.held, die)).with_action(held=die)


@dataclass(frozen=True)
class PickPoolDie(Pick):
    extra: bool = False

    def blocked(self, state: State) -> str | None:
        if state.now.drafted and not self.extra:
            return _("You have already taken this turn's die from the pool.")
        return None

    def prompt(self, state: State) -> str:
        return _("Take a second die from the pool.") if self.extra else _("Take a die from the pool.")

    def options(self, state: State) -> Iterable[Option]:
        return _dice(Kind.POOL_DIE, state.pool)

    def take(self, state: State, option: Option) -> State:
        state = replace(state, pool=without(state.pool, option.die))
        return state.with_turn(drafted=True, action=replace(state.action, held=option.die))


class PickWheelDie(Pick):
    def blocked(self, state: State) -> str | None:
        return _("You have already placed a wheel die this turn.") if state.now.took_wheel_die else None

    def prompt(self, state: State) -> str:
        return _("Take a die from your wheel.")

    def options(self, state: State) -> Iterable[Option]:
        return _dice(Kind.WHEEL_DIE, state.mover.wheel)

    def take(self, state: State, option: Option) -> State:
        state = state.with_mover(wheel=without(state.mover.wheel, option.die))
        return state.with_turn(took_wheel_die=True, action=replace(state.action, held=option.die))


@dataclass(frozen=True)
class PayWithDie(Pick):
    """Pay solo's price for a tool."""

    color: Color

    def blocked(self, state: State) -> str | None:
        return None if self.options(state) else _(_NOTHING_TO_PAY_WITH[self.color])

    def prompt(self, state: State) -> str:
        return _(_PAY[self.color])

    def options(self, state: State) -> Iterable[Option]:
        return _dice(Kind.POOL_DIE, (die for die in state.pool if die.color is self.color))

    def take(self, state: State, option: Option) -> State:
        return replace(state, pool=without(state.pool, option.die)).noting(PaidDie(option.die))


@dataclass(frozen=True)
class Lift(Pick):
    """Take up a placed die that this tool has not moved yet."""

    track_color: bool = False  # The die must have a color that is on the round track, the same throughout.
    optional: bool = False

    def blocked(self, state: State) -> str | None:
        if not state.mover.window.placed:
            return _("Your window has no die to move yet.")
        return _empty_track(state) if self.track_color else None

    def prompt(self, state: State) -> str:
        if self.optional:
            cells = [option.cell for option in self.options(state) if option.kind is Kind.PLACED_DIE]
            if any(_can_move(state.mover.window, cell) for cell in cells):
                return _("Move a second die of that color, or stop here.")
            return _("No other die of that color can move.")
        return _("Choose the second die to move.") if state.action.moved else _("Choose a die to move.")

    def options(self, state: State) -> Iterable[Option]:
        placed, moved = state.mover.window.placed, state.action.moved
        colors = set(Color)
        if self.track_color:
            colors = {placed[moved[0]].color} if moved else {die.color for die in on_track(state.track)}
        for cell, die in placed.items():
            if cell not in moved and die.color in colors:
                yield Option(Kind.PLACED_DIE, cell)
        if self.optional:
            yield Option(Kind.DONE)

    def take(self, state: State, option: Option) -> State:
        window = state.mover.window
        state = state.with_mover(window=window.put(option.cell, None))
        return state.with_action(held=window[option.cell], origin=option.cell)

    def why_not(self, state: State, cell: Cell) -> str | None:
        if not state.mover.window[cell]:
            return _("{cell} has no die to move.").format(cell=cell)
        if cell in state.action.moved:
            return _("That die has just been moved.")
        if Option(Kind.PLACED_DIE, cell) in self.options(state):
            return self._why_stuck(state, cell)
        if state.action.moved:
            return _("The second die must be of the same color as the first.")
        return _("This tool moves only dice of a color that is on the round track.")

    @staticmethod
    def _why_stuck(state: State, cell: Cell) -> str | None:
        """Return None if the die can move, as it is then refused for want of a second die."""
        if _can_move(state.mover.window, cell):
            return None
        return _("The die on {cell} has nowhere to go with this tool.").format(cell=cell)


@dataclass(frozen=True)
class Place(Pick):
    bend: Bend = Bend.NONE
    else_return: bool = False  # The die goes to the pool if it fits nowhere.
    or_return: bool = False  # The die goes to the pool if the player likes.

    def blocked(self, state: State) -> str | None:
        if self.bend is Bend.APART and not state.mover.window.placed:
            return _("Your window is empty, so your first die needs no tool.")
        return None

    def prompt(self, state: State) -> str:
        origin = state.action.origin
        if origin:
            return _("Where does the {die} from {cell} go?").format(die=written(state.held), cell=origin)
        if not state.mover.window.cells_for(state.held, self.bend):
            return _("{die} fits nowhere in your window, so it goes back to the pool.").format(
                die=written(state.held)
            )
        return _("Where does {die} go?").format(die=written(state.held))

    def options(self, state: State) -> Iterable[Option]:
        cells = state.mover.window.cells_for(state.held, self.bend)
        options = [Option(Kind.CELL, cell) for cell in cells if cell is not state.action.origin]
        if self.or_return or (self.else_return and not options):
            options.append(Option(Kind.RETURN))
        return options

    def take(self, state: State, option: Option) -> State:
        die, origin, moved = state.held, state.action.origin, state.action.moved
        if option.kind is Kind.RETURN:
            state = replace(state, pool=in_order((*state.pool, die)))
            return state.noting(Returned(die)).with_action(held=None)
        cell = option.cell
        state = state.with_mover(window=state.mover.window.put(cell, die))
        state = state.noting(Moved(die, origin, cell) if origin else Placed(die, cell))
        return state.with_action(held=None, origin=None, moved=(*moved, cell))

    def why_not(self, state: State, cell: Cell) -> str | None:
        if cell is state.action.origin:
            return _("A moved die must go to another cell.")
        return state.mover.window.why_not(state.held, cell, self.bend)


class Nudge(Pick):
    def prompt(self, state: State) -> str:
        return _("Turn {die} up or down by one.").format(die=written(state.held))

    def options(self, state: State) -> Iterable[Option]:
        return [Option(Kind.VALUE, value) for value in VALUES if abs(value - state.held.value) == 1]

    def take(self, state: State, option: Option) -> State:
        return _now_holding(state, state.held.showing(option.number))


class ChooseValue(Pick):
    def prompt(self, state: State) -> str:
        return _(_CHOOSE_VALUE[state.held.color])

    def options(self, state: State) -> Iterable[Option]:
        return [Option(Kind.VALUE, value) for value in VALUES]

    def take(self, state: State, option: Option) -> State:
        # The value rolled on leaving the bag never counted, so the chosen one replaces it in the move.
        *earlier, drawn = state.now.moves
        assert isinstance(drawn, Changed)
        die = state.held.showing(option.number)
        return state.with_turn(moves=(*earlier, Changed(drawn.before, die))).with_action(held=die)


class Flip(Automatic):
    def run(self, state: State) -> State:
        return _now_holding(state, state.held.showing(7 - state.held.value))


class TradeWithTrack(Pick):
    def blocked(self, state: State) -> str | None:
        return _empty_track(state)

    def prompt(self, state: State) -> str:
        return _("Trade {die} for a die on the round track.").format(die=written(state.held))

    def options(self, state: State) -> Iterable[Option]:
        return _dice(Kind.TRACK_DIE, on_track(state.track))

    def take(self, state: State, option: Option) -> State:
        track = list(state.track)
        at = next(at for at, stack in enumerate(track) if option.die in stack)
        track[at] = in_order((*without(track[at], option.die), state.held))
        return _now_holding(replace(state, track=tuple(track)), option.die)


class TradeWithWheel(Pick):
    def blocked(self, state: State) -> str | None:
        return None if state.mover.wheel else _("Your wheel is empty.")

    def prompt(self, state: State) -> str:
        return _("Trade {die} for a die in your wheel.").format(die=written(state.held))

    def options(self, state: State) -> Iterable[Option]:
        return _dice(Kind.WHEEL_DIE, state.mover.wheel)

    def take(self, state: State, option: Option) -> State:
        wheel = in_order((*without(state.mover.wheel, option.die), state.held))
        return _now_holding(state.with_mover(wheel=wheel), option.die)


class Reroll(Roll):
    def prompt(self, state: State) -> str:
        return _with_warning(_("Reroll {die}?").format(die=written(state.held)))

    def roll(self, state: State, rng: random.Random) -> State:
        return _now_holding(state, bag.roll(state.held.color, rng))


class Redraw(Roll):
    def prompt(self, state: State) -> str:
        return _with_warning(_("Put {die} in the bag and draw a die?").format(die=written(state.held)))

    def roll(self, state: State, rng: random.Random) -> State:
        left, (drawn,) = bag.draw(bag.changed(state.bag, state.held.color, +1), 1, rng)
        return _now_holding(replace(state, bag=left), drawn)


class RerollPool(Roll):
    def blocked(self, state: State) -> str | None:
        if not state.now.second:
            return _("It works only in your second turn of a round.")
        return _("It works only before you take your die.") if state.now.drafted else None

    def prompt(self, state: State) -> str:
        return _with_warning(_("Reroll every die in the pool?"))

    def roll(self, state: State, rng: random.Random) -> State:
        pool = in_order(bag.roll(die.color, rng) for die in state.pool)
        return replace(state, pool=pool).noting(RerolledPool())


class RerollWheel(Roll):
    """Mark one or two wheel dice, then roll them."""

    def blocked(self, state: State) -> str | None:
        return None if state.mover.wheel else _("Your wheel is empty.")

    def prompt(self, state: State) -> str:
        marked = state.action.marked
        if not marked:
            return _("Choose a wheel die to reroll.")
        if len(marked) == 1 and self._unmarked(state):
            return _with_warning(_("Reroll {die}, or add a second die?").format(die=written(marked[0])))
        # Translators: {dice} is one die or two, such as "R1 G4".
        return _with_warning(_("Reroll {dice}?").format(dice=" ".join(map(written, marked))))

    def options(self, state: State) -> Iterable[Option]:
        marked = state.action.marked
        more = _dice(Kind.WHEEL_DIE, self._unmarked(state)) if len(marked) < 2 else []
        return [*more, ROLL] if marked else more

    def take(self, state: State, option: Option) -> State:
        return state.with_action(marked=(*state.action.marked, option.die))

    def roll(self, state: State, rng: random.Random) -> State:
        rolled = [bag.roll(die.color, rng) for die in state.action.marked]
        state = state.with_mover(wheel=in_order((*self._unmarked(state), *rolled)))
        return state.noting(RerolledWheel(len(rolled)))

    @staticmethod
    def _unmarked(state: State) -> tuple[Die, ...]:
        wheel = state.mover.wheel
        for die in state.action.marked:
            wheel = without(wheel, die)
        return wheel


class GiveUpSecondTurn(Automatic):
    def blocked(self, state: State) -> str | None:
        if state.now.second:
            return _("It works only in your first turn of a round.")
        return None if state.now.drafted else _("Place this turn's die first.")

    def run(self, state: State) -> State:
        return replace(state, upcoming=tuple(seat for seat in state.upcoming if seat != state.now.seat))
