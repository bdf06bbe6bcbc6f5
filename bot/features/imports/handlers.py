"""A file's preview, its import, and undoing one."""

from collections.abc import Mapping
from functools import partial

import discord

from bot.errors import Refusal
from bot.features.imports.model import Decision
from bot.features.imports.screens import outcomes, preview, reading
from bot.features.imports.service import files, importing, undoing
from bot.features.imports.service.importing import Imports
from bot.features.imports.service.pending import Pending, Previews, Verdict
from bot.ui import codes
from bot.ui.components import Screen, lines
from bot.ui.handlers import time_zone
from bot.ui.ids import ButtonId, index_in, outdated, read
from bot.ui.reply import Reply
from rules.language import _

SLOW_BYTES = 20_000  # Reading a larger file takes long enough to be told.


class Importer:
    def __init__(self, previews: Previews) -> None:
        self._previews, self._imports = previews, Imports()

    async def begin(self, reply: Reply, file: discord.Attachment | None) -> None:
        guild_id = reply.actor.guild_id
        if file is None:
            await reply.send_private(outcomes.earlier(await undoing.imports_of(reply.service, guild_id)))
            return
        if file.size > files.MOST_BYTES:
            raise Refusal(_(files.TOO_LARGE))
        zone = await time_zone.known_or_ask(reply, partial(self.begin, file=file))
        if zone is None:
            return
        async with reply.costly(in_worker=True):
            self._previews.drop(reply.actor)
            pending = await self._imports.preview(reply.service, guild_id, zone, partial(_download, file))
            self._previews.keep(reply.actor, pending)
            await reply.send_private(await _preview(reply, pending))

    async def on_preview(self, reply: Reply, tap: ButtonId) -> None:
        await reply.show(await _preview(reply, self._pending(reply, tap), tap.number))

    async def on_reading(self, reply: Reply, tap: ButtonId) -> None:
        """Show the decision that was picked, or else a page of them all."""
        pending = self._pending(reply, tap)
        if reply.values and tap.number == pending.version:
            await reply.show(reading.one_decision(pending, _decision(pending, reply.value)))
        else:
            await reply.show(reading.in_full(pending, read(tap.key or 0, int)))

    async def on_answer(self, reply: Reply, tap: ButtonId) -> None:
        pending, key = self._pending(reply, tap), reading.AnswerKey.parse(tap.key)
        if tap.number != pending.version:
            await reply.show(await _preview(reply, pending))
            return
        decision, answer = _decision(pending, key.decision), key.answer or reply.value
        if answer not in decision.options:
            raise outdated()
        await self._read_again(reply, pending, {**pending.sender.answers, decision.key: answer})

    async def on_reset(self, reply: Reply, tap: ButtonId) -> None:
        pending = self._pending(reply, tap)
        decided = pending.findings.reading.decisions
        kept = {key: answer for key, answer in pending.sender.answers.items() if key not in decided}
        await self._read_again(reply, pending, kept)

    async def on_verdict(self, reply: Reply, tap: ButtonId) -> None:
        pending, verdict = self._pending(reply, tap), read(tap.key or reply.value, Verdict)
        pending.verdicts |= {each: verdict for each in pending.undecided if tap.number in (0, each.result_id)}
        await reply.show(await _preview(reply, pending))

    async def on_name(self, reply: Reply, tap: ButtonId) -> None:
        pending = self._pending(reply, tap)
        if tap.number == pending.version:
            await reply.show(preview.who_is(pending, index_in(reply.value, len(pending.findings.names))))
        else:
            await reply.show(await _preview(reply, pending))

    async def on_link(self, reply: Reply, tap: ButtonId) -> None:
        pending, at = self._pending(reply, tap), preview.LinkKey.parse(tap.key).name
        if tap.number == pending.version:
            name = pending.findings.names[index_in(at, len(pending.findings.names))]
            pending.picked[name.key] = next(iter(reply.members), None)
            await importing.compare(reply.service, pending)
        await reply.show(await _preview(reply, pending, at // preview.NAMES_A_PAGE))

    async def on_rated(self, reply: Reply, tap: ButtonId) -> None:
        pending = self._pending(reply, tap)
        pending.rated = bool(tap.number)
        await reply.show(await _preview(reply, pending))

    async def on_skipped(self, reply: Reply, tap: ButtonId) -> None:
        await reply.send_private(reading.all_left_out(self._pending(reply, tap)))

    async def on_import(self, reply: Reply, tap: ButtonId) -> None:
        pending = self._pending(reply, tap)
        if_it_stops = _("-# If this stops, send the file again. No play is added twice.")
        await reply.show(lines(_("Importing…"), if_it_stops))
        outcome = await self._imports.run(reply.service, reply.actor, reply.location.channel_id, pending)
        if outcome is None:
            await reply.show(await _preview(reply, pending))
            return
        stored = await undoing.find(reply.service, pending.guild_id, pending.import_id)
        await reply.show(outcomes.done(pending, outcome, stored, reply.service.settings.contact))
        if outcome.corrected:
            await reply.send_public(outcomes.corrections, reply.user_id, outcome.corrected)

    async def on_undo(self, reply: Reply, tap: ButtonId) -> None:
        reply.require_manager()
        if not tap.number:
            standing = await undoing.find(reply.service, reply.actor.guild_id, tap.subject)
            await reply.show(outcomes.sure_to_undo(standing))
            return
        if_it_stops = _("-# If this stops, `/sagrada-admin import` can undo the rest.")
        await reply.show(lines(_("Undoing…"), if_it_stops))
        undone = await undoing.undo(reply.service, reply.actor, reply.location.channel_id, tap.subject)
        await reply.show(outcomes.undone(tap.subject, undone, reply.service.settings.contact))
        if undone.restored:
            await reply.send_public(outcomes.taken_back, reply.user_id, undone.restored)

    def _pending(self, reply: Reply, tap: ButtonId) -> Pending:
        reply.require_manager()
        return self._previews.of(reply.actor, tap.subject)

    async def _read_again(self, reply: Reply, pending: Pending, answers: Mapping[str, str]) -> None:
        if pending.file_size > SLOW_BYTES:
            await reply.show(reading.under_way(pending))
        await reply.acknowledge()
        await self._imports.read_again(reply.service, pending, answers)
        await reply.show(await _preview(reply, pending))


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except codes.ANY_FAILURE:
        raise Refusal(_("Discord wouldn't give me that file. Please send it again.")) from None


async def _preview(reply: Reply, pending: Pending, page: int = 0) -> Screen:
    question = pending.findings.reading.question
    if question:
        return preview.with_question(pending, importing.samples(pending), question)
    if pending.undecided:
        old, new = await importing.both_versions(reply.service, pending, pending.undecided[0])
        return preview.with_difference(pending, old, new)
    return preview.ready(pending, importing.samples(pending), page)


def _decision(pending: Pending, position: str | int) -> Decision:
    decisions = list(pending.findings.reading.decisions.values())
    return decisions[index_in(position, len(decisions))]
