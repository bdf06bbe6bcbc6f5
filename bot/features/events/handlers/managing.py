"""The organizer's taps."""

import discord

from bot.errors import Refusal
from bot.features.events.handlers import creating, members
from bot.features.events.screens import managing as screens
from bot.features.events.service import organizing
from bot.features.events.service.event import Event
from bot.service.table import Person
from bot.ui import surroundings
from bot.ui.ids import ButtonId, index_in, outdated, read
from bot.ui.reply import Reply
from rules.language import _


async def on_start(reply: Reply, tap: ButtonId) -> None:
    event = await members.event_of_card(reply, tap)
    event.require_run_by(reply.actor)
    if event.starts_at and event.starts_at > reply.service.now() and not event.has_begun and not tap.number:
        await reply.show(screens.sure_to_start_early(event))
        return
    await organizing.start(reply.service, reply.actor, tap.subject)
    if reply.on_private_message:
        await reply.show(_("✅ It has started."))


async def on_manage(reply: Reply, tap: ButtonId) -> None:
    await reply.show(screens.panel(await own_event(reply, tap)))


async def on_player(reply: Reply, tap: ButtonId) -> None:
    await reply.show(screens.player(await own_event(reply, tap), read(reply.value, int)))


async def on_add(reply: Reply, tap: ButtonId) -> None:
    event, guild = await own_event(reply, tap), reply.interaction.guild
    assert guild
    try:
        member = await guild.fetch_member(read(tap.key, int))
    except discord.NotFound:
        member = None
    if not member or member.bot or not surroundings.permissions_of(member, event.channel_id).view_channel:
        raise Refusal(_("Only a person who can see the event's channel can play in it."))
    person = Person(member.id, member.display_name, member.name)
    await organizing.add(reply.service, reply.actor, event.id, person)
    await _done(reply, tap, _("✅ They're in."))


async def on_seat_again(reply: Reply, tap: ButtonId) -> None:
    event = await own_event(reply, tap)
    if tap.key:
        await organizing.seat_again(reply.service, reply.actor, tap.subject, tap.number)
        await _done(reply, tap, _("✅ I'm seating it again."))
    else:
        await reply.show(screens.sure_to_seat_again(event, tap))


async def on_extend(reply: Reply, tap: ButtonId) -> None:
    await own_event(reply, tap)
    await organizing.extend(reply.service, reply.actor, tap.subject, tap.number)
    await _done(reply, tap, _("✅ The round is extended."))


async def on_remove(reply: Reply, tap: ButtonId) -> None:
    event = await own_event(reply, tap)
    n = index_in(tap.key, len(event.entrants))
    if tap.number:
        await organizing.remove(reply.service, reply.actor, event.id, n)
        await _done(reply, tap, _("✅ They're out."))
    else:
        await reply.show(screens.sure_to_remove(event, n))


async def on_correct(reply: Reply, tap: ButtonId) -> None:
    event = await own_event(reply, tap)
    played = event.rounds[index_in(tap.number - 1, len(event.rounds))]
    table_number = read(tap.key, int)
    table = played.tables[index_in(table_number - 1, len(played.tables))]
    at = (tap.number, table_number)
    if played.same_deal and not played.over:
        raise Refusal(_("This round's tables are hidden until it ends. Correct the result then."))
    if reply.typed is None:
        await reply.ask(screens.places_form(event, table, at))
        return
    places = screens.places_in(reply.typed.get("places", ""), event, table.players)
    if not places:
        told = _("Give each name a line, with a place from 1 to {last}. Try again, and change only numbers.")
        raise Refusal(told, last=len(table.players))
    if places == table.places and not table.is_struck:
        await reply.show(screens.panel(event))
        return
    await organizing.correct(reply.service, reply.actor, event.id, at, places)
    await _done(reply, tap, _("✅ The standings are corrected. Ratings stay as the game left them."))


async def on_cancel(reply: Reply, tap: ButtonId) -> None:
    event = await own_event(reply, tap)
    if tap.number:
        await organizing.cancel(reply.service, reply.actor, event.id)
        await reply.show(_("The event is cancelled."))
    else:
        await reply.show(screens.sure_to_cancel(event))


async def on_move(reply: Reply, tap: ButtonId) -> None:
    event = await own_event(reply, tap)
    if not event.stranded_at:
        raise outdated()
    await creating.require_fit_channel(reply, event.plan)
    await organizing.move(reply.service, reply.actor, event.id, reply.location.channel_id)
    await _done(reply, tap, _("✅ It goes on here."))


async def _done(reply: Reply, tap: ButtonId, told: str) -> None:
    """Say what was done, above the organizer's panel as it now stands."""
    await reply.show(screens.panel(await own_event(reply, tap)).after(told))


async def own_event(reply: Reply, tap: ButtonId) -> Event:
    event = await members.event_of(reply, tap)
    event.require_run_by(reply.actor)
    return event
