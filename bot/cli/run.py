"""`sagrada run`: start the bot."""

import argparse
import asyncio
import faulthandler
import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from bot.envfile import ENV_FILE
from bot.errors import Refusal
from bot.hosting import logs
from bot.settings import Settings, load_settings, require_token
from bot.worker import Worker

log = logging.getLogger(__name__)

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--restart-gap",
        type=int,
        default=0,
        metavar="SECONDS",
        help="wait until this long after the last start; for supervisors that restart at once",
    )
    parser.add_argument("--afresh", action="store_true", help="if the database is gone, begin a new one")
    parser.epilog = "Settings come from the environment or .env; .env.example explains each."


def main(arguments: argparse.Namespace) -> int:
    return run(arguments.restart_gap, arguments.afresh)


def run(restart_gap: int = 0, afresh: bool = False) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Until the bot is up, there is nothing to close.
    settings = read_settings()
    require_token(settings)
    logs.start(settings.token, settings.log_level)
    if "WATCHDOG_USEC" in os.environ:
        faulthandler.enable()  # systemd aborts a frozen bot, and the log then shows where it stood.
    if restart_gap > 0:
        _keep_gap(Path(f"{settings.database}.started"), restart_gap)

    from bot.drawing import Studio

    try:
        with closing(Studio()) as studio:
            studio.warm_up()  # Another core does that, while this one loads the bot and logs in.

            from bot.hosting.launch import serve

            asyncio.run(serve(settings, studio, afresh))
    except Refusal:
        raise
    except Exception:
        log.exception("The bot has crashed. Every move made is saved.")
        return 1
    return 0


def read_settings() -> Settings:
    return using_env_file(load_settings)


def using_env_file(job: Callable[[], T]) -> T:
    """Run a job that reads `.env` in a process that then ends, and takes its decoder's memory with it."""
    if not os.path.isfile(ENV_FILE):
        return job()
    with closing(Worker(niceness=0)) as reader:
        return reader.submit(job).result()


def _keep_gap(stamp: Path, seconds: int) -> None:
    """Wait out the gap since the last start: Discord resets a token that logs in 1,000 times a day."""
    with suppress(OSError):  # There is no stamp before the first start.
        since_last_start = max(0, time.time() - stamp.stat().st_mtime)
        wait = seconds - since_last_start
        if wait > 0:
            log.info("The last start was only just now, so this one waits %.0f s", wait)
            time.sleep(wait)
    with suppress(OSError):  # Opening the database will say what is wrong with its folder.
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.touch()
