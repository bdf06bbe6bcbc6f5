"""The commands and taps of a score sheet, its setup and its timer. The publisher edits its cards."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.errors import Refusal
from bot.features.rankings.screens import amendments as amendment_screens
from bot.features.rankings.service import results
from bot.features.tabletop.screens import companion
from bot.features.tabletop.screens import sheet as screens
from bot.features.tabletop.screens.sheet import CardsButton, SeatOrder
from bot.features.tabletop.service import score_sheets
from bot.features.tabletop.service.sheet import ScoreSheet, SheetPage, guest_names
from bot.features.tabletop.service.timer import TimerButton
from bot.service import cards, servers, zones
from bot.service.table import Person
from bot.ui.handlers import time_zone
from bot.ui.ids import ButtonId, read
from bot.ui.publishing.card_delivery import CardDelivery, CardFace
from bot.ui.reply import NO_BOTS, Reply
from rules.language import _
from rules.modes import MOST_PLAYERS, Mode
from rules.tools import TOOLS


async def open_companion(
    reply: Reply, members: Sequence[discord.Member], guests: str, mode: str | None
) -> None:
    chosen = Mode(mode or (await servers.settings_of(reply.service, reply.actor.guild_id)).mode)
    people = _people_named(reply, members, guests)
    await post(reply, await score_sheets.start(reply.service, reply.actor, people, guests, mode=chosen))


async def record(
    reply: Reply, members: Sequence[discord.Member], guests: str, day: str | None, in_order: bool
) -> None:
    people = _people_named(reply, members, guests)
    start = partial(score_sheets.start, reply.service, reply.actor, people, guests, in_order)
    if not day:
        await post(reply, await start())
        return
    day = await time_zone.take_picked(reply, day)
    zone = await time_zone.known_or_ask(reply, lambda later: record(later, members, guests, day, in_order))
    if not zone:
        return
    days = score_sheets.days_meant(day, zone, reply.service.now())
    sheet = await start()
    if len(days) > 1:  # The card waits for the answer, or it could be saved under today's date.
        await reply.send_private(screens.which_day(sheet.id, days, zone))
    else:
        await post(reply, await score_sheets.set_day(reply.service, reply.actor, sheet.id, days[0]))


def _people_named(reply: Reply, members: Sequence[discord.Member], guests: str) -> list[Person]:
    """Return the members who play. Whoever asks is one, unless they name a whole table of others."""
    if any(one.bot for one in members):
        raise Refusal(_(NO_BOTS))
    people = [Person(one.id, one.display_name, one.name) for one in members]
    named = len(people) + len(guest_names(guests))
    whole_table = 2 if people else MOST_PLAYERS
    return people if named >= whole_table else [reply.person, *people]


async def post(reply: Reply, sheet: ScoreSheet, another: bool = False) -> None:
    """Post the sheet's card as an answer. With `another`, it stays even if the sheet has a card already."""
    card = await reply.send_public(companion.card, sheet)
    if not await score_sheets.keep_card(reply.service, sheet, card, another):
        await reply.app.sender.delete_stray(card)


async def post_once(reply: Reply, sheet: ScoreSheet) -> None:
    """Post a sheet that several people may ask for, or else point to its one card."""
    standing = await score_sheets.standing_card(reply.service, sheet)
    if standing:
        await reply.send_private(screens.open_already(sheet, standing))
    else:
        await post(reply, sheet)


async def post_if_unseen(reply: Reply, sheet: ScoreSheet) -> None:
    """Post the card as an answer if there is none, or if the bot can't see the channel to edit it."""
    reachable = reply.interaction.app_permissions.view_channel
    if not reachable or not await reply.service.query(cards.of, sheet.subject):
        await post(reply, sheet, another=not reachable)


