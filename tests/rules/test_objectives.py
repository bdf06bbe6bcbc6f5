from dataclasses import replace

from rules.cells import Cell
from rules.objectives import OBJECTIVES
from rules.window import Window


def test_a_card_of_ones_own_scores_by_its_own_rule_even_with_a_known_id():
    window = Window.parse("R1 G2 B3 P4 Y5" + " .." * 15)
    printed = OBJECTIVES["row_color_variety"]
    homemade = replace(printed, rule=replace(printed.rule, points=1))
    assert [card.points(window) for card in (printed, homemade, printed)] == [6, 1, 6]
    assert printed.points(window.put(Cell.A1, None)) == 0
