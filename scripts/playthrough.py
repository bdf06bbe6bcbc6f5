"""Play whole games against an installed `sagrada run`, from a temporary folder, over loopback.

The scenes are played one after another. game: one game, as --mode, --players and --computers say.
modes: such a game in each mode. channel: two games at once in one channel.
night: a game night of three tables. same-deal: such a night with one deal for all, in private threads.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from scripts.loopback.answers import subject_of
from scripts.loopback.game_night import GameNight
from scripts.loopback.process import UNLIMITED, Bot
from scripts.loopback.server import LONGEST_WAIT, QUICK, Discord
from scripts.loopback.shared_channel import SharedChannel
from scripts.loopback.solo import SoloTable
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import Account

MODES = ["classic", "expansion", "wheels", "solo"]
SCENES = ["game", "modes", "channel", "night", "same-deal"]
NIGHT: dict[str, str | int] = {"name": "Night", "rounds": 1, "table_size": 2, "mode": "wheels"}
NIGHT_TABLES = 3
PROMPT_SECONDS = 30  # A night's tables must all open within this time, a tenth of the threads' window.


class Playthrough:
    def __init__(self, discord: Discord, options: argparse.Namespace) -> None:
        self.discord, self.options, self.rng = discord, options, random.Random(options.seed)
        self.tables: list[SimulatedTable] = []
        self.faults: list[str] = []

    async def play(self, scene: str) -> None:
        match scene:
            case "game":
                await self._game(self.options.mode)
            case "modes":
                for mode in MODES:
                    await self._game(mode)
            case "channel":
                await self._two_in_one_channel()
            case _:
                await self._night(same_deal=scene == "same-deal")

    def _lay_table(
        self, users: list[Account], guild_id: int, kind: type[SimulatedTable] = SimulatedTable
    ) -> SimulatedTable:
        table = kind(self.discord, users, self.rng, guild_id)
        self.tables.append(table)
        return table

    async def _game(self, mode: str) -> None:
        guild_id = self.discord.new_guild()
        if mode == "solo":
            table = self._lay_table(people(1, self.rng), guild_id, SoloTable)
        else:
            table = self._lay_table(people(self.options.players, self.rng), guild_id)
        computers = {"computers": self.options.computers} if self.options.computers else {}
        await table.open(mode=mode, **computers)
        await table.play()
        if mode != "solo":
            self._check_threads([table])

    async def _two_in_one_channel(self) -> None:
        users = people(4, self.rng)
        shared = SharedChannel(self.discord, users, self.discord.new_guild())
        for pair in (users[:2], users[2:]):
            table = self._lay_table(pair, shared.guild_id)
            card = await table.command(pair[0], shared.channel, "new", mode="wheels")
            if card is None or not card.buttons("start"):
                self.faults.append(f"/sagrada new opened no lobby, but said {card and card.text!r}")
                return
            shared.seat(table, subject_of(card.buttons("start")[0]))
            await table.open()
        await asyncio.gather(*(table.play() for table in shared.tables.values()))
        self._check_threads(list(shared.tables.values()))

    async def _night(self, same_deal: bool) -> None:
        users = people(2 * NIGHT_TABLES, self.rng)
        night = GameNight(self.discord, users, NIGHT | {"same_deal": same_deal}, self._lay_table)
        async with asyncio.TaskGroup() as group:
            organizing = group.create_task(night.run())
            await night.started.wait()
            started_at = time.monotonic()
            while len(night.tables) < NIGHT_TABLES:
                if time.monotonic() - started_at > PROMPT_SECONDS:
                    self.faults.append(f"{len(night.tables)} of a night's tables had a thread in time")
                    organizing.cancel()
                    return
                await asyncio.sleep(0.05)
            print(f"A night's {NIGHT_TABLES} tables opened in {time.monotonic() - started_at:.1f} s")
            for table in night.tables.values():
                group.create_task(table.play())
        self._check_threads(list(night.tables.values()), private=same_deal)

    def _check_threads(self, tables: Sequence[SimulatedTable], private: bool = False) -> None:
        for table in tables:
            if table.thread is None or [each.thread for each in tables].count(table.thread) > 1:
                self.faults.append(f"game {table.game_id} had no thread of its own")
            elif table.thread.private != private:
                self.faults.append(f"game {table.game_id} had the wrong kind of thread")


async def play(options: argparse.Namespace, folder: Path) -> list[str]:
    """Play the scenes, and return what went wrong."""
    async with Discord(time_scale=options.time_scale, answer_seconds=LONGEST_WAIT) as discord:
        discord.portal.add_entry_point()
        run = Playthrough(discord, options)
        async with Bot(discord, folder, options.python, UNLIMITED) as bot:
            for scene in options.scenes:
                try:
                    await asyncio.wait_for(run.play(scene), options.seconds)
                except TimeoutError:
                    turns = [table.turn for table in run.tables if not table.finished]
                    run.faults.append(f"{scene} stopped in turns {turns}. The log ends:\n{bot.log[-1500:]}")
            status = await bot.stop()
    if status:
        run.faults.append(f"SIGTERM gave exit status {status}")
    games = sum(table.finished for table in run.tables)
    print(f"games finished: {games}, taps: {len(discord.interactions)}, {dict(discord.counts)}")
    return [*run.faults, *discord.complaints, *bot.errors]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="a Python that has the bot installed")
    parser.add_argument("--scenes", nargs="+", default=["game"], choices=SCENES)
    parser.add_argument("--mode", default="wheels", choices=MODES)
    parser.add_argument("--players", type=int, default=2, choices=range(1, 7), help="people; solo has one")
    parser.add_argument("--computers", type=int, default=1, choices=range(6), help="solo has none")
    parser.add_argument("--time-scale", type=float, default=QUICK, help="of rate limits; 1 is true to life")
    parser.add_argument("--seed", type=int, default=1, help="seeds the taps, not the dice")
    parser.add_argument("--seconds", type=float, default=180, help="give up on a scene after this long")
    options = parser.parse_args()
    if options.mode != "solo" and not 2 <= options.players + options.computers <= 6:
        parser.error("players and computers must add up to between 2 and 6")
    with tempfile.TemporaryDirectory() as folder:
        faults = asyncio.run(play(options, Path(folder)))
    for fault in faults:
        print(f"FAILED: {fault}")
    if not faults:
        print("finished")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
