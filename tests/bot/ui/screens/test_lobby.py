"""What the lobby says of a game's length, and its offer of wheels."""

import pytest

from rules.modes import Mode
from tests.support.phone import SCREEN, phone
from tests.support.world import labels, text

pytestmark = pytest.mark.slow


def six(world):
    return [world.ana, world.ben, world.cy, *map(world.member, ("Di", "Ed", "Flo"))]


@pytest.mark.parametrize(
    "options, told",
    [
        ({}, "2:** about 15 min"),
        ({"seats": 6}, "6:** about 40 min"),
        ({"seats": 6, "mode": "wheels"}, "6:** about 25 min"),
        ({"seats": 6, "turn_seconds": 20}, "6:** about 20 min"),
        ({"computer": "easy"}, "2:** about 5 min"),
        ({"pace": "async"}, "2:** about 7 d"),
        ({"pace": "untimed", "seats": 3}, "3:** 60 turns"),
    ],
)
async def test_the_length_follows_the_turns_and_the_pace(world, options, told):
    assert f"**Length for {told}" in text(await world.lobby(world.ana, **options))


async def test_from_five_seats_the_host_can_switch_to_wheels_in_one_tap(world):
    people = six(world)
    card = await world.lobby(*people[:4])
    assert "Use wheels" not in labels(card)
    await world.tap(people[4], card, "Join")
    assert "about 35 min" in text(card) and "halves the turns: about 20 min" in text(card)
    assert (await world.tap(world.ben, card, "Use wheels")).is_ephemeral
    assert (await world.game()).options.mode is Mode.CLASSIC
    await world.tap(world.ana, card, "Use wheels")
    assert (await world.game()).options.mode is Mode.WHEELS
    assert "5:** about 20 min" in text(card) and "Use wheels" not in labels(card)


async def test_wheels_are_not_offered_where_they_would_save_no_time(world):
    card = await world.lobby(world.ana, computer="easy", computers=5)
    assert "6:** about 5 min" in text(card)
    assert "halves the turns" not in text(card) and "Use wheels" not in labels(card)


async def test_a_full_lobby_fits_a_phone(world):
    card = await world.lobby(*six(world))
    async with phone(world) as held:
        seen = await held.look(card)
    assert "Use wheels" in seen.text and seen.height <= SCREEN and not seen.wraps


async def test_an_untimed_lobby_offers_no_turn_length(world):
    options = await world.tap(world.ana, await world.lobby(world.ana), "Options")
    assert "Turn length" in str(options.components)
    await world.pick(world.ana, await world.pick(world.ana, options, "options:", "pace"), "set:", "untimed")
    assert "Turn length" not in str(options.components)
