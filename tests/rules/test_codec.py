import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import codec, events
from rules.errors import Malformed
from rules.modes import Mode, Setup
from rules.patterns import Pattern
from rules.window import Window
from tests.support.positions import play, position, random_game

GAMES = [
    list(random_game(setup, seed=8)) for setup in (Setup(Mode.WHEELS), Setup(Mode.SOLO, 1, tool_count=5))
]
SNAPSHOTS = [codec.encode(state) for states in GAMES for state in [*states[::6], states[-1]]]
START, END = SNAPSHOTS[0], SNAPSHOTS[-1]
# In the second turn, with a tool half used and two choices to undo.
MID_TOOL = codec.encode(play(position(pool="R1 G2"), "pool:R1", "cell:A1", "end", "tool:1", "pool:G2"))
THOROUGH = settings(max_examples=600)
DROPPED = object()
OF_EACH_TYPE = [None, True, 1, 1.0, "R3", ["R3"], {"R3": 1}]
NULLABLE = {
    "deck",
    "starter",
    "turn",
    "played",
    "result",
    "action",
    "tool",
    "held",
    "origin",
    "tie_break",
    "target",
}
LEFT_OUT_WHEN_EMPTY = {"second", "drafted", "took_wheel_die", "used_tool", "action", "moves", "choices"}
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["R3", "A1", "", "place R3", "tool 99", "wheel ²", "tool " + "9" * 5000]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


def damaged(value, data):
    """With one part, at any depth, replaced or dropped."""
    if not value or not isinstance(value, dict | list) or data.draw(st.integers(0, 4)) == 0:
        return data.draw(JSON)
    copy = value.copy()
    key = data.draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if data.draw(st.integers(0, 5)) == 0:
        del copy[key]
    else:
        copy[key] = damaged(copy[key], data)
    return copy


def parts(value, path=()):
    """Every value at any depth, with the keys that lead to it."""
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from parts(value[key], (*path, key))


def changed(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = changed(value[path[0]], path[1:], new)
    if copy[path[0]] is DROPPED:
        del copy[path[0]]
    return copy


def is_malformed(read, snapshot):
    try:
        read(snapshot)
    except Malformed:
        return True
    return False


@pytest.mark.slow
@THOROUGH
@given(st.sampled_from(range(len(SNAPSHOTS))), st.data())
def test_a_damaged_snapshot_is_malformed_or_reads_as_a_whole_state(index, data):
    try:
        state = codec.decode(damaged(SNAPSHOTS[index], data))
    except Malformed:
        return
    assert codec.decode(json.loads(json.dumps(codec.encode(state)))) == state


@pytest.mark.slow
@THOROUGH
@given(st.sampled_from(range(len(SNAPSHOTS))), st.data())
def test_a_damaged_frame_is_malformed_or_reads_as_exactly_what_it_says(index, data):
    frame = damaged({"played": SNAPSHOTS[index]["played"]}, data)
    try:
        played = codec.decode_played(frame)
    except Malformed:
        return
    written = codec.encode(replace(GAMES[0][0], played=played))
    assert json.dumps(written["played"]) == json.dumps(frame["played"])


@pytest.mark.parametrize("snapshot", [START, MID_TOOL, END], ids=["start", "mid-tool", "end"])
def test_a_value_of_another_type_is_malformed_wherever_it_is(snapshot):
    for path, value in parts(snapshot):
        nullable = NULLABLE.intersection(path[-1:]) or path[:2] + path[3:] == ("result", "scores", 4)
        for other in OF_EACH_TYPE:
            if type(other) is not type(value) and not (nullable and None in (value, other)):
                broken = changed(snapshot, path, other)
                assert is_malformed(codec.decode, broken), (path, other)
                if path[:1] in [(), ("played",)]:
                    assert is_malformed(codec.decode_played, broken), (path, other)


@pytest.mark.parametrize("snapshot", [START, MID_TOOL, END], ids=["start", "mid-tool", "end"])
def test_a_missing_key_is_malformed(snapshot):
    for path, _ in parts(snapshot):
        if path and isinstance(path[-1], str) and path[0] != "undo":
            optional = path[0] == "turn" and path[-1] in LEFT_OUT_WHEN_EMPTY
            assert is_malformed(codec.decode, changed(snapshot, path, DROPPED)) != optional, path
    assert is_malformed(codec.decode_played, changed(snapshot, ["played"], DROPPED))


@pytest.mark.parametrize(
    "path, value",
    [
        (["format"], 0),
        (["setup", "players"], 7),
        (["setup", "mode"], "chess"),
        (["round"], 11),
        (["starter"], 2),
        (["tokens0"], -1),
        (["tools", 0], 15),
        (["bag"], [1, 1, 1, 1]),
        (["turn", "seat"], 2),
        (["turn", "action", "step"], 3),
        (["turn"], None),
        (["played", 2], 2),
        (["played", 3, 0], "tool 15"),
        (["played", 3, 0], "place R1"),
        (["played", 3, 0], "place R1 E1"),
    ],
)
def test_a_value_out_of_range_is_malformed(path, value):
    assert is_malformed(codec.decode, changed(MID_TOOL, path, value))


@pytest.mark.parametrize("slip", [TypeError, KeyError, IndexError, AttributeError, ValueError])
@pytest.mark.parametrize(
    "read, owner, name",
    [
        (codec.decode, Setup, "__post_init__"),
        (codec.decode, Window, "parse"),
        (codec.decode, Pattern, "parse"),
        (codec.decode, codec, "State"),
        (codec.decode, events.Placed, "__init__"),
        (codec.decode_played, events.Placed, "__init__"),
        (codec.decode_played, events, "Played"),
    ],
)
def test_a_bug_is_not_taken_for_damage(monkeypatch, read, owner, name, slip):
    def buggy(*args, **kwargs):
        raise slip

    monkeypatch.setattr(owner, name, buggy)
    codec._read_move.cache_clear()
    with pytest.raises(slip) as raised:
        read(MID_TOOL)
    assert raised.type is slip


def test_a_newer_format_is_refused():
    with pytest.raises(codec.NewerFormat, match="Upgrade"):
        codec.decode(START | {"format": codec.FORMAT + 1})


@pytest.mark.parametrize("damage", [{"private0": ["private_redd"]}, {"wheel0": "R1 G22"}])
def test_the_error_quotes_no_secret(damage):
    with pytest.raises(Malformed) as raised:
        codec.decode(START | damage)
    assert "red" not in str(raised.value) and "G2" not in str(raised.value)


def test_the_pattern_is_copied_in():
    snapshot = SNAPSHOTS[3] | {"pattern0": ["Since Corrected", 4, "R.... ..... ..... ....6"]}
    assert codec.decode(snapshot).players[0].window.pattern.rows == "R.... ..... ..... ....6"
