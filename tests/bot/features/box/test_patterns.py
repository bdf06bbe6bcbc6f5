import asyncio

import pytest

from bot.errors import Refusal
from bot.features.box.screens.workshop import MARKS
from bot.features.box.service import collection, workshop
from bot.features.box.store import patterns as store
from bot.features.solo.service import bests_of
from bot.service.table import Actor
from rules.cells import Cell
from rules.dice import Color
from rules.patterns import Pattern
from tests.support import alone, moderation, tabletop
from tests.support.moderation import send_form
from tests.support.world import controls, ids, labels, text

pytestmark = pytest.mark.slow

ROWS = "R.B.Y 4P3G2 .1.5. ..6.."
NAME = "**@everyone** {x} Sol"


def listed(count):
    """Return that many different patterns, all of one name."""
    rows = (f"{number:07b}".replace("0", ".").replace("1", "R") for number in range(1, count + 1))
    return "\n".join(f"Twin 4 {'.'.join(row).ljust(15, '.')}....1" for row in rows)


async def typed(world, person, pattern):
    ways = await world.press(person, await world.slash(person, "patterns"), "-make:")
    return await send_form(world, person, ways, "-type:", pattern=pattern)


async def stock(world, *names, accepted=True, author=None):
    for number, name in enumerate(names):
        rows = ROWS[:-1] + ".RYGBP"[number % 6]
        async with world.service.transaction() as db:
            await store.save(db, store.Design(0, world.guild.id, author, accepted, name, rows, 4, 4))


async def paint(world, editor, cell, mark):
    await world.tap(world.ana, editor, custom_id=ids(editor, "-cell:")[cell])
    return await world.pick(world.ana, editor, "-mark:", str(MARKS.index(mark)))


async def accepted(world):
    return await world.service.query(collection.accepted, world.guild.id)


async def test_a_pattern_is_tapped_rated_overruled_offered_and_accepted(world):
    ana, mod = world.ana, world.moderator()
    card = await world.press(ana, await world.slash(ana, "patterns"), "-make:", "-edit:")
    await paint(world, card, Cell.A1, 3)
    await world.press(ana, card, "-cell:1:1:")
    offered = [option["label"] for option in controls(card)[-1]["options"]]
    assert "2" in offered and "3" not in offered
    with pytest.raises(Refusal, match="A1 and A2 both need 3"):
        await workshop.print_on(world.service, ana.id, 1, Cell.A2, 3)
    await world.press(ana, await paint(world, card, Cell.A2, Color.RED), "-look:")
    assert "suggests 3 favor tokens" in text(card)
    await send_form(world, ana, card, "-name:", pattern=NAME)
    await world.pick(ana, card, "-tokens:", "6")
    await world.press(ana, card, "-offer:")
    assert "@everyone" not in text(card) and NAME in tabletop.alt(card)

    assert not ids(await world.slash(world.ben, "patterns"), ":offers")
    for forged in (
        "pattern-look:1:0:",
        "pattern-look:2:0:",
        "pattern-remove:2:0:sure",
        "pattern-cell:1:9:",
    ):
        assert "is gone" in text(await world.send_id(world.ben, await world.slash(world.ben, "help"), forged))
    assert "Only a moderator" in text(await world.send_id(ana, card, "pattern-accept:2:0:"))
    offers = await world.press(mod, await world.slash(mod, "patterns"), ":offers")
    await stock(world, "Unseen", accepted=False, author=world.ben.id)
    await world.press(mod, offers, "-accept:")
    await paint(world, await world.press(ana, card, "-edit:"), Cell.A1, None)
    assert await accepted(world) == [Pattern.parse(NAME, 6, "3R... ..... ..... .....", 2)]


async def test_a_tapped_pattern_is_stored_from_its_first_printed_cell_and_clearing_it_deletes_nothing(world):
    ana, stored = world.ana, "SELECT rows, tokens FROM patterns"
    card = await world.press(ana, await world.slash(ana, "patterns"), "-make:", "-edit:")
    await paint(world, card, Cell.A1, None)
    await world.pick(ana, await world.press(ana, card, "-cell:"), "-mark:", "back")
    assert not await world.sql(stored) and "Cancel" in labels(card)
    await paint(world, card, Cell.A1, 3)
    assert await world.sql(stored) == [("3.... ..... ..... .....", None)]
    await workshop.set_tokens(world.service, ana.id, 1, 6)
    await paint(world, card, Cell.A1, None)
    assert await world.sql(stored) == [("..... ..... ..... .....", 6)]
    assert "Delete" in labels(await world.tap(ana, card, "Done"))


async def test_a_second_tap_on_a_cell_lands_on_that_cell_and_paints_nothing(world):
    card = await world.press(world.ana, await typed(world, world.ana, f"Rose 4 {ROWS}"), "-edit:")
    told, window = text(card), ids(card)[:20]
    for cell in (Cell.A1, Cell.A1, Cell.D5, Cell.D5):
        await world.tap(world.ana, card, custom_id=window[cell])
        assert (text(card), ids(card)[:20], len(card.components)) == (told, window, 5)
        assert controls(card)[-1]["placeholder"] == f"What does {cell} need?"
    assert await world.sql("SELECT rows FROM patterns") == [(ROWS,)]


