"""Loading and saving games. Every change to one goes through `Service.changing`."""

import logging
import zlib
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import accumulate, pairwise
from operator import or_

from bot.errors import Refusal
from bot.service import clocks, ledger, outcomes, records, slots
from bot.service.change import Change
from bot.service.game import Game
from bot.service.thinker import Thinker
from bot.service.uptime import Uptime
from bot.settings import Settings
from bot.store import frames, games, messages
from bot.store.database import Connection, Database, StorageTrouble
from rules import codec
from rules.chance import Chance, SeededChance
from rules.events import Played
from rules.state import State

log = logging.getLogger(__name__)

LONGEST_RECAP = 14  # turns: a six-player round, and a little more


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__("I can't find that game. `/sagrada games` lists yours.")


class Damaged(Refusal):
    def __init__(self, game_id: int, cause: str | None = None) -> None:
        super().__init__(
            f"Game {game_id} can't be read, so I have set it aside. The bot's host can restore it from a "
            "backup. Your other games are fine."
        )
        self.game_id = game_id
        self.cause = cause  # None if it was already set aside


class Service:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        now: Callable[[], float],
        chance: Chance,
        thinker: Thinker,
    ) -> None:
        self.database = database
        self.settings = settings
        self.now = now
        self.chance = chance
        self.thinker = thinker
        self.uptime = Uptime(database)
        # Told, after the commit, of each changed game and whether it has messages due.
        self.on_change: Callable[[Game, bool], None] = lambda game, due: None

    @asynccontextmanager
    async def changing(self, game_id: int) -> AsyncIterator[Change]:
        """Load, let the caller change, save. An exception leaves the game as it was."""
        async with self.transaction() as db:
            game = await self._stored(db, game_id)
            shown, players, was_open = slots.contents(game), records.players(game), game.is_open
            change = self._change(db, self._caught_up(game))
            yield change
            due = await self._save(change, shown, players, was_open)
        self.on_change(game, due)

    @asynccontextmanager
    async def creating(self, db: Connection, game: Game) -> AsyncIterator[Change]:
        """Add a game within the caller's transaction. No message is due unless the caller says so."""
        game.downtime, game.active_at = self.uptime.total(self.now()), self.now()
        game.id = await games.insert(db, records.to_row(game))
        change = self._change(db, game)
        yield change
        await self._save(change, slots.contents(game), {}, was_open=True)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self._setting_aside(), self.database.transaction() as db:
            yield db

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        async with self._setting_aside(), self.database.reading() as db:
            yield db

    async def read(self, db: Connection, game_id: int) -> Game:
        return self._caught_up(await self._stored(db, game_id))

    async def load(self, game_id: int) -> Game:
        async with self.reading() as db:
            return await self.read(db, game_id)

    async def load_all(self, game_ids: Iterable[int]) -> list[Game]:
        """Those of them that can be read."""
        found = []
        for game_id in game_ids:
            with suppress(Damaged, NoSuchGame):
                found.append(await self.load(game_id))
        return found

    async def frames(self, game_id: int) -> list[State]:
        """The state at the start of each turn, and at the end."""
        async with self.reading() as db:
            with _decoding(game_id):
                return [codec.decode(frame) for frame in accumulate(await frames.load(db, game_id), or_)]

    async def recent_turns(self, game_id: int) -> list[Played]:
        async with self.reading() as db:
            with _decoding(game_id):
                latest = await frames.load(db, game_id, last=LONGEST_RECAP)
                return [played for frame in latest if (played := codec.decode_played(frame))]

    def _change(self, db: Connection, game: Game) -> Change:
        return Change(game, db, self.now(), SeededChance(game.seed) if game.seed else self.chance)

    def _caught_up(self, game: Game) -> Game:
        downtime = max(game.downtime, self.uptime.total(self.now()))
        clocks.give_back(game, downtime - game.downtime)
        game.downtime = downtime
        return game

    async def _stored(self, db: Connection, game_id: int) -> Game:
        saved = await games.load(db, game_id)
        if saved is None:
            raise NoSuchGame
        if saved.damaged:
            raise Damaged(game_id)
        with _decoding(game_id):
            return records.from_row(game_id, saved)

    async def _save(
        self, change: Change, shown: dict[str, object], players: dict[int, bool], was_open: bool
    ) -> bool:
        db, game = change.db, change.game
        if not await games.update(db, game.id, game.revision, records.to_row(game)):
            raise Refusal("The game changed at that very moment. Please try again.")
        game.revision += 1
        if (named := records.players(game)) != players:
            await games.set_players(db, game.id, named)
        if change.frames:
            await self._append_frames(db, game.id, change.frames)
        if was_open and not game.is_open:
            await self._close(change)
        due = [*slots.changed(shown, game), *change.due]
        await messages.mark_due(db, game.id, due)
        return bool(due)

    async def _close(self, change: Change) -> None:
        """What is done once, in the transaction that closes a game."""
        with _decoding(change.game.id):
            await frames.pack(change.db, change.game.id)
        await ledger.enter_game(change.db, change.game, change.now)
        await outcomes.keep(change.db, change.game, change.now)
        log.info("Game %d %s", change.game.id, change.game.status)

    async def _append_frames(self, db: Connection, game_id: int, states: list[State]) -> None:
        with _decoding(game_id):
            stored, last = await frames.load(db, game_id), {}
            for changes in stored:
                last.update(changes)
        snapshots = [last, *map(codec.encode, states)]
        await frames.append(
            db, game_id, len(stored), [codec.difference(*pair) for pair in pairwise(snapshots)]
        )

    @asynccontextmanager
    async def _setting_aside(self) -> AsyncIterator[None]:
        try:
            yield
        except Damaged as damaged:
            if damaged.cause:
                log.error("Game %d is set aside: %s", damaged.game_id, damaged.cause)
                with suppress(StorageTrouble):
                    async with self.database.transaction() as db:
                        await games.set_aside(db, damaged.game_id)
            raise


@contextmanager
def _decoding(game_id: int) -> Iterator[None]:
    try:
        yield
    except codec.NewerFormat as error:
        raise Refusal(str(error)) from None
    except (ValueError, TypeError, zlib.error) as error:
        raise Damaged(game_id, str(error)) from None
