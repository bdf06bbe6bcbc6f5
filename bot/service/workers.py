"""Background work, one game at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.errors import Refusal

log = logging.getLogger(__name__)


class PerGame:
    """Runs a job for a game on request. Runs for one game never overlap, and no task idles."""

    def __init__(self, job: Callable[[int], Awaitable[None]]) -> None:
        self._job = job
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._again: set[int] = set()
        self._closed = False

    def request(self, game_id: int) -> None:
        """Run it now, or once more after the present run."""
        self._again.add(game_id)
        if game_id not in self._tasks and not self._closed:
            self._tasks[game_id] = asyncio.create_task(self._run(game_id))

    def ensure(self, game_id: int) -> None:
        """Run it unless it is running."""
        if game_id not in self._tasks:
            self.request(game_id)

    async def close(self, grace: float) -> None:
        """What is cut short is still due in the database, and is done after the next start."""
        self._closed = True
        if tasks := list(self._tasks.values()):
            for task in (await asyncio.wait(tasks, timeout=grace))[1]:
                task.cancel()
            await asyncio.wait(tasks)

    async def _run(self, game_id: int) -> None:
        try:
            while game_id in self._again and not self._closed:
                self._again.discard(game_id)
                await self._job(game_id)
        except Refusal:
            pass  # damage and disk trouble are logged where they are found
        except Exception:
            log.exception("Game %d: background work failed", game_id)
        finally:
            del self._tasks[game_id]
