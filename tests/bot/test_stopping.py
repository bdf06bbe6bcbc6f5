"""Taps and events that meet the bot as it stops. The world fails a test in which an error is logged."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.ui.reply import Reply


@pytest.mark.parametrize("in_time", [True, False])
async def test_a_tap_under_way_is_finished_or_cut_short_before_the_database_closes(
    world, monkeypatch, in_time
):
    card = await world.slash(world.ana, "new")
    arrived, stopping, wait = asyncio.Event(), asyncio.Event(), Reply.wait_for_earlier_taps

    async def held_up(*arguments):
        arrived.set()
        await stopping.wait()
        await wait(*arguments)

    monkeypatch.setattr(Reply, "wait_for_earlier_taps", held_up)
    monkeypatch.setattr("bot.service.runners.ARRIVALS_SECONDS", 60 if in_time else 0)
    tap = asyncio.create_task(world.ben.click(world.handle(card), label="Join"))
    await arrived.wait()
    if in_time:
        asyncio.get_running_loop().call_soon(stopping.set)
    await world.bot._cleanup.aclose()
    stopping.set()
    await tap
    await world.env.restart_bot(world._bot())
    assert (world.ben.id in (await world.game()).people) == in_time


async def test_what_arrives_once_the_database_is_closed_is_missed_quietly(world):
    card = await world.slash(world.ana, "new")
    await world.bot._cleanup.aclose()
    assert not (await world.ben.click(world.handle(card), label="Join")).acknowledged
    await world.bot.on_raw_message_delete(SimpleNamespace(message_id=card.id))
    await world.bot.on_raw_thread_delete(SimpleNamespace(thread_id=card.id))
