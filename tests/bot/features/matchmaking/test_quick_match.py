import pytest

from bot.features.matchmaking.service.pairing import Candidate, best_table
from bot.service.clocks import DAY, MINUTE
from bot.service.table import Status
from tests.bot.features.matchmaking.test_home import hidden_channel
from tests.support.world import ids, is_silent, labels, text


async def seek(world, person, channel=None, **wish):
    home = await world.slash(person, "play", channel)
    if wish or "Stop waiting" in labels(home):
        await world.press(person, home, "tables:", "wish:")
        for field, value in wish.items():
            await world.pick(person, home, f":{field}", value)
    return await world.tap(person, home, "Quick match")


async def test_one_tap_queues_and_a_tap_on_the_card_starts_a_rated_game_even_after_a_restart(world):
    home = await seek(world, world.ana)
    assert "Looking for a match" in text(home) and {"Stop waiting", "Computer: Normal"} <= set(labels(home))
    (card,) = world.public()
    assert "live · classic · 2 players" in card.content and "Waiting: Ana" in card.content
    await world.restart()
    assert "Found!" in text(await world.tap(world.ben, card, "Join"))
    game, opening = await world.game(), world.latest("me:1:")
    assert game.rated and game.people == [world.ana.id, world.ben.id] and opening.channel_id == game.thread_id
    assert set(opening.ping_user_ids) == set(game.people) and not is_silent(opening)
    assert card not in world.public() and not await world.sql("SELECT * FROM seekers")
    assert "already in a quick match" in text(await seek(world, world.ana))


async def test_one_card_follows_its_queue_and_nobody_waits_twice(world):
    await seek(world, world.ana, seats="3", pace="async")
    (card,) = world.public()
    await world.tap(world.ana, card, "Join")
    await world.tap(world.ben, card, "Join")
    assert world.public() == [card] and "Ana and Ben" in card.content and "3 players" in card.content
    elsewhere = world.guild.create_text_channel("other")
    assert "async · classic · 3 players" in text(await seek(world, world.ana, elsewhere))
    assert "Waiting: Ben\n" in card.content
    await world.tap(world.ben, card, "Stop waiting")
    assert [each.channel_id for each in world.public()] == [elsewhere.id]


@pytest.mark.parametrize(("pace", "life"), [("live", 10 * MINUTE), ("async", 3 * DAY)])
async def test_an_entry_expires(world, pace, life):
    home = await seek(world, world.ana, pace=pace)
    await world.wait(life - 1)
    assert world.public()
    await world.wait(1)
    assert not world.public() and "Quick match" in labels(await world.slash(world.ana, "play"))
    assert "ended without a match" in text(home) and "Computer: Normal" in labels(home)
    assert ("Slow game" in labels(home)) == (pace == "live")
    if pace == "live":
        assert "async · classic · 2 players" in text(await world.tap(world.ana, home, "Slow game"))


async def test_a_search_shows_who_waits_nearby_in_any_channel_and_joins_them_at_a_tap(world):
    elsewhere, dot = world.guild.create_text_channel("other"), world.member("Dot")
    await seek(world, world.ana, elsewhere, mode="wheels")
    await seek(world, dot, pace="async")
    await seek(world, world.cy, elsewhere)
    await world.sql("UPDATE queues SET channel_id = ? WHERE id = 3", hidden_channel(world, world.cy).id)
    assert labels(await world.slash(world.ben, "play"))[:3] == ["🔎 Join Ana", "🔎 Join Dot", "Quick match"]
    home, stale = await seek(world, world.ben), await world.slash(world.member("Eve"), "play")
    assert labels(home)[:2] == ["🔎 Join Ana", "Stop waiting"] and "Ana · live · wheels" in text(home)
    assert "Found!" in text(await world.tap(world.ben, home, "🔎 Join Ana"))
    game = await world.game()
    assert set(game.people) == {world.ana.id, world.ben.id} and game.rated
    assert (game.channel_id, game.options.mode) == (elsewhere.id, "wheels")
    # The second is the hidden channel's queue.
    for button, told in ((ids(stale)[0], "no longer waiting"), ("seek:3:0:", "out of date")):
        assert told in text(await world.send_id(dot, await world.slash(dot, "play"), button))
    assert not world.latest("me:2:") and len(await world.sql("SELECT * FROM seekers")) == 2


async def test_a_close_rating_is_preferred_and_anyone_will_do_after_a_while(world, monkeypatch):
    async def rating(db, guild_id, user_id):
        return {world.ana.id: 1800, world.ben.id: 1000, world.cy.id: 1050}.get(user_id, 900)

    monkeypatch.setattr("bot.features.rankings.service.ratings.of", rating)
    world.dot = world.member("Dot")
    for person in (world.ana, world.ben, world.cy, world.dot):
        await seek(world, person)
    assert (await world.game()).people == [world.ben.id, world.cy.id] and not world.latest("me:2:")
    await world.wait(30)
    assert set((await world.game(2)).people) == {world.ana.id, world.dot.id}


def test_whoever_is_out_of_patience_is_seated_before_a_closer_pair():
    waiting = [Candidate(1, 1000, 0), Candidate(2, 1010, 0), Candidate(3, 2000, 1)]
    assert [each.user_id for each in best_table(waiting, 2)] == [2, 3]
    assert best_table(waiting[:2], 3) is None


async def test_a_live_match_that_someone_stays_away_from_is_void(world):
    home, left = await seek(world, world.ana), await world.slash(world.ana, "play")
    await world.press(world.ana, left, "about-me:", "prefer:")
    await seek(world, world.ben)
    assert "Found!" in text(home) and labels(home) == ["Choose your pattern"] and "Quick mode" in text(left)
    assert "**Quick match** · rated" in text(await world.tap(world.ana, left, "Back to home"))
    await world.press(world.ana, world.latest("me:1:"), "me:", "pattern:")
    assert "only if everyone agrees" in text(await world.slash(world.ana, "end"))
    await world.run_out()
    await world.wait(1)
    (notice,) = world.saying("is void, as not everyone came: Ben")
    assert (await world.game()).status is Status.ENDED and notice.ping_user_ids == [world.ana.id]
    assert not await world.sql("SELECT * FROM results")
    (dm,) = world.dms(world.ben)
    assert "is over" in text(dm) and not ids(dm) and not dm.attachments
    await world.tap(world.ana, notice, "Quick match")
    assert world.latest("seek:0:0:live").channel_id == world.channel.id


async def test_someone_forgotten_leaves_the_card(world):
    await seek(world, world.ana, seats="3")
    await world.tap(world.ben, card := world.public()[0], "Join")
    await world.tap(world.ana, await world.slash(world.ana, "forget"), "Erase me")
    await world.wait(1)
    assert "Ana" not in card.content and ids(card, "seek:")
    assert not await world.sql("SELECT * FROM wishes WHERE user_id = ?", world.ana.id)
