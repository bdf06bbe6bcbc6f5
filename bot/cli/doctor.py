"""`sagrada doctor`: a line for each check, and for each failure its cure."""

import argparse
import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot import envfile
from bot.alarms import Alarm
from bot.cli.progress import showing
from bot.errors import Refusal
from bot.hosting import disk, heartbeat
from bot.hosting.heartbeat import State
from bot.settings import Settings, load_settings, require_token
from bot.store import backup, copies


class Report:
    def __init__(self) -> None:
        self.failed = False
        self.warned = False
        self.serving = False

    def say(self, verdict: str, topic: str, text: str) -> None:
        print(f"{verdict:<5} {topic:<9} {text}", flush=True)

    def warn(self, topic: str, text: str) -> None:
        self.warned = True
        self.say("warn", topic, text)

    def fail(self, topic: str, text: str) -> None:
        self.failed = True
        self.say("FAIL", topic, text)

    @contextmanager
    def checking(self, topic: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.fail(topic, str(refusal))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sync", action="store_true", help="send the slash commands to Discord first")
    parser.epilog = "It is safe while the bot runs. The exit status is 1 if a check fails."


def main(arguments: argparse.Namespace) -> int:
    report = Report()
    settings = _settings(report)
    if settings:
        _discord(report, settings, arguments.sync)
        _database(report, settings)
        _bot(report, settings)
    else:
        for topic in ("token", "commands", "database", "bot"):
            report.say("skip", topic, "Mend the settings first.")
    _fonts(report)
    if report.failed:
        print("\nMend what failed, and run this again.")
        return 1
    if not report.serving:
        print("\nThe bot is ready, but isn't running.")
    elif report.warned:
        print("\nThe bot is serving, but see the warnings.")
    else:
        print("\nAll is well.")
    return 0


def _settings(report: Report) -> Settings | None:
    with report.checking("settings"):
        settings = load_settings()
        source = f"{envfile.ENV_FILE.absolute()} and " if envfile.ENV_FILE.is_file() else ""
        report.say("ok", "settings", f"Read from {source}the environment.")
        if envfile.is_exposed():
            report.warn("settings", "Other users of this machine can read .env. Run `chmod 600 .env`.")
        return settings
    return None


def _discord(report: Report, settings: Settings, sync: bool) -> None:
    application = None
    with report.checking("token"), showing("Asking Discord"):
        require_token(settings)
        from bot.hosting.token_check import look_up  # This loads the whole bot.

        application = asyncio.run(look_up(settings.token, sync))
    if application is None:
        report.say("skip", "commands", "This needs a working token.")
        return
    from bot.ui.dice_faces import ART

    report.say("ok", "token", f"The bot is {application.bot_name}. Invite it: {application.invite_link}")
    for obstacle in application.obstacles:
        report.fail("portal", obstacle)
    for advice in application.advice:
        report.warn("portal", advice)
    if application.sync_failure:
        cure = "The bot serves those from before, and keeps trying. Report this line if it goes on."
        report.fail("commands", f"They can't be synced ({application.sync_failure}). {cure}")
    elif application.synced:
        report.say("ok", "commands", "Discord has this release's slash commands.")
    else:
        report.fail("commands", "Discord lacks this release's slash commands. Run `sagrada doctor --sync`.")
    if application.missing_faces == 0:
        report.say("ok", "dice", f"Discord has all {len(ART)} emojis of dice and cells.")
    elif application.missing_faces is None:
        unknown = "Discord wouldn't list the bot's emojis."
        report.warn("dice", f"{unknown} Squares and digits serve meanwhile.")
    else:
        lacking = f"Discord lacks {application.missing_faces} of the {len(ART)} emojis of dice and cells."
        report.warn("dice", f"{lacking} A running bot uploads them, and does without meanwhile.")


def _database(report: Report, settings: Settings) -> None:
    path = settings.database.absolute()
    shortage = disk.shortage(path)
    if shortage:
        report.warn("disk", shortage)
    _, detour = disk.folder_for_backups(settings)
    if settings.backups and detour:
        report.warn("backups", detour)
    with suppress(OSError):  # A folder that can't be read has its alarm.
        loss = copies.sign_of_loss(copies.daily(path, settings.backup_folders))
        if loss:
            report.warn("backups", loss)
    with report.checking("database"):
        backup.require_usable(path)
        backup.require_not_gone(path)
        if not path.exists():
            asyncio.run(backup.try_opening(path))
            report.say("ok", "database", f"{path} will be created at the first start.")
            return
        with showing("Checking every page of the database"):
            health = backup.examine(path)
        asyncio.run(backup.try_opening(path))
        upgrade = " The next start upgrades it, and keeps a copy." if health.outdated else ""
        report.say("ok", "database", f"{path} is sound (SQLite {sqlite3.sqlite_version}): {health}.{upgrade}")
        if health.set_aside:
            numbers = ", ".join(map(str, health.set_aside))
            cure = "The rest are fine. `sagrada restore` brings back an earlier state of all games."
            report.warn("database", f"Unreadable games are set aside: {numbers}. {cure}")


def _bot(report: Report, settings: Settings) -> None:
    with report.checking("bot"):
        with showing("Listening for the bot"):
            beat = heartbeat.listen(settings.database)
        report.serving = beat.state is State.SERVING
        if report.serving:
            report.say("ok", "bot", str(beat))
        elif beat.state is State.NEVER_RUN and not settings.database.exists():
            report.warn("bot", "The bot hasn't run yet. `sagrada run` starts it.")
        elif beat.state is State.NEVER_RUN or (beat.state is State.STOPPED and not beat.reason):
            report.warn("bot", str(beat))
        else:
            report.fail("bot", str(beat))
        for kind, call in beat.alarms.items():
            if not call.over and kind != Alarm.DISK:  # The disk is measured afresh.
                report.warn("alarm", str(call))


def _fonts(report: Report) -> None:
    try:
        from render.brushes.lettering import Face, lettering

        for face in Face:
            lettering("Sagrada", 24, face)
    except (ImportError, OSError, NotImplementedError) as error:
        cure = "Run `pip install --force-reinstall pillow fontpkg-noto-sans fontpkg-cinzel`."
        report.fail("fonts", f"Text can't be drawn ({error}). {cure}")
    else:
        report.say("ok", "fonts", "Every face loads and draws.")
