"""The simulated Discord must be as strict as the figures measured against it assume."""

from types import SimpleNamespace
from typing import NamedTuple

import aiohttp
import pytest

from scripts.loopback.server import Discord
from scripts.loopback.world import TOKEN
from tests.support.loopback import lay_table, messages_of


class Response(NamedTuple):
    status: int
    body: dict
    headers: dict


@pytest.fixture
def clock(monkeypatch):
    """Rate limits see time pass only when a test adds to `now`."""
    frozen = SimpleNamespace(now=7.0, monotonic=lambda: frozen.now, time=lambda: 1e9 + frozen.now)
    monkeypatch.setattr("scripts.loopback.rate_limits.time", frozen)
    return frozen


@pytest.fixture
async def discord(clock):
    """A simulated Discord with one table, and with helpers that make requests as a bot would."""
    login = {"Authorization": f"Bot {TOKEN}"}
    async with (
        Discord() as running,
        aiohttp.ClientSession(f"http://127.0.0.1:{running.port}", headers=login) as session,
    ):

        async def call(method, path, body=None, data=None):
            async with session.request(method, f"/api{path}", json=body, data=data) as response:
                return Response(response.status, await response.json(content_type=None), response.headers)

        running.session, running.call = session, call
        running.post = lambda path, **body: call("POST", path, body)
        running.table = lay_table(running)
        running.messages = messages_of(running.table)
        yield running
