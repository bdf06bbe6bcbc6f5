"""What the bot needs to be allowed, and the link that asks for it."""

import discord

from bot.ui.words import listed

TO_PLAY = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
FOR_THREADS = {
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
    "read_message_history": "Read Message History",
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
    return [NEEDED[flag] for flag in needed if not getattr(granted, flag)]


def ask_for(names: list[str]) -> str:
    return f"Ask a moderator to give me {listed([f'**{name}**' for name in names])} in this channel."
