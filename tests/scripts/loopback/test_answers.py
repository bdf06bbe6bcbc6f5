"""What simulated people make of the bot's answers."""

import asyncio

import pytest

from scripts.loopback.answers import ended_turn, goes_on
from scripts.loopback.world import BOT_ID
from tests.support.loopback import (
    answer_to,
    identify,
    row,
)


async def tap_on(discord, custom_id):
    discord.socket, _ = await identify(discord, 1)  # Nobody waits for a tap that no bot can hear of.
    sent = (await discord.post(discord.messages, components=row(custom_id))).body
    return discord.tap(discord.table.users[0], discord.table.channel.messages[int(sent["id"])], custom_id)


async def test_end_turn_is_confirmed_when_its_panel_goes(discord):
    tap = await tap_on(discord, "do:1:7:end")
    await discord.post(answer_to(tap), type=6)
    assert not ended_turn(tap)
    await discord.call("DELETE", f"/webhooks/{BOT_ID}/token{tap.id}/messages/@original")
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
    await discord.post(answer_to(tap), type=4, data={"components": row("do:1:8:undo", beside)})
    assert goes_on(tap) == beside.endswith("main")


@pytest.mark.parametrize("note", ["", "That turn is over."])
async def test_a_wheels_page_in_words_may_belong_to_the_movers_next_turn(discord, note):
    tap = await tap_on(discord, "wheel:1:3:")
    panel = {"content": f"**Round 2 of 10**\n{note}", "components": row("do:1:8:wheel:R3")}
    await discord.post(answer_to(tap), type=4, data=panel)
    assert goes_on(tap) == (not note)
