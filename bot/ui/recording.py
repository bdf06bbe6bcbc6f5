"""The taps of a draft: writing down a game that was played at a table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

import discord

from bot.errors import Refusal
from bot.service import drafts, results
from bot.service.drafts import Actor, Draft
from bot.service.game import Person
from bot.store.messages import Placement
from bot.ui import forms
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, outdated
from bot.ui.screen import Screen
from bot.ui.screens import recorded, recording
from rules.modes import MOST_PLAYERS


def actor_of(reply: Reply) -> Actor:
    guild_id = reply.place.guild_id
    if guild_id is None:
        raise Refusal("Results belong to a server. Use this command in one of its channels.")
    return Actor(guild_id, reply.user_id, reply.moderates(guild_id))


def id_in(text: str) -> int:
    """One that came from a button or a menu, and so could be anything."""
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and int(text) < 2**63):
        raise outdated()
    return int(text)


def _person(user_id: int, name: str, username: str, is_bot: bool) -> Person:
    if is_bot:
        raise Refusal("A bot can't have sat at your table. Pick people, or add a guest by name.")
    return Person(user_id, name, username)


async def record(reply: Reply, members: Sequence[discord.Member], guests: str) -> None:
    """The recorder is taken to have played, unless the command names a whole table without them."""
    people = [_person(one.id, one.display_name, one.name, one.bot) for one in members]
    named = len(people) + len(drafts.guest_names(guests))
    if named < (2 if people else MOST_PLAYERS):
        people.insert(0, reply.person)
    await post(reply, await drafts.start(reply.service, actor_of(reply), people, guests))


async def post(reply: Reply, draft: Draft) -> None:
    message_id = await reply.announce(recording.card(draft))
    await drafts.shown_in(reply.service, draft, reply.place.channel_id, message_id)


async def redraw(reply: Reply, draft: Draft) -> None:
    """Bring the card up to date, whether the tap was on it or on a private message."""
    if not reply.on_private_message:
        shown = None
        # Players enter scores at the same moment, and their edits can overtake each other.
        while (card := recording.card(draft)) != shown:
            await reply.replace(shown := card)
            draft = await drafts.load(reply.service, draft.guild_id, draft.id)
        return
    if draft.message:
        with suppress(discord.HTTPException):  # deleted, or out of the bot's reach
            await reply.app.courier.edit(Placement(*draft.message), recording.card(draft))
            return
    await post(reply, draft)


async def on_score(reply: Reply, tap: ButtonId) -> None:
    actor, typed = actor_of(reply), forms.typed(reply)
    if typed is None:
        draft = await drafts.load(reply.service, actor.guild_id, tap.subject)
        await reply.ask(recording.score_form(draft, draft.player_for(actor, tap.number)))
        return
    draft, fault = await drafts.enter_figures(reply.service, actor, tap.subject, tap.number, typed)
    if fault:
        await reply.show(recording.fault(fault, tap))
        return
    if reply.on_private_message:
        await reply.replace("✅ That adds up, and is in the draft.")
    await redraw(reply, draft)


async def on_members(reply: Reply, tap: ButtonId) -> None:
    resolved = cast(dict[str, Any], reply.interaction.data).get("resolved", {})
    people = []
    for picked in reply.values:
        user, member = resolved.get("users", {}).get(picked), resolved.get("members", {}).get(picked)
        if user is None or member is None:
            raise Refusal("They aren't in this server. Add them as a guest instead.")
        name = member.get("nick") or user.get("global_name") or user["username"]
        people.append(_person(int(picked), name, user["username"], user.get("bot", False)))
    await redraw(reply, await drafts.add(reply.service, actor_of(reply), tap.subject, people))


async def on_guests(reply: Reply, tap: ButtonId) -> None:
    actor, typed = actor_of(reply), forms.typed(reply)
    if typed is None:
        draft = await drafts.load(reply.service, actor.guild_id, tap.subject)
        draft.require_run_by(actor)
        await reply.ask(recording.guest_form(draft))
    else:
        await redraw(
            reply, await drafts.add(reply.service, actor, tap.subject, guests=typed.get("guests", ""))
        )


async def on_remove(reply: Reply, tap: ButtonId) -> None:
    await redraw(reply, await drafts.remove(reply.service, actor_of(reply), tap.subject, id_in(reply.value)))


async def on_save(reply: Reply, tap: ButtonId) -> None:
    await reply.replace(recorded.card(await results.save(reply.service, actor_of(reply), tap.subject)))


async def on_cancel(reply: Reply, tap: ButtonId) -> None:
    actor = actor_of(reply)
    draft = await drafts.load(reply.service, actor.guild_id, tap.subject)
    draft.require_run_by(actor)
    if not draft.corrects and not tap.key and any(player.total is not None for player in draft.players):
        await reply.whisper(recording.sure_to_discard(draft))
        return
    await drafts.discard(reply.service, actor, draft.id)
    gone = Screen("The draft was discarded.")
    if draft.corrects:
        with suppress(Refusal):  # the result has been deleted meanwhile
            gone = recorded.card(await results.load(reply.service, actor.guild_id, draft.corrects[0]))
    await reply.replace(gone)
    if reply.on_private_message and draft.message:
        with suppress(discord.HTTPException):
            await reply.app.courier.edit(Placement(*draft.message), gone)


ROUTES = {
    "draft-score": on_score,
    "draft-members": on_members,
    "draft-guests": on_guests,
    "draft-remove": on_remove,
    "draft-save": on_save,
    "draft-cancel": on_cancel,
}
