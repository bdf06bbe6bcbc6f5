"""Time every command and main button on the real process, over loopback with no delay. It needs Linux.

The bot is started anew for each visit, which is made once cold and then again warm.
"""

import argparse
import asyncio
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from bot.service.table import Pace
from bot.settings import Settings
from bot.store import servers
from bot.ui.dice_faces import ART
from rules.modes import MOST_PLAYERS
from scripts.bench_commands import results, terminal
from scripts.bench_commands.visits import ANA, UNTIL, VISITS, Timing, Visitor
from scripts.bench_load.seeding import TURNS, Seed, seed
from scripts.loopback.process import UNLIMITED, Bot
from scripts.loopback.server import DOUBTFUL, QUICK, Discord
from scripts.loopback.stored import service_on
from scripts.loopback.table import people
from scripts.loopback.world import Guild, snowflake

PARTS = [*VISITS, "terminal", "ratings"]
RESULTS, OPEN_GAMES = 100_000, 10_000
AGAIN = 3  # A visit is repeated this many times.
COLD_TARGET, WARM_TARGET = 0.2, 0.05
# The visits themselves open games, and no backup may begin under them.
SETTINGS = UNLIMITED | {
    "SAGRADA_GAMES_PER_USER": "100",
    "SAGRADA_GAMES_PER_SERVER": "1000",
    "SAGRADA_BACKUPS": "off",
}


async def fill_bulk(path: Path, rng: random.Random) -> None:
    await results.fill(path, RESULTS)
    elsewhere = OPEN_GAMES - Settings().games_per_server
    await seed(path, (Seed(rng.randrange(TURNS - 1), Pace.ASYNC) for _ in range(elsewhere)), rng)


async def furnish(visitor: Visitor, large: bool, rng: random.Random) -> None:
    """Give the visitor a game under way and some finished ones. On the large server, fill every limit."""
    path, limits = visitor.bot.database, Settings()
    six = [ANA, *people(MOST_PLAYERS - 1, rng)]
    finished = Seed(20 * MOST_PLAYERS, users=six, channel=visitor.channel, players=MOST_PLAYERS)
    visitor.finished_games = await seed(path, [finished] * 2 * (1 + AGAIN), rng)
    await seed(path, [Seed(TURNS // 4, Pace.UNTIMED, visitor)], rng)
    if large:
        own = [visitor.users if n < limits.games_per_user else [] for n in range(1, limits.games_per_server)]
        seeds = (Seed(rng.randrange(TURNS - 1), Pace.ASYNC, None, users, visitor.channel) for users in own)
        await seed(path, seeds, rng)
    async with service_on(path) as service, service.transaction() as db:
        await servers.save(db, results.GUILD, servers.Server(zone="Europe/Berlin"))


async def measure(folder: Path, bulk: Path | None, parts: list[str]) -> bool:
    """Print the figures of one server, and return whether the bot ran without an error."""
    rng = random.Random(1)
    async with Discord(time_scale=QUICK, shards=1) as discord:
        discord.chats.add_guild(Guild(results.GUILD))
        discord.portal.emojis = {snowflake(): name for name in ART}  # It is not the bot's first start.
        bot = Bot(discord, folder, settings=SETTINGS)
        visitor = Visitor(bot, rng)
        if bulk:
            shutil.copy(bulk, bot.database)
        await furnish(visitor, bool(bulk), rng)
        for name in filter(VISITS.__contains__, parts):
            visitor.timings.clear()
            async with bot:
                await visitor.until_quiet()
                for _ in range(1 + AGAIN):
                    await VISITS[name](visitor)
            report(visitor.timings, judged=True)
        errors = [each for each in discord.complaints if DOUBTFUL not in each] + bot.errors
        offered = {
            f"/{one['name']} {sub['name']}" for one in discord.portal.commands for sub in one["options"]
        }
    if parts == PARTS:
        errors += [f"{command} is not timed" for command in offered - visitor.typed]
    if "terminal" in parts:
        report(terminal.measure(bot.database, visitor.game_id, 1 + AGAIN))
    if "ratings" in parts and bulk:
        report({"redoing the ratings": [Timing(*await results.redo_ratings(bot.database))]})
    print(*errors, sep="\n")
    return not errors


def report(timings: dict[str, list[Timing]], judged: bool = False) -> None:
    for label, (first, *later) in timings.items():
        again = Timing(*map(statistics.median, zip(*later or [first], strict=True)))
        slow = judged and UNTIL not in label and (first.seconds > COLD_TARGET or again.seconds > WARM_TARGET)
        figures = "".join(f"{1000 * figure:9,.0f}" for figure in (*first, *again))
        print(f"{label:<44.44}{figures}{'  slow' if slow else ''}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench_commands", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART")
    parser.add_argument("--server", nargs="+", choices=("empty", "large"), default=("empty", "large"))
    parser.add_argument("--keep", type=Path, metavar="FILE", help="keep the large database for later runs")
    options, sound = parser.parse_args(), True
    for server in options.server:
        with tempfile.TemporaryDirectory() as folder:
            bulk = options.keep or Path(folder, "bulk.db") if server == "large" else None
            if bulk and not bulk.exists():
                asyncio.run(fill_bulk(bulk, random.Random(1)))
            print(f"{f'The {server} server, ms':<44}{'first':>9}{'CPU':>9}{'again':>9}{'CPU':>9}")
            sound &= asyncio.run(measure(Path(folder), bulk, options.only))
    return not sound


if __name__ == "__main__":
    sys.exit(main())
