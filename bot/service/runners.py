"""Background work runs in tasks that end, and its failures go to the log."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import ParamSpec

from bot.errors import ForTheHost, Refusal
from bot.store.subjects import Subject
from bot.store.trouble import Corrupt

log = logging.getLogger(__name__)

P = ParamSpec("P")

ARRIVALS_SECONDS = 2  # When the bot stops, the taps under way get so long to be answered.

# The log names this beside whatever Discord refuses: a game's message, a tap, a command or a routine.
current_work: ContextVar[object] = ContextVar("current_work", default="Connecting")


@contextmanager
def logged(work: object) -> Iterator[None]:
    """Log the failure of a background task, as nobody waits for it. It is tried again when next due."""
    current_work.set(work)
    try:
        yield
    except ForTheHost:
        pass  # Damage and disk trouble are logged where they are found.
    except Refusal as refusal:
        log.warning("%s: background work was refused (%s)", work, type(refusal).__name__)
    except Exception:
        log.exception("%s: background work failed", work)


async def finish(tasks: Sequence[asyncio.Task[None]], grace: float) -> None:
    """Give the tasks so many seconds, and cancel the rest. What is cut short is still due in the database."""
    if tasks:
        _, unfinished = await asyncio.wait(tasks, timeout=grace)
        for task in unfinished:
            task.cancel()
        await asyncio.wait(tasks)


class Arrivals:
    """The taps, commands and other events that are being handled, which must end before the database does."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    async def handle(
        self, handler: Callable[P, Awaitable[object]], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Run the handler. What arrives while the bot is stopping is missed, as if it had stopped."""
        task = asyncio.current_task()
        if task and not self._closed:
            self._tasks.add(task)
            try:
                await handler(*args, **kwargs)
            finally:
                self._tasks.discard(task)

    async def close(self) -> None:
        self._closed = True
        await finish(list(self._tasks), ARRIVALS_SECONDS)


class PerSubject:
    """Runs a job for a subject on request. Runs for one subject never overlap, and no task idles."""

    def __init__(self, job: Callable[[Subject], Awaitable[None]]) -> None:
        self._job = job
        self._tasks: dict[Subject, asyncio.Task[None]] = {}
        self._again: set[Subject] = set()
        self._stuck: set[Subject] = set()
        self._closed = False

    def request(self, subject: Subject) -> None:
        """Run it now, or once more after the present run."""
        self._again.add(subject)
        self._stuck.discard(subject)
        if subject not in self._tasks and not self._closed:
            self._tasks[subject] = asyncio.create_task(self._run(subject))

    def ensure(self, subject: Subject) -> None:
        """Run it unless it is running, or its last run met a corrupt page."""
        if subject not in self._tasks and subject not in self._stuck:
            self.request(subject)

    async def close(self, grace: float) -> None:
        self._closed = True
        await finish(list(self._tasks.values()), grace)

    async def _run(self, subject: Subject) -> None:
        try:
            with logged(subject):
                while subject in self._again and not self._closed:
                    self._again.discard(subject)
                    try:
                        await self._job(subject)
                    # Otherwise a message that can't be noted as sent would be sent every second.
                    except Corrupt:
                        self._stuck.add(subject)
        finally:
            del self._tasks[subject]
