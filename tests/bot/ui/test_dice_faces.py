"""The dice's emojis: uploading them, and doing without."""

import asyncio
import logging

import discord
import pytest

from bot.ui.dice_faces import ART, NAMES
from rules.dice import Die, parse_dice
from tests.support.positions import window
from tests.support.world import World, controls, labels

EMOJIS = "/applications/*/emojis"
RED_2 = NAMES[Die.parse("R2")]


def uploaded(world):
    return {emoji.name: emoji.id for emoji in world.env.backend.application_emojis.values()}


def delete(world, name):
    del world.env.backend.application_emojis[uploaded(world)[name]]


async def first_die(world):
    """The button of a red 2 on a new turn message."""
    await world.rig(lambda state: state.with_mover(window=window()), pool=parse_dice("R2 G4"))
    button = controls(world.turn_message())[0]
    return button["emoji"]["name"], button.get("label")


@pytest.mark.slow
async def test_a_first_start_uploads_every_die_and_cell(tmp_path):
    async with World(tmp_path / "games.db", emojis=False) as world:
        await world.wait(0)
        assert set(uploaded(world)) == set(ART) and len(ART) == 30 + 12 + 20
        await world.start()
        assert await first_die(world) == (RED_2, None) and RED_2.startswith("red_2")


async def test_only_the_missing_are_uploaded_and_older_art_stays_for_the_messages_that_show_it(world):
    delete(world, RED_2)
    for name in ("red_2_v0", "party_parrot", "red_2", "my_red_2_v0"):
        world.env.backend.create_application_emoji(name)
    before = uploaded(world)
    await world.restart()
    after = uploaded(world)
    assert after.pop(RED_2) and after == before


@pytest.mark.slow
async def test_games_are_played_with_squares_while_the_upload_is_under_way(world, monkeypatch):
    create, begun, may_go = discord.Client.create_application_emoji, asyncio.Event(), asyncio.Event()

    async def slowly(client, **details):
        begun.set()
        await world.env.external_wait(may_go.wait(), reason="a slow upload")
        return await create(client, **details)

    monkeypatch.setattr(discord.Client, "create_application_emoji", slowly)
    delete(world, RED_2)
    await world.restart()
    await world.start()
    assert begun.is_set() and await first_die(world) == ("🟥", "2")
    await world.press(world.ana, world.turn_message(), "pool:R2", "cell:A1", ":end")
    assert "Ana placed 🟥2 on A1." in world.turn_message().content
    may_go.set()
    await world.wait(0)
    assert await first_die(world) == (RED_2, None)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["GET", "POST"])
async def test_squares_serve_after_a_refusal_and_it_is_tried_again_later(world, method):
    delete(world, RED_2)
    world.env.inject_error(method, EMOJIS, status=403, code=50013)
    await world.restart()
    await world.start(pace="untimed")
    assert await first_die(world) == ("🟥", "2")
    await world.wait(300)
    assert await first_die(world) == (RED_2, None)


def refuse_emoji(world, path, times=1):
    said = "Invalid Form Body\nIn components.0.components.0.emoji.id: Invalid emoji"
    world.env.inject_error("POST", path, status=400, code=50035, message=said, times=times)


async def test_a_turn_is_posted_with_squares_when_discord_refuses_a_deleted_face(world):
    await world.start(pace="untimed")
    delete(world, RED_2)
    refuse_emoji(world, "/channels/*/messages")
    assert await first_die(world) == ("🟥", "2") and (await world.game()).running
    await world.wait(300)
    assert await first_die(world) == (RED_2, None)


@pytest.mark.slow
async def test_two_turns_that_are_refused_at_once_both_go_out(world, caplog):
    games = [await world.start(), await world.start()]
    before = [world.turn_message(game) for game in games]
    refuse_emoji(world, "/channels/*/messages", times=2)
    for game in games:
        async with world.service.changing(game) as change:
            change.game.posting += 1
    await world.env.settle()
    for game, earlier in zip(games, before, strict=True):
        assert (await world.game(game)).running and world.turn_message(game) is not earlier
    assert [each.levelno for each in caplog.records if "emoji" in each.getMessage()] == [logging.WARNING]


async def test_a_panel_that_is_refused_for_a_deleted_face_leads_on(world):
    await world.start()
    refuse_emoji(world, "/interactions/*/*/callback")
    assert "try again" in (await world.tap(world.ana, world.turn_message(), "My view")).content
    assert labels(await world.tap(world.ana, world.turn_message(), "My view"))[0].isdigit()
