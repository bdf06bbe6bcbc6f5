"""The real process, with discord.py pointed at loopback."""
# ruff: noqa: ASYNC240

import asyncio
import os
import pty
import random
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from discord import ConnectionClosed

from bot.hosting.token_check import TokenRefused, explained
from scripts.loopback.process import TOKEN, UNLIMITED, Bot
from scripts.loopback.table import Table, people
from scripts.loopback.world import snowflake

LAUNCHER = """
import sys, discord.http
from bot.cli import main
discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv[1]}/api"
sys.exit(main(sys.argv[2:]))
"""


async def spawn(port, *words, token=TOKEN, **streams):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", LAUNCHER, str(port), *words),
        env=os.environ | {"DISCORD_TOKEN": token, "SAGRADA_DB": "games.db"},
        **{"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT} | streams,
    )


async def refusal(port, token=TOKEN):
    process = await spawn(port, "run", token=token)
    (line,) = (await asyncio.wait_for(process.communicate(), 90))[0].decode().splitlines()
    assert process.returncode == 1 and line.startswith("sagrada: ") and not (token and token in line)
    return line


async def test_a_missing_token(loopback):
    assert "DISCORD_TOKEN is not set" in await refusal(loopback.port, token="")


async def test_a_refused_token(loopback):
    assert "Discord refused the token" in await refusal(loopback.port, token="not.the.token")


async def test_no_network(home, closed_port):
    assert "Can't reach Discord" in await refusal(closed_port)


async def test_a_newer_database(loopback):
    with closing(sqlite3.connect("games.db")) as db:
        db.execute("PRAGMA user_version = 999")
    assert "newer release" in await refusal(loopback.port)


async def test_a_bots_life_from_a_backup_in_mid_game_to_sigterm(loopback, home, sagrada):
    rng = random.Random(1)
    table = Table(loopback, people(2, rng), rng, snowflake())
    async with Bot(loopback, home, settings=UNLIMITED) as bot, asyncio.timeout(120):
        await table.open()
        assert "Another bot is already running" in await refusal(loopback.port)
        assert "1 game, 1 open" in sagrada("backup", "copy.db")[1]
        assert "Stop it first" in sagrada("restore", "copy.db")[1]
        await table.command(table.users[0], table.channel, "new")
        await bot.kill()
        assert Path("games.db-wal").stat().st_size and sagrada("restore", "copy.db")[0] == 0

        await bot.start()
        listed = (await table.command(table.users[0], table.channel, "games")).buttons("me")
        assert listed == ["me:1:0:"]
        assert await bot.stop() == 0
    assert all(re.match(r"[\d-]{10} [\d:]{8} (INFO|WARNING) +[A-Z]", line) for line in bot.log.splitlines())
    for said in ("Invite me with https://", "Synced the slash commands", "Game 1 started", "Stopped."):
        assert said in bot.log
    assert TOKEN not in bot.log and not Path("games.db-wal").exists()


def crash_while_quoting_tokens():
    from bot.client import SagradaBot

    async def connect(self):
        raise RuntimeError(f"Bot {self.http.token} at /api/webhooks/12/their-token/messages")

    SagradaBot.connect = connect


async def test_not_even_a_crash_puts_a_token_in_the_log(loopback, home):
    bot = Bot(loopback, home, patches=[crash_while_quoting_tokens])
    await bot.spawn()
    assert await asyncio.wait_for(bot.process.wait(), 90) == 1
    assert "RuntimeError: Bot [token] at /api/webhooks/12/[token]/messages" in bot.log
    assert TOKEN not in bot.log


def test_a_token_reset_under_a_running_bot_counts_as_refused():
    with pytest.raises(TokenRefused), explained(TOKEN):
        raise ConnectionClosed(SimpleNamespace(close_code=4004), shard_id=0)


async def test_a_quick_restart_waits_and_can_be_stopped_meanwhile(home, closed_port):
    first = await spawn(closed_port, "run", "--restart-gap", "600")
    assert b"Can't reach Discord" in (await asyncio.wait_for(first.communicate(), 90))[0]
    second = await spawn(closed_port, "run", "--restart-gap", "600")
    try:
        assert re.search(rb"waits (5\d\d|600) s", await asyncio.wait_for(second.stdout.readline(), 90))
    finally:
        second.terminate()
    assert (await second.communicate())[0] == b"" and second.returncode == 0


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
            (b"[Y/n] ", ""),
        ):
            seen = len(shown)
            while prompt not in shown[seen:]:
                shown += await asyncio.wait_for(asyncio.to_thread(os.read, ours, 4096), 90)
            os.write(ours, f"{typed}\n".encode())
        await asyncio.wait_for(loopback.gateway.connected.wait(), 90)
    finally:
        process.terminate()
        status = await process.wait()
        os.close(ours)
    assert b"refused the token" in shown and b"a.wrong.one" not in shown and TOKEN.encode() not in shown
    assert status == 0 and Path(".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
