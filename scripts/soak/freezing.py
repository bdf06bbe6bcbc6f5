"""Turning a soak's database into one for tests/frozen.

The soak plays everything to its end. This adds what it leaves out, and stops with a game of each kind open.
"""

import asyncio
import random
from zoneinfo import ZoneInfo

from bot.features.away import service as away
from bot.features.box.service import collection, workshop
from bot.features.imports.service.importing import Imports
from bot.features.matchmaking.service import avoiding
from bot.features.rankings.service import ratings
from bot.service.core import Service
from bot.service.table import Actor, Person
from rules.pattern_reading import read_patterns
from scripts.loopback.game_night import GameNight
from scripts.loopback.process import Bot
from scripts.loopback.stored import service_on
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import Account, Message, snowflake
from scripts.soak.strangers import MatchedTable

TURNS, TAPS = 3, 8  # A game is left after this many turns, or a private one after this many taps.
PATTERN = "Lancet\n4\nG.2.Y\n.5.R.\n3.B.1\n.P.6."
PLAYS = b"Date,Ana,Ben,Oma\n2024-05-13,52,47,39\n2024-06-02,41,58,44\n"
NIGHT: dict[str, str | int] = {"name": "Frozen", "rounds": 2, "table_size": 2, "pace": "async"}


class Leftovers:
    """One more server, in which people begin things and don't finish them."""

    def __init__(self, bot: Bot, rng: random.Random) -> None:
        self._bot, self._discord, self._rng = bot, bot.discord, rng
        self._guild_id = self._discord.new_guild()
        self._moderator = Account(snowflake(), "Moderator", moderator=True)
        self._regulars = self._table(3)
        self._ana, self._ben, self._leaver = self._regulars.users

    async def make(self) -> None:
        self._discord.faults.failure_rate = self._discord.faults.delay_rate = 0
        self._discord.network.round_trip = self._discord.network.megabits = 0
        async with service_on(self._bot.database) as service:
            await self._import(service)
            pattern_id = await self._add_pattern(service)
            await avoiding.add(service, self._ana.id, Person(self._leaver.id, self._leaver.name))
            await away.go(service, self._ben.id, 3)
        async with self._bot:
            await self._play_alone(pattern_id)
            await self._play_together()
            await self._begin_a_night()
            await self._follow(self._leaver, "forget", "forget")
            await self._bot.stop()

    def _table(self, players: int) -> SimulatedTable:
        return SimulatedTable(self._discord, people(players, self._rng), self._rng, self._guild_id)

    @property
    def _actor(self) -> Actor:
        return Actor(self._guild_id, self._moderator.id, moderator=True)

    async def _import(self, service: Service) -> None:
        imports = Imports()
        found = await imports.preview(
            service, self._guild_id, ZoneInfo("UTC"), lambda: asyncio.sleep(0, PLAYS)
        )
        while question := found.findings.reading.question:
            await imports.read_again(service, found, {**found.sender.answers, question.key: question.chosen})
        members = (Person(user.id, user.name) for user in (self._ana, self._leaver))
        found.picked = {name.key: member for name, member in zip(found.findings.names, members, strict=False)}
        found.rated = True
        assert await imports.run(service, self._actor, self._regulars.channel.id, found)
        await ratings.catch_up(service.database)

    async def _add_pattern(self, service: Service) -> int:
        designs = await workshop.add(service, self._moderator.id, read_patterns(PATTERN))
        await collection.offer(service, self._actor, designs)
        return designs[0].id

    async def _follow(self, user: Account, command: str, *verbs: str) -> Message:
        """Type a command, and then tap a button of each answer."""
        shown = await self._regulars.command(user, self._regulars.channel, command)
        for verb in verbs:
            assert shown
            shown = (await self._regulars.tap(user, shown, shown.buttons(verb)[0])).shown
        assert shown
        return shown

    async def _tap_on(self, user: Account, panel: Message | None, taps: int = TAPS) -> None:
        for _ in range(taps):
            if panel and panel.buttons("do"):
                panel = (
                    await self._regulars.tap(user, panel, self._regulars.pick(panel.buttons("do")))
                ).shown

    async def _play_alone(self, pattern_id: int) -> None:
        ana = self._ana
        for user in (self._ben, self._leaver):
            await self._tap_on(user, await self._follow(user, "daily"), taps=200)
        for way in (["daily"], ["solo"], ["play", "practice"]):
            await self._tap_on(ana, await self._follow(ana, *way))
        await self._follow(ana, "campaign", "glaze")
        shelf = await self._follow(self._moderator, "patterns")
        trial = await self._regulars.tap(self._moderator, shelf, f"pattern-try:{pattern_id}:0:")
        await self._tap_on(self._moderator, trial.shown)

    async def _play_together(self) -> None:
        match = MatchedTable(self._discord, people(2, self._rng), self._rng, self._guild_id, timed=False)
        paused = self._table(2)
        for table, mode in ((self._regulars, "classic"), (paused, "expansion"), (match, "wheels")):
            await table.open(mode=mode, pace="async")
            while table.turn <= TURNS and not table.finished:
                await table.act()
                await table.look_again()
        await paused.command(paused.users[0], paused.channel, "pause", game=str(paused.game_id))
        await self._follow(self._ben, "new")
        await self._follow(self._moderator, "play", "seek")

    async def _begin_a_night(self) -> None:
        def lay_table(users: list[Account], guild_id: int) -> SimulatedTable:
            return SimulatedTable(self._discord, users, self._rng, guild_id)

        night = GameNight(self._discord, people(4, self._rng), NIGHT, lay_table)
        organizing = asyncio.create_task(night.run())
        while len(night.tables) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        organizing.cancel()
