"""Reads a spreadsheet's tables, and makes plays of their rows."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice

from bot.features.imports.model import (
    ROLES,
    Decision,
    Play,
    Role,
    Unfit,
    digest,
    folded,
    remark,
    verbatim,
)
from bot.features.imports.service import (
    cells,
    column_questions,
    columns,
    date_order,
    own_export,
    rows,
    separating,
    titles,
    vocabulary,
)
from bot.features.imports.service.columns import ENOUGH
from bot.features.imports.service.layouts import Layout, SeatColumns, layouts_of, mark_winners
from bot.features.imports.service.plays import (
    MOST_PLAYS,
    TOO_MANY_PLAYS,
    WRONG_NUMBER,
    Collector,
    row_at,
)
from bot.features.imports.service.rows import Entry
from bot.features.imports.service.spool import TOO_MUCH, Spool
from bot.features.imports.service.tables import MOST_TABLES, NO, YES, Tab, Table, tables_in
from rules.language import N_
from rules.modes import MOST_PLAYERS

MOST_HEADINGS = 4000  # All the file's different headers together may have this many columns.
MOST_OTHER_GAMES = 30  # The reading names this many of the other games in a sheet.
PAUSE_SECONDS = 1200  # A form's rows that are further apart are of different plays.

_NO_PLAYS = N_(
    "I found no plays in that file. A spreadsheet needs dates, and either a column of names and one of "
    "scores, or a column for each player."
)
_NO_TABLE = N_("I found no dates with names and scores in the table that begins here")
_ABOVE, _BELOW = "above", "below"
_SIDES = {
    _ABOVE: remark(N_("The play above")),
    _BELOW: remark(N_("The play below")),
    NO: ROLES[Role.IGNORED],
}
_ZERO = {"0", "0.0", "0,0", "0.00", "0,00"}
_WHAT_IS_ZERO = N_("What does a 0 mean, such as the one for {name}?")
_ZEROS = {YES: remark(N_("They didn't play")), NO: remark(N_("They scored 0"))}


def read(tabs: Sequence[Tab], found: Collector) -> None:
    tables: list[Table] = []
    for tab in tabs:
        in_it = tables_in(tab, found)
        if tab.name and not in_it:
            found.findings.leave_out(verbatim(tab.name), remark(N_("it has no scores")))
        for table in in_it:
            if _has_dates(table):
                tables.append(table)
            else:
                found.findings.leave_out(row_at(tab.name, table[0].number), remark(_NO_TABLE))
        if len(tables) > MOST_TABLES:
            raise Unfit(TOO_MUCH)
    if not tables:
        raise Unfit(_NO_PLAYS)
    by_header: dict[str, list[Table]] = {}
    exports = []
    for table in titles.of_sagrada(tables, found):
        if own_export.is_one(table):
            exports.append(table)
        else:
            by_header.setdefault(digest([folded(each) for each in table.headings]), []).append(table)
    if sum(len(alike[0].headings) for alike in by_header.values()) > MOST_HEADINGS:
        raise Unfit(TOO_MUCH)
    sheets = [
        _Sheet(layout, alike, found)
        for key, alike in by_header.items()
        for layout in layouts_of(key, column_questions.columns_of(key, alike, found))
    ]
    if sum(map(len, tables)) > MOST_PLAYS and sum(sheet.fewest_plays() for sheet in sheets) > MOST_PLAYS:
        raise Unfit(TOO_MANY_PLAYS)
    dates = chain(*(sheet.dates() for sheet in sheets), *map(own_export.dates, exports))
    date_order.settle(dates, digest(list(by_header)[:1]), found)
    for table in exports:
        own_export.read(table, found)
    while sheets:
        sheets.pop(0).collect()


def _has_dates(table: Table) -> bool:
    if any(vocabulary.role_named(each) is Role.DATE for each in table.headings):
        return True
    texts = (cell for row in islice(table, columns.SAMPLE) for cell in row.filled)
    return any(map(cells.is_date, chain((table.title, table.tab.name), texts)))


class _Sheet:
    """The tables that share one header."""

    def __init__(self, layout: Layout, tables: Sequence[Table], found: Collector) -> None:
        self._key, self._layout, self._tables, self._found = layout.key, layout, tables, found
        self._entries = Spool(Entry)
        self._games: dict[str, bool] = {}  # This says of each other title whether it is read as Sagrada.
        self._zero_is_absent = False
        self._marks_its_plays = False  # A column of times or numbers tells them apart.

    def dates(self) -> Iterator[str]:
        if self._layout.date is None:
            return (each for table in self._tables for each in (table.title, table.tab.name))
        return (row.cell(self._layout.date) for row in chain(*self._tables))

    def fewest_plays(self) -> int:
        """Count the plays that show at a glance, so that a file with too many is refused without a wait."""
        layout = self._layout
        ours = (
            row
            for row in chain(*self._tables)
            if any(layout.seats_with_a_score(row))
            and (layout.game is None or vocabulary.is_sagrada(row.cell(layout.game)))
        )
        if layout.row_is_a_play:
            return sum(1 for _row in ours)
        marks = (layout.date, layout.time, *layout.play)
        runs = groupby(ours, lambda row: [row.cell(at) for at in marks])
        return sum(len(list(islice(run, 2))) == 2 for _marks, run in runs)

    def collect(self) -> None:
        if not self._layout.seats or (
            self._layout.seats[0].score.role is Role.PLAYER and len(self._layout.seats) < 2
        ):
            for table in self._tables:
                why = remark(_NO_TABLE)
                self._found.findings.leave_out(row_at(table.tab.name, table[0].number), why)
            return
        for number, table in enumerate(self._tables):
            for entry in rows.entries(table, number, self._layout, self._found):
                self._entries.append(entry)
        self._zero_is_absent = self._judge_zeros()
        if self._layout.row_is_a_play:
            plays: Iterator[Sequence[Entry]] = ([entry] for entry in self._entries)
            most = len(self._entries)
        else:
            plays, most = self._separated()
        # A number is a play's id only if no other play has it.
        numbered = bool(self._layout.play) and not self._layout.seats[0].one_of_several
        numbered = numbered and len({hash(entry.play) for entry in self._entries}) == most
        for entries in plays:
            if self._is_ours(entries[0]):
                self._add(entries, numbered)
            else:
                self._found.findings.others += 1

    def _is_ours(self, entry: Entry) -> bool:
        if not entry.game or vocabulary.is_sagrada(entry.game):
            return True
        if entry.game not in self._games:
            near = vocabulary.is_nearly_sagrada(entry.game)
            listed = near or len(self._games) < MOST_OTHER_GAMES
            self._games[entry.game] = listed and titles.is_read(entry.game, near, None, not near, self._found)
        return self._games[entry.game]

    def _judge_zeros(self) -> bool:
        """Ask whether a 0 stands for someone who was away, unless a column says who took part."""
        unexplained = [seat for seat in self._layout.seats if Role.PLAYED not in seat.others]
        with_zeros = (each for each in self._entries if not _ZERO.isdisjoint(each.cells))
        for entry in filter(self._is_ours, with_zeros):
            for seat in unexplained:
                if entry.cell(seat.score.at) in _ZERO:
                    title, question = remark(N_("A score of 0")), remark(_WHAT_IS_ZERO, name=seat.name(entry))
                    decision = Decision(f"{self._key}/zero", title, question, _ZEROS, YES, sure=False)
                    return self._found.reading.decide(decision) == YES
        return False

    def _took_part(self, seat: SeatColumns, entry: Entry) -> bool:
        away = self._zero_is_absent and Role.PLAYED not in seat.others
        return seat.took_part(entry) and not (away and entry.cell(seat.score.at) in _ZERO)

    def _separated(self) -> tuple[Iterator[Sequence[Entry]], int]:
        """Return the rows of each play, and how many groups of rows share a date, a time and a number."""
        keys = array("q", self._keys())
        strays = [group[0] for group in separating.alike(keys) if len(group) == 1]
        few = len(strays) <= ENOUGH and len(strays) < len(keys)  # Otherwise they are games played alone.
        for at in strays if few else ():
            keys[at] = keys[self._neighbor_of(at)]
        groups = Spool(list[int])
        for group in separating.alike(keys):
            groups.append(group)
        evidence = separating.Evidence(self._layout, self._marks_its_plays)
        for lines in self._lines(groups):
            if self._is_ours(lines[0].entry):
                evidence.add(lines)
        column = evidence.doubtful_column()
        if column:
            column.doubt, column.why = Role.PLAY, N_("it may tell one day's plays apart")
            column_questions.note(self._key, column, self._found)
        rule = self._found.reading.decide(evidence.rule())
        plays = (play for lines in self._lines(groups) for play in separating.plays_in(lines, rule))
        return ([line.entry for line in play] for play in plays), len(groups)

    def _neighbor_of(self, at: int) -> int:
        """Ask which play a lone row belongs to, as a slip in its date or table leaves that play short."""
        stray, beside = self._entries[at], {_ABOVE: at - 1, _BELOW: at + 1}
        options = {
            side: _SIDES[side]
            for side, other in beside.items()
            if 0 <= other < len(self._entries) and self._entries[other].table == stray.table
        }
        if not options or not self._is_ours(stray):
            return at
        where = row_at(self._tables[stray.table].tab.name, stray.number)
        question = remark(
            N_("This row stands alone. Is it part of a play? {row}"), row=" · ".join(stray.filled)
        )
        options[NO] = _SIDES[NO]
        decision = Decision(f"alone/{digest(stray.cells)}", where, question, options, NO, sure=False)
        return beside.get(self._found.reading.decide(decision), at)

    def _lines(self, groups: Spool[list[int]]) -> Iterator[list[separating.Line]]:
        for group in groups:
            entries = [self._entries[at] for at in group]
            present = [entry for entry in entries if self._took_part(self._layout.seats[0], entry)]
            if present:
                yield separating.lines_of(present, self._layout, self._marks_its_plays)

    def _keys(self) -> Iterator[int]:
        """Yield what the rows of a play share, which is no time or number that differs in each row."""
        new_times = new_numbers = 0
        above = Entry(0, [])
        for entry in self._entries:
            new_times += (entry.date, entry.time) != (above.date, above.time)
            new_numbers += entry.play != above.play
            above = entry
        many = 0.8 * len(self._entries)
        timed = new_times <= many or self._has_few(lambda entry: (entry.date, entry.time))
        numbered = new_numbers <= many or self._has_few(lambda entry: entry.play)
        self._marks_its_plays = (timed and self._layout.time is not None) or (
            numbered and bool(self._layout.play)
        )
        whens = self._moments() if timed else self._sittings()
        for entry, when in zip(self._entries, whens, strict=True):
            yield hash((entry.table, when, folded(entry.game), folded(entry.play) if numbered else ""))

    def _moments(self) -> Iterator[float | str]:
        """Yield each row's moment, or its date as typed if that is unreadable."""
        for entry in self._entries:
            try:
                yield self._moment(entry)
            except Unfit:
                yield entry.date

    def _sittings(self) -> Iterable[object]:
        """Return what rows share if each has a time of its own: the run of close times, or else the day."""
        runs, run, above = array("I"), 0, 0.0
        for moment in self._moments():
            moment = 0 if isinstance(moment, str) else moment
            run += abs(moment - above) > PAUSE_SECONDS
            runs.append(run)
            above = moment
        alone = sum(len(list(same)) == 1 for _run, same in groupby(runs))
        if alone <= min(ENOUGH, len(runs) // 4):
            return runs
        return (each if isinstance(each, str) else self._found.day(each) for each in self._moments())

    def _has_few(self, key: Callable[[Entry], object]) -> bool:
        hashes = array("q", (hash(key(entry)) for entry in self._entries))
        # They are counted in parts, as a set of them all would take 20 MB.
        different = sum(len({each for each in hashes if each % 8 == part}) for part in range(8))
        return different <= 0.8 * len(hashes)

    def _moment(self, entry: Entry) -> float:
        if entry.time:
            with suppress(Unfit):
                return self._found.moment(f"{entry.date} {entry.time}")
        return self._found.moment(entry.date)

    def _add(self, entries: Sequence[Entry], numbered: bool) -> None:
        first = at_fault = entries[0]
        tab = self._tables[first.table].tab.name
        seats, said = [], []
        try:
            for at_fault in entries:
                taking_part = (each for each in self._layout.seats if self._took_part(each, at_fault))
                present = list(islice(taking_part, MOST_PLAYERS + 1))
                if len(present) > MOST_PLAYERS:
                    raise Unfit(WRONG_NUMBER, f"{len(present)}+")
                seats += [each.seat(at_fault) for each in present]
                said += [each.cell(at_fault, Role.WINNER) for each in present]
            at_fault = first
            play = Play(self._moment(first), seats)
            if len({seat.key for seat in seats}) < len(seats):
                raise Unfit(N_("one player has two scores in it"))
            self._found.check(seats, self._key, mark_winners(seats, said))
            if numbered and first.play:
                play.source_id = f"#{digest(self._key, first.play)}"
            self._found.add(play, tab, seats[0].name if self._layout.row_is_a_play else "", self._key)
        except Unfit as problem:
            self._found.leave_out(row_at(tab, at_fault.number), problem)
