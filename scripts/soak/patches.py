"""Changes made inside the bot's process: short clocks, and the bugs that the soak must be able to catch."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any
from unittest.mock import patch

from bot.service import change, clocks, moves, outbox, uptime
from bot.service.core import Service
from bot.service.game import Game, Pace
from bot.store.database import Connection, Database
from bot.ui.screen import Screen
from bot.ui.screens import secrets, table
from rules.events import Played
from rules.views import seat_view

TURN_SECONDS, RESERVE_SECONDS = 6, 1


def short_clocks() -> None:
    clocks.TURN[Pace.LIVE] = clocks.LIVE_TURN_WITH_WHEELS = TURN_SECONDS
    clocks.RESERVE[Pace.LIVE] = RESERVE_SECONDS
    change.FORCED_PASS_SECONDS = (0, 1)
    uptime.SAVE_SECONDS = 1  # or a bot that is killed every few seconds gives all of them back


def lost() -> None:
    """Commits are batched, so a move is confirmed before it is on the disk."""
    committed = time.monotonic()

    @asynccontextmanager
    async def transaction(database: Database) -> AsyncIterator[Connection]:
        nonlocal committed
        async with database.reading() as db:
            if not db.in_transaction:
                await db.execute_fetchall("BEGIN IMMEDIATE")
            await db.execute_fetchall("SAVEPOINT change")
            try:
                yield db
            except BaseException:
                await db.execute_fetchall("ROLLBACK TO change")
                raise
            if time.monotonic() - committed > 1:
                await db.commit()
                committed = time.monotonic()

    patch.object(Database, "transaction", transaction).start()


def twice() -> None:
    """A panel's button is taken to be current, whatever prompt it was made for."""
    choose = moves.choose

    async def unchecked(service: Service, game_id: int, user_id: int, prompt: int, key: str) -> Any:
        game = await service.load(game_id)
        return await choose(service, game_id, user_id, game.seats[game.own_seat(user_id)].prompt, key)

    patch.object(moves, "choose", unchecked).start()


def stuck() -> None:
    """A message that Discord failed to take is not sent again."""

    async def give_up(service: Service, job: outbox.Job) -> None:
        await outbox.done(service, job, {}, [])

    patch.object(outbox, "retry_later", give_up).start()


def secret() -> None:
    """In one round, the public turn message has the reminder that belongs on the private panel."""
    turn = table.turn

    def telling(game: Game, recent: Sequence[Played], *more: Any) -> Screen:
        reminder = secrets.reminder(seat_view(game.play, game.play.now.seat))
        return turn(game, recent, *more).after(reminder if game.play.round == 7 else None)

    patch.object(table, "turn", telling).start()


PLANTS = {plant.__name__: plant for plant in (lost, twice, stuck, secret)}
