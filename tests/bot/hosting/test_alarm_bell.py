"""What the owner is told, by a Discord on loopback."""

import asyncio
import logging
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest

from bot.alarms import Alarm
from bot.hosting import heartbeat
from bot.hosting.alarm_bell import RUN_OF_ERRORS
from bot.hosting.watch import Watch
from bot.service.clocks import DAY, HOUR
from bot.settings import Settings
from scripts.loopback.refusals import error, rate_limited
from scripts.loopback.world import TOKEN, Account, Chat, snowflake


async def life(home, happen=lambda: None, later=0):
    """Live through one start of the bot, so many seconds from now, and call for help twice."""
    clock = SimpleNamespace(time=lambda: time.time() + later, monotonic=time.monotonic)
    watch = Watch(Settings(TOKEN, home / "games.db"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.hosting.alarm_bell.time", clock)
        patch.setattr("bot.hosting.watch.BEAT_SECONDS", HOUR)  # The watch makes no calls of its own.
        async with watch.kept():
            for _ in range(2):
                happen()
                await watch.bell.call_for_help()


def told(inbox):
    return [message.text.splitlines()[1] for message in inbox.messages.values()]


def damage():
    Alarm.DAMAGE.sound(f"Damaged, says {TOKEN}.")


async def test_each_kind_is_told_once_a_day_however_often_the_bot_starts(loopback, home):
    await life(home, damage)
    await life(home, damage, later=23 * HOUR)
    await life(home, lambda: Alarm.BACKUPS.sound("No backup."))
    assert told(loopback.owners_inbox) == ["Damaged, says [token].", "No backup."]
    await life(home, damage, later=DAY + 1)
    assert len(told(loopback.owners_inbox)) == 3 and not loopback.complaints


async def test_an_alarm_is_over_once_it_is_cleared_or_the_bot_restarts(loopback, home, caplog):
    async def is_over_after(happen):
        await life(home, happen)
        return heartbeat.listen(home / "games.db").alarms["damage"].over

    caplog.set_level(logging.INFO, "bot")
    assert not await is_over_after(damage)
    assert await is_over_after(lambda: None)
    assert not await is_over_after(damage)
    assert await is_over_after(lambda: (damage(), Alarm.DAMAGE.clear("Mended")))
    assert len(told(loopback.owners_inbox)) == 1


async def test_a_teams_owner_and_admins_are_told_even_if_one_has_closed_their_dms(loopback, home):
    team = {
        Account(snowflake(), name): role
        for name, role in {"A": "admin", "B": "admin", "D": "developer"}.items()
    }
    closed, admin, developer = (
        loopback.chats.add(Chat(snowflake(), None, id, recipient=user)) for user in team
    )
    loopback.portal.team = team | {loopback.portal.owner: "read_only"}
    loopback.refuse = lambda request: error(50007) if f"/{closed.id}/" in request.route else None
    await life(home, damage)
    assert [len(told(inbox)) for inbox in (closed, admin, developer, loopback.owners_inbox)] == [0, 1, 0, 1]


async def test_closed_dms_are_tried_once_a_start_and_status_says_so(loopback, home, sagrada):
    tries = []
    loopback.refuse = lambda request: (
        (tries.append(1) or error(50007)) if "/messages" in request.route else None
    )
    await life(home, damage)
    assert len(tries) == 1 and "The owner can't be told" in (await asyncio.to_thread(sagrada, "status"))[1]
    loopback.refuse = lambda request: None
    await life(home)
    assert len(told(loopback.owners_inbox)) == 1


async def test_an_alarm_that_discord_puts_off_is_told_after_a_restart(loopback, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.hosting.owner.SECONDS_ALLOWED", 0.1)
        patch.setattr(loopback, "refuse", lambda request: rate_limited(20))
        await life(home, damage)
    assert not told(loopback.owners_inbox)
    await life(home)
    assert len(told(loopback.owners_inbox)) == 1


async def test_an_alarm_that_a_stop_cuts_short_is_told_after_a_restart(loopback, home, monkeypatch):
    async def crash():
        async with Watch(Settings(TOKEN, home / "games.db")).kept():
            raise RuntimeError

    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr("bot.hosting.watch.GOODBYE_SECONDS", 0.15)
        patch.setattr("bot.hosting.owner.tell", lambda *_, nonce: asyncio.Event().wait())
        await crash()
    await life(home)
    assert told(loopback.owners_inbox) == ["The bot has stopped. It crashed, and its log says why."]


async def test_a_bot_that_can_store_nothing_and_keeps_restarting_sends_no_flood(loopback, home, monkeypatch):
    def full(*_):
        raise OSError

    monkeypatch.setattr(heartbeat, "write", full)
    await life(home, damage)
    assert not told(loopback.owners_inbox)
    monkeypatch.setattr("bot.hosting.alarm_bell.HOUR", 0)
    await life(home, damage)
    assert len(told(loopback.owners_inbox)) == 1


@pytest.mark.parametrize(("errors", "dms"), [(RUN_OF_ERRORS // 2 - 1, 0), (RUN_OF_ERRORS // 2, 1)])
async def test_a_run_of_errors_is_told_and_a_few_are_not(loopback, home, errors, dms):
    await life(home, lambda: [logging.getLogger("bot").error("It broke") for _ in range(errors)])
    assert [text.endswith("The latest: It broke") for text in told(loopback.owners_inbox)] == [True] * dms


@pytest.mark.parametrize(("free", "dms"), [(99_000_000, 1), (101_000_000, 0)])
async def test_a_nearly_full_disk_is_told(loopback, home, monkeypatch, free, dms):
    looks = []
    monkeypatch.setattr("shutil.disk_usage", lambda path: looks.append(path) or SimpleNamespace(free=free))
    monkeypatch.setattr("bot.hosting.watch.BEAT_SECONDS", 0.01)
    (home / "games.db").touch()
    async with Watch(Settings(TOKEN, home / "games.db")).kept():
        with suppress(TimeoutError):
            async with asyncio.timeout(20):
                while len(looks) < 3 and not loopback.owners_inbox.messages:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
    assert looks and ["only 99 MB free" in text for text in told(loopback.owners_inbox)] == [True] * dms
