"""What Discord has on record for a token, and one clear line for each way of failing to log in."""

import asyncio
import platform
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.client import SagradaBot
from bot.errors import Refusal
from bot.settings import Settings
from bot.ui import permissions
from bot.ui.dice_faces import missing_among

LOOK_UP_SECONDS = 20
AUTHENTICATION_FAILED = 4004  # the gateway's closing code, as when the token is reset under a running bot

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot uses no voice channels


class TokenRefused(Refusal):
    def __init__(self, token: str) -> None:
        # People often paste the application id, the public key or the client secret instead.
        mistaken = "" if token.count(".") == 2 else " A bot's token has two dots in it, and this has not."
        super().__init__(
            f"Discord refused the token.{mistaken} Get a new one with Reset Token on the developer portal's "
            "Bot page, and give it to `sagrada setup`."
        )


class Application(NamedTuple):
    bot_name: str
    invite_link: str
    synced: bool  # whether Discord's slash commands are this release's
    missing_faces: int | None  # of the dice's emojis; None if Discord wouldn't list them
    obstacles: list[str]  # settings in the portal that would stop the bot working, each with its cure


@contextmanager
def explained(token: str) -> Iterator[None]:
    """Turns a failure to log in or connect into a refusal that names the cure."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRefused(token) from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise TokenRefused(token) from None
        raise Refusal(f"Discord closed the connection ({error.code}). Run `sagrada doctor`.") from None
    except aiohttp.ClientConnectorCertificateError:
        raise Refusal(f"Can't verify Discord's certificate. {_cure_for_certificates()}") from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound, discord.DiscordServerError) as error:
        raise Refusal(
            f"Can't reach Discord ({type(error).__name__}). Check the network, and try again."
        ) from None
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord turned the bot away ({error.status}, code {error.code}). A firewall or a rate limit "
            "may be in the way: try again in an hour, or from another network."
        ) from None


def _cure_for_certificates() -> str:
    if platform.system() != "Darwin":
        return "Check this machine's clock and its root certificates (on Linux, the ca-certificates package)."
    folder = f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}"
    return (
        f"A Python from python.org trusts none until you open `Install Certificates.command` in {folder}. "
        "Otherwise, check this machine's clock."
    )


class _CommandsOnlyBot(SagradaBot):
    """Opens neither the database nor the gateway, so that a running bot is undisturbed."""

    async def setup_hook(self) -> None:
        await self.mount_commands()


async def look_up(token: str, sync: bool = False) -> Application:
    with explained(token):
        async with _CommandsOnlyBot(Settings()) as bot, asyncio.timeout(LOOK_UP_SECONDS):
            await bot.login(token)
            assert bot.application and bot.user
            if sync:
                await bot.tree.sync()
            ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
            theirs = [command.to_dict() for command in await bot.tree.fetch_commands()]
            return Application(
                bot.user.name,
                permissions.invite_link(bot.application.id),
                _outline(ours) == _outline(theirs),
                await _missing_faces(bot),
                list(_obstacles(bot.application)),
            )


async def _missing_faces(bot: SagradaBot) -> int | None:
    try:
        return len(missing_among(await bot.fetch_application_emojis()))
    except discord.HTTPException:
        return None


def _outline(commands: Sequence[Mapping[str, Any]]) -> dict[str, object]:
    """Discord adds fields and drops defaults, so only what a user would notice is compared."""
    return {
        each["name"]: (
            each.get("description"),
            [choice["value"] for choice in each.get("choices") or ()],
            _outline(each.get("options") or ()),
        )
        for each in commands
    }


def _obstacles(application: discord.AppInfo) -> Iterator[str]:
    if application.interactions_endpoint_url:
        yield "Taps go to another address. Clear Interactions Endpoint URL on the portal's first page."
    if application.bot_require_code_grant:
        yield "The invite link won't work. Turn off Requires OAuth2 Code Grant on the portal's Bot page."
