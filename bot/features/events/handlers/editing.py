"""Changing an event's name, start and options."""

from functools import partial

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.box.handlers import choice
from bot.features.box.screens.choice import Owner
from bot.features.events.handlers import creating
from bot.features.events.handlers.managing import own_event
from bot.features.events.screens import editing as screens
from bot.features.events.screens.verbs import EventVerb
from bot.features.events.service import organizing, timing
from bot.features.events.service.event import Event, Format, Plan
from bot.service.table import Pace
from bot.ui.handlers import time_zone
from bot.ui.ids import ButtonId, read
from bot.ui.reply import Reply
from rules.language import _
from rules.modes import Mode


async def on_edit(reply: Reply, tap: ButtonId) -> None:
    await reply.show(screens.panel(await _open(reply, tap)))


async def on_switch(reply: Reply, tap: ButtonId) -> None:
    event = await _open(reply, tap)
    switch = read(tap.key, screens.Switch)
    await _change(reply, event, replace(event.plan, **{switch.value: bool(tap.number)}))


async def on_choice(reply: Reply, tap: ButtonId) -> None:
    event = await _open(reply, tap)
    heading = _("**The table's choice** for the rounds still to be seated")
    owner = Owner(heading, event.plan.mode, tap, ButtonId(EventVerb.EDIT, event.id))
    save = partial(organizing.choose, reply.service, reply.actor, event.id)
    await choice.edit(reply, owner, event.choice, save, event.guild_id)


async def on_edit_name(reply: Reply, tap: ButtonId) -> None:
    event, typed = await _open(reply, tap), reply.typed
    if typed is None:
        await reply.ask(screens.name_form(event))
        return
    plan = replace(
        event.plan,
        name=creating.readable(typed.get("name", "")),
        format=read(typed.get("format") or event.plan.format, Format),
        pace=read(typed.get("pace") or event.plan.pace, Pace),
    )
    plan = replace(plan, same_deal=plan.same_deal and plan.online)
    if plan.pace is not event.plan.pace:
        plan = replace(plan, limit=0)  # Minutes would otherwise turn into days.
    await _change(reply, event, plan, typed.get("start", "").strip())


async def on_edit_rounds(reply: Reply, tap: ButtonId) -> None:
    event, typed = await _open(reply, tap), reply.typed
    if typed is None:
        await reply.ask(screens.rounds_form(event))
        return
    figures = {key: typed.get(key, "").strip() or "0" for key in ("rounds", "table_size", "cap", "limit")}
    if not all(figure.isdecimal() for figure in figures.values()):
        raise Refusal(_("Write each as a whole number, such as 4. Nothing was changed."))
    plan = replace(event.plan, **{key: int(figure) for key, figure in figures.items()})
    await _change(reply, event, replace(plan, mode=read(typed.get("mode") or plan.mode, Mode)))


async def _change(reply: Reply, event: Event, plan: Plan, start: str = "") -> None:
    """Save the change at once, unless the organizer must first confirm a start or a short limit."""
    creating.require_sound(plan, has_start=bool(start or event.starts_at or event.planned_at))
    organizing.require_editable(event, plan, moves=bool(start))
    is_now_weekly = plan.weekly and not event.plan.weekly
    if is_now_weekly and not await time_zone.known_or_ask(
        reply, lambda later: _change(later, event, plan, start)
    ):
        return
    was_warned = timing.cuts_games_short(event.plan) and plan.limit == event.plan.limit
    if start or (timing.cuts_games_short(plan) and not was_warned):
        await creating.propose(reply, plan, start, event.id)
    else:
        await creating.save(reply, event, plan, None)


async def _open(reply: Reply, tap: ButtonId) -> Event:
    event = await own_event(reply, tap)
    event.require_open()
    return event
