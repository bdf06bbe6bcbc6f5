"""`/sagrada tabletop`: one card from the setup to the next game."""

from collections import Counter

import pytest

from bot.features.tabletop.screens import sheet as sheet_screens
from bot.features.tabletop.service import score_sheets
from bot.features.tabletop.service.timer import Timer
from bot.locales import language_for
from bot.ui import fit
from rules.language import speaking
from rules.modes import Mode
from tests.support.phone import SCREEN, phone
from tests.support.tabletop import enter_window, fill, ratings_in
from tests.support.world import ids, is_silent, labels, text

pytestmark = pytest.mark.slow


async def sheet_of(world, sheet_id=1):
    return await score_sheets.load(world.service, world.guild.id, sheet_id)


async def seated(world, **options):
    """The card of Ana, Ben and Cy, who sit in that order from the one who starts."""
    card = await world.slash(world.ana, "tabletop", player1=world.ben, player2=world.cy, **options)
    await world.pick(world.ben, await world.tap(world.ben, card, "Players"), "draft-members", world.ana)
    order = await world.tap(world.ana, await world.tap(world.ana, card, "Players"), "Change the order")
    for name in ("Ana", "Ben"):
        await world.tap(world.ana, order, name)
    return card


def on_turn(card):
    return card.content.splitlines()[1].removeprefix("# ")


async def test_an_evening_goes_from_the_setup_to_the_next_game_on_one_card(world):
    ana, ben, cy = world.ana, world.ben, world.cy
    card = await seated(world)
    assert "18 dice of each color" in card.content and "roll 7" in card.content
    assert "**Ana starts,** then Ben, Cy" in card.content
    await world.tap(cy, card, "Deal")
    assert len(ids(card, "rules:")) == 6
    picker = await world.tap(ana, card, "Pick cards")
    await world.pick(ana, picker, ":public", "column_color_variety", "light_shades", "color_variety")
    await world.pick(ana, picker, ":tools", "1", "2", "8")
    assert "skip your second" in text(await world.tap(ben, card, "Running Pliers"))

    await world.tap(ben, card, "Timer")
    assert "Roll 7 dice" in card.content and on_turn(card) == "Ana"
    turns = []
    while ids(card, ":pass"):
        turns.append(on_turn(card))
        world.now += 100 if len(turns) == 2 else 10
        await world.press(cy, card, ":pass")
        if len(turns) == 20:
            await world.restart()
    assert (
        " ".join(turns[:12]) == "Ana Ben Cy Cy Ben Ana Ben Cy Ana Ana Cy Ben"
        and len(turns) == 60
        and len(turns) == 60
    )
    assert "⏱️ 4:50, longest turn 1:40" in text(card) and "⏱️ 3:20, longest turn 0:10" in text(card)

    assert "**40** for Ana" in (await enter_window(world, ana, card)).content
    await enter_window(world, ben, card)
    await fill(world, cy, card, "Cy", total="20+18-2")
    await world.tap(cy, card, "Save")
    assert "Ben wins a tie at 40 by playing later in the last round" in card.content
    (call,) = world.saying("please check")
    assert set(call.ping_user_ids) == {ana.id, ben.id} and not is_silent(call)
    await world.tap(ana, card, "Confirm")
    assert list(await ratings_in(world.service, world.guild.id)) == [ben.id, ana.id, cy.id]

    again = await world.tap(ben, card, "Play again")
    assert "**Ben starts,** then Cy, Ana" in again.content
    assert "has its card already" in text(await world.tap(cy, card, "Play again"))


async def test_the_timer_takes_a_double_tap_back_a_pause_and_running_pliers(world):
    card = await seated(world)
    await world.tap(world.ana, card, "Timer")
    assert "Only the recorder" in text(await world.press(world.member("Dee"), card, ":pass"))
    await world.tap(world.ana, card, "Running Pliers")
    twice = ids(card, ":pass")[0]
    world.now += 20
    for _ in range(2):
        await world.send_id(world.ana, card, twice)
    await world.press(world.ana, card, ":pass")  # the second half can land on the next turn's card
    assert on_turn(card) == "Ben"
    world.now += 5
    await world.tap(world.ben, card, "Back")
    await world.tap(world.ben, card, "Pause")
    await world.restart(down_for=600)
    assert on_turn(card) == "Ana" and "Paused at 0:25" in card.content
    for label in ("Resume", "Set limit"):
        await world.tap(world.cy, card, label)
    assert f"Deadline: <t:{round(world.now) + 5}:R>" in card.content
    turns = []
    for _ in range(6):
        turns.append(on_turn(card))
        world.now += 1
        await world.press(world.ana, card, ":pass")
    assert turns == ["Ana", "Ben", "Cy", "Cy", "Ben", "Ben"] and "Round 2 of 10" in card.content
    await world.tap(world.ana, card, "Setup")
    await world.pick(world.ana, await world.tap(world.ana, card, "Players"), "draft-remove", "2")
    await world.tap(world.ana, card, "Timer")
    assert "Round 2 of 10" in card.content and "Roll 5 dice" in card.content


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("wheels", [False, True])
def test_every_player_has_as_many_turns_and_the_starter_moves_left(players, wheels):
    turns = Timer(0).coming(range(players), wheels)
    assert set(Counter(turn.player for turn in turns).values()) == {10 if wheels else 20}
    assert [turn.player for turn in turns if turn.rolls] == [n % players for n in range(10)]


async def test_with_wheels_the_setup_says_what_changes_and_no_barred_tool_is_dealt(world):
    card = await world.slash(world.ana, "tabletop", guests="Gran, @everyone", mode="wheels")
    assert "roll 4; one turn each" in card.content and "@everyone" not in card.content
    for _ in range(8):
        await world.tap(world.ana, card, "Deal")
        assert not {"Glazing Hammer", "Running Pliers"} & set(labels(card))
    await world.tap(world.ana, card, "Scores")
    assert (await sheet_of(world)).mode is Mode.WHEELS and "Enter a window" in labels(card)


@pytest.mark.parametrize("command", ["record", "tabletop"])
async def test_no_row_of_a_score_sheet_wraps_in_any_language(world, command):
    card = await world.slash(world.ana, command, guests="Gran, Dolores, Ben")
    if command == "tabletop":
        await world.tap(world.ana, card, "Scores")
    sheet = await sheet_of(world)
    for locale in ("en", "de", "es", "fr", "it", "nl", "pl", "pt_BR"):
        with speaking(language_for(locale)):
            rows = [row for row in sheet_screens.card(sheet).rows if isinstance(row, list)]
        assert max(map(fit.row_width, rows)) <= fit.WIDTH, locale


async def test_every_step_fits_a_phone_at_a_table_of_six(world, tmp_path):
    guests = "Wolfgang Amadeus, Maximiliane, Grandmother, Bartholomew, Christopher"
    card = await world.slash(world.ana, "tabletop", guests=guests)
    async with phone(world) as held:
        for step in ("Deal", "Timer", "Scores"):
            await world.tap(world.ana, card, step)
            seen = await held.look(card, save=tmp_path / f"{step}.png")
            assert seen.height <= SCREEN and not seen.wraps, step
