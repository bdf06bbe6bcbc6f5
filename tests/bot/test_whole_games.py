import pytest

from bot.service.table import Status
from tests.support.quickly import play_out
from tests.support.world import ids, is_silent, labels, text


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["classic", "wheels"])
async def test_a_game_from_the_lobby_to_a_rematch(world, mode):
    card = await world.lobby(mode=mode)
    assert "Ana" in card.content and "Ben" in card.content
    await world.tap(world.ana, card, "Start")
    (thread,) = world.channel.threads
    assert thread.mention in card.content and not card.components
    (opening,) = [m for m in world.public() if m.channel_id == thread.id and ids(m, "me:")]
    assert set(opening.ping_user_ids) == {world.ana.id, world.ben.id}

    for person in (world.ana, world.ben):
        (letter,) = world.dms(person)
        assert len(ids(letter, "pattern:")) == 4
        await world.tap(person, letter, custom_id=ids(letter, "pattern:")[0])
        assert "Your pattern is" in letter.content

    result = await world.finish()
    game = await world.game()
    assert game.status is Status.FINISHED
    best = max(score.total for score in game.state.result.scores)
    assert f"wins with {best} points!" in result.content and result.channel_id == thread.id
    assert "Thinking time" in result.attachments[0]["description"]
    summary = world.latest("rematch:")
    assert summary.channel_id == world.channel.id and f"wins with {best} points!" in summary.content
    assert len(await world.service.frames(1)) == (21 if mode == "wheels" else 41)

    await world.tap(world.ben, result, "Rematch")
    again = world.latest("join:2:")
    assert again.ping_user_ids == [world.ana.id] and mode.title() in text(again)
    await world.tap(world.ana, summary, "Rematch")
    assert (await world.game(2)).people == [world.ben.id, world.ana.id]
    assert "Start" in labels(again)


async def test_two_games_at_once_share_a_player(world):
    first, second = (
        await world.start(world.ana, world.ben),
        await world.start(world.cy, world.ana, mode="wheels"),
    )
    listing = text(await world.slash(world.ana, "games"))
    assert (
        listing.index(f"Game {first}]") < listing.index("waiting for you") < listing.index(f"Game {second}]")
    )
    which = await world.slash(world.ana, "me")
    assert "Which game?" in which.content and labels(which) == ["Game 1", "Game 2"]
    assert "after Cy" in (await world.tap(world.ana, which, "Game 2")).content
    assert len(await world.ana.autocomplete(world.channel, "sagrada me", "game", "")) == 2
    assert "after Cy" in (await world.slash(world.ana, "me", game=str(second))).content
    assert "after Cy" in (await world.slash(world.ana, "me", await world.room(second))).content
    for game in (first, second) * 5:
        await world.play_turn(game)
    for game in (second, first):
        assert (await world.game(game)).state.turn.number == 6
        await play_out(world, game)
    assert [(await world.game(game)).status for game in (first, second)] == [Status.FINISHED] * 2


@pytest.mark.slow
async def test_a_game_against_computers_with_a_replay(world):
    await world.start(world.ana, mode="wheels", computer="easy", computers=2)
    await world.play_turn()
    assert world.turn_message().content.count("Easy") == 4
    assert "<t:" not in world.turn_message().content  # one person alone has no clock

    result = await world.finish()
    assert not (await world.game()).rated
    assert len([m for m in world.public() if not is_silent(m)]) <= 11  # the opening, and Ana's turns

    for film in (await world.tap(world.ben, result, "Replay"), await world.slash(world.ana, "replay")):
        assert film.is_ephemeral and film.attachments[0]["filename"].endswith(".gif")
        total = (await world.game()).state.result.scores[1].total
        assert f"Easy Bot: {total} point" in film.attachments[0]["description"]

    credit = await world.tap(world.ben, result, "Explain scores")
    await world.pick(world.ben, credit, "player", "1")
    await world.pick(world.ben, credit, "objective", "3")
    assert f"Easy Bot scored {(await world.game()).state.result.scores[1].total} points" in credit.content
    assert f"In the picture: **{(await world.game()).state.players[1].private[0].name}**" in credit.content
