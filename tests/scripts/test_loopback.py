"""The simulated Discord is as strict as the figures measured against it assume."""

import asyncio
import random
from unittest.mock import ANY

import aiohttp
import pytest

from scripts.loopback.answers import ended_turn, goes_on
from scripts.loopback.server import Discord
from scripts.loopback.table import Table, people
from scripts.loopback.world import BOT_ID


@pytest.fixture
async def discord():
    async with Discord() as running, aiohttp.ClientSession() as session:

        async def post(path, **body):
            async with session.post(f"http://127.0.0.1:{running.port}/api{path}", json=body) as response:
                return response.status, await response.json()

        async def delete(path):
            async with session.delete(f"http://127.0.0.1:{running.port}/api{path}") as response:
                return response.status

        running.post, running.remove = post, delete
        running.table = Table(running, people(1, random.Random(1)), random.Random(1), guild_id=1)
        running.messages = f"/channels/{running.table.channel.id}/messages"
        yield running


def answer_to(interaction):
    return f"/interactions/{interaction.id}/token/callback"


def row(button, **details):
    return [{"type": 1, "components": [{"type": 2, "custom_id": button, **details}]}]


async def tap_on(discord, button):
    discord.gateway.connected.set()  # or the tap would count as cut off
    sent = (await discord.post(discord.messages, components=row(button)))[1]
    return discord.tap(discord.table.users[0], discord.table.channel.messages[int(sent["id"])], button)


async def test_an_emoji_has_a_name_of_its_own_and_serves_until_it_is_deleted(discord):
    emojis, face = f"/applications/{BOT_ID}/emojis", {"name": "blue_3_v1", "image": "data:image/png;base64,"}
    emoji = (await discord.post(emojis, **face))[1]
    assert (await discord.post(emojis, **face))[0] == 400
    assert (await discord.post(discord.messages, components=row("a", emoji=emoji)))[0] == 200
    assert await discord.remove(f"{emojis}/{emoji['id']}") == 204
    assert (await discord.post(discord.messages, components=row("a", emoji=emoji)))[0] == 400
    assert discord.counts == {"bytes uploaded": ANY} | {"emoji requests": 3, "channel requests": 2}


async def test_a_message_is_deleted_once(discord):
    sent = (await discord.post(discord.messages))[1]
    assert [await discord.remove(f"{discord.messages}/{sent['id']}") for _ in range(2)] == [204, 404]


async def test_end_turn_is_confirmed_when_its_panel_goes(discord):
    tap = await tap_on(discord, "do:1:7:end")
    await discord.post(answer_to(tap), type=6)
    assert not ended_turn(tap)
    await discord.remove(f"/webhooks/{BOT_ID}/token{tap.id}/messages/@original")
    assert ended_turn(await discord.table.answered(tap))


@pytest.mark.parametrize("next_turn", [3, 4])
async def test_pass_is_confirmed_when_the_table_moves_on(discord, next_turn):
    tap = await tap_on(discord, "pass:1:3:")
    await discord.post(answer_to(tap), type=6)
    await discord.post(discord.messages, components=row(f"pass:1:{next_turn}:"))
    answer = asyncio.create_task(discord.table.answered(tap))
    if next_turn == 3:
        await asyncio.sleep(0.05)
        await discord.post(f"/webhooks/{BOT_ID}/token{tap.id}", content="Resume the game first.")
    assert ended_turn(await answer) == (next_turn == 4)


@pytest.mark.parametrize("prompt", [7, 8, 9])
async def test_a_choice_was_accepted_if_the_very_next_prompt_follows(discord, prompt):
    tap = await tap_on(discord, "do:1:7:pool:R3")
    await discord.post(answer_to(tap), type=7, data={"components": row(f"do:1:{prompt}:undo")})
    assert goes_on(tap) == (prompt == 8)


@pytest.mark.parametrize("beside", ["page:1:0:main", "page:1:0:tools"])
async def test_a_tap_on_the_turn_message_was_refused_if_the_main_page_follows(discord, beside):
    tap = await tap_on(discord, "die:1:3:pool:R3")
    await discord.post(answer_to(tap), type=4, data={"components": row("do:1:8:undo") + row(beside)})
    assert goes_on(tap) == beside.endswith("main")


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
