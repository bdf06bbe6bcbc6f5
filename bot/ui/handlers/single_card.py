"""A lobby or an event has one card. It begins as the answer to a command, and the publisher edits it.

If the card falls due before that answer is stored, the publisher posts another. The answer then gives way,
since only the publisher's card is sure to be stored after a crash or a lost reply.
"""

from collections.abc import Awaitable, Callable

from bot.service import outbox
from bot.service.slot import Slot
from bot.store.messages import PostedMessage
from bot.store.subjects import Subject
from bot.ui.reply import Reply


async def posted(
    reply: Reply,
    subject: Subject,
    slot: Slot,
    card: PostedMessage,
    shown: object,
    load: Callable[[int], Awaitable[object]],
) -> None:
    """Store the card that answered a command, and have it edited if `load` no longer returns what is `shown`.

    The subject may have closed while it had no card to edit. And an answer that Discord took, but reported
    as failed, is sent again, and lands on top of the publisher's edit.
    """
    if await outbox.remember(reply.service, subject, slot, card, unless_due=True) != card:
        await _give_way(reply, subject, slot, card)
    elif await load(subject.id) != shown:
        await outbox.redo(reply.service, subject, slot)


async def tapped(reply: Reply, subject: Subject, slot: Slot, card: PostedMessage) -> None:
    """Store a tapped card, as a crash may have come between posting it and storing it.

    While the publisher is posting a card, the tapped one is left alone, as it may be that very card.
    """
    if await outbox.owner_of(reply.service, card.message_id):
        return
    if await outbox.remember(reply.service, subject, slot, card, unless_due=True) not in (card, None):
        await _give_way(reply, subject, slot, card)


async def _give_way(reply: Reply, subject: Subject, slot: Slot, card: PostedMessage) -> None:
    await outbox.redo(reply.service, subject, slot)  # The other card may have been deleted unnoticed.
    await reply.app.sender.delete_stray(card)
