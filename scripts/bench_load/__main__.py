"""Measure the real process over loopback, with Discord's rate limits at true scale. It needs Linux.

The parts are these. disk: the size of a finished game. live: tap times and CPU with many games under way.
slow: the same with ten games on 1 Mbit/s. start: how soon a first answer comes.
open: what idle games cost. backup: tap times during the daily backup of 200 MB.
"""

import argparse
import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from bot.service.table import Pace
from bot.ui.dice_faces import ART
from scripts.bench_load import backups
from scripts.bench_load.crowd import (
    SteadyTable,
    begin_through_discord,
    lay_tables,
    play_for,
    turns_lost,
)
from scripts.bench_load.meters import cpu_seconds, peak_megabytes, percentile, proportional_megabytes
from scripts.bench_load.seeding import PLAYERS, TURNS, Seed, seed
from scripts.loopback.process import Bot
from scripts.loopback.rate_limits import GATEWAY_LOOKUPS
from scripts.loopback.server import DOUBTFUL, Discord
from scripts.loopback.world import snowflake

PARTS = ["disk", "start", "slow", "live", "open", "backup"]
# The other parts write games straight into the database, which suits only this version of the bot.
PARTS_FOR_ANY_INSTALLATION = ["start", "slow", "live"]
TURN_SECONDS = 20
FINISHED_GAMES = 300
TAPPED_GAMES, STARTS = 50, 5
SLOW_GAMES, SLOW_MEGABITS = 10, 1

Figures = dict[str, str]
Measure = Callable[[Bot, random.Random], Awaitable[Figures]]


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def _percentiles(seconds: list[float], *percents: int) -> str:
    return ", ".join(_ms(percentile(seconds, percent)) for percent in percents)


def _memory(bot: Bot) -> str:
    peaks = peak_megabytes(bot)
    of_each = " + ".join(f"{each:.0f}" for each in peaks)
    return f"{sum(peaks):.0f} MB ({of_each}); at the end, by PSS: {proportional_megabytes(bot):.0f} MB"


def _under_way(rng: random.Random) -> int:
    """Return how many turns a game has played: so few that it won't end while it is measured."""
    return rng.randrange(TURNS - 12)


async def _until_quiet(bot: Bot, tables: list[SteadyTable]) -> None:
    """Wait until the games are over and the requests have stopped, as the last edits follow the result."""
    seen = -1
    while seen != bot.discord.counts.total() or not all(table.finished for table in tables):
        seen = bot.discord.counts.total()
        await asyncio.sleep(1)


async def disk(bot: Bot, rng: random.Random) -> Figures:
    sizes = []
    for games in (0, FINISHED_GAMES):
        await seed(bot.database, [Seed(TURNS)] * games, rng)
        sizes.append(bot.database.stat().st_size)
    return {"a finished game": f"{(sizes[1] - sizes[0]) / FINISHED_GAMES / 1000:.1f} kB"}


async def start(bot: Bot, rng: random.Random) -> Figures:
    (table,) = lay_tables(bot.discord, [PLAYERS], rng)
    await begin_through_discord(bot, [table])
    return {
        "from launch to a first answer: median, slowest": _percentiles(await _starts(bot, table), 50, 100)
    }


async def _starts(bot: Bot, table: SteadyTable) -> list[float]:
    """Start the bot several times, and return the seconds until it has answered a first command."""
    network, round_trip = bot.discord.network, bot.discord.network.round_trip
    seconds = []
    for _ in range(STARTS):
        await asyncio.sleep(GATEWAY_LOOKUPS.seconds)  # A quicker start would wait for that rate limit.
        began = time.monotonic()
        async with bot:
            network.round_trip = 0  # The login takes its round trips, and the rest is the bot's own time.
            await table.command(table.users[0], table.channel, "games")
            seconds.append(time.monotonic() - began)
        network.round_trip = round_trip
    return seconds


def live(games: int, seconds: float, megabits: float, options: argparse.Namespace) -> Measure:
    async def measure(bot: Bot, rng: random.Random) -> Figures:
        bot.discord.network.megabits = megabits
        with_computer = min(games, options.computers)
        humans = [PLAYERS - 1] * with_computer + [PLAYERS] * (games - with_computer)
        tables = lay_tables(bot.discord, humans, rng)
        if options.python:
            await begin_through_discord(bot, tables)
        else:
            await seed(bot.database, [Seed(_under_way(rng), table=table) for table in tables], rng)
        async with bot:
            measured = await play_for(bot, tables, TURN_SECONDS, seconds)
            memory = _memory(bot)
        if not measured.turns:
            return {"turns": "none was played, so give it more games or seconds"}
        answered = [tap.answered_after for tap in measured.taps if tap.answered_after is not None]
        shown = [tap.shown_after for tap in measured.taps if tap.shown_after is not None]
        requested = measured.counts["channel requests"]
        main_share, whole_share = measured.main_cpu / seconds, measured.bot_cpu / seconds
        return {
            "turns a second": f"{measured.turns / seconds:.1f} of {games / TURN_SECONDS:.1f} wanted",
            "taps": f"{len(measured.taps):,}",
            "answered: median, p99, slowest": _percentiles(answered, 50, 99, 100),
            "panel shown: median, p99": _percentiles(shown, 50, 99),
            "unanswered in 3 s": str(len(measured.taps) - len(answered)),
            "never shown a result": str(len(measured.taps) - len(shown)),
            "turns lost": str(await turns_lost(bot, tables)),
            "next turn's message: median, p99": _percentiles(measured.handovers, 50, 99),
            "channel requests a second": f"{requested / seconds:.1f}",
            "refused with a 429": str(measured.counts["global 429s"] + measured.counts["bucket 429s"]),
            "cosmetic edits a turn": f"{measured.counts['channel edits'] / measured.turns:.2f}",
            "old turns that still have their dice": str(measured.uncollapsed),
            "uploaded a turn": f"{measured.counts['bytes uploaded'] / measured.turns / 1000:.0f} kB",
            "CPU a turn, all processes": _ms(measured.bot_cpu / measured.turns),
            "share of one core: main, all": f"{main_share:.0%}, {whole_share:.0%}",
            "simulator's share of one core": f"{measured.simulator_cpu / seconds:.0%}",
            "peak memory": memory,
        }

    return measure


