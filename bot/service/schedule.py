"""One schedule for every kind of subject. A kind's timer does what is due, and sets its next time."""

from collections.abc import Awaitable, Callable, Mapping

from bot.service.core import Service
from bot.store import schedule
from bot.store.subjects import Subject
from bot.store.trouble import Corrupt, StorageTrouble

AT_ONCE = 200
RETRY_SECONDS = 60

Timer = Callable[[Service, Subject], Awaitable[None]]


async def subjects_due(service: Service, timers: Mapping[str, Timer]) -> list[Subject]:
    async with service.reading() as db:
        return await schedule.due(db, timers, service.now(), AT_ONCE)


async def serve(service: Service, timers: Mapping[str, Timer], subject: Subject) -> None:
    try:
        await timers[subject.kind](service, subject)
    except Exception as error:
        if isinstance(error, StorageTrouble) and not isinstance(error, Corrupt):
            raise  # it may pass in a moment
        async with service.transaction() as db:
            await schedule.put_off(db, subject, service.now() + RETRY_SECONDS)
        raise
