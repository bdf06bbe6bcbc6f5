"""Collects the plays of a file in any format, and holds its winners and places against its scores."""

import re
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import permutations
from zoneinfo import ZoneInfo

import msgspec

from bot.features.imports.model import (
    Decision,
    FileName,
    Findings,
    Play,
    Reading,
    Remark,
    Seat,
    Unfit,
    digest,
    remark,
)
from bot.features.imports.service.spool import TOO_MUCH, Spool
from bot.service import typed_times
from rules.language import N_
from rules.modes import MOST_PLAYERS

MOST_PLAYS, MOST_NAMES, BATCH = 50_000, 10_000, 50
LOW_TOP_SCORE = 12  # A play that nobody finished above this is more likely a count of wins.
HIGH_MEAN_SCORE = 85  # Above this, the scores are more likely sums of games, or another game's.
DAY_SECONDS = 86_400
SHORT_YEAR_FIRST = re.compile(r"(?<![\d./:-])(?:1[6-9]|2\d)([-./])[01]\d\1[0-3]\d(?!\d)")  # As in 24-05-13.

KEEP, DROP = "keep", "drop"
KEEP_OR_DROP = {KEEP: remark(N_("Import them")), DROP: remark(N_("Leave them out"))}
_BY_SCORES, _BY_FILE = "scores", "file"
NOT_REMEMBERED = (KEEP, _BY_FILE)  # These vouch for one file's odd plays, and the next may have a slip.
_VERDICTS = {
    _BY_SCORES: remark(N_("Go by the scores")),
    _BY_FILE: remark(N_("Go by what the file says")),
    DROP: KEEP_OR_DROP[DROP],
}
_PLACES = N_("The file's places don't fit the scores, as in: {play}. Which is right?")
_WINNERS = N_("The file's winners don't fit the scores, as in: {play}. Which is right?")
_LOW = N_("Some scores are very low for Sagrada, as in: {play}. Are those plays?")
_HIGH = N_("Some scores are very high for Sagrada, as in: {play}. Are those plays?")
_TWICE = N_("Some plays come twice on one day, as in: {play}. Are the repeats plays too?")
WRONG_NUMBER = N_("a game has 2 to 6 players with a score, and this has {typed}")
TOO_MANY_PLAYS = N_("That file has over 50,000 plays. Split it, and import each part.")
_YOUR_CHOICE = N_("you chose to leave it out")

_written = lru_cache(4096)(typed_times.written)


