"""Posts yesterday's podium in each server's daily channel."""

import asyncio
import logging
from datetime import date

import aiohttp
import discord

from bot.errors import Refusal
from bot.service import daily, podiums
from bot.service.core import Service
from bot.service.podiums import Podium
from bot.ui.publishing.courier import Courier
from bot.ui.screens import daily as screens

log = logging.getLogger(__name__)

LOOK_SECONDS = 10


class Herald:
    def __init__(self, service: Service, courier: Courier) -> None:
        self._service = service
        self._courier = courier
        self._round: asyncio.Task[None] | None = None
        self._looked_at = 0.0
        self._tidied: date | None = None

    def ensure(self) -> None:
        """Make the round in the background, unless one is under way or has just been made."""
        now = self._service.now()
        if abs(now - self._looked_at) >= LOOK_SECONDS and (self._round is None or self._round.done()):
            self._looked_at, self._round = now, asyncio.create_task(self._make_round())

    async def close(self) -> None:
        """What is cut short is still due in the database."""
        if self._round:
            self._round.cancel()
            await asyncio.wait([self._round])

    async def _make_round(self) -> None:
        try:
            if (today := daily.today(self._service)) != self._tidied:
                await podiums.tidy(self._service, today)
                self._tidied = today
            for podium in await podiums.due(self._service):
                if self._courier.busy:
                    return  # turns come first
                settled = await self._post(podium)
                await (podiums.done if settled else podiums.retry_later)(self._service, podium)
        except Refusal:
            pass  # the database has logged its trouble
        except Exception:
            log.exception("Could not look for podiums to post")

    async def _post(self, podium: Podium) -> bool:
        """False if it is worth trying again. A refusal is not: Discord blocks an address that earns many."""
        service, server = self._service, podium.guild_id
        try:
            par = await daily.par(service, podium.day)
            if placings := await daily.ranking(service, server, podium.day):
                screen = screens.podium(podium.day, placings, par)
                await self._courier.send(podium.channel_id, screen, f"podium/{podium.day}")
        except discord.HTTPException as error:
            log.warning(
                "Server %d: Discord answered its podium with %d, code %d", server, error.status, error.code
            )
            return error.status < 500 and error.status != 429
        except (OSError, aiohttp.ClientError) as error:
            log.warning("Server %d: Discord is out of reach (%s); trying again", server, type(error).__name__)
            return False
        except Refusal:
            raise
        except Exception:
            log.exception("Server %d: could not make its podium", server)
            return False
        return True
