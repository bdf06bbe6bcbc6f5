"""`sagrada score`."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from bot import locales
from bot.cli import main
from rules import naming

EXAMPLE = ".. G4 R2 Y5 P6\nR3 B1 .. G1 Y2\nP5 G6 .. P6 R3\nB4 Y3 G4 B2 G4"  # the published 40 points
CARDS = ["--public", "column color,light_shades", "--public", "Colour Variety", "--private", "purple"]


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *options, status=0):
        (tmp_path / "window.txt").write_text(text, encoding="utf-16")
        assert main(["score", str(tmp_path / "window.txt"), *map(str, options)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


@pytest.mark.slow
def test_standard_input_gives_every_objective_without_loading_discord_or_pillow():
    code = (
        "import sys; from bot.cli import main; main(['score', '-', '--json']);"
        "assert not {'discord', 'PIL', 'numpy'} & set(sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=EXAMPLE, text=True, capture_output=True, check=True
    )
    report = json.loads(done.stdout)
    assert len(report["objectives"]) == 21 and report["objectives"]["color_variety"] == 12
    assert (report["empty"], report["conflicts"]) == (3, [])


def test_json_scores_the_window_as_given_and_after_the_removal(run):
    report = json.loads(
        run(EXAMPLE.replace(".. G4", "G2 G4"), *CARDS, "--tokens", 2, "--pattern", "sol", "--json")
    )
    assert (report["conflicts"], report["remove"], report["empty"]) == ([["A1", "A2"]], ["A2"], 2)
    assert (report["score"]["total"], report["score_after_removal"]["total"]) == (48, 47)
    assert report["objectives"]["private_green"] == 21 and "A1" in report["off_pattern"]


def test_the_findings_name_a_die_in_words_and_the_window_keeps_its_notation(run):
    printed = run(EXAMPLE.replace(".. G4", "B3 G4"), "--pattern", "sol")
    assert "A  B3 G4" in printed and "blue 3 on A1" in printed and "B3 on" not in printed


@pytest.mark.slow
def test_text_and_picture(run, tmp_path):
    printed = run(EXAMPLE, *CARDS, "--picture", tmp_path / "out.png")
    assert printed.split()[-2:] == ["Total", "40"] and "Color Diagonals" in printed
    with Image.open(tmp_path / "out.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(
    "text, options, said",
    [
        (EXAMPLE.replace("R2", "R9"), [], "cell A3"),
        (EXAMPLE * 200, [], "over 10 kB"),
        (EXAMPLE, ["--public", "row"], "Row Color Variety, Row Shade Variety"),
        (EXAMPLE, ["--public", "light,medium,deep,diagonals"], "not 4"),
        (EXAMPLE, ["--picture", "out.doc"], ".png"),
        (EXAMPLE, ["--picture", "no/such/folder.png"], "Can't write"),
    ],
)
def test_refusals(run, text, options, said):
    assert said in run(text, *options, status=1)


def test_a_missing_file(tmp_path, capsys):
    assert main(["score", str(tmp_path / "nothing")]) == 1
    assert "Can't read" in capsys.readouterr().err


def test_every_name_of_a_color_is_one_word_of_three_letters_or_more():
    """Otherwise a window with no such word would be read without the other languages."""
    words = naming.color_words_in(locales.translated())
    assert len(words) > 50 and all(len(word) >= 3 and word.isalpha() for word in words)
