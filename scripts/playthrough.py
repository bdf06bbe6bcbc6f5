"""Play one whole game against an installed `sagrada run`, from a temporary folder, over loopback."""

import argparse
import asyncio
import random
import sys
import tempfile
from pathlib import Path

from scripts.loopback.process import UNLIMITED, Bot
from scripts.loopback.server import Discord
from scripts.loopback.table import Table, people
from scripts.loopback.world import snowflake


async def play(options: argparse.Namespace, folder: Path) -> list[str]:
    """Returns what went wrong."""
    rng, faults = random.Random(options.seed), []
    computers = {"computers": options.computers} if options.computers else {}
    async with Discord() as discord:
        table = Table(discord, people(options.players, rng), rng, snowflake())
        async with Bot(discord, folder, options.python, UNLIMITED) as bot:
            try:
                async with asyncio.timeout(options.seconds):
                    await table.open(mode=options.mode, **computers)
                    await table.play()
            except TimeoutError:
                faults.append(
                    f"the game had not ended, in turn {table.turn}. The log ends:\n{bot.log[-1500:]}"
                )
            if status := await bot.stop():
                faults.append(f"SIGTERM gave exit status {status}")
    print(f"{table.turns_played} turns, {len(discord.interactions)} taps, {dict(discord.counts)}")
    return [*faults, *discord.complaints, *bot.errors]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="a Python that has the bot installed")
    parser.add_argument("--mode", default="wheels", choices=["classic", "expansion", "wheels"])
    parser.add_argument("--players", type=int, default=2, choices=range(1, 7), help="people")
    parser.add_argument("--computers", type=int, default=1, choices=range(6))
    parser.add_argument("--seed", type=int, default=1, help="seeds the taps, not the dice")
    parser.add_argument("--seconds", type=float, default=180, help="give up after this long")
    options = parser.parse_args()
    if not 2 <= options.players + options.computers <= 6:
        parser.error("players and computers must add up to between 2 and 6")
    if "/" in options.python:  # the bot runs in another folder
        options.python = str(Path(options.python).absolute())
    with tempfile.TemporaryDirectory() as folder:
        faults = asyncio.run(play(options, Path(folder)))
    print(*(f"FAILED: {fault}" for fault in faults) if faults else ["finished"], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
