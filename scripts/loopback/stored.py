"""The bot's database, opened while the bot is not running."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.service.core import Service
from bot.service.thinker import Thinker
from bot.settings import Settings
from bot.store.database import Database
from rules.chance import SystemChance


@asynccontextmanager
async def service_on(path: Path) -> AsyncIterator[Service]:
    database = await Database.open(path)
    try:
        yield Service(database, Settings(database=path), time.time, SystemChance(), Thinker())
    finally:
        await database.close()
