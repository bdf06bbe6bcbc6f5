"""`/sagrada-admin self-test`: does once each thing that a game does, and names what is in the way."""

from collections.abc import Awaitable, Callable
from functools import partial

import aiohttp
import discord

from bot.service import servers
from bot.store.messages import Placement
from bot.ui import admin, permissions, words
from bot.ui.publishing import codes
from bot.ui.reply import Reply
from bot.ui.screen import Screen, lines
from render.cards import draw_card
from rules.patterns import PATTERNS

TITLE = "**Sagrada self-test**"


class Trial:
    def __init__(self, reply: Reply) -> None:
        self.reply, self.courier = reply, reply.app.courier
        self.identity = f"self-test/{reply.interaction.id}"
        self.findings: list[str] = []
        self.failed = False
        self.posted: Placement | None = None

    async def step(self, what: str, do: Callable[[], Awaitable[None]], missing: list[str]) -> None:
        """What is known to be forbidden isn't tried: Discord blocks an address that earns many refusals."""
        trouble = _give(missing) if missing else await _trouble_with(do)
        self.failed |= bool(trouble)
        self.findings.append(f"❌ {what}: {trouble}" if trouble else f"✅ {what}")

    def skip(self, what: str, why: str) -> None:
        self.findings.append(f"➖ {what}: {why}")

    async def post(self) -> None:
        self.posted = await self.courier.send(self.reply.place.channel_id, _picture(0, ""), self.identity)

    async def edit(self) -> None:
        assert self.posted
        await self.courier.edit(self.posted, _picture(1, " · edited. You may delete this."))

    async def open_thread(self) -> None:
        assert self.posted
        thread_id = await self.courier.open_thread(self.posted, "Sagrada · self-test")
        await self.courier.send(thread_id, Screen(f"{TITLE} · I can post in threads."), self.identity)

    async def send_dm(self) -> None:
        inbox = await self.courier.open_dm(self.reply.user_id)
        await self.courier.send(inbox, Screen(f"{TITLE} · DMs reach you."), self.identity)


async def run(reply: Reply) -> None:
    server = await servers.settings_of(reply.service, reply.place.guild_id)
    await reply.acknowledge()
    trial, granted = Trial(reply), reply.interaction.app_permissions
    for_threads = [name for flag, name in permissions.FOR_THREADS.items() if not getattr(granted, flag)]

    await trial.step("Post a picture", trial.post, permissions.missing(granted, reply.in_thread))
    if trial.posted:
        await trial.step("Edit it", trial.edit, [])
    else:
        trial.skip("Edit it", "there is no picture to edit.")
    if reply.in_thread or not server.in_thread:
        trial.skip("Open a thread", "games started here need none.")
    elif trial.posted or for_threads:
        await trial.step("Open a thread", trial.open_thread, for_threads)
    else:
        trial.skip("Open a thread", "there is no picture to open it on.")
    await trial.step("Send you a DM", trial.send_dm, [])

    warnings = admin.warnings(reply, server)
    verdict = "Mend that, and run this again." if trial.failed or warnings else "All is well."
    await reply.whisper(lines(f"{TITLE} in <#{reply.place.channel_id}>", *trial.findings, *warnings, verdict))


def _picture(number: int, remark: str) -> Screen:
    return Screen(f"{TITLE}{remark}", draw=partial(draw_card, list(PATTERNS.values())[number]))


def _give(names: list[str]) -> str:
    return f"give me {words.listed([f'**{name}**' for name in names])} in this channel."


async def _trouble_with(do: Callable[[], Awaitable[None]]) -> str | None:
    try:
        await do()
    except discord.HTTPException as error:
        if error.code in codes.DMS_CLOSED:
            return (
                "your DMs are closed. Allow them in this server's Privacy Settings, or use **My view**, "
                "which shows the same."
            )
        if error.code == codes.AUTOMOD:
            return "AutoMod blocked it. Exempt my role from that rule."
        if error.code in codes.DENIED:
            return f"Discord denied it. I need {words.listed(list(permissions.NEEDED.values()))} here."
        return f"Discord answered {error.status}, code {error.code}. Try again, or in a plain text channel."
    except (OSError, aiohttp.ClientError):
        return "Discord was out of reach. Try again in a moment."
    return None
