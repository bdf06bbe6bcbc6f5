"""The host's line to Discord. Uploads leave in the order they came, as through a router's buffer."""

import asyncio
import time
from dataclasses import dataclass

HEADERS = 500  # bytes of a request, besides its body


@dataclass
class Line:
    round_trip: float = 0  # seconds
    megabits: float = 0  # a second, upwards; 0 is no limit
    _free_at: float = 0

    async def up(self, size: int) -> None:
        now = time.monotonic()
        sending = (size + HEADERS) * 8 / (self.megabits * 1e6) if self.megabits else 0
        self._free_at = max(self._free_at, now) + sending
        await _until(self._free_at + self.round_trip / 2)

    async def down(self, sent_at: float) -> None:
        await _until(sent_at + self.round_trip / 2)


async def _until(moment: float) -> None:
    if (wait := moment - time.monotonic()) > 0:
        await asyncio.sleep(wait)
