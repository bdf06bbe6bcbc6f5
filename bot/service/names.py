"""Keeps stored names current. Discord tells of a new one only with its owner's next tap or command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.errors import Refusal
from bot.service.core import NAME_SEEN, NoSuchGame, Service, Unreadable
from bot.service.table import Person
from bot.store import games


@asynccontextmanager
async def kept_current(service: Service, guild_id: int | None, person: Person) -> AsyncIterator[None]:
    """Store a name that may be new before the block. The older part of a long history waits until after."""
    if guild_id is None or service.known_names.get((guild_id, person.id)) == person:
        yield
        return
    unfinished = await _update(service, guild_id, person)
    try:
        yield
    finally:
        while unfinished and service.known_names.get((guild_id, person.id)) == person:
            unfinished = await _update(service, guild_id, person)


async def _update(service: Service, guild_id: int, person: Person) -> bool:
    """Return whether there is more to rename."""
    try:
        async with service.transaction() as db:
            unfinished = any(await service.hooks.tell(NAME_SEEN, db, guild_id, person))
            game_ids = await games.open_for(db, person.id)
            service.known_names[guild_id, person.id] = person
        for game in await service.load_all(game_ids):
            seat = next((seat for seat in game.seats if seat.user_id == person.id), None)
            if seat and game.guild_id == guild_id and (seat.name, seat.username) != person[1:]:
                with suppress(Unreadable, NoSuchGame):
                    await _rename(service, game.id, person)
    except Refusal:  # A name can wait, so the tap goes on.
        service.known_names.pop((guild_id, person.id), None)
        return False
    return unfinished


async def _rename(service: Service, game_id: int, person: Person) -> None:
    async with service.changing(game_id) as change:
        for seat in change.game.seats:
            if seat.user_id == person.id:
                seat.name, seat.username = person.name, person.username
