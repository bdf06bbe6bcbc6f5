"""The people whom a player never wants in a quick match. They are not told."""

import secrets
from collections.abc import Collection

from bot.errors import Refusal
from bot.features.matchmaking import store
from bot.features.matchmaking.service import queue_card
from bot.features.matchmaking.store import Avoided, Queue
from bot.service.core import Service
from bot.service.table import FORGOTTEN_NAME, Person
from bot.store import forgotten
from bot.store.database import Connection
from rules.language import _

MOST = 25  # A menu can list no more.


async def among(db: Connection, user_id: int, others: Collection[int]) -> frozenset[int]:
    """Return those of the others whom the user avoids, even if they were forgotten since."""
    listed = await store.avoided_by(db, user_id)
    named = {each.other_id for each in listed}
    traces = [each.trace for each in listed if each.other_id is None]
    return frozenset(
        other
        for other in others
        if other in named or any(forgotten.is_trace_of(trace, other) for trace in traces)
    )


async def as_seen_by(db: Connection, queue: Queue, user_id: int) -> Queue:
    """Return the queue with only those who could all sit at one table with the user."""
    everyone, table = [user_id, *(each.user_id for each in queue.seekers)], [user_id]
    avoids = {each: await among(db, each, everyone) for each in everyone}
    for one in sorted(everyone[1:], key=lambda each: bool(avoids[each])):
        if not any(one in avoids[other] or other in avoids[one] for other in table):
            table.append(one)
    return queue._replace(seekers=[each for each in queue.seekers if each.user_id in table[1:]])


async def add(service: Service, user_id: int, other: Person) -> None:
    if other.id == user_id:
        raise Refusal(_("That is you. Choose someone else."))
    async with service.transaction() as db:
        if await among(db, user_id, [other.id]):
            return
        if len(await store.avoided_by(db, user_id)) >= MOST:
            raise Refusal(_("Your list is full. Take someone off it first."))
        if queue := await store.queue_of(db, user_id):
            await queue_card.follow(db, queue, [user_id])
        trace = forgotten.trace_of(other.id)
        await store.avoid(
            db, user_id, Avoided(secrets.randbits(59), other.id, trace, other.name, other.username)
        )


async def undo(service: Service, user_id: int, avoided_id: int) -> None:
    async with service.transaction() as db:
        queue = await store.queue_of(db, user_id)
        if queue:
            await store.open_queue(db, queue.guild_id, queue.channel_id, queue.wish, service.now())
        await store.stop_avoiding(db, user_id, avoided_id)
        if queue:
            await queue_card.follow(db, queue, [user_id])


async def forget_user(db: Connection, user_id: int) -> None:
    await store.disguise_avoided(db, user_id, FORGOTTEN_NAME)
