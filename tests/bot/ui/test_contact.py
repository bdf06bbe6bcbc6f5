import asyncio

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.ui import contact
from bot.ui.contact import Contact


@pytest.fixture
async def get():
    """Asks a server on loopback for a status; 0 stalls. Returns the contact that watches."""
    over, watching = asyncio.Event(), Contact()

    async def answer(request):
        if not (status := int(request.match_info["status"])):
            await over.wait()
        return web.Response(status=status or 200)

    app = web.Application()
    app.router.add_get("/{status}", answer)
    async with TestServer(app) as server, aiohttp.ClientSession(trace_configs=[watching.trace]) as session:

        async def get(status):
            async with session.get(server.make_url(f"/{status}")):
                return watching

        get.contact = watching
        yield get
        over.set()


async def test_only_an_outage_counts_as_failing_and_any_answer_ends_it(get):
    assert [(await get(status)).failing for status in (200, 403, 503, 429)] == [False, False, True, False]


async def test_a_stalled_request_ends_at_its_limit_and_its_task_goes_on(get, monkeypatch):
    with monkeypatch.context() as patched, pytest.raises(TimeoutError):
        patched.setattr(contact, "REQUEST_SECONDS", 0.05)
        await get(0)
    assert get.contact.failing and not asyncio.current_task().cancelling()
    assert not (await get(200)).failing


async def test_a_request_that_the_bot_gives_up_says_nothing_of_discord(get):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(get(0), 0.05)
    assert not get.contact.failing


def test_a_shard_is_heard_by_a_tap_or_an_answered_heartbeat():
    watching = Contact()
    assert watching.last_heard([(0, 0.11), (1, 0.12)], now=100) == 100
    assert watching.last_heard([(0, 0.13), (1, 0.12)], now=140) == 100
    watching.heard_from(1, now=150)
    assert watching.last_heard([(0, 0.13), (1, 0.12)], now=160) == 140
