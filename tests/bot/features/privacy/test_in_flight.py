"""A message is on its way while its user is forgotten. Nothing of theirs is stored when it arrives."""

import sqlite3
from contextlib import closing

import pytest

from bot.features.privacy.service import forget
from bot.store import schema
from tests.support.released import copy_of
from tests.support.tabletop import record
from tests.support.traces import tables_with, traces_of


@pytest.fixture
def zelda(world):
    return world.member("Zelda")


@pytest.fixture
def forget_during(world, zelda, monkeypatch):
    """Forgets her once Discord has the first such message, and before the bot has noted that."""
    caught = []

    def arrange(method, wanted):
        original = getattr(world.bot.app.sender, method)

        async def slowly(where, screen, *args, **more):
            answer = await original(where, screen, *args, **more)
            if not caught and wanted(where, screen):
                caught.append(where)
                await forget(world.service, zelda.id)
            return answer

        monkeypatch.setattr(world.bot.app.sender, method, slowly)

    def to_her(method="send"):
        inbox = zelda.user.dm_channel.id
        arrange(method, lambda where, _: getattr(where, "channel_id", where) == inbox)

    arrange.dm = to_her
    yield arrange
    assert caught and not tables_with(world, *traces_of(zelda))


@pytest.mark.slow
@pytest.mark.parametrize("alone", [False, True])
async def test_the_first_dm(world, zelda, forget_during, alone):
    forget_during.dm()
    people, options = ([zelda], {"computer": "easy"}) if alone else ([world.ana, zelda], {})
    await world.start(*people, patterns_chosen=False, **options)
    await world.wait(1)


async def test_a_dm_that_replaces_a_deleted_one(world, zelda, forget_during):
    await world.start(zelda, world.ana, patterns_chosen=False)
    (dm,) = world.dms(zelda)
    del world.env.backend.messages[dm.channel_id][dm.id]
    forget_during.dm()
    await world.run_out()


@pytest.mark.slow
async def test_a_turn_dm(world, zelda, forget_during):
    await world.prefer(zelda, turn_dms=True)
    await world.start(world.ana, zelda)
    forget_during.dm()
    await world.play_turn()


async def test_her_turn_message(world, zelda, forget_during):
    await world.prefer(zelda, turn_dms=True)
    await world.start(world.ana, zelda)
    dms = world.dms(zelda)
    forget_during("send", lambda _, screen: zelda.id in screen.ping)
    await world.play_turn()
    await world.wait(1)
    assert world.dms(zelda) == dms


async def test_an_invitation(world, zelda, forget_during):
    panel = await world.tap(world.ana, await world.lobby(), "Options")
    forget_during("send", lambda _, screen: zelda.id in screen.ping)
    await world.pick(world.ana, panel, "invite:", zelda)


async def test_the_card_of_a_result_that_names_her(world, zelda, forget_during):
    card = await record(world, world.ana, {zelda: 50, world.ana: 40, world.ben: 30})
    forget_during("edit", lambda where, _: where.message_id == card.id)
    await world.tap(world.ben, card, "Confirm")
    await world.wait(1)
    assert "Former player" in card.content and "Zelda" not in card.content


def test_an_upgrade_drops_the_dm_channels_that_the_first_release_kept(tmp_path):
    path = copy_of("released-1.0.0.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        before = db.execute("SELECT game_id, slot FROM messages").fetchall()
        db.execute("UPDATE games SET record = json_set(record, '$.seats[1].user_id', NULL) WHERE id = 5")
        schema.migrate(path)
        after = db.execute("SELECT id, slot FROM posted_messages WHERE kind = 'game'").fetchall()
    assert set(before) - set(after) == {(5, "secrets:1")}
