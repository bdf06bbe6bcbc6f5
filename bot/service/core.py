"""Loads and saves games. A game's play and its clocks change only through `Service.changing`."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from itertools import accumulate, pairwise
from operator import or_
from typing import Any, Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache

from bot.alarms import Alarm
from bot.computer.worker import ComputerWorker
from bot.errors import Command, ForTheHost, Refusal
from bot.service import clocks, game_rows, shown
from bot.service.change import Change
from bot.service.fallbacks import Fallbacks
from bot.service.game import Game
from bot.service.hooks import Hook, Hooks
from bot.service.journal import Before, Journal
from bot.service.kinds import GameKind
from bot.service.slot import Slot
from bot.service.table import Person
from bot.service.uptime import Uptime
from bot.settings import Settings
from bot.store import frames, games, messages, schedule
from bot.store.database import Connection, Database, StorageTrouble
from bot.store.journal import Fact
from bot.store.trouble import Corrupt
from rules import codec
from rules.chance import Chance, SeededChance
from rules.errors import Malformed
from rules.events import Played
from rules.language import _
from rules.state import State

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

KNOWN_NAMES = 20_000
LONGEST_RECAP = 14  # A round of six players has 12 turns.

# Listeners to these run inside the transaction that calls for them.
LOBBY_OPENED = Hook[[Change], Awaitable[None]]()
REMATCH_OPENED = Hook[[Game, Change], Awaitable[None]]()  # It is given the game before, too.
# A lobby or a rematch is about to be dealt. The answers replace fields of its `Setup`.
SETUP_CHANGES = Hook[[Change], Awaitable[Mapping[str, Any]]]()
GAME_BEGUN = Hook[[Change], Awaitable[None]]()
GAME_CLOSED = Hook[[Change], Awaitable[None]]()
# This is given a server and a member's present name, which may well be the stored one.
# A listener with more to rename than a tap should wait for answers True, and is told again.
NAME_SEEN = Hook[[Connection, int, Person], Awaitable[bool | None]]()
# A feature forgets while those that it uses still remember.
FORGET_USER = Hook[[Connection, int], Awaitable[None]](last_first=True)
FORGET_SERVER = Hook[[Connection, int], Awaitable[None]]()
# This is given a server, a channel and a user. It asks Discord, so no transaction may wait for it.
SEES_PRIVATE_THREADS = Hook[[int, int, int], Awaitable[bool]]()
# This is told outside any transaction, before the first tap or message.
STARTING = Hook[["Service"], Awaitable[None]]()


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__(_("I can't find that game. {games} lists yours."), games=Command("games"))


class Unreadable(Refusal):
    """The game is stored, but this installation can't open it."""


class Damaged(Unreadable, ForTheHost):
    def __init__(self, game_id: int, cause: str | None = None) -> None:
        super().__init__(
            _(
                "Game {game} can't be read, so I have set it aside. Please tell the bot's host, who can "
                "restore it from a backup."
            ),
            game=game_id,
        )
        self.game_id = game_id
        self.cause = cause  # It is None if the game was already set aside.


