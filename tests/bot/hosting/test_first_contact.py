"""The real process meets an application, servers and a gateway as Discord really has them."""

import asyncio
import random

import pytest

from scripts.loopback.process import UNLIMITED, Bot
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import Install

pytestmark = pytest.mark.slow

PATIENCE_SECONDS = 90


def lay_table(discord, install=Install.WITH_BOT):
    rng = random.Random(1)
    return SimulatedTable(discord, people(2, rng), rng, discord.new_guild(install))


async def shown_for(interaction):
    await interaction.news.wait()
    return interaction.shown


async def test_an_entry_point_no_user_install_and_a_server_without_the_bot(loopback, home):
    portal, table = loopback.portal, lay_table(loopback, Install.COMMANDS_ONLY)
    portal.user_install = False
    portal.add_entry_point()
    entry_point_id = portal.commands[0]["id"]
    async with Bot(loopback, home) as bot, asyncio.timeout(PATIENCE_SECONDS):
        refusal = await shown_for(loopback.command(table.users[0], table.channel, "new"))
        solo = await shown_for(loopback.command(table.users[0], table.channel, "solo"))
        while len(portal.commands) == 1 and not loopback.complaints:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert not loopback.complaints and not bot.errors
    assert refusal.reader and "scope=bot" in refusal.text, "it should offer the link that adds the bot"
    assert solo.reader and solo.buttons("do")
    synced = {command["name"]: command for command in portal.commands}
    assert synced["launch"]["id"] == entry_point_id
    assert synced["sagrada"]["integration_types"] == [0]


async def test_each_of_two_shards_resumes_and_answers_the_tap_that_it_missed(loopback, home):
    gateway, tables = loopback.gateway, [lay_table(loopback), lay_table(loopback)]
    assert [gateway.shard_of(table.channel.guild_id) for table in tables] == [1, 0]
    async with Bot(loopback, home, settings=UNLIMITED) as bot, asyncio.timeout(PATIENCE_SECONDS):
        for table in tables:
            host, guest = table.users
            card = await shown_for(loopback.command(host, table.channel, "new"))
            gateway.drop(gateway.shard_of(table.channel.guild_id))
            joined = await shown_for(loopback.tap(guest, card, card.buttons("join")[0]))
            assert guest.name.split()[0] in joined.text
    assert loopback.counts["resumes"] == 2 and loopback.counts["events replayed"] >= 2
    assert not loopback.complaints and not bot.errors
