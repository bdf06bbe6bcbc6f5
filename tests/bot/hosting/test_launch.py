"""The real process, with discord.py pointed at loopback."""
# ruff: noqa: ASYNC240

import asyncio
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.client import SagradaBot
from bot.hosting import launch
from bot.settings import Settings
from bot.store.files import parts
from scripts.loopback.patches import look_for_backups_often
from scripts.loopback.process import TOKEN, UNLIMITED, Bot
from scripts.loopback.refusals import rate_limited
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import snowflake
from tests.support.hosting import spawn

pytestmark = pytest.mark.slow


async def refusal(port, token=TOKEN):
    process = await spawn(port, "run", token=token)
    *logged, line = (await asyncio.wait_for(process.communicate(), 90))[0].decode().splitlines()
    assert all("Discord refused GET /users/@me: 401" in each for each in logged)
    assert process.returncode == 1 and line.startswith("sagrada: ") and not (token and token in line)
    return line


async def test_a_missing_token(loopback):
    assert "DISCORD_TOKEN is not set" in await refusal(loopback.port, token="")


async def test_a_refused_token(loopback):
    assert "Discord refused the token" in await refusal(loopback.port, token="not.the.token")


async def test_with_no_network_it_says_so_and_keeps_trying_until_it_is_stopped(home, closed_port):
    process = await spawn(closed_port, "run")
    async with asyncio.timeout(90):
        for wait in (2, 4):
            line = (await process.stdout.readline()).decode()
            assert "Can't reach Discord" in line and f"Trying again in {wait} s" in line
        process.terminate()
        assert b"Stopped." in (await process.communicate())[0] and process.returncode == 0


async def test_a_login_waits_as_long_as_discord_asks(loopback):
    loopback.refuse = lambda request: rate_limited(431)
    process = await spawn(loopback.port, "run")
    async with asyncio.timeout(90):
        refused, line = await process.stdout.readline(), await process.stdout.readline()
        process.terminate()
        await process.communicate()
    assert b"GET /users/@me: 429" in refused and b"Trying again in 431 s" in line


async def test_a_newer_database(loopback):
    with closing(sqlite3.connect("games.db")) as db:
        db.execute("PRAGMA user_version = 999")
    assert "newer release" in await refusal(loopback.port)


async def test_an_emptied_database(loopback):
    Path("games.db").touch()
    assert "has been emptied. Restore a backup" in await refusal(loopback.port)


async def test_a_bots_life_from_a_backup_in_mid_game_to_sigterm(loopback, home, sagrada):
    rng = random.Random(1)
    table = SimulatedTable(loopback, people(2, rng), rng, snowflake())
    async with Bot(loopback, home, settings=UNLIMITED) as bot, asyncio.timeout(120):
        await table.open()
        assert "Another bot is already running" in await refusal(loopback.port)
        assert "1 game, 1 open" in sagrada("backup", "copy.db")[1]
        assert "Stop it first" in sagrada("restore", "copy.db")[1]
        await table.command(table.users[0], table.channel, "new")
        await bot.kill()
        assert Path("games.db-wal").stat().st_size and sagrada("restore", "copy.db")[0] == 0

        await bot.start()
        listed = (await table.command(table.users[0], table.channel, "games")).buttons("me", "next")
        assert listed == ["next:1:0:"]
        assert await bot.stop() == 0
    # Python tidies up after the drawing process of the bot that was killed, and says so.
    ours = [line for line in bot.log.splitlines() if "resource_tracker" not in line]
    assert all(re.match(r"[\d-]{10} [\d:]{8} (INFO|WARNING) +[A-Z]", line) for line in ours)
    assert bot.log.endswith("Every game is saved.\n")
    for said in ("Invite me with https://", "Synced the slash commands", "'server') started", "Stopped."):
        assert said in bot.log
    assert TOKEN not in bot.log and not Path("games.db-wal").exists()


async def test_the_bots_own_backup_starts_another_machine_without_the_forgotten(loopback, home, sagrada):
    rng = random.Random(1)
    table = SimulatedTable(loopback, people(2, rng), rng, snowflake())
    stays, leaves = table.users
    async with (
        Bot(loopback, home, settings=UNLIMITED, patches=[look_for_backups_often]) as bot,
        asyncio.timeout(120),
    ):
        await table.open()
        while not re.search("Backed up to .*: 1 game", bot.log):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        question = await table.command(leaves, table.channel, "forget")
        await table.tap(leaves, question, question.buttons("forget")[0])
    own_backup = sagrada("restore")[1].split()[-1]

    elsewhere = home / "elsewhere"
    Path(".env").write_text("SAGRADA_DB=elsewhere/games.db")
    assert "The next game is number 2." in sagrada("restore", own_backup)[1]
    (elsewhere / "games.db").chmod(0o644)  # A file that is copied into place by hand often has these rights.
    async with Bot(loopback, elsewhere, settings=UNLIMITED) as moved, asyncio.timeout(120):
        listed = (await table.command(stays, table.channel, "games")).buttons("me", "next")
        assert listed in (["me:1:0:"], ["next:1:0:"])
        made = [elsewhere, *elsewhere.rglob("games*"), *home.glob("games*")]
        assert [file for file in made if file.exists() and file.stat().st_mode & 0o077] == []
        assert await moved.stop() == 0 and not moved.errors
    left = b"".join(file.read_bytes() for file in elsewhere.rglob("games.db*") if file.is_file())
    assert str(stays.id).encode() in left and str(leaves.id).encode() not in left


async def test_a_database_that_is_deleted_under_the_bot_is_rescued(loopback, home, sagrada):
    rng = random.Random(1)
    table = SimulatedTable(loopback, people(2, rng), rng, snowflake())
    async with Bot(loopback, home, settings=UNLIMITED) as bot, asyncio.timeout(120):
        await table.open()
        for lock in ("games.db.lock", "games.db.running"):
            Path(lock).unlink()
        while not Path("games.db.running").exists():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await table.command(table.users[0], table.channel, "new")
        assert "Stop it first" in sagrada("restore", "any.db")[1]
        for part in parts(Path("games.db")):
            part.unlink()
        assert await bot.process.wait() == 1
    (dm,) = loopback.owners_inbox.messages.values()
    assert "was deleted, moved or replaced" in dm.text and "Every game is saved" not in bot.log
    await bot.spawn()  # A supervisor would start it again.
    assert await bot.process.wait() == 1 and "`sagrada run --afresh`" in bot.log
    assert not Path("games.db").exists()
    suggested = sagrada("restore")[1].split()[-1]
    assert suggested in dm.text and "2 games, 2 open" in sagrada("restore", suggested)[1]


async def test_a_long_start_after_a_restore_is_not_taken_for_a_failed_login(loopback, home, monkeypatch):
    class Started(Exception):
        pass

    async def slow_start(service):
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(loop, "time", lambda now=loop.time: now() + launch.LOGIN_SECONDS + 1)
        await asyncio.sleep(0.001)  # Any timer that has now run out goes first.
        raise Started

    monkeypatch.setattr("bot.features.privacy.service.forget_again", slow_start)
    settings = Settings(TOKEN, home / "games.db")
    async with SagradaBot(settings) as bot:
        with pytest.raises(Started):
            await launch._connect(bot, settings)
