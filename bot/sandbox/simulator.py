"""Adapts simcord. Only this file imports it, and what leaves here has the shapes of Discord's API."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, Literal, NamedTuple, cast

import discord
import simcord
from cachetools import LRUCache
from simcord import actors, interactions
from simcord.backend import access, serializers
from simcord.backend.cdn import CDN_BASE

from bot.client import SagradaBot
from bot.errors import Refusal
from bot.service.runners import logged
from bot.ui.dice_faces import ART, NAMES

PEOPLE = ("Ana", "Ben", "Cy", "Dolors", "Eli", "Flor")  # The first is a moderator.
CHANNEL = "sagrada"
_THREAD_NOTICE = discord.MessageType.thread_created.value

Payload = Mapping[str, Any]
Where = list[simcord.ChannelHandle]  # simcord's actions take a channel first, except in a DM.


class ListedRoom(NamedTuple):
    """A channel, a thread or a DM, as the page's sidebar lists it."""

    id: int
    name: str
    kind: Literal["channel", "thread", "dm"]


class BotResponse(NamedTuple):
    """The bot's response to an interaction."""

    acknowledged: bool
    message_id: int | None
    modal: Payload | None


class Simulator:
    """One channel of a simulated server, with its threads, its members and their DMs."""

    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, members: Sequence[simcord.MemberActor]
    ) -> None:
        assert channel.guild
        self._env, self._backend = env, env.backend
        self._guild, self._channel = channel.guild, channel
        self._members = {member.id: member for member in members}
        self._one_at_a_time = asyncio.Lock()  # simcord refuses an action that overlaps another.
        # A modal is kept under its user's id and its own.
        self._modals: LRUCache[tuple[int, str], simcord.InteractionResult] = LRUCache(100)
        self._revision = 0
        joined = self._backend.get_guild(self._guild.id).members
        self.people = {member.id: joined[member.id].nick or member.name for member in members}
        self.roles = {role.id: name for name, role in self._guild.roles.items()}
        self.bot_id, self.channel_id = self._backend.bot_user.id, channel.id
        # simcord keeps no image of an uploaded emoji, so the page is served each one's art by its name.
        uploaded = {emoji.name: emoji.id for emoji in self._backend.application_emojis.values()}
        self.emoji_names = {emoji_id: name for name, emoji_id in uploaded.items() if name in ART}
        self.dice = {uploaded[name]: die for die, name in NAMES.items() if name in uploaded}
        self.locale_by_user: dict[int, str] = {}
        self.command_by_interaction: dict[str, str] = {}
        self._backend.subscribers.insert(0, self._complete_interaction)

    # Looking

    @property
    def revision(self) -> int:
        """This number rises when anything happens. Reading it empties simcord's logs, which only grow."""
        self._revision += len(self._backend.transcript)
        self._backend.transcript.clear()
        self._backend.http_requests.clear()
        return self._revision

    def rooms(self, user_id: int) -> list[ListedRoom]:
        """A private thread is listed only for its members."""
        threads = [
            ListedRoom(thread.id, thread.name or "", "thread")
            for thread in self._channel.threads
            if access.channel_accessible(self._backend, thread.id, user_id)
        ]
        dms = ListedRoom(self._members[user_id].user.dm_channel.id, "Sagrada", "dm")
        return [ListedRoom(self.channel_id, CHANNEL, "channel"), *threads, dms]

    def messages(self, user_id: int, room_id: int, after: int = 0) -> list[Payload]:
        """Return the messages that the user can see, oldest first."""
        return [
            {**serializers.message_payload(self._backend, each), "pings": user_id in each.ping_user_ids}
            for _, each in sorted(self._backend.messages.get(room_id, {}).items())
            # Discord shows a message's thread on that message, with no notice of its own.
            if each.id > after and each.visible_to(user_id) and each.type != _THREAD_NOTICE
        ]

    def commands(self, user_id: int, room_id: int) -> dict[str, Payload]:
        """Return the commands that the user can run in the room, by their full names."""
        roots = self._backend.visible_commands(user_id=user_id, channel_id=room_id)
        return {" ".join(path): leaf for root in roots for path, leaf in interactions.command_leaves(root)}

    def file(self, path: str) -> bytes | None:
        return self._backend.cdn.get(f"{CDN_BASE}{path}")

    def path_of(self, attachment: Payload) -> str:
        return str(attachment["url"]).removeprefix(CDN_BASE)

    def modal(self, user_id: int, form: str) -> Payload | None:
        opened = self._modals.get((user_id, form))
        return opened.modal if opened else None

    def entity(self, entity_id: int) -> object:
        """Find the member, role or channel that is the value of an option or a menu."""
        known: list[Any] = [
            *self._members.values(),
            *self._guild.roles.values(),
            *self._guild.channels.values(),
        ]
        return next((each for each in known if each.id == entity_id), None)

    # Doing

    async def tap(self, user_id: int, room_id: int, message_id: int, data: Payload) -> BotResponse:
        """As in Discord, a tap reaches the bot even if an edit has just replaced the button or the menu."""
        async with self._acting(user_id, room_id) as (actor, _where):
            message = self._backend.messages.get(room_id, {}).get(message_id)
            if message is None or not message.visible_to(user_id):
                return BotResponse(True, None, None)  # The first half of a double tap removed it.
            sent: dict[str, Any] = dict(data)
            picks_entities = data["component_type"] >= discord.ComponentType.user_select.value
            if picks_entities:
                resolved = sent["resolved"] = {}
                for value in data["values"]:
                    interactions.resolve_handle(actor, self.entity(int(value)), resolved, channel_id=room_id)
            return self._response(user_id, await actors._component_interaction(actor, message, sent))

    async def submit(self, user_id: int, room_id: int, form: str, values: Payload) -> BotResponse:
        async with self._acting(user_id, room_id) as (actor, _where):
            return self._response(
                user_id, await actor.submit_modal(self._modals[user_id, form], dict(values))
            )

    async def command(self, user_id: int, room_id: int, name: str, options: Payload) -> BotResponse:
        async with self._acting(user_id, room_id) as (actor, where):
            return self._response(user_id, await actor.slash(*where, name, **options))

    async def suggest(
        self, user_id: int, room_id: int, name: str, option: str, typed: str, others: Payload
    ) -> list[Payload]:
        async with self._acting(user_id, room_id) as (actor, where):
            return list(await actor.autocomplete(*where, name, option, typed, **others))

    async def say(self, user_id: int, room_id: int, text: str) -> None:
        async with self._acting(user_id, room_id) as (actor, where):
            send = actor.send if where else actor.send_dm
            await send(*where, text)

    async def keep_time(self, bot: SagradaBot) -> None:
        """Move simcord's clock, which stands still by itself, and have the bot serve what is due.

        The bot's own loop is stopped, because it would run once for each second that a laptop has slept.
        """
        bot.serve_what_is_due.cancel()
        while True:
            with logged("Keeping time"):
                async with self._one_at_a_time:
                    _set_clock_to_now(self._env)
                    with self._env._bot_scope():
                        await bot.serve_what_is_due()
                    await self._env.settle()
            await asyncio.sleep(1)

    @asynccontextmanager
    async def _acting(self, user_id: int, room_id: int) -> AsyncIterator[tuple[Any, Where]]:
        """Yield the user's actor, which is a member in the server and a user in a DM."""
        member = self._members[user_id]
        where = [each for each in (self._channel, *self._channel.threads) if each.id == room_id]
        async with self._one_at_a_time:
            _set_clock_to_now(self._env)
            try:
                yield (member if where else member.user), where
            except (simcord.SetupError, simcord.BackendError) as error:
                raise Refusal("{problem}", problem=str(error)) from None

    def _response(self, user_id: int, result: simcord.InteractionResult) -> BotResponse:
        if result.modal:
            self._modals[user_id, result.modal["custom_id"]] = result
        message_id = result.response.id if result.response else None
        return BotResponse(result.acknowledged, message_id, result.modal)

    def _complete_interaction(self, event: str, payload: Payload) -> None:
        """Set the user's locale and note the command's full name. simcord keeps neither."""
        if event != "INTERACTION_CREATE":
            return
        user_id = int(payload.get("member", payload)["user"]["id"])
        cast(dict[str, Any], payload)["locale"] = self.locale_by_user.get(user_id, payload["locale"])
        data = payload["data"]
        if "name" in data:
            subcommands = [each["name"] for each in data.get("options", ()) if "options" in each]
            self.command_by_interaction[payload["id"]] = " ".join([data["name"], *subcommands])


