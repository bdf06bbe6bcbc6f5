import pytest

from render.brushes.lettering import SMALLEST, Face, lettering, name_face, shortened
from render.brushes.nameplates import name_lines
from render.names import Name, all_readable
from tests.support.pictures import lettered


def called(*names):
    return all_readable([Name(name) for name in names], len(names))


@pytest.mark.parametrize("width", (40, 90, 300))
@pytest.mark.parametrize("face", Face)
def test_a_name_never_outgrows_its_room_nor_shrinks_too_far(width, face):
    mask = lettering(called("W" * 32)[0], 30, face, width)
    assert width * 0.5 < mask.width <= width and mask.height >= 1.5 * 30 * SMALLEST - 1


def test_a_sentence_is_drawn_whole_in_any_room():
    with lettered() as texts:
        assert lettering("Place touching no die", 30, width=90).width <= 90
    assert texts == ["Place touching no die"]


@pytest.mark.parametrize("width", (80, 110, 150))
@pytest.mark.parametrize(
    "names",
    (
        ("Alexandra Long", "Alexandra Lang", "Alex"),
        ("Maria Garcia Lopez", "Maria Garcia Perez"),
        ("Glazier number 1 of the guild", "Glazier number 2 of the guild"),
    ),
)
def test_a_name_is_never_shortened_into_another(names, width):
    for name in called(*names):
        start, _, ending = shortened(name, 28, width).partition("…")
        fits = [each for each in names if each.startswith(start) and each.endswith(ending)]
        assert start == name or fits == [name] or start.startswith(f"{name.number}.")
    assert len({tuple(name_lines(name, width)) for name in called(*names)}) == len(names)


def test_a_nameplate_has_no_seat_number_where_a_line_tells_the_names_apart():
    names = called("Leicht-Bot", "Leicht-Bot 2", "Ana Wolkenkratzer", "Ben Wolkenkratzer")
    assert [name_lines(name, 110) for name in names] == [
        ["Leich…"],
        ["Leich…", "2"],
        ["Ana", "Wolk…"],
        ["Ben", "Wolk…"],
    ]


def test_a_name_that_is_like_no_other_loses_only_its_end():
    assert shortened(called("Dolores Ibárruri", "Ana")[0], 28, 110) == "Dolor…"


def test_a_name_takes_the_title_face_only_if_that_has_its_letters():
    assert (name_face("Émile Nunez"), name_face("Дмитрий")) == (Face.TITLE, Face.BOLD)
