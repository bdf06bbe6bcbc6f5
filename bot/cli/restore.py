"""`sagrada restore [FILE]`: put a backup in the database's place, or list the bot's own."""

import argparse
from contextlib import suppress
from pathlib import Path

from bot.cli.progress import showing
from bot.errors import Refusal
from bot.hosting import heartbeat
from bot.hosting.times import moment
from bot.settings import Settings, load_settings
from bot.store import backup, copies
from bot.store.copies import Copy


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="a backup; without one, list the bot's own"
    )
    parser.epilog = "Stop the bot first. The database that is replaced is kept beside the new one."


def main(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    if arguments.file is None:
        _list_copies(settings)
        return 0
    with suppress(OSError):  # The restore will say what is wrong with the folder.
        if heartbeat.is_running(settings.database):  # A bot that is waiting to log in has no database open.
            raise Refusal(f"The bot is running on {settings.database}. Stop it first.")
    with showing("Checking the backup, and putting it in place"):
        health, kept = backup.restore(arguments.file, settings.database)
    print(f"Restored {settings.database} from {arguments.file}: {health}.")
    print(f"The next game is number {health.numbers.last['games'] + 1}.")
    if kept:
        when = f"after {copies.KEPT_DAYS} days, if it has a later backup by then"
        print(f"What it replaced is now {kept}. The bot deletes that {when}.")
    return 0


def _list_copies(settings: Settings) -> None:
    backups = copies.daily(settings.database, settings.backup_folders)
    found = sorted([*backups, *copies.left_beside(settings.database)], key=lambda copy: -copy.made_at)
    if not found:
        raise Refusal(f"There is no backup in {settings.backup_folder}. Name a file: `sagrada restore FILE`.")
    print("The bot's own copies, newest first:")
    for copy in found:
        print(f"  {moment(copy.made_at)}  {_games_in(copy):>13}  {copy.size / 1e6:6.1f} MB  {copy.path}")
    best = copies.best(backups)
    file = str(best.path) if best and best.contents and best.contents.volume else "FILE"
    if " " in file:
        file = f'"{file}"'  # Every shell reads these quotes.
    print(f"To go back, stop the bot and run: sagrada restore {file}")


def _games_in(copy: Copy) -> str:
    if copy.contents is None:
        return "unreadable"
    games = f"{copy.contents.games:,} game{'' if copy.contents.games == 1 else 's'}"
    return f"{games}, {copy.contents.unreadable} damaged" if copy.contents.unreadable else games
