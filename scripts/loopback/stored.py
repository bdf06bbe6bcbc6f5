"""The bot's database, opened while the bot is not running."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.computer.worker import ComputerWorker
from bot.service.core import Service
from bot.settings import Settings
from bot.store.database import Database
from bot.wiring import build_features, build_service
from rules.chance import SystemChance


@asynccontextmanager
async def service_on(path: Path) -> AsyncIterator[Service]:
    database, worker = await Database.open(path), ComputerWorker()
    try:
        service = build_service(
            build_features(), database, Settings(database=path), time.time, SystemChance(), worker
        )
        # The bot does this too. Without it, games that are made here would not get their downtime back.
        await service.uptime.start(time.time())
        yield service
    finally:
        worker.close()
        await database.close()
