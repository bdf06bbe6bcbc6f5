"""Works through each game's due messages in order, and decides what a failure means."""

import logging
from collections import deque

import aiohttp
import discord

from bot.errors import Refusal
from bot.service import outbox
from bot.service.core import Service
from bot.service.outbox import Job
from bot.service.slots import Slot
from bot.ui.publishing import codes
from bot.ui.publishing.courier import Courier
from bot.ui.publishing.delivery import Delivery

log = logging.getLogger(__name__)

REMEMBERED_DELETIONS = 500


class Publisher:
    def __init__(self, service: Service, courier: Courier) -> None:
        self._service = service
        self._courier = courier
        # A filter can delete a message before we have stored that it is ours.
        self._deleted: deque[int] = deque(maxlen=REMEMBERED_DELETIONS)

    async def message_deleted(self, message_id: int) -> None:
        self._deleted.append(message_id)
        await outbox.message_deleted(self._service, message_id)

    async def publish(self, game_id: int) -> None:
        while job := await outbox.next_job(self._service, game_id):
            if self._can_wait(job):
                await outbox.retry_later(self._service, job)
                continue
            delivery = Delivery(self._service, self._courier, job, job.game)
            try:
                await delivery.run()
            except discord.HTTPException as error:
                if not await self._is_settled_by(error, delivery):
                    continue
            except (OSError, aiohttp.ClientError) as error:
                log.warning(
                    "Game %d: Discord is out of reach (%s); trying again", game_id, type(error).__name__
                )
                await outbox.retry_later(self._service, job)
                continue
            except Refusal:
                raise
            except Exception:
                log.exception("Game %d: could not make its %s message", game_id, job.due.slot)
                await outbox.retry_later(self._service, job)
                continue
            await outbox.done(self._service, job, delivery.placed, delivery.follow_ups)
            await self._mend_early_deletion(delivery)

    async def _mend_early_deletion(self, delivery: Delivery) -> None:
        placement = delivery.placed.get(delivery.job.due.slot)
        if placement and placement.message_id in self._deleted:
            self._deleted.remove(placement.message_id)
            await outbox.message_deleted(self._service, placement.message_id)

    def _can_wait(self, job: Job) -> bool:
        """In a rush, bringing the wheel in a DM up to date gives way to turns."""
        return self._courier.busy and job.due.slot.startswith(Slot.SECRETS) and job.due.slot in job.placements

    async def _is_settled_by(self, error: discord.HTTPException, delivery: Delivery) -> bool:
        """Mend what the error shows. False means that the message stays due, to be tried again.

        A refusal is never simply repeated: Discord blocks an address that earns too many.
        """
        service, game = self._service, delivery.game
        if codes.is_outage(error) or error.code == codes.DMS_TOO_FAST:
            log.warning("Game %d: Discord answered %d; trying again", game.id, error.status)
            await outbox.retry_later(service, delivery.job)
            return False
        if delivery.dm_seat is not None:
            if error.code in (*codes.DMS_CLOSED, *codes.DENIED, codes.UNKNOWN_CHANNEL):
                await outbox.dms_closed(service, game.id, delivery.dm_seat)
                return True
        elif delivery.cosmetic:
            return True
        elif error.code == codes.AUTOMOD and not game.plain_names:
            await outbox.hide_names(service, game.id)
            return False
        elif error.code in (*codes.ROOM_GONE, *codes.DENIED) and game.thread_id:
            await outbox.leave_thread(service, game.id)
            return False
        elif error.code in (*codes.ROOM_GONE, *codes.DENIED, codes.AUTOMOD) or error.status in (401, 403):
            await outbox.blocked(service, game.id)
            return True
        log.error("Game %d: Discord refused its %s message (%d)", game.id, delivery.job.due.slot, error.code)
        if delivery.job.starts_a_clock:
            await outbox.blocked(service, game.id)
        return True
