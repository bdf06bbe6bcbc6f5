"""Posts yesterday's podium in each server's daily channel."""

import logging
from datetime import date

import aiohttp
import discord

from bot.errors import Refusal
from bot.service import daily, podiums
from bot.service.core import Service
from bot.service.podiums import Podium
from bot.ui.publishing import codes
from bot.ui.publishing.courier import Courier
from bot.ui.screens import daily as screens

log = logging.getLogger(__name__)


class Herald:
    def __init__(self, service: Service, courier: Courier) -> None:
        self._service = service
        self._courier = courier
        self._tidied: date | None = None

    async def make_round(self) -> None:
        if (today := daily.today(self._service)) != self._tidied:
            await podiums.tidy(self._service, today)
            self._tidied = today
        for podium in await podiums.due(self._service):
            if self._courier.busy:
                return  # turns come first
            settled = await self._post(podium)
            await (podiums.done if settled else podiums.retry_later)(self._service, podium)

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
            return not codes.is_outage(error)
        except (OSError, aiohttp.ClientError) as error:
            log.warning("Server %d: Discord is out of reach (%s); trying again", server, type(error).__name__)
            return False
        except Refusal:
            raise
        except Exception:
            log.exception("Server %d: could not make its podium", server)
            return False
        return True
