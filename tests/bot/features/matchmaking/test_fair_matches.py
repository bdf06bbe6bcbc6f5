import random
from itertools import combinations

import pytest

from bot.features.matchmaking.service.pairing import Candidate, best_table
from bot.service.clocks import DAY, MINUTE
from bot.service.table import Status
from tests.bot.features.matchmaking.test_quick_match import seek
from tests.support import events
from tests.support.moderation import forget
from tests.support.world import controls, labels, text


async def avoided_by(world, person):
    return await world.press(person, await world.slash(person, "play"), "tables:", "wish:", "avoid:")


@pytest.mark.slow
async def test_an_avoided_player_is_never_matched_nor_told_even_once_forgotten(world):
    ana, ben = world.ana, world.ben
    listing = await world.pick(ana, await avoided_by(world, ana), "avoid:", ben)
    assert "Ben" in text(listing) and "That is you" in text(await world.pick(ana, listing, "avoid:", ana))
    assert not world.public() and not world.private(ben)
    await forget(world, ben)
    assert str(ben.id) not in str(await world.sql("SELECT * FROM avoided"))
    await seek(world, ana)
    assert not world.public()
    assert "Looking for a match" in text(await seek(world, ben))
    await world.wait(MINUTE)
    assert not await world.sql("SELECT * FROM games")

    listing = await avoided_by(world, ana)
    (only,) = controls(listing)[1]["options"]
    assert only["label"] == "Former player"
    assert "empty" in text(await world.pick(ana, listing, "unavoid:", only["value"]))
    await world.wait(5)
    assert (await world.game()).people == [ana.id, ben.id]


@pytest.mark.slow
async def test_an_avoided_player_sees_just_what_they_would_if_the_other_were_not_searching(world):
    ana, ben, cy = world.ana, world.ben, world.cy

    async def seen_by_ben():
        home = await world.slash(ben, "play")
        return text(home), labels(home), [(each.content, each.edited_timestamp) for each in world.public()]

    before = await seen_by_ben()
    await seek(world, ana)
    stale, listing = await world.slash(ben, "play"), await avoided_by(world, ana)
    await world.pick(ana, listing, "avoid:", ben)
    assert await seen_by_ben() == before and "🔎 Join Ana" in labels(await world.slash(cy, "play"))
    assert "no longer waiting" in text(await world.tap(ben, stale, "🔎 Join Ana"))
    await world.pick(ana, listing, "unavoid:", controls(listing)[1]["options"][0]["value"])
    assert "Waiting: Ana" in world.latest("seek:").content
    await world.pick(ana, listing, "avoid:", ben)

    await seek(world, ben)
    alone = await seen_by_ben()
    assert "Waiting: Ben\n" in world.latest("seek:").content
    await world.tap(ana, await world.slash(ana, "play"), "Stop waiting")
    assert await seen_by_ben() == alone
    await world.wait(1)
    await world.tap(ana, world.latest("seek:"), "Join")
    assert await seen_by_ben() == alone
    await world.tap(cy, await world.slash(cy, "play"), "🔎 Join Ben")
    assert (await world.game()).people == [ben.id, cy.id]


@pytest.mark.slow
async def test_a_search_that_is_on_no_card_is_joined_from_home_and_its_screen_follows(world):
    await world.pick(world.ana, await avoided_by(world, world.ana), "avoid:", world.ben)
    home = await seek(world, world.ana)
    await world.wait(10 * MINUTE)
    assert "ended without a match" in text(home)
    home = await seek(world, world.ana)
    await world.tap(world.cy, await world.slash(world.cy, "play"), "🔎 Join Ana")
    assert "Found!" in text(home)


def test_whoever_is_avoided_is_not_passed_over_for_the_one_who_avoids_them():
    waiting = [Candidate(1, 1000, 1, frozenset({3})), Candidate(2, 1000, 1), Candidate(3, 1200, 1)]
    assert [each.user_id for each in best_table(waiting, 2)] == [2, 3]


