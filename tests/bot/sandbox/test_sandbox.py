"""`sagrada sandbox`, as a visitor on a phone uses it."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from rules.patterns import PATTERNS
from tests.support.phone import CHROMIUM, QUIET

PATTERN = "|".join(f"^{name[:10]}" for name in PATTERNS)
SAGRADA = [sys.executable, "-c", "import sys, bot.cli; sys.exit(bot.cli.main())"]


@contextmanager
def sandbox_page():
    from playwright.sync_api import sync_playwright

    with subprocess.Popen(
        [*SAGRADA, "sandbox", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                page = browser.new_page(viewport={"width": 390, "height": 844})
                page.set_default_timeout(60_000)
                page.goto(address)
                yield page
        finally:
            process.send_signal(signal.SIGINT)


def buttons(page, pattern):
    """By label, or by the name of the emoji that stands for one."""
    chat = page.locator("#channel-message-list")
    return chat.get_by_role("button", name=re.compile(pattern), disabled=False)


def tap(page, pattern):
    """The newest such button. The page refuses a tap that crosses a refresh, as a visitor's might."""
    for _ in range(5):
        with page.expect_response(lambda response: "action" in response.url) as answered:
            buttons(page, pattern).last.click()
        refused = answered.value.json().get("rejected")
        page.wait_for_timeout(700 if refused else 300)
        if not refused:
            return
    raise AssertionError(f"the page kept refusing {pattern}")


def sit_as(page, name):
    page.select_option("#viewer-picker", label=name)
    page.wait_for_timeout(500)


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
def test_a_visitor_switches_seats_and_plays_turns():
    with sandbox_page() as page:
        chat = page.locator("#channel-message-list")
        chat.get_by_text("Normal Bot").first.wait_for()
        assert "untimed" in chat.inner_text()
        sit_as(page, "Player 2")
        tap(page, "^Join$")
        sit_as(page, "Player 1")
        tap(page, "^Start$")
        for seat in ("Player 2", "Player 1"):
            sit_as(page, seat)
            tap(page, "^Choose your pattern$")
            tap(page, PATTERN)
        for _ in range(3):
            buttons(page, "^Pass$").last.wait_for()
            sit_as(page, re.findall(r"@(Player 1|Player 2)\s*your turn", chat.inner_text())[-1])
            tap(page, r"(red|yellow|green|blue|purple)_[1-6]")
            tap(page, r"^[A-D][1-5]")
            tap(page, "^End turn$")
        chat.get_by_text(re.compile("Round 1 · .* placed")).nth(2).wait_for()
        picture = chat.locator("img[alt^=Embed]").last
        picture.scroll_into_view_if_needed()
        for _ in range(100):
            if picture.evaluate("image => image.naturalWidth"):
                break
            page.wait_for_timeout(200)
        assert picture.evaluate("image => image.naturalWidth") >= 350


def test_without_simcord_it_says_what_to_install():
    hidden = "import sys; sys.modules['simcord'] = None; " + SAGRADA[2]
    run = subprocess.run([sys.executable, "-c", hidden, "sandbox"], capture_output=True, text=True)
    assert run.returncode == 1
    assert 'pip install ".[sandbox]"' in run.stderr and "Traceback" not in run.stderr
