"""Keeps a subject's public cards current."""

from abc import abstractmethod
from typing import ClassVar, NamedTuple

import discord

from bot.service import cards
from bot.service.cards import Card
from bot.service.slot import SlotTypes
from bot.ui.components import Screen
from bot.ui.publishing.delivery import Delivery


class CardFace(NamedTuple):
    screen: Screen
    last: bool = False  # The subject is gone, so the card is forgotten afterwards.
    needed: bool = False  # People work on it, so the only card is posted again if it was deleted.


class CardDelivery(Delivery):
    slots: ClassVar[SlotTypes] = (Card,)

    @abstractmethod
    async def face(self) -> CardFace:
        """Return what every card of the subject should show now."""

    async def run(self) -> None:
        if self.standing is None:
            return
        face = await self.face()
        if face.last:
            self.posted[self.job.slot] = None
        if face.needed and len(self.job.posted) == 1:
            await self.show(self.standing.channel_id, face.screen)
        elif not await self.edit(self.standing, face.screen):
            self.posted[self.job.slot] = None

    async def refused(self, error: discord.HTTPException) -> None:
        """Forget a card that is out of reach. Its next tap adopts it again."""
        self.posted[self.job.slot] = None
        await super().refused(error)

    async def done(self) -> None:
        await super().done()
        if self.standing:
            async with self.service.transaction() as db:
                await cards.redo_if_claimed(db, self.standing, self.job.subject)
