import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.ui import uplink
from bot.ui.components import Urgency
from bot.ui.uplink import LEAST_WINDOW, Uplink

PICTURE = LEAST_WINDOW * 2 // 3  # one at a time on a line that is not known yet


async def test_the_movers_panel_goes_first_then_the_turn_message_then_the_rest():
    line, sent = Uplink(), []

    async def upload(urgency):
        async with line.carrying(PICTURE, urgency) as waited:
            sent.append((urgency, waited))

    async with line.carrying(PICTURE, Urgency.OTHER):
        uploads = [asyncio.create_task(upload(urgency)) for urgency in reversed(Urgency)]
        await asyncio.sleep(0)
        assert not sent and not line.would_arrive_within(PICTURE, 60)
    await asyncio.gather(*uploads)
    assert sent == [(urgency, True) for urgency in Urgency]


async def test_a_request_with_no_picture_never_waits():
    line = Uplink()
    async with line.carrying(10 * LEAST_WINDOW, Urgency.OTHER), line.carrying(0, Urgency.OTHER) as waited:
        assert not waited and line.would_arrive_within(0, 0)


async def most_at_once(monkeypatch, seconds_for):
    """Of pictures that start together, after several rounds. `seconds_for` times a round by its size."""
    line, now = Uplink(), 0.0
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: now)
    for _ in range(6):
        async with AsyncExitStack() as round_:
            count = 0
            while line.would_arrive_within(PICTURE, 60):
                await round_.enter_async_context(line.carrying(PICTURE, Urgency.OTHER))
                count += 1
            now += seconds_for(count * PICTURE)
    monkeypatch.undo()
    return count, line.slow


async def test_a_home_line_carries_two_pictures_at_most(monkeypatch):
    count, slow = await most_at_once(monkeypatch, lambda size: 0.15 + size / 125_000)
    assert count <= 2 and slow


async def test_a_wide_line_opens_up_even_if_discord_takes_a_second_for_each(monkeypatch):
    assert await most_at_once(monkeypatch, lambda size: 1.0) == (32, False)


async def test_after_an_upload_runs_out_of_time_a_quick_line_counts_as_slow():
    line = Uplink()
    async with line.carrying(10**7, Urgency.OTHER):
        pass
    assert not line.slow
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0), line.carrying(PICTURE, Urgency.OTHER):
            await asyncio.Event().wait()
    assert line.slow


async def test_a_replay_needs_no_idle_line():
    line = Uplink()
    async with line.carrying(1000, Urgency.MOVERS_PANEL), line.carrying(10**6, Urgency.OTHER) as waited:
        assert not waited


async def test_a_stalled_upload_stops_holding_up_the_others(monkeypatch):
    monkeypatch.setattr(uplink, "LEAST_PATIENCE", 0)
    line = Uplink()
    stalled, behind = (line.carrying(PICTURE, Urgency.OTHER) for _ in range(2))
    async with stalled, asyncio.timeout(60), behind as waited:
        assert waited


async def test_a_cancelled_or_failed_upload_gives_its_turn_back():
    line = Uplink()

    async def fail():
        async with line.carrying(PICTURE, Urgency.OTHER):
            raise ConnectionError

    async with line.carrying(PICTURE, Urgency.OTHER):
        cancelled, failing = asyncio.create_task(fail()), asyncio.create_task(fail())
        await asyncio.sleep(0)
        cancelled.cancel()
    await asyncio.gather(cancelled, failing, return_exceptions=True)
    assert line.would_arrive_within(LEAST_WINDOW, 60)
