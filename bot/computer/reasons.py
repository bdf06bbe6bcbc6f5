"""Why a move is good, in one line. Each reason is worked out from the position, so it is true of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.computer.judge import later_placements
from bot.computer.words import Rehearsal
from rules import actions, steps
from rules.cells import ROWS, SIDES, Cell, Cells
from rules.dice import ALL_DICE, VALUES, Color, Die
from rules.events import PaidDie, Placed
from rules.objectives import ColorSum, Lines, Sets
from rules.patterns import Pattern
from rules.scoring import score
from rules.state import State
from rules.views import SeatView
from rules.window import Window

HARD_TO_FILL = 6  # dice, of the 30


class Reason(NamedTuple):
    weight: float  # roughly in points; the weightiest is told
    text: str


def why(view: SeatView, move: Rehearsal, instead_of: Rehearsal | None = None) -> str:
    """With `instead_of`, what the move has that the other lacks."""
    reasons = list(_reasons(view, move))
    if instead_of:
        shared = {reason.text for reason in _reasons(view, instead_of)}
        reasons = [Reason(weight * (text not in shared), text) for weight, text in reasons]
        if not move.stop.now.action and not instead_of.stop.now.action:
            reasons += _contrasts(view, move, instead_of)
    return max(reasons).text


def why_pattern(view: SeatView, pattern: Pattern) -> str:
    facts = [] if view.table.setup.solo else [f"{pattern.tokens} favor tokens"]
    for card in view.private:
        if isinstance(card.rule, ColorSum) and (count := pattern.printed.count(card.rule.color)):
            facts.append(f"{_some(count, f'{card.rule.color.word} cell')} for {card.name}")
    facts.append(f"{pattern.printed.count(None)} free cells")
    return "gives you " + " and ".join(filter(None, (", ".join(facts[:-1]), facts[-1])))


def takers(window: Window, cell: Cell) -> list[Die]:
    """The dice that an empty cell can take, now or once it is within reach."""
    taken = {trait for side in SIDES[cell] for trait in window[side] or ()}
    return [die for die in ALL_DICE if window.matches_pattern(die, cell) and taken.isdisjoint(die)]


def can_score(window: Window, line: Cells, rule: Lines) -> bool:
    """Whether some dice would fill the line's gaps legally, with no trait twice."""
    used = [die[rule.trait] for cell in line if (die := window[cell])]
    if len(set(used)) < len(used):
        return False
    gaps = [
        (cell, [die for die in takers(window, cell) if die[rule.trait] not in used])
        for cell in line
        if not window[cell]
    ]
    if not gaps:
        return True
    if len({die[rule.trait] for _, dice in gaps for die in dice}) < len(gaps):
        return False
    tightest, dice = min(gaps, key=lambda gap: len(gap[1]))
    return any(can_score(window.put(tightest, die), line, rule) for die in dice)


def _reasons(view: SeatView, move: Rehearsal) -> Iterator[Reason]:
    if move.stop.now.action:
        yield Reason(99, _odds(move.stop))
        return
    before, after = move.before, move.after
    changed = [cell for cell, die in after.placed.items() if before[cell] != die]
    yield from _points(view, before, after)
    for name, points, line in _live_lines(view, move):
        filled = sum(cell in after.placed for cell in line)
        if filled < len(line) and not set(changed).isdisjoint(line):
            yield Reason(points * filled / len(line) * 0.8, f"keeps {name} alive for {points}")
    for cell in changed:
        if not before[cell] and 0 < (count := len(takers(before, cell))) <= HARD_TO_FILL:
            yield Reason(3 - count / 4, f"fills {cell}, which takes only {count} of the 30 dice")
    for cell in before.gaps:
        if not takers(before, cell) and (after[cell] or takers(after, cell)):
            yield Reason(4.5, f"{'fills' if after[cell] else 'reopens'} {cell}, where no die could go")
    yield from _pool_reasons(view, move)
    yield from _plain_facts(move)


def _points(view: SeatView, before: Window, after: Window) -> Iterator[Reason]:
    for card in view.table.objectives:
        if (gain := card.points(after) - card.points(before)) > 0:
            yield Reason(gain + 0.5, f"scores {gain} for {card.name}")
        elif isinstance(card.rule, Sets):
            for member in card.rule.members:
                held = [sum(member in die for die in window.placed.values()) for window in (before, after)]
                if held[0] == len(card.credits(before)) < held[1]:
                    wanted = f"{member.word} die" if isinstance(member, Color) else member
                    yield Reason(1.4, f"brings a {wanted} that your next {card.name} set lacks")
    was, now = (score(window, (), view.private) for window in (before, after))
    if now.private_objective and (gain := now.private - was.private) > 0:
        yield Reason(gain * 0.8, f"scores {gain} for your private {now.private_objective.name}")


def _live_lines(view: SeatView, move: Rehearsal) -> Iterator[tuple[str, int, Cells]]:
    """The lines that score after this move, or still can with the placements that are left."""
    left, window = later_placements(view.table) + move.stop.upcoming.count(view.seat), move.after
    for card in view.table.objectives:
        if isinstance(rule := card.rule, Lines):
            for line in rule.lines:
                if sum(not window[cell] for cell in line) <= left and can_score(window, line, rule):
                    yield (
                        f"row {line[0].name[0]}" if line in ROWS else f"column {line[0].name[1]}",
                        rule.points,
                        line,
                    )


