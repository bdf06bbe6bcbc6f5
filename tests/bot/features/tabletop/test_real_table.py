"""Earlier dates, seat order, several drafts at once, and guests who join the server."""

from datetime import UTC, datetime

import pytest

from bot.features.rankings.model import Parts
from bot.features.tabletop.service import score_entry
from bot.service import zones
from tests.support.tabletop import EXAMPLE, fill, open_form, ratings_in, record, score, submit
from tests.support.world import ids, labels, text


async def days(world):
    found = await world.sql("SELECT played_at FROM results ORDER BY id")
    return [datetime.fromtimestamp(at, UTC).date().isoformat() for (at,) in found]


async def save(world, card, person=None, **totals):
    for name, total in totals.items():
        await fill(world, person or world.ana, card, name, total=total)
    await world.tap(person or world.ana, card, "Save")
    return card


@pytest.mark.slow
async def test_a_game_is_recorded_with_an_earlier_day_and_takes_its_place_in_the_history(world):
    await record(world, world.ana, {world.ana: 1, world.ben: 2}, world.ben)
    await zones.choose(world.service, world.guild.id, "UTC")
    for typed in ("last night", "3 May 2024", "2024-05-04", "13.5.24"):
        await save(world, await world.slash(world.ana, "record", player1=world.ben, date=typed), Ana=9, Ben=8)
    asked = await world.slash(world.ana, "record", player1=world.ben, date="3/4/2025")
    assert len(labels(asked)) == 2 and not world.saying("is recording")  # Nobody can save it undated.
    await world.tap(world.ana, asked, next(label for label in labels(asked) if "Mar" in label))
    card = await save(world, world.latest("draft-cancel:"), Ana=9, Ben=8)
    assert (await days(world))[1:] == ["2027-01-14", "2024-05-03", "2024-05-04", "2024-05-13", "2025-03-04"]
    assert labels(await world.slash(world.ana, "history"))[:5] == ["#1", "#2", "#6", "#5", "#4"]
    await world.tap(world.ben, card, "Confirm")
    assert len(await ratings_in(world.service, world.guild.id)) == 2  # still active, by the first game
    for typed in ("tomorrow", "1 January 2090"):
        assert "Try “yesterday”" in text(await world.slash(world.ana, "record", date=typed))


@pytest.mark.slow
async def test_a_server_without_a_zone_is_asked_for_one_and_shown_no_day_in_utc(world):
    mod = world.moderator()
    assert "Nobody has chosen a time zone" in text(await world.slash(mod, "settings", group="sagrada-admin"))
    card = await world.slash(world.ana, "record", player1=world.ben)
    for name, total in (("Ana", 9), ("Ben", 8)):
        await fill(world, world.ana, card, name, total=total)
    asked = await world.tap(world.ana, card, "Save")
    assert "Ana wins" in card.content and asked.is_ephemeral and "Which time zone" in asked.content
    await world.tap(world.ana, card, "Correct")
    assert f"Played on <t:{int(world.now)}:D>" in card.content

    await world.pick(world.ana, asked, "zone:", "Pacific/Honolulu")  # It is the evening before there.
    assert "14 Jan 2027" in text(await world.slash(world.ana, "history"))
    assert "Nobody has chosen" not in text(await world.slash(mod, "settings", group="sagrada-admin"))


@pytest.mark.slow
async def test_a_wrong_tap_on_the_seat_order_can_be_taken_back(world):
    card = await world.slash(world.ana, "record", guests="Gran, Sam")
    players = await world.tap(world.ana, card, "Players")
    assert "who starts" not in players.content
    asked = await world.tap(world.ana, players, "Seats")
    for label in ("Gran", "Back", "Sam", "Ana"):
        await world.tap(world.ana, asked, label)
    assert asked.content.endswith("Sam, Ana, Gran") and labels(card)[:3] == ["Sam", "Ana", "Gran"]


@pytest.mark.parametrize(
    ("players", "places"), [(2, [1, 2]), (3, [3, 2, 1]), (4, [1, 4, 3, 2]), (6, [3, 2, 1, 6, 5, 4])]
)
def test_the_last_tie_goes_to_whoever_picked_later_in_round_ten(players, places):
    tied = [(40, Parts((20,), 18, 2, 0))] * players
    assert score_entry.places(tied, seated=True) == places and set(score_entry.places(tied)) == {1}


async def test_record_can_be_told_the_order(world):
    card = await world.slash(world.ana, "record", player1=world.ben, player2=world.ana, in_order=True)
    for name in ("Ana", "Ben"):
        await fill(world, world.ana, card, name, public=20, private=18, tokens=2)
    await world.tap(world.ana, card, "Save")
    assert "Ben wins a tie at 40 by playing later" in card.content


