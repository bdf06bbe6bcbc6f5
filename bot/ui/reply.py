"""Answering a tap or a command. `answer` is the boundary that no error gets past unexplained."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, Protocol, cast
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.errors import Refusal
from bot.service import finding, people
from bot.service.core import NoSuchGame, Service
from bot.service.game import Game, Person, Place
from bot.service.limits import TapLimits
from bot.store.preferences import Preferences
from bot.ui.ids import ButtonId
from bot.ui.publishing import codes
from bot.ui.publishing.courier import Courier
from bot.ui.screen import Painter, Screen

log = logging.getLogger(__name__)

P = ParamSpec("P")

PATIENCE = 1.5  # seconds; then Discord is told to wait, well inside its 3
SORRY = (
    "Something went wrong on my side, and it has been logged. Your game is safe: tap **My view** to go on."
)


@dataclass
class App:
    """What every handler works with."""

    service: Service
    painter: Painter
    courier: Courier
    limits: TapLimits
    threads: bool = True  # the sandbox's page can't show them
    # One user's taps are answered in order, or a slow picture could overwrite a newer panel.
    queues: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)


class HasApp(Protocol):
    app: App


def app_of(interaction: discord.Interaction) -> App:
    return cast(HasApp, interaction.client).app


class Reply:
    def __init__(self, interaction: discord.Interaction, public: bool = False) -> None:
        self.interaction = interaction
        self.app = app_of(interaction)
        self.service = self.app.service
        self.user_id = interaction.user.id
        self.place = Place(interaction.guild_id, interaction.channel_id or 0)
        self._public = public
        self._answering = asyncio.Lock()
        self._acknowledged = False
        self.place_in_line = AsyncExitStack()

    @property
    def answered(self) -> bool:
        return self._acknowledged or self.interaction.response.is_done()

    @property
    def person(self) -> Person:
        user = self.interaction.user
        return Person(user.id, user.display_name, user.name)

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        return [str(value) for value in cast(dict[str, Any], self.interaction.data).get("values", [])]

    @property
    def value(self) -> str:
        return next(iter(self.values), "")

    @property
    def in_thread(self) -> bool:
        return isinstance(self.interaction.channel, discord.Thread)

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and (message.flags.ephemeral or self.place.guild_id is None)

    def moderates(self, guild_id: int | None) -> bool:
        granted = self.interaction.permissions
        here = guild_id is not None and guild_id == self.place.guild_id
        return here and (granted.administrator or granted.manage_guild or granted.manage_messages)

    async def game(self, game_id: int) -> Game:
        game = await self.service.load(game_id)
        if not finding.may_see(game, self.user_id, self.place):
            raise NoSuchGame
        return game

    async def preferences(self) -> Preferences:
        return await people.preferences_of(self.service, self.user_id)

    async def whisper(self, screen: Screen | str) -> None:
        """A new message that only this user sees. In a DM it is an ordinary one, which lasts."""
        await self._send(screen, ephemeral=self.place.guild_id is not None)

    async def announce(self, screen: Screen | str) -> int:
        """A new message for the whole channel; returns its id. A command needs `answer_aloud` for this."""
        return await self._send(screen, ephemeral=False)

    async def replace(self, screen: Screen | str) -> None:
        """Edit the message that was tapped."""
        payload = await self.app.painter.payload(_screen(screen), editing=True)
        async with self._answering:
            if self.answered:
                await self.interaction.edit_original_response(**payload)
            else:
                await self.interaction.response.edit_message(**payload)

    async def show(self, screen: Screen | str) -> None:
        """In place of the tapped message if that is private, else as a new private one."""
        await (self.replace if self.on_private_message else self.whisper)(screen)

    async def ask(self, form: discord.ui.Modal) -> None:
        """The form's `custom_id` is a `ButtonId`, and its submission is routed like a tap."""
        form.stop()  # or discord.py would keep a dismissed form for good
        async with self._answering:
            if not self.answered:
                await self.interaction.response.send_modal(form)
                return
        raise Refusal("I was too slow to open the form. Please try again.")

    async def acknowledge(self, with_new_message: bool = False) -> None:
        """Tell Discord that the answer will follow, or that there is none."""
        async with self._answering:
            if not self.answered:
                thinking = with_new_message or self.interaction.message is None
                private = not self._public and self.place.guild_id is not None
                try:
                    await self.interaction.response.defer(ephemeral=private, thinking=thinking)
                except discord.HTTPException as error:
                    if error.code != codes.ALREADY_ANSWERED:
                        raise
                self._acknowledged = True

    async def take_time(self) -> None:
        """Before slow work that ends in a new message, so that the user's other taps needn't wait for it."""
        await self.acknowledge(with_new_message=True)
        await self.place_in_line.aclose()

    async def _send(self, screen: Screen | str, ephemeral: bool) -> int:
        payload = await self.app.painter.payload(_screen(screen), editing=False)
        async with self._answering:
            if self.answered:
                message = await self.interaction.followup.send(ephemeral=ephemeral, wait=True, **payload)
                return int(message.id)
            sent = await self.interaction.response.send_message(ephemeral=ephemeral, **payload)
            return sent.message_id or 0


