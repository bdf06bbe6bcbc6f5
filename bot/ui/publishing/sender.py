"""Sends and edits messages within Discord's rate limit. An edit through an interaction's token is free."""

import asyncio
import hashlib
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from functools import partial
from typing import NamedTuple, TypeVar

import discord
from cachetools import LRUCache

from bot.store.messages import PostedMessage
from bot.store.preferences import Preferences
from bot.ui import codes
from bot.ui.components import Screen
from bot.ui.painter import Painted, Painter
from bot.ui.uplink import Uplink
from rules.language import ENGLISH, Language, speaking

TOKEN_SECONDS = 14 * 60  # A token lasts a minute longer.
MOST_TOKENS = 2000
REMEMBERED_DELETIONS = 500
# These are keys among an interaction's extras. The second has the id of an answer that was a follow-up.
READERS_LANGUAGE, FOLLOW_UP = "language", "follow-up"
BURST = 2  # Only a few requests may go at once, as Discord counts by the second.
BUSY_SECONDS = 1.0
LATEST_REQUESTS = 200
NEARLY_ALL = 0.85  # This is a share of the rate limit.
AT_ONCE = 2  # Few pictures are drawn at once, so that a tap's never waits behind a backlog.

ANYONE = Preferences()

StillWanted = Callable[[], Awaitable[bool]]
K = TypeVar("K")


class Overtaken(Exception):
    """Raised in place of sending a message that went out of date while its picture waited for the line."""


class PanelKey(NamedTuple):
    game_id: int
    user_id: int
    turn: int | None  # With None, it is the panel that shows the wait for their next turn.


class Tokens:
    """Keeps recent interactions, by what their answer shows. Losing one costs a request, or a tidy-up."""

    def __init__(self) -> None:
        self._kept: LRUCache[object, discord.Interaction] = LRUCache(MOST_TOKENS)

    def keep(self, key: object, interaction: discord.Interaction) -> None:
        self._kept[key] = interaction

    def take(self, key: object) -> discord.Interaction | None:
        interaction = self._kept.pop(key, None)
        if interaction and (discord.utils.utcnow() - interaction.created_at).total_seconds() < TOKEN_SECONDS:
            return interaction
        return None

    def has(self, key: object) -> bool:
        return key in self._kept

    def has_another(self, key: object, interaction: discord.Interaction) -> bool:
        return self._kept.get(key, interaction) is not interaction

    def keys(self, kind: type[K]) -> list[K]:
        return [key for key in self._kept if isinstance(key, kind)]

    def holds(self, interaction: discord.Interaction) -> bool:
        return any(each is interaction for each in self._kept.values())


async def _delete_answer(interaction: discord.Interaction | None) -> None:
    if interaction is None:
        return
    with suppress(*codes.ANY_FAILURE):
        if FOLLOW_UP in interaction.extras:
            await interaction.followup.delete_message(interaction.extras[FOLLOW_UP])
        else:
            await interaction.delete_original_response()


class _Pace:
    """Spaces requests out, so that each has `interval` seconds to itself."""

    def __init__(self, interval: float) -> None:
        self._interval, self._free_at = interval, 0.0
        self.asked_at: deque[float] = deque(maxlen=LATEST_REQUESTS)

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        self.asked_at.append(now)
        self._free_at = max(self._free_at, now) + self._interval
        seconds = self._free_at - now - BURST * self._interval
        if seconds > 0:
            await asyncio.sleep(seconds)


