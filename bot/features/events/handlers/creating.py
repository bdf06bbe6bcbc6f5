"""Opening an event, and a server's settings for them."""

from functools import partial

import discord
from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.events import store
from bot.features.events.handlers import members
from bot.features.events.screens import card, editing
from bot.features.events.service import organizing, records, starts, timing
from bot.features.events.service.event import MOST_PLAYERS, MOST_ROUNDS, Event, Format, Plan
from bot.service.core import Service
from bot.service.table import Pace
from bot.ui import permissions, words
from bot.ui.components import sentences
from bot.ui.handlers import server_policy, single_card, time_zone
from bot.ui.hooks import SettingLine
from bot.ui.ids import ButtonId, outdated
from bot.ui.reply import Reply
from rules.language import _
from rules.modes import MOST_PLAYERS as MOST_SEATS
from rules.modes import Mode

LIMITS = {Pace.LIVE: range(10, 361), Pace.ASYNC: range(1, 61)}  # A round's limit is in minutes, or in days.
SEATS = {Pace.LIVE: 4, Pace.ASYNC: 2}  # Four who each look in once a day need over a month for one game.


async def new(
    reply: Reply,
    plan: Plan,
    table_size: int | None,
    mode: str | None,
    pace: str | None,
    start: str | None,
    seasons: bool,
    weekly: bool,
) -> None:
    await _require_organizer(reply)
    server = await server_policy.require_allowed(reply, reply.location)
    is_league = plan.format is Format.LEAGUE
    if seasons and not is_league:
        raise Refusal(_("Only a league has seasons. Add `format:league`, or leave out `seasons`."))
    if weekly and is_league:
        raise Refusal(_("A league repeats in seasons. Use `seasons` in place of `weekly`."))
    chosen = Pace(pace or (Pace.ASYNC if is_league else Pace.LIVE))
    plan = replace(
        plan,
        name=readable(plan.name),
        table_size=table_size or SEATS[chosen],
        mode=Mode(mode or server.mode),
        pace=chosen,
        repeats=seasons or weekly,
    )
    require_sound(plan, has_start=bool(start))
    await require_fit_channel(reply, plan)
    if start or timing.cuts_games_short(plan):
        await propose(reply, plan, start)
    else:
        await _post(reply, plan, None)


def readable(name: str) -> str:
    """Drop the characters that don't show, except the joiner that some emojis need."""
    printable = "".join(letter for letter in name if letter.isprintable() or letter == "\u200d")
    return " ".join(printable.split())


async def propose(reply: Reply, plan: Plan, start: str | None, event_id: int = 0) -> None:
    """Ask the organizer to confirm a plan and its start. With an `event_id`, it is an edit of that event."""
    if not start:
        await reply.show(editing.proposal(plan, [], None, event_id))
        return
    typed = await time_zone.take_picked(reply, start)
    zone = await time_zone.known_or_ask(reply, lambda later: propose(later, plan, typed, event_id))
    if zone:
        moments = starts.meant(typed, zone, reply.service.now())
        # An edit takes its panel's place, or Save would undo whatever was switched there meanwhile.
        present = reply.show if event_id else reply.send_private
        await present(editing.proposal(plan, moments, zone, event_id))


async def on_create(reply: Reply, tap: ButtonId) -> None:
    plan, starts_at = editing.PlanKey.parse(tap.key).plan(), tap.number or None
    if starts_at:
        starts.require_coming([starts_at], reply.service.now())
    if tap.subject:
        event = await members.event_of(reply, tap)
        require_sound(plan, has_start=bool(starts_at or event.starts_at or event.planned_at))
        await save(reply, event, plan, starts_at)
        return
    await _require_organizer(reply)
    require_sound(plan, has_start=bool(starts_at))
    await require_fit_channel(reply, plan)
    await reply.show(_("✅ Here it is."))
    await _post(reply, plan, starts_at)