def test_a_table_is_found_whenever_enough_people_may_meet():
    rng = random.Random(1)
    for _ in range(300):
        seats, count = rng.randint(2, 5), rng.randint(2, 8)
        waiting = [
            Candidate(n, rng.uniform(500, 1500), 1, frozenset(rng.sample(range(count), rng.randint(0, 2))))
            for n in range(count)
        ]
        allowed = [
            set(table)
            for table in combinations(waiting, seats)
            if not any(one.user_id in other.avoids for one in table for other in table if one != other)
        ]
        table = best_table(waiting, seats)
        assert set(table) in allowed if table else not allowed


@pytest.mark.slow
async def test_repeated_no_shows_and_aborts_earn_a_growing_wait_that_being_forgotten_does_not_clear(world):
    ana, ben = world.ana, world.ben

    async def match():
        await seek(world, ana)
        await seek(world, ben)
        return len(await world.sql("SELECT id FROM games"))

    async def stay_away():
        game_id = await match()
        await world.press(ana, world.latest(f"me:{game_id}:"), "me:", "pattern:")
        await world.run_out(game_id)

    async def abort():
        game_id = await match()
        await world.send_id(ben, world.latest(f"me:{game_id}:"), f"resign:{game_id}:1:")

    await stay_away()
    for spoil, wait in [(stay_away, 5 * MINUTE), (abort, 15 * MINUTE)]:
        await spoil()
        await forget(world, ben)
        until = f"<t:{round(world.now + wait)}:R>"
        await world.wait(wait - 1)
        home = await world.slash(ben, "play")
        assert until in text(home) and "Quick match" not in labels(home)
        assert until in text(await world.send_id(ben, home, "seek:0:0:live.classic.2"))
        await world.wait(1)
    await world.wait(7 * DAY)
    await abort()
    assert "Quick match" in labels(await world.slash(ben, "play"))
    assert await world.sql("SELECT user_id FROM walkouts") == [(ben.id,)]


@pytest.mark.slow
async def test_a_friends_live_game_ends_the_search_and_allows_only_a_slow_one(world):
    home = await seek(world, world.ana)
    await world.start(world.ben, world.ana, patterns_chosen=False)
    assert "ended without a match" in text(home) and not world.latest("seek:")
    assert "Looking for a match" in text(await seek(world, world.cy))
    assert "You are playing live game 1" in text(await seek(world, world.ana))
    assert "Looking for a match" in text(await seek(world, world.ana, pace="async"))
    assert len(await world.sql("SELECT * FROM games")) == 1


@pytest.mark.slow
async def test_a_live_match_takes_its_players_out_of_live_lobbies(world):
    await world.lobby(world.ben, world.ana)
    await world.lobby(world.ben, world.ana, pace="async")
    assert "A match takes you out of game 1." in text(await seek(world, world.ana))
    await seek(world, world.cy)
    live, slow, match = [await world.game(number) for number in (1, 2, 3)]
    assert live.people == [world.ben.id] and world.ana.id in slow.people and match.status is Status.PLAYING


@pytest.mark.slow
async def test_a_live_table_waits_for_a_player_who_is_in_a_rated_live_game(world):
    ana, cy = world.ana, world.cy
    card = await world.lobby(cy, ana)
    await world.start(ana, world.ben, hints=False, patterns_chosen=False)
    assert f"<@{ana.id}> is playing another live game" in text(await world.tap(cy, card, "Start"))
    await world.send_id(ana, card, "resign:2:1:")
    await world.tap(cy, card, "Start")
    assert (await world.game(1)).running


@pytest.mark.slow
async def test_nobody_gets_a_live_match_between_the_rounds_of_a_game_night(world):
    await events.open_event(world, events.crowd(world, 4), rounds=1, final=True, table_size=2)
    await events.finish(world, 1)
    done = (await world.game(1)).people[0]
    early = next(each for each in world.people if each.id == done)
    assert "next round at any moment" in text(await seek(world, early))
