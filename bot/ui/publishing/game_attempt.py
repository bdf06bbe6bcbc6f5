"""What every try at one of a game's messages has, and what Discord's refusals mean for the game."""

import logging
from contextlib import AbstractContextManager
from typing import ClassVar

import discord

from bot.service import clocks, game_messages, shown, views
from bot.service import message_slots as slots
from bot.service.game import Game
from bot.service.message_slots import GAME_SLOTS
from bot.service.slot import Slot, SlotTypes
from bot.service.views import PrivateGame, PublicGame
from bot.store.journal import Entry, Fact
from bot.store.messages import PostedMessage
from bot.store.preferences import Preferences
from bot.ui import codes
from bot.ui.components import Screen
from bot.ui.hooks import RESULT_REMARKS
from bot.ui.kind_screens import KindScreens
from bot.ui.publishing.delivery import Delivery
from bot.ui.publishing.sender import Overtaken
from bot.ui.screens import notices
from bot.ui.screens.ending import Remarks
from rules.events import Played

log = logging.getLogger(__name__)

LATE_SECONDS = 1  # A message that takes less is not worth a write to move its clock.


def tells_standing(slot: Slot) -> bool:
    """Tell whether the slot's message says how the game stands, and so needs no footer."""
    if isinstance(slot, slots.Notice):
        return slot.news in notices.SELF_SUFFICIENT
    return isinstance(
        slot, slots.Opening | slots.TurnMessage | slots.ScoreCard | slots.Postscript | slots.Footer
    )


class GameAttempt(Delivery):
    slots: ClassVar[SlotTypes] = GAME_SLOTS
    game: Game
    recent: list[Played]
    preferences: Preferences  # These belong to the player whom the message is for.
    starts_a_clock = False  # The message tells players that they are being waited for.
    dm_seat: int | None = None  # It is set once the message is known to be a DM.
    mover: int | None = None  # It is set once the message is known to call on this seat.

    @property
    def name(self) -> str:
        return f"{self.job.subject.id}/{self.job.slot}"

    @property
    def can_wait(self) -> bool:
        """Tell whether it only brings a DM's wheel up to date, or tidies notices or an old turn."""
        slot = self.job.slot
        if isinstance(slot, slots.Collapse) and self.standing:
            return not self.sender.tokens.has(self.standing.message_id)  # An edit by a token is free.
        return isinstance(slot, slots.StaleNotices) or (
            isinstance(slot, slots.SecretsDm) and bool(self.standing)
        )

    @property
    def dispensable(self) -> bool:
        """An old turn is collapsed however late, or its dice would seem to be in play."""
        return self.cosmetic and not isinstance(self.job.slot, slots.Collapse)

    async def send(self, channel_id: int, screen: Screen, tag: str = "") -> PostedMessage:
        """Send it, and make a footer due if it comes at the table and doesn't say how the game stands."""
        posted = await super().send(channel_id, screen, tag)
        if channel_id == self.game.room_id and self.game.state and not tells_standing(self.job.slot):
            self.follow_ups.append(slots.Footer(posted.message_id))
        return posted

    def for_journal(self, fact: Fact, why: str = "") -> list[Entry]:
        if fact is Fact.EDITED and (self.cosmetic or self.dm_seat is not None):
            return []  # Each turn makes such edits, and nobody waits for them.
        seat = self.mover if self.dm_seat is None else self.dm_seat
        waited, detail = round(self.job.due.waited), f"{self.job.slot.name} {why}".strip()
        return [Entry(self.service.now(), fact, seat, seconds=waited, detail=detail)]

    async def done(self) -> None:
        has_footer = any(isinstance(slot, slots.Footer) for slot in (*self.job.posted, *self.posted))
        if has_footer and self.posted and not isinstance(self.job.slot, slots.StaleNotices):
            self.follow_ups.append(slots.StaleNotices())
        await super().done()
        if self._announces_late():
            await game_messages.start_clock_now(self.service, self.game, clocks.deadline(self.game))

    async def refused(self, error: discord.HTTPException) -> None:
        """Mend the cause, so that the message is tried again. Failing that, give it up or pause the game."""
        service, game, unreachable = self.service, self.game, (*codes.ROOM_GONE, *codes.DENIED)
        if self.dm_seat is not None:
            if error.code in (*codes.DMS_CLOSED, *codes.DENIED, codes.UNKNOWN_CHANNEL):
                await game_messages.dms_closed(service, game.id, self.dm_seat)
                if isinstance(self.job.slot, slots.QueuedTurnDm | slots.TurnDm):
                    return
            else:
                await self._unexpected(error)
        elif self.cosmetic:
            pass
        elif error.code == codes.AUTOMOD and not game.plain_names:
            await game_messages.hide_names(service, game.id)
            return
        elif error.code in unreachable and game.thread_id:
            await game_messages.leave_thread(service, game.id)
            if not game.sealed or error.code in codes.ROOM_GONE:
                return
            # A sealed game would go back into the same thread, and be denied again without end.
            await game_messages.blocked(service, game.id, codes.describe(error))
        elif (
            error.code in (*unreachable, codes.AUTOMOD)
            or error.status in (401, 403)
            or self.needs_private_thread()
        ):
            await game_messages.blocked(service, game.id, codes.describe(error))
        else:
            await self._unexpected(error)
        await self.done()

    async def _unexpected(self, error: discord.HTTPException) -> None:
        log.error("%s is given up (%s)", self.job, codes.describe(error))
        if self.starts_a_clock:
            await game_messages.blocked(self.service, self.game.id, codes.describe(error))

    def _announces_late(self) -> bool:
        late = self.starts_a_clock and self.service.now() - self.game.unannounced_at > LATE_SECONDS
        return late and clocks.deadline(self.game) is not None

    async def restart_clock(self) -> None:
        """Restart the clock of a message that was held up, so that it shows the true deadline."""
        if self._announces_late():
            moved_on = await game_messages.start_clock_now(self.service, self.game)
            if shown.announcement(moved_on) != shown.announcement(self.game):
                raise Overtaken
            self.game = moved_on

    @property
    def screens(self) -> KindScreens:
        return self.kind_screens[self.game.kind.key]

    async def remarks(self) -> Remarks:
        return await self.hooks.tell(RESULT_REMARKS, self.service, self.game.subject)

    def public(self) -> PublicGame:
        return views.public(self.game, self.recent)

    def private(self, at: int, settled: bool = False) -> PrivateGame:
        return views.private(self.game, at, self.preferences.text_only, self.recent, settled)

    def for_its_player(self) -> AbstractContextManager[None]:
        return self.sender.addressing(self.preferences.spoken, self.preferences, self.game.guild_id)

    def needs_private_thread(self) -> bool:
        """Tell whether it would otherwise post in a sealed game's channel, where nothing may be shown."""
        at_the_table = slots.Opening | slots.Notice | slots.TurnMessage | slots.ScoreCard | slots.QueuedTurnDm
        return not self.game.thread_id and isinstance(self.job.slot, at_the_table) and self.game.sealed
