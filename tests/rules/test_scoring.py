import pytest

from rules.objectives import OBJECTIVES
from rules.scoring import Score, TieBreak, rank, score
from tests.support.positions import window

EXAMPLE = window(".. G4 R2 Y5 P6", "R3 B1 .. G1 Y2", "P5 G6 .. P6 R3", "B4 Y3 G4 B2 G4")
FULL = window("R1 Y2 G3 B4 P5", "Y3 G4 B5 P6 R2", "G5 R6 Y1 R3 B4", "B2 P1 R2 Y5 G4")


def points(name, where):
    return OBJECTIVES[name].points(where)


def test_the_published_example_scores_40():
    public = [OBJECTIVES[name] for name in ("column_color_variety", "light_shades", "color_variety")]
    result = score(EXAMPLE, public, [OBJECTIVES["private_purple"]])
    assert (result.public, result.private, result.empty, result.total) == ((10, 4, 12), 17, -3, 40)


WORKED = {
    "row_color_variety": 3 * 6,  # row C has two reds
    "column_color_variety": 5 * 5,
    "row_shade_variety": 3 * 5,  # row D has two 2s
    "column_shade_variety": 4 * 4,  # column 5 has two 4s
    "light_shades": 3 * 2,
    "medium_shades": 3 * 2,
    "deep_shades": 2 * 2,
    "shade_variety": 2 * 5,
    "color_variety": 3 * 4,
    "color_diagonals": 15,  # all but A1, C5, D1, D2 and D5
    "private_red": 1 + 2 + 6 + 3 + 2,
    "private_yellow": 2 + 3 + 1 + 5,
    "private_green": 3 + 4 + 5 + 4,
    "private_blue": 4 + 5 + 4 + 2,
    "private_purple": 5 + 6 + 1,
    "private_fence": 3 + 5 + 2 + 5 + 1 + 4,
    "private_tunnel": 2 + 3 + 4 + 1 + 2 + 5,
    "private_brace": 2 + 4 + 5 + 1 + 1 + 5,
    "private_port": 3 + 4 + 6 + 6 + 3 + 2,
    "private_brackets": 1 + 2 + 4 + 5 + 3 + 2,
    "private_wall": 4 + 5 + 6 + 6 + 1 + 3,
}


def test_every_objective_on_a_full_window():
    assert {name: points(name, FULL) for name in OBJECTIVES} == WORKED


def test_diagonals_count_each_die_once():
    assert points("color_diagonals", window(".. R1 .. .. ..", "R2 .. R3 .. ..")) == 3


def test_a_line_with_a_gap_scores_nothing():
    where = window("R1 Y2 G3 B4 ..", "Y3 G4 B5 P6 R2")
    assert (points("row_color_variety", where), points("column_color_variety", where)) == (6, 0)


def test_sets_are_counted_by_the_rarest_member():
    assert points("color_variety", window("R1 Y2 G3 B4 P5", "Y3 G4 B5 P6 R2", "R4 .. .. .. ..")) == 8


def test_a_total_can_be_negative():
    assert score(window(), [OBJECTIVES["light_shades"]], tokens=3).total == -17


def test_in_solo_the_better_private_objective_scores_and_a_gap_costs_3():
    result = score(EXAMPLE, [], [OBJECTIVES["private_red"], OBJECTIVES["private_green"]], gap_cost=3)
    assert (result.private, result.private_objective.id, result.empty) == (19, "private_green", -9)


@pytest.mark.parametrize(
    "parts, starter, ranking, tie_break",
    [
        ([(0, 20, 20), (0, 5, 36), (0, 0, 0)], 0, (1, 0, 2), None),
        ([(5, 10, 25), (0, 11, 29), (0, 0, 0)], 0, (1, 0, 2), TieBreak.PRIVATE),
        ([(2, 10, 28), (1, 10, 29), (0, 0, 0)], 0, (0, 1, 2), TieBreak.TOKENS),
        ([(1, 10, 29)] * 3, 0, (2, 1, 0), TieBreak.SEAT),
        ([(1, 10, 29)] * 3, 1, (0, 2, 1), TieBreak.SEAT),
    ],
)
def test_tie_breaks(parts, starter, ranking, tie_break):
    result = rank([Score(tokens, private, (public,), 0) for tokens, private, public in parts], starter)
    assert (result.ranking, result.tie_break, result.winner) == (ranking, tie_break, ranking[0])
