"""The self-test's checks. Each does for real one thing that a game does, and reads back the result."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord

from bot.features.admin.screens import report
from bot.features.admin.screens.self_test import sample_picture
from bot.features.admin.service.self_test import Check, Finding
from bot.locales import language_for
from bot.store.messages import PostedMessage
from bot.store.servers import Server
from bot.ui import codes, dice_faces, painter, permissions
from bot.ui.components import Screen
from bot.ui.publishing import threads
from bot.ui.reply import Reply
from render.words.formats import listed
from render.words.text import titled
from rules.language import _


class Checks:
    """Runs the checks that need no help, and collects both their findings and a line about each."""

    def __init__(self, reply: Reply, server: Server) -> None:
        self._reply = reply
        self._server = server
        self._sender = reply.app.sender
        self._granted = reply.interaction.app_permissions
        self._channel = reply.interaction.channel
        self._identity = f"self-test/{reply.interaction.id}"
        self._posted: PostedMessage | None = None
        self._edited: discord.Message | None = None
        self.thread_id: int | None = None
        self.findings: dict[Check, Finding] = {}
        self.lines: list[str] = []
        self.needs_mending = False

    async def run(self) -> None:
        await self._check_pictures()
        await self._check_thread()
        await self._check_private_thread()
        await self._check(Check.DM, _("Send you a DM"), self._send_dm, in_public=False)
        await self._check_emojis()

    async def _check_pictures(self) -> None:
        missing = permissions.missing(self._granted, self._channel)
        await self._check(Check.POST, _("Post a picture"), self._post, missing)
        if self._posted is None:
            self._skip(_("Edit it"), _("there is no picture to edit."))
            return
        await self._check(Check.EDIT, _("Edit it"), self._edit)
        if self._edited is None:
            return
        finding = await _keeps_picture(self._edited, self._edit_text)
        self.findings[Check.KEEP_IN_CHANNEL] = finding
        what = _("Keep its picture through an edit")
        if finding.passed:
            self.lines.append(f"✅ {what}")
        elif finding.passed is None:
            self._skip(what, _("I couldn't tell."))
        else:
            self._skip(what, _("Discord drops it, so I will upload it again each time."))

    async def _check_thread(self) -> None:
        what = _("Open a thread")
        missing = permissions.lacking(self._granted, permissions.FOR_THREADS)
        if not permissions.can_have_threads(self._channel) or not self._server.in_thread:
            self._skip(what, _("games started here need none."))
        elif self._posted or missing:
            await self._check(Check.THREAD, what, self._open_thread, missing)
        else:
            self._skip(what, _("there is no picture to open it on."))

    async def _check_private_thread(self) -> None:
        what = _("Add you to a private thread")
        missing = permissions.lacking(
            self._granted, permissions.FOR_THREADS | permissions.FOR_PRIVATE_THREADS
        )
        if not isinstance(self._channel, discord.TextChannel) or self._channel.is_news():
            self._skip(what, _("games started here need none."))
        elif missing:
            told = _("I lack {permissions}, but only events with `same_deal` need a private thread.")
            self._skip(what, told.format(permissions=permissions.in_bold(missing)))
        else:
            await self._check(Check.PRIVATE_THREAD, what, self._open_private_thread)

    async def _check_emojis(self) -> None:
        total = len(dice_faces.ART)
        try:
            emojis = await self._sender.client.fetch_application_emojis()
        except codes.ANY_FAILURE as error:
            self.findings[Check.EMOJIS] = Finding(None, report.reason(error))
            return
        count = total - len(dice_faces.missing_among(emojis))
        self.findings[Check.EMOJIS] = Finding(count == total, f"{count}/{total}")
        what = _("The dice's emojis ({uploaded} of {total})").format(uploaded=count, total=total)
        if count == total:
            self.lines.append(f"✅ {what}")
        else:
            self._skip(what, _("squares and digits serve until I have uploaded them all."))

    async def _check(
        self,
        check: Check,
        what: str,
        do: Callable[[], Awaitable[None]],
        missing: Sequence[str] = (),
        in_public: bool = True,
    ) -> None:
        """Run a check, unless a permission is `missing`: Discord blocks an address that it often refuses."""
        if missing:
            self._fail(check, what, _give_me(missing), report.NO_PERMISSION)
            return
        language = language_for(self._server.language) if in_public else self._reply.language
        try:
            with self._sender.addressing(language, guild_id=self._reply.location.guild_id):
                await do()
        except codes.ANY_FAILURE as error:
            self._fail(check, what, self._cure(check, error), report.reason(error))
        except threads.NoRoom:
            self._skip(what, _("I couldn't tell."))
        else:
            self.findings[check] = Finding(True)
            self.lines.append(f"✅ {what}")

    def _cure(self, check: Check, error: Exception) -> str:
        """Say what to do. If a private thread is denied despite the usual permissions, one more may help."""
        denied = isinstance(error, discord.HTTPException) and error.code in codes.DENIED
        if check is Check.PRIVATE_THREAD and denied and not self._granted.manage_threads:
            # Translators: This is Discord's own name for the permission.
            return _give_me([_("Manage Threads")])
        return cure_for(error, self._channel)

    def _fail(self, check: Check, what: str, cure: str, detail: str) -> None:
        self.needs_mending = True
        self.findings[check] = Finding(False, detail)
        self.lines.append(titled(f"❌ {what}", cure))

    def _skip(self, what: str, why: str) -> None:
        self.lines.append(titled(f"➖ {what}", why))

    async def _post(self) -> None:
        screen = Screen(_("**Sagrada self-test**"), draw=sample_picture(0))
        self._posted = await self._sender.send(self._reply.location.channel_id, screen, self._identity)

    async def _edit(self) -> None:
        assert self._posted
        screen = Screen(_("**Sagrada self-test** · edited. You may delete this."), draw=sample_picture(1))
        painted = await self._reply.app.painter.paint(screen)
        await self._sender.wait_for_turn()
        self._edited = await self._reply.app.painter.edit(painted, self._sender.partial(self._posted).edit)

    async def _edit_text(self, message: discord.Message) -> discord.Message:
        await self._sender.wait_for_turn()
        edited = await message.edit(content=message.content, attachments=message.attachments)
        return await edited.fetch() if self._granted.read_message_history else edited

    async def _open_thread(self) -> None:
        assert self._posted
        thread_id = await threads.open_public(
            self._sender, self._reply.actor.guild_id, self._posted, _("Sagrada · self-test")
        )
        await self._post_in(thread_id)
        self.thread_id = thread_id

    async def _open_private_thread(self) -> None:
        reply = self._reply
        thread_id = await threads.open_private(
            self._sender,
            reply.actor.guild_id,
            reply.location.channel_id,
            _("Sagrada · self-test"),
            [reply.user_id],
        )
        await self._post_in(thread_id)
        thread = await self._sender.client.fetch_channel(thread_id)
        assert isinstance(thread, discord.Thread)
        await thread.fetch_member(reply.user_id)  # Discord refuses this if they are not in the thread.
        self.findings[Check.INVITES_OFF] = Finding(not thread.invitable)
        with suppress(discord.Forbidden):
            await thread.edit(archived=True)  # So the next run opens a new one, as each table does.

    async def _post_in(self, thread_id: int) -> None:
        screen = Screen(_("**Sagrada self-test** · I can post in threads."))
        await self._sender.send(thread_id, screen, self._identity)

    async def _send_dm(self) -> None:
        inbox = await self._sender.open_dm(self._reply.user_id)
        await self._sender.send(inbox, Screen(_("**Sagrada self-test** · DMs reach you.")), self._identity)


async def tap_keeps_picture(reply: Reply) -> Finding:
    """Answer a tap with an edit that keeps the tapped message's picture, and see whether it did."""
    interaction = reply.interaction
    if interaction.message is None or interaction.response.is_done():
        return Finding(None)

    async def edit(message: discord.Message) -> discord.Message:
        await interaction.response.edit_message(content=message.content, attachments=message.attachments)
        return await interaction.original_response()

    return await _keeps_picture(interaction.message, edit)


