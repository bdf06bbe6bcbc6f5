"""The messages that are due, for any kind of subject, and what became of them."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from bot.locales import SOURCE, language_for
from bot.service.core import Service
from bot.service.slot import Slot, SlotTypes, parse
from bot.store import messages, servers
from bot.store.database import Connection
from bot.store.journal import Entry
from bot.store.messages import Due, PostedMessage
from bot.store.subjects import Subject
from rules.language import Language

LONGEST_WAIT = 120


@dataclass(frozen=True)
class Job:
    subject: Subject
    slot: Slot
    due: Due
    posted: dict[Slot, PostedMessage]  # This has all of the subject's messages.
    language: Language  # This is the language of the subject's server.

    def __str__(self) -> str:
        return f"{self.subject}, {self.slot.name}"

    @property
    def wait(self) -> float:
        """Return the seconds until the next try, should this one fail."""
        return float(min(LONGEST_WAIT, 0.5 * 2 ** min(self.due.attempts, 10)))


async def mark_due(db: Connection, subject: Subject, *slots: Slot) -> None:
    await messages.mark_due(db, subject, map(str, slots))


async def withdraw(db: Connection, subject: Subject, slots: Iterable[Slot]) -> None:
    await messages.withdraw(db, subject, map(str, slots))


async def withdraw_naming(db: Connection, subject: Subject, types: SlotTypes, user_id: int) -> None:
    """Drop the unsent messages whose slot holds this user's id."""
    await withdraw(db, subject, [slot for slot in await due(db, subject, types) if slot.user_id == user_id])


async def due(db: Connection, subject: Subject, types: SlotTypes) -> dict[Slot, Due]:
    return {parse(each.slot, types): each for each in await messages.due(db, subject)}


async def posted(db: Connection, subject: Subject, types: SlotTypes) -> dict[Slot, PostedMessage]:
    return {parse(slot, types): message for slot, message in (await messages.posted(db, subject)).items()}


async def next_jobs(
    service: Service, subject: Subject, types: SlotTypes, skip: Container[Slot] = ()
) -> list[Job]:
    """Return the next message in order. If there is none, return all of those that are sent aside."""
    async with service.reading() as db:
        pending = await due(db, subject, types)
        if not pending:
            return []
        standing = await posted(db, subject, types)
        language = language_for(await servers.language(db, subject.guild_id) or SOURCE)
    aside = []
    for slot in sorted(pending, key=lambda slot: (types.index(type(slot)), slot.order)):
        if pending[slot].not_before <= service.now() and slot not in skip:
            job = Job(subject, slot, pending[slot], standing, language)
            if not slot.aside:
                return [job]
            aside.append(job)
        elif slot.leads and slot not in standing:
            break
    return aside


async def due_again(service: Service, done: Job, types: SlotTypes) -> Job | None:
    async with service.reading() as db:
        again = (await due(db, done.subject, types)).get(done.slot)
        if again is None or again.not_before > service.now():
            return None
        return Job(done.subject, done.slot, again, await posted(db, done.subject, types), done.language)


async def is_current(service: Service, job: Job) -> bool:
    """Tell whether the job's slot has been neither withdrawn nor made due again."""
    return any(each[:2] == job.due[:2] for each in await service.query(messages.due, job.subject))


async def done(
    service: Service,
    job: Job,
    changes: Mapping[Slot, PostedMessage | None],
    follow_ups: Iterable[Slot],
    entries: Iterable[Entry] = (),
) -> None:
    """Note a job as done. Nothing is stored of one that was withdrawn meanwhile, as with its subject."""
    async with service.transaction() as db:
        if await messages.clear_due(db, job.subject, job.due):
            for slot, message in changes.items():
                await messages.set_posted(db, job.subject, str(slot), message)
            await mark_due(db, job.subject, *follow_ups)
            await service.journal.note(db, job.subject.id, entries)


async def retry_later(service: Service, job: Job, at_least: float = 0, entries: Iterable[Entry] = ()) -> None:
    async with service.transaction() as db:
        await service.journal.note(db, job.subject.id, entries)
        await messages.postpone(db, job.subject, job.due.slot, service.now() + max(job.wait, at_least))


async def remember(
    service: Service, subject: Subject, slot: Slot, message: PostedMessage, unless_due: bool = False
) -> PostedMessage | None:
    """Store a message unless the slot has one, and return the slot's message.

    With `unless_due`, an empty slot that is due stays empty, as the publisher may be posting its message.
    """
    async with service.transaction() as db:
        if standing := (await messages.posted(db, subject)).get(str(slot)):
            return standing
        if unless_due and any(each.slot == str(slot) for each in await messages.due(db, subject)):
            return None
        await messages.set_posted(db, subject, str(slot), message)
    return message


async def redo(service: Service, subject: Subject, slot: Slot) -> None:
    async with service.transaction() as db:
        await mark_due(db, subject, slot)


async def owner_of(service: Service, message_id: int) -> tuple[Subject, str] | None:
    """Return the subject of one of the bot's messages, and its slot as stored."""
    return await service.query(messages.find, message_id)
