import pytest

from bot.service.game import Status
from tests.bot.world import ids, labels, text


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
    assert f"wins with {best}!" in result.content and result.channel_id == thread.id
    assert "Thinking time" in result.attachments[0]["description"]
    summary = world.latest("rematch:")
    assert summary.channel_id == world.channel.id and f"wins with {best}!" in summary.content
    assert len(await world.service.frames(1)) == (21 if mode == "wheels" else 41)

    await world.tap(world.ben, result, "Rematch")
    again = world.latest("join:2:")
    assert again.ping_user_ids == [world.ana.id] and mode.title() in text(again)
    await world.tap(world.ana, summary, "Rematch")
    assert (await world.game(2)).people == [world.ben.id, world.ana.id]
    assert "Start" in labels(again)
