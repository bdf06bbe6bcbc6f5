"""The Discord client: it wires the parts together, and runs the one loop that serves what is due."""

import hashlib
import json
import logging
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cogs import ADMIN_COGS, PLAYER_COGS
from bot.errors import Refusal
from bot.service import chores, drafts, outbox, ratings, servers
from bot.service.core import Service
from bot.service.game import Game
from bot.service.limits import TapLimits
from bot.service.retention import Retention
from bot.service.thinker import Thinker
from bot.service.workers import PerGame, Routine, logged
from bot.settings import Settings
from bot.store import installation
from bot.store.database import Database
from bot.ui import admin, permissions, router
from bot.ui.publishing.courier import Courier
from bot.ui.publishing.herald import Herald
from bot.ui.publishing.publisher import Publisher
from bot.ui.reply import App, Reply, answer
from bot.ui.screen import Painter
from rules.chance import Chance, SystemChance

log = logging.getLogger(__name__)

CLOSING_SECONDS = 2


class Tree(app_commands.CommandTree):
    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        return await admin.admits(interaction)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Only what fails before a command's own boundary comes here."""

        async def explain(reply: Reply) -> None:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error
            raise Refusal(
                "I couldn't make sense of that command. Type it afresh, picking from Discord's lists."
            )

        await answer(interaction, explain)


class SagradaBot(commands.AutoShardedBot):
    app: App

    def __init__(
        self,
        settings: Settings,
        *,
        now: Callable[[], float] = time.time,
        chance: Chance | None = None,
        thinker: Thinker | None = None,
        shard_count: int | None = None,
        sandbox: bool = False,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            # Message events tell us when a turn message is deleted. Neither intent is privileged.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=shard_count,
        )
        self._make_service = partial(
            Service, settings=settings, now=now, chance=chance or SystemChance(), thinker=thinker or Thinker()
        )
        self._settings, self._sandbox = settings, sandbox
        self._cleanup = AsyncExitStack()
        self._shards_down: set[int] = set()

    async def setup_hook(self) -> None:
        database = await Database.open(self._settings.database)
        self._cleanup.push_async_callback(database.close)
        service = self._make_service(database)
        painter = Painter(boxed_pictures=self._sandbox)
        courier = Courier(self, painter, self._settings.requests_per_second)
        limits = TapLimits(self._settings.taps_per_second)
        self.app = App(service, painter, courier, limits, threads=not self._sandbox)
        self._publisher = Publisher(service, courier)
        self._publishing = PerGame(self._publisher.publish)
        self._chores = PerGame(partial(chores.serve, service))
        self._routines = [
            Routine("Posting podiums", 10, Herald(service, courier).make_round),
            Routine("Redoing ratings", 5, partial(ratings.catch_up, database)),
            Routine("Pruning drafts", 3600, partial(drafts.prune, service)),
        ]
        self._retention = Retention(service, lambda: (guild.id for guild in self.guilds))
        service.on_change = self._after_change
        self._cleanup.callback(painter.close)
        self._cleanup.callback(service.thinker.close)
        self._cleanup.push_async_callback(self._publishing.close, CLOSING_SECONDS)
        self._cleanup.push_async_callback(self._chores.close, 0)
        for routine in self._routines:
            self._cleanup.push_async_callback(routine.close)
        self._cleanup.callback(self.serve_what_is_due.cancel)

        await service.uptime.start(service.now())
        await self.mount_commands()
        await self._sync_commands(database)
        self.serve_what_is_due.start()
        log.info("Invite me with %s", permissions.invite_link(self.application_id or 0))

    async def close(self) -> None:
        await self._cleanup.aclose()
        await super().close()

    async def mount_commands(self) -> None:
        anywhere = app_commands.AppCommandContext(guild=True, dm_channel=True)
        players = app_commands.Group(name="sagrada", description="Play Sagrada", allowed_contexts=anywhere)
        admins = app_commands.Group(
            name=admin.GROUP,
            description="Set Sagrada up for this server",
            guild_only=True,
            default_permissions=discord.Permissions(manage_guild=True),
        )
        for group, kinds in ((players, PLAYER_COGS), (admins, ADMIN_COGS)):
            for kind in kinds:
                await self.add_cog(cog := kind())
                # discord.py can't spread one group over several cogs, so move each command into it.
                for command in cog.get_app_commands():
                    self.tree.remove_command(command.name)
                    group.add_command(command)
            if group.commands:
                self.tree.add_command(group)

    async def _sync_commands(self, database: Database) -> None:
        """Only on change: Discord rations syncs."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, ours], sort_keys=True).encode()).hexdigest()
        async with database.reading() as db:
            synced = await installation.get(db, "commands") == digest
        if not synced or len(await self.tree.fetch_commands()) != len(ours):
            await self.tree.sync()
            async with database.transaction() as db:
                await installation.put(db, "commands", digest)
            log.info("Synced the slash commands")

    def _after_change(self, game: Game, messages_due: bool) -> None:
        if messages_due:
            self._publishing.request(game.id)
        if chores.is_due(game, self.app.service.now()):
            self._chores.request(game.id)

    @tasks.loop(seconds=1)
    async def serve_what_is_due(self) -> None:
        service = self.app.service
        with logged("Looking for what is due"):
            # While players can't reach us, or their moves can't be saved, no clock runs out.
            if self.is_ready() and not self._shards_down:
                await service.uptime.beat(service.now())
                for game_id in await chores.games_due(service):
                    self._chores.ensure(game_id)
                await self._retention.serve()
            for game_id in await outbox.games_due(service):
                self._publishing.ensure(game_id)
            for routine in self._routines:
                routine.ensure(service.now())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await router.route(interaction)

    async def on_message(self, message: discord.Message) -> None:
        """There are no text commands."""

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._publisher.message_deleted(event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            await self._publisher.message_deleted(message_id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await outbox.thread_deleted(self.app.service, event.thread_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await servers.channel_deleted(self.app.service, channel.guild.id, channel.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._retention.look_soon()

    on_guild_available = on_guild_remove = on_guild_join

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
