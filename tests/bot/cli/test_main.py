"""`sagrada` with no subcommand."""

import re
from importlib import metadata
from pathlib import Path

import pytest

from bot.cli import COMMANDS


def test_help_and_version(sagrada, capsys):
    for words in (["--help"], ["--version"], ["doctor", "--help"]):
        with pytest.raises(SystemExit, match=r"^0$"):
            sagrada(*words)
    printed = capsys.readouterr().out
    assert all(re.search(rf"^ +{name} +\w", printed, re.MULTILINE) for name in COMMANDS)
    assert "--sync" in printed
    assert f"sagrada {metadata.version('sagrada-bot')}\n" in printed
    with pytest.raises(SystemExit, match=r"^2$"):
        sagrada("rnu")


def test_the_bare_command_runs_the_bot_if_it_has_a_token_and_else_the_sandbox(sagrada, monkeypatch):
    monkeypatch.setattr("bot.cli.run.main", lambda arguments: 11)
    monkeypatch.setattr("bot.cli.sandbox.main", lambda arguments: 22)
    status, printed = sagrada()
    assert status == 22 and "this is the sandbox. To go live, run `sagrada setup`" in printed
    Path(".env").write_text("DISCORD_TOKEN=a.b.c")
    assert sagrada() == (11, "")
