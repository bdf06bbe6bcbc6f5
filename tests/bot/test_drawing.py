import asyncio
import multiprocessing
import os
import signal
from contextlib import closing
from functools import partial
from io import BytesIO

import pytest
from PIL import Image

from bot.drawing import Studio, ThreadStudio
from bot.orders import Order
from render.names import Name
from render.panel import draw_panel
from render.picture import Picture
from render.table import draw_table
from rules import codec
from rules.modes import Setup
from rules.views import public_view, seat_view
from tests.support.positions import started

STATE = started(Setup(players=4, starter=0))
TABLE = partial(draw_table, public_view(STATE), [Name("Ana")])
PANEL = partial(draw_panel, seat_view(STATE, 0))


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
async def test_another_process_draws_the_same_picture_and_its_death_loses_nothing():
    before = set(multiprocessing.active_children())
    with closing(Studio()) as studio:
        assert await studio.draw(Order.of(TABLE)) == TABLE()
        (process,) = set(multiprocessing.active_children()) - before
        os.kill(process.pid, signal.SIGKILL)
        assert await studio.draw(Order.of(PANEL)) == PANEL()


@pytest.mark.slow
def test_the_drawing_process_warms_up_before_there_is_an_event_loop():
    before = set(multiprocessing.active_children())
    with closing(Studio()) as studio:
        studio.warm_up()
        (process,) = set(multiprocessing.active_children()) - before
        assert asyncio.run(studio.run(partial(eval, "'render.warming' in __import__('sys').modules"), False))
        assert process.is_alive()


def test_the_same_position_is_the_same_order_however_it_was_reached():
    reloaded = partial(draw_panel, seat_view(codec.decode(codec.encode(STATE)), 0))
    assert Order.of(reloaded) == Order.of(PANEL) != Order.of(partial(draw_panel, seat_view(STATE, 1)))


async def test_a_repeated_order_is_drawn_once():
    with closing(ThreadStudio()) as studio:
        assert await studio.draw(Order.of(TABLE)) is await studio.draw(Order.of(TABLE))


@pytest.mark.slow
async def test_a_film_is_kept_however_many_turns_are_drawn():
    with closing(ThreadStudio()) as studio:
        film = await studio.draw(Order.of(TABLE), film=True)
        for number in range(8):
            await studio.draw(Order.of(partial(Picture, bytes(10**6), "table.jpg", str(number))))
        assert await studio.draw(Order.of(TABLE), film=True) is film


async def test_a_slow_line_gets_the_same_picture_in_far_fewer_bytes():
    with closing(ThreadStudio()) as studio:
        webp, usual = await studio.draw(Order.of(TABLE), light=True), TABLE()
    assert (webp.filename, webp.alt) == ("table.webp", usual.alt)
    assert Image.open(BytesIO(webp.data)).size == Image.open(BytesIO(usual.data)).size
    assert len(webp.data) < 0.75 * len(usual.data)
