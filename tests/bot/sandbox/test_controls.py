"""Each kind of control and of text on the sandbox's page."""

import time
from datetime import timedelta

import discord
import pytest
from discord import app_commands
from playwright.async_api import expect

from bot import wiring
from bot.cogs.tree import CommandsCog
from bot.feature import Feature
from tests.support import pseudo
from tests.support.visitor import DESKTOP, visiting

pytestmark = pytest.mark.slow


class Probe(CommandsCog):
    """Controls that no feature uses yet."""

    @app_commands.command()
    async def echo(self, interaction: discord.Interaction, file: discord.Attachment, loud: bool):
        await interaction.response.send_message(f"loud is {loud}", file=await file.to_file())


async def test_the_keyboard_alone_types_a_command_fills_a_form_and_works_a_menu():
    async with visiting(DESKTOP) as open_tab:
        ana = await open_tab("#Ana/channel")
        page, keys = ana.page, ana.page.keyboard

        async def tab_to(name):
            target = ana.buttons(name).last.and_(page.locator(":focus"))
            for _ in range(40):
                if await target.count():
                    return
                await keys.press("Shift+Tab")
            raise AssertionError(f"{name} is out of the keyboard's reach")

        await tab_to("^Commands")
        await keys.press("Enter")
        await keys.type("score")
        await expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
        await keys.press("Enter")
        for typed in ("light sh", "deep sh", "diagonals", "purple"):
            await keys.type(typed)
            await expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(
                typed, ignore_case=True
            )
            for key in ("ArrowDown", "Enter", "Tab"):
                await keys.press(key)
        await keys.type("2\n")
        await expect(ana.dialog.locator("textarea")).to_be_focused()
        await keys.type(".. G4 R2 Y5 P6\nR3 B1 .. G1 Y2\nP5 G6 .. P6 R3\nB4 Y3 G4 B2 G4")
        await tab_to("^Submit")
        await keys.press("Enter")
        await expect(ana.newest.locator(".picture")).to_be_visible()
        await expect(ana.dialog).to_have_count(0)  # Until the form has closed, it keeps the keyboard.

        await page.get_by_role("combobox", name="Message").focus()
        await keys.type("/sagrada record guests:<b>Zoë</b>\n")
        await expect(ana.newest).to_contain_text("Zoë")
        await expect(ana.newest.locator(".text b")).to_have_count(0)
        await tab_to("^Add members")
        for key in ("Enter", "ArrowDown", "Space", "ArrowDown", "Space"):
            await keys.press(key)
        await tab_to("^Done")
        await keys.press("Enter")
        await expect(ana.buttons("Cy", ana.newest)).to_be_visible()
        await expect(ana.buttons("Ben", ana.newest)).to_be_visible()


async def test_a_command_typed_whole_keeps_its_colons_and_shows_the_bots_suggestions():
    async with visiting() as open_tab:
        ana = await open_tab("#Ana/channel")
        box, offered = ana.page.get_by_role("combobox", name="Message"), ana.page.get_by_role("option")
        await box.fill("/sagrada-admin events zone:athe")
        await ana.press(offered.filter(has_text="Athens, Greece"))
        await ana.tap("^Send$")
        await expect(ana.newest).to_contain_text("Time zone: Athens")
        await box.fill("/sagrada-event new name:Cup: the final start:tomorrow at 8")
        await expect(offered).to_contain_text(["08:00", "20:00"])
        await ana.type("/sagrada-event new name:Cup: the final start:next Monday 19:30 rounds:2")
        await expect(ana.newest).to_contain_text("Is this the start of Cup: the final?")


async def test_a_file_goes_up_and_comes_down_and_a_large_one_is_refused(monkeypatch, tmp_path):
    core = wiring.build_features()[0]
    monkeypatch.setattr(wiring, "build_features", lambda: [core, Feature(cogs=[Probe()])])
    (small := tmp_path / "plays.html").write_bytes(b"<script>alert(1)</script>\xff")
    (large := tmp_path / "large.csv").write_bytes(bytes(10 * 2**20 + 1))
    async with visiting() as open_tab:
        ana = await open_tab("#Ana/channel")
        await ana.type("/sagrada echo loud:true")
        await ana.dialog.get_by_label("file").set_input_files(large)
        await ana.tap("^Submit")
        await expect(ana.dialog.get_by_role("alert")).to_contain_text("large.csv is over 10 MiB")
        await ana.dialog.get_by_label("file").set_input_files(small)
        await ana.tap("^Submit")
        await expect(ana.newest).to_contain_text("loud is True")
        async with ana.page.expect_download() as download:
            await ana.press(ana.newest.get_by_role("link", name="plays.html"))
        assert (await (await download.value).path()).read_bytes() == small.read_bytes()


async def test_markdown_is_drawn_html_stays_text_and_a_clock_runs_true():
    async with visiting() as open_tab:
        ana = await open_tab("#Ana/channel")
        markup = "**b *i*** __u__ ~~s~~ `*c*` \\*x\\* a_b_c <img src=x> [y](javascript:z) <@1>"
        await ana.type(markup)
        assert await ana.newest.locator(".text p").inner_html() == (
            "<strong>b <em>i</em></strong> <u>u</u> <s>s</s> <code>*c*</code> *x* a_b_c &lt;img src=x&gt; "
            '[y](javascript:z) <span class="mention">@unknown-user</span>'
        )
        now = int(time.time())
        await ana.page.clock.install()
        await ana.page.reload()
        await ana.type(f"<t:{now + 27 * 60 + 24}:R>")
        await expect(ana.newest.locator(".timestamp")).to_have_text("in 27 minutes")
        await ana.page.clock.pause_at(timedelta(minutes=27).total_seconds() + now)
        await expect(ana.newest.locator(".timestamp")).to_have_text("in 24 seconds")


async def test_the_language_switch_works_and_the_tutorial_is_one_tap():
    with pseudo.installed():
        async with visiting(DESKTOP) as open_tab:
            ana = await open_tab()
            await ana.page.get_by_label("My language").select_option("ru")
            await ana.tap("^Learn in the tutorial")
            await expect(ana.newest).to_contain_text(pseudo.cyrillic("Tutorial"))
