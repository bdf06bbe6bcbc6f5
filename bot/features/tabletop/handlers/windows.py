"""Scoring a window from a real table. The answer is private, as it shows a private objective."""

import asyncio
from collections.abc import Sequence

from bot.errors import Refusal
from bot.features.rankings.service import ledger
from bot.features.tabletop import screens
from bot.features.tabletop.handlers.score_sheets import post, post_if_unseen
from bot.features.tabletop.screens import TabletopVerb
from bot.features.tabletop.service import score_sheets, windows
from bot.features.tabletop.service.sheet import ScoreSheet
from bot.features.tabletop.service.windows import TypedWindow
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, id_in
from bot.ui.router import Routes
from rules.errors import Malformed
from rules.language import _
from rules.mistakes import Inspection


async def begin(reply: Reply, public: Sequence[str], private: str, tokens: int, pattern: str | None) -> None:
    guild_id = reply.location.guild_id
    try:
        window = await windows.start(reply.service, guild_id, reply.user_id, public, private, tokens, pattern)
    except Malformed as error:
        raise Refusal(words.plain(str(error), 1500)) from None
    await reply.ask(screens.window_form(window))


async def on_window(reply: Reply, tap: ButtonId) -> None:
    if (typed := reply.typed) is None:
        await reply.ask(screens.window_form(await _window(reply, tap)))
        return
    guild_id = reply.location.guild_id
    window = await windows.write(reply.service, guild_id, reply.user_id, tap.subject, typed.get("window", ""))
    try:
        found = await asyncio.to_thread(window.inspect)
    except Malformed as error:
        await reply.show(screens.fault(str(error), tap))
        return
    await reply.show(screens.scored(window, found, in_server=guild_id is not None))


async def on_share(reply: Reply, tap: ButtonId) -> None:
    found = await _inspected(window := await _window(reply, tap))
    if window.shared == window.text:
        raise Refusal(_("You have shared that window already."))
    await reply.send_public(screens.shared, found, reply.user_id)
    await windows.mark_shared(reply.service, window)


async def on_add(reply: Reply, tap: ButtonId) -> None:
    actor, window = reply.actor, await _window(reply, tap)
    sheet = await score_sheets.latest_for(reply.service, actor)
    if sheet is None:
        await reply.send_private(screens.no_sheet(window))
    elif sheet.is_run_by(actor):
        await reply.send_private(screens.whose_window(window, sheet))
    else:
        own = next(player for player in sheet.players if player.user_id == actor.user_id)
        sheet = await _enter(reply, window, sheet.id, own.key)
        await reply.send_private(screens.added(sheet, own.key))
        await post_if_unseen(reply, sheet)


async def on_add_for(reply: Reply, tap: ButtonId) -> None:
    sheet = await _enter(reply, await _window(reply, tap), tap.number, key := id_in(tap.key))
    await reply.show(screens.added(sheet, key))
    await post_if_unseen(reply, sheet)


async def on_start_sheet(reply: Reply, tap: ButtonId) -> None:
    actor, window = reply.actor, await _window(reply, tap)
    if await score_sheets.latest_for(reply.service, actor):  # a double tap, or the recorder was quicker
        await on_add(reply, tap)
        return
    sheet = await score_sheets.start(reply.service, actor, [reply.person])
    sheet = await _enter(reply, window, sheet.id, sheet.players[0].key)
    await reply.show(screens.added(sheet, sheet.players[0].key))
    await post(reply, sheet)


async def _window(reply: Reply, tap: ButtonId) -> TypedWindow:
    return await windows.load(reply.service, reply.location.guild_id, reply.user_id, tap.subject)


async def _inspected(window: TypedWindow) -> Inspection:
    try:
        return await asyncio.to_thread(window.inspect)
    except Malformed:
        raise Refusal(
            _("That window has been changed, and can't be read now. Tap **Fix it** first.")
        ) from None


async def _enter(reply: Reply, window: TypedWindow, sheet_id: int, key: int) -> ScoreSheet:
    """With the dice that the rules remove left out."""
    found = await _inspected(window)
    details = ledger.itemize(found.mended, found.public, found.mended_score)
    return await score_sheets.enter_window(reply.service, reply.actor, sheet_id, key, *details)


ROUTES: Routes = {
    TabletopVerb.WINDOW: on_window,
    TabletopVerb.SHARE_WINDOW: on_share,
    TabletopVerb.ADD_WINDOW: on_add,
    TabletopVerb.ADD_WINDOW_FOR: on_add_for,
    TabletopVerb.START_SHEET: on_start_sheet,
}