async def test_a_window_belongs_to_one_draft_and_replacing_a_score_asks(world):
    first = await world.slash(world.ana, "record", player1=world.ben)
    second = await world.slash(world.cy, "record", player1=world.ben)
    await fill(world, world.ben, first, "Ben", total=7)
    scored = await score(world, world.ben)
    which = await world.tap(world.ben, scored, "Add to sheet")
    asked = await world.tap(world.ben, which, "2")
    assert "has **7**" in asked.content and "Ben: **7**" in text(first)
    await world.tap(world.ben, asked, "Replace it")
    assert "Ben: **40**" in text(first)
    form = await open_form(world, world.ben, scored, "Fix it")
    await submit(world, world.ben, form, window=EXAMPLE.replace("P6\nR3", "..\nR3"))
    assert "Ben: **40**" not in text(first) and "with window" in text(first)
    assert "Ben: no score yet" in text(second)
    cleared = dict.fromkeys(("public", "private", "tokens", "empty"), "")
    assert "took it off" in text(await fill(world, world.ben, first, "Ben", total=50, **cleared))
    asked = await fill(world, world.ben, scored, "Fix it", window=EXAMPLE)
    assert "has **50**" in asked.content and "Ben: **50**" in text(first)


@pytest.mark.slow
async def test_a_confirmed_game_gains_no_guest_and_no_other_month_without_agreement(world):
    await zones.choose(world.service, world.guild.id, "UTC")
    card = await world.slash(world.ana, "record", player1=world.ben, player2=world.cy, guests="Gran")
    linking = await world.tap(world.ana, await save(world, card, Ben=50, Cy=40, Gran=1), "Link a guest")
    assert "to link you" in text(await world.pick(world.ana, linking, "guest-pick", world.ana))
    await world.tap(world.ben, card, "Confirm")
    assert "ask a moderator" in text(await world.tap(world.ana, card, "Link a guest"))
    for label, typed in (("Gran", {"total": 99}), ("Date", {"day": "3 May 2024"})):
        await world.tap(world.ana, card, "Correct")
        await fill(world, world.ana, card, label, **typed)
        assert "I have asked" in text(await world.tap(world.ana, card, "Save"))
    (request,) = world.saying("asks to correct")  # A new request takes the place of the last.
    assert (
        "Played on 15 January 2027 → **3 May 2024**" in request.content and "Ben wins with 50" in card.content
    )


async def test_a_draft_passes_on_when_its_recorder_is_forgotten(world):
    card = await world.slash(world.ana, "record", player1=world.ben, guests="Gran", player2=world.ana)
    await fill(world, world.ben, card, "Ben", public=20, private=18, tokens=1)
    await world.press(world.ana, await world.slash(world.ana, "forget"), "forget:")
    await world.wait(1)
    assert "Ben: **39**" in text(card) and "1 token " in text(card)
    assert "Ana" not in text(card) + str(labels(card)) and str(world.ana.id) not in text(card)
    await save(world, card, world.ben, **{"Gran": 1, "Former player": 2})
    assert "Ben wins with 39" in card.content


@pytest.mark.slow
async def test_a_game_and_a_recorded_result_never_share_a_number(world):
    await record(world, world.ana, {world.ana: 1, world.ben: 2})
    game_id = await world.start()
    card = await record(world, world.ana, {world.ana: 3, world.ben: 4})
    assert game_id == 2 and "Result 3," in card.content and world.saying("check result 3")
    assert "Delete result 3 " in text(await world.tap(world.ana, card, "Delete"))
    assert labels(await world.slash(world.ana, "history")) == ["#3", "#1"]


@pytest.mark.slow
async def test_a_guest_who_agrees_keeps_their_games_with_that_recorder(world):
    ana, ben, cy = world.ana, world.ben, world.cy
    cards = []
    for recorder, name, guest in ((ana, "Ana", "Gran"), (ana, "Ana", "gran"), (ben, "Ben", "Gran")):
        card = await world.slash(recorder, "record", guests=guest)
        cards.append(await save(world, card, recorder, **{name: 10, guest: 50}))
    assert "Only its recorder" in text(await world.tap(cy, cards[0], "Link a guest"))
    for answer in ("No", "Yes, that's me"):
        assert "no finished game" in text(await world.slash(cy, "stats"))
        await world.pick(ana, await world.tap(ana, cards[0], "Link a guest"), "guest-pick", cy)
        asked = world.latest("guest-link:")
        assert asked.ping_user_ids == [cy.id] and "2 games" in asked.content
        assert "to answer" in text(await world.tap(ana, asked, "Yes, that's me"))
        await world.tap(cy, asked, answer)
        assert not ids(asked)
    await world.wait(1)
    assert "2 games here, 0 rated" in text(await world.slash(cy, "stats"))
    assert ["Cy wins" in card.content for card in cards] == [True, True, False]
