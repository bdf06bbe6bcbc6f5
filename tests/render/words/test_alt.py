import pytest

from render.words.alt import dice_part, fitted
from rules.dice import parse_dice


@pytest.mark.parametrize(
    ("limit", "told"),
    ((3, "a b"), (5, "a b c"), (6, "a bbbb"), (8, "a bbbb c"), (11, "a bbbb cccc")),
)
def test_earlier_parts_get_their_fuller_wording_first(limit, told):
    assert fitted(["a", ("b", "bbbb"), ("", "c", "cccc")], limit) == told


def test_dice_in_brief_keep_their_duplicates():
    brief, full = dice_part("{dice}.", parse_dice("R1 R3 R3 B2"))
    assert (brief, full) == ("red 1 3 3, blue 2.", "red 1, red 3, red 3, blue 2.")
