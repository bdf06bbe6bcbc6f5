"""Erasing forgotten people from a copy that can't be deleted, because there is no later backup."""

from contextlib import closing

from bot import wiring
from bot.computer.worker import ComputerWorker
from bot.features.privacy.service import forget_again
from bot.settings import Settings
from bot.store import backup, installation
from bot.store.copies import Copy
from rules.chance import SystemChance


async def erase_the_forgotten(copy: Copy, settings: Settings) -> None:
    """Do to the copy what a start would do after its restore. Its clocks stay where they stopped."""
    async with backup.changing(copy.path) as database:
        async with database.reading() as db:
            stopped_at: float = await installation.get(db, "alive_at", copy.made_at)
        with closing(ComputerWorker()) as computer:
            service = wiring.build_service(
                wiring.build_features(), database, settings, lambda: stopped_at, SystemChance(), computer
            )
            await service.uptime.start(stopped_at)
            await forget_again(service)
