"""Making the requests that a bot would make of the simulated Discord."""

import random

from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import BOT_ID, Install

COMMANDS = f"/applications/{BOT_ID}/commands"


def lay_table(discord, install=Install.WITH_BOT):
    return SimulatedTable(discord, people(1, random.Random(1)), random.Random(1), discord.new_guild(install))


def messages_of(table):
    return f"/channels/{table.channel.id}/messages"


def answer_to(interaction):
    return f"/interactions/{interaction.id}/token/callback"


def button(custom_id="a", **details):
    return {"type": 2, "style": 1, "label": "Tap", "custom_id": custom_id, **details}


def row(*controls):
    return [{"type": 1, "components": [button(each) if isinstance(each, str) else each for each in controls]}]


async def connect(discord, op, data):
    socket = await discord.session.ws_connect("/gateway")
    assert (await socket.receive_json())["op"] == 10
    await socket.send_json({"op": op, "d": data})
    return socket


async def identify(discord, shard):
    """Log a shard in. Return its socket and its READY, after reading past its servers."""
    socket = await connect(discord, 2, {"shard": [shard, 2]})
    ready = (await socket.receive_json())["d"]
    for _ in ready["guilds"]:
        assert (await socket.receive_json())["t"] == "GUILD_CREATE"
    return socket, ready


def command_in(discord, table):
    return discord.command(table.users[0], table.channel, "games")


def command(**details):
    return {"name": "play", "description": "Play", **details}
