"""Joining and leaving a queue."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.features.matchmaking import store
from bot.features.matchmaking.handlers.home import Search, show_home
from bot.features.matchmaking.screens import quick_match as screens
from bot.features.matchmaking.screens.verbs import WishKey
from bot.features.matchmaking.service import avoiding, queues
from bot.features.matchmaking.service.queue_card import OffTheCard, QueueCard
from bot.features.matchmaking.store import Wish
from bot.features.practice import service as practice
from bot.service import views
from bot.service.table import Location
from bot.ui import codes, permissions
from bot.ui.components import sentences
from bot.ui.handlers import server_policy, viewing
from bot.ui.ids import ButtonId, outdated, read
from bot.ui.publishing.delivery import Delivery
from bot.ui.publishing.sender import READERS_LANGUAGE
from bot.ui.reply import Reply
from rules.language import _


async def on_seek(reply: Reply, tap: ButtonId) -> None:
    service = reply.service
    if tap.subject:
        queue = await service.query(store.load, tap.subject)
        if queue is None or queue.guild_id != reply.actor.guild_id or not reply.can_see(queue.channel_id):
            raise outdated()
        if not (await service.query(avoiding.as_seen_by, queue, reply.user_id)).seekers:
            await show_home(reply, _("-# They are no longer waiting."))
            return
        location, wish = Location(queue.guild_id, queue.channel_id), queue.wish
    else:
        location, wish = await _where_to_wait(reply), await _wish_in(reply, tap)
    game = await queues.match_to_attend(service, reply.user_id, wish)
    if game:
        await reply.show(screens.match_found(views.public(game), already=True))
        return
    await queues.seek(service, reply.person, location, wish, takes_anyone=bool(tap.key or tap.subject))
    game = await queues.match_to_attend(service, reply.user_id, wish)
    if game:
        await reply.show(screens.match_found(views.public(game)))
    else:
        await show_home(reply)


async def _wish_in(reply: Reply, tap: ButtonId) -> Wish:
    if tap.key:
        return _offered(WishKey.parse(tap.key))
    return await reply.service.query(store.wish_of, reply.user_id)


async def on_stop_seeking(reply: Reply, tap: ButtonId) -> None:
    if await queues.cancel(reply.service, reply.user_id):
        await show_home(reply, _("-# You have stopped waiting."))
    else:
        await show_home(reply, _("-# You weren't waiting for a match."))


async def on_wish(reply: Reply, tap: ButtonId) -> None:
    wish = await reply.service.query(store.wish_of, reply.user_id)
    if tap.key:
        wish = _offered(read({**wish._asdict(), tap.key: reply.value}, WishKey))
        await queues.keep_wish(reply.service, reply.user_id, wish)
    await reply.show(screens.wish_panel(wish))


async def on_avoid(reply: Reply, tap: ButtonId) -> None:
    if reply.values:
        await avoiding.add(reply.service, reply.user_id, reply.picked_person)
    await _show_avoided(reply)


async def on_stop_avoiding(reply: Reply, tap: ButtonId) -> None:
    await avoiding.undo(reply.service, reply.user_id, read(reply.value, int))
    await _show_avoided(reply)


async def _show_avoided(reply: Reply) -> None:
    await reply.show(screens.avoided(await reply.service.query(store.avoided_by, reply.user_id)))


def _offered(key: WishKey) -> Wish:
    if key.pace not in queues.PACES or key.mode not in queues.MODES or key.seats not in queues.SEATS:
        raise outdated()
    return Wish(key.pace, key.mode, key.seats)


async def _where_to_wait(reply: Reply) -> Location:
    """Return the channel to queue in. From a thread, that is its parent, where others will look."""
    location = Location(reply.actor.guild_id, reply.location.channel_id)
    missing = viewing.missing_here(reply)
    channel = reply.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else None
    if isinstance(parent, discord.TextChannel):
        location = location._replace(channel_id=parent.id)
        missing = permissions.missing(parent.permissions_for(parent.guild.me), parent)
    await server_policy.require_allowed(reply, location)
    if missing:
        raise Refusal(sentences(_("I couldn't run a game here."), permissions.ask_for(missing)))
    return location


class QueueDelivery(Delivery):
    slots = (QueueCard, OffTheCard)

    async def run(self) -> None:
        """Show the queue's card. An empty one is deleted, so that the next is posted in plain sight."""
        if isinstance(self.job.slot, OffTheCard):
            return
        queue = await self.service.query(store.load, self.job.subject.id)
        tag = str(queue.opened_at) if queue and queue.on_card else None
        if self.standing and self.standing.tag != tag:
            with suppress(discord.NotFound, discord.Forbidden):
                await self.sender.delete(self.standing)
            self.posted[self.job.slot] = None
        if queue and tag:
            await self.show(queue.channel_id, screens.queue_card(queue), tag)

    async def done(self) -> None:
        await super().done()
        for search in self.sender.panels.keys(Search):
            if search.queue_id == self.job.subject.id:
                await self._tell_if_over(search)

    async def _tell_if_over(self, search: Search) -> None:
        sender = self.sender
        queue = await self.service.query(store.load, search.queue_id)
        if queue is None or any(each.user_id == search.user_id for each in queue.seekers):
            return
        interaction = sender.panels.take(search)
        game = await queues.match_to_attend(self.service, search.user_id, queue.wish)
        if interaction is None or not sender.tokens.holds(interaction):
            return  # It is too late to edit that message, or a later tap has put another screen in it.
        level = await practice.level_of(self.service, search.user_id)
        language = interaction.extras[READERS_LANGUAGE]
        with suppress(*codes.ANY_FAILURE), sender.addressing(language, guild_id=interaction.guild_id):
            screen = (
                screens.match_found(views.public(game)) if game else screens.search_over(queue.wish, level)
            )
            await sender.edit_through(interaction, screen, None)
