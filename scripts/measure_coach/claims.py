"""Checks a reason as a player reads it: by its English words, against the engine and none of the coach."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product

from rules import actions, engine, rounds
from rules.cells import CELLS, COLUMNS, CORNERS, ROWS, SIDES, Cell, Cells
from rules.chance import SeededChance
from rules.dice import ALL_DICE, VALUES, Color, Die
from rules.objectives import OBJECTIVES, Lines, Sets
from rules.scoring import score
from rules.state import State
from rules.tools import TOOLS
from rules.window import Window

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo")  # The reasons are worded with these names.
CARDS = {card.name: card for card in OBJECTIVES.values()}
TOOL_NUMBERS = {tool.name: number for number, tool in TOOLS.items()}


@lru_cache(4096)
def accepts(window: Window, cell: Cell) -> list[Die]:
    """Return the dice that the engine would accept here if the cell were within reach."""
    if window[cell]:
        return []
    reached = window.put(CORNERS[cell][0], ALL_DICE[0])  # A die at a corner rules nothing out.
    return [die for die in ALL_DICE if reached.why_not(die, cell) is None]


def completions(window: Window, line: Cells, rule: Lines) -> Iterator[Window]:
    """Yield every legal filling of the line for which the card pays."""
    traits = [die[rule.trait] for die in window.dice_on(line)]
    if len(traits) == len(line) and any(credit.cells == line for credit in rule(window)):
        yield window
    if len(set(traits)) < len(traits) or len(traits) == len(line):
        return
    gap = min((cell for cell in line if not window[cell]), key=lambda cell: len(accepts(window, cell)))
    for die in accepts(window, gap):
        yield from completions(window.put(gap, die), line, rule)


def meant(words: str) -> list[Die]:
    """Return the dice that words such as "a red die", "a 5 or a 6" or "R3" stand for."""
    wanted = set(words.split())
    return [die for die in ALL_DICE if wanted & {str(die), die.color.word, str(die.value)}]


class Continuation:
    """Where some keys lead, short of the turn's end or a roll."""

    def __init__(self, start: State, seat: int, keys: Sequence[str]) -> None:
        self.state, self.seat, self.keys, self.rolls = start, seat, keys, "roll" in keys
        for key in keys[: keys.index("roll")] if self.rolls else keys:
            if key != "end":
                self.state = engine.choose(self.state, seat, key, SeededChance(0))[0]
        self.player = self.state.players[seat]
        self.window = _whole(self.state, seat)

    @cached_property
    def left(self) -> int:
        """Count the dice that the seat can still take, by passing until the engine ends the game."""
        state, count = self.state, 0
        if self.rolls:
            state = engine.choose(state, self.seat, "roll", SeededChance(0))[0]
            count = _dice_on_offer(state) + bool(state.now.action)  # An unfinished tool holds a die.
        while (state := rounds.end_turn(state, SeededChance(0), forced=False)).turn:
            if state.turn.seat == self.seat:
                count += 2 if state.setup.wheels else 1
        return count

    def can_place_next(self, die: Die, cell: Cell) -> bool:
        """Tell whether the round's second turn could put the die on the cell, if nobody takes it."""
        state = self.state
        return self.seat in state.upcoming and die in state.pool and cell in self.window.cells_for(die)

    def gaps(self, line: Cells) -> int:
        return sum(not self.window[cell] for cell in line)

    def can_score(self, line: Cells, rule: Lines) -> bool:
        return self.gaps(line) <= self.left and any(completions(self.window, line, rule))