async def _keeps_picture(
    message: discord.Message, edit: Callable[[discord.Message], Awaitable[discord.Message]]
) -> Finding:
    """Find out whether an edit keeps the message's picture.

    A failure changes how every server gets its pictures, so only a refusal about attachments counts as one.
    """
    if not message.attachments:
        return Finding(None)
    try:
        stored = await edit(message)
    except codes.ANY_FAILURE as error:
        passed = False if painter.is_about_attachments(error) else None
        return Finding(passed, report.reason(error))
    return Finding(bool(stored.attachments))


def _give_me(names: Sequence[str]) -> str:
    return _("give me {permissions} in this channel.").format(permissions=permissions.in_bold(names))


def cure_for(error: Exception, channel: object) -> str:
    """Tell a moderator what to do about a failed request. The words follow a colon."""
    if not isinstance(error, discord.HTTPException):
        return _("Discord was out of reach. Try again in a moment.")
    if error.code in codes.DMS_CLOSED:
        return _(
            "your DMs are closed. Allow them in this server's Privacy Settings, or use **My view**, "
            "which shows the same."
        )
    if error.code == codes.AUTOMOD:
        return _("AutoMod blocked it. Exempt my role from that rule.")
    if error.code in codes.DENIED:
        needed = listed(map(_, permissions.needed_in(channel, threads=True).values()))
        return _("Discord denied it. I need {permissions} here.").format(permissions=needed)
    told = _("Discord answered {status}, code {code}. Try again, or in a plain text channel.")
    return told.format(status=error.status, code=error.code)