Handler = Callable[Concatenate[Reply, P], Awaitable[None]]


async def answer(
    interaction: discord.Interaction, handler: Handler[P], *args: P.args, **kwargs: P.kwargs
) -> None:
    reply = Reply(interaction)
    await _guard(reply, lambda: handler(reply, *args, **kwargs))


async def answer_aloud(
    interaction: discord.Interaction, handler: Handler[P], *args: P.args, **kwargs: P.kwargs
) -> None:
    """For a command whose answer is public: if it is slow, Discord must be told so in advance."""
    reply = Reply(interaction, public=True)
    await _guard(reply, lambda: handler(reply, *args, **kwargs))


async def _guard(reply: Reply, handle: Callable[[], Awaitable[None]]) -> None:
    work = asyncio.create_task(_explaining(reply, handle))
    if not (await asyncio.wait([work], timeout=PATIENCE))[0]:
        await _quietly(reply.acknowledge())
    await work


async def _explaining(reply: Reply, handle: Callable[[], Awaitable[None]]) -> None:
    try:
        reply.app.limits.admit(reply.user_id, reply.place.guild_id, reply.service.now())
        async with reply.place_in_line:
            await reply.place_in_line.enter_async_context(
                reply.app.queues.setdefault(reply.user_id, asyncio.Lock())
            )
            await handle()
        await reply.acknowledge()
    except Refusal as refusal:
        await _quietly(reply.whisper(str(refusal)))
    except Exception as error:
        if _lost_contact(error):
            log.warning("An answer did not reach Discord: %s", _described(error))
        else:
            log.exception("Failed to answer %s", _asked(reply.interaction))
            await _quietly(reply.whisper(SORRY))


def _asked(interaction: discord.Interaction) -> str:
    """An id's key is left out: it can name a wheel die."""
    if tap := ButtonId.parse(cast(dict[str, Any], interaction.data).get("custom_id", "")):
        return f"a tap on {tap.verb!r} in game {tap.subject}"
    return f"/{interaction.command.qualified_name}" if interaction.command else "an unknown command"


async def _quietly(attempt: Awaitable[None]) -> None:
    try:
        await attempt
    except (discord.HTTPException, OSError, aiohttp.ClientError) as error:
        log.warning("An answer did not reach Discord: %s", _described(error))


def _lost_contact(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.code in (*codes.ANSWER_IMPOSSIBLE, codes.UNKNOWN_MESSAGE)
    return isinstance(error, ConnectionError | aiohttp.ClientError)


def _described(error: Exception) -> str:
    """Without the error's text, which can quote a URL and so an interaction's token."""
    return (
        f"{error.status}, code {error.code}"
        if isinstance(error, discord.HTTPException)
        else type(error).__name__
    )


def _screen(screen: Screen | str) -> Screen:
    return Screen(screen) if isinstance(screen, str) else screen


def outdated() -> Refusal:
    return Refusal(
        "That button is out of date. `/sagrada games` lists your games, and `/sagrada help` the rest."
    )


def index_in(text: str | int, length: int) -> int:
    """A position that came from a button or a menu, and so could be anything."""
    if str(text) not in map(str, range(length)):
        raise outdated()
    return int(text)
