"""Which of a table's rows hold scores that someone made. Others sum up the rows above them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.features.imports.model import PARTS, Decision, digest, folded, remark, verbatim
from bot.features.imports.service import cells, vocabulary
from bot.features.imports.service.columns import ENOUGH
from bot.features.imports.service.layouts import Layout
from bot.features.imports.service.plays import MOST_NAMES, Collector, row_at
from bot.features.imports.service.tables import NO, YES, Row, Table
from rules.language import N_
from rules.modes import MOST_PLAYERS

_SUMS_UP = remark(N_("it sums up other rows"))
_A_PART = remark(N_("it is only a part of a score"))
_IS_SUMMARY = N_("Does this only sum up other rows? {row}")
_NO_GAME = N_("Some rows name no game. Which game is this one from? {row}")
_GAMES = {YES: remark(N_("As in the row above")), NO: verbatim("Sagrada")}
_SUMMARY_OR_NOT = {YES: remark(N_("A summary")), NO: remark(N_("Real scores"))}


class Entry(Row, array_like=True):
    """A row of scores. What people leave blank when it is the same as above has been filled in."""

    table: int = 0
    date: str = ""
    time: str = ""
    play: str = ""
    game: str = ""
    dated: bool = False  # Its date is its own.
    after_gap: bool = False


@dataclass
class _Sum:
    total: float = 0
    count: int = 0

    def add(self, score: float) -> None:
        self.total += score
        self.count += 1

    def is_sum(self, figure: float) -> bool:
        return self.count > 1 and figure == self.total

    def is_mean(self, figure: float) -> bool:
        return self.count > 1 and abs(figure - self.total / self.count) <= 0.5


def entries(table: Table, number: int, layout: Layout, found: Collector) -> Iterator[Entry]:
    """Yield a table's rows of scores. Each bears the table's `number`."""
    left_out = _Summaries(table, layout, found).find()
    above = Entry(0, [])
    if layout.date is None:
        above.date = next(filter(cells.is_date, (table.title, table.tab.name)), "")
    dated = gap = False  # A row that is passed over hands these on to the next.
    for row in table:
        entry = _filled_in(row, above, layout)
        if entry.game and entry.date != above.date and not row.cell(layout.game):
            entry.game = _game_of(entry, layout, found)
        dated |= bool(row.cell(layout.date))
        gap |= row.number > above.number + 1
        above = entry
        if row.number in left_out:
            found.findings.leave_out(row_at(table.tab.name, row.number), _SUMS_UP)
            gap = True
        elif _part_named(row, layout):
            found.findings.leave_out(row_at(table.tab.name, row.number), _A_PART)
        elif any(seat.took_part(row) for seat in layout.seats):
            entry.table, entry.dated, entry.after_gap = number, dated, gap
            dated = gap = False
            yield entry


def _game_of(entry: Entry, layout: Layout, found: Collector) -> str:
    """Return the game of a row that names none. On a new day, that may be the game above or Sagrada."""
    if vocabulary.is_sagrada(entry.game) or not cells.is_date(entry.date):
        return entry.game
    title, question = remark(N_("Which game it was")), remark(_NO_GAME, row=" · ".join(entry.filled))
    decision = Decision(f"{layout.key}/blank", title, question, _GAMES, YES, sure=False)
    return entry.game if found.reading.decide(decision) == YES else ""


def _filled_in(row: Row, above: Entry, layout: Layout) -> Entry:
    entry = Entry(row.number, row.cells, 0, row.cell(layout.date) or above.date, row.cell(layout.time))
    entry.game = row.cell(layout.game) or above.game
    play = [row.cell(at) for at in layout.play]
    if entry.date == above.date and not layout.row_is_a_play:
        entry.time = entry.time or above.time
        if above.play:
            play = [own or former for own, former in zip(play, above.play.split("\t"), strict=False)]
    entry.play = "\t".join(play)
    return entry


def _part_named(row: Row, layout: Layout) -> bool:
    """Tell whether a row is a line of a score pad, such as "Private, 12, 15"."""
    if not layout.row_is_a_play:
        return False
    labels = row.cells[: layout.seats[0].score.at]
    return any(vocabulary.role_named(cell) in PARTS for cell in labels if cell[:1].isalpha())


class _Summaries:
    """Finds the rows of a table that sum up others: by their label, their figures, or their place."""

    def __init__(self, table: Table, layout: Layout, found: Collector) -> None:
        self._table, self._layout, self._found = table, layout, found
        self._left_out: set[int] = set()
        # Each player's scores are summed from the top, and since the latest summary.
        self._from_top, self._since = defaultdict[str, _Sum](_Sum), defaultdict[str, _Sum](_Sum)
        self._undated = 0
        self._tail: list[int] = []  # These rows have had no date since the last that had one.

    def find(self) -> set[int]:
        in_summary = on_score_pad = False
        for at, row in enumerate(self._table):
            dated = cells.is_date(row.cell(self._layout.date))
            if _part_named(row, self._layout) or on_score_pad:  # The total under a pad's parts is the play.
                on_score_pad, in_summary = _part_named(row, self._layout), False
                self._tail.clear()
                continue
            scores = self._scores(row)
            if in_summary and not dated and self._layout.row_is_a_play and self._layout.date is not None:
                self._left_out.add(row.number)
            elif self._is_labelled(row, dated) or self._sums_up(row, scores, dated):
                self._left_out.add(row.number)
                in_summary = True
                self._since.clear()
            else:
                in_summary = False
                self._count(at, scores, dated)
        if not self._layout.row_is_a_play:
            self._find_names_of_summaries()
        self._judge_tail()
        return self._left_out

    def _scores(self, row: Row) -> dict[str, float]:
        scores = {}
        for seat in self._layout.seats_with_a_score(row):
            figure = cells.number(row.cells[seat.score.at])
            if figure:
                scores[seat.name(row)] = figure
            if len(scores) > MOST_PLAYERS:  # No play has more, and these are enough to tell a summary by.
                break
        return scores

    def _count(self, at: int, scores: dict[str, float], dated: bool) -> None:
        for name, score in scores.items() if len(self._from_top) < MOST_NAMES else ():
            self._from_top[name].add(score)
            self._since[name].add(score)
        if dated:
            self._tail.clear()
        elif scores:
            self._undated += 1
            self._tail.append(at)

    def _is_labelled(self, row: Row, dated: bool) -> bool:
        if not self._layout.row_is_a_play and vocabulary.sums_up(self._layout.seats[0].name(row)):
            return True
        return not dated and any(map(vocabulary.sums_up, row.filled[:1]))

    def _sums_up(self, row: Row, scores: dict[str, float], dated: bool) -> bool:
        """Tell whether a row has each of its players' sums, or their means."""
        if not scores or (not self._layout.row_is_a_play and (dated or self._layout.date is None)):
            return False
        for sums in (self._from_top, self._since):
            telling = [(sums[name], figure) for name, figure in scores.items() if sums[name].count > 1]
            if len(telling) < min(2, len(self._layout.seats)):
                continue
            if all(own.is_sum(figure) for own, figure in telling):
                return self._decide(row, sure=len(telling) > 1 or telling[0][1] > 100)
            if not dated and not self._undated and all(own.is_mean(figure) for own, figure in telling):
                return self._decide(row, sure=len(telling) > 1 and len(self._table) > ENOUGH)
        return False

    def _decide(self, row: Row, sure: bool, name: str = "") -> bool:
        title = verbatim(name) if name else row_at(self._table.tab.name, row.number)
        question = remark(_IS_SUMMARY, row=" · ".join(row.filled))
        key = f"summary/{digest(self._layout.key, name or row.cells)}"
        return (
            self._found.reading.decide(Decision(key, title, question, _SUMMARY_OR_NOT, YES, sure=sure)) == YES
        )

    def _find_names_of_summaries(self) -> None:
        """Find a "player" who always has the sum or the mean of the rows above, in the play or in all."""
        suspects: defaultdict[str, list[int]] = defaultdict(list)
        cleared, everything, play, above = set[str](), _Sum(), _Sum(), Entry(0, [])
        for at, row in enumerate(self._table):
            entry = _filled_in(row, above, self._layout)
            if (entry.date, entry.time, entry.play) != (above.date, above.time, above.play):
                play = _Sum()
            above = entry
            for name, figure in self._scores(row).items() if row.number not in self._left_out else ():
                fits = any(each.is_sum(figure) or each.is_mean(figure) for each in (play, everything))
                if fits and folded(name) not in cleared:
                    suspects[folded(name)].append(at)
                    if len(suspects[folded(name)]) > 1:
                        play = _Sum()
                        continue
                elif len(cleared) < MOST_NAMES:
                    cleared.add(folded(name))
                play.add(figure)
                everything.add(figure)
        for name, rows in suspects.items():
            if name not in cleared and self._is_a_summary_name(rows):
                self._left_out.update(self._table[at].number for at in rows)

    def _is_a_summary_name(self, rows: Sequence[int]) -> bool:
        first = self._table[rows[0]]
        oddly_undated = not first.cell(self._layout.date) and 3 * self._undated <= len(self._table)
        if len(rows) == 1 and not oddly_undated and rows[0] < len(self._table) - 1:
            return False  # A guest who came once has the mean by chance too often to ask about each.
        name = self._layout.seats[0].name(first)
        return self._decide(first, len(rows) > ENOUGH or not name, name or "—")

    def _judge_tail(self) -> None:
        """Ask about the last rows if they have no date, and no play above was written in that way."""
        tail = [at for at in self._tail if self._table[at].number not in self._left_out]
        if self._layout.date is None or not tail:
            return
        dated_rows = len(self._table) - self._undated - len(self._left_out)
        if self._undated > len(self._tail) or dated_rows < 2:  # Blank dates are usual here.
            gaps = [at for at in tail if at and self._table[at].number > self._table[at - 1].number + 1]
            if not gaps or self._has_undated_after_a_gap(tail[0]):
                return
            tail = [at for at in tail if at >= gaps[0]]
        if self._decide(self._table[tail[0]], sure=False):
            self._left_out.update(self._table[at].number for at in tail)

    def _has_undated_after_a_gap(self, end: int) -> bool:
        rows = ((self._table[at - 1], self._table[at]) for at in range(1, end))
        return any(row.number > above.number + 1 and not row.cell(self._layout.date) for above, row in rows)
