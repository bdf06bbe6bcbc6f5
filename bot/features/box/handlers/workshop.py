"""Making and changing a pattern of one's own."""

import asyncio
from collections.abc import Sequence
from functools import partial

import discord
from cachetools import TTLCache

from bot.decoding import NOT_PLAIN_TEXT, code_page_of, text_of
from bot.errors import Refusal
from bot.features.box.handlers.patterns import card, shelves_of, show_rated, show_shelf
from bot.features.box.screens import workshop as screens
from bot.features.box.service import workshop
from bot.features.box.service.workshop import Shelf
from bot.features.box.store.patterns import Design
from bot.store.database import Connection
from bot.ui import codes
from bot.ui.components import Screen
from bot.ui.ids import ButtonId, index_in, outdated, read
from bot.ui.reply import Reply
from render.patterns import SHEET
from rules.cells import Cell
from rules.errors import Malformed
from rules.language import _, current
from rules.pattern_reading import TOKENS, Entry, read_patterns, require_small

TYPISTS, TYPED_SECONDS = 1000, 3600
DECODING_SECONDS = 10


async def begin(reply: Reply, file: discord.Attachment | None) -> None:
    if file is None:
        await show_shelf(reply)
        return
    try:
        require_small(file.size)
        async with reply.costly(in_worker=True):
            entries = await _read_file(reply, await file.read())
    except Malformed as error:
        raise Refusal(str(error)) from None
    except codes.ANY_FAILURE:
        raise Refusal(_("Discord wouldn't give me that file. Please send it again.")) from None
    await _add(reply, entries, typed=False)


async def _read_file(reply: Reply, data: bytes) -> list[Entry]:
    if data.startswith(NOT_PLAIN_TEXT):
        raise Malformed(_("That is a document or a picture. Save the patterns as plain text or CSV."))
    decode = partial(text_of, data, code_page_of(current().locale))
    text = await reply.service.computer.read_file(decode, DECODING_SECONDS)
    return await asyncio.to_thread(read_patterns, text)


async def _add(reply: Reply, entries: Sequence[Entry], typed: bool) -> None:
    added = await workshop.add(reply.service, reply.user_id, [each for each in entries if not each.fault])
    if any(entry.fault for entry in entries):
        await reply.show(screens.faults(entries, typed))
    elif len(added) == 1:
        await show_rated(reply, added[0])
    else:
        own = (await shelves_of(reply)).designs[Shelf.OWN]
        page = sum(design.id < added[0].id for design in own) // SHEET
        note = _("Kept {kept} of {count} patterns.").format(kept=len(entries), count=len(entries))
        await show_shelf(reply, Shelf.OWN, page, f"✅ {note}")


class Typing:
    def __init__(self) -> None:
        # Each user's last text is kept for Fix it to bring back.
        self._typed: TTLCache[int, str] = TTLCache(TYPISTS, TYPED_SECONDS)

    async def on_type(self, reply: Reply, tap: ButtonId) -> None:
        if reply.typed is None:
            last = self._typed.get(reply.user_id, "")
            await reply.ask(screens.typing_form(last if tap.key == screens.AGAIN else ""))
            return
        text = self._typed[reply.user_id] = reply.typed.get(screens.FIELD, "")
        try:
            entries = await asyncio.to_thread(read_patterns, text)
        except Malformed as error:
            await reply.show(Screen(f"⚠️ {error}", screens.after_a_fault(typed=True, kept_some=False)))
        else:
            await _add(reply, entries, typed=True)

    async def forget(self, db: Connection, user_id: int) -> None:
        self._typed.pop(user_id, None)


async def on_open_shared(reply: Reply, tap: ButtonId) -> None:
    """Show the shared pattern. Whoever has none with its cells gets an unnamed copy."""
    try:
        entry = read_patterns(tap.key)[0]
    except Malformed:
        raise outdated() from None
    if entry.fault:
        raise outdated()
    shelves = (await shelves_of(reply)).designs
    known = [each for each in shelves[Shelf.SERVER] + shelves[Shelf.OWN] if each.rows == entry.rows]
    copy = Entry("", 0, tap.number if tap.number in TOKENS else None, entry.rows)
    designs = known or await workshop.add(reply.service, reply.user_id, [copy])
    await show_rated(reply, designs[0])


async def on_make(reply: Reply, tap: ButtonId) -> None:
    await reply.show(screens.ways_to_make())


async def on_edit(reply: Reply, tap: ButtonId) -> None:
    await reply.show(screens.editor(await _edited(reply, tap), reply.preferences.text_only))


async def on_cell(reply: Reply, tap: ButtonId) -> None:
    design = await _edited(reply, tap)
    await reply.show(screens.editor(design, reply.preferences.text_only, read(tap.number, Cell)))


async def on_mark(reply: Reply, tap: ButtonId) -> None:
    if reply.value == screens.UNCHANGED:
        await on_edit(reply, tap)
        return
    mark = screens.MARKS[index_in(reply.value, len(screens.MARKS))]
    design = await workshop.print_on(reply.service, reply.user_id, tap.subject, read(tap.number, Cell), mark)
    await reply.show(screens.editor(design, reply.preferences.text_only))


async def on_rename(reply: Reply, tap: ButtonId) -> None:
    if reply.typed is None:
        await reply.ask(screens.naming_form(await _design(reply, tap)))
        return
    await workshop.rename(reply.service, reply.user_id, tap.subject, reply.typed.get(screens.FIELD, ""))
    await reply.show(await card(reply, tap.subject))


async def on_tokens(reply: Reply, tap: ButtonId) -> None:
    tokens = read(reply.value, int)
    if tokens not in TOKENS:
        raise outdated()
    await workshop.set_tokens(reply.service, reply.user_id, tap.subject, tokens)
    await reply.show(await card(reply, tap.subject))


async def _design(reply: Reply, tap: ButtonId) -> Design:
    return (await shelves_of(reply)).find(tap.subject)


async def _edited(reply: Reply, tap: ButtonId) -> Design:
    return await _design(reply, tap) if tap.subject else workshop.blank(reply.user_id)
