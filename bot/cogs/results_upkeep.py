"""The work behind results that nobody waits for: redoing ratings, and deleting stale drafts."""

import asyncio
import logging

from discord import Interaction
from discord.ext import tasks
from discord.ext.commands import Cog

from bot.errors import Refusal
from bot.service import drafts, ratings
from bot.service.core import Service
from bot.ui.reply import app_of

log = logging.getLogger(__name__)

PRUNE_SECONDS = 3600


class ResultsUpkeep(Cog):
    _pruned_at = 0.0

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """A cog first meets the service here, and until then nobody can have asked for a rating."""
        if not self.keep_up.is_running():
            self.keep_up.start(app_of(interaction).service)

    async def cog_unload(self) -> None:
        self.keep_up.cancel()

    @tasks.loop(seconds=5)
    async def keep_up(self, service: Service) -> None:
        try:
            if service.now() - self._pruned_at >= PRUNE_SECONDS:
                await drafts.prune(service)
                self._pruned_at = service.now()
            await ratings.catch_up(service.database)
        except Refusal:
            pass  # the database has logged its trouble
        except Exception:
            await asyncio.sleep(1)  # if the cause is that the bot is closing, this is cancelled here
            log.exception("Could not bring ratings up to date")
