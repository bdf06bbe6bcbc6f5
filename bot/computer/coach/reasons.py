"""Why a move is good. Each reason is worked out from the position, so it is true of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.computer.coach import advice
from bot.computer.coach.advice import Reason
from bot.computer.coach.rehearsal import Rehearsal
from bot.computer.coach.words import reason_text
from bot.computer.known_cards import UnknownCard
from bot.computer.players.judge import later_placements
from rules import actions, steps
from rules.cells import ROWS, SIDES, Cell, Cells
from rules.dice import ALL_DICE, VALUES, Color, Die
from rules.events import PaidDie, Placed
from rules.language import ENGLISH, speaking
from rules.objectives import ColorSum, Lines, Sets
from rules.patterns import Pattern
from rules.scoring import score
from rules.state import State
from rules.views import SeatView
from rules.window import Window

HARD_TO_FILL = 6  # dice, of the 30


class Candidate(NamedTuple):
    weight: float  # roughly in points; the weightiest reason is told
    reason: Reason


def why(view: SeatView, move: Rehearsal, instead_of: Rehearsal | None = None) -> Reason:
    """With `instead_of`, what the move has that the other lacks."""
    candidates = list(_reasons(view, move))
    if instead_of:
        shared = {_english(reason) for _, reason in _reasons(view, instead_of)}
        candidates = [Candidate(weight * (_english(one) not in shared), one) for weight, one in candidates]
        if not move.stop.now.action and not instead_of.stop.now.action:
            candidates += _contrasts(view, move, instead_of)
    return max(candidates, key=lambda one: (one.weight, _english(one.reason))).reason


def why_pattern(view: SeatView, pattern: Pattern) -> Reason:
    private_cells = tuple(
        (count, card.rule.color, card.name)
        for card in view.private
        if isinstance(card.rule, ColorSum) and (count := pattern.printed.count(card.rule.color))
    )
    tokens = None if view.table.setup.solo else pattern.tokens
    return advice.PatternGives(tokens, private_cells, pattern.printed.count(None))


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


def _english(reason: Reason) -> str:
    """Reasons are compared, and ties broken, by how they read. One language, so all readers get the same."""
    with speaking(ENGLISH):
        return reason_text(reason)


def _reasons(view: SeatView, move: Rehearsal) -> Iterator[Candidate]:
    if move.stop.now.action:
        yield Candidate(99, _odds(move.stop))
        return
    before, after = move.before, move.after
    changed = [cell for cell, die in after.placed.items() if before[cell] != die]
    yield from _points(view, before, after)
    for line, points in _live_lines(view, move):
        filled = sum(cell in after.placed for cell in line)
        if filled < len(line) and not set(changed).isdisjoint(line):
            alive = advice.KeepsLineAlive(line[0], line in ROWS, points)
            yield Candidate(points * filled / len(line) * 0.8, alive)
    for cell in changed:
        if not before[cell] and 0 < (count := len(takers(before, cell))) <= HARD_TO_FILL:
            yield Candidate(3 - count / 4, advice.FillsHardCell(cell, count))
    for cell in before.gaps:
        if not takers(before, cell) and (after[cell] or takers(after, cell)):
            yield Candidate(4.5, advice.RescuesCell(cell, filled=bool(after[cell])))
    yield from _pool_reasons(view, move)
    yield from _plain_facts(move)


def _points(view: SeatView, before: Window, after: Window) -> Iterator[Candidate]:
    for card in view.table.objectives:
        if (gain := card.points(after) - card.points(before)) > 0:
            yield Candidate(gain + 0.5, advice.Scores(gain, card.name, private=False))
        elif isinstance(card.rule, Sets):
            for member in card.rule.members:
                held = [sum(member in die for die in window.placed.values()) for window in (before, after)]
                if held[0] == len(card.credits(before)) < held[1]:
                    yield Candidate(1.4, advice.AddsToSet(member, card.name))
    was, now = (score(window, (), view.private) for window in (before, after))
    if now.private_objective and (gain := now.private - was.private) > 0:
        yield Candidate(gain * 0.8, advice.Scores(gain, now.private_objective.name, private=True))


def _live_lines(view: SeatView, move: Rehearsal) -> Iterator[tuple[Cells, int]]:
    """The lines that score after this move, or still can with the placements that are left."""
    left, window = later_placements(view.table) + move.stop.upcoming.count(view.seat), move.after
    for card in view.table.objectives:
        if isinstance(rule := card.rule, Lines):
            for line in rule.lines:
                if sum(not window[cell] for cell in line) <= left and can_score(window, line, rule):
                    yield line, rule.points


def _pool_reasons(view: SeatView, move: Rehearsal) -> Iterator[Candidate]:
    start, stop = move.start, move.stop
    if view.table.setup.solo:
        was, now = (_on_table(state) for state in (start, stop))
        if was > now and not start.now.action:
            paid = any(isinstance(note, PaidDie) for note in stop.now.moves[len(start.now.moves) :])
            yield Candidate((was - now) / (2 if paid else 3), advice.LowersTarget(was - now))
    elif stop.upcoming and stop.upcoming[0] != view.seat:
        window = view.table.seats[stop.upcoming[0]].window
        if _fitting(window, start.pool) and not _fitting(window, stop.pool):
            yield Candidate(4, advice.DeniesEveryDie())
        was, now = (_best_gain(view, window, state.pool) for state in (start, stop))
        if was > now:
            yield Candidate((was - now) * 0.7, advice.DeniesPoints(was, now))


def _best_gain(view: SeatView, window: Window, dice: Sequence[Die]) -> int:
    """The most that one plain placement adds to the public objectives."""
    boards = [window, *(window.put(cell, die) for die in dice for cell in window.cells_for(die))]
    points = [sum(card.points(board) for card in view.table.objectives) for board in boards]
    return max(points) - points[0]


def _plain_facts(move: Rehearsal) -> Iterator[Candidate]:
    """Something that can be said of any move."""
    start, window = move.start, move.after
    if move.stop.now.choices == start.now.choices:
        sources = [pick for pick in actions.TAKE_DIE.values() if not pick.blocked(start)]
        dice = [option.die for pick in sources for option in pick.options(start)]
        if not dice:
            yield Candidate(1, advice.NoDieLeft())
        elif not _fitting(window, dice):
            yield Candidate(1, advice.NoDieFits())
    gaps, fillable = len(window.gaps), sum(bool(takers(window, cell)) for cell in window.gaps)
    weight = 0.9 if not gaps else 0.5 if fillable == gaps else 0.2 if fillable else 0.1
    yield Candidate(weight, advice.LeavesGaps(gaps, fillable))
    if any(isinstance(note, Placed) for note in move.stop.now.moves[len(start.now.moves) :]):
        cost = start.setup.gap_cost * (len(move.before.gaps) - gaps)
        yield Candidate(0.3, advice.SavesGapCost(cost))


def _contrasts(view: SeatView, better: Rehearsal, played: Rehearsal) -> Iterator[Candidate]:
    kept = set(_live_lines(view, played))
    for line, points in _live_lines(view, better):
        if (line, points) not in kept and not all(better.after[cell] for cell in line):
            yield Candidate(points, advice.KeepsLineAlive(line[0], line in ROWS, points, given_up=True))
    for cell in played.after.gaps:
        if not takers(played.after, cell) and not better.after[cell] and takers(better.after, cell):
            yield Candidate(4.2, advice.KeepsCellOpen(cell))
    if (saved := better.stop.mover.tokens - played.stop.mover.tokens) > 0:
        yield Candidate(saved + 1, advice.SavesTokens(saved))
    ours, theirs = (
        {die for cell in move.after.gaps for die in takers(move.after, cell)} for move in (better, played)
    )
    if len(ours) > len(theirs):
        yield Candidate(min((len(ours) - len(theirs)) / 2, 3), advice.LeavesMoreRoom(len(ours), len(theirs)))


def _odds(state: State) -> Reason:
    window, step = state.mover.window, actions.current_step(state)
    match step:
        case steps.Reroll():
            return advice.RerollOdds(_fitting(window, [state.held.showing(value) for value in VALUES]))
        case steps.Redraw():
            count = sum(bool(_fitting(window, [Die(color, value) for value in VALUES])) for color in Color)
            return advice.RedrawOdds(count)
        case steps.RerollPool():
            rolls = [die.showing(value) for die in state.pool for value in VALUES]
            return advice.PoolOdds(_fitting(window, rolls), len(rolls))
        case steps.RerollWheel():
            die = state.action.marked[0]
            return advice.PoorWheelDie(die, sum(die in takers(window, cell) for cell in window.gaps))
    raise UnknownCard(f"step {type(step).__name__}")


def _fitting(window: Window, dice: Sequence[Die]) -> int:
    return sum(bool(window.cells_for(die)) for die in dice)


def _on_table(state: State) -> int:
    return sum(die.value for stack in (state.pool, *state.track) for die in stack)
