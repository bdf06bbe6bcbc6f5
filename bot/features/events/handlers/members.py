"""What any member can do with an event: look at it, sign up, withdraw, and report on a real table."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.features.events.screens import card, lists, managing
from bot.features.events.service import entries, real_tables, records, tables
from bot.features.events.service.event import Event
from bot.features.events.service.records import EventCard
from bot.features.rankings.service.boards import nearest_page
from bot.features.tabletop.handlers import score_sheets
from bot.service.core import Service
from bot.store.subjects import Subject
from bot.ui import surroundings
from bot.ui.handlers import single_card
from bot.ui.ids import ButtonId, index_in, outdated
from bot.ui.reply import Reply
from rules.language import _


async def event_of(reply: Reply, tap: ButtonId) -> Event:
    guild_id, event = reply.actor.guild_id, await records.load(reply.service, tap.subject)
    if event.guild_id != guild_id or not (reply.user_id in event.people or _sees(reply)(event.channel_id)):
        raise records.NoSuchEvent
    return event


def _sees(reply: Reply) -> Callable[[int], bool]:
    """Return a test of which channels the user sees. A deleted one passes, so that its event can be found."""
    hidden = surroundings.hidden_channels(reply.interaction)
    return lambda channel_id: channel_id not in hidden


async def listings(reply: Reply) -> list[lists.Listing]:
    """Return the events that the user could take part in, the most pressing first."""
    event_ids = await records.in_server(reply.service, reply.actor.guild_id, True, reply.can_see)
    events = await records.load_all(reply.service, event_ids)
    found = filter(None, (lists.listing(event, reply.user_id) for event in events))
    return sorted(found, key=lambda each: each.button.style.value)  # Only one's own table is bright.


async def points_remarks(service: Service, game: Subject) -> dict[int, str]:
    return dict(enumerate(map(card.points_earned, await tables.points_in(service, game.id))))


async def list_open(reply: Reply) -> None:
    found = await records.in_server(reply.service, reply.actor.guild_id, True, _sees(reply))
    await reply.show(lists.open_events(await records.load_all(reply.service, found)))


async def on_past(reply: Reply, tap: ButtonId) -> None:
    found = await records.in_server(reply.service, reply.actor.guild_id, False, _sees(reply))
    paging = nearest_page(tap.number, len(found), lists.PAGE)
    events = await records.load_all(reply.service, found[paging.page * lists.PAGE :][: lists.PAGE])
    present = reply.show if tap.key else reply.send_private  # The list that led here stays as it is.
    await present(lists.past_events(events, paging))


async def on_view(reply: Reply, tap: ButtonId) -> None:
    await reply.send_private(card.card(await event_of(reply, tap)))


async def on_my_table(reply: Reply, tap: ButtonId) -> None:
    await reply.send_private(lists.own_place(await event_of(reply, tap), reply.user_id))


async def on_standings(reply: Reply, tap: ButtonId) -> None:
    event = await event_of(reply, tap)
    if tap.key:
        await reply.show(card.all_standings(event, reply.user_id, tap.number))
    else:
        await reply.send_private(card.all_standings(event, reply.user_id, None))


async def on_sign_up(reply: Reply, tap: ButtonId) -> None:
    await event_of_card(reply, tap)
    event = await entries.sign_up(reply.service, tap.subject, reply.person)
    await _tell(reply, event, lists.status(event, reply.user_id))


async def on_withdraw(reply: Reply, tap: ButtonId) -> None:
    event = await event_of_card(reply, tap)
    if event.current and event.current.table_of(event.number_of(reply.user_id)) and not tap.number:
        await reply.send_private(managing.sure_to_withdraw(event))
    else:
        event = await entries.withdraw(reply.service, event.id, reply.user_id)
        await _tell(reply, event, _("You have withdrawn."))


async def on_sheet(reply: Reply, tap: ButtonId) -> None:
    if (await event_of(reply, tap)).plan.online:
        raise outdated()
    sheet = await real_tables.sheet_for(reply.service, reply.actor, tap.subject, tap.number)
    await score_sheets.post_once(reply, sheet)


async def on_absent(reply: Reply, tap: ButtonId) -> None:
    event = await event_of(reply, tap)
    if tap.key:
        n = index_in(tap.key, len(event.entrants))
        await real_tables.mark_absent(reply.service, reply.actor, event.id, tap.number, n)
        await reply.show(_("✅ Noted, and said in the channel."))
        return
    table = real_tables.open_table(event, event.number_of(reply.user_id))
    if not table or tap.number != len(event.rounds):
        raise Refusal(_("No table of yours is waiting in that round. An organizer can use **Manage**."))
    real_tables.require_time_to_come(event, reply.actor, reply.service.now())
    await reply.show(lists.who_is_absent(event, table, reply.user_id))


async def on_present(reply: Reply, tap: ButtonId) -> None:
    event = await event_of(reply, tap)
    await real_tables.object_to_absence(reply.service, reply.user_id, event.id, tap.number)
    await reply.show(_("✅ Noted, and said in the channel."))


async def event_of_card(reply: Reply, tap: ButtonId) -> Event:
    """Return the event. If a public message of it was tapped, any edit of that is left to the publisher."""
    event = await event_of(reply, tap)
    if reply.public_message:
        await reply.leave_edit_to_publisher()
        if not event.news:  # Then this is its card.
            await single_card.tapped(reply, event.subject, EventCard(), reply.public_message)
    return event


async def _tell(reply: Reply, event: Event, told: str) -> None:
    """Answer the user, and bring their private copy of the card up to date if they tapped one."""
    await reply.show(card.card(event).after(told) if reply.on_private_message else told)
