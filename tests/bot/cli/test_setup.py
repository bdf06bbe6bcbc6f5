"""`sagrada setup`, against a Discord on loopback."""
# ruff: noqa: ASYNC240

import asyncio
import io
import os
import pty
from pathlib import Path

import psutil
import pytest

from bot.settings import load_settings
from scripts.loopback.process import TOKEN
from scripts.loopback.world import BOT_ID
from tests.support.hosting import spawn


async def test_setup_saves_a_working_token_and_gives_the_link(sagrada, loopback, monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=\nSAGRADA_GAMES_PER_USER=7\n")
    monkeypatch.setattr("sys.stdin", io.StringIO(f" Bot {TOKEN}\r\n"))
    status, printed = await asyncio.to_thread(sagrada, "setup")
    assert status == 0 and TOKEN not in printed
    assert f"client_id={BOT_ID}&scope=bot+applications.commands&permissions=309237763072" in printed
    assert Path(".env").read_text() == f"DISCORD_TOKEN={TOKEN}\nSAGRADA_GAMES_PER_USER=7\n"
    assert Path(".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("typed", "cause"), [("a.b.c", "refused the token. Get"), ("12345", "two dots"), ("", "No token")]
)
async def test_setup_saves_no_bad_token(sagrada, loopback, monkeypatch, typed, cause):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    status, printed = await asyncio.to_thread(sagrada, "setup")
    assert status == 1 and cause in printed and not Path(".env").exists()


async def test_setup_says_when_the_environment_would_override_it(sagrada, loopback, monkeypatch):
    os.environ["DISCORD_TOKEN"] = "an.old.one"
    monkeypatch.setattr("sys.stdin", io.StringIO(TOKEN))
    assert "comes before .env. Unset it" in (await asyncio.to_thread(sagrada, "setup"))[1]


async def test_setup_at_a_terminal_asks_for_a_folder_on_another_disk(sagrada, loopback, home, monkeypatch):
    typed = io.StringIO("not mounted/bot\n'usb/my #1 bot'\nn\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    monkeypatch.setattr("getpass.getpass", lambda prompt: TOKEN)
    monkeypatch.setattr(os.path, "ismount", lambda path: path == home / "usb")
    status, printed = await asyncio.to_thread(sagrada, "setup")
    assert status == 0 and "a disk of its own" in printed and not Path("not mounted").exists()
    assert load_settings().backup_dir == home / "usb/my #1 bot" and load_settings().backup_dir.is_dir()


@pytest.mark.slow
async def test_setup_at_a_terminal_hides_the_token_allows_a_slip_and_starts_the_bot(loopback):
    ours, theirs = pty.openpty()
    terminal = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    process = await spawn(loopback.port, "setup", token="", start_new_session=True, **terminal)
    os.close(theirs)
    shown = b""
    try:
        for prompt, typed in (
            (b"Token: ", "a.wrong.one"),
            (b"Token: ", TOKEN),
            (b"Enter to keep that: ", ""),
            (b"[Y/n] ", ""),
        ):
            seen = len(shown)
            while prompt not in shown[seen:]:
                shown += await asyncio.wait_for(asyncio.to_thread(os.read, ours, 4096), 90)
            os.write(ours, f"{typed}\n".encode())
        await asyncio.wait_for(loopback.gateway.connected.wait(), 90)
        if psutil.LINUX:  # The decoder's tables would take the running bot 27 MB.
            assert not any("chardet" in each.path for each in psutil.Process(process.pid).memory_maps())
    finally:
        process.terminate()
        status = await process.wait()
        os.close(ours)
    assert b"refused the token" in shown and b"a.wrong.one" not in shown and TOKEN.encode() not in shown
    assert status == 0 and Path(".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"


async def test_setup_says_if_add_app_would_leave_the_bot_out(sagrada, loopback, monkeypatch):
    monkeypatch.setattr("bot.hosting.token_check._advice", lambda application: ["Add the scope bot."])
    monkeypatch.setattr("sys.stdin", io.StringIO(TOKEN))
    assert "Also: Add the scope bot." in (await asyncio.to_thread(sagrada, "setup"))[1]