async def test_a_second_tap_on_remove_misses_its_confirmation(world):
    await stock(world, "Sol", author=world.ana.id)
    card = await world.pick(world.ana, await world.slash(world.ana, "patterns"), "-look:", "1")
    assert "-remove:" not in str(card.components[-2:])
    assert len((await world.press(world.ana, card, "-remove:")).components) == 2


async def test_a_file_keeps_its_good_patterns_once_and_names_each_fault(world):
    faulty = "\nLife\n4\nwwwww\nwwAww\nwwwww\nwwwww\n7\n"
    file = ("cards.txt", ("Montjuïc 5 " + ROWS + faulty * 6 + listed(7)).encode("utf-16"))
    for _ in range(2):
        told = await world.slash(world.ana, "patterns", file=file)
    assert "Kept 8 of 14" in text(told) and "**Life**, line 5: Row B, cell B3" in text(told)
    assert told.attachments[0]["filename"] == "faults.txt"
    shelf = await world.press(world.ana, told, "-shelf:")
    assert "**Your patterns:** 8" in text(shelf) and "1. Montjuïc, 5 tokens" in tabletop.alt(shelf)
    assert tabletop.alt(await world.tap(world.ana, shelf, "Next")).startswith("7. Twin")
    for data, refusal in ((b"w" * 100_001, "over 100 kB"), (b"%PDF", "a document"), (b"", "no pattern")):
        assert refusal in text(await world.slash(world.ana, "patterns", file=("cards.txt", data)))


async def test_a_new_pattern_is_shown_while_it_is_rated_and_its_card_then_takes_its_place(world, monkeypatch):
    shown = []

    async def five(pattern):
        shown.append(text(world.private(world.ana)[-1]))
        return 5

    monkeypatch.setattr(world.service.computer, "suggested_tokens", five)
    await typed(world, world.ana, f"Rose {ROWS}")
    await world.slash(world.ana, "patterns", file=("card.txt", f"Lily {ROWS}".encode()))
    assert [(each[:8], "is playing" in each) for each in shown] == [("**Rose**", True), ("**Lily**", True)]
    assert ["suggests 5" in text(each) for each in world.private(world.ana)] == [True, True]


async def test_a_rated_card_leaves_alone_whoever_has_gone_back_meanwhile(world, monkeypatch):
    rated = asyncio.Event()

    async def five(pattern):
        await world.env.external_wait(rated.wait(), reason="the test holds it back")
        return 5

    monkeypatch.setattr(world.service.computer, "suggested_tokens", five)
    await typed(world, world.ana, f"Rose {ROWS}")
    (page,) = world.private(world.ana)
    await world.tap(world.ana, page, "Back")
    rated.set()
    await world.env.settle()
    assert "**Your patterns:** 1" in text(page)


async def test_a_lobby_that_cannot_be_read_keeps_no_pattern_from_being_removed(world):
    await stock(world, "Rose")
    await world.lobby()
    await world.sql("""UPDATE games SET record = '{"extras": {"box": {}}}'""")
    (design,) = await world.service.query(store.in_server, world.guild.id)
    await collection.remove(world.service, Actor(world.guild.id, world.ana.id, True), design.id)
    assert not await world.service.query(store.in_server, world.guild.id)


async def test_fix_it_brings_the_text_back(world):
    told = await typed(world, world.ana, "33... ..... ..... .....")
    assert text(told).startswith("⚠️ It can't be filled") and "Back" in labels(told)
    form = await tabletop.open_form(world, world.ana, told, "Fix it")
    assert tabletop.blanks(form) == {"pattern": "33... ..... ..... ....."}


async def test_the_author_sees_what_the_server_has_and_can_update_an_offer(world):
    ana, mod = world.ana, world.moderator()
    card = await world.press(ana, await typed(world, ana, f"Rose 4 {ROWS}"), "-offer:")
    assert not ids(card, "-update:")
    offers = await world.press(mod, await world.slash(mod, "patterns"), ":offers")
    await send_form(world, ana, card, "-name:", pattern="Lily")
    assert "waits for a moderator as **Rose** · 4 tokens" in text(card)
    await world.press(ana, card, "-update:")
    await world.press(mod, offers, "-accept:")
    assert await accepted(world) == []  # The moderator had not seen its new name.
    await world.press(mod, offers, "-accept:")
    assert [pattern.name for pattern in await accepted(world)] == ["Lily"]
    await world.pick(ana, card, "-tokens:", "6")
    assert "has it as **Lily** · 4 tokens. To change that" in text(card) and not ids(card, "-update:")