@asynccontextmanager
async def simulating(bot: SagradaBot) -> AsyncIterator[Simulator]:
    async with AsyncExitStack() as cleanup:
        cleanup.push_async_callback(bot.close)
        env = simcord.Env(bot, settle_timeout=120)
        env.backend.bot_user.name = "Sagrada"
        _set_clock_to_now(env)
        for name in ART:
            env.backend.create_application_emoji(name)
        await env.start()
        cleanup.push_async_callback(env.shutdown)
        simulator = _with_a_server(env)
        ticking = asyncio.create_task(simulator.keep_time(bot))
        try:
            await asyncio.sleep(0)  # The first tick finds the dice's emojis, and must precede any action.
            yield simulator
        finally:
            ticking.cancel()
            async with simulator._one_at_a_time:
                await asyncio.wait([ticking])


def _with_a_server(env: simcord.Env) -> Simulator:
    guild = env.create_guild("Sandbox")
    channel = guild.create_text_channel(CHANNEL)
    moderates = discord.Permissions(manage_guild=True, manage_messages=True)
    moderator = guild.create_role("Moderator", permissions=moderates)
    guild.create_role("Players")
    members = [guild.add_member(env.create_user(PEOPLE[0]), roles=[moderator])]
    members += [guild.add_member(env.create_user(name)) for name in PEOPLE[1:]]
    return Simulator(env, channel, members)


def _set_clock_to_now(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0.0, time.time() - env.now().timestamp()))
