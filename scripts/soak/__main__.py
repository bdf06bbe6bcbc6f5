"""Play many games at once against the real process, through kills, failing requests and rough players.

It counts confirmed moves lost, moves applied twice or unasked, games stuck, secrets shown, turns timed out
unseen and standings gone wrong, and exits with 1 unless all are zero. The seed fixes the games, the kills'
places and the players' whims; the dice and the timing differ from run to run.
"""

import argparse
import asyncio
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from scripts.loopback.process import UNLIMITED, Bot
from scripts.loopback.server import Discord
from scripts.soak import patches
from scripts.soak.audit import Finding, Harm
from scripts.soak.findings import findings
from scripts.soak.freezing import Leftovers
from scripts.soak.run import Soak

TIME_SCALE = 0.25  # At this scale, the quickest tables often empty their rate limits' buckets.


async def soak(options: argparse.Namespace, folder: Path) -> bool:
    started = time.monotonic()
    plants = [patches.PLANTS[options.plant]] if options.plant else []
    async with Discord(options.seed, options.time_scale) as discord:
        discord.faults.failure_rate, discord.faults.delay_rate = options.faults, options.delays
        discord.gateway.heartbeat_seconds = patches.HEARTBEAT_SECONDS
        discord.portal.add_entry_point()
        run = Soak(options, discord)
        bot = Bot(discord, folder, settings=UNLIMITED, patches=[patches.short_clocks, *plants])
        await run.set_preferences(bot)
        async with bot:
            await asyncio.wait_for(run.run(bot), options.minutes * 60)
        tally = Counter({"SIGKILLs": run.kills, "taps": len(discord.interactions), **discord.counts})
        found = await findings(run, bot, tally)
        others = [*discord.complaints, *bot.errors]
        _report(time.monotonic() - started, tally, found, others)
        is_sound = not found and not others
        if options.freeze and is_sound:
            await asyncio.wait_for(Leftovers(bot, run.rng).make(), options.minutes * 60)
            with closing(sqlite3.connect(bot.database)) as db:
                db.execute("VACUUM INTO ?", (str(options.freeze),))
    return is_sound


def _report(seconds: float, tally: Counter[str], found: list[Finding], others: list[str]) -> None:
    print(f"In {seconds:.0f} s:", ", ".join(f"{n:,} {what}" for what, n in tally.items()))
    for harm in Harm:
        cases = [what for kind, what in found if kind is harm]
        print(f"{harm}: {len(cases)}", *cases[:5], sep="\n    ")
    print(f"errors logged and malformed requests: {len(others)}", *others[:5], sep="\n    ")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--events", type=int, default=2, help="game nights, of four games each")
    parser.add_argument("--at-once", type=int, default=20, help="games played at the same time")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--faults", type=float, default=0.05, help="the share of requests that fail")
    parser.add_argument("--delays", type=float, default=0.004, help="the share that stall or get a long 429")
    parser.add_argument(
        "--time-scale", type=float, default=TIME_SCALE, help="of rate limits; 1 is true to life"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plant", choices=patches.PLANTS, help="plant a bug, to see it caught")
    parser.add_argument("--stuck-after", type=float, default=120, help="seconds of uptime with no progress")
    parser.add_argument("--minutes", type=float, default=60, help="give up after this long")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the database and the log")
    parser.add_argument("--freeze", type=Path, metavar="FILE", help="write a new database for tests/frozen")
    options = parser.parse_args()
    if options.freeze and options.freeze.exists():
        parser.error(f"{options.freeze} exists, and a frozen database is never made again")
    with tempfile.TemporaryDirectory() as scratch:
        if options.keep:
            options.keep.mkdir(parents=True)
        return not asyncio.run(soak(options, (options.keep or Path(scratch)).absolute()))


if __name__ == "__main__":
    sys.exit(main())
