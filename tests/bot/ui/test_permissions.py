"""The chat of a voice channel needs Connect, and has no threads."""

import discord
import pytest


async def set_connect(world, allowed):
    connect, admin = discord.Permissions(connect=True).value, discord.Permissions(administrator=True).value
    for role in world.env.backend.get_guild(world.guild.id).roles.values():
        role.permissions = role.permissions & ~connect & ~admin | (connect if allowed else 0)
    await world.restart()


@pytest.mark.parametrize("create", ["create_voice_channel", "create_stage_channel"])
async def test_connect_is_named_where_it_is_missing(world, create):
    voice, moderator = getattr(world.guild, create)("Lounge"), world.moderator()
    await set_connect(world, False)
    assert "give me **Connect**" in (await world.slash(world.ana, "new", voice)).content
    tested = await world.slash(moderator, "self-test", voice, group="sagrada-admin")
    assert "give me **Connect**" in tested.content and "need none" in tested.content
    assert "Connect" not in (await world.slash(world.ana, "new")).content


async def test_the_settings_warn_of_it(world):
    voice, moderator = world.guild.create_voice_channel("Lounge"), world.moderator()
    await set_connect(world, False)
    settings = await world.slash(moderator, "channels", group="sagrada-admin", allow=voice)
    assert f"In <#{voice.id}> I lack **Connect**." in settings.content


async def test_with_it_a_game_is_played_in_the_chat_itself(world):
    world.channel = world.guild.create_voice_channel("Lounge")
    await set_connect(world, True)
    game = await world.game(await world.start())
    assert not game.options.in_thread and world.turn_message().channel_id == world.channel.id
