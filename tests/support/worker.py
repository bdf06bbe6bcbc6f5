"""Workers for the tests' bots, which can't each spend seconds on starting processes of their own."""

import asyncio
import contextvars
import hashlib
import io
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from cachetools import LRUCache

from bot.computer.worker import ComputerWorker
from bot.worker import Worker

_ANSWERS = LRUCache(100_000_000, len)  # pickled answers by their jobs' fingerprints, up to this many bytes


def sharing_processes(owner):
    """Returns the Studio or ComputerWorker, whose jobs now go to processes that outlast the test."""
    for name, each in vars(owner).items():
        if isinstance(each, Worker):
            setattr(owner, name, _SharedWorker(_lasting_worker(type(owner), name)))
    return owner


class _SharedWorker:
    """One bot's way to a real Worker. Most tests begin with the same deal, so each job is done only once."""

    is_busy = False

    def __init__(self, worker):
        self._worker, self._closed = worker, False

    async def run(self, job, seconds):
        if self._closed:
            raise RuntimeError("The worker is closed.")
        asked = _fingerprint(job)
        if asked in _ANSWERS:
            await asyncio.sleep(0)  # so that other tasks run meanwhile, as they do during a real job
        else:
            # An empty context keeps the job's time limit off simcord's clock.
            answer = contextvars.Context().run(
                asyncio.run_coroutine_threadsafe, self._worker.run(job, seconds), _lasting_loop()
            )
            _ANSWERS[asked] = pickle.dumps(await asyncio.wrap_future(answer))
        return pickle.loads(_ANSWERS[asked])

    def close(self):
        self._closed = True


def _fingerprint(job):
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.fast = True  # with no memo, equal jobs give equal bytes
    pickler.dump(job)
    return hashlib.sha256(file.getvalue()).digest()


@cache
def _lasting_worker(owner_class, name):
    """It has the usual priority, because on a busy machine a test would wait minutes for a lower one."""
    return Worker(niceness=0)


@cache
def _lasting_loop():
    """A Worker belongs to one event loop, and each test's own loop ends with that test."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="shared workers", daemon=True).start()
    return loop


class ThreadWorker(ComputerWorker):
    """The computers in the test's own process, where `monkeypatch` reaches them."""

    def __init__(self):
        super().__init__()
        self._thread = ThreadPoolExecutor(1)

    async def run(self, job, seconds, whole_game=False):
        return await asyncio.wrap_future(self._thread.submit(job))

    def close(self):
        self._thread.shutdown(wait=False, cancel_futures=True)
