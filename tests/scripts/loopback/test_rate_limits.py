"""The simulated Discord's rate limits."""

import aiohttp

from scripts.loopback.server import Discord
from scripts.loopback.world import BOT_ID, TOKEN, Message, snowflake
from tests.support.loopback import answer_to, command_in, lay_table, messages_of


async def test_a_channel_takes_five_sends_in_five_seconds_and_says_so(discord, clock):
    sends = [await discord.post(discord.messages, content="hi") for _ in range(5)]
    assert [each.headers["X-RateLimit-Remaining"] for each in sends] == list("43210")
    clock.now += 1.5
    status, body, headers = await discord.post(discord.messages, content="hi")
    assert (status, body["retry_after"], body["global"]) == (429, 3.5, False)
    assert (headers["Retry-After"], headers["X-RateLimit-Scope"]) == ("4", "user")
    assert (await discord.post(messages_of(lay_table(discord)), content="hi")).status == 200
    clock.now += 3.5
    assert (await discord.post(discord.messages, content="hi")).status == 200


async def test_a_time_scale_shortens_the_window_of_sends_but_not_that_of_threads(clock):
    async with Discord(time_scale=0.1) as discord, aiohttp.ClientSession() as session:
        channel = f"http://127.0.0.1:{discord.port}/api/channels/{lay_table(discord).channel.id}"
        for path, body, seconds in (("messages", {"content": "a"}, 0.5), ("threads", {"name": "a"}, 300)):
            async with session.post(
                f"{channel}/{path}", json=body, headers={"Authorization": f"Bot {TOKEN}"}
            ) as response:
                assert float(response.headers["X-RateLimit-Reset-After"]) == seconds


async def test_each_token_has_a_limit_of_its_own(discord):
    for command in [command_in(discord, discord.table) for _ in range(2)]:
        await discord.post(answer_to(command), type=5)
        webhook = f"/webhooks/{BOT_ID}/token{command.id}"
        assert [(await discord.post(webhook, content="hi")).status for _ in range(6)] == [200] * 5 + [429]


async def test_edits_of_an_old_message_run_out_before_their_headers_say(discord):
    old = discord.chats.store(Message(snowflake(seconds_ago=3601), discord.table.channel, None, {}))
    edits = [await discord.call("PATCH", f"{discord.messages}/{old.id}", {"content": "a"}) for _ in range(4)]
    assert [each.status for each in edits] == [200, 200, 200, 429]
    assert (edits[3].body["code"], edits[3].headers["X-RateLimit-Remaining"]) == (30046, "1")


async def test_the_51st_request_in_a_second_is_refused_but_an_answer_is_not(discord, clock):
    assert {(await discord.call("GET", "/users/@me")).status for _ in range(50)} == {200}
    clock.now += 0.25
    status, body, headers = await discord.post(discord.messages, content="hi")
    assert (status, body["retry_after"], body["global"]) == (429, 0.75, True)
    assert (headers["X-RateLimit-Global"], headers["X-RateLimit-Scope"]) == ("true", "global")
    assert (await discord.post(answer_to(command_in(discord, discord.table)), type=5)).status == 200
