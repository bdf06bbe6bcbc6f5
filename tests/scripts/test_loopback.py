"""The simulated Discord is as strict as the figures measured against it assume."""

import random

import aiohttp
import pytest

from scripts.loopback.server import Discord
from scripts.loopback.table import Table, people
from scripts.loopback.world import BOT_ID


@pytest.fixture
async def discord():
    async with Discord() as running, aiohttp.ClientSession() as session:

        async def post(path, **body):
            async with session.post(f"http://127.0.0.1:{running.port}/api{path}", json=body) as response:
                return response.status, await response.json()

        running.post = post
        running.table = Table(running, people(1, random.Random(1)), random.Random(1), guild_id=1)
        running.messages = f"/channels/{running.table.channel.id}/messages"
        yield running


def answer_to(interaction):
    return f"/interactions/{interaction.id}/token/callback"


async def test_a_repeated_nonce_returns_the_first_message(discord):
    sends = [await discord.post(discord.messages, nonce=nonce, enforce_nonce=True) for nonce in "aab"]
    assert sends[0] == sends[1] != sends[2]
    assert len(discord.table.channel.messages) == 2


async def test_an_interaction_is_answered_once_and_within_three_seconds(discord):
    table = discord.table
    prompt, late = (discord.command(table.users[0], table.channel, "games") for _ in range(2))
    late.sent_at -= 3.1
    assert (await discord.post(answer_to(prompt), type=5))[0] == 200
    assert (await discord.post(answer_to(prompt), type=5))[1]["code"] == 40060
    assert (await discord.post(answer_to(late), type=5))[1]["code"] == 10062
    prompt.sent_at -= 901
    assert (await discord.post(f"/webhooks/{BOT_ID}/token{prompt.id}", content="hi"))[1]["code"] == 50027


async def test_the_51st_request_in_a_second_is_refused_but_an_answer_is_not(discord, monkeypatch):
    monkeypatch.setattr("scripts.loopback.server.time", type("Frozen", (), {"monotonic": lambda: 7.25}))
    assert {(await discord.post(discord.messages))[0] for _ in range(50)} == {200}
    assert await discord.post(discord.messages) == (429, {"retry_after": 0.75, "global": True})
    command = discord.command(discord.table.users[0], discord.table.channel, "games")
    assert (await discord.post(answer_to(command), type=5))[0] == 200
