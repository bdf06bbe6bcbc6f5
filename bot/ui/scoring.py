"""Scoring a window from a real table. The answer is private, as it shows a private objective."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.service import drafts, ledger, sheets
from bot.service.drafts import Draft
from bot.service.sheets import Sheet
from bot.ui import forms, words
from bot.ui.ids import ButtonId
from bot.ui.recording import actor_of, id_in, post, redraw
from bot.ui.reply import Reply
from bot.ui.screens import recording
from rules.errors import Malformed
from rules.mistakes import Inspection


async def begin(reply: Reply, public: Sequence[str], private: str, tokens: int, pattern: str | None) -> None:
    try:
        sheet = await sheets.start(
            reply.service, reply.place.guild_id, reply.user_id, public, private, tokens, pattern
        )
    except Malformed as error:
        raise Refusal(words.plain(str(error), 1500)) from None
    await reply.ask(recording.window_form(sheet))


async def on_sheet(reply: Reply, tap: ButtonId) -> None:
    typed = forms.typed(reply)
    if typed is None:
        await reply.ask(recording.window_form(await _sheet(reply, tap)))
        return
    guild_id = reply.place.guild_id
    sheet = await sheets.write(reply.service, guild_id, reply.user_id, tap.subject, typed.get("window", ""))
    try:
        found = await asyncio.to_thread(sheet.inspect)
    except Malformed as error:
        await reply.show(recording.fault(str(error), tap))
        return
    buttons = recording.sheet_buttons(sheet, in_server=guild_id is not None)
    await reply.show(replace(recording.scored(found, "This"), rows=[buttons]))


async def on_share(reply: Reply, tap: ButtonId) -> None:
    found = await _inspected(await _sheet(reply, tap))
    await reply.announce(recording.scored(found, f"<@{reply.user_id}>'s"))


async def on_add(reply: Reply, tap: ButtonId) -> None:
    actor, sheet = actor_of(reply), await _sheet(reply, tap)
    draft = await drafts.latest_for(reply.service, actor)
    if draft is None:
        await reply.whisper(recording.no_draft(sheet))
    elif not draft.is_run_by(actor):
        own = next(player for player in draft.players if player.user_id == actor.user_id)
        draft = await _enter(reply, sheet, draft.id, own.key)
        await reply.whisper(_added(draft, own.key))
        await redraw(reply, draft)
    else:
        await reply.whisper(recording.whose_window(sheet, draft))


async def on_for(reply: Reply, tap: ButtonId) -> None:
    draft = await _enter(reply, await _sheet(reply, tap), tap.number, key := id_in(tap.key))
    await reply.show(_added(draft, key))
    await redraw(reply, draft)


async def on_draft(reply: Reply, tap: ButtonId) -> None:
    actor, sheet = actor_of(reply), await _sheet(reply, tap)
    if await drafts.latest_for(reply.service, actor):  # a double tap, or the recorder was quicker
        await on_add(reply, tap)
        return
    draft = await drafts.start(reply.service, actor, [reply.person])
    draft = await _enter(reply, sheet, draft.id, key := draft.players[0].key)
    await reply.show(_added(draft, key))
    await post(reply, draft)


async def _sheet(reply: Reply, tap: ButtonId) -> Sheet:
    return await sheets.load(reply.service, reply.place.guild_id, reply.user_id, tap.subject)


async def _inspected(sheet: Sheet) -> Inspection:
    try:
        return await asyncio.to_thread(sheet.inspect)
    except Malformed:
        raise Refusal("That window has been changed, and can't be read now. Tap **Fix it** first.") from None


async def _enter(reply: Reply, sheet: Sheet, draft_id: int, key: int) -> Draft:
    """With the dice that the rules remove left out."""
    found = await _inspected(sheet)
    details = ledger.itemize(found.mended, found.public, found.mended_score)
    return await drafts.enter_window(reply.service, actor_of(reply), draft_id, key, *details)


def _added(draft: Draft, key: int) -> str:
    player = draft.player(key)
    return f"✅ The window is in the draft: **{player.total}** for {words.plain(player.name)}."


ROUTES = {
    "sheet": on_sheet,
    "sheet-share": on_share,
    "sheet-add": on_add,
    "sheet-for": on_for,
    "sheet-draft": on_draft,
}
