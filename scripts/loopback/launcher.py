"""Runs the installed `sagrada` command with discord.py pointed at a port of 127.0.0.1.

Usage: launcher.py PORT COMMAND [FILE:FUNCTION ...]. Each function is called first, to patch the bot.
It imports nothing from `scripts`, so any Python that has the bot installed can run it.
"""

import os
import runpy
import sys
import threading
from importlib.metadata import entry_points


def _die_with_the_driver() -> None:
    os.read(0, 1)  # the driver holds our input open, and never writes to it
    os._exit(1)


def main(port: str, command: str, *patches: str) -> int:
    import discord.gateway
    import discord.http
    import yarl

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
