"""What handlers and features work with."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.service.core import Service
from bot.service.limits import TapLimits
from bot.service.runners import Arrivals, logged
from bot.ui.background import Background
from bot.ui.ids import Verb
from bot.ui.kind_screens import KindScreens
from bot.ui.painter import Painter
from bot.ui.publishing.sender import MessageSender
from bot.ui.uplink import Uplink

TIMED_TAPS = 500


class Routine:
    """Runs a job every so many seconds. Its runs never overlap."""

    def __init__(self, name: str, seconds: float, job: Callable[["App"], Awaitable[None]]) -> None:
        self.name = name
        self._seconds = seconds
        self._job = job
        self._task: asyncio.Task[None] | None = None
        self._begun_at = 0.0

    def ensure(self, app: "App") -> None:
        """Start a run if one is due."""
        now = app.service.now()
        if abs(now - self._begun_at) >= self._seconds and (self._task is None or self._task.done()):
            self._begun_at = now
            self._task = asyncio.create_task(self._run(app))

    def make_due(self) -> None:
        self._begun_at = 0.0

    async def close(self) -> None:
        """Cancel a run that is under way. Its work is still due in the database."""
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, app: "App") -> None:
        with logged(self.name):
            await self._job(app)


@dataclass
class TapQueue:
    """One user's taps on one subject, answered in order so that no slow picture overwrites a newer one."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: list[object] = field(default_factory=list)  # Equal entries are repeats of one tap.


@dataclass
class App:
    client: discord.Client
    service: Service
    painter: Painter
    uplink: Uplink
    sender: MessageSender
    background: Background
    limits: TapLimits
    routes: Mapping[Verb, Callable[..., Awaitable[Any]]]
    routines: Sequence[Routine]
    kind_screens: Mapping[str, KindScreens]
    arrivals: Arrivals = field(default_factory=Arrivals)
    tap_queues: WeakValueDictionary[tuple[int, object], TapQueue] = field(default_factory=WeakValueDictionary)
    # These commands go on once their server's time zone is given. The key is a user and a question.
    awaiting_zone: TTLCache[tuple[int, int], Callable[..., Awaitable[object]]] = field(
        default_factory=lambda: TTLCache(1000, 3600)
    )
    # The latest taps and commands each took so long, from their arrival to the end of their answer.
    tap_seconds: deque[float] = field(default_factory=lambda: deque(maxlen=TIMED_TAPS))

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        return {verb.value: verb for verb in self.routes}


class HasApp(Protocol):
    app: App
