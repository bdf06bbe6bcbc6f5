"""The simulated Discord's gateway."""

import aiohttp
import pytest

from scripts.loopback.world import Install
from tests.support.loopback import command_in, connect, identify, lay_table, messages_of


async def test_a_servers_events_come_on_its_shard_and_a_dms_on_the_first(discord):
    (first, no_servers), (second, ready) = [await identify(discord, shard) for shard in range(2)]
    (user,), channel = discord.table.users, discord.table.channel
    assert (no_servers["guilds"], ready["guilds"][0]["id"]) == ([], str(channel.guild_id))
    for chat in (channel, discord.table.inboxes[user]):
        discord.command(user, chat, "games")
    assert [(await socket.receive_json())["d"]["context"] for socket in (first, second)] == [1, 0]


async def test_a_server_without_the_bot_sends_commands_and_refuses_posts(discord):
    table = lay_table(discord, Install.COMMANDS_ONLY)
    socket, ready = await identify(discord, 0)
    command_in(discord, table)
    owners = (await socket.receive_json())["d"]["authorizing_integration_owners"]
    assert (ready["guilds"], owners) == ([], {"0": str(table.channel.guild_id)})
    assert (await discord.post(messages_of(table), content="hi")).body["code"] == 50001


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_resume_replays_what_was_missed_unless_the_session_is_lost(discord, resumable):
    first_socket, ready = await identify(discord, 1)
    discord.gateway.drop(1, resumable)
    missed = command_in(discord, discord.table)
    assert (await first_socket.receive()).type is not aiohttp.WSMsgType.TEXT
    socket = await connect(discord, 6, {"session_id": ready["session_id"], "seq": 2})
    first = await socket.receive_json()
    if resumable:
        assert (first["s"], first["d"]["id"]) == (3, str(missed.id))
        assert (await socket.receive_json())["t"] == "RESUMED"
    else:
        assert first == {"op": 9, "d": False}
