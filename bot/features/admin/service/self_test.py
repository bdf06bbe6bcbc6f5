"""Records what a self-test finds, and switches the fallbacks that follow from it."""

from enum import StrEnum

import msgspec

from bot.errors import Refusal
from bot.features.admin import store
from bot.service.core import Service
from bot.service.fallbacks import EVERYWHERE, Fallback
from bot.store.database import Connection
from rules.language import _


class Check(StrEnum):
    """The values name the lines of the report, which come in this order."""

    POST = "post"
    EDIT = "edit"
    KEEP_IN_CHANNEL = "edit-keeps-picture"
    KEEP_AT_TAP = "tap-keeps-picture"
    THREAD = "thread"
    PRIVATE_THREAD = "private-thread"
    INVITES_OFF = "thread-invites-off"
    DM = "dm"
    EMOJIS = "emojis-uploaded"
    WEBP = "webp-shows"
    FACES = "dice-on-buttons"
    FIVE_IN_A_ROW = "five-in-a-row"
    SILENCE = "mention-is-silent"


# Only a person can settle these checks. An answer of No switches the fallback on, and Yes switches it off.
QUESTIONS = {
    Check.WEBP: Fallback.JPEG,
    Check.FACES: Fallback.SQUARES,
    Check.FIVE_IN_A_ROW: Fallback.SHORT_ROWS,
    Check.SILENCE: Fallback.INERT_MENTIONS,
}


class Finding(msgspec.Struct, frozen=True):
    passed: bool | None  # It is None if the check was not tried, or settled nothing.
    detail: str = ""  # This goes into the report, such as Discord's reason for a refusal.


class Progress(msgspec.Struct):
    """One run of the self-test. It doesn't say who ran it."""

    questions: list[Check]
    findings: dict[Check, Finding]
    thread_id: int | None = None
    number: int = 0  # It counts a server's runs, so that an earlier run's buttons answer nothing.

    @property
    def question(self) -> Check | None:
        """Return the next question to ask, or None once all are answered."""
        return next((each for each in self.questions if each not in self.findings), None)


async def begin(service: Service, guild_id: int, progress: Progress) -> None:
    """Number a run and store it, in place of the server's last."""
    async with service.transaction() as db:
        earlier = await _stored(db, guild_id)
        progress.number = earlier.number + 1 if earlier else 1
        await store.save(db, guild_id, msgspec.json.encode(progress).decode())
    await _settle_uploads(service, progress)


async def note_tap_edit(service: Service, guild_id: int, number: int, finding: Finding) -> None:
    await _settle_uploads(service, await _note(service, guild_id, number, Check.KEEP_AT_TAP, finding))


async def answer(
    service: Service, guild_id: int, number: int, question: Check, yes: bool | None, by_owner: bool
) -> Progress:
    """Act on an answer. It holds for its own server alone, unless it comes from the application's owner."""
    if yes is not None:
        await service.fallbacks.switch(guild_id, QUESTIONS[question], not yes)
        if by_owner:
            await service.fallbacks.switch(EVERYWHERE, QUESTIONS[question], not yes)
    return await _note(service, guild_id, number, question, Finding(yes))


async def _settle_uploads(service: Service, progress: Progress) -> None:
    """Decide for all servers whether an edit uploads its picture again, as it must if either check failed."""
    checks = (Check.KEEP_IN_CHANNEL, Check.KEEP_AT_TAP)
    kept = [progress.findings.get(check, Finding(None)).passed for check in checks]
    if False in kept or all(kept):
        await service.fallbacks.switch(EVERYWHERE, Fallback.UPLOAD_AGAIN, not all(kept))


async def _note(service: Service, guild_id: int, number: int, check: Check, finding: Finding) -> Progress:
    async with service.transaction() as db:
        progress = await current(db, guild_id, number)
        progress.findings[check] = finding
        await store.save(db, guild_id, msgspec.json.encode(progress).decode())
    return progress


async def current(db: Connection, guild_id: int, number: int) -> Progress:
    progress = await _stored(db, guild_id)
    if progress is None or progress.number != number:
        raise Refusal(_("That self-test is out of date. Please start it again."))
    return progress


async def _stored(db: Connection, guild_id: int) -> Progress | None:
    stored = await store.load(db, guild_id)
    try:
        return msgspec.json.decode(stored, type=Progress) if stored else None
    except msgspec.DecodeError:
        return None  # Another release wrote it, with other checks.