async def test_whoever_sees_a_shared_pattern_can_play_it(world):
    shared = await world.press(world.ana, await typed(world, world.ana, f"Rose 6 {ROWS}"), "-share:")
    for _ in range(2):
        card = await world.press(world.ben, shared, "-shared:")
    assert "**Unnamed** · 6 tokens" in text(card) and ids(card, "-try:") and "shares" in text(shared)
    assert await world.sql("SELECT name, rows FROM patterns") == [("Rose", ROWS), ("", ROWS)]


async def test_the_limits_are_stated_and_kept(world, monkeypatch):
    mod = world.moderator()
    monkeypatch.setattr(workshop, "MOST", 3)
    monkeypatch.setattr(collection, "MOST", 2)
    assert "at most 3 patterns" in text(await typed(world, mod, listed(4)))
    for person, refusal in ((mod, "at most 2 patterns"), (world.ana, "At most 2 offers")):
        shelf = await typed(world, person, listed(3).replace("....1", "....2" if person is mod else "....1"))
        assert "no room for 1 more" in text(await world.press(person, shelf, "-offer:"))
        assert refusal in text(await world.send_id(person, shelf, "pattern-offer:0:0:"))
    assert await world.sql("SELECT count(*), count(guild_id), sum(accepted) FROM patterns") == [(10, 4, 2)]


async def test_patterns_without_tokens_get_them_before_they_are_printed_or_offered(world, monkeypatch):
    async def five(pattern):
        return 5

    monkeypatch.setattr(world.service.computer, "suggested_tokens", five)
    mod = world.moderator()
    shelf = await typed(world, mod, listed(13).replace("Twin 4", "Twin"))
    assert tabletop.alt(await world.press(mod, shelf, "-print:")).count("5 tokens") == 6
    assert "13 patterns are added" in text(await world.press(mod, shelf, "-offer:"))
    assert {pattern.tokens for pattern in await accepted(world)} == {5}


async def test_a_trial_outlives_its_pattern_and_counts_toward_no_best(world):
    await stock(world, "Sol", author=world.ana.id)
    card = await world.pick(world.ana, await world.slash(world.ana, "patterns"), "-look:", "1")
    for _ in range(2):
        panel = await world.press(world.ana, card, "-try:")
    assert ids(panel, "do:1:")
    await world.press(world.ana, card, "-remove:", ":sure")
    await alone.finish(world, 1)
    assert (await world.game()).play.players[0].window.pattern == Pattern.parse("Sol", 4, ROWS, 1)
    ending = await world.slash(world.ana, "me", game="1")
    assert "Replay" in labels(ending) and "is gone" in text(await world.press(world.ana, ending, "-try:"))
    assert await bests_of(world.service, world.ana.id) == {} and await accepted(world) == []


@pytest.mark.parametrize(("command", "confirm"), [("leave", "Leave game"), ("end", "End game")])
async def test_giving_up_a_trial_leads_back_to_its_pattern(world, command, confirm):
    await stock(world, "Sol")
    card = await world.pick(world.ana, await world.slash(world.ana, "patterns"), "-look:", "1")
    await world.press(world.ana, card, "-try:")
    closed = await world.tap(world.ana, await world.slash(world.ana, command), confirm)
    assert labels(closed) == ["Play again", "The pattern"]
    assert "Sol" in text(await world.tap(world.ana, closed, "The pattern"))


async def test_a_pattern_is_shared_a_few_times_and_printed_at_its_true_size(world):
    await stock(world, NAME)
    card = await world.pick(world.ana, await world.slash(world.ana, "patterns"), "-look:", "1")
    assert not ids(card, "-remove:")
    answers = [await world.press(world.ana, card, "-share:") for _ in range(4)]
    assert len(world.public()) == 3 and "in a minute" in text(answers[-1])
    assert ROWS in text(answers[0]) and "@everyone" not in text(answers[0])
    (sheet,) = (await world.press(world.ana, card, "-print:")).attachments
    assert sheet["filename"] == "sagrada-patterns.pdf"


async def test_score_knows_the_servers_patterns_even_where_names_repeat(world):
    await stock(world, "Twin", "Twin", "Sol", "Fenêtre")
    await stock(world, "Fenêtre, not accepted", accepted=False)
    choices = await world.ana.autocomplete(world.channel, "sagrada score", "pattern", "sol")
    assert [choice["value"] for choice in choices] == ["#3", "Sol"]
    assert "D5" not in text(await tabletop.score(world, world.ana, pattern="fenetre"))
    assert "D5" in text(await tabletop.score(world, world.ana, pattern="#2"))
    assert "several" in text(await world.slash(world.ana, "score", **tabletop.CARDS, pattern="twin"))


async def test_a_forgotten_author_leaves_only_nameless_patterns_in_the_collection(world):
    await stock(world, "Ana's first", author=world.ana.id)
    await stock(world, "Ana's offer", accepted=False, author=world.ana.id)
    await typed(world, world.ana, listed(2))
    await moderation.forget(world, world.ana)
    assert await world.sql("SELECT author, name, rows FROM patterns") == [(None, "", ROWS)]
    card = await world.pick(world.ben, await world.slash(world.ben, "patterns"), "-look:", "1")
    assert text(card).startswith("**Unnamed** · 4 tokens")
