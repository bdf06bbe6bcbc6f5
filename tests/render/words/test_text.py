from render.words.text import card_text, dice_text, window_text
from rules.dice import parse_dice
from rules.tools import TOOLS
from tests.support.positions import window


def test_a_window_in_words():
    words = window_text(window("R3 .. .. .. ..", pattern="RB..4 ..... ..Y.. ....."))
    assert words == "A1 red 3, A2 needs blue, A5 needs 4. Row B free. C3 needs yellow. Row D free."


def test_dice_in_words():
    assert dice_text(parse_dice("R1 Y2 G3 B4 P5")) == "red 1, yellow 2, green 3, blue 4, purple 5"
    assert dice_text(()) == "empty"


def test_a_tool_names_its_price_only_in_solo():
    for tool in TOOLS.values():
        assert card_text(tool) == f"{tool.name}: {tool.text}"
        if tool.color:
            assert card_text(tool, solo=True) == f"{tool.name} (costs a {tool.color.word} die): {tool.text}"
