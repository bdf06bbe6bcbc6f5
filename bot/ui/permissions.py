"""What the bot needs to be allowed, and the link that asks for it."""

from collections.abc import Iterable

import discord

from render.words.formats import listed
from rules.language import N_, _

TO_PLAY = {
    # Translators: These are Discord's own names for its permissions.
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}
FOR_THREADS = {
    "create_public_threads": N_("Create Public Threads"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "read_message_history": N_("Read Message History"),
}
NEEDED = TO_PLAY | FOR_THREADS


def invite_link(application_id: int) -> str:
    wanted = discord.Permissions(**dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(
        application_id, permissions=wanted, scopes=("bot", "applications.commands")
    )


def missing(granted: discord.Permissions, in_thread: bool) -> list[str]:
    """The names of the permissions without which a game can't be posted in such a place."""
    needed = list(TO_PLAY)
    if in_thread:
        needed[needed.index("send_messages")] = "send_messages_in_threads"
    return lacking(granted, needed)


def lacking(granted: discord.Permissions, flags: Iterable[str]) -> list[str]:
    return [_(NEEDED[flag]) for flag in flags if not getattr(granted, flag)]


def in_bold(names: Iterable[str]) -> str:
    return listed(f"**{name}**" for name in names)


def ask_for(names: list[str]) -> str:
    return _("Ask a moderator to give me {permissions} in this channel.").format(permissions=in_bold(names))
