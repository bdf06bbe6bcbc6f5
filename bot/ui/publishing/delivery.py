"""One try at one due message. Each kind of subject has its own subclass."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

import discord

from bot.service import outbox
from bot.service.core import Service
from bot.service.outbox import Job
from bot.service.slot import Slot, SlotTypes
from bot.store.journal import Entry, Fact
from bot.store.messages import PostedMessage
from bot.ui import codes
from bot.ui.components import Screen
from bot.ui.kind_screens import KindScreens
from bot.ui.publishing.sender import MessageSender

log = logging.getLogger(__name__)

NOTED_TRIES = 2


def identity(name: str, tag: str = "", replacing: int | None = None) -> str:
    """Return what a send's nonce is made from. Sends that agree in it yield one message."""
    return f"{name}/{tag}/{replacing}"


class Delivery(ABC):
    slots: ClassVar[SlotTypes]

    def __init__(
        self, service: Service, sender: MessageSender, kind_screens: Mapping[str, KindScreens], job: Job
    ) -> None:
        self.service = service
        self.hooks = service.hooks
        self.sender = sender
        self.kind_screens = kind_screens
        self.job = job
        self.standing = job.posted.get(job.slot)
        self.posted: dict[Slot, PostedMessage | None] = {}  # These are to be stored. None forgets a message.
        self.follow_ups: list[Slot] = []
        self.cosmetic = False  # The game goes on if it never arrives.
        self.outcome: Fact | None = None  # It stays None if there was nothing to send after all.

    @abstractmethod
    async def run(self) -> None:
        """Send or edit what the slot should show now."""

    @property
    def can_wait(self) -> bool:
        """Tell whether it gives way to other messages in a rush."""
        return False

    @property
    def dispensable(self) -> bool:
        """Tell whether it is dropped when a rate limit leaves no room for it."""
        return self.cosmetic

    def for_journal(self, fact: Fact, why: str = "") -> list[Entry]:
        """Return what the subject's journal should say of this try. Only games have one."""
        return []

    async def done(self) -> None:
        entries = self.for_journal(self.outcome) if self.outcome else []
        await outbox.done(self.service, self.job, self.posted, self.follow_ups, entries)

    async def put_off(self, why: str, at_least: float = 0) -> None:
        """Try again later. A long outage must not fill the journal, so only the first tries are noted."""
        entries = self.for_journal(Fact.PUT_OFF, why) if self.job.due.attempts < NOTED_TRIES else []
        await outbox.retry_later(self.service, self.job, at_least, entries)

    async def refused(self, error: discord.HTTPException) -> None:
        """Give it up, or mend the cause first: Discord blocks an address that earns many refusals."""
        log.warning("%s is given up (%s)", self.job, codes.describe(error))
        await self.done()

    async def send(self, channel_id: int, screen: Screen, tag: str = "") -> PostedMessage:
        replacing = self.standing.message_id if self.standing else None
        posted = await self.sender.send(
            channel_id, screen, identity(self.name, tag, replacing), self._still_wanted
        )
        self.outcome = Fact.SENT
        return posted._replace(tag=tag)

    async def _still_wanted(self) -> bool:
        return await outbox.is_current(self.service, self.job)

    @property
    def name(self) -> str:
        """Name it for a send's nonce. The name must stay the same across a restart or an upgrade."""
        return f"{self.job.subject.kind}/{self.job.subject.id}/{self.job.slot}"

    async def edit(self, message: PostedMessage, screen: Screen) -> bool:
        """Return False if the message can't be edited any more."""
        try:
            await self.sender.edit(message, screen, self.dispensable, self._still_wanted)
        except discord.HTTPException as error:
            if error.code not in codes.EDIT_IMPOSSIBLE:
                raise
            return False
        self.outcome = Fact.EDITED
        return True

    async def show(self, channel_id: int, screen: Screen, tag: str = "") -> None:
        """Edit the slot's message, or post one if there is none that can be edited."""
        standing = self.standing
        same = standing and (standing.channel_id, standing.tag) == (channel_id, tag)
        if standing and same and (await self.edit(standing, screen) or self.cosmetic):
            return
        posted = self.posted[self.job.slot] = await self.send(channel_id, screen, tag)
        if self._may_have_sent_an_older_version:  # Discord then answers with that one, so it needs an edit.
            self.sender.forget_picture(posted)
            self.follow_ups.append(self.job.slot)

    @property
    def _may_have_sent_an_older_version(self) -> bool:
        """Tell whether the message changed while it was due, and a failed try or a restart came between."""
        due = self.job.due
        was_tried = due.attempts > 0 or (due.since or 0) < self.sender.started_at
        return was_tried and due.stamp > 0
