"""Reading a file for its preview, and entering its plays."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import IO
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from bot.decoding import code_page_of
from bot.errors import ForTheHost, Refusal
from bot.features.imports import store
from bot.features.imports.model import Findings, Play, Unfit, folded, unpacked
from bot.features.imports.service import correcting, entering, files, matching, undoing
from bot.features.imports.service.files import Sender
from bot.features.imports.service.pending import Difference, Pending, Verdict
from bot.features.imports.service.plays import BATCH, NOT_REMEMBERED
from bot.features.imports.service.spool import IN_MEMORY, TOO_MUCH
from bot.features.rankings.model import GameResult
from bot.features.rankings.service import amendments, batches, guests, ledger, results
from bot.service.core import Service
from bot.service.table import Actor, Person
from bot.store import forgotten
from bot.store.database import Connection, StorageTrouble
from bot.worker import WorkerLost
from rules.language import _, current

READING_SECONDS = 180
SAMPLES = 3


@dataclass
class Outcome:
    added: int = 0
    corrected: list[int] = field(default_factory=list)  # These are the numbers that players see.
    linked: int = 0  # A link has reached this many results that were here before.
    cut_short: bool = False


class Imports:
    """One file is read at a time, which bounds the memory, and a server has one import under way."""

    def __init__(self) -> None:
        self._reading = asyncio.Lock()
        self._storing = WeakValueDictionary[int, asyncio.Lock]()

    async def preview(
        self, service: Service, guild_id: int, zone: ZoneInfo, download: Callable[[], Awaitable[bytes]]
    ) -> Pending:
        async with service.reading() as db:
            answers, links = await store.answers(db, guild_id), await store.links(db, guild_id)
        sender = Sender(answers, code_page_of(current().locale), zone, service.now())
        async with self._reading:
            pending = Pending(guild_id, SpooledTemporaryFile(IN_MEMORY), sender, answers, links)  # noqa: SIM115
            with _refusing_if_the_disk_is_full():
                pending.file_size = await asyncio.to_thread(pending.file.write, await download())
            await _read(service, pending, sender)
        await compare(service, pending)
        return pending

    async def read_again(self, service: Service, pending: Pending, answers: Mapping[str, str]) -> None:
        async with self._reading:
            await _read(service, pending, pending.sender._replace(answers=answers))
        await compare(service, pending)

    async def run(self, service: Service, actor: Actor, channel_id: int, pending: Pending) -> Outcome | None:
        """Do what the preview offers, or return None if the server's results now raise a question.

        An import that the disk or a restart cuts short can be undone, or finished by running it again.
        """
        async with self._storing.setdefault(actor.guild_id, asyncio.Lock()):
            warned_of = set(pending.losing_parts)
            await compare(service, pending)
            loses_more = not warned_of.issuperset(pending.losing_parts)
            if pending.undecided or pending.findings.reading.question or loses_more:
                return None
            if not pending.import_id:
                earlier = await undoing.imports_of(service, pending.guild_id)
                pending.import_id = max(int(service.now() * 1000), earlier[0].id + 1 if earlier else 0)
            outcome = Outcome()
            try:
                await _link(service, pending, outcome)
                await _correct(service, actor, channel_id, pending, outcome)
                await _add(service, pending, outcome)
                await _remember_answers(service, pending)
            except StorageTrouble:
                outcome.cut_short = True
            return outcome


@contextmanager
def _refusing_if_the_disk_is_full() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise ForTheHost(
            _("I have no room to read that file, as the bot's disk is full. Tell its host.")
        ) from None


def _copy(file: IO[bytes], path: Path) -> None:
    file.seek(0)
    with path.open("wb") as copy:
        shutil.copyfileobj(file, copy)


async def _read(service: Service, pending: Pending, sender: Sender) -> None:
    # The reader's process needs a file with a name. Sending it the bytes would copy them three times.
    with _refusing_if_the_disk_is_full(), TemporaryDirectory(prefix="sagrada-") as folder:
        path = Path(folder, "import")
        await asyncio.to_thread(_copy, pending.file, path)
        try:
            job = partial(files.read_within_bounds, path, sender)
            findings = await service.computer.read_file(job, READING_SECONDS)
        except Unfit as problem:
            raise Refusal(_(problem.why.message), **problem.why.values) from None
        except (TimeoutError, MemoryError, WorkerLost):
            raise Refusal(_(TOO_MUCH)) from None
    pending.unfit_parts = await _with_unfit_parts(findings)
    pending.findings, pending.sender, pending.verdicts = findings, sender, {}
    pending.version += 1


async def _with_unfit_parts(findings: Findings) -> set[int]:
    found: set[int] = set()
    for number, packed in enumerate(findings.packed):
        plays = enumerate(unpacked(packed), number * BATCH)
        found.update(at for at, play in plays if entering.has_unfit_parts(play))
        await asyncio.sleep(0)
    return found


async def compare(service: Service, pending: Pending) -> None:
    """Work out again which plays are new, as a link or the server's results may have changed."""
    members = filter(None, map(pending.linked, pending.findings.names))
    pending.forgotten = await service.query(forgotten.times, {each.id for each in members})
    comparison = await matching.compare(service, pending)
    for start in range(0, len(comparison.changed), BATCH):
        changes = {each.result_id: each for each in comparison.changed[start : start + BATCH]}
        for old in await service.query(results.load, pending.guild_id, list(changes)):
            if _loses_parts(old, pending, changes[old.id]):
                comparison.losing_parts[changes[old.id]] = old.number
    pending.comparison = comparison


