"""A queue's card in its channel. Everyone can read it, so it leaves out whoever avoids anyone."""

from collections.abc import Collection

from bot.features.matchmaking import store
from bot.features.matchmaking.store import Queue
from bot.service import outbox
from bot.service.slot import Slot
from bot.store.database import Connection
from bot.store.subjects import Subject

QUEUE = "queue-card"  # This is the kind of subject.


class QueueCard(Slot, frozen=True, tag="seeking"):
    pass


class OffTheCard(Slot, frozen=True, tag="unlisted"):
    """A change that only the searchers' own screens follow."""


def subject(queue: Queue) -> Subject:
    return Subject(QUEUE, queue.id, queue.guild_id)


async def follow(db: Connection, queue: Queue, user_ids: Collection[int]) -> None:
    """Make due what shows these users. The card is otherwise left alone, as Discord marks every edit."""
    unlisted = all([await store.avoided_by(db, each) for each in user_ids])
    await outbox.mark_due(db, subject(queue), OffTheCard() if unlisted else QueueCard())
