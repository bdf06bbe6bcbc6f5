"""Fixtures for the `sagrada` command: an empty folder to run it in, and a Discord on loopback."""

import asyncio
import os
import socket
import sys
from unittest import mock

import discord.http
import pytest

from bot.cli import main
from bot.settings import NAMES
from scripts.loopback.server import LONGEST_WAIT, QUICK, Discord
from scripts.loopback.world import TOKEN

LAUNCHER = """
import sys, discord.http
from bot.cli import main
discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv[1]}/api"
sys.exit(main(sys.argv[2:]))
"""


async def spawn(port, *words, token=TOKEN, **streams):
    """Start the command as a process of its own, which looks for Discord on this port."""
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", LAUNCHER, str(port), *words),
        env=os.environ | {"DISCORD_TOKEN": token, "SAGRADA_DB": "games.db"},
        **{"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT} | streams,
    )


@pytest.fixture
def closed_port():
    """Nothing listens on it, but the test may. On Linux no other process is given it meanwhile."""
    with socket.socket() as unused:
        unused.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        if sys.platform != "linux":  # Elsewhere a port that is held may not refuse a connection.
            unused.close()
        yield port


@pytest.fixture
def home(tmp_path, monkeypatch, closed_port):
    """Work in an empty folder, with no settings and no way to the real Discord or the user's database."""
    monkeypatch.chdir(tmp_path)
    # A worker's process inherits the environment, but no patch.
    clean = {k: v for k, v in os.environ.items() if k not in NAMES} | {"XDG_DATA_HOME": str(tmp_path)}
    monkeypatch.setattr("bot.settings.default_database", lambda: tmp_path / "games.db")
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{closed_port}/api")
    with mock.patch.dict(os.environ, clean, clear=True):
        yield tmp_path
        monkeypatch.undo()  # Later, it would put this test's variables into the restored environment.


@pytest.fixture
async def loopback(home, monkeypatch):
    async with Discord(time_scale=QUICK, answer_seconds=LONGEST_WAIT) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
        yield server


@pytest.fixture
def sagrada(home, capsys):
    """A function that runs the command in this process, and returns its status and all that it printed."""

    def run(*words):
        return main(list(map(str, words))), "".join(capsys.readouterr())

    return run
