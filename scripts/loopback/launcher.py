"""Runs the installed `sagrada` command with discord.py pointed at a port of 127.0.0.1.

Usage: launcher.py PORT TIME_SCALE COMMAND [FILE:FUNCTION ...]

Each function is called first, to patch the bot.
This file imports nothing from `scripts`, so any Python that has the bot installed can run it.
"""

import os
import sys

IDENTIFY_SECONDS = 5  # Discord wants this long between two shards' logins.


def _die_with_the_driver() -> None:
    os.read(0, 1)  # The driver holds our input open, and never writes to it.
    os._exit(1)


def main(port: str, time_scale: str, command: str, *patches: str) -> int:
    # Each of the bot's workers imports this file too, so its top is as light as the real command's.
    import asyncio
    import runpy
    import threading
    from importlib.metadata import entry_points

    import discord.gateway
    import discord.http
    import yarl

    async def wait_to_identify(
        client: discord.Client, shard_id: int | None, *, initial: bool = False
    ) -> None:
        if not initial:
            await asyncio.sleep(IDENTIFY_SECONDS * float(time_scale))

    # discord.py keeps this one rate limit by itself, in a hook that it offers for overriding.
    discord.Client.before_identify_hook = wait_to_identify  # type: ignore[method-assign, assignment]
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/gateway")
    threading.Thread(target=_die_with_the_driver, daemon=True).start()
    for patch in patches:
        file, _, function = patch.rpartition(":")
        runpy.run_path(file)[function]()
    sys.argv = ["sagrada", command]
    return int(entry_points(group="console_scripts")["sagrada"].load()())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
