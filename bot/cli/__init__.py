"""The `sagrada` command. Each subcommand is a module with `configure(parser)` and `main(arguments)`.

A module is imported only when its command is named, so `sagrada score` never loads discord.py.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bot.errors import Refusal

COMMANDS = {
    "run": "start the bot",
    "sandbox": "play in a browser, with no token or network",
    "setup": "create .env step by step, and get the invite link",
    "doctor": "check the installation, and say how to mend it",
    "status": "say whether the bot is serving, and how it is doing",
    "inspect": "tell one game's story",
    "backup": "copy the database, safely even while the bot runs",
    "restore": "put a backup in the database's place",
    "score": "score a window from a file",
    "pattern": "check and rate home-made patterns from a file",
    "demo": "play a seeded game and write every kind of picture",
    "arena": "match computer players against each other",
}
# What these write is there to be shown. Any other command's files are for the bot's user alone.
DRAWING = ("score", "pattern", "demo")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name or a path may not fit the console's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="sagrada",
        description="Sagrada for Discord. With no command: the bot if a token is set, else the sandbox.",
    )
    parser.add_argument("--version", action="store_true", help="show the version, and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:
            import_module(f"bot.cli.{name}").configure(command)
    arguments = parser.parse_args(words)
    if arguments.version:
        from importlib import metadata  # Every other command starts faster without it.

        print("sagrada", metadata.version("sagrada-bot"))
        parser.exit()
    try:
        if arguments.command is None:
            return main([_default_command()])
        if arguments.command not in DRAWING:
            os.umask(0o077)
        status: int = import_module(f"bot.cli.{arguments.command}").main(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"sagrada: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # A reader such as `head` has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits.
        return 1
    return status


def _default_command() -> str:
    from bot.cli.run import read_settings
    from bot.settings import why_no_token

    if read_settings().token:
        return "run"
    print(f"{why_no_token()}.\nSo this is the sandbox. To go live, run `sagrada setup`.", flush=True)
    return "sandbox"
