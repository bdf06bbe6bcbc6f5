"""Draws pictures in other processes. A picture is a pure function of its order, so orders are cached."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from cachetools import TTLCache

from bot.orders import Order, fill, warm_up
from bot.worker import Worker, WorkerLost
from render.picture import Picture

log = logging.getLogger(__name__)

PICTURE_SECONDS, FILM_SECONDS = 10, 90
KEPT_BYTES = 6_000_000
KEPT_SECONDS = {False: 10, True: 600}  # A still is quickly drawn again, and a film is not.


class Studio:
    def __init__(self) -> None:
        # The next orders wait at the process, so that it never idles while the bot's loop is busy.
        self._stills = Worker(niceness=0, at_once=3)
        self._films = Worker(niceness=15, idle_seconds=10)
        # Films are kept apart, or the pictures of turns would soon push them out.
        self._kept: dict[bool, TTLCache[tuple[bytes, bool], Picture]] = {
            film: TTLCache(KEPT_BYTES, seconds, getsizeof=lambda picture: len(picture.data))
            for film, seconds in KEPT_SECONDS.items()
        }

    def warm_up(self) -> None:
        """Start the drawing process, and have it prepare in the background for its first picture."""
        self._stills.submit(warm_up)

    async def draw(self, order: Order, light: bool = False, film: bool = False) -> Picture:
        """Return the order's picture. If it is `light`, a still is WebP and a film is smaller.

        A `film` takes seconds to draw, so it has a process of its own and never delays a turn's picture.
        """
        key = (order.digest, light)
        picture = self._kept[film].get(key)
        if picture is None:
            job = partial(fill, order.pickled, light)
            try:
                picture = await self.run(job, film)
            except (WorkerLost, TimeoutError) as error:
                log.warning(
                    "The drawing process was lost (%s); drawing again in a new one", type(error).__name__
                )
                picture = await self.run(job, film)
            if len(picture.data) < KEPT_BYTES:
                self._kept[film][key] = picture
        return picture

    async def run(self, job: Callable[[], Picture], film: bool) -> Picture:
        return await (self._films.run(job, FILM_SECONDS) if film else self._stills.run(job, PICTURE_SECONDS))

    def close(self) -> None:
        self._stills.close()
        self._films.close()


class ThreadStudio(Studio):
    """Draws in the bot's own process, which is quicker to start. The sandbox and the tests use it."""

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="studio")

    async def run(self, job: Callable[[], Picture], film: bool) -> Picture:
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
