"""What events do when someone is renamed or forgotten."""

from bot.features.events import store
from bot.features.events.service import entries, records
from bot.features.events.service.event import Entry
from bot.service.table import FORGOTTEN_NAME, Person
from bot.store.database import Connection


async def rename(db: Connection, guild_id: int, person: Person) -> None:
    for event_id in await store.naming(db, person.id, guild_id):
        async with records.changing_in(db, event_id) as event:
            if (n := event.number_of(person.id)) is not None:
                event.entrants[n].name, event.entrants[n].username = person.name, person.username


async def forget_user(db: Connection, user_id: int) -> None:
    for event_id in await store.naming(db, user_id):
        async with records.changing_in(db, event_id) as event:
            if (n := event.number_of(user_id)) is not None:
                entrant = event.entrants[n]
                entrant.user_id, entrant.name, entrant.username = None, FORGOTTEN_NAME, ""
                if entrant.entry in (Entry.IN, Entry.WAITING):
                    entries.take_out(event, n, Entry.OUT)
            for news in event.news:
                news.by = None if news.by == user_id else news.by
            event.organizer = None if event.organizer == user_id else event.organizer
