"""Public cards: messages that all show the same subject, and are edited whenever it changes."""

from bot.service import outbox
from bot.service.core import Service
from bot.service.slot import Slot, parse
from bot.store import messages
from bot.store.database import Connection
from bot.store.messages import PostedMessage
from bot.store.subjects import Subject


class Card(Slot, frozen=True, tag="card"):
    first_message_id: int


async def of(db: Connection, subject: Subject) -> dict[Slot, PostedMessage]:
    """Return the subject's cards, without any other messages that it has."""
    posted = await messages.posted(db, subject)
    return {parse(slot, (Card,)): message for slot, message in posted.items() if slot.startswith("card:")}


async def refresh(db: Connection, subject: Subject) -> None:
    await outbox.mark_due(db, subject, *await of(db, subject))


async def claim(db: Connection, subject: Subject, message: PostedMessage) -> None:
    """Make the message one of the subject's cards, whatever it showed before."""
    earlier = await messages.find(db, message.message_id)
    if earlier:
        owner, slot = earlier
        if owner == subject:
            return
        await messages.withdraw(db, owner, [slot])
    await messages.set_posted(db, subject, str(Card(message.message_id)), message)


async def adopt(service: Service, subject: Subject, message: PostedMessage) -> None:
    """Claim a card that no subject has: an earlier release posted it, or a crash kept it unstored."""
    async with service.transaction() as db:
        if await messages.find(db, message.message_id) is None:
            await claim(db, subject, message)
            await refresh(db, subject)


async def redo_if_claimed(db: Connection, written: PostedMessage, writer: Subject | None = None) -> bool:
    """Make a message due if it became another subject's card while it was being written, and tell if so.

    The write may have landed on top of the publisher's edit. An answer to a command has no `writer`.
    """
    found = await messages.find(db, written.message_id)
    if found is None or found[0] == writer:
        return False
    await messages.mark_due(db, found[0], [found[1]])
    return True


async def hand_over(db: Connection, old: Subject, new: Subject) -> None:
    for message in (await of(db, old)).values():
        await claim(db, new, message)
    await refresh(db, new)
