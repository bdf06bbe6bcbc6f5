"""Which rows make one play, in a table that has a row for each player."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from bot.features.imports.model import Decision, Role, Unfit, folded, remark
from bot.features.imports.service import cells, vocabulary
from bot.features.imports.service.columns import Column, having
from bot.features.imports.service.layouts import Layout
from bot.features.imports.service.rows import Entry
from bot.features.imports.service.spool import TOO_MUCH
from rules.language import N_
from rules.modes import MOST_PLAYERS

MOST_ROWS_TOGETHER = 10_000  # No more rows than this may share a date, a time and a play's number.
SIZES = range(2, MOST_PLAYERS + 1)
_BASE_GAME = 4  # More players than this need an expansion, so they may well have sat at two tables.
_HOPELESS = 20  # A column that has made this many more unsound plays than sound ones is no longer tried.


class Rule(StrEnum):
    """What separates plays, besides a new date, time or number. A number of rows can be the rule too."""

    NOTHING = "nothing"
    CERTAIN = "certain"
    REPEAT = "repeat"
    GAP = "gap"
    DATE = "date"


RULES = {
    Rule.NOTHING: remark(N_("Only a new date, time or number")),
    Rule.CERTAIN: remark(N_("Names and places, where they leave no doubt")),
    Rule.REPEAT: remark(N_("A name that comes again")),
    Rule.GAP: remark(N_("An empty row")),
    Rule.DATE: remark(N_("A row with a date of its own")),
    **{str(size): remark(N_("Every {number} rows"), number=size) for size in SIZES},
}
_UNCLEAR = N_("I can't tell where a play ends in these rows: {rows}. What begins a new one?")


class Line(NamedTuple):
    """A player's row, with what tells whether it can be in one play with another."""

    entry: Entry
    name: str
    score: float | None
    place: int
    won: bool
    winner: str  # Every row of a play may name its winner.


def alike(keys: Iterable[int]) -> Iterator[list[int]]:
    """Yield the positions of equal keys together, in the order in which they first come."""
    # Each position points to the next with its key, as a list for each key would take too much memory.
    latest: dict[int, int] = {}
    firsts, following = array("I"), array("I")
    for at, key in enumerate(keys):
        following.append(0)
        if key in latest:
            following[latest[key]] = at
        else:
            firsts.append(at)
        latest[key] = at
    del latest
    for first in firsts:
        positions = [first]
        while following[positions[-1]]:
            positions.append(following[positions[-1]])
        if len(positions) > MOST_ROWS_TOGETHER:
            raise Unfit(TOO_MUCH)
        yield positions


def lines_of(entries: Sequence[Entry], layout: Layout, marked: bool) -> list[Line]:
    """Return each row's line. If the file has `marked` them as one play, a second winner begins no other."""
    (seat,) = layout.seats
    names = [folded(seat.name(entry)) for entry in entries]
    lines, everyone = [], set(names)
    for entry, name in zip(entries, names, strict=True):
        said, place = folded(seat.cell(entry, Role.WINNER)), cells.place(seat.cell(entry, Role.PLACE))
        winner = said if said in everyone else ""
        won = said == name or (not winner and said not in vocabulary.NO and len(said) < 5)
        lines.append(Line(entry, name, cells.number(entry.cell(seat.score.at)), place, won, winner))
    if marked and not needs_splitting(lines):
        return [line._replace(place=0, won=False) for line in lines]
    return lines


def _crowded(lines: Sequence[Line]) -> bool:
    """Tell whether these rows can't all be of one play."""
    return len(lines) > MOST_PLAYERS or any(_clash(*pair) for pair in combinations(lines, 2))


def _clash(one: Line, other: Line) -> bool:
    shared = (one.won and other.won) or (one.place and one.place == other.place)
    return one.name == other.name or bool(shared and one.score != other.score)


def _sound(lines: Sequence[Line]) -> bool:
    return len(lines) > 1 and not _crowded(lines)


def _whole(lines: Sequence[Line], has_winners: bool) -> bool:
    """Tell whether these rows are a play with a first place, and no place that it is too small for."""
    places = [line.place for line in lines if line.place]
    if (places and (min(places) > 1 or max(places) > len(lines))) or not _sound(lines):
        return False
    winners = {line.winner for line in lines if line.winner}
    return not has_winners or (len(winners) < 2 and any(line.won for line in lines))


def _only_split(lines: Sequence[Line]) -> list[Sequence[Line]] | None:
    """Return the split into the fewest whole plays, if there is just one."""
    has_winners = any(line.won for line in lines)
    # For each number of leading rows, this has the fewest plays, in how many ways, and the last play's start.
    best = {0: (0, 1, 0)}
    for start in range(len(lines)):
        for end in range(start + 2, min(start + MOST_PLAYERS, len(lines)) + 1) if start in best else ():
            if _crowded(lines[start:end]):
                break
            if _whole(lines[start:end], has_winners):
                plays, ways = best[start][0] + 1, best[start][1]
                if end not in best or plays < best[end][0]:
                    best[end] = plays, ways, start
                elif plays == best[end][0]:
                    best[end] = plays, 2, start
    end, found = len(lines), []
    if end not in best or best[end][1] > 1:
        return None
    while end:
        found.append(lines[best[end][2] : end])
        end = best[end][2]
    return found[::-1]


def _split(lines: Sequence[Line], begins: Callable[[Sequence[Line], Line], bool]) -> list[Sequence[Line]]:
    plays = [[lines[0]]]
    for line in lines[1:]:
        if begins(plays[-1], line):
            plays.append([])
        plays[-1].append(line)
    return [*plays]


