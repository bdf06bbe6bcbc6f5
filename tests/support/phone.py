"""A phone 390 px wide: chromium, showing one message at a time as simcord's page lays it out.

async with phone(world) as held:
    seen = await held.look(message, world.ana, save=folder / "turn.png")
    assert seen.height <= SCREEN and not seen.wraps
"""

import shutil
from contextlib import asynccontextmanager
from typing import NamedTuple

import pytest
from simcord.builders import ChannelHandle

WIDTH = 390
SCREEN = 620  # px of chat between Discord's header and its message box, on a phone 844 px tall
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LIGHT = ["--disable-gpu", "--disable-software-rasterizer"]  # or it imitates a graphics card, slowly

_POLL_OFTEN = "{ const wait = setTimeout; window.setTimeout = (run, ms) => wait(run, ms === 500 ? 30 : ms) }"
_SHOWN = """revision => window.simcordPreview?.ready && simcordPreview.publishedRevision >= revision
    && [...document.querySelectorAll('#focused-content img')].every(image => image.complete)"""
# The page has the picture last. It is moved to where Discord has it, once the height is taken.
_MEASURE = """async () => {
    await document.fonts.ready;
    const message = document.getElementById('focused-content');
    const height = Math.ceil(message.getBoundingClientRect().height);
    const picture = message.querySelector('.message-attachments');
    if (picture) message.querySelector('.embed-card, .message-components')?.before(picture);
    const whole = message.getBoundingClientRect();
    const box = button => {
        const {left, top, right, bottom} = button.getBoundingClientRect();
        return [button.innerText.trim(), left - whole.left, top - whole.top, right - whole.left,
                bottom - whole.top];
    };
    const rows = [...message.querySelectorAll('.component-row')];
    return [height, rows.map(row => [...row.querySelectorAll('.component-button')].map(box)),
            message.innerText];
}"""


class Box(NamedTuple):
    """A button, in px from its message's top left corner."""

    label: str
    left: float
    top: float
    right: float
    bottom: float


class Seen(NamedTuple):
    height: int
    rows: list[list[Box]]
    text: str

    @property
    def wraps(self):
        """Whether a row of buttons takes more than one line."""
        return any(box.top >= row[0].bottom for row in self.rows for box in row)


class Phone:
    def __init__(self, world, preview, page):
        self._world, self._preview, self._page = world, preview, page

    async def look(self, message, person=None, save=None):
        """`person` must be able to see it; Ana by default. `save` is a path for the screenshot."""
        world, preview, person = self._world, self._preview, person or self._world.ana
        room = world.env.backend.get_channel(message.channel_id)
        guild = room.guild_id and world.guild
        # Loading a page takes a second, so the open one is pointed at each message, wherever that is.
        shown = next(page for name, page in preview._pages.items() if name != "python")
        preview.channel, shown.channel_id = ChannelHandle(world.env, guild, room), room.id
        shown.viewer = person if guild else person.user
        preview.viewers, shown.target_id = (shown.viewer,), message.id
        preview.capture_time = preview.capture_time.fromtimestamp(world.now, preview.capture_time.tzinfo)
        shown.generation += 1
        preview._publish(shown, reason="navigation")
        await self._page.wait_for_function(_SHOWN, arg=shown.revision)
        height, rows, text = await self._page.evaluate(_MEASURE)
        assert text.strip() and "unavailable" not in text, text
        if save:
            await self._page.locator("#focused-content").screenshot(path=save)
        return Seen(height, [[Box(*box) for box in row] for row in rows], text)


@asynccontextmanager
async def chromium():
    """Skips the test if there is no browser."""
    if not CHROMIUM:
        pytest.skip("needs chromium or Chrome on the PATH")
    from playwright.async_api import async_playwright

    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *LIGHT]) as browser,
    ):
        yield browser


@asynccontextmanager
async def phone(world, sharpness=1):
    """`sharpness` is the screenshots' pixels to a px."""
    faces = world.assets if world.emojis else {}
    size = {"width": WIDTH, "height": 2000}
    async with (
        chromium() as browser,
        world.env.preview(
            world.channel, viewers=[world.ana], display="fixed", assets=faces, **size
        ) as preview,
    ):
        page = await browser.new_page(
            viewport={"width": 1000, "height": 2400}, device_scale_factor=sharpness, reduced_motion="reduce"
        )
        page.set_default_timeout(60_000)
        await page.add_init_script(_POLL_OFTEN)
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield Phone(world, preview, page)