class Service:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        now: Callable[[], float],
        chance: Chance,
        computer: ComputerWorker,
        kinds: Mapping[str, GameKind],
        hooks: Hooks,
    ) -> None:
        self.database = database
        self.settings = settings
        self.now = now
        self.chance = chance
        self.computer = computer
        self.kinds = kinds
        self.hooks = hooks
        self.uptime = Uptime(database)
        self.fallbacks = Fallbacks(database)
        self.journal = Journal()
        # The key is a server and a user.
        self.known_names: LRUCache[tuple[int, int], Person] = LRUCache(KNOWN_NAMES)
        self._set_aside: set[int] = set()  # A game on a corrupt page can't be flagged in its row.

    @asynccontextmanager
    async def changing(self, game_id: int) -> AsyncIterator[Change]:
        """Load, let the caller change, save. An exception leaves the game as it was."""
        async with self.transaction() as db, self.changing_in(db, game_id) as change:
            yield change

    @asynccontextmanager
    async def changing_in(self, db: Connection, game_id: int) -> AsyncIterator[Change]:
        game = await self._stored(db, game_id)
        before, players = shown.contents(game), game_rows.players(game)
        earlier = Before(game, downtime=self._catch_up(game))
        change = self._change(db, game)
        announcement = shown.announcement(game)
        yield change
        if shown.announcement(game) != announcement:
            game.unannounced_at = change.now
        await self._save(change, before, players)
        await self.journal.note_change(change, earlier)

    @asynccontextmanager
    async def creating(self, db: Connection, game: Game) -> AsyncIterator[Change]:
        """Add a game within the caller's transaction. A lobby's card is due only if the caller says so."""
        game.downtime, game.active_at = self.uptime.total(self.now()), self.now()
        game.id = await games.insert(db, game_rows.to_row(game))
        change, earlier = self._change(db, game), Before(game)
        change.note(Fact.OPENED, game.seat_of(game.host))
        yield change
        game.unannounced_at = change.now
        await self._save(change, {} if change.begun else shown.contents(game), {})
        await self.journal.note_change(change, earlier)

    def transaction(self) -> AbstractAsyncContextManager[Connection]:
        return self._setting_aside(self.database.transaction())

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        return self._setting_aside(self.database.reading())

    async def query(
        self, read: Callable[Concatenate[Connection, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call one function that reads, with the connection as its first argument."""
        async with self.reading() as db:
            return await read(db, *args, **kwargs)

    async def read(self, db: Connection, game_id: int) -> Game:
        game = await self._stored(db, game_id)
        self._catch_up(game)
        return game

    async def load(self, game_id: int) -> Game:
        return await self.query(self.read, game_id)

    async def load_all(self, game_ids: Iterable[int]) -> list[Game]:
        """Return those of the games that can be read."""
        found = []
        for game_id in game_ids:
            with suppress(Unreadable, NoSuchGame):
                found.append(await self.load(game_id))
        return found

    async def frames(self, game_id: int) -> list[State]:
        return await self.query(read_frames, game_id)

    async def recent_turns(self, game_id: int) -> list[Played]:
        return await self.query(read_recent_turns, game_id)

    def _change(self, db: Connection, game: Game) -> Change:
        return Change(game, db, self.now(), SeededChance(game.seed) if game.seed else self.chance)

    def _catch_up(self, game: Game) -> float:
        """Give the game's clocks back the downtime since it was last saved, and return its seconds."""
        downtime = self.uptime.total(self.now())
        seconds = downtime - game.downtime
        if seconds:
            clocks.give_back(game, seconds, self.now())
            game.downtime = downtime
        return seconds

    async def _stored(self, db: Connection, game_id: int) -> Game:
        if game_id in self._set_aside:
            raise Damaged(game_id)
        with _decoding(game_id):
            saved = await games.load(db, game_id)
        if saved is None:
            raise NoSuchGame
        if saved.damaged:
            raise Damaged(game_id)
        if saved.kind not in self.kinds:
            raise Unreadable(_("This bot no longer offers that kind of game. It is kept as it is."))
        with _decoding(game_id):
            return game_rows.from_row(game_id, self.kinds[saved.kind], saved)

    async def _save(self, change: Change, before: dict[Slot, object], players: dict[int, bool]) -> None:
        db, game = change.db, change.game
        if change.begun:
            await self.hooks.tell(GAME_BEGUN, change)
        if not await games.update(db, game.id, game.revision, game_rows.to_row(game)):
            raise Refusal(_("The game changed at that very moment. Please try again."))
        game.revision += 1
        named = game_rows.players(game)
        if named != players:
            await games.set_players(db, game.id, named)
        if change.frames:
            await _append_frames(db, game.id, change.frames)
        if change.closed:
            with _decoding(game.id):
                await frames.pack(db, game.id)
            await self.hooks.tell(GAME_CLOSED, change)
            log.info("%s %s", game.subject, game.status)
        task = clocks.next_task(game)
        await schedule.put(db, game.subject, task.at if task else None)
        altered = [] if change.unseen else shown.changed(before, game)
        await messages.mark_due(db, game.subject, map(str, [*altered, *change.due]))

    @asynccontextmanager
    async def _setting_aside(
        self, access: AbstractAsyncContextManager[Connection]
    ) -> AsyncIterator[Connection]:
        """Flag a game that turns out to be damaged, once the database is free again."""
        try:
            async with access as db:
                yield db
        except Damaged as damaged:
            if damaged.cause and damaged.game_id not in self._set_aside:
                self._set_aside.add(damaged.game_id)
                async with self.database.reading() as db:
                    subject = await games.subject_of(db, damaged.game_id)
                Alarm.DAMAGE.sound(f"{subject} is set aside: {damaged.cause}")
                with suppress(StorageTrouble):
                    async with self.database.transaction() as db:
                        await games.set_aside(db, damaged.game_id)
            raise


async def read_frames(db: Connection, game_id: int) -> list[State]:
    """Return the state at the start of each turn, and at the end."""
    with _decoding(game_id):
        return [codec.decode(frame) for frame in accumulate(await frames.load(db, game_id), or_)]


async def read_recent_turns(db: Connection, game_id: int) -> list[Played]:
    with _decoding(game_id):
        latest = await frames.load(db, game_id, last=LONGEST_RECAP)
        return list(filter(None, map(codec.decode_played, latest)))


async def _append_frames(db: Connection, game_id: int, states: list[State]) -> None:
    with _decoding(game_id):
        stored = await frames.load(db, game_id)
    last = {key: value for changes in stored for key, value in changes.items()}
    snapshots = [last, *map(codec.encode, states)]
    await frames.append(db, game_id, len(stored), [codec.difference(*pair) for pair in pairwise(snapshots)])


@contextmanager
def _decoding(game_id: int) -> Iterator[None]:
    """Raise `Damaged` for bad data. Any other error is a bug, which must not cost a healthy game."""
    try:
        yield
    except codec.NewerFormat as error:
        raise Unreadable(str(error)) from None
    except Malformed as error:
        raise Damaged(game_id, str(error)) from None
    except Corrupt:
        raise Damaged(game_id, Corrupt.CAUSE) from None