async def on_open(reply: Reply, tap: ButtonId) -> None:
    page = read(tap.key, SheetPage)
    for sheet in await score_sheets.open_for(reply.service, reply.actor):
        # A double tap, or a sheet to which they have added nobody, needs no second one.
        if len(sheet.players) == 1 and sheet.owner == reply.user_id and sheet.page is page:
            await post_once(reply, sheet)
            return
    if page is SheetPage.SETUP:
        await open_companion(reply, [], "", None)
    else:
        await record(reply, [], "", None, in_order=False)


async def on_again(reply: Reply, tap: ButtonId) -> None:
    await post(reply, await score_sheets.play_again(reply.service, reply.actor, tap.subject))


async def on_page(reply: Reply, tap: ButtonId) -> None:
    page = read(tap.key, SheetPage)
    await _change(reply, tap, lambda sheet: sheet.turn_to(page, reply.service.now()))


async def on_timer(reply: Reply, tap: ButtonId) -> None:
    button = read(tap.key, TimerButton)
    await _change(reply, tap, lambda sheet: sheet.press(button, tap.number, reply.service.now()))


async def on_cards(reply: Reply, tap: ButtonId) -> None:
    match read(tap.key, CardsButton):
        case CardsButton.DEAL:
            await _change(reply, tap, lambda sheet: sheet.deal_cards(reply.service.chance))
            return
        case CardsButton.PICK:
            sheet = await _own_sheet(reply, tap)
        case CardsButton.PUBLIC:
            sheet = await _change(reply, tap, lambda sheet: sheet.lay_out(public=reply.values))
        case CardsButton.TOOLS:
            tools = [number for number in TOOLS if str(number) in reply.values]
            sheet = await _change(reply, tap, lambda sheet: sheet.lay_out(tools=tools))
    await reply.show(companion.card_picker(sheet))


async def on_score(reply: Reply, tap: ButtonId) -> None:
    typed = reply.typed
    if typed is None:
        sheet = await load(reply, tap.subject)
        await reply.ask(screens.score_form(sheet, sheet.player_for(reply.actor, tap.number)))
        return
    had_window = (await _adopt_card(reply, tap)).player(tap.number).window
    sheet, fault = await score_sheets.enter_score(reply.service, reply.actor, tap.subject, tap.number, typed)
    if fault:
        await reply.show(screens.fault(fault, tap))
    elif had_window and not sheet.player(tap.number).window:
        await reply.show(screens.window_dropped(sheet, tap.number))
    elif reply.on_private_message:
        await reply.show(_("✅ That adds up, and is on the score sheet."))
        await post_if_unseen(reply, sheet)


async def on_players(reply: Reply, tap: ButtonId) -> None:
    await reply.send_private(screens.roster(await _own_sheet(reply, tap)))


async def on_add_members(reply: Reply, tap: ButtonId) -> None:
    people = reply.members
    await _change_roster(reply, tap, lambda sheet: sheet.add(people))


async def on_add_guests(reply: Reply, tap: ButtonId) -> None:
    typed = reply.typed
    if typed is None:
        await reply.ask(screens.guest_form(await _own_sheet(reply, tap)))
    else:
        await _change_roster(reply, tap, lambda sheet: sheet.add(guests=typed.get("guests", "")))


async def on_remove(reply: Reply, tap: ButtonId) -> None:
    await _change_roster(reply, tap, lambda sheet: sheet.remove(read(reply.value, int)))


async def _change_roster(reply: Reply, tap: ButtonId, edit: score_sheets.Edit) -> None:
    sheet = await _change(reply, tap, edit)
    if reply.on_private_message:
        await reply.show(screens.roster(sheet))


async def on_order(reply: Reply, tap: ButtonId) -> None:
    sheet = await _own_sheet(reply, tap)
    seated = SeatOrder.parse(tap.key).keys
    rest = [key for key in sheet.keys if key not in seated]
    if len(rest) > 1:
        await reply.show(screens.who_is_next(sheet, seated))
        return
    order = [*seated, *rest]
    sheet = await _change(reply, tap, lambda sheet: sheet.set_order(order))
    await reply.show(screens.in_order(sheet))


