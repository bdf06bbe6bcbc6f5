"""`sagrada backup FILE`: copy the database."""

import argparse
from pathlib import Path

from bot.cli.progress import showing
from bot.settings import load_settings
from bot.store import backup


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the copy; an earlier backup is replaced")
    parser.epilog = "`sagrada restore FILE` puts it back."


def main(arguments: argparse.Namespace) -> int:
    database = load_settings().database
    with showing("Copying the database, and checking every page"):
        health = backup.back_up(database, arguments.file)
    print(f"Copied {database} to {arguments.file}: {health}.")
    return 0
