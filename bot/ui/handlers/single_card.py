"""A lobby or an event has one card. It begins as the answer to a command, and the publisher edits it."""

from contextlib import suppress

from bot.service import outbox
from bot.service.slot import Slot
from bot.store.messages import PostedMessage
from bot.store.subjects import Subject
from bot.ui import codes
from bot.ui.reply import Reply


async def posted(reply: Reply, subject: Subject, slot: Slot, card: PostedMessage) -> None:
    """Store the card that answered a command, or mend what happened while it was on its way.

    An answer that Discord took, but reported as failed, is sent again. People may have tapped it by then,
    and it lands on top of the publisher's edit.
    """
    if not await outbox.remember(reply.service, subject, slot, card):
        await outbox.redo(reply.service, subject, slot)
        await _delete_if_second(reply, subject, slot, card)


async def tapped(reply: Reply, subject: Subject, slot: Slot, card: PostedMessage) -> None:
    """Store a tapped card, as a crash may have come between posting it and storing it."""
    if not await outbox.remember(reply.service, subject, slot, card):
        await _delete_if_second(reply, subject, slot, card)


async def _delete_if_second(reply: Reply, subject: Subject, slot: Slot, card: PostedMessage) -> None:
    """Delete the card if the publisher has posted another, as nothing would ever edit this one."""
    if await outbox.owner_of(reply.service, card.message_id) is None:
        await outbox.redo(reply.service, subject, slot)  # The other may have been deleted unnoticed.
        with suppress(*codes.ANY_FAILURE):  # The next tap on it tries again.
            await reply.app.sender.delete(card)
