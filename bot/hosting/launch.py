"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sqlite3
import time
from contextlib import suppress

from bot.client import SagradaBot
from bot.drawing import Studio
from bot.errors import Refusal
from bot.hosting import disk, logs
from bot.hosting.backups import Backups
from bot.hosting.heartbeat import BEAT_SECONDS
from bot.hosting.token_check import NoConnection, explained
from bot.hosting.watch import Watch, tell_systemd
from bot.settings import Settings
from bot.store import backup, copies, trouble
from bot.store.database import Database
from bot.store.files import make_private
from bot.store.trouble import Corrupt

log = logging.getLogger(__name__)

LOGIN_SECONDS = 60
# Most of a tap's objects go by themselves before so many pile up. Those that stay may hold its picture.
NEW_OBJECTS = 3000
FIRST_WAIT = 2
LONGEST_WAIT = 120  # Discord resets a token that logs in 1,000 times in a day.


async def serve(settings: Settings, studio: Studio, afresh: bool = False) -> None:
    gc.freeze()  # The modules stay for good, so no collection need look at them.
    gc.set_threshold(NEW_OBJECTS)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    watch = Watch(settings)
    async with watch.kept():
        if not afresh:
            backup.require_not_gone(settings.database)
        for copy in copies.left_beside(settings.database):
            make_private(copy.path)
        make_private(settings.database.resolve())
        # Open the database first, so its errors come first and LOGIN_SECONDS can't cut a migration short.
        await (await Database.open(settings.database)).close()
        tell_systemd("READY=1")
        await _keep_trying(stop, settings, studio, watch)
    log.info("Stopped. Every game is saved.")


async def _keep_trying(stop: asyncio.Event, settings: Settings, studio: Studio, watch: Watch) -> None:
    wait: float = FIRST_WAIT
    while not stop.is_set():
        try:
            await _run_until(stop, settings, studio, watch)
        except NoConnection as failure:  # After a power cut, the machine may be up before its router.
            watch.bot, watch.why_no_login = None, str(failure)
            wait = max(wait, failure.retry_after)
            log.warning("%s Trying again in %.0f s", failure, wait)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), wait)
            wait = min(2 * wait, LONGEST_WAIT)


async def _run_until(stop: asyncio.Event, settings: Settings, studio: Studio, watch: Watch) -> None:
    async with SagradaBot(settings, studio=studio) as bot:
        watch.bot = bot
        logs.name_servers(bot.get_guild)
        running = asyncio.create_task(_connect(bot, settings))
        stopping = asyncio.create_task(stop.wait())
        while not (running.done() or stopping.done() or _has_lost_its_database(bot)):
            await asyncio.wait([running, stopping], timeout=BEAT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
        if _has_lost_its_database(bot):
            raise await _rescue(bot.app.service.database, settings)
        stop.set()


def _has_lost_its_database(bot: SagradaBot) -> bool:
    return bot.is_ready() and bot.app.service.database.is_displaced


async def _rescue(database: Database, settings: Settings) -> Refusal:
    """Save the games among the backups, and return the reason for stopping."""
    lost = f"{settings.database} was deleted, moved or replaced while the bot ran"
    folder, _ = disk.folder_for_backups(settings)
    target = folder / copies.name_for(settings.database, time.time())
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        await database.rescue(target)
    except (OSError, sqlite3.Error, Corrupt) as error:
        return Refusal(f"{lost}, and can't be copied to {target} ({error}). {trouble.RESTORE}")
    return Refusal(f"{lost}. Its games are saved in {target}, which `sagrada restore` can put back.")


async def _connect(bot: SagradaBot, settings: Settings) -> None:
    async def on_ready() -> None:
        log.info("Online as %s. Servers: %d. Database: %s", bot.user, len(bot.guilds), settings.database)

    bot.add_listener(on_ready)
    with explained(settings.token):
        async with asyncio.timeout(LOGIN_SECONDS) as limit:
            # The rest of a start is work on the database, which can be long after a restore.
            bot.logged_in = lambda: limit.reschedule(None)
            try:
                await bot.login(settings.token)
            except Corrupt:  # This error's own message is meant for a player.
                cure = "Restore a backup with `sagrada restore`."
                raise Refusal(f"{settings.database} is too damaged to start on. {cure}") from None
        # By now the database has erased anyone whom a restore brought back, so no new backup has them.
        backups = asyncio.create_task(Backups(settings).run())
        try:
            await bot.connect()
        finally:
            backups.cancel()
