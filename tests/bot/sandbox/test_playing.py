"""Games on the sandbox's page, by real taps at 390×844."""

import asyncio
from functools import partial

import pytest
from playwright.async_api import expect

from bot.client import SagradaBot
from rules.chance import SeededChance
from tests.support.visitor import CELL, DIE, visiting

pytestmark = pytest.mark.slow

# The page itself never scrolls, the chat is at its end, and the newest buttons are in the chat's view.
STAYS_PUT = """() => {
    const chat = document.getElementById('chat'), view = chat.getBoundingClientRect();
    const buttons = [...document.querySelectorAll('.message:last-child .button')]
        .map(button => button.getBoundingClientRect());
    return !scrollX && !scrollY && chat.scrollWidth <= chat.clientWidth
        && chat.scrollHeight - chat.scrollTop - chat.clientHeight < 2
        && buttons.every(box => box.top >= view.top && box.bottom <= view.bottom);
}"""


@pytest.fixture(autouse=True)
def one_deal(monkeypatch):
    monkeypatch.setattr("bot.sandbox.SagradaBot", partial(SagradaBot, chance=SeededChance(2)))


async def top_of(locator):
    return round((await locator.bounding_box())["y"])


async def use_a_tool(ana):
    """Takes each step's first option."""
    await ana.tap("^Tools")
    await ana.press(ana.newest.locator(".style-1").first)
    for _ in range(6):
        if await ana.buttons("^End turn", ana.newest).count():
            break
        lit = ana.newest.locator(".style-1, .style-3")
        await ana.press((lit if await lit.count() else ana.buttons("^(?!Back)", ana.newest)).first)
    await expect(ana.newest).to_contain_text("You used")


async def place_a_die(ana):
    await ana.press(ana.buttons(DIE, ana.newest).first)
    assert await ana.page.evaluate(STAYS_PUT)
    before = await ana.newest.bounding_box()
    await ana.press(ana.buttons(CELL, ana.newest).first)
    await ana.buttons("^End turn", ana.newest).wait_for()
    after = await ana.newest.bounding_box()
    assert round(after["y"] - before["y"] + max(0, after["height"] - before["height"])) == 0


async def test_a_whole_game_against_a_computer_with_the_dm_read_and_a_tool_used():
    async with visiting() as open_tab:
        ana = await open_tab()
        await ana.tap("^Play against a computer")
        await expect(ana.newest).to_contain_text("Choose your window pattern")
        await expect(ana.buttons("^DMs")).to_have_accessible_name("DMs 1 unread")
        await ana.tap("^DMs")
        await expect(ana.newest).to_contain_text("Your secret")
        await ana.press(ana.newest.locator(".style-1").first)
        await ana.tap("Back")
        await expect(ana.buttons("^DMs")).to_have_accessible_name("DMs")
        turns = 0
        for _ in range(21):
            await ana.buttons("^(Pass|Rematch)", ana.newest).wait_for()
            assert await ana.page.evaluate(STAYS_PUT)
            if await ana.buttons("^Rematch").count():
                break
            if turns and not await ana.buttons(DIE, ana.newest).count():
                await ana.tap("^Pass")
                continue
            await (place_a_die if turns else use_a_tool)(ana)
            assert await ana.page.evaluate(STAYS_PUT)
            await ana.tap("^End turn")
            turns += 1
        assert turns >= 10
        picture = ana.newest.locator(".picture img")
        assert await picture.evaluate("image => image.naturalWidth") > 600
        await ana.tap("^Explain scores")
        await ana.press(ana.newest.locator(".menu").first)
        await ana.press(ana.buttons("^Normal Bot", ana.dialog))
        await expect(ana.newest.locator(".menu").first).to_have_text("Normal Bot")


async def test_two_tabs_are_two_players_and_a_reload_keeps_each():
    async with visiting() as open_tab:
        ana, ben = await open_tab(), await open_tab("#Ben/channel")
        await ana.tap("^Open a table")
        await ben.tap("^Join")
        await expect(ana.newest).to_contain_text("Ben")
        await ana.tap("^Start")
        await ben.press(ben.page.get_by_role("link", name="Open the thread"))
        await ben.tap("^Choose your pattern")
        await ben.page.reload()
        await expect(ben.newest).to_contain_text("Only you can see this")
        await expect(ben.page.get_by_role("heading", level=1)).to_contain_text("game 1")
        await ben.tap("^DMs")
        await ben.page.reload()
        await ben.tap("^‹ Back")
        await expect(ben.page.get_by_role("heading", level=1)).to_contain_text("game 1")
        await ben.become("Cy")
        await expect(ben.messages).to_have_count(1)


async def test_news_moves_nothing_under_a_finger_or_a_reader():
    async with visiting() as open_tab:
        ana, ben = await open_tab("#Ana/channel"), await open_tab("#Ben/channel")
        await ana.type("/sagrada new pace:untimed")
        # Ben's finger is on Join while Ana's words push it up.
        await ben.buttons("^Join").hover()
        await ben.page.mouse.down()
        await ana.type("hello " * 300)
        await ben.page.mouse.up()
        await expect(ana.messages.first).to_contain_text("Ben")
        await expect(ben.newest).to_contain_text("hello")
        # Ben reads far up, while the card above him grows and a message comes below.
        async with asyncio.timeout(30):
            # He keeps scrolling, as a redraw in the same frame can undo a single step.
            while not await ben.buttons("^Jump to the newest").is_visible():
                await ben.page.evaluate("document.getElementById('chat').scrollTop = 400")
        before = await top_of(ben.messages.nth(1))
        await ana.become("Cy")
        await ana.tap("^Join")
        await ana.type("me too")
        await expect(ben.newest).to_contain_text("me too")
        assert await top_of(ben.messages.nth(1)) == before
        await ben.tap("^Jump to the newest")
        await expect(ben.newest).to_be_in_viewport()
