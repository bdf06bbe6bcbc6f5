"""Public cards follow the database, wherever a change is made."""

import pytest

from bot.features.tabletop.service.retention import CORRECTION_KEPT
from bot.service.clocks import DAY
from tests.support.tabletop import alt, fill, record
from tests.support.world import labels, text

DISCARDED = "The score sheet was discarded."


@pytest.fixture
async def card(world):
    """Of a result that Ana recorded, and that Ben has yet to confirm."""
    return await record(world, world.ana, {world.ana: 50, world.ben: 40})


async def from_history(world, person, label):
    viewed = await world.tap(person, await world.slash(person, "history"), "#1")
    assert viewed.is_ephemeral
    return await world.tap(person, viewed, label)


async def forget(world, person):
    await world.tap(person, await world.slash(person, "forget"), "Erase me")
    await world.wait(0)


async def test_confirm_from_the_history(world, card):
    await from_history(world, world.ben, "Confirm")
    assert "Confirmed" in card.content and labels(card) == ["Correct", "Void result", "Delete"]


async def test_correct_from_the_history(world, card):
    sheet = await from_history(world, world.ana, "Correct")
    await fill(world, world.ana, sheet, "Ben", total=60)
    await world.tap(world.ana, sheet, "Save")
    assert "Ana wins with 50" in card.content  # The result stands until Ben agrees.
    await world.tap(world.ben, world.latest("result-agree"), "Agree")
    assert sheet is not card and "Ben wins with 60" in card.content and "Ben wins with 60" in alt(card)
    assert "Confirmed" in sheet.content and sheet.content == card.content


async def test_delete_from_the_history(world, card):
    await world.tap(world.ana, await from_history(world, world.ana, "Delete"), "Yes, delete it")
    await world.tap(world.ben, world.latest("result-agree"), "Agree")
    assert card.content == "This result was deleted."
    assert not card.components and not card.attachments
    assert not await world.sql("SELECT * FROM posted_messages")


async def expire(world, card, owner):
    await world.wait((CORRECTION_KEPT if "is correcting" in card.content else 7 * DAY) - 1)
    assert "Add guests" in labels(card)
    await world.wait(1)
    await world.wait(0)  # the next poll finds the edit


async def cancel(world, card, owner):
    await world.press(owner, card, "draft-cancel:")


async def forget_its_owner(world, card, owner):
    await forget(world, owner)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [expire, cancel, forget_its_owner])
async def test_a_drafts_card_closes_with_it(world, ending):
    card = await world.slash(world.ana, "record", guests="Gran")  # with no member for it to pass to
    await ending(world, card, world.ana)
    assert text(card) == DISCARDED and not card.components
    assert not await world.sql("SELECT * FROM posted_messages")


@pytest.mark.slow
@pytest.mark.parametrize("ending", [expire, cancel, forget_its_owner])
async def test_a_corrections_card_goes_back_to_the_result(world, card, ending):
    shown, moderator = card.content, world.moderator()
    await world.tap(moderator, card, "Correct")
    await fill(world, moderator, card, "Ben", total=60)
    await ending(world, card, moderator)
    assert card.content == shown
    await from_history(world, world.ben, "Confirm")
    assert "Confirmed" in card.content


async def test_a_touch_gives_a_draft_another_week(world):
    card = await world.slash(world.ana, "record", player1=world.ben)
    await world.wait(6 * DAY)
    await fill(world, world.ana, card, "Ben", total=60)
    await expire(world, card, world.ana)
    assert text(card) == DISCARDED


@pytest.mark.slow
@pytest.mark.parametrize("who", ["ana", "ben"], ids=["the recorder", "a player"])
async def test_a_forgotten_name_leaves_the_live_cards(world, card, who):
    person = getattr(world, who)
    draft = await world.slash(world.cy, "record", player1=person)

    def naming():
        shown = [f"{text(each)} {each.components} {each.attachments}" for each in (card, draft)]
        return [who.title() in each or str(person.id) in each for each in shown]

    assert naming() == [True, True]
    await forget(world, person)
    assert naming() == [False, False]
    assert "Former player" in alt(card) and "Former player" in labels(draft)


@pytest.mark.slow
@pytest.mark.parametrize("restart", [False, True])
async def test_an_edit_that_meets_an_outage_arrives_later(world, card, restart):
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await world.restart()  # so that no earlier tap's token can carry the edit
    await from_history(world, world.ben, "Confirm")
    await world.wait(60)
    assert "Confirmed" not in card.content
    world.env.backend.faults.clear()
    await (world.restart(down_for=600) if restart else world.wait(60))
    assert "Confirmed" in card.content and world.saying("wins") == [card]
