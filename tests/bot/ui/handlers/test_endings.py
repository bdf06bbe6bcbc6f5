"""The score card, its explanation, and a rematch."""

import re

import pytest

from bot.service import views
from bot.service.table import Status
from bot.ui.screens import ending, table
from tests.support import alone
from tests.support.quickly import play_out
from tests.support.tabletop import ratings_in
from tests.support.world import ids, is_silent, links

pytestmark = pytest.mark.slow


def number(written):
    return int(written.replace("−", "-"))


@pytest.mark.parametrize("mode", ["classic", "expansion", "wheels", "solo"])
async def test_the_explanation_adds_up_to_the_total(world, mode):
    if mode == "solo":
        await world.slash(world.ana, "solo")
        await alone.finish(world, 1)
        card = await world.slash(world.ana, "me", game="1")
    else:
        await world.start(mode=mode)
        card = await play_out(world)
    explained = await world.tap(world.ana, card, "Explain scores")
    for at, score in enumerate((await world.game()).state.result.scores):
        if at:
            await world.pick(world.ana, explained, "player", str(at))
        parts = [*map(number, re.findall(r": \*\*([+−]?\d+)\*\*$", explained.content, re.MULTILINE))]
        assert sum(parts) == number(re.search(r"scored (−?\d+) point", explained.content)[1]) == score.total
        assert "empty cell" in explained.content and ("favor token" in explained.content) == (mode != "solo")


async def test_slow_play_tells_everyone_their_place_and_change_of_rating(world):
    people, before = (world.ana, world.ben, world.cy), {}
    for game_id in (1, 2):
        await world.start(*people, pace="async", hints=False, mode="wheels")
        card = await play_out(world, game_id)
        after = {
            user: round(rating) for user, rating in (await ratings_in(world.service, world.guild.id)).items()
        }
        assert set(card.ping_user_ids) == set(after) == {person.id for person in people}
        for place, at in enumerate((await world.game(game_id)).state.result.ranking, 1):
            user = people[at].id
            told = re.search(
                rf"^{place}\\?\. <@{user}> .* rating (\d+)\?? \((.+)\)$", card.content, re.MULTILINE
            )
            assert (number(told[1]), number(told[2])) == (after[user], after[user] - before.get(user, 1000))
        before = after


async def test_at_a_large_table_the_places_are_in_full_size_and_a_total_gives_way_to_a_rating(world):
    await world.start(*(world.member(name) for name in ("Di", "Ed", "Flo", "Gus", "Hal")), mode="wheels")
    verdict, *places = (await play_out(world)).content.splitlines()
    assert verdict.startswith("🏆") and [line[:2] for line in places] == ["2.", "3.", "4.", "5."]
    game = views.public(await world.game())
    for remark, has_totals in (("+9", True), ("rating 1052? (+52) · used 2 hints", False)):
        for ping in (False, True):
            card = ending.score_card(game, world.service.hooks, [dict.fromkeys(range(5), remark)], ping)
            places = card.text.splitlines()[1:]
            assert [line[:2] for line in places] == ["1.", "2.", "3.", "4.", "5."]
            assert all(line.endswith(remark) and ("**" in line) == has_totals for line in places)


async def test_live_play_pings_nobody_at_the_end(world):
    await world.start(mode="wheels")
    card = await play_out(world)
    assert is_silent(card) and "rating" not in card.content


async def test_a_rematch_against_computers_starts_at_once_and_only_once(world):
    await world.start(world.ana, computer="easy", mode="wheels")
    card = await play_out(world)
    for _ in range(2):
        await world.tap(world.ana, card, "Rematch")
    opening = world.latest("me:2:")
    assert (await world.game(2)).status is Status.PLAYING and not world.latest("start:")
    assert opening.channel_id == card.channel_id and await world.sql("SELECT id FROM games") == [(1,), (2,)]
    assert ids(await world.slash(world.ana, "me", await world.room(2)), "do:2:")
    await world.press(world.ana, opening, "me:", "pattern:")
    assert world.mover(2) is world.ana


async def test_a_rematch_leaves_one_link_to_its_lobby_in_the_old_thread(world):
    await world.start(mode="wheels")
    card = await play_out(world)
    for person in (world.ben, world.ana):
        await world.tap(person, card, "Rematch")
    (pointer,), lobby = world.saying("asked for a rematch"), world.latest("start:2:")
    assert pointer.channel_id == card.channel_id != lobby.channel_id and is_silent(pointer)
    assert links(pointer) == [f"https://discord.com/channels/{world.guild.id}/{world.channel.id}/{lobby.id}"]


async def test_a_game_whose_thread_is_to_come_is_not_said_to_be_in_the_channel(world):
    await world.start()
    game = views.public(await world.game())
    assert table.begun(game) == f"Game 1 has begun, in <#{game.thread_id}>."
    game.thread_id = None
    assert f"Its card in <#{world.channel.id}> leads to the table" in table.begun(game)
