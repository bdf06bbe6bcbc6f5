"""Keeps each game's journal, within the transactions that the game needs anyway.

Most entries come from comparing a game before and after a change, so a feature needn't write any.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.service.change import Change
from bot.service.game import Game, Seat
from bot.service.message_slots import News, Notice
from bot.service.table import Pause
from bot.service.uptime import BLIP_SECONDS
from bot.store import journal
from bot.store.database import Connection
from bot.store.journal import Entry, Fact
from bot.store.trouble import Corrupt

# A notice of these is about the seat that is its number.
_SEATS_NEWS = (News.LEFT, News.BACK, News.AUTOPILOT, News.END_OFFERED, News.PLAYING_ON, News.CLOCK_STOPPED)


class _SeatBefore(NamedTuple):
    seat: Seat  # This is the very object that the change alters.
    is_a_person: bool
    choosing: bool
    misses: int
    hints: int
    queued: int
    resigned: bool
    dms_closed: bool


class Before:
    """What the journal needs to know of a game as it was loaded."""

    def __init__(self, game: Game, downtime: float = 0) -> None:
        self.downtime = downtime  # The game has just caught up with so many seconds of it.
        self.running, self.pause, self.thread_id = game.running, game.pause, game.thread_id
        self.started_at, self.turn, self.acted_by = game.started_at, _turn(game), game.acted_by
        self.seats = [
            _SeatBefore(
                seat,
                seat.user_id is not None,
                _choosing(game, at),
                seat.misses,
                seat.hints,
                len(seat.queued),
                seat.resigned,
                seat.dms_closed,
            )
            for at, seat in enumerate(game.seats)
        ]


class Journal:
    def __init__(self) -> None:
        self._damaged = False

    async def note(self, db: Connection, game_id: int, entries: Iterable[Entry]) -> None:
        if not self._damaged:
            with self._giving_up_if_damaged():
                await journal.append(db, game_id, entries)

    async def note_change(self, change: Change, before: Before) -> None:
        if self._damaged:
            return
        db, game = change.db, change.game
        seated = {id(seat) for seat in game.seats}
        gone = [at for at, was in enumerate(before.seats) if id(was.seat) not in seated]
        stayed = [was for was in before.seats if id(was.seat) in seated]
        with self._giving_up_if_damaged():
            for at in reversed(gone):
                await journal.remove_seat(db, game.id, at)
            entries = [Entry(change.now, Fact.UNSEATED) for _ in gone]
            await journal.append(db, game.id, [*entries, *_entries(change, before, stayed)])
            for at, was in enumerate(stayed):
                if was.is_a_person and was.seat.user_id is None:  # They have asked to be forgotten.
                    await journal.erase_seat(db, game.id, at)

    @contextmanager
    def _giving_up_if_damaged(self) -> Iterator[None]:
        """Stop keeping journals after a damaged page, as it spoils every transaction that meets it."""
        try:
            yield
        except Corrupt:
            self._damaged = True
            raise


def _entries(change: Change, before: Before, stayed: list[_SeatBefore]) -> Iterator[Entry]:
    game, now = change.game, change.now
    if before.downtime and before.running:
        yield Entry(now, Fact.DOWNTIME, seconds=round(before.downtime))
    yield from change.notes
    for at in range(len(stayed), len(game.seats)):
        yield Entry(now, Fact.JOINED, at)
    if change.begun:
        yield Entry(now, Fact.BEGUN)
    for at, was in enumerate(stayed):
        yield from _of_seat(change, at, was)
    for frame in change.frames:
        if frame.played:
            yield Entry(now, Fact.TURN, frame.played.seat, frame.played.number)
    for slot in change.due:
        if isinstance(slot, Notice) and slot.news in _SEATS_NEWS:
            yield Entry(now, Fact.NEWS, slot.number, detail=slot.news)
    yield from _of_table(change, before)


def _of_seat(change: Change, at: int, was: _SeatBefore) -> Iterator[Entry]:
    seat, now = was.seat, change.now
    if was.choosing and not _choosing(change.game, at) and not change.game.cut_short:
        by_clock = seat.misses > was.misses
        yield Entry(now, Fact.PATTERN, at, detail="clock" if by_clock else "" if seat.present else "computer")
    if seat.hints > was.hints:
        yield Entry(now, Fact.HINT, at)
    if len(seat.queued) != was.queued and not (change.frames or change.closed):
        yield Entry(now, Fact.QUEUED if len(seat.queued) > was.queued else Fact.UNQUEUED, at)
    if seat.resigned and not was.resigned:
        yield Entry(now, Fact.RESIGNED, at, detail="removed" if seat.removed else "")
    if seat.dms_closed and not was.dms_closed:
        yield Entry(now, Fact.DMS_CLOSED, at)


def _of_table(change: Change, before: Before) -> Iterator[Entry]:
    game, now = change.game, change.now
    if game.thread_id != before.thread_id:
        yield Entry(now, Fact.THREAD if game.thread_id else Fact.THREAD_LOST)
    if change.closed:
        yield _by_whoever_acted(change, before, Fact.CLOSED)
    elif game.pause != before.pause:
        if game.pause and game.pause is not Pause.ASKED:
            yield Entry(now, Fact.PAUSED, detail=game.pause)
        else:
            yield _by_whoever_acted(change, before, Fact.PAUSED if game.pause else Fact.RESUMED)
    elif game.running and not change.begun and _turn(game) == before.turn:
        given_back = game.started_at - before.started_at
        if given_back > BLIP_SECONDS:
            yield Entry(now, Fact.TIME_BACK, seconds=round(given_back))


def _by_whoever_acted(change: Change, before: Before, fact: Fact) -> Entry:
    game = change.game
    if game.acted_by is None or game.acted_by is before.acted_by:  # It is left from an earlier change.
        return Entry(change.now, fact)
    seat = game.seat_of(game.acted_by.id)
    return Entry(change.now, fact, seat, detail="unseated" if seat is None else "seated")


def _turn(game: Game) -> int:
    return game.state.turn.number if game.state and game.state.turn else 0


def _choosing(game: Game, at: int) -> bool:
    return bool(game.state and game.state.players[at].offers)