class Claims:
    """The checks of a move's reasons. Each `is_` method checks the reasons that match its docstring."""

    def __init__(self, start: State, seat: int, better: Sequence[str], other: Sequence[str]) -> None:
        self.start, self.seat, self.before = start, seat, _whole(start, seat)
        self.better, self.other = Continuation(start, seat, better), Continuation(start, seat, other)
        self.after, self.otherwise = self.better.window, self.other.window
        self.certain = not (self.better.rolls or self.other.rolls)

    def check(self, reason: str) -> tuple[str, bool]:
        """Return the name of the check, and whether the reason is true."""
        for name, method in vars(Claims).items():
            sentence = reason.replace("🔒 ", "").removesuffix(".")
            found = name.startswith("is_") and re.fullmatch(method.__doc__, sentence)
            if found:
                *kinds, _returned = method.__annotations__.values()
                return name, bool(method(self, *map(_parsed, found.groups(), kinds)))
        raise LookupError(f"No check for: {reason}")

    def walled_off(self) -> list[Cell]:
        """Return the cells that no die fits after the other move alone."""
        return [
            cell
            for cell in self.otherwise.gaps
            if accepts(self.before, cell)
            and not accepts(self.otherwise, cell)
            and (self.after[cell] or accepts(self.after, cell))
        ]

    def lost(self, rule: Lines) -> list[Cells]:
        """Return the lines that could score, and can't after the other move alone."""
        open_before = (line for line in rule.lines if any(completions(self.before, line, rule)))
        return [
            line
            for line in open_before
            if self.better.can_score(line, rule) and not self.other.can_score(line, rule)
        ]

    def lines(self, name: str, points: int | None = None) -> list[tuple[Cells, Lines]]:
        """Return the line called "row B" or "column 3", with each dealt card's rule that pays for it."""
        line = ROWS["ABCD".index(name[-1])] if name.startswith("row") else COLUMNS[int(name[-1]) - 1]
        rules = [card.rule for card in self.start.objectives if isinstance(card.rule, Lines)]
        return [(line, rule) for rule in rules if line in rule.lines and points in (None, rule.points)]

    def dealt(self, name: str) -> bool:
        return CARDS[name] in (*self.start.objectives, *self.better.player.private)

    def purposes(self, name: str | None, cell: Cell) -> list[Callable[[Window], list[Die]]]:
        """Return, for each thing that the name can mean, which dice serve it on that cell of a window."""

        def serving(serves: Callable[[Window, Die], bool]) -> Callable[[Window], list[Die]]:
            return lambda window: [die for die in accepts(window, cell) if serves(window, die)]

        def for_line(line: Cells, rule: Lines) -> Callable[[Window], list[Die]]:
            return serving(lambda window, die: any(completions(window.put(cell, die), line, rule)))

        if name is None:
            return [serving(lambda window, die: True)]
        if name not in CARDS:
            return [for_line(line, rule) for line, rule in self.lines(name) if cell in line]
        card, rule = CARDS[name], CARDS[name].rule
        if not self.dealt(name):
            return []
        if isinstance(rule, Sets):
            return [serving(lambda window, die: not set(die).isdisjoint(rule.members))]
        return [serving(lambda window, die: card.points(window.put(cell, die)) > card.points(window))]

    def needs(self, cell: Cell, words: str, line: str | None) -> bool:
        """Tell whether, after the other move, the cell takes each of the things named and nothing else."""
        return any(
            set(serving(self.otherwise)) <= set(meant(words))
            and all(set(serving(self.otherwise)) & set(meant(each)) for each in words.split(" or "))
            for serving in self.purposes(line, cell)
        )

    def good(self, dice: Sequence[Die], name: str | None) -> int:
        """Count the dice that fit the window and, given a card, score for it."""
        window = self.after
        if name is None:
            return sum(bool(window.cells_for(die)) for die in dice)
        points = CARDS[name].points
        return self.dealt(name) * sum(
            any(points(window.put(cell, die)) > points(window) for cell in window.cells_for(die))
            for die in dice
        )

    def draws(self, name: str | None) -> tuple[int, int]:
        """Count the colors that Flux Remover can draw and that can be good, and all that it can draw."""
        state = self.better.state
        colors = {state.held.color} | {color for color, dice in zip(Color, state.bag, strict=True) if dice}
        good = [color for color in colors if self.good([Die(color, value) for value in VALUES], name)]
        return len(good), len(colors)

    def is_completed(self, name: str, points: int) -> bool:
        r"""That completes (\w+ \w) for (\d) points"""
        return any(
            [
                line in [one.cells for one in rule(window)]
                for window in (self.before, self.after, self.otherwise)
            ]
            == [False, True, False]
            for line, rule in self.lines(name, points)
        )

    def is_near(self, name: str, gaps: int, points: int) -> bool:
        r"""That brings (\w+ \w) within (\d) di\w+ of its (\d) points"""
        return any(
            gaps == self.better.gaps(line) < self.other.gaps(line)
            and gaps < len(line) - len(self.before.dice_on(line))
            and self.better.can_score(line, rule)
            for line, rule in self.lines(name, points)
        )

    def is_scored(self, points: int, more: str | None, name: str) -> bool:
        r"""That scores (\d+) (more )?for (.+)"""
        now, was, otherwise = map(CARDS[name].points, (self.after, self.before, self.otherwise))
        known = self.certain if more else otherwise == was
        return self.dealt(name) and now - otherwise == points and known

    def is_in_a_set(self, words: str, name: str) -> bool:
        r"""That brings (a .+) for (.+)"""
        rule = CARDS[name].rule
        was, ours, theirs = (
            sum(die in meant(words) for die in window.placed.values())
            for window in (self.before, self.after, self.otherwise)
        )
        counts = isinstance(rule, Sets) and all(set(die) & set(rule.members) for die in meant(words))
        return self.dealt(name) and counts and ours > max(was, theirs)

    def is_set_up(self, die: Die, cell: Cell, purpose: str | None) -> bool:
        r"""That sets up (\w\d) on (\w\d)(?:, for (.+))?"""
        anyway = self.other.can_place_next(die, cell) or self.otherwise[cell] == die
        possible = self.better.can_place_next(die, cell) and not anyway
        return possible and any(die in serving(self.after) for serving in self.purposes(purpose, cell))

    def is_kept_open(self, cell: Cell, words: str, purpose: str | None) -> bool:
        r"""That lets (\w\d) take ([^,]+)(?:, for (.+))?"""
        wanted = set(meant(words))
        in_question = self.better.left > 0 and self.otherwise[cell] not in wanted
        return in_question and any(
            wanted & set(serving(self.after)) and not wanted & set(serving(self.otherwise))
            for serving in self.purposes(purpose, cell)
        )

    def is_rescued(self, cell: Cell) -> bool:
        r"""That fills (\w\d), where no die could otherwise go"""
        return bool(self.after[cell]) and not self.otherwise[cell] and not accepts(self.otherwise, cell)

    def is_hard_to_fill(self, cell: Cell, words: str, line: str | None) -> bool:
        r"""That fills (\w\d), which otherwise needs (.+?)(?: for (\w+ \w))?"""
        return bool(self.after[cell]) and not self.before[cell] and self.needs(cell, words, line)

    def is_fuller(self, cells: int) -> bool:
        r"""That fills (\d) cells? more"""
        fair = self.certain and self.better.left >= self.other.left
        return fair and len(self.otherwise.gaps) - len(self.after.gaps) == cells

    def is_walled_off(self, cell: Cell, words: str) -> bool:
        r"""That walls off (\w\d): it needs (.+), and would touch one"""
        printed = accepts(Window(self.before.pattern), cell) == meant(words)
        touches = any(die in meant(words) for die in self.otherwise.dice_on(SIDES[cell]))
        return cell in self.walled_off() and printed and touches

    def is_narrowed(self, cell: Cell, words: str, line: str | None) -> bool:
        r"""After that, (\w\d) (?:can take only|needs) (.+?)(?: for (\w+ \w))?"""
        wider = any(set(serving(self.after)) - set(meant(words)) for serving in self.purposes(line, cell))
        return wider and self.needs(cell, words, line)

    def is_spoiled(self, name: str, points: int) -> bool:
        r"""That spoils (\w+ \w), worth (\d) points"""
        return any(
            line in self.lost(rule) and not any(completions(self.otherwise, line, rule))
            for line, rule in self.lines(name, points)
        )

    def is_too_late(self, name: str) -> bool:
        r"""That leaves too few turns to complete (\w+ \w)"""
        return any(
            line in self.lost(rule) and self.other.gaps(line) > self.other.left
            for line, rule in self.lines(name)
        )

    def is_cheaper(self, tokens: int) -> bool:
        r"""That saves (\d) favor tokens?"""
        ours, theirs = (
            sum(self.start.tool_cost(tool) for tool in self.start.tools if f"tool:{tool}" in move.keys)
            for move in (self.better, self.other)
        )
        return theirs - ours == tokens

    def is_unspent(self, name: str) -> bool:
        r"""That keeps (.+) for later"""
        key = f"tool:{TOOL_NUMBERS[name]}"
        has_a_turn = self.start.round < 10 or bool(self.better.state.upcoming)
        return has_a_turn and key in self.other.keys and key not in self.better.keys

    def is_kept_off(self, pips: int) -> bool:
        r"""That leaves (\d+) pips? fewer for the round track"""
        if not (self.start.setup.solo and self.certain):
            return False
        ends = [engine.choose(move.state, 0, "end", SeededChance(0))[0] for move in (self.better, self.other)]
        ours, theirs = (sum(die.value for die in sum(end.track, ())) for end in ends)
        return all(len(end.track) > len(self.start.track) for end in ends) and theirs - ours == pips

    def is_off_the_track(self, die: Die) -> bool:
        r"""That keeps (\w\d) off the round track"""
        ours, theirs = (sum(move.state.track, move.state.pool) for move in (self.better, self.other))
        taken = die in self.start.pool and die not in self.better.state.pool
        return self.start.setup.solo and self.certain and taken and ours.count(die) < theirs.count(die)

    def is_left(self, die: Die, name: str, points: int | None) -> bool:
        r"""That leaves (\w\d) to (\w+), who (?:has a place for it|can score (\d+) with it)"""
        state, seat = self.other.state, NAMES.index(name)
        window, cards = state.players[seat].window, state.objectives
        was = sum(score(window, cards).public)
        gains = [sum(score(window.put(cell, die), cards).public) - was for cell in window.cells_for(die)]
        left = self.certain and die in state.pool and die not in self.better.state.pool
        order = (*state.upcoming, self.seat)
        picks_first = seat in order[: order.index(self.seat)]
        return left and picks_first and max(gains, default=-1) == (points or 0)

    def is_dearer(self, name: str) -> bool:
        r"""That makes (.+) cost a rival 2 favor tokens"""
        key = f"tool:{TOOL_NUMBERS[name]}"
        unused = self.start.tool_cost(TOOL_NUMBERS[name]) == 1
        return unused and key in self.better.keys and key not in self.other.keys

    def is_richer(self, tokens: int) -> bool:
        r"""That gives (\d) more favor tokens?"""
        return self.better.player.tokens - self.other.player.tokens == tokens

    def is_freer(self, cells: int) -> bool:
        r"""It has (\d+) more free cells?"""
        ours, theirs = (
            sum(len(accepts(w, cell)) == len(ALL_DICE) for cell in CELLS)
            for w in (self.after, self.otherwise)
        )
        return ours - theirs == cells

    def is_lined(self, count: int, name: str, otherwise: int) -> bool:
        r"""It has (\d) lines? that can score for (.+), not (\d)"""
        rule = CARDS[name].rule
        assert isinstance(rule, Lines)
        counts = [
            sum(any(completions(w, line, rule)) for line in rule.lines) for w in (self.after, self.otherwise)
        ]
        return self.dealt(name) and counts == [count, otherwise]

    def is_open_to_sixes(self, count: int, name: str, otherwise: int) -> bool:
        r"""It has (\d+) cells? open to a 6 for (.+), not (\d+)"""
        return self.dealt(name) and [count, otherwise] == [
            sum(any(CARDS[name].points(w.put(cell, die)) == 6 for die in accepts(w, cell)) for cell in CELLS)
            for w in (self.after, self.otherwise)
        ]

    def is_a_fair_roll(self, name: str | None, count: int, faces: int) -> bool:
        r"""Faces that would (?:fit|score for (.+)): (\d+) of (\d+)"""
        state = self.better.state
        rolled = [state.action.held] if state.action.held else state.pool
        rolls = [Die(die.color, value) for die, value in product(rolled, VALUES)]
        return (self.good(rolls, name), len(rolls)) == (count, faces)

    def is_a_fair_draw(self, name: str | None, count: int) -> bool:
        r"""Colors that (?:would fit, with any value|could score for (.+)): (\d) of 5"""
        return self.draws(name) == (count, 5)

    def is_a_fair_draw_of_few(self, name: str | None, count: int, colors: int) -> bool:
        r"""Colors in the bag that (?:would fit|could score for (.+)): (\d) of (\d)"""
        return self.draws(name) == (count, colors)

    def is_a_poor_wheel_die(self, die: Die, count: int) -> bool:
        r"""Empty cells that could take (\w\d) as it is: (\d+)"""
        rolled = die in self.better.state.action.marked
        return rolled and sum(die in accepts(self.after, cell) for cell in CELLS) == count


def _dice_on_offer(state: State) -> int:
    """Count the dice that the mover may still take in this turn, from the pool and from the wheel."""
    return sum(any(step.options(state)) and not step.blocked(state) for step in actions.TAKE_DIE.values())


def _whole(state: State, seat: int) -> Window:
    """Return the seat's window, with any lifted die back on its cell."""
    action, window = state.turn and state.turn.action, state.players[seat].window
    return window.put(action.origin, action.held) if action and action.origin else window


def _parsed(text: str | None, kind: object) -> object:
    """Parse a group of a match. B1 to B5 are both dice and cells, so the parameter's type says which."""
    if text is None:
        return None
    if kind is Cell:
        return Cell[text]
    if kind is Die:
        return Die.parse(text)
    return int(text) if text.isdigit() else text