async def on_day(reply: Reply, tap: ButtonId) -> None:
    sheet = await _own_sheet(reply, tap)
    typed = reply.typed
    if typed is not None:
        await _read_day(reply, sheet.id, typed.get("day", ""))
    elif tap.number:
        await _set_day(reply, sheet.id, tap.number)
    else:
        await reply.ask(screens.day_form(sheet))


async def _read_day(reply: Reply, sheet_id: int, typed: str) -> None:
    zone = await time_zone.known_or_ask(reply, lambda later: _read_day(later, sheet_id, typed))
    if not zone:
        return
    days = score_sheets.days_meant(typed, zone, reply.service.now())
    if len(days) > 1:
        await reply.show(screens.which_day(sheet_id, days, zone))
    else:
        await _set_day(reply, sheet_id, days[0])


async def _set_day(reply: Reply, sheet_id: int, played_at: int) -> None:
    sheet = await score_sheets.set_day(reply.service, reply.actor, sheet_id, played_at)
    await reply.show(_("✅ It was played on {day}.").format(day=screens.day(sheet)))
    await post_if_unseen(reply, sheet)


async def on_save(reply: Reply, tap: ButtonId) -> None:
    await _adopt_card(reply, tap)
    waiting = await score_sheets.save(reply.service, reply.actor, reply.location.channel_id, tap.subject)
    if isinstance(waiting, ScoreSheet):
        await reply.send_private(screens.awaiting(waiting))
    elif waiting:
        await reply.send_private(amendment_screens.asked(waiting))
    elif not (await servers.settings_of(reply.service, reply.actor.guild_id)).zone:
        # The moment that is stored is right anywhere, but the history would show its day in UTC.
        offered = zones.likely(reply.interaction.locale.value)
        await reply.send_private(screens.which_zone(offered, reply.service.now()))


async def on_cancel(reply: Reply, tap: ButtonId) -> None:
    sheet = await _adopt_card(reply, tap)
    sheet.require_run_by(reply.actor)
    has_entries = sheet.timer or sheet.scores
    if has_entries and not sheet.corrects and not tap.key:
        await reply.send_private(screens.sure_to_discard(sheet))
        return
    await score_sheets.discard(reply.service, reply.actor, sheet.id)
    if reply.on_private_message:
        await reply.show(screens.discarded())


async def on_correct(reply: Reply, tap: ButtonId) -> None:
    """Start a correction in public, on the result's own card if that is what was tapped."""
    await reply.on_card_of(results.subject(reply.actor.guild_id, tap.subject))
    sheet = await score_sheets.start_correction(reply.service, reply.actor, tap.subject)
    if reply.public_message:
        await score_sheets.show_in(reply.service, sheet, reply.public_message)
    else:
        await post(reply, sheet, another=True)  # One that was begun earlier may have lost its card.


async def load(reply: Reply, sheet_id: int) -> ScoreSheet:
    return await score_sheets.load(reply.service, reply.actor.guild_id, sheet_id)


async def _change(reply: Reply, tap: ButtonId, edit: score_sheets.Edit) -> ScoreSheet:
    await _adopt_card(reply, tap)
    return await score_sheets.change(reply.service, reply.actor, tap.subject, edit)


async def _adopt_card(reply: Reply, tap: ButtonId) -> ScoreSheet:
    """Make the tapped message a card of the sheet. A closed sheet is refused, as it may show a result now."""
    sheet = await load(reply, tap.subject)
    await reply.on_card_of(sheet.subject)
    return sheet


async def _own_sheet(reply: Reply, tap: ButtonId) -> ScoreSheet:
    sheet = await load(reply, tap.subject)
    sheet.require_run_by(reply.actor)
    return sheet


class SheetDelivery(CardDelivery):
    async def face(self) -> CardFace:
        sheet = await score_sheets.find(self.service, self.job.subject)
        if sheet:
            return CardFace(companion.card(sheet), needed=True)
        return CardFace(screens.discarded(), last=True)
