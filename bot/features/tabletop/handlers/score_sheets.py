"""The taps of a score sheet. The publisher edits its cards."""

from collections.abc import Sequence

import discord

from bot.errors import Refusal
from bot.features.rankings.service import results
from bot.features.tabletop import screens
from bot.features.tabletop.screens import TabletopVerb
from bot.features.tabletop.service import score_sheets
from bot.features.tabletop.service.sheet import ScoreSheet, guest_names
from bot.service.table import Person
from bot.ui.ids import ButtonId
from bot.ui.publishing.card_delivery import CardDelivery, CardFace
from bot.ui.reply import Reply, id_in
from bot.ui.router import Routes
from rules.language import _
from rules.modes import MOST_PLAYERS


async def record(reply: Reply, members: Sequence[discord.Member], guests: str) -> None:
    """The recorder is taken to have played, unless the command names a whole table without them."""
    people = [_person(one.id, one.display_name, one.name, one.bot) for one in members]
    named = len(people) + len(guest_names(guests))
    if named < (2 if people else MOST_PLAYERS):
        people.insert(0, reply.person)
    await post(reply, await score_sheets.start(reply.service, reply.actor, people, guests))


async def post(reply: Reply, sheet: ScoreSheet) -> None:
    card = await reply.send_public(screens.card, sheet)
    await score_sheets.show_in(reply.service, sheet, card, already_shown=True)


async def post_if_unseen(reply: Reply, sheet: ScoreSheet) -> None:
    """After a change from a private message. A channel that the bot can't see still takes its answers."""
    reachable = reply.interaction.app_permissions.view_channel
    if not reachable or not await score_sheets.has_card(reply.service, sheet):
        await post(reply, sheet)


async def on_score(reply: Reply, tap: ButtonId) -> None:
    if (typed := reply.typed) is None:
        sheet = await score_sheets.load(reply.service, reply.actor.guild_id, tap.subject)
        await reply.ask(screens.score_form(sheet, sheet.player_for(reply.actor, tap.number)))
        return
    await _on_card(reply, tap)
    sheet, fault = await score_sheets.enter_score(reply.service, reply.actor, tap.subject, tap.number, typed)
    if fault:
        await reply.show(screens.fault(fault, tap))
    elif reply.on_private_message:
        await reply.show(_("✅ That adds up, and is in the draft."))
        await post_if_unseen(reply, sheet)


async def on_members(reply: Reply, tap: ButtonId) -> None:
    resolved, people = reply.data.get("resolved", {}), []
    for picked in reply.values:
        user, member = resolved.get("users", {}).get(picked), resolved.get("members", {}).get(picked)
        if user is None or member is None:
            raise Refusal(_("They aren't in this server. Add them as a guest instead."))
        name = member.get("nick") or user.get("global_name") or user["username"]
        people.append(_person(int(picked), name, user["username"], user.get("bot", False)))
    await _on_card(reply, tap)
    await score_sheets.add(reply.service, reply.actor, tap.subject, people)


async def on_guests(reply: Reply, tap: ButtonId) -> None:
    if (typed := reply.typed) is None:
        sheet = await score_sheets.load(reply.service, reply.actor.guild_id, tap.subject)
        sheet.require_run_by(reply.actor)
        await reply.ask(screens.guest_form(sheet))
        return
    await _on_card(reply, tap)
    await score_sheets.add(reply.service, reply.actor, tap.subject, guests=typed.get("guests", ""))


async def on_remove(reply: Reply, tap: ButtonId) -> None:
    await _on_card(reply, tap)
    await score_sheets.remove(reply.service, reply.actor, tap.subject, id_in(reply.value))


async def on_save(reply: Reply, tap: ButtonId) -> None:
    await _on_card(reply, tap)
    try:
        await score_sheets.save(reply.service, reply.actor, tap.subject)
    except results.NeedsAgreement as refusal:
        await reply.send_private(screens.needs_agreement(refusal.result, reply.additions))


async def on_cancel(reply: Reply, tap: ButtonId) -> None:
    await _on_card(reply, tap)
    sheet = await score_sheets.load(reply.service, reply.actor.guild_id, tap.subject)
    sheet.require_run_by(reply.actor)
    if not sheet.corrects and not tap.key and any(player.total is not None for player in sheet.players):
        await reply.send_private(screens.sure_to_discard(sheet))
        return
    await score_sheets.discard(reply.service, reply.actor, sheet.id)
    if reply.on_private_message:
        await reply.show(screens.discarded())


async def on_correct(reply: Reply, tap: ButtonId) -> None:
    """A correction is made in the open, on the result's own card if that is where it was asked for."""
    await reply.on_card_of(results.subject(reply.actor.guild_id, tap.subject))
    sheet = await score_sheets.start_correction(reply.service, reply.actor, tap.subject)
    if card := reply.public_message:
        await score_sheets.show_in(reply.service, sheet, card, already_shown=False)
    else:
        await post(reply, sheet)


async def _on_card(reply: Reply, tap: ButtonId) -> None:
    """A closed sheet adopts nothing: its message may show the result by now."""
    sheet = await score_sheets.load(reply.service, reply.actor.guild_id, tap.subject)
    await reply.on_card_of(sheet.subject)


def _person(user_id: int, name: str, username: str, is_bot: bool) -> Person:
    if is_bot:
        raise Refusal(_("A bot can't have sat at your table. Pick people, or add a guest by name."))
    return Person(user_id, name, username)


class SheetDelivery(CardDelivery):
    async def face(self) -> CardFace:
        sheet = await score_sheets.find(self.service, self.job.subject)
        return (
            CardFace(screens.card(sheet), needed=True) if sheet else CardFace(screens.discarded(), last=True)
        )


ROUTES: Routes = {
    TabletopVerb.SCORE: on_score,
    TabletopVerb.ADD_MEMBERS: on_members,
    TabletopVerb.ADD_GUESTS: on_guests,
    TabletopVerb.REMOVE: on_remove,
    TabletopVerb.SAVE: on_save,
    TabletopVerb.CANCEL: on_cancel,
    TabletopVerb.CORRECT: on_correct,
}
