"""Answers the commands that change a server's settings."""

from bot.errors import Refusal
from bot.features.admin.service import settings
from bot.service import servers
from bot.service.core import Service
from bot.store.servers import Server
from bot.ui import words
from bot.ui.handlers import server_policy
from bot.ui.hooks import SettingLine
from bot.ui.reply import Reply
from rules.language import _


async def describe_setting(service: Service, guild_id: int) -> SettingLine:
    """Say how to change the settings that the core lists, and warn if the zone that it names is a guess."""
    told = ""
    if not (await servers.settings_of(service, guild_id)).zone:
        told = _("🕒 Nobody has chosen a time zone, so days and months follow UTC. Tap **Time zone**.")
    return SettingLine(told, _("`/sagrada-admin channels` and `defaults` set up tables."))


async def set_defaults(reply: Reply, mode: str | None, pace: str | None, play_in: str | None) -> None:
    def changed(server: Server) -> Server:
        in_thread = play_in == "thread" if play_in else server.in_thread
        return server._replace(mode=mode or server.mode, pace=pace or server.pace, in_thread=in_thread)

    await servers.change(reply.service, reply.actor.guild_id, changed)
    await server_policy.show_settings(reply)


async def set_channels(reply: Reply, allow: int | None, remove: int | None, anywhere: bool) -> None:
    def changed(server: Server) -> Server:
        if anywhere and allow:
            raise Refusal(_("Give `anywhere` or `allow`, not both."))
        if remove and remove not in server.channels:
            told = _("{channel} isn't on the list. To keep tables out of it, `allow` other channels.")
            raise Refusal(told.format(channel=words.channel(remove)))
        if anywhere:
            return server._replace(channels=())
        server = settings.without(server, remove) if remove else server
        return settings.allowing(server, allow) if allow else server

    await servers.change(reply.service, reply.actor.guild_id, changed)
    await server_policy.show_settings(reply)
