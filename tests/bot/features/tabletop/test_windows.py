"""`/sagrada score`, through simcord."""

import pytest

from bot.features.tabletop.service.retention import KEPT_DAYS
from tests.support.tabletop import CARDS, EXAMPLE, alt, blanks, fill, open_form, score, submit
from tests.support.world import labels, text

CLASHING = EXAMPLE.replace(".. G4", "G2 G4")


async def test_the_published_example_scores_40_privately_and_can_be_shared(world):
    card = await score(world, world.ana)
    assert card.is_ephemeral and card.content == "This window scores **40**."
    assert "Shades of Purple 17, Column Color Variety 10, Light Shades 4, Color Variety 12" in alt(card)
    shared = await world.tap(world.ana, card, "Share")
    assert not shared.is_ephemeral and alt(shared) == alt(card) and not labels(shared)


async def test_mistakes_get_both_scores_and_dice_off_the_pattern_are_pointed_out(world):
    card = await score(world, world.ana, CLASHING, tokens=2, pattern="luz celestial")
    assert "scores **47** once it is legal (48 as typed)" in card.content
    assert "A1 and A2 (both green)" in card.content and "The best choice is A2" in card.content
    assert "red 3 on B1 (printed purple)" in card.content


async def test_fix_it_brings_the_text_back_even_after_a_restart(world):
    typo = EXAMPLE.replace("G6", "G7")
    fault = await score(world, world.ana, typo)
    assert "Row C, cell C2" in fault.content and "G7" in fault.content
    await world.restart()
    form = await open_form(world, world.ana, fault, "Fix it")
    assert blanks(form) == {"window": typo}
    await submit(world, world.ana, form, window=EXAMPLE)
    assert "**40**" in fault.content


async def test_what_was_typed_is_quoted_as_text(world):
    fault = await score(world, world.ana, EXAMPLE.replace("G6", "@everyone"))
    assert "cell C2" in fault.content and "@everyone" not in fault.content
    assert "over 10 kB" in (await score(world, world.ana, "🟥" * 3000)).content


async def test_cards_complete_themselves_and_wrong_ones_are_refused(world):
    async def offered(option, typed, **filled):
        choices = await world.ana.autocomplete(world.channel, "sagrada score", option, typed, **filled)
        return [choice["value"] for choice in choices]

    assert await offered("public2", "row", public1="Row Color Variety") == ["Row Shade Variety"]
    assert await offered("private", "pur") == ["Shades of Purple"]
    assert await offered("pattern", "esperanca") == ["Esperança"]
    assert len(await offered("pattern", "")) == 25
    assert "named twice" in (await world.slash(world.ana, "score", **CARDS | {"public1": "light"})).content
    assert "Choose from" in (await world.slash(world.ana, "score", **CARDS | {"private": "pink"})).content


@pytest.mark.slow
async def test_scored_windows_go_into_the_draft(world):
    ana, ben = world.ana, world.ben
    draft = await world.slash(ana, "record", player1=ben, guests="Gran")
    await world.pick(ana, draft, "draft-members", ana)
    await world.tap(ben, await score(world, ben, CLASHING, tokens=2), "Add to sheet")
    assert "Ben: **47**" in text(draft)

    other_cards = await world.tap(ana, await score(world, ana, public2="Deep Shades"), "Add to sheet")
    assert "other public objectives" in (await world.tap(ana, other_cards, "Gran")).content
    reordered = await score(world, ana, public1="Light Shades", public2="Column Color Variety")
    whose = await world.tap(ana, reordered, "Add to sheet")
    assert labels(whose) == ["Ben", "Gran", "Ana"]
    await world.tap(ana, whose, "Gran")
    await fill(world, ana, draft, "Ana", total=12)
    await world.tap(ana, draft, "Save")
    assert "Ben wins with 47" in draft.content
    assert "Gran, place 2: Total 40, Empty cells -3, Color Variety 12, Light Shades 4" in alt(draft)
    assert "Best window, 47 points: A1 green 2, A3 red 2" in alt(await world.slash(ben, "stats"))


async def test_a_window_can_start_a_draft_and_repost_a_deleted_card(world):
    card = await score(world, world.ana)
    await world.tap(world.ana, await world.tap(world.ana, card, "Add to sheet"), "New score sheet")
    draft = world.latest("draft-score")
    assert "Ana: **40**" in text(draft)
    world.env.backend.delete_message(draft.channel_id, draft.id)
    await world.tap(world.ana, await world.tap(world.ana, card, "Add to sheet"), "Ana")
    assert "Ana: **40**" in text(world.latest("draft-score"))


async def test_stale_windows_and_drafts_are_pruned(world):
    card, draft = await score(world, world.ana), await world.slash(world.ana, "record")
    world.now += (KEPT_DAYS - 1) * 86400
    await fill(world, world.ana, draft, "Ana", total=30)
    world.now += 2 * 86400
    await world.env.advance_time(6)
    assert "is gone" in (await world.tap(world.ana, card, "Fix it")).content
    assert blanks(await open_form(world, world.ana, draft, "Ana"))["total"] == "30"


async def test_a_window_can_be_scored_in_a_dm(world):
    ana = world.ana.user
    card = await submit(world, ana, await ana.slash("sagrada score", **CARDS), window=EXAMPLE)
    assert "**40**" in card.content and labels(card) == ["Fix it"]