class Collector:
    def __init__(self, reading: Reading, zone: ZoneInfo, now: float) -> None:
        self.reading, self.zone, self._now = reading, zone, now
        self.findings = Findings(reading)
        self.day_first, self.year_first = True, False
        self._plays, self._moments = Spool(Play), array("d")
        self._names: dict[str, FileName] = {}
        self._appearances = Counter[str]()
        # This has the tab and the side where each play first came, and how often it has come.
        self._seen: dict[int, tuple[str, str, int]] = {}

    def moment(self, typed: str, zone: ZoneInfo | None = None) -> float:
        if not typed:
            raise Unfit(N_("it has no date"))
        text = SHORT_YEAR_FIRST.sub(r"20\g<0>", typed) if self.year_first else typed
        day_first, month_first = _written(text, zone or self.zone)
        found = (day_first or month_first) if self.day_first else (month_first or day_first)
        if found is None:
            raise Unfit(N_("“{typed}” is not a date with a day, a month and a year"), typed)
        if not datetime(typed_times.FIRST_YEAR, 1, 1).timestamp() <= found <= self._now + DAY_SECONDS:
            raise Unfit(N_("“{typed}” is still to come, or older than the game"), typed)
        return found

    def day(self, moment: float) -> int:
        return datetime.fromtimestamp(moment, self.zone).toordinal()

    def check(self, seats: list[Seat], layout: str, names_another_winner: bool = False) -> None:
        """Hold a play against its own scores. Where they disagree, the owner says which is right."""
        _require_players(seats)
        top = max(seat.total or 0 for seat in seats)
        if top <= LOW_TOP_SCORE:
            self._ask(f"{layout}/low", N_("Low scores"), _LOW, KEEP_OR_DROP, seats)
        if sum(seat.total or 0 for seat in seats) > HIGH_MEAN_SCORE * len(seats):
            self._ask(f"{layout}/high", N_("High scores"), _HIGH, KEEP_OR_DROP, seats)
        self.check_places(seats, layout)
        verdict = self.reading.answers.get(f"{layout}/winners")
        if names_another_winner or any(seat.won and seat.total != top for seat in seats):
            verdict = self._ask(f"{layout}/winners", N_("Who won"), _WINNERS, _VERDICTS, seats)
            if verdict == _BY_FILE:
                _rank_winners_first(seats, [seat.won for seat in seats], True)
        if verdict == _BY_SCORES:
            for seat in seats:
                seat.won = False

    def check_places(self, seats: list[Seat], layout: str) -> None:
        misplaced = are_misplaced(seats)
        verdict = self.reading.answers.get(f"{layout}/places")
        if misplaced:
            verdict = self._ask(f"{layout}/places", N_("Finishing place"), _PLACES, _VERDICTS, seats)
        if verdict == _BY_SCORES:  # A column that isn't the place can't break a tie either.
            for seat in seats:
                seat.place = 0
        elif not all(seat.place for seat in seats):
            _rank_winners_first(seats, [seat.place == 1 or seat.won for seat in seats], misplaced)

    def _ask(self, key: str, title: str, question: str, options: dict[str, Remark], seats: list[Seat]) -> str:
        asked = remark(question, play=_in_brief(seats))
        self.reading.decisions.pop(key, None)  # The last example is the likeliest to be new to the owner.
        chosen = self.reading.decide(
            Decision(key, remark(title), asked, options, next(iter(options)), sure=False)
        )
        if chosen == DROP:
            raise Unfit(_YOUR_CHOICE)
        return chosen

    def add(self, play: Play, tab: str = "", side: str = "", layout: str = "") -> None:
        """Keep a play. If a file has a row for each `side` of a duel, only the first counts.

        If a `layout` is given, the file is a spreadsheet, and a play that comes again is asked about.
        """
        _require_players(play.seats)
        figures = sorted((seat.key, seat.total or 0) for seat in play.seats)
        identity = digest(self.day(play.played_at), figures)
        first_tab, first_side, before = self._seen.get(int(identity, 16), (tab, side, 0))
        if first_tab != tab:
            raise Unfit(N_("it is on the tab “{typed}” too"), first_tab)
        if first_side != side:
            raise Unfit(N_("it is the same play as in the row of {typed}"), first_side)
        if before and layout:
            self._ask(f"{layout}/twice", N_("Repeated plays"), _TWICE, KEEP_OR_DROP, play.seats)
        self._seen[int(identity, 16)] = tab, side, before + 1
        play.digest = digest(
            identity, before, sorted((seat.key, seat.place, seat.won) for seat in play.seats)
        )
        self._moments.append(play.played_at)
        play.played_at = min(play.played_at, self._now)
        if self._plays.append(play) >= MOST_PLAYS:
            raise Unreadable(TOO_MANY_PLAYS)
        for seat in play.seats:
            if seat.key not in self._names:
                self._names[seat.key] = FileName(seat.key, seat.name, seat.user_id, 0)
            self._appearances[seat.key] += 1
        if len(self._names) > MOST_NAMES:
            raise Unreadable(TOO_MUCH)

    def leave_out(self, where: Remark, problem: Unfit) -> None:
        if isinstance(problem, Unreadable):
            raise problem
        self.findings.leave_out(where, problem.why)

    def finish(self) -> Findings:
        findings = self.findings
        self._seen.clear()
        order = sorted(range(len(self._plays)), key=self._moments.__getitem__)
        for start in range(0, len(order), BATCH):
            batch = [self._plays[at] for at in order[start : start + BATCH]]
            findings.packed.append(zlib.compress(msgspec.msgpack.encode(batch)))
        if order:
            findings.count = len(order)
            findings.last = self._plays[order[-1]].played_at
        findings.left_out.sort(key=lambda each: _position(each.where))
        findings.names = [self._names[key]._replace(plays=n) for key, n in self._appearances.most_common()]
        return findings


class Unreadable(Unfit):
    """Raised when the whole file must be refused, although only one play is being read."""


def _in_brief(seats: Iterable[Seat]) -> str:
    """Write a play as its file has it, with any places and winners."""
    return ", ".join(
        f"{seat.name} {seat.total}" + f" (#{seat.place})" * bool(seat.place) + " 🏆" * seat.won
        for seat in seats
    )


def row_at(tab: str, number: int) -> Remark:
    if tab:
        return remark(N_("{tab}, row {number}"), tab=tab, number=number)
    return remark(N_("Row {number}"), number=number)


def _position(where: Remark) -> tuple[str, int]:
    return where.values.get("tab", ""), int(where.values.get("number", 0))


def play_at(number: int) -> Remark:
    return remark(N_("Play {number}"), number=number)


def are_misplaced(seats: list[Seat]) -> bool:
    """Tell whether the places that are given contradict the scores."""
    top = max(seat.total or 0 for seat in seats)
    placed = [seat for seat in seats if seat.place]
    return any(seat.place == 1 and seat.total != top for seat in placed) or any(
        (one.total or 0) > (other.total or 0) and one.place >= other.place
        for one, other in permutations(placed, 2)
    )


def _require_players(seats: Sequence[Seat]) -> None:
    if not 2 <= len(seats) <= MOST_PLAYERS:
        raise Unfit(WRONG_NUMBER, len(seats))


def _rank_winners_first(seats: Sequence[Seat], won: Sequence[bool], whatever_their_scores: bool) -> None:
    merits = [(winner, seat.total or 0) for seat, winner in zip(seats, won, strict=True)]
    for seat, own in zip(seats, merits, strict=True):
        seat.won = own[0]
        if whatever_their_scores:
            seat.place = 1 if seat.won else 1 + sum(other > own for other in merits)
