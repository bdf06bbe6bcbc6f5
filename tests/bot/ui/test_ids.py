import sqlite3
from contextlib import closing

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.computer.levels import Level
from bot.errors import Refusal
from bot.ui.ids import ButtonId, CoreVerb, Key, index_in, read
from tests.support.world import ids

VERBS = {verb.value: verb for verb in CoreVerb}


class Order(Key, frozen=True):
    level: Level
    sure: bool = False
    user_id: int | None = None
    seats: tuple[int, ...] = ()


class Named(Key, frozen=True):
    separator = ","
    rounds: int
    name: str = ""


@pytest.mark.slow
@given(st.text() | st.from_regex(r"(do|me):\d{1,20}:\d{1,20}:.{0,90}", fullmatch=True))
@example("do:1:1:\ud800")
@example(f"do:{2**63}:1:")
@example(f"do:1:{2**63}:")
def test_any_text_is_no_id_or_one_that_sqlite_can_hold(custom_id):
    if parsed := ButtonId.parse(custom_id, VERBS):
        with closing(sqlite3.connect(":memory:")) as db:
            assert db.execute("SELECT ?, ?, ?", parsed[1:]).fetchone() == parsed[1:]


@given(
    st.sampled_from(CoreVerb), st.integers(0, 10**12), st.integers(0, 10**6), st.text("aé: 1", max_size=40)
)
def test_an_id_round_trips(verb, subject, number, key):
    parsed = ButtonId.parse(str(ButtonId(verb, subject, number, key)), VERBS)
    assert parsed == (verb, subject, number, key) and parsed.verb is verb


def test_a_verb_that_nobody_routes_is_no_id():
    assert ButtonId.parse("me:1:0:", {"join": CoreVerb.JOIN}) is None


@pytest.mark.parametrize(
    ("key", "text"),
    [
        (Order(Level.EASY), "easy.0."),
        (Order(Level.HARD, True, 2**63 - 1, (2, 0)), f"hard.1.{2**63 - 1}.2.0"),
        (Order(Level.EASY, seats=(1,)), "easy.0..1"),
        (Named(3, "Glass, wine, 1,"), "3,Glass, wine, 1,"),
    ],
)
def test_a_key_round_trips(key, text):
    assert str(key) == text
    assert type(key).parse(text) == key


def test_parts_that_are_left_out_have_their_defaults():
    assert Order.parse("easy") == Order(Level.EASY)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "junk",
        "easy.2",
        "easy.0.x",
        "easy.0.-1",
        f"easy.0.{2**63}",
        "easy.0.1.2..3",
        "easy.0.1.-2",
        "\ud800",
    ],
)
def test_a_malformed_key_is_out_of_date(text):
    with pytest.raises(Refusal, match="out of date"):
        Order.parse(text)


@pytest.mark.parametrize("sent", ["", "x", "²", "1.5", "-1", -1, "3", 3, "9" * 5000])
def test_a_position_that_is_not_there_is_out_of_date(sent):
    with pytest.raises(Refusal, match="out of date"):
        index_in(sent, 3)


def test_a_single_value_is_read_as_its_type():
    assert read("easy", Level) is Level.EASY
    assert (read("12", int), index_in("2", 3), index_in(0, 3)) == (12, 2, 0)


@pytest.mark.parametrize("old", ["retired-verb:1:0:", "page:1:0:retired-tab"])
async def test_a_button_that_is_no_longer_understood_answers_with_how_things_stand(world, old):
    await world.start()
    answer = await world.send_id(world.ana, world.turn_message(), old)
    assert "out of date" in answer.content and "Your games" in answer.content
    assert ids(await world.tap(world.ana, answer, custom_id=ids(answer)[0]), ":pool:")
