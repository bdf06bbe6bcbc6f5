"""The real bot in a simulated Discord, shown on a page on loopback. Nothing is kept afterwards."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import simcord
from simcord.preview import Preview

from bot.client import SagradaBot
from bot.sandbox import faces
from bot.settings import Settings

SEATS = tuple(f"Player {number}" for number in range(1, 7))


@asynccontextmanager
async def sandbox(port: int | None = None) -> AsyncIterator[Preview]:
    async with AsyncExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        bot = SagradaBot(Settings(database=folder / "games.db"), shard_count=1, sandbox=True)
        cleanup.push_async_callback(bot.close)
        env = simcord.Env(bot, settle_timeout=60)
        env.backend.bot_user.name = "Sagrada"
        _catch_up(env)
        assets = faces.install(env)
        await env.start()
        cleanup.push_async_callback(env.shutdown)

        users = [env.create_user(name) for name in SEATS]
        guild = env.create_guild("Sandbox", owner=users[0])
        channel = guild.create_text_channel("sagrada", topic="Switch seats with the menu at the top.")
        members = [guild.add_member(user) for user in users]
        await members[0].slash(channel, "sagrada new", pace="untimed", computer="normal")

        preview = await cleanup.enter_async_context(
            env.preview(channel, viewers=members, layout="channel", port=port, assets=assets)
        )
        ticking = asyncio.create_task(_keep_time(env, bot, preview))
        cleanup.callback(ticking.cancel)
        yield preview


def _catch_up(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0.0, time.time() - env.now().timestamp()))


async def _keep_time(env: simcord.Env, bot: SagradaBot, preview: Preview) -> None:
    """simcord's clock stands still between taps, and its page shows only what a tap has caused."""
    while True:
        await asyncio.sleep(1)
        if env._operation_task:  # simcord does one thing at a time
            continue
        _catch_up(env)
        news = await bot.app.background.has_work()
        with env._bot_scope():
            await bot.serve_what_is_due()
        # A refresh cancels the page's picture downloads and outdates its buttons, so only for news.
        if news and not env._operation_task:
            await preview.refresh()
