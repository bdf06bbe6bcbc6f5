import pytest

from rules.cells import CELLS, SIDES, Cell
from rules.dice import ALL_DICE, Die
from rules.errors import Malformed
from rules.modes import Mode, Setup
from rules.patterns import BASE_CARDS, EXPANSION_CARDS, PATTERNS, Pattern
from rules.window import Bend, Window
from tests.support.positions import frames, window


def cells(where, die, bend=Bend.NONE):
    return " ".join(map(str, where.cells_for(Die.parse(die), bend)))


def test_the_first_die_goes_on_the_edge():
    assert cells(window(), "R3") == "A1 A2 A3 A4 A5 B1 B5 C1 C5 D1 D2 D3 D4 D5"


@pytest.mark.parametrize("die, expected", [("G4", "A2 B1 B2"), ("R4", "B2"), ("G3", "B2"), ("R3", "B2")])
def test_a_later_die_touches_but_differs_from_its_side_neighbors(die, expected):
    assert cells(window("R3 .. .. .. .."), die) == expected


@pytest.mark.parametrize(
    "die, expected", [("G4", "A2 B1 B2"), ("G5", "A2 B2"), ("B4", "B1 B2"), ("B5", "B2")]
)
def test_a_die_matches_what_is_printed(die, expected):
    assert cells(window("R3 .. .. .. ..", pattern=".G... 4.... ..... ....."), die) == expected


@pytest.mark.parametrize(
    "die, cell, reason",
    [
        ("G4", "A1", "already holds"),
        ("G4", "D5", "touches none"),
        ("B4", "A2", "printed for a green die"),
        ("G5", "B2", "printed for a 4"),
        ("R1", "B1", "Two red dice can't share a side, and B1 is next to the R3 on A1"),
        ("Y3", "B1", "Two 3s can't share a side"),
    ],
)
def test_a_refused_cell_has_a_reason(die, cell, reason):
    where = window("R3 .. .. .. ..", pattern=".G... .4... ..... .....")
    assert reason in where.why_not(Die.parse(die), Cell[cell])


def test_a_cell_has_a_reason_exactly_when_it_is_not_offered():
    for state in frames(Setup(Mode.EXPANSION, 2), seed=3)[::5]:
        where = state.players[0].window
        for die in ALL_DICE:
            for bend in Bend:
                assert where.cells_for(die, bend) == tuple(
                    c for c in CELLS if not where.why_not(die, c, bend)
                )


def test_there_are_36_patterns_and_none_contradicts_itself():
    assert (len(BASE_CARDS), len(EXPANSION_CARDS), len(PATTERNS)) == (12, 6, 36)
    for pattern in PATTERNS.values():
        assert 3 <= pattern.tokens <= 6
        printed = pattern.printed
        assert not any(
            printed[cell] == printed[side] for cell in CELLS if printed[cell] for side in SIDES[cell]
        )
        assert Pattern.parse(pattern.name, pattern.tokens, pattern.rows) == pattern


def test_a_window_round_trips_and_bad_notation_is_malformed():
    text = ".. G4 R2 Y5 P6\nR3 B1 .. G1 Y2\nP5 G6 .. P6 R3\nB4 Y3 G4 B2 G4"
    assert str(Window.parse(text)) == text
    for bad in (text.replace("G4", "G7"), text[3:]):
        with pytest.raises(Malformed):
            Window.parse(bad)
