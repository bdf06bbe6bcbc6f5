"""Erasing a user's id and names, while the games that they shared stay whole for the others."""

import logging
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from bot.service import chores, daily, presence, results
from bot.service.core import Damaged, NoSuchGame, Service
from bot.service.game import Status, Table
from bot.service.slots import Slot
from bot.store import erasure, games
from bot.store.database import Connection
from rules.modes import MOST_PLAYERS

log = logging.getLogger(__name__)

NOBODY = 0  # the host of a game whose people have all been forgotten


async def forget(service: Service, user_id: int) -> None:
    """A game at a time, so that others play on. If it is cut short, asking again finishes it."""
    while True:
        async with service.transaction() as db:
            # Looked up afresh, as a rematch may have invited the user meanwhile.
            if not (named := await erasure.games_naming(db, user_id)):
                await results.forget(db, user_id)
                await daily.forget(db, user_id)
                await erasure.delete_preferences(db, user_id)
                break
        for game_id in named:
            await _leave_out_of(service, game_id, user_id)
    async with service.reading() as db:
        await erasure.leave_no_trace(db)
    log.info("A user was forgotten, at their request")


async def _leave_out_of(service: Service, game_id: int, user_id: int) -> None:
    with suppress(Damaged, NoSuchGame):
        if not (await service.load(game_id)).solo:
            await _give_up_seat(service, game_id, user_id)
            return
    async with service.transaction() as db:
        if await erasure.drop_player(db, game_id, user_id):
            await _leave_out_of_damaged(db, game_id, user_id)
        else:
            await erasure.delete_game(db, game_id)


async def _give_up_seat(service: Service, game_id: int, user_id: int) -> None:
    async with service.changing(game_id) as change:
        game = change.game
        if (at := game.seat_of(user_id)) is not None:
            if game.is_open:
                presence.step_out(change, at)
            await erasure.drop_messages(change.db, game_id, [Slot.SECRETS.of(at)])
        _unname(game, user_id)
        if game.is_open and not game.people:
            change.close(Status.ENDED)
        await erasure.drop_player(change.db, game_id, user_id)


async def _leave_out_of_damaged(db: Connection, game_id: int, user_id: int) -> None:
    """The state of play names nobody, and stays for the host. A record that can't be read must go."""
    record = ""
    if saved := await games.load(db, game_id):
        with suppress(ValueError):
            table = msgspec.json.decode(saved.record, type=Table)
            _unname(table, user_id)
            record = msgspec.json.encode(table).decode()
    await erasure.overwrite_record(db, game_id, record)
    await erasure.drop_messages(db, game_id, map(Slot.SECRETS.of, range(MOST_PLAYERS)))


def _unname(table: Table, user_id: int) -> None:
    for seat in table.seats:
        if seat.user_id == user_id:
            seat.user_id, seat.name, seat.username = None, results.FORGOTTEN, ""
            if table.status in (Status.LOBBY, Status.PLAYING):
                seat.level = chores.MINDER
    options = table.options
    table.options = replace(
        options,
        starter=None if options.starter == user_id else options.starter,
        invited=tuple(each for each in options.invited if each != user_id),
    )
    if table.host == user_id:
        table.host = next((seat.user_id for seat in table.seats if seat.user_id), NOBODY)