def _pool_reasons(view: SeatView, move: Rehearsal) -> Iterator[Reason]:
    start, stop = move.start, move.stop
    if view.table.setup.solo:
        was, now = (_on_table(state) for state in (start, stop))
        if was > now and not start.now.action:
            paid = any(isinstance(note, PaidDie) for note in stop.now.moves[len(start.now.moves) :])
            yield Reason(
                (was - now) / (2 if paid else 3), f"keeps {_some(was - now, 'pip')} off the round track"
            )
    elif stop.upcoming and stop.upcoming[0] != view.seat:
        window = view.table.seats[stop.upcoming[0]].window
        if _fitting(window, start.pool) and not _fitting(window, stop.pool):
            yield Reason(4, "leaves no die in the pool that fits the next player's window")
        was, now = (_best_gain(view, window, state.pool) for state in (start, stop))
        if was > now:
            text = f"cuts the next player's best pool die from {_some(was, 'public point')} to {now}"
            yield Reason((was - now) * 0.7, text)


def _best_gain(view: SeatView, window: Window, dice: Sequence[Die]) -> int:
    """The most that one plain placement adds to the public objectives."""
    boards = [window, *(window.put(cell, die) for die in dice for cell in window.cells_for(die))]
    points = [sum(card.points(board) for card in view.table.objectives) for board in boards]
    return max(points) - points[0]


def _plain_facts(move: Rehearsal) -> Iterator[Reason]:
    """Something that can be said of any move."""
    start, window = move.start, move.after
    if move.stop.now.choices == start.now.choices:
        sources = [pick for pick in actions.TAKE_DIE.values() if not pick.blocked(start)]
        dice = [option.die for pick in sources for option in pick.options(start)]
        if not dice:
            yield Reason(1, "there is no die left for you to take this turn")
        elif not _fitting(window, dice):
            yield Reason(1, "no die that you may take fits your window")
    gaps, takeable = len(window.gaps), sum(bool(takers(window, cell)) for cell in window.gaps)
    if not gaps:
        yield Reason(0.9, "leaves no cell empty")
    elif takeable == gaps:
        yield Reason(0.5, "leaves every empty cell able to take a die")
    elif takeable:
        yield Reason(0.2, f"leaves {takeable} of your {gaps} empty cells able to take a die")
    else:
        yield Reason(0.1, f"leaves {_some(gaps, 'cell')} empty")
    if any(isinstance(note, Placed) for note in move.stop.now.moves[len(start.now.moves) :]):
        cost = start.setup.gap_cost * (len(move.before.gaps) - gaps)
        yield Reason(0.3, f"saves {_some(cost, 'point')} on empty cells")


def _contrasts(view: SeatView, better: Rehearsal, played: Rehearsal) -> Iterator[Reason]:
    kept = set(_live_lines(view, played))
    for name, points, line in _live_lines(view, better):
        if (name, points, line) not in kept and not all(better.after[cell] for cell in line):
            yield Reason(points, f"keeps {name} alive for {points}, which your move gave up")
    for cell in played.after.gaps:
        if not takers(played.after, cell) and not better.after[cell] and takers(better.after, cell):
            yield Reason(4.2, f"keeps {cell} open, where your move left no die able to go")
    if (saved := better.stop.mover.tokens - played.stop.mover.tokens) > 0:
        yield Reason(saved + 1, f"saves {_some(saved, 'favor token')}")
    ours, theirs = (
        {die for cell in move.after.gaps for die in takers(move.after, cell)} for move in (better, played)
    )
    if len(ours) > len(theirs):
        text = f"leaves a place for {len(ours)} of the 30 dice, where your move left {len(theirs)}"
        yield Reason(min((len(ours) - len(theirs)) / 2, 3), text)


def _odds(state: State) -> str:
    window = state.mover.window
    match actions.current_step(state):
        case steps.Reroll():
            count = _fitting(window, [state.held.showing(value) for value in VALUES])
            return f"{count} of its 6 faces would fit your window"
        case steps.Redraw():
            count = sum(bool(_fitting(window, [Die(color, value) for value in VALUES])) for color in Color)
            return f"you choose the new die's value, and {count} of the 5 colors would fit your window"
        case steps.RerollPool():
            rolls = [die.showing(value) for die in state.pool for value in VALUES]
            count = _fitting(window, rolls)
            return f"{count} of the {len(rolls)} faces on the pool's dice would fit your window"
    die = state.action.marked[0]
    count = sum(die in takers(window, cell) for cell in window.gaps)
    return f"as it is, {die} suits {count or 'none'} of your empty cells"


def _fitting(window: Window, dice: Sequence[Die]) -> int:
    return sum(bool(window.cells_for(die)) for die in dice)


def _on_table(state: State) -> int:
    return sum(die.value for stack in (state.pool, *state.track) for die in stack)


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
