import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import codec
from rules.errors import Malformed
from rules.modes import Mode, Setup
from tests.support.positions import random_game

STATES = list(random_game(Setup(Mode.WHEELS), seed=8))
SNAPSHOTS = [codec.encode(state) for state in [*STATES[::6], STATES[-1]]]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["R3", "A1"]),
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


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.sampled_from(range(len(SNAPSHOTS))), st.data())
def test_a_damaged_snapshot_is_malformed_or_reads_as_a_whole_state(index, data):
    try:
        state = codec.decode(damaged(SNAPSHOTS[index], data))
    except Malformed:
        return
    assert codec.decode(codec.encode(state)) == state


def test_a_newer_format_is_refused():
    with pytest.raises(codec.NewerFormat, match="Upgrade"):
        codec.decode(SNAPSHOTS[0] | {"format": codec.FORMAT + 1})


@pytest.mark.parametrize("damage", [{"private0": ["private_redd"]}, {"wheel0": "R1 G22"}])
def test_the_error_quotes_no_secret(damage):
    with pytest.raises(Malformed) as raised:
        codec.decode(SNAPSHOTS[0] | damage)
    assert "red" not in str(raised.value) and "G2" not in str(raised.value)


def test_the_pattern_is_copied_in():
    snapshot = SNAPSHOTS[3] | {"pattern0": ["Since Corrected", 4, "R.... ..... ..... ....6"]}
    assert codec.decode(snapshot).players[0].window.pattern.rows == "R.... ..... ..... ....6"
