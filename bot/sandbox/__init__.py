"""The real bot in a simulated Discord, shown on a page on loopback. Nothing is kept afterwards."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.client import SagradaBot
from bot.sandbox.server import serving
from bot.sandbox.simulator import simulating
from bot.settings import Settings

NO_LIMIT = 10_000  # a second: the simulator has no rate limit to keep to


@asynccontextmanager
async def sandbox(port: int | None = None) -> AsyncIterator[str]:
    """Yields the page's address."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(
            database=Path(folder) / "games.db", requests_per_second=NO_LIMIT, taps_per_second=NO_LIMIT
        )
        async with (
            simulating(SagradaBot(settings, shard_count=1, sandbox=True)) as simulator,
            serving(simulator, port) as address,
        ):
            yield address
