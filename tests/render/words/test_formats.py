from datetime import date

import pytest

from bot.locales import language_for
from render.words import formats
from rules.language import speaking
from tests.support.pseudo import PSEUDO


@pytest.mark.parametrize(
    ("write", "value", "english", "russian"),
    (
        (formats.listed, [], "", ""),
        (formats.listed, ["a"], "a", "a"),
        (formats.listed, ["a", "b", "{c}"], "a, b and {c}", "a, b и {c}"),
        (formats.either, ["a", "b", "c"], "a, b or c", "a, b или c"),
        (formats.series, ["a", "b", "c"], "a, b, c", "a, b, c"),
        (formats.day_text, date(2027, 1, 5), "5 January 2027", "5 января 2027 г."),
        (formats.short_day, date(2027, 1, 15), "15 Jan 2027", "15 янв. 2027 г."),
        (formats.clock_text, 247, "4:07", "4:07"),
        (formats.clock_text, 11_100, "3 h 05", "3 х 05"),
        (formats.clock_text, 190_800, "2 d 5 h", "2 д 5 х"),
        (formats.grouped, 1234, "1,234", "1 234"),
        (formats.decimal, -1.26, "−1.3", "−1,3"),
        (formats.decimal, -0.04, "0.0", "0,0"),
        (formats.percent, 2 / 3, "67%", "67 %"),
        (formats.signed, -1234, "−1234", "−1234"),
        (formats.margin_text, 7, "+7", "+7"),
        (formats.margin_text, 0, "0", "0"),
        (formats.margin_text, -7, "−7", "−7"),
    ),
)
def test_each_language_has_its_conventions(write, value, english, russian):
    assert write(value) == english
    with speaking(PSEUDO):
        assert " ".join(write(value).split()) == russian, "whichever kind of space it uses"


@pytest.mark.parametrize("locale", ["es-ES", "es-419"])
def test_a_spanish_conjunction_gives_way_to_the_same_sound(locale):
    lasts = ("IA Fácil", "**Hilda**", "Hielo", "Yago", "Omar")
    with speaking(language_for(locale)):
        assert [formats.listed(["Ana", last]).split()[1] for last in lasts] == list("eeyyy")
        assert [formats.either(["7", last]).split()[1] for last in ("8", "Hugo", "Óscar")] == list("uou")
        assert formats.listed(["Ana y Ben", "Cy", "Inés"]) == "Ana y Ben, Cy e Inés"
        assert formats.listed(["Inés"]) == "Inés"
