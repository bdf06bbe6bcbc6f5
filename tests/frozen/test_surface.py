"""What a release offered is still offered. Never regenerate a record: a new release adds a file."""

import json
from pathlib import Path

import pytest

from tests.support import surface

RECORDS = {file.stem: json.loads(file.read_bytes()) for file in Path(__file__).parent.glob("surface-*.json")}
FIRST = RECORDS["surface-1.0.0"]


@pytest.mark.parametrize("part", surface.PARTS)
@pytest.mark.parametrize("release", sorted(RECORDS))
def test_what_hosts_and_players_were_offered_is_kept(release, part):
    assert list(surface.breaks(RECORDS[release][part], surface.PARTS[part]())) == []


@pytest.mark.parametrize("release", sorted(RECORDS))
def test_the_python_names_are_kept(release):
    names = RECORDS[release]["python"]
    assert list(surface.breaks(names, surface.python(names))) == []


@pytest.mark.parametrize(
    ("main", "found"),
    [
        (lambda argv=None, colors=True: 0, []),
        (lambda words=None: 0, ["argv is gone"]),
        (lambda argv="": 0, ["argv/default was None, and is ''"]),
        (lambda colors=True, argv=None: 0, ["argv/position was 0, and is 1"]),
        (lambda *, argv=None: 0, ["argv/position is gone"]),
        (lambda argv: 0, ["argv/default is gone", "argv/required was False, and is True"]),
        (lambda argv=None, *, colors: 0, ["colors is new and required"]),
    ],
)
def test_a_changed_signature_is_noticed_unless_every_call_still_works(monkeypatch, main, found):
    monkeypatch.setattr("bot.cli.main", main)
    name = "bot.cli:main"
    breaks = surface.breaks(FIRST["python"][name], surface.python([name])[name])
    assert [each.removeprefix("/parameters/") for each in breaks] == found


def test_a_lost_name_is_noticed(monkeypatch):
    monkeypatch.delattr("rules.engine.choose")
    monkeypatch.delattr("rules.window.Window.put")
    found = set(surface.breaks(FIRST["python"], surface.python(FIRST["python"])))
    assert {"/rules.engine:choose is gone", "/rules.window:Window/attributes/put is gone"} <= found


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ({"choices": ["classic"]}, {"choices": ["classic", "wheels"]}),
        ({"choices": ["classic"]}, {"choices": None}),
        ({"min_value": 2}, {"min_value": 1}),
        ({"max_length": 50}, {"max_length": None}),
        ({"required": True}, {"required": False}),
        ({"options": {}}, {"options": {"pace": {"required": False}}}),
    ],
)
def test_an_option_may_widen_but_not_narrow(narrow, wide):
    assert len(list(surface.breaks(narrow, wide))) == 0
    assert len(list(surface.breaks(wide, narrow))) == 1
