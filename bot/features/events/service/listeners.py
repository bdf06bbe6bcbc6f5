"""How events follow a deleted card, channel or pattern, a changed result, and what befalls a user."""

from collections.abc import Sequence

from bot.features.box.service import collection
from bot.features.events import store
from bot.features.events.service import entries, organizing, records
from bot.features.events.service.event import EVENT, Entry
from bot.features.rankings.model import GameResult
from bot.service import outbox
from bot.service.core import Service
from bot.service.table import FORGOTTEN_NAME, Person
from bot.store import forgotten
from bot.store.database import Connection
from rules.patterns import Pattern

MOST_DELETIONS = 3  # Some filter may delete whatever the bot posts.


async def message_deleted(service: Service, message_id: int) -> None:
    found = await outbox.owner_of(service, message_id)
    if found and found[0].kind == EVENT and found[1] == str(records.EventCard()):
        async with service.transaction() as db, records.changing_in(db, found[0].id) as event:
            if event.is_open and event.deletions < MOST_DELETIONS:
                event.deletions += 1  # Like any change, this makes the card due.


async def channel_deleted(service: Service, guild_id: int, channel_id: int) -> None:
    for event_id in await records.in_server(service, guild_id, True, lambda each: each == channel_id):
        await organizing.strand(service, event_id)


async def result_changed(db: Connection, result: GameResult) -> None:
    if result.pairing and result.pairing.event_id:
        await records.wake(db, result.pairing.event_id, result.guild_id)


async def organizes(db: Connection, event_id: int, user_id: int) -> bool:
    try:
        return (await records.read(db, event_id)).organizer == user_id
    except records.NoSuchEvent:
        return False


async def member_barred(service: Service, db: Connection, guild_id: int, user_id: int) -> None:
    for event_id in await store.naming(db, user_id, guild_id):
        await records.wake(db, event_id, guild_id)


async def rename(db: Connection, guild_id: int, person: Person) -> None:
    for event_id in await store.naming(db, person.id, guild_id):
        async with records.changing_in(db, event_id) as event:
            for entrant in event.entrants:
                if entrant.user_id == person.id:
                    entrant.name, entrant.username = person.name, person.username


async def forget_user(db: Connection, user_id: int) -> None:
    await store.forget_titles(db, user_id)
    for guild_id, numbers in (await collection.ever_offered(db, user_id)).items():
        await _unname(db, guild_id, numbers)
    for event_id in await store.naming(db, user_id):
        async with records.changing_in(db, event_id) as event:
            n = event.number_of(user_id)
            if n is not None:
                entrant = event.entrants[n]
                entrant.user_id, entrant.name, entrant.username = None, FORGOTTEN_NAME, ""
                if entrant.entry is Entry.REMOVED and event.is_open:
                    event.removed_traces.append(forgotten.trace_of(user_id))
                if n in event.signed_up:
                    entries.take_out(event, n, Entry.OUT)
            for news in event.news:
                news.by = None if news.by == user_id else news.by
            event.organizer = None if event.organizer == user_id else event.organizer


async def pattern_removed(db: Connection, guild_id: int, number: int, remaining: Sequence[Pattern]) -> None:
    """Take it out of the open events. One that is over was played on it, and loses only its name."""
    for event_id, _channel_id in await store.in_server(db, guild_id, True):
        async with records.changing_in(db, event_id) as event:
            event.choice = event.choice.following(remaining)
    await _unname(db, guild_id, [number])


async def _unname(db: Connection, guild_id: int, numbers: Sequence[int]) -> None:
    for event_id in await store.with_pattern(db, guild_id, numbers):
        async with records.changing_in(db, event_id) as event:
            event.choice = event.choice.unnamed()
