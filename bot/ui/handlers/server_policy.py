"""What a server's moderators have chosen: showing it, and holding new tables to it."""

import discord
from discord import ButtonStyle

from bot import locales
from bot.errors import Refusal
from bot.service import servers
from bot.service.table import Location, Pace
from bot.store.servers import Server
from bot.ui import fit, permissions, words
from bot.ui.components import ActionRow, Button, Choice, Menu, Screen, lines, sentences
from bot.ui.hooks import SETTING_LINE, SettingLine
from bot.ui.ids import ButtonId, CoreVerb, outdated
from bot.ui.reply import Reply
from bot.ui.screens import time_zone
from render.words.formats import listed
from rules.language import _
from rules.modes import Mode

MOST_WARNINGS = 5  # More would not fit in the message.


async def require_allowed(reply: Reply, location: Location) -> Server:
    server = await servers.settings_of(reply.service, location.guild_id)
    if server.channels and _with_parents(reply, location.channel_id).isdisjoint(server.channels):
        told = _("This server keeps Sagrada to {channels}. Use `/sagrada new` there.")
        raise Refusal(told.format(channels=_channels(server)))
    return server


async def show_settings(reply: Reply) -> None:
    """Show all the server's settings, as every command that changes one does."""
    server, added = await _settings(reply)
    defaults = _("**Default mode and pace:** {mode}, {pace}")
    where = _("**Tables open in:** {channels}") if server.channels else _("**Tables open in:** any channel")
    in_thread = _("**Games are played in:** a thread each")
    spoken = server.language or locales.SOURCE
    suggested = _suggested_language(reply)
    names = locales.choices()
    text = lines(
        _("**Sagrada in this server**"),
        _("**Tables speak:** {language}").format(language=names.get(spoken, names[locales.SOURCE])),
        _("**Time zone:** {zone}").format(zone=words.plain(time_zone.name(server.zone or "UTC"), 80)),
        where.format(channels=_channels(server)),
        in_thread if server.in_thread else _("**Games are played in:** the channel itself"),
        defaults.format(mode=_(words.MODES[Mode(server.mode)]), pace=_(words.PACES[Pace(server.pace)])),
        *(line.text for line in added),
        *await warnings(reply),
        sentences("-#", *(line.how_to_change for line in added), _("Open games keep their other settings.")),
    )
    target = ButtonId(CoreVerb.SERVER_LANGUAGE)
    choices = [Choice(name, key, chosen=key == spoken, emoji="🌐") for key, name in names.items()]
    zone = Button(_("Time zone"), ButtonId(CoreVerb.TIME_ZONE), emoji="🕒")
    rows: list[ActionRow] = [
        Menu(_("Language"), target, choices),
        *fit.rows([zone, *(line.button for line in added if line.button)]),
    ]
    if not server.language and suggested != spoken:
        text = lines(
            text, _("🌐 Discord suggests **{language}** for this server.").format(language=names[suggested])
        )
        label = _("Switch to {language}").format(language=names[suggested])
        rows.insert(0, [Button(label, target._replace(key=suggested), ButtonStyle.primary)])
    await reply.show(Screen(text, rows))


def _suggested_language(reply: Reply) -> str:
    """Return the server's language on Discord, or else the moderator's.

    Only a community server has a locale of its own. Discord reports English for any other.
    """
    guild = reply.interaction.guild
    known = (guild and guild.preferred_locale, reply.interaction.locale)
    found = (locales.choice_for(each.value) for each in known if each)
    return next((each for each in found if each != locales.SOURCE), locales.SOURCE)


async def on_server_language(reply: Reply, tap: ButtonId) -> None:
    reply.require_manager()
    language = tap.key or reply.value
    if language not in locales.choices():
        raise outdated()
    guild_id = reply.actor.guild_id
    await servers.change(reply.service, guild_id, lambda server: server._replace(language=language))
    await show_settings(reply)


async def warnings(reply: Reply) -> list[str]:
    """Return a warning for each channel in the settings where the bot lacks a permission."""
    server, added = await _settings(reply)
    guild = reply.interaction.guild
    found = []
    for channel_id in dict.fromkeys(filter(None, [*(line.channel_id for line in added), *server.channels])):
        channel = guild.get_channel(channel_id) if guild else None
        if not (guild and guild.me and channel):
            continue
        threads = server.in_thread and channel_id in server.channels
        needed = permissions.needed_in(channel, threads)
        names = permissions.lacking(channel.permissions_for(guild.me), needed)
        if names:
            told = _("⚠️ In {channel} I lack {permissions}.")
            found.append(
                told.format(channel=words.channel(channel_id), permissions=permissions.in_bold(names))
            )
    return found[:MOST_WARNINGS]


async def _settings(reply: Reply) -> tuple[Server, list[SettingLine]]:
    guild_id = reply.location.guild_id
    assert guild_id
    added = await reply.hooks.tell(SETTING_LINE, reply.service, guild_id)
    return await servers.settings_of(reply.service, guild_id), added


def _channels(server: Server) -> str:
    return listed(map(words.channel, server.channels))


def _with_parents(reply: Reply, channel_id: int) -> set[int | None]:
    """Return the ids of a channel or thread, and of the channel and category that it is in."""
    client = reply.interaction.client
    found = {channel_id, None}
    here = channel_id == reply.location.channel_id  # Only the interaction knows an archived thread.
    channel = reply.interaction.channel if here else client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        found.add(channel.parent_id)
        channel = client.get_channel(channel.parent_id)
    return found | {getattr(channel, "category_id", None)}
