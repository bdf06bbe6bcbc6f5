"""`sagrada run`."""

import argparse
import asyncio
import logging

from bot.errors import Refusal
from bot.settings import load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or .env; .env.example explains each."


def main(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    if not settings.token:
        raise Refusal(
            "DISCORD_TOKEN is not set. Run `sagrada setup`, or try `sagrada sandbox`, which needs none."
        )
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)

    from bot.launch import serve

    asyncio.run(serve(settings))
    return 0
