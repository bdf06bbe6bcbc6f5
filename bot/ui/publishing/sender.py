"""Sends and edits messages within Discord's rate limit. An edit through an interaction's token is free."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import NamedTuple

import aiohttp
import discord
from cachetools import LRUCache

from bot.locales import language_for
from bot.store.messages import PostedMessage
from bot.ui.components import Screen
from bot.ui.painter import Painter
from render.words.text import die_text
from rules.dice import writing_dice
from rules.language import ENGLISH, Language, speaking

TOKEN_SECONDS = 14 * 60  # a minute short of their life
MOST_TOKENS = 2000
BURST = 2  # requests; small, as Discord counts by the second
BUSY_SECONDS = 1.0
_PANEL_OUT_OF_REACH = (
    discord.HTTPException,
    OSError,
    aiohttp.ClientError,
)  # dismissed, or its token has lapsed
AT_ONCE = 4  # being drawn or about to go; few, so that a tap's picture never waits behind a backlog


class PanelKey(NamedTuple):
    game_id: int
    user_id: int
    turn: int | None  # None: the panel that shows the wait for their next turn


class Tokens:
    """Recent interactions, by what their answer shows. Losing one costs a request, or a tidy-up."""

    def __init__(self) -> None:
        self._kept: LRUCache[object, discord.Interaction] = LRUCache(MOST_TOKENS)

    def keep(self, key: object, interaction: discord.Interaction) -> None:
        self._kept[key] = interaction

    def take(self, key: object) -> discord.Interaction | None:
        interaction = self._kept.pop(key, None)
        if interaction and (discord.utils.utcnow() - interaction.created_at).total_seconds() < TOKEN_SECONDS:
            return interaction
        return None


class MessageSender:
    def __init__(self, client: discord.Client, painter: Painter, requests_per_second: int) -> None:
        self._client = client
        self._painter = painter
        self._interval = 1 / requests_per_second
        self._free_at = 0.0
        self._front = asyncio.Semaphore(AT_ONCE)
        self._in_line = 0
        self.tokens = Tokens()  # by message id
        self.panels = Tokens()  # by `PanelKey`
        self.faces = painter.faces

    @property
    def busy(self) -> bool:
        """Whether requests are queueing, so that what is only cosmetic should give way."""
        return self._in_line * self._interval > BUSY_SECONDS

    @contextmanager
    def addressing(self, language: Language, text_only: bool = False) -> Iterator[None]:
        """Screens made within this are in that language, with dice as faces or else in words."""
        with speaking(language), writing_dice(die_text if text_only else self.faces.text):
            yield

    def language_in(self, guild_id: int | None) -> Language:
        """The language of what a whole server reads."""
        guild = self._client.get_guild(guild_id) if guild_id else None
        return language_for(guild.preferred_locale.value) if guild else ENGLISH

    async def send(self, channel_id: int, screen: Screen, identity: str) -> PostedMessage:
        """Sending the same `identity` twice, as after a crash or a lost reply, yields one message."""
        nonce = hashlib.sha256(f"{channel_id}/{identity}".encode()).hexdigest()[:25]
        async with self._getting_ready():
            payload = await self._painter.payload(screen, editing=False)
        # Partial, because an archived thread is not in the cache.
        message = await self._client.get_partial_messageable(channel_id).send(nonce=nonce, **payload)
        return PostedMessage(channel_id, message.id)

    async def edit(self, message: PostedMessage, screen: Screen, cosmetic: bool = False) -> None:
        if interaction := self.tokens.take(message.message_id):
            with suppress(discord.HTTPException):  # the token has lapsed: the channel will do
                await interaction.edit_original_response(**await self._painter.payload(screen, editing=True))
                self.tokens.keep(message.message_id, self.tokens.take(message.message_id) or interaction)
                return
        if cosmetic and self.busy:
            return
        async with self._getting_ready():
            payload = await self._painter.payload(screen, editing=True)
        await self._message(message).edit(**payload)

    async def remove_buttons(self, message: PostedMessage) -> None:
        await self._wait_for_turn()
        await self._message(message).edit(view=None)

    async def delete(self, message: PostedMessage) -> None:
        await self._wait_for_turn()
        await self._message(message).delete()

    async def delete_panel(self, key: PanelKey) -> None:
        if interaction := self.panels.take(key):
            with suppress(*_PANEL_OUT_OF_REACH):
                await interaction.delete_original_response()

    async def replace_panel(
        self, key: PanelKey, make: Callable[[], Screen], text_only: bool, new_key: PanelKey
    ) -> bool:
        """In its reader's language. False if that panel is not open, as far as we know."""
        if interaction := self.panels.take(key):
            with (
                suppress(*_PANEL_OUT_OF_REACH),
                self.addressing(language_for(interaction.locale.value), text_only),
            ):
                self.panels.keep(new_key, self.panels.take(new_key) or interaction)
                await interaction.edit_original_response(**await self._painter.payload(make(), editing=True))
                return True
        return False

    async def open_thread(self, guild_id: int, message: PostedMessage, name: str) -> int:
        """The thread takes its message's id, so asking twice can't make two."""
        await self._wait_for_turn()
        await self._message(message, guild_id).create_thread(name=name, auto_archive_duration=10080)
        return message.message_id

    async def open_dm(self, user_id: int) -> int:
        await self._wait_for_turn()
        return (await self._client.create_dm(discord.Object(user_id))).id

    def _message(self, message: PostedMessage, guild_id: int | None = None) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(message.channel_id, guild_id=guild_id)
        return channel.get_partial_message(message.message_id)

    async def _wait_for_turn(self) -> None:
        async with self._getting_ready():
            pass

    @asynccontextmanager
    async def _getting_ready(self) -> AsyncIterator[None]:
        """Queue, prepare a request, and wait until it may go. Pacing comes last, as drawing takes a while."""
        self._in_line += 1
        try:
            async with self._front:
                yield
                now = asyncio.get_running_loop().time()
                self._free_at = max(self._free_at, now) + self._interval
                if (wait := self._free_at - now - BURST * self._interval) > 0:
                    await asyncio.sleep(wait)
        finally:
            self._in_line -= 1
