"""Works through a subject's due messages in order. An outage is retried; the delivery judges a refusal."""

import logging
from collections import deque
from collections.abc import Mapping

import aiohttp
import discord

from bot.errors import Refusal
from bot.service import game_messages, outbox
from bot.service.core import Service, Unreadable
from bot.store.subjects import Subject
from bot.ui.additions import Additions
from bot.ui.publishing import codes
from bot.ui.publishing.delivery import Delivery
from bot.ui.publishing.sender import MessageSender

log = logging.getLogger(__name__)

REMEMBERED_DELETIONS = 500


class Publisher:
    def __init__(
        self,
        service: Service,
        sender: MessageSender,
        additions: Additions,
        deliveries: Mapping[str, type[Delivery]],
    ) -> None:
        self._service, self._sender, self._additions = service, sender, additions
        self._deliveries = deliveries
        # A filter can delete a message before we have stored that it is ours.
        self._deleted: deque[int] = deque(maxlen=REMEMBERED_DELETIONS)

    async def message_deleted(self, message_id: int) -> None:
        self._deleted.append(message_id)
        await game_messages.message_deleted(self._service, message_id)

    async def publish(self, subject: Subject) -> None:
        kind = self._deliveries.get(subject.kind)  # None if its feature has been taken out
        while kind and (job := await outbox.next_job(self._service, subject, kind.slots)):
            delivery = kind(self._service, self._sender, self._additions, job)
            if self._sender.busy and delivery.can_wait:
                await delivery.retry_later()
                continue
            with self._sender.addressing(self._sender.language_in(subject.guild_id)):
                await self._attempt(delivery)

    async def _attempt(self, delivery: Delivery) -> None:
        subject, slot = delivery.job.subject, delivery.job.slot
        had_faces = self._sender.faces.in_use
        try:
            await delivery.run()
        except discord.HTTPException as error:
            if self._sender.faces.dropped_for(error, had_faces):
                return  # it is still due
            if not codes.is_outage(error) and error.code != codes.DMS_TOO_FAST:
                await delivery.refused(error)
                return
            log.warning("%s: Discord answered %d; trying again", subject, error.status)
        except (OSError, aiohttp.ClientError) as error:
            log.warning("%s: Discord is out of reach (%s); trying again", subject, type(error).__name__)
        except Unreadable:
            pass  # it may be readable by the next try
        except Refusal:
            raise
        except Exception:
            log.exception("%s: could not make its %s message", subject, slot)
        else:
            await delivery.done()
            if (posted := delivery.posted.get(slot)) and posted.message_id in self._deleted:
                self._deleted.remove(posted.message_id)
                await game_messages.message_deleted(self._service, posted.message_id)
            return
        await delivery.retry_later()