def open_games(games: int, seconds: float) -> Measure:
    async def measure(bot: Bot, rng: random.Random) -> Figures:
        # Every tenth table has a computer, so that its worker is counted in the memory.
        humans = [PLAYERS if at % 10 else PLAYERS - 1 for at in range(TAPPED_GAMES)]
        tables = lay_tables(bot.discord, humans, rng)
        await seed(bot.database, (Seed(_under_way(rng), Pace.ASYNC) for _ in range(games - len(tables))), rng)
        starts = await _starts(bot, tables[0])
        await seed(bot.database, [Seed(rng.randrange(TURNS // 2), Pace.ASYNC, t) for t in tables], rng)
        async with bot:
            measured = await play_for(bot, tables, TURN_SECONDS / 4, seconds / 2)
            await _until_quiet(bot, tables)
            before = cpu_seconds(bot)
            await asyncio.sleep(seconds / 2)
            idle = (cpu_seconds(bot) - before) / (seconds / 2)
            memory = _memory(bot)
        answered = [tap.answered_after for tap in measured.taps if tap.answered_after is not None]
        return {
            "from start to a first answer": _ms(statistics.median(starts)),
            "idle CPU a second": f"{idle * 1000:.2f} ms",
            "tap: median, p99": _percentiles(answered, 50, 99),
            "peak memory": memory,
            "database": f"{bot.database.stat().st_size / 1e6:.0f} MB",
        }

    return measure


async def report(title: str, measure: Measure, options: argparse.Namespace, python: str) -> bool:
    """Print the figures, and return whether the bot ran without an error."""
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(shards=1) as discord:  # Discord asks for no more in as few servers as these.
            discord.network.round_trip, discord.network.megabits = options.round_trip / 1000, options.uplink
            discord.portal.emojis = {snowflake(): name for name in ART}  # It is not the bot's first start.
            bot = Bot(discord, Path(folder), python)
            figures = await measure(bot, random.Random(options.seed))
        errors = [each for each in discord.complaints if DOUBTFUL not in each] + bot.errors
    lines = [f"{name}: {value}" for name, value in figures.items()]
    print(title, *lines, *errors[:3], sep="\n    ", flush=True)
    return not errors


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench_load", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS)
    parser.add_argument("--live", type=int, nargs="+", default=[430, 700, 860], metavar="GAMES")
    parser.add_argument("--open", type=int, nargs="+", default=[1000, 10_000], metavar="GAMES")
    parser.add_argument("--seconds", type=float, default=45, help="for which each load is measured")
    parser.add_argument("--round-trip", type=float, default=150, metavar="MS")
    parser.add_argument("--uplink", type=float, default=0, metavar="MBIT", help="a second; 0 is no limit")
    parser.add_argument("--computers", type=int, default=0, help="how many live games have one")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--python", nargs="+", help="Pythons that have the bot installed, to compare")
    options = parser.parse_args()
    possible = PARTS_FOR_ANY_INSTALLATION if options.python else PARTS
    options.only = options.only or possible
    if not set(options.only) <= set(possible):
        parser.error(f"--python can compare only {', '.join(possible)}")
    return options


def main() -> int:
    options = _options()
    if options.python:
        os.environ.pop("PYTHONPATH", None)  # With it, every installation could run the same code.
    seconds = options.seconds
    parts: dict[str, dict[str, Measure]] = {
        "disk": {"On disk": disk},
        "start": {"A start": start},
        "slow": {"Live games on a slow line": live(SLOW_GAMES, 2 * seconds, SLOW_MEGABITS, options)},
        "live": {f"{n:,} live games": live(n, seconds, options.uplink, options) for n in options.live},
        "open": {f"{n:,} open games": open_games(n, seconds) for n in options.open},
        "backup": {"The daily backup": partial(backups.measure, 2 * seconds)},
    }
    sound = True
    for part in options.only:
        for title, measure in parts[part].items():
            for python in options.python or [sys.executable]:
                heading = f"{title}, {python}" if options.python else title
                sound &= asyncio.run(report(heading, measure, options, python))
    return not sound


if __name__ == "__main__":
    sys.exit(main())
