"""The Discord client. It connects, passes Discord's events on, and looks each second for what is due."""

import logging
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress

import discord
from discord.ext import commands, tasks

from bot import locales, wiring
from bot.cogs.sync import CommandSync
from bot.cogs.tree import Tree, mount
from bot.computer.worker import ComputerWorker
from bot.drawing import Studio
from bot.service import game_messages, game_timer, recovery
from bot.service.core import STARTING
from bot.service.runners import logged
from bot.settings import Settings
from bot.store.database import Database
from bot.ui import codes, permissions, router
from bot.ui.app import App, Routine
from bot.ui.contact import Contact
from bot.ui.hooks import CHANNEL_DELETED, MESSAGE_DELETED, ROLE_DELETED, SERVERS_CHANGED
from bot.ui.shards import HEARTBEAT_SECONDS, Shards
from rules.chance import Chance, SystemChance
from rules.language import understand

log = logging.getLogger(__name__)


class SagradaBot(commands.AutoShardedBot):
    app: App

    def __init__(
        self,
        settings: Settings,
        *,
        now: Callable[[], float] = time.time,
        chance: Chance | None = None,
        computer: ComputerWorker | None = None,
        studio: Studio | None = None,
        shard_count: int | None = None,
    ) -> None:
        understand(locales.translated)
        self._contact = Contact()
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            # Message events tell us when a turn message is deleted. Neither intent is privileged.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=shard_count,
            http_trace=self._contact.trace,
        )
        self.features = [*wiring.build_features(), wiring.asking_discord(self)]
        self.logged_in: Callable[[], None] = lambda: None
        self._settings = settings
        self._now = now
        self._chance = chance or SystemChance()
        self._computer = computer or ComputerWorker()
        self._cleanup = AsyncExitStack()
        # A studio that is given may outlive this bot, so its giver closes it.
        self._studio = studio or self._cleanup.enter_context(closing(Studio()))
        self._probe = Routine("Trying Discord", 3, _try_discord)
        self._sync = Routine("Syncing the commands", 10, CommandSync(self.tree).attempt)

    async def setup_hook(self) -> None:
        self.logged_in()
        database = await Database.open(self._settings.database)
        self._cleanup.push_async_callback(database.close)
        self._cleanup.callback(self._computer.close)
        service = wiring.build_service(
            self.features, database, self._settings, self._now, self._chance, self._computer
        )
        await service.uptime.start(self._now())
        await service.fallbacks.load()
        await recovery.bring_back_games(service)
        await service.hooks.tell(STARTING, service)

        self.app = wiring.build_app(self.features, self, service, self._studio)
        self._shards = Shards(service.uptime)
        self._cleanup.push_async_callback(self.app.background.close)
        for routine in (*self.app.routines, self._probe, self._sync):
            self._cleanup.push_async_callback(routine.close)
        self._cleanup.push_async_callback(self.app.arrivals.close)
        await self.mount_commands()
        self._sync.ensure(self.app)
        self._cleanup.callback(self.serve_what_is_due.cancel)
        self.serve_what_is_due.start()
        log.info("Invite me with %s", permissions.invite_link(self.application_id or 0))

    async def mount_commands(self) -> None:
        mount(self.tree, [cog for feature in self.features for cog in feature.cogs])

    async def close(self) -> None:
        await self._cleanup.aclose()
        await super().close()

    @tasks.loop(seconds=1)
    async def serve_what_is_due(self) -> None:
        with logged("Looking for what is due"):
            listening = self.is_ready() and not self._shards.down
            if listening:
                self._shards.listen(self.latencies, self._now())
            connected = listening and not self._contact.failing
            await self.app.background.poll(connected)
            if connected:
                for routine in (*self.app.routines, self._sync):
                    routine.ensure(self.app)
            if self._contact.failing:
                self._probe.ensure(self.app)

    @property
    def in_contact(self) -> bool:
        """Tell whether taps can reach the bot now, and its answers can reach Discord."""
        if not self.is_ready() or self._shards.down or self._contact.failing:
            return False
        return self._now() - self.app.service.uptime.heard_at <= HEARTBEAT_SECONDS

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        shard_id = ((interaction.guild_id or 0) >> 22) % (self.shard_count or 1)
        self._shards.tapped(shard_id, self._now())
        await router.route(interaction)

    async def on_message(self, message: discord.Message) -> None:
        """Ignore it, as there are no text commands."""

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._message_deleted(event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            await self._message_deleted(message_id)

    async def _message_deleted(self, message_id: int) -> None:
        self.app.sender.deleted.append(message_id)
        service = self.app.service
        await self.app.arrivals.handle(lambda: service.hooks.tell(MESSAGE_DELETED, service, message_id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.app.arrivals.handle(game_messages.thread_deleted, self.app.service, event.thread_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        service, ids = self.app.service, (channel.guild.id, channel.id)
        await self.app.arrivals.handle(lambda: service.hooks.tell(CHANNEL_DELETED, service, *ids))

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        service, ids = self.app.service, (role.guild.id, role.id)
        await self.app.arrivals.handle(lambda: service.hooks.tell(ROLE_DELETED, service, *ids))

    async def on_ready(self) -> None:
        for guild in self.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.app.service.uptime.unavailable_since.setdefault(guild.id, self._now())

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.app.service.hooks.ask(SERVERS_CHANGED)
        await self.app.arrivals.handle(game_timer.server_is_back, self.app.service, guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d, %r. Servers: %d", guild.id, guild.name, len(self.guilds))
        await self.on_guild_available(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Left server %d, %r. Servers: %d", guild.id, guild.name, len(self.guilds))
        await self.on_guild_available(guild)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards.connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards.disconnected(shard_id, self._now())

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards.resumed(shard_id)


async def _try_discord(app: App) -> None:
    """Make a request, as a bot with nothing to send would never learn that an outage is over."""
    with suppress(*codes.ANY_FAILURE):
        await app.client.application_info()
