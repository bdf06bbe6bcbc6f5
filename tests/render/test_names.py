import pytest

from render.names import Name, all_readable, readable


@pytest.mark.parametrize(
    ("display", "shown"),
    (
        ("Émile Nguyễn", "Émile Nguyễn"),
        ("E\u0301mile", "Émile"),
        ("Дмитрий Ωμέγα", "Дмитрий Ωμέγα"),
        ("𝐀𝐧𝐚", "Ana"),
        ("Ａｎａ", "Ana"),
        ("🎲 Ana 🏳️‍🌈", "Ana"),
        ("Ana\n\tBen", "Ana Ben"),
        ("\u202eAna\x00", "Ana"),
        ("X" + "\u0336" * 40 + "Y", "X\u0336\u0336Y"),
        ("`@everyone` {0}", "`@everyone` {0}"),
        ("山田太郎", "ana_1"),
        ("山田太郎 2", "ana_1"),
        ("محمد", "ana_1"),
        ("🎲🎲", "ana_1"),
        ("\u3164", "ana_1"),
        ("\ud83d", "ana_1"),
        ("", "ana_1"),
    ),
    ids=ascii,
)
def test_a_name_is_drawn_or_gives_way_to_the_user_name(display, shown):
    assert readable(Name(display, "ana_1"), 2) == shown


def test_the_last_resort_is_the_seat():
    assert all_readable([Name("Ana"), Name("山田", "🎲")], 3) == ["Ana", "Player 2", "Player 3"]
