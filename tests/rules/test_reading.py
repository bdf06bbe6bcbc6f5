"""Windows as people type and save them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.decoding import text_of
from rules.dice import ALL_DICE, Color
from rules.errors import Malformed
from rules.reading import read_window
from rules.window import Window

EXAMPLE = ".. G4 R2 Y5 P6\nR3 B1 .. G1 Y2\nP5 G6 .. P6 R3\nB4 Y3 G4 B2 G4"
WINDOW = Window.parse(EXAMPLE)
ROWS = EXAMPLE.split("\n")
CSV = EXAMPLE.replace("..", "").replace(" ", ",")
SQUARES = dict(zip(Color, "🟥🟨🟩🟦🟪", strict=True))
THOROUGH = settings(max_examples=300)


def each_row(form, rows=ROWS):
    return "\n".join(form.format(row=row, letter="ABCD"[n], number=n + 1) for n, row in enumerate(rows))


def each_die(form):
    def written(die):
        color = Color(die[1])
        return form.format(letter=color, word=color.word, square=SQUARES[color], value=die[2])

    return re.sub(r"([RYGBP])([1-6])", written, EXAMPLE)


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE.lower(),
        each_die("{value}{letter}"),
        each_die("{word} {value}").title(),
        each_die("{value} {word}"),
        *map(each_die, ("{letter}({value})", "({letter}{value})", "{word} ({value})", "{value}({letter})")),
        *map(each_die, ("({letter}, {value})", "{letter}:{value}", "{word}={value}", "{letter}[{value}]")),
        each_die("{letter}({value})").replace("..", "()").replace(" ", ""),
        each_row("({letter}) {row}"),
        each_row("{letter}:{row}", each_die("{value} {word}").split("\n")),
        each_die("{word} {value}").replace("purple", "violet"),
        each_die("{square}{value}\ufe0f\u20e3").replace("..", "⬛").replace(" ", ""),
        each_die(":{word}_square: {value}"),
        *(EXAMPLE.replace("..", gap) for gap in (".", "-", "_", "x", "X", "…", "—")),
        *(CSV.replace(",", separator) for separator in (",", ";", "|", "\t", " , ")),
        EXAMPLE.replace(" ", "\t\t"),
        EXAMPLE.replace(" ", "\u00a0"),
        EXAMPLE.replace("R3", "Ｒ３"),
        " / ".join(ROWS),
        " ".join(ROWS),
        f"```text\n{EXAMPLE}\n```",
        f"```{EXAMPLE}```",
        f"\ufeffAna's window - 25/12/2026\r\n\r\n{EXAMPLE}\r\n\r\nTotal: 40\r\n",
        "   1  2  3  4  5\n" + each_row("{letter}  {row}"),
        "A B C D E\n" + each_row("{number}. {row}"),
        each_row("Row {number}: {row}"),
        "\n".join(each_row("{letter}: {row}").split("\n")[::-1]),
        each_row("| {row} |", CSV.replace(",", " | ").split("\n")),
        "| |1|2|3|4|5|\n|---|---|---|---|---|---|\n"
        + each_row("|{letter}|{row}|", CSV.replace(",", "|").split()),
        "sep=,\nMy window,,,,,\n,,,,,\n,1,2,3,4,5\n" + each_row("{letter},{row}", CSV.split()) + "\n,,,,,\n",
        each_row(",{row},,", CSV.split()),
        each_row('"{row}"', CSV.replace(",", '","').split()),
        EXAMPLE.replace(" ", ""),
        EXAMPLE.replace(" ", "").replace("..", "-").lower(),
        EXAMPLE.replace("R3 B1 .. G1 Y2", "R3B1..G1Y2"),
        "".join(EXAMPLE.split()),
    ],
)
def test_one_window_written_in_many_ways(text):
    assert read_window(text) == WINDOW


def test_first_dice_that_look_like_row_labels_are_dice():
    text = each_row("{number} red 6 blue . . .")
    assert read_window(text) == Window.parse(each_row("R{number} B6 .. .. .."))
    assert read_window(",,,,\n" * 3 + ",,,1 red,2 red") == Window.parse(".. " * 18 + "R1 R2")


@pytest.mark.parametrize(
    "text, said",
    [
        (EXAMPLE.replace("G6", "G7"), "Row C, cell C2: “G7” is not a die. Values run"),
        (EXAMPLE.replace(" ", "").replace("G6", "G7"), "Row C, cell C2: “G7” is not a die. Values run"),
        (EXAMPLE.replace(" ", "").replace("G6", "O6"), "Row C, cell C2: “O6” is not a die"),
        (EXAMPLE.replace(" ", "").replace("B1..", "B1"), "Row B has only 4 of its 5 cells"),
        (EXAMPLE.replace("G6", "O6"), "Row C, cell C2: “O6” is not a die"),
        (EXAMPLE.replace("Y5", "Y"), "Row A, cell A4: “Y” has a color but no value"),
        (EXAMPLE.replace("B2", "2"), "Row D, cell D4: “2” has a value but no color"),
        (EXAMPLE.replace("B1 ..", "B1"), "Row B has only 4 of its 5 cells"),
        (EXAMPLE.replace("G1 Y2", "G1,"), "Row B has only 4 of its 5 cells"),
        (EXAMPLE.replace("Y2", "Y2 P1"), "Row B has 6 cells, not 5: “P1” comes after B5"),
        (EXAMPLE.replace(ROWS[1], "I forget this one"), "Row B, cell B1"),
        ("\n".join(ROWS[:3]), "I found 3"),
        (f"{EXAMPLE}\n{ROWS[0]}", "I found 5"),
        ("\n".join(map(" ".join, zip(*map(str.split, ROWS), strict=True))), "5 rows of 4 cells"),
        (f"5 4 3 2 1\n{EXAMPLE}", "Put them in order"),
        (",R1,G2,B3,Y4,\n" * 4, "can't tell which is cell A1"),
        ("", "no dice"),
        (EXAMPLE + " " * 10_000, "over 10 kB"),
    ],
)
def test_what_is_wrong_is_named(text, said):
    with pytest.raises(Malformed, match=re.escape(said)):
        read_window(text)


@st.composite
def typed_windows(draw):
    dice = draw(st.lists(st.none() | st.sampled_from(ALL_DICE), min_size=20, max_size=20))
    separator = draw(st.sampled_from([" ", "  ", "\t", ",", ", ", ";", "|", " | "]))
    gap = draw(st.sampled_from([".", "..", "-", "_", "x", *([""] if separator.strip(" ") else [])]))
    form = draw(st.sampled_from(["{c}{v}", "{v}{c}", "{w} {v}", "{v} {w}", "{s}{v}", "{s} {v}", "{c} {v}"]))
    cells = [
        form.format(c=d.color, w=d.color.word, s=SQUARES[d.color], v=d.value) if d else gap for d in dice
    ]
    labels = draw(st.sampled_from(["", "ABCD", "1234"]))
    rows = [separator.join([*labels[n : n + 1], *cells[5 * n : 5 * n + 5]]) for n in range(4)]
    head = draw(st.sampled_from([[], ["My window"], ["```"], [separator.join(" 12345")]]))
    text = draw(st.sampled_from(["\n", "\r\n", "\n\n", "/"])).join(head + rows)
    return Window(dice=tuple(dice)), draw(st.sampled_from([str, str.lower, str.upper]))(text)


@pytest.mark.slow
@THOROUGH
@given(typed_windows())
def test_any_window_in_any_style_is_read_back(typed):
    window, text = typed
    assert read_window(text) == window


@THOROUGH
@given(st.binary(max_size=200) | st.text("RrGB13 7.,;|/\t\n-x:A`🟥²٣İ", max_size=120).map(str.encode))
def test_noise_is_read_or_refused(data):
    try:
        window = read_window(text_of(data, "cp1252"))
    except Malformed as error:
        assert 20 < len(str(error)) < 300
    else:
        assert read_window(str(window)) == window


@pytest.mark.slow
@THOROUGH
@given(st.integers(0, len(EXAMPLE) - 1), st.integers(0, 1), st.sampled_from([*"RB15.,;|/\t\n -x:A", ""]))
def test_one_typo_changes_at_most_one_cell(at, dropped, added):
    try:
        window = read_window(EXAMPLE[:at] + added + EXAMPLE[at + dropped :])
    except Malformed:
        return
    assert sum(a != b for a, b in zip(window.dice, WINDOW.dice, strict=True)) <= 1
