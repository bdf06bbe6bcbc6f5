"""Counts the time for which the bot was down or cut off, so that no clock is charged for it.

Only the total is kept. A game catches up with it when it is next loaded, so a start-up touches no game.
"""

from bot.store import installation
from bot.store.database import Database

STALL_SECONDS = 20  # a longer gap between beats is an outage: no network, a sleeping laptop
SAVE_SECONDS = 5


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._saved_at = 0.0
        self.alive_at = 0.0
        self.downtime = 0.0

    async def start(self, now: float) -> None:
        async with self._database.reading() as db:
            self.alive_at = await installation.get(db, "alive_at", now)
            self.downtime = await installation.get(db, "downtime", 0.0)
        await self._save(now, outage=max(0.0, now - self.alive_at))

    def total(self, now: float) -> float:
        """All downtime so far, an outage that is still going on included."""
        return self.downtime + self._outage(now)

    def _outage(self, now: float) -> float:
        gap = now - self.alive_at
        return gap if gap > STALL_SECONDS else 0

    async def beat(self, now: float) -> None:
        """Call it every second or so while players can be served. It fails while the disk does."""
        if (outage := self._outage(now)) or now - self._saved_at >= SAVE_SECONDS:
            await self._save(now, outage)
        self.alive_at = now

    async def _save(self, now: float, outage: float) -> None:
        downtime = self.downtime + outage
        async with self._database.transaction() as db:
            await installation.put(db, "alive_at", now)
            await installation.put(db, "downtime", downtime)
        self.downtime, self.alive_at, self._saved_at = downtime, now, now