def _loses_parts(old: GameResult, pending: Pending, change: Difference) -> bool:
    if not any(map(correcting.details, old.finishers)):  # This spares most results the unpacking of a play.
        return False
    return bool(correcting.losing_parts(old, correcting.corrected(old, pending.play(change.at), pending)))


def samples(pending: Pending) -> list[GameResult]:
    """Return the first, a middle and the last play that would be added, as they would be stored."""
    new = pending.to_add
    picked = dict.fromkeys(new[n * (len(new) - 1) // (SAMPLES - 1)] for n in range(SAMPLES) if new)
    return [entering.result_of(pending.play(at), pending) for at in picked]


async def both_versions(
    service: Service, pending: Pending, change: Difference
) -> tuple[GameResult, GameResult]:
    old = await service.query(results.read, pending.guild_id, change.result_id)
    return old, correcting.corrected(old, pending.play(change.at), pending)


async def _link(service: Service, pending: Pending, outcome: Outcome) -> None:
    """Remember the new links, and give each member the plays that are here under their name."""
    for name in pending.findings.names:
        member = pending.new_links.get(name.key)
        if name.key not in pending.new_links or name.user_id or (member and member.id < 0):
            continue
        if member:
            outcome.linked += await guests.link_everywhere(service, pending.guild_id, name.name, member)
        async with service.transaction() as db:
            if pending.picked[name.key] == member:  # They may have been forgotten meanwhile.
                await store.set_link(db, pending.guild_id, name.key, member)


async def remember_link(db: Connection, guild_id: int, name: str, member: Person) -> None:
    await store.set_link(db, guild_id, folded(name), member)


async def _remember_answers(service: Service, pending: Pending) -> None:
    lasting = {key: answer for key, answer in pending.sender.answers.items() if answer not in NOT_REMEMBERED}
    given = dict(lasting.items() - pending.remembered_answers.items())
    dropped = pending.remembered_answers.keys() - lasting.keys()
    if given or dropped:
        async with service.transaction() as db:
            await store.set_answers(db, pending.guild_id, given, dropped)


async def _correct(
    service: Service, actor: Actor, channel_id: int, pending: Pending, outcome: Outcome
) -> None:
    for change in pending.judged(Verdict.CORRECT):
        play = pending.play(change.at)
        async with service.transaction() as db:
            old = await results.read(db, actor.guild_id, change.result_id)
            await _note_the_forgotten(db, pending, [play])
            new = correcting.corrected(old, play, pending)
            await amendments.correct(service, db, actor, channel_id, old.id, old.revision, new, aloud=False)
            await batches.set_source(db, old.id, play.digest, play.source_id)
            await undoing.keep_former(db, pending.import_id, old)
        outcome.corrected.append(old.number)
        await asyncio.sleep(batches.REST_SECONDS / 4)


async def _add(service: Service, pending: Pending, outcome: Outcome) -> None:
    for number, positions in groupby(pending.to_add, lambda at: at // BATCH):
        batch = unpacked(pending.findings.packed[number])
        plays = [batch[at % BATCH] for at in positions]
        async with service.transaction() as db:
            await _note_the_forgotten(db, pending, plays)
            await ledger.enter_all(
                db, pending.guild_id, [entering.result_of(play, pending) for play in plays]
            )
        outcome.added += len(plays)
        await asyncio.sleep(batches.REST_SECONDS)


async def _note_the_forgotten(db: Connection, pending: Pending, plays: Iterable[Play]) -> None:
    members = filter(None, (pending.linked(seat) for play in plays for seat in play.seats))
    pending.forgotten |= await forgotten.times(db, {each.id for each in members})
