"""Gets an answer to Discord, acknowledged within its 3 s however long the picture takes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot.ui import codes, painter
from bot.ui.app import App
from bot.ui.components import Form, Screen
from bot.ui.contact import SLOWEST_UPLOAD
from bot.ui.painter import Painted
from bot.ui.publishing.sender import FOLLOW_UP

PATIENCE = 1.5  # After so many seconds Discord is told to wait, well inside its 3.
LIKELY_SECONDS = 0.8  # A picture goes with the first answer only if it should have arrived by then.
TRIES = 3
TRY_SECONDS = 20  # An upload gets more. This bounds discord.py's own retries and sleeps.


class Responder:
    def __init__(self, app: App, interaction: discord.Interaction, private: bool) -> None:
        self._app, self._interaction = app, interaction
        self._offered: bool | None = None  # Once a new message may have arrived, this says if it is private.
        self._began = asyncio.get_running_loop().time()
        self._private = private
        self._first_answer = asyncio.Lock()
        self._acknowledged = False
        self._placeholder: bool | None = None  # While "thinking…" is shown, this says if it is private.
        self.made_a_message = False  # The interaction's own message is a new one, not the tapped one.
        self.shown_in: int | None = None  # This is the id of the message that `revise` edits.
        self._shown_in_a_follow_up = False
        # This tells whether the same tap is waiting again, and so will redo this answer.
        self.repeated: Callable[[], bool] = lambda: False

    @property
    def seconds(self) -> float:
        return asyncio.get_running_loop().time() - self._began

    @property
    def answered(self) -> bool:
        return self._acknowledged or self._interaction.response.is_done()

    @property
    def sent_a_message(self) -> bool:
        """Tell whether the answer was a new message, be it the interaction's own or a follow-up."""
        return self.made_a_message or FOLLOW_UP in self._interaction.extras

    async def acknowledge(self, with_new_message: bool = False, private: bool | None = None) -> None:
        """Tell Discord that the answer will follow, or that there is none."""
        async with self._first_answer:
            if self.answered:
                return
            thinking = with_new_message or self._interaction.message is None
            private = self._private if private is None else private
            if self._offered is not None:  # Whichever of the two Discord took is the message to edit.
                thinking, private = True, self._offered
            try:
                async with asyncio.timeout(TRY_SECONDS):
                    await self._interaction.response.defer(ephemeral=private, thinking=thinking)
            except discord.HTTPException as error:
                if error.code != codes.ALREADY_ANSWERED:
                    raise
            self._acknowledged, self._placeholder = True, private if thinking else None

    async def ask(self, form: Form) -> bool:
        """Open a form. Return False if it is too late, as a form can only be the first answer."""
        async with self._first_answer:
            if self.answered:
                return False
            await self._interaction.response.send_modal(painter.modal(form))
            return True

    async def send(self, screen: Screen, private: bool, replaceable: bool = False) -> int | None:
        """Return the new message's id, or None if it is `replaceable` and a repeat of the tap overtook it."""
        interaction, painted = self._interaction, await self._app.painter.paint(screen)

        async def respond() -> int:
            self._offered = private
            sent = await interaction.response.send_message(ephemeral=private, **painted.for_sending(private))
            self._app.painter.shown_in(sent, painted)
            return sent.message_id or 0

        message_id = await self._as_first_answer(painted, respond)
        if message_id is not None:
            self.made_a_message = True
            return self._shown(message_id, painted, private)
        await self.acknowledge(with_new_message=True, private=private)
        placeholder, self._placeholder = self._placeholder, None
        if placeholder is private:
            message_id = await self._edit_original(painted, replaceable)
            if message_id is not None:
                self.made_a_message = True
                return self._shown(message_id, painted, private)
            await interaction.delete_original_response()  # A repeat of the tap overtook it.
            return None
        if placeholder is not None:
            # It is public and this is not, or the reverse. A follow-up would take its place, and its readers.
            await interaction.edit_original_response(content="…")

        async def follow_up() -> int:
            payload = painted.for_sending(private)
            return int((await interaction.followup.send(ephemeral=private, wait=True, **payload)).id)

        # A follow-up has no nonce, so a second try could post it twice. Only a private one is worth that.
        message_id = await self._upload(painted, replaceable, follow_up, TRIES if private else 1)
        if placeholder is not None:
            await interaction.delete_original_response()
        was_on_a_panel = interaction.message and interaction.message.flags.ephemeral
        if message_id is not None and not self.made_a_message and not was_on_a_panel:
            interaction.extras[FOLLOW_UP] = message_id
        if message_id is not None and self.shown_in is None:
            self.shown_in, self._shown_in_a_follow_up = message_id, True
        return message_id

    async def edit(self, screen: Screen, replaceable: bool = False) -> None:
        """Edit the private message that was tapped."""
        assert self._interaction.message
        message_id = self._interaction.message.id
        painted = await self._app.painter.paint(screen, editing=message_id)
        lost_its_picture = False

        async def respond() -> int | None:
            nonlocal lost_its_picture
            whole = await self._app.painter.try_edit(painted, self._interaction.response.edit_message)
            lost_its_picture = not whole and painted.kept is not None
            return message_id if whole else None

        try:
            if await self._as_first_answer(painted, respond) is None:
                await self.acknowledge()
                if lost_its_picture:
                    painted = await self._app.painter.paint(screen)
                if await self._edit_original(painted, replaceable) is None:
                    return
        except codes.ANY_FAILURE as error:
            if isinstance(error, discord.HTTPException) and error.code == codes.UNKNOWN_MESSAGE:
                await self.acknowledge()  # The panel has gone, as with the first half of a double tap.
                return
            # The move is saved, so the panel must not stay stale. An earlier tap's token can still edit it.
            earlier = self._app.sender.tokens.take(message_id) if lost_contact(error) else None
            if earlier is None:
                raise
            self._acknowledged = True
            await self._app.sender.edit_through(earlier, screen, message_id)
        else:
            self._shown(message_id, painted, private=True)

    async def revise(self, screen: Screen, private: bool) -> None:
        """Edit what `send` or `edit` has shown, unless a later tap has shown something else there."""
        assert self.shown_in is not None
        painted = await self._app.painter.paint(screen)
        if self._app.sender.tokens.has_another(self.shown_in, self._interaction):
            return
        if self._shown_in_a_follow_up:
            await self._edit_by(partial(self._interaction.followup.edit_message, self.shown_in), painted)
        else:
            await self._edit_by(self._interaction.edit_original_response, painted)
            self._shown(self.shown_in, painted, private)

    async def _as_first_answer(
        self, painted: Painted, respond: Callable[[], Awaitable[int | None]]
    ) -> int | None:
        """Answer in one round trip if the line is quick enough. Return None if it must acknowledge first."""
        async with self._first_answer:
            uplink, left = self._app.uplink, PATIENCE - self.seconds
            if (
                self.answered
                or left <= 0
                or not uplink.would_arrive_within(painted.size, LIKELY_SECONDS - self.seconds)
            ):
                return None
            # If it arrives after all, the acknowledgment finds that out, and the edit only repeats it.
            with suppress(*codes.OUT_OF_REACH):
                async with (
                    asyncio.timeout(left if painted.size else TRY_SECONDS),
                    uplink.carrying(painted.size, painted.screen.urgency),
                ):
                    return await respond()
        return None

    async def _edit_original(self, painted: Painted, replaceable: bool) -> int | None:
        return await self._edit_by(self._interaction.edit_original_response, painted, replaceable)

    async def _edit_by(
        self, request: Callable[..., Awaitable[discord.Message]], painted: Painted, replaceable: bool = False
    ) -> int | None:
        async def edit() -> int:
            return (await self._app.painter.edit(painted, request)).id

        return await self._upload(painted, replaceable, edit, TRIES)

    async def _upload(
        self, painted: Painted, replaceable: bool, request: Callable[[], Awaitable[int]], tries: int
    ) -> int | None:
        for tries_left in reversed(range(tries)):
            try:
                async with self._app.uplink.carrying(painted.size, painted.screen.urgency) as waited:
                    if replaceable and self.repeated() and (waited or tries_left < tries - 1):
                        raise _Overtaken
                    async with asyncio.timeout(TRY_SECONDS + painted.size / SLOWEST_UPLOAD):
                        return await request()
            except _Overtaken:
                break
            except codes.ANY_FAILURE as error:
                refused = isinstance(error, discord.HTTPException) and not codes.may_pass(error)
                if refused or isinstance(error, discord.RateLimited) or not tries_left:
                    raise
                await asyncio.sleep(1)
        return None

    def _shown(self, message_id: int, painted: Painted, private: bool) -> int:
        self.shown_in, self._shown_in_a_follow_up = message_id, False
        if private and any(painted.screen.rows):
            self._app.sender.tokens.keep(message_id, self._interaction)
        return message_id


class _Overtaken(Exception):
    """Raised when a newer picture replaces one that is waiting to be uploaded."""


def lost_contact(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return codes.may_pass(error) or error.code in (*codes.ANSWER_IMPOSSIBLE, codes.UNKNOWN_MESSAGE)
    return isinstance(error, ConnectionError | TimeoutError | aiohttp.ClientError | discord.RateLimited)
