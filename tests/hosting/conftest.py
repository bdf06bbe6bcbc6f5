import os
import socket

import discord.http
import pytest

from bot.cli import main
from bot.settings import NAMES
from scripts.loopback.process import TOKEN
from scripts.loopback.server import Discord, _response


class Strict(Discord):
    """It knows one token."""

    async def _request(self, request):
        if request.path == "/api/users/@me" and request.headers["Authorization"] != f"Bot {TOKEN}":
            return _response({"message": "401: Unauthorized", "code": 0}, 401)
        return await super()._request(request)


@pytest.fixture
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return unused.getsockname()[1]


@pytest.fixture
def home(tmp_path, monkeypatch, closed_port):
    """An empty current folder, no settings, and no way to the real Discord or the user's own database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {k: v for k, v in os.environ.items() if k not in NAMES})
    monkeypatch.setattr("bot.settings.default_database", lambda: tmp_path / "games.db")
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{closed_port}/api")
    return tmp_path


@pytest.fixture
async def loopback(home, monkeypatch):
    async with Strict() as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
        yield server


@pytest.fixture
def sagrada(home, capsys):
    """Runs the command in this process. Gives its status, and all that it printed."""

    def run(*words):
        return main(list(map(str, words))), "".join(capsys.readouterr())

    return run
