"""The computers without a second process: quick to start, and within reach of `monkeypatch`."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.computer.worker import ComputerWorker


class ThreadWorker(ComputerWorker):
    def __init__(self):
        super().__init__()
        self._thread = ThreadPoolExecutor(1)

    async def run(self, job, seconds, whole_game=False):
        return await asyncio.wrap_future(self._thread.submit(job))

    def close(self):
        self._thread.shutdown(wait=False, cancel_futures=True)
