"""A server's data after the bot is removed from it."""

import pytest

from bot.features.daily import service as daily
from bot.features.matchmaking.service.tables import set_role
from bot.features.privacy import service as privacy
from bot.service.clocks import DAY
from bot.service.fallbacks import Fallback
from tests.support import events
from tests.support.alone import pass_midnight, play_daily
from tests.support.imports import import_with_a_link
from tests.support.quickly import play_out
from tests.support.tabletop import record
from tests.support.traces import NO_SERVER, fall_out, give_all_a_pattern, tables_with, tables_without


async def lived_in(world):
    """Gives the server data of every kind, and another server a game."""
    await world.start(hints=False, patterns_chosen=False)
    await play_out(world)
    await world.lobby(pace="untimed")
    await play_daily(world, world.ana)
    await world.slash(world.ana, "record", player1=world.ben)
    await record(world, world.ana, {world.ana: 50, world.ben: 40})
    await world.slash(world.moderator(), "defaults", group="sagrada-admin", mode="wheels")
    await daily.set_channel(world.service, world.guild.id, world.channel.id)
    await events.open_event(world, [world.ana, world.ben], rounds=1)
    await events.finish_round(world)
    hosts = world.guild.create_role("hosts")
    await world.slash(world.mod, "events", group="sagrada-admin", zone="UTC", role=hosts)
    await set_role(world.service, world.guild.id, 77)
    await import_with_a_link(world, world.ana)
    await pass_midnight(world)
    await play_daily(world, world.ana)
    await world.tap(world.ana, await world.slash(world.ana, "daily"), "Share")
    await world.tap(world.ana, await world.slash(world.ana, "play"), "Quick match")
    guild = world.env.create_guild("Elsewhere")
    stranger, channel = world.member("Dee", guild), guild.create_text_channel("games")
    await world.env.settle()
    await world.slash(stranger, "new", channel)
    return guild


@pytest.mark.slow
async def test_no_table_keeps_a_trace_of_an_expired_server(world, monkeypatch):
    await lived_in(world)
    await world.service.fallbacks.switch(world.guild.id, Fallback.SQUARES, True)
    await world.sql("INSERT INTO self_tests VALUES (?, '{}')", world.guild.id)
    await give_all_a_pattern(world, world.cy, "Rose")
    await fall_out(world, world.cy, "Cy")
    # These kinds of row last only moments.
    await world.sql("INSERT INTO amendments VALUES (1, ?, 1, 0, '{}')", world.guild.id)
    await world.sql("INSERT INTO outbox VALUES ('result', 2, ?, 'card:1', 0, 1, 9e9, NULL)", world.guild.id)
    await world.sql("INSERT INTO stale_skills VALUES (?, 1)", world.guild.id)
    assert tables_without(world, world.guild.id) == NO_SERVER.keys()
    # At once, so that nothing has gone by itself with age.
    monkeypatch.setattr(privacy, "KEPT_DAYS", 0)
    await privacy.expire_servers(world.service, list)
    assert not tables_with(world, world.guild.id, world.channel.id)
    assert not {"players", "seekers", "event_people"} & tables_with(world, world.ana.id)
    assert not world.service.fallbacks.in_use(world.guild.id)


@pytest.mark.slow
async def test_a_servers_data_goes_30_days_after_the_bot_does(world, monkeypatch):
    monkeypatch.setattr(privacy, "GAMES_AT_ONCE", 2)
    other = await lived_in(world)
    world.env.backend.remove_guild(world.guild.id)
    await world.wait(0)
    await world.wait(30 * DAY - 1)
    assert tables_with(world, world.guild.id) > {"games", "results", "servers"}
    for seconds in (3600, 1):
        await world.wait(seconds)
    assert not tables_with(world, world.guild.id, world.channel.id, world.ben.id)
    assert tables_with(world, other.id) == {"games", "posted_messages", "servers"}


async def test_a_removal_while_the_bot_was_down_counts_from_its_next_start(world):
    await world.lobby()
    await world.wait(0)
    del world.env.backend.guilds[world.guild.id]
    await world.restart(down_for=40 * DAY)
    await world.wait(29 * DAY)
    assert "games" in tables_with(world, world.guild.id)
    await world.wait(DAY + 1)
    assert not tables_with(world, world.guild.id)


async def test_a_server_that_took_the_bot_back_while_it_was_down_keeps_its_data(world):
    await world.lobby()
    guild = world.env.backend.guilds.pop(world.guild.id)
    world.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await world.wait(0)
    world.env.backend.guilds[guild.id] = guild
    await world.restart(down_for=40 * DAY)
    await world.wait(40 * DAY)
    assert "games" in tables_with(world, guild.id)


async def test_an_outage_at_discord_is_no_removal(world):
    await world.lobby()
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    for _ in range(3):
        await world.wait(20 * DAY)
    assert "games" in tables_with(world, world.guild.id)
