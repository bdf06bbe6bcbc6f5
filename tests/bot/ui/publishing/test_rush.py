"""When more is due than can be sent, taps and turns come first."""

import asyncio
from functools import partial
from types import SimpleNamespace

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


async def test_in_a_rush_the_next_turn_is_posted_and_the_last_is_left_uncollapsed(world, monkeypatch):
    await world.start()
    first = world.turn_message()
    monkeypatch.setattr(MessageSender, "busy", True)
    await world.play_turn()
    assert world.mover() is world.ben
    assert ids(first, "pass:")