def _marked(lines: Sequence[Line], rule: str) -> list[Sequence[Line]]:
    if rule == Rule.GAP:
        return _split(lines, lambda _play, line: line.entry.after_gap)
    if rule == Rule.DATE and not all(line.entry.dated for line in lines):
        return _split(lines, lambda _play, line: line.entry.dated)
    plays = [lines]
    if rule == Rule.REPEAT:
        plays = _split(lines, lambda play, line: any(_clash(line, other) for other in play[-MOST_PLAYERS:]))
    elif rule.isdigit():
        plays = _split(lines, lambda play, _line: len(play) == int(rule))
    # The file shows neither of these, so one that leaves a row alone doesn't fit this day.
    return plays if all(len(play) > 1 for play in plays) else [lines]


def plays_in(lines: Sequence[Line], rule: str) -> Iterator[Sequence[Line]]:
    """Split rows that share a date, a time and a number. Rows that can't be split come as one."""
    for marked in _marked(lines, rule):
        if rule in (Rule.CERTAIN, Rule.GAP, Rule.DATE) and _crowded(marked):
            yield from _only_split(marked) or [marked]
        else:
            yield marked


def needs_splitting(lines: Sequence[Line]) -> bool:
    """Tell whether no answer about winners or places could make these rows one play."""
    return len(lines) > MOST_PLAYERS or len({line.name for line in lines}) < len(lines)


class Evidence:
    """What a layout's rows show about where its plays end."""

    def __init__(self, layout: Layout, marked: bool) -> None:
        self._layout = layout
        self._marked = marked  # A column of times or numbers tells the plays apart.
        self._unused = [
            each for each in having(layout.columns, Role.IGNORED) if each.values and not each.answered
        ]
        self._counts = [each for each in self._unused if vocabulary.counts_players(each.heading)]
        # These count, for each mark and each unused column, the groups that it splits well and badly.
        self._good, self._bad, self._needed = Counter[object](), Counter[object](), Counter[object]()
        self._groups = self._groups_after_gaps = 0
        self._crowded = False
        self._unclear: dict[str, Sequence[Line]] = {}  # Each rule has the first rows that it leaves unclear.

    def add(self, lines: Sequence[Line]) -> None:
        self._groups += 1
        self._groups_after_gaps += lines[0].entry.after_gap
        crowded = _crowded(lines)
        self._crowded |= crowded
        for rule in (Rule.DATE, Rule.GAP):
            self._weigh(rule, _marked(lines, rule), crowded)
        for column in self._unused:
            if self._bad[column] < self._good[column] + _HOPELESS:
                self._weigh(column, _by_cell(lines, column), crowded)
        for rule in (Rule.CERTAIN, Rule.DATE, Rule.GAP) if crowded else ():
            if rule not in self._unclear and any(map(needs_splitting, plays_in(lines, rule))):
                self._unclear[rule] = lines
        if len(lines) > min(SIZES) and not (self._marked or any(line.place or line.won for line in lines)):
            for rule in (Rule.NOTHING, Rule.CERTAIN):
                if any(len(play) > self._likely_size(play) for play in plays_in(lines, rule)):
                    self._unclear.setdefault(rule, lines)

    def _likely_size(self, lines: Sequence[Line]) -> float:
        """Return how many players the rows say there were, by a count or by naming opponents."""
        for column in self._unused:
            rivals = {line.name: folded(line.entry.cell(column.at)) for line in lines}
            if all(name != rival and rivals.get(rival) == name for name, rival in rivals.items()):
                return 2
        stated = (cells.number(lines[0].entry.cell(each.at)) for each in self._counts)
        return next((size for size in stated if size and size in SIZES), _BASE_GAME)

    def _weigh(self, mark: object, plays: Sequence[Sequence[Line]], crowded: bool) -> None:
        if len(plays) > 1 and all(len(play) > 1 for play in plays):
            self._good[mark] += 1
            self._needed[mark] += crowded and all(map(_sound, plays))
        elif len(plays) > 1:
            self._bad[mark] += 1

    def _works(self, mark: object) -> bool:
        return self._good[mark] > 0 and self._good[mark] >= self._bad[mark]

    def doubtful_column(self) -> Column | None:
        """Return an unused column whose values split a day's rows into plays, as a table's name would."""
        working = [each for each in self._unused if self._works(each)]
        return max(working, key=self._good.__getitem__, default=None)

    def rule(self) -> Decision:
        rule = Rule.CERTAIN if self._crowded else Rule.NOTHING
        marks = [mark for mark in (Rule.GAP, Rule.DATE) if self._works(mark)]
        sure = True
        if marks:
            rule = max(marks, key=self._good.__getitem__)
            every_play_has_one = self._groups_after_gaps == self._groups > 1
            sure = rule is Rule.DATE or every_play_has_one or self._needed[rule] > 0
        title, question = remark(N_("What separates plays")), remark(N_("What begins a new play?"))
        if rule in self._unclear:
            lines = self._unclear[rule]
            seat, shown = self._layout.seats[0], [line.entry for line in lines[: 2 * MOST_PLAYERS]]
            rows = ", ".join(f"{seat.name(entry)} {entry.cell(seat.score.at)}" for entry in shown)
            question, sure = remark(_UNCLEAR, rows=rows), False
        return Decision(f"{self._layout.key}/rule", title, question, RULES, rule, sure=sure)


def _by_cell(lines: Sequence[Line], column: Column) -> list[Sequence[Line]]:
    """Group rows by a column, in which a blank is the same as the cell above."""
    plays: dict[str, list[Line]] = {}
    value = ""
    for line in lines:
        value = line.entry.cell(column.at) or value
        plays.setdefault(value, []).append(line)
    return [lines] if "" in plays else [*plays.values()]
