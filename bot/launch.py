"""Running the bot until it is told to stop, with one clear line for each way of failing to start."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.client import SagradaBot
from bot.errors import Refusal
from bot.settings import Settings

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we have no voice
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels us instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    bot = SagradaBot(settings)
    async with bot:
        running, stopping = (
            asyncio.create_task(_connect(bot, settings.token)),
            asyncio.create_task(stop.wait()),
        )
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped. Every game is saved.")


async def _connect(bot: SagradaBot, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise Refusal(
            "Discord refused the token. Reset it in the developer portal, and run `sagrada setup`."
        ) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound, discord.DiscordServerError) as error:
        raise Refusal(
            f"Can't reach Discord ({type(error).__name__}). Check the network, and try again."
        ) from None
    except discord.HTTPException as error:
        raise Refusal(f"Discord refused to start the bot ({error.status}). Run `sagrada doctor`.") from None