async def save(reply: Reply, event: Event, plan: Plan, starts_at: float | None) -> None:
    if (plan.online, plan.same_deal) != (event.plan.online, event.plan.same_deal):
        require_permissions(reply, event.channel_id, plan.online, plan.same_deal)
    event = await organizing.edit(reply.service, reply.actor, event.id, plan, starts_at)
    await reply.show(editing.panel(event))


async def _post(reply: Reply, plan: Plan, starts_at: float | None) -> None:
    event = Event(
        guild_id=reply.actor.guild_id,
        channel_id=reply.location.channel_id,
        organizer=reply.user_id,
        plan=plan,
        starts_at=starts_at,
        planned_at=starts_at,
    )
    if not await organizing.create(reply.service, event):
        raise Refusal(_("That event is open already. `/sagrada-event list` finds it."))
    message = await reply.send_public(card.card, event)
    load = partial(records.load, reply.service)
    await single_card.posted(reply, event.subject, records.EventCard(), message, event, load)
    await records.card_posted(reply.service, event)


async def _require_organizer(reply: Reply) -> None:
    role_id = await reply.service.query(store.organizers_role, reply.actor.guild_id)
    member = reply.interaction.user
    has_role = isinstance(member, discord.Member) and role_id and member.get_role(role_id)
    if not (reply.actor.moderator or has_role):
        raise Refusal(
            _("Only moderators can open an event, and a role that they name with `/sagrada-admin events`.")
        )


def require_sound(plan: Plan, has_start: bool) -> None:
    if not plan.name:
        raise Refusal(_("Give the event a name that can be read."))
    if plan.mode not in editing.MODES or plan.pace not in editing.PACES:
        raise outdated()
    if not (
        0 < plan.rounds <= MOST_ROUNDS and 1 < plan.table_size <= MOST_SEATS and 1 < plan.cap <= MOST_PLAYERS
    ):
        raise Refusal(_("An event has 1 to 12 rounds, 2 to 6 seats at a table, and 2 to 128 players."))
    if plan.limit and plan.limit not in LIMITS[plan.pace]:
        raise Refusal(_("A live round's limit is 10 to 360 minutes, and an async one's 1 to 60 days."))
    if plan.weekly and not has_start:
        raise Refusal(_("A weekly event needs a start, such as “Friday 19:30”. Give it one first."))
    if plan.same_deal and not plan.online:
        raise Refusal(_("I can't deal for real tables. Leave out `same_deal`."))


async def require_fit_channel(reply: Reply, plan: Plan) -> None:
    await server_policy.require_allowed(reply, reply.location)
    require_permissions(reply, reply.location.channel_id, plan.online, plan.same_deal)


def require_permissions(reply: Reply, channel_id: int, threads: bool, private_threads: bool) -> None:
    guild = reply.interaction.guild
    channel = guild and guild.get_channel(channel_id)
    if not guild or not isinstance(channel, discord.TextChannel):
        raise Refusal(_("An event needs an ordinary text channel, where each table can have a thread."))
    needed = permissions.needed_in(channel, threads)
    if private_threads:
        needed = needed | permissions.FOR_PRIVATE_THREADS
    names = permissions.lacking(channel.permissions_for(guild.me), needed)
    if names:
        raise Refusal(sentences(_("I couldn't run that event here."), permissions.ask_for(names)))


async def set_up(reply: Reply, zone: str | None, role: discord.Role | None, moderators_only: bool) -> None:
    if role and moderators_only:
        raise Refusal(_("Give `role` or `moderators_only`, not both."))
    if role or moderators_only:
        await organizing.set_organizers_role(reply.service, reply.actor.guild_id, role.id if role else None)
    if not zone or await time_zone.set_or_offer(reply, zone):
        await server_policy.show_settings(reply)


async def describe_setting(service: Service, guild_id: int) -> SettingLine:
    role_id = await service.query(store.organizers_role, guild_id)
    who = _("**Events are opened by:** moderators")
    if role_id:
        who = _("**Events are opened by:** moderators and {role}").format(role=words.role(role_id))
    return SettingLine(who, _("`events` sets the time zone and the organizers."))
