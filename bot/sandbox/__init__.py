"""Runs the real bot in a simulated Discord, and shows it on a page on loopback. Nothing is kept."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.client import SagradaBot
from bot.drawing import ThreadStudio
from bot.sandbox.server import serving
from bot.sandbox.simulator import simulating
from bot.settings import Settings

NO_LIMIT = 10_000  # This many a second is no limit at all, and the simulator has none to keep to.


@asynccontextmanager
async def sandbox(port: int | None = None) -> AsyncIterator[str]:
    """Start the bot and its page, and yield the page's address."""
    with tempfile.TemporaryDirectory() as folder, closing(ThreadStudio()) as studio:
        settings = Settings(
            database=Path(folder) / "games.db", requests_per_second=NO_LIMIT, taps_per_second=NO_LIMIT
        )
        async with (
            simulating(SagradaBot(settings, shard_count=1, studio=studio)) as simulator,
            serving(simulator, port) as address,
        ):
            yield address
