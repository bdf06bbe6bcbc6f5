"""Barring and removing members. Each handler opens its form on a tap, and acts when that is sent."""

import discord

from bot.errors import Refusal
from bot.features.moderation import store
from bot.features.moderation.handlers.log import reason_in
from bot.features.moderation.screens import members as screens
from bot.features.moderation.screens.verbs import MemberKey
from bot.features.moderation.service import bars, removal
from bot.service import views
from bot.ui import permissions
from bot.ui.ids import ButtonId, outdated, read
from bot.ui.reply import ONLY_PEOPLE, Reply
from rules.language import _


async def show_user(reply: Reply, user: discord.User) -> None:
    if user.bot:
        raise Refusal(_(ONLY_PEOPLE))
    await _show(reply, MemberKey(user.id, user.name))


async def _show(reply: Reply, who: MemberKey) -> None:
    service, guild_id = reply.service, reply.actor.guild_id
    is_self = who.id == reply.user_id
    games = [] if is_self else await removal.games_of(service, guild_id, who.id)
    bar = await bars.of(service, guild_id, who.id)
    await reply.show(screens.member(who, bar, [views.public(game) for game in games], is_self))


async def on_member(reply: Reply, tap: ButtonId) -> None:
    reply.require_manager()
    if tap.key:
        await _show(reply, MemberKey.parse(tap.key))
        return
    person = reply.picked_person
    await _show(reply, MemberKey(person.id, person.username))


async def on_bar(reply: Reply, tap: ButtonId) -> None:
    reply.require_manager()
    who, typed = MemberKey.parse(tap.key), reply.typed
    bars.require_another(reply.user_id == who.id)
    if typed is None:
        await reply.ask(screens.bar_form(who))
        return
    seconds = read(typed.get(screens.LENGTH), int)
    if seconds not in bars.LENGTHS:
        raise outdated()
    await bars.impose(reply.service, reply.actor, who.id, who.username, seconds, reason_in(typed))
    await _show(reply, who)


async def show_bars(reply: Reply, page: int = 0, note: str | None = None) -> None:
    standing = await reply.service.query(store.bars_in, reply.actor.guild_id, reply.service.now())
    await reply.show(screens.bars(standing, page).after(note))


async def on_bars(reply: Reply, tap: ButtonId) -> None:
    reply.require_manager()
    await show_bars(reply, tap.number)


async def on_lift(reply: Reply, tap: ButtonId) -> None:
    reply.require_manager()
    service, typed = reply.service, reply.typed
    bar_id = tap.subject or read(reply.value, int)
    if typed is None:
        await reply.ask(
            screens.lift_form(await service.query(bars.liftable, reply.actor, service.now(), bar_id))
        )
        return
    await bars.lift(service, reply.actor, bar_id, reason_in(typed))
    await show_bars(reply, note=_("✅ The bar is lifted."))


async def on_remove(reply: Reply, tap: ButtonId) -> None:
    """Remove a player. From a member's own panel, the game is in the menu and the member in the key."""
    game_id, typed = tap.subject or read(reply.value, int), reply.typed
    if typed is None:
        game = await reply.service.load(game_id)
        seats = removal.removable(game, reply.actor, read(tap.key, int) if tap.key else None)
        await reply.ask(screens.remove_form(views.public(game), seats, reply.user_id))
        return
    at = read(typed.get(screens.SEAT), int)
    game = await removal.remove(reply.service, reply.actor, game_id, at, reason_in(typed))
    may_bar = permissions.manages_server(reply.interaction.permissions)
    await reply.show(screens.removed(views.public(game), at, may_bar))
