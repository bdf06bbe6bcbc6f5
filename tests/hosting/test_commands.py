"""`sagrada`, `setup` and `doctor`, against a Discord on loopback."""
# ruff: noqa: ASYNC240

import asyncio
import io
import os
import sqlite3
from contextlib import closing
from importlib import metadata
from pathlib import Path

import pytest

from bot.cli import COMMANDS
from bot.store.schema import migrate
from scripts.loopback import server
from scripts.loopback.process import TOKEN
from scripts.loopback.world import BOT_ID


def verdicts(report):
    return {line.split()[1]: line.split()[0] for line in report.split("\n\n")[0].splitlines()}


def test_help_and_version(sagrada, capsys):
    for words in (["--help"], ["--version"], ["doctor", "--help"]):
        with pytest.raises(SystemExit, match="0"):
            sagrada(*words)
    printed = capsys.readouterr().out
    assert all(name in printed for name in COMMANDS) and "--sync" in printed
    assert f"sagrada {metadata.version('sagrada-bot')}\n" in printed
    with pytest.raises(SystemExit, match="2"):
        sagrada("rnu")


def test_the_bare_command_runs_the_bot_if_it_has_a_token_and_else_the_sandbox(sagrada, monkeypatch):
    monkeypatch.setattr("bot.cli.run.main", lambda arguments: 11)
    monkeypatch.setattr("bot.cli.sandbox.main", lambda arguments: 22)
    status, printed = sagrada()
    assert status == 22 and "this is the sandbox. To go live, run `sagrada setup`" in printed
    Path(".env").write_text("DISCORD_TOKEN=a.b.c")
    assert sagrada() == (11, "")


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


async def test_doctor_finds_commands_out_of_step_and_mends_them(sagrada, loopback):
    os.environ["DISCORD_TOKEN"] = TOKEN
    status, report = await asyncio.to_thread(sagrada, "doctor")
    assert (status, verdicts(report)["commands"]) == (1, "FAIL") and "doctor --sync" in report
    status, report = await asyncio.to_thread(sagrada, "doctor", "--sync")
    assert verdicts(report) == dict.fromkeys(["settings", "token", "commands", "database", "fonts"], "ok")
    assert status == 0 and TOKEN not in report and not Path("games.db").exists()
    loopback.commands[0]["options"][0]["options"].pop()
    assert verdicts((await asyncio.to_thread(sagrada, "doctor"))[1])["commands"] == "FAIL"


async def test_doctor_finds_a_portal_setting_that_would_swallow_every_tap(sagrada, home, monkeypatch):
    diverted = server._application(None) | {"interactions_endpoint_url": "https://example.invalid"}
    monkeypatch.setattr(server, "_application", lambda body: diverted)
    os.environ["DISCORD_TOKEN"] = TOKEN
    async with server.Discord() as loopback:
        monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{loopback.port}/api")
        status, report = await asyncio.to_thread(sagrada, "doctor", "--sync")
    assert status == 1 and "Clear Interactions Endpoint URL" in report


def test_doctor_goes_on_after_a_failure_and_gives_each_its_cure(sagrada, monkeypatch):
    def lost(*_):
        raise OSError("cannot open resource")

    monkeypatch.setattr("render.brushes.lettering.lettering", lost)
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    Path(".env").chmod(0o644)
    Path("games.db").write_text("not a database" * 100)
    status, report = sagrada("doctor")
    assert status == 1 and list(verdicts(report).values()) == ["warn", "FAIL", "skip", "FAIL", "FAIL"]
    for cure in ("chmod 600", "Check the network", "sagrada restore", "pip install"):
        assert cure in report


def test_doctor_reports_bad_settings(sagrada):
    Path(".env").write_text("oops")
    status, report = sagrada("doctor")
    assert status == 1 and "Line 1" in report and verdicts(report)["fonts"] == "ok"


@pytest.mark.parametrize(
    ("sql", "verdict", "said"),
    [
        ("PRAGMA user_version = 999", "FAIL", "Upgrade the bot"),
        ("PRAGMA user_version = 0", "FAIL", "another program's"),
        ("PRAGMA user_version = 1", "ok", "next start upgrades it"),
        ("INSERT INTO games (id, channel_id, open, damaged, record) VALUES (7, 1, 1, 1, '')", "warn", ": 7."),
    ],
)
def test_doctor_examines_the_database_and_changes_nothing(sagrada, home, sql, verdict, said):
    migrate(database := home / "games.db")
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute(sql)
    before, report = database.read_bytes(), sagrada("doctor")[1]
    assert verdicts(report)["database"] == verdict and said in report and database.read_bytes() == before
