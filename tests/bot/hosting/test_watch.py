"""`status`, `doctor` and systemd's watchdog, as the real process is frozen, cut off, starved and killed."""
# ruff: noqa: ASYNC110

import asyncio
import json
import os
import random
import signal
import socket
import sys
import time
from contextlib import suppress

import pytest

from bot.hosting import heartbeat
from scripts.loopback.process import UNLIMITED, Bot
from scripts.loopback.refusals import http_error
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import snowflake


def hurry():
    """Patch the bot so that it judges itself sooner, and blocks its event loop from SIGUSR1 until SIGUSR2."""
    from bot.hosting import watch
    from bot.service import uptime

    watch.BEAT_SECONDS, watch.STUCK_BEATS, uptime.SAVE_SECONDS = 0.1, 1, 0
    told = []

    def block(*_):
        while not told:
            time.sleep(0.05)

    signal.signal(signal.SIGUSR1, block)
    signal.signal(signal.SIGUSR2, lambda *_: told.append(True))


def heard(systemd):
    news = set()
    with suppress(BlockingIOError):
        while True:
            news.add(systemd.recv(100))
    return news


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It limits the size of another process's files.")
async def test_only_a_bot_that_serves_is_well(loopback, home, sagrada, monkeypatch):
    import resource

    async def becomes(state):
        """Wait until status gives that state. Return its report, once the watchdog is seen to agree."""
        while True:
            code, printed = await asyncio.to_thread(sagrada, "status", "--json")
            report = json.loads(printed)
            if report["bot"]["state"] == state:
                break
        assert (code, report["serving"]) == ((0, True) if state == "serving" else (1, False))
        news.update(heard(systemd))
        if state == "serving":
            assert await asyncio.get_running_loop().sock_recv(systemd, 100) == b"WATCHDOG=1"
        else:
            await asyncio.sleep(0.3)
            assert not heard(systemd)
        return report

    monkeypatch.setattr(heartbeat, "FROZEN_SECONDS", 0.6)
    rng, news, address = random.Random(1), set(), f"sagrada-test-{os.getpid()}"
    table = SimulatedTable(loopback, people(2, rng), rng, snowflake())
    settings = UNLIMITED | {"NOTIFY_SOCKET": f"@{address}"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{address}")
        systemd.setblocking(False)
        await becomes("never_run")
        async with Bot(loopback, home, settings=settings, patches=[hurry]) as bot, asyncio.timeout(150):
            await table.open()
            report = await becomes("serving")
            assert (report["bot"]["servers"], report["open_games"], b"READY=1" in news) == (1, 1, True)
            while (report["bot"]["taps"] or {"count": 0})["count"] < 3:  # A tap counts once it is done.
                report = await becomes("serving")
            assert report["free_bytes"] > 0
            loopback.new_guild()

            for freeze, thaw in ((signal.SIGSTOP, signal.SIGCONT), (signal.SIGUSR1, signal.SIGUSR2)):
                bot.process.send_signal(freeze)
                await becomes("frozen")
                bot.process.send_signal(thaw)
                await becomes("serving")

            loopback.refuse = lambda request: None if request.by_token else http_error(503, "Unavailable")
            await table.command(table.users[0], table.thread or table.channel, "pause")
            assert "503" in (await becomes("disconnected"))["bot"]["refusals"][-1]["text"]
            loopback.refuse = lambda request: None
            await becomes("serving")

            resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (16_384, 16_384))
            await becomes("stuck")
            while not any(
                "No move can be saved" in dm.text for dm in loopback.owners_inbox.messages.values()
            ):
                await asyncio.sleep(0.1)
        assert (await becomes("killed"))["last_backup"]["bytes"] > 0
    assert "Joined server" in bot.log and ", 'server') started" in bot.log
    code, screen = await asyncio.to_thread(sagrada, "status")
    assert code == 1 and "was killed" in screen and "1 open" in screen and len(screen.splitlines()) < 24
    assert "FAIL  bot       The bot isn't running" in (await asyncio.to_thread(sagrada, "doctor"))[1]