class MessageSender:
    def __init__(
        self, client: discord.Client, painter: Painter, uplink: Uplink, requests_per_second: int
    ) -> None:
        self._uplink = uplink
        self.client = client
        self._painter = painter
        self._interval = 1 / requests_per_second
        # A request joins the queue at one pace, and leaves it at another. Were they one, a request that
        # the line held up would count twice, and a backlog would halve the rate that should clear it.
        self._joining, self._leaving = _Pace(self._interval), _Pace(self._interval)
        self._front = asyncio.Semaphore(AT_ONCE)
        self._in_line = 0
        self.started_at = time.time()  # Like `Due.since`, this is by the machine's own clock.
        self.tokens = Tokens()  # The key is a message's id.
        self.panels = Tokens()  # The key is a `PanelKey`.
        self.faces = painter.faces
        # A filter can delete a message before the bot has stored that it is its own.
        self.deleted: deque[int] = deque(maxlen=REMEMBERED_DELETIONS)

    @property
    def busy(self) -> bool:
        """Tell whether requests are queueing, so that what is only cosmetic should give way."""
        return self._in_line * self._interval > BUSY_SECONDS

    @property
    def near_the_limit(self) -> bool:
        """Tell whether the latest requests have used nearly all that the rate limit allows."""
        if len(self._joining.asked_at) < LATEST_REQUESTS:
            return False
        seconds = asyncio.get_running_loop().time() - self._joining.asked_at[0]
        return LATEST_REQUESTS * self._interval > NEARLY_ALL * seconds

    @contextmanager
    def addressing(
        self, language: Language, reader: Preferences = ANYONE, guild_id: int | None = None
    ) -> Iterator[None]:
        """Screens made within this are in that language, and suit that reader and that server."""
        with speaking(language), self._painter.painting_for(guild_id, reader):
            yield

    async def send(
        self, channel_id: int, screen: Screen, identity: str, still_wanted: StillWanted | None = None
    ) -> PostedMessage:
        """Sending the same `identity` twice, as after a crash or a lost reply, yields one message."""
        nonce = hashlib.sha256(f"{channel_id}/{identity}".encode()).hexdigest()[:25]
        async with self._on_its_way(screen, None, still_wanted) as painted:
            # Partial, because an archived thread is not in the cache.
            message = await self.client.get_partial_messageable(channel_id).send(
                nonce=nonce, **painted.for_sending()
            )
        self._painter.shown_in(message, painted)
        return PostedMessage(channel_id, message.id)

    def forget_picture(self, message: PostedMessage) -> None:
        """Have the message's next edit upload its picture again."""
        self._painter.forget_picture(message.message_id)

    async def edit(
        self,
        message: PostedMessage,
        screen: Screen,
        dispensable: bool = False,
        still_wanted: StillWanted | None = None,
    ) -> None:
        if interaction := self.tokens.take(message.message_id):
            with suppress(discord.HTTPException):  # If the token has lapsed, the channel will do.
                await self.edit_through(interaction, screen, message.message_id)
                self.tokens.keep(message.message_id, self.tokens.take(message.message_id) or interaction)
                return
        if dispensable and self.busy:
            return
        async with self._on_its_way(screen, message.message_id, still_wanted) as painted:
            await self._painter.edit(painted, self.partial(message).edit)

    async def edit_through(
        self, interaction: discord.Interaction, screen: Screen, message_id: int | None
    ) -> None:
        """Edit the interaction's own message, which has that id. With no id, edit its answer of any kind."""
        painted = await self._painter.paint(screen, message_id)
        request: Callable[..., Awaitable[discord.Message]] = interaction.edit_original_response
        if message_id is None and FOLLOW_UP in interaction.extras:
            request = partial(interaction.followup.edit_message, interaction.extras[FOLLOW_UP])
        async with self._uplink.carrying(painted.size, screen.urgency):
            await self._painter.edit(painted, request)

    async def remove_buttons(self, message: PostedMessage) -> None:
        await self.wait_for_turn()
        await self.partial(message).edit(view=None)

    async def delete(self, message: PostedMessage) -> None:
        await self.wait_for_turn()
        await self.partial(message).delete()

    async def delete_stray(self, card: PostedMessage) -> None:
        """Delete a second card, which nothing would ever edit. If that fails, a tap on it sees to it."""
        with suppress(*codes.ANY_FAILURE):
            await self.delete(card)

    async def delete_panel(self, key: PanelKey) -> None:
        await _delete_answer(self.panels.take(key))

    async def delete_private(self, message_id: int) -> None:
        """Delete a private message, unless the token that last showed it has lapsed."""
        await _delete_answer(self.tokens.take(message_id))

    async def replace_panel(
        self, key: PanelKey, make: Callable[[], Screen], reader: Preferences, new_key: PanelKey
    ) -> None:
        """Show another screen on a panel that is still open, in its reader's language."""
        interaction = self.panels.take(key)
        if interaction is None:
            return
        language = interaction.extras.get(READERS_LANGUAGE, ENGLISH)
        with suppress(*codes.ANY_FAILURE), self.addressing(language, reader, interaction.guild_id):
            self.panels.keep(new_key, self.panels.take(new_key) or interaction)
            await self.edit_through(interaction, make(), None)

    async def open_dm(self, user_id: int) -> int:
        await self.wait_for_turn()
        return (await self.client.create_dm(discord.Object(user_id))).id

    def partial(self, message: PostedMessage, guild_id: int | None = None) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(message.channel_id, guild_id=guild_id)
        return channel.get_partial_message(message.message_id)

    @asynccontextmanager
    async def _on_its_way(
        self, screen: Screen, editing: int | None, still_wanted: StillWanted | None
    ) -> AsyncIterator[Painted]:
        """Draw, wait for the rate limit, then for the line."""
        async with AsyncExitStack() as on_the_line:
            with self._in_the_queue():
                async with self._front if screen.draw else nullcontext():
                    painted = await self._painter.paint(screen, editing)
                await self._joining.wait()
                waited = await on_the_line.enter_async_context(
                    self._uplink.carrying(painted.size, screen.urgency)
                )
                if waited and still_wanted and not await still_wanted():
                    raise Overtaken
                await self._leaving.wait()  # Otherwise a line that clears would send its backlog all at once.
            yield painted

    async def wait_for_turn(self) -> None:
        with self._in_the_queue():
            await self._joining.wait()
            await self._leaving.wait()

    @contextmanager
    def _in_the_queue(self) -> Iterator[None]:
        self._in_line += 1
        try:
            yield
        finally:
            self._in_line -= 1
