"""Starts the work that is due: messages to publish, timers to serve, and routines."""

from collections.abc import Awaitable, Callable, Mapping

from bot.service import outbox, schedule
from bot.service.core import Service
from bot.service.runners import Periodic, PerSubject
from bot.service.schedule import Timer
from bot.store.subjects import Subject
from bot.ui.publishing.publisher import Publisher

CLOSING_SECONDS = 2


class Background:
    def __init__(self, service: Service, publisher: Publisher, timers: Mapping[str, Timer]) -> None:
        self._service, self._publisher, self._timers = service, publisher, timers
        self._publishing, self._serving = PerSubject(self._publish), PerSubject(self._serve)
        self.routines: dict[str, Periodic] = {}
        publisher.follow_up = self.follow_up

    def add_routine(self, name: str, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            await job()
            self.follow_up()

        self.routines[name] = Periodic(name, seconds, run)

    def follow_up(self) -> None:
        """Start on what the latest changes have made due. Whatever this misses, the next poll finds."""
        while self._service.to_publish:
            self._publishing.request(self._service.to_publish.pop())
        while self._service.to_serve:
            self._serving.request(self._service.to_serve.pop())

    async def poll(self, connected: bool) -> None:
        """Call it every second. While players can't reach us, or moves can't be saved, no clock runs out."""
        service = self._service
        if connected:
            await service.uptime.beat(service.now())
            for subject in await schedule.subjects_due(service, self._timers):
                self._serving.ensure(subject)
            for routine in self.routines.values():
                routine.ensure(service.now())
        else:
            service.uptime.miss_a_beat()
        for subject in await outbox.subjects_due(service):
            self._publishing.ensure(subject)

    async def close(self) -> None:
        self._publisher.follow_up = lambda: None
        for routine in self.routines.values():
            await routine.close()
        await self._serving.close(0)
        await self._publishing.close(CLOSING_SECONDS)
        await self._publisher.close(CLOSING_SECONDS)

    async def _publish(self, subject: Subject) -> None:
        await self._publisher.publish(subject)
        self.follow_up()

    async def _serve(self, subject: Subject) -> None:
        await schedule.serve(self._service, self._timers, subject)
        self.follow_up()
