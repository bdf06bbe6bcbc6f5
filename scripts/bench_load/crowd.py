"""Many tables, each playing a turn at a steady beat."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scripts.bench_load.meters import cpu_of_each
from scripts.bench_load.seeding import GAMES_A_SERVER, PLAYERS
from scripts.loopback.answers import would_end_turn
from scripts.loopback.process import UNLIMITED, Bot
from scripts.loopback.server import Discord
from scripts.loopback.stored import service_on
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import Account, Interaction, Message

BEGUN_AT_ONCE = 40


class SteadyTable(SimulatedTable):
    """A table that begins a turn every `beat` seconds, or as soon after that as its message comes."""

    beat = 0.0
    pause = 0.0  # This is the average of the seconds between two taps.
    next_turn_at = 0.0
    stop_at = float("inf")

    def __init__(self, discord: Discord, users: Sequence[Account], rng: random.Random, guild_id: int) -> None:
        super().__init__(discord, users, rng, guild_id)
        # Each is the seconds from the tap that ends a turn to the next turn's message.
        self.handovers: list[float] = []
        self._ending_at: float | None = None

    def see(self, message: Message) -> None:
        if self._ending_at and not message.reader and message.buttons("pass"):
            self.handovers.append(time.monotonic() - self._ending_at)
            self._ending_at = None
        super().see(message)

    @property
    def uncollapsed(self) -> int:
        """Count the old turn messages that still have their buttons."""
        return max(0, sum(bool(message.buttons("pass")) for message in self.public.values()) - 1)

    async def begin(self, turns: int) -> None:
        """Open a classic game, and play this many turns. It has no clock, as it will wait for the others."""
        options: dict[str, str | int] = {"mode": "classic", "pace": "untimed"}
        if len(self.users) < PLAYERS:
            options |= {"computers": PLAYERS - len(self.users), "computer": "hard"}
        await self.open(**options)
        while not self.newest("pass") or self.last_ended_turn < turns:
            self._news.clear()
            await self.act()
            await self.look_again()

    async def take_turn(self, user: Account, message: Message) -> None:
        begin = max(self.next_turn_at, time.monotonic())
        self.next_turn_at = begin + self.beat
        if begin > self.stop_at:
            self.finished = True
            return
        await asyncio.sleep(begin - time.monotonic())
        await super().take_turn(user, message)

    async def tap(self, user: Account, message: Message, button: str) -> Interaction:
        if message.reader:
            await asyncio.sleep(self.pause * self.rng.uniform(0.5, 1.5))
        self._ending_at = time.monotonic() if would_end_turn(button) else None
        return await super().tap(user, message, button)


def lay_tables(discord: Discord, humans: Sequence[int], rng: random.Random) -> list[SteadyTable]:
    guilds = [discord.new_guild() for _ in range(0, len(humans), GAMES_A_SERVER)]
    return [
        SteadyTable(discord, people(count, rng), rng, guilds[at // GAMES_A_SERVER])
        for at, count in enumerate(humans)
    ]


async def begin_through_discord(bot: Bot, tables: Sequence[SteadyTable]) -> None:
    """Have the bot fill its own database, whatever its version, by playing each game's first turns."""
    places = asyncio.Semaphore(BEGUN_AT_ONCE)

    async def begin(table: SteadyTable) -> None:
        async with places, asyncio.timeout(300):
            await table.begin(table.rng.randint(0, PLAYERS))

    discord, network = bot.discord, bot.discord.network
    line = network.round_trip, network.megabits
    network.round_trip, network.megabits, discord.has_global_limit = 0, 0, False
    async with replace(bot, settings=UNLIMITED | {"SAGRADA_REQUESTS_PER_SECOND": "1000"}):
        await until_it_has_emojis(discord)
        await asyncio.gather(*map(begin, tables))
    (network.round_trip, network.megabits), discord.has_global_limit = line, True


async def until_it_has_emojis(discord: Discord) -> None:
    """Wait until a bot that has just started has fetched its emojis, and uploaded any that were missing."""
    before, known = discord.counts["emoji requests"], -1
    async with asyncio.timeout(120):
        while discord.counts["emoji requests"] == before:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        while known != len(discord.portal.emojis):
            known = len(discord.portal.emojis)
            await asyncio.sleep(1)


@dataclass
class Measured:
    """What happened in the measured seconds."""

    turns: int
    taps: list[Interaction]
    handovers: list[float]
    uncollapsed: int  # So many old turn messages still had their buttons when play stopped.
    counts: Counter[str]
    bot_cpu: float  # This adds up all of the bot's processes.
    main_cpu: float
    simulator_cpu: float


class Totals(NamedTuple):
    """The running totals at one moment."""

    turns: int
    counts: Counter[str]
    bot_cpu: list[float]
    simulator_cpu: float


async def play_for(bot: Bot, tables: Sequence[SteadyTable], beat: float, seconds: float) -> Measured:
    """Measure for `seconds`, once the bot has its emojis and the load has built up."""
    discord, build_up = bot.discord, beat  # A game's first turn after a start costs an extra edit.
    await until_it_has_emojis(discord)
    async with asyncio.timeout(120):
        for table in tables:
            while not table.newest("pass"):
                await table.look_again()
    started = time.monotonic()
    for table in tables:
        table.handovers.clear()
        table.beat, table.pause = beat, beat / 20
        table.next_turn_at = started + table.rng.uniform(0, beat)
        table.stop_at = started + build_up + seconds

    def totals() -> Totals:
        turns = sum(table.turns_played for table in tables)
        return Totals(turns, discord.counts.copy(), cpu_of_each(bot), time.process_time())

    async with asyncio.timeout(seconds + 180), asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(table.play())
        await asyncio.sleep(build_up)
        first_tap, before = len(discord.interactions), totals()
        await asyncio.sleep(seconds)
        after = totals()
    await asyncio.sleep(3)  # The last turns are collapsed meanwhile.
    return Measured(
        turns=after.turns - before.turns,
        taps=list(discord.interactions.values())[first_tap:],
        handovers=[wait for table in tables for wait in table.handovers],
        uncollapsed=sum(table.uncollapsed for table in tables),
        counts=after.counts - before.counts,
        bot_cpu=sum(after.bot_cpu) - sum(before.bot_cpu),
        main_cpu=after.bot_cpu[0] - before.bot_cpu[0],
        simulator_cpu=after.simulator_cpu - before.simulator_cpu,
    )


async def turns_lost(bot: Bot, tables: Sequence[SimulatedTable]) -> int:
    """Count the turns whose end was confirmed but is not in the database. The bot must have stopped."""
    lost = 0
    async with service_on(bot.database) as service:
        for table in tables:
            last = (await service.load(table.game_id)).play.played
            stored = last.number if last else 0
            lost += max(0, table.last_ended_turn - stored)
    return lost
