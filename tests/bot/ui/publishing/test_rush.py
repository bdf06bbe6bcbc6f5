"""When more is due than can be sent, taps and turns come first."""

import asyncio
from functools import partial
from types import SimpleNamespace

import discord
import pytest

from bot.drawing import Studio
from bot.ui.components import Screen
from bot.ui.painter import Painter
from bot.ui.publishing.sender import AT_ONCE, MessageSender
from bot.ui.uplink import Uplink
from render.picture import Picture
from tests.support.world import ids


async def test_a_taps_picture_overtakes_a_backlog_of_turn_messages():
    drawn = []

    class OneAtATime(Studio):
        easel = asyncio.Lock()

        async def run(self, job, film):
            async with self.easel:
                await asyncio.sleep(0)
                drawn.append(job().alt)
                return job()

    def screen(name):
        return Screen(draw=partial(Picture, b"", "picture.jpg", name))

    async def send(**_):
        return SimpleNamespace(id=1)

    uplink = Uplink()
    painter = Painter(OneAtATime(), uplink)
    client = SimpleNamespace(get_partial_messageable=lambda _: SimpleNamespace(send=send))
    sender = MessageSender(client, painter, uplink, requests_per_second=48)
    sends = [asyncio.create_task(sender.send(1, screen(f"table {n}"), str(n))) for n in range(50)]
    panel = asyncio.create_task(painter.paint(screen("panel")))
    await asyncio.sleep(0)
    assert sender.busy
    await asyncio.gather(panel, *sends)
    assert drawn.index("panel") < 3 * AT_ONCE and not sender.busy


async def test_a_message_that_the_line_held_up_counts_once_toward_the_rate_limit(monkeypatch):
    async def send(**_):
        await asyncio.sleep(0.005)
        return SimpleNamespace(id=1)

    monkeypatch.setattr("bot.ui.publishing.sender.BUSY_SECONDS", 0)
    monkeypatch.setattr("bot.ui.publishing.sender.LATEST_REQUESTS", 11)
    monkeypatch.setattr("bot.ui.publishing.sender.NEARLY_ALL", 0)
    uplink, screen = Uplink(), Screen(file=("a.csv", b"a"))
    client = SimpleNamespace(get_partial_messageable=lambda _: SimpleNamespace(send=send))
    sender = MessageSender(client, Painter(Studio(), uplink), uplink, requests_per_second=1000)
    await asyncio.gather(*(sender.send(1, screen, str(n)) for n in range(10)))
    assert not sender.near_the_limit
    await sender.send(1, screen, "the eleventh")
    assert sender.near_the_limit


def channel_edits(world):
    return sum(each.method == "PATCH" and "/channels/" in each.path for each in world.env.http_requests)


async def test_in_a_rush_the_next_turn_is_posted_and_the_last_is_collapsed_later(world, monkeypatch):
    await world.start()
    first = world.turn_message()
    with monkeypatch.context() as rush:
        rush.setattr(MessageSender, "busy", True)
        await world.play_turn()
        assert world.mover() is world.ben
        assert ids(first, "pass:")
    await world.wait(2)
    assert not ids(first, "pass:")


async def test_near_the_limit_a_turn_is_collapsed_by_its_taps_token(world, monkeypatch):
    await world.start()
    first, edits = world.turn_message(), channel_edits(world)
    monkeypatch.setattr(MessageSender, "near_the_limit", True)
    monkeypatch.setattr(MessageSender, "busy", True)
    await world.play_turn()
    assert world.mover() is world.ben
    assert "placed" in first.content and not first.components and not first.attachments
    assert channel_edits(world) == edits


async def test_near_the_limit_another_die_replaces_the_panel_and_not_the_turn_message(world, monkeypatch):
    await world.start()
    table = world.turn_message()
    monkeypatch.setattr(MessageSender, "near_the_limit", True)
    for die in ids(table, "die:")[:2]:
        await world.tap(world.ana, table, custom_id=die)
    assert [bool(ids(panel, ":cell:")) for panel in world.private(world.ana)] == [True]
    assert world.turn_message() is table and ids(table, "pass:")


async def test_a_collapse_that_meets_a_long_rate_limit_is_made_later(world, monkeypatch):
    await world.start()
    first = world.turn_message()

    async def limited(*args, **options):
        raise discord.RateLimited(40)

    with monkeypatch.context() as patched:
        patched.setattr(discord.PartialMessage, "edit", limited)
        await world.play_turn()
    assert ids(first, "pass:")
    await world.wait(41)
    assert not ids(first, "pass:")


@pytest.mark.parametrize(("a_second", "near"), [(30, False), (45, True)])
async def test_the_limit_is_near_when_most_of_it_is_used(monkeypatch, a_second, near):
    now, uplink = 0.0, Uplink()
    sender = MessageSender(None, Painter(None, uplink), uplink, requests_per_second=48)
    with monkeypatch.context() as patched:
        patched.setattr(asyncio.get_running_loop(), "time", lambda: now)
        for _ in range(10 * a_second):
            now += 1 / a_second
            await sender.wait_for_turn()
        assert sender.near_the_limit is near
        now += 60
        assert not sender.near_the_limit
