"""`sagrada setup` leads a host from the developer portal to a running bot."""

import argparse
import asyncio
import getpass
import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

from bot import envfile
from bot.cli.run import read_settings, run, using_env_file
from bot.errors import Refusal
from bot.hosting import disk
from bot.settings import BACKUP_DIR, TOKEN, Settings, backup_dir, clean_token

if TYPE_CHECKING:
    from bot.hosting.token_check import Application

STEPS = """\
1. Open https://discord.com/developers/applications and click New Application. Name it Sagrada.
2. On its Bot page, click Reset Token and copy the token. The privileged intents can stay off.
3. Paste the token here and press Enter. Nothing shows as you paste.
"""
LAST_STEPS = """\
5. With the bot running, type /sagrada-admin self-test there, on a phone if you can. It tries all that
   games need from Discord, asks you a few questions, and adapts the bot to whatever fails.
6. Type /sagrada play, and choose a game.
"""
TRIES = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "An existing .env keeps its other lines. In a script, pipe the token to standard input."


def main(arguments: argparse.Namespace) -> int:
    print(STEPS, flush=True)
    token, application = _working_token()
    using_env_file(partial(envfile.write, TOKEN, token))
    print(f"The token works: the bot is {application.bot_name}.")
    print(f"Saved in {envfile.ENV_FILE.absolute()}, which only you can read.\n")
    settings = read_settings()
    if sys.stdin.isatty():
        _place_backups(settings)
    print(f"4. Open this link, and pick your server:\n   {application.invite_link}")
    print(LAST_STEPS)
    obstacles = application.obstacles
    if settings.token != token:
        obstacles.append(f"Your environment has another {TOKEN}, which comes before .env. Unset it.")
    for obstacle in obstacles:
        print(f"First: {obstacle}")
    for advice in application.advice:
        print(f"Also: {advice}")
    if not obstacles and sys.stdin.isatty() and _agrees("Start the bot now?"):
        return run()
    print(f"Start the bot with `sagrada run`, in {os.getcwd()}.")
    return 0


def _working_token() -> tuple[str, "Application"]:
    from bot.hosting.token_check import TokenRefused, look_up

    tries_left = TRIES if sys.stdin.isatty() else 1
    while True:
        pasted = _ask()
        token = ""
        tries_left -= 1
        try:
            token = clean_token(pasted)
            if not token:
                raise Refusal("No token was given. In some terminals, pasting is a right click.")
            return token, asyncio.run(look_up(token))
        except Refusal as refusal:
            network_trouble = token and not isinstance(refusal, TokenRefused)
            if network_trouble or not tries_left:
                raise Refusal(f"{refusal} Nothing was saved.") from None
            print(refusal, flush=True)


def _ask() -> str:
    try:
        return getpass.getpass("Token: ") if sys.stdin.isatty() else sys.stdin.readline()
    except (EOFError, UnicodeDecodeError):
        raise Refusal("No token was given. Nothing was saved.") from None


def _place_backups(settings: Settings) -> None:
    """Ask where the daily backups go, unless the host has said so already."""
    if settings.backup_dir or not settings.backups:
        return
    print(f"Daily backups go to {settings.backup_folder}, and would be lost with the database's disk.")
    while True:
        typed = _answer("Name a folder on another disk, or press Enter to keep that: ")
        if not typed:
            break
        try:
            folder = backup_dir(envfile.unwrapped(typed)).absolute()
            _prepare(folder, settings)
        except Refusal as refusal:
            print(refusal)
        else:
            using_env_file(partial(envfile.write, BACKUP_DIR, f'"{folder}"'))
            disk.remember_mount(read_settings())
            print(f"They will go to {folder}.")
            break
    print()


def _prepare(folder: Path, settings: Settings) -> None:
    if disk.own_mount(folder, settings.database) is None:
        raise Refusal(
            f"{folder} isn't on a disk of its own. Mount that first. "
            f"To use this folder anyway, create it, and set {BACKUP_DIR} in .env."
        )
    if '"' in str(folder):
        raise Refusal("Choose a folder with no quote in its name.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refusal(f"Can't write to {folder}: {error.strerror}.") from None


def _agrees(question: str) -> bool:
    answer = _answer(f"{question} [Y/n] ")
    return answer is not None and answer.lower() in ("", "y", "yes")


def _answer(prompt: str) -> str | None:
    try:
        return input(prompt).strip()
    except (EOFError, UnicodeDecodeError):
        return None
