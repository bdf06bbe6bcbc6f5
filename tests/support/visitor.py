"""A visitor of the sandbox, in chromium, who acts only by real taps, clicks and keys."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import expect

from bot.sandbox import sandbox
from tests.support.phone import chromium

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 60_000
DIE, CELL = "^(red|yellow|green|blue|purple) [1-6]", "^(place on )?[A-D][1-5]"

_AT_REST = """() => new Promise(done => {
    const look = () => document.querySelector('[aria-busy=true]') ? setTimeout(look, 10) : done();
    setTimeout(look);
})"""


class Visitor:
    def __init__(self, page, touch):
        self.page, self._touch = page, touch
        self.messages = page.locator(".message")
        self.newest = self.messages.last
        self.dialog = page.get_by_role("dialog")

    def buttons(self, pattern, within=None):
        return (within or self.page).get_by_role("button", name=re.compile(pattern), disabled=False)

    async def press(self, target):
        await self.page.bring_to_front()  # a tab behind another draws once a second
        await (target.tap() if self._touch else target.click())
        await self.page.evaluate(_AT_REST)

    async def tap(self, pattern):
        """The newest such button."""
        await self.press(self.buttons(pattern).last)

    async def type(self, line):
        await self.page.get_by_role("combobox", name="Message").fill(line)
        await self.press(self.buttons("^Send$"))

    async def become(self, name):
        await self.tap("^Playing as")
        await self.press(self.buttons(f"^{name}", self.dialog))
        await self.buttons(f"^Playing as {name}").wait_for()


@asynccontextmanager
async def visiting(screen=PHONE, **options):
    """Yields a function that opens a tab. The page may neither fail nor ask another host for anything."""
    async with chromium() as browser, sandbox() as address:
        context, problems = await browser.new_context(**screen | options), []
        context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        context.on("weberror", lambda failure: problems.append(failure.error.message))
        context.on("request", lambda asked: asked.url.startswith(address) or problems.append(asked.url))

        async def open_tab(place=""):
            page = await context.new_page()
            await page.goto(address + place)
            await page.get_by_role("button", name="Playing as").wait_for()
            return Visitor(page, screen is PHONE)

        yield open_tab
        assert not problems
