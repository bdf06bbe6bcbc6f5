"""`/sagrada forget`."""

import sqlite3
from contextlib import closing

import pytest

from bot import wiring
from bot.features.box.model import TableChoice
from bot.features.box.service import choice, collection
from bot.features.events.service import organizing
from bot.service.table import Actor, Pause, Status
from tests.support import campaign, events
from tests.support.imports import import_with_a_link
from tests.support.quickly import play_out
from tests.support.tabletop import alt, ratings_in, record, score
from tests.support.traces import (
    NO_USER,
    dump,
    fall_out,
    forget,
    give_all_a_pattern,
    tables_with,
    tables_without,
    traces_of,
)
from tests.support.world import labels, text


@pytest.fixture
def zelda(world):
    return world.member("Zelda")


async def test_it_asks_first(world, zelda):
    await world.start(zelda, world.ana)
    question = await world.slash(zelda, "forget")
    assert question.is_ephemeral and "1 open game" in question.content
    await world.tap(zelda, question, "Cancel")
    assert (await world.game()).people == [zelda.id, world.ana.id]


@pytest.mark.slow
async def test_no_table_keeps_a_trace_and_the_others_keep_everything(world, zelda):
    ana, ben = world.ana, world.ben
    await world.start(zelda, ana, ben, mode="wheels", hints=False)
    result = await play_out(world)
    await world.tap(ana, result, "Rematch")  # game 2, which invites her and has her start
    await world.start(zelda, ana, ben)
    await world.lobby(zelda, ben)
    await world.lobby(zelda)
    for command, game_id in (("daily", 6), ("solo", 7)):
        await world.slash(zelda, command)
        await play_out(world, game_id)
    await world.slash(zelda, "solo")
    await world.press(zelda, await world.slash(zelda, "me", game="7"), "review:")
    await record(world, zelda, {zelda: 50, ana: 40}, confirmer=ana)
    await world.slash(ana, "record", player1=zelda)
    await world.slash(zelda, "record", player1=ben)
    await score(world, zelda)
    await world.tap(zelda, await world.slash(zelda, "preferences"), "Quick mode: off")
    await world.tap(zelda, await world.slash(zelda, "daily"), "Share")
    await world.press(zelda, await world.slash(zelda, "preferences"), "digest", "vacation:", "go")
    await world.pick(
        zelda, await world.press(zelda, await world.slash(zelda, "play"), "tables:", "wish:"), "pace", "async"
    )
    for label in ("Quick match", "Computer: Normal"):
        await world.tap(zelda, await world.slash(zelda, "play"), label)
    await campaign.reach(world, zelda, "one-pip")
    await world.tap(zelda, await world.slash(zelda, "campaign"), "Share")
    await events.open_event(world, [zelda, ana], rounds=1, rated=False)
    await events.finish_round(world, favorite=zelda)
    await import_with_a_link(world, zelda)
    doomed = await record(world, zelda, {zelda: 1, ben: 2})
    await world.restart()  # so that no earlier tap's token can carry an edit
    world.env.inject_error("PATCH", f"/channels/*/messages/{doomed.id}", status=503, times=None)
    viewed = await world.press(zelda, await world.slash(zelda, "history"), "result:")
    await world.tap(
        zelda, await world.tap(zelda, viewed, "Delete"), "Yes, delete it"
    )  # her request stays open
    await give_all_a_pattern(world, zelda, "Zelda's rose")
    await fall_out(world, zelda, "Zelda")
    assert tables_without(world, *traces_of(zelda)) == NO_USER.keys()
    ratings, frames = await ratings_in(world.service, world.guild.id), await world.service.frames(1)
    card = alt(await world.slash(ana, "table", await world.room()))

    await forget(world, zelda)

    assert not tables_with(world, *traces_of(zelda))
    on_disk = b"".join(file.read_bytes() for file in world.settings.database.parent.glob("games.db*"))
    for trace in (b"Zelda", str(zelda.id).encode()):
        assert trace not in on_disk
    world.env.backend.faults.clear()
    await world.wait(60)
    assert "Former player" in doomed.content and "Zelda" not in doomed.content
    del ratings[zelda.id]
    assert await ratings_in(world.service, world.guild.id) == ratings and len(ratings) == 2
    assert await world.service.frames(1) == frames
    card_now = alt(await world.slash(ana, "table", await world.room()))
    assert card_now == card.replace("Zelda", "Former player") != card
    assert "Former player" in text(await world.slash(ana, "history"))
    assert (await world.tap(ana, result, "Replay")).attachments
    left = {game.id: (game.status, game.host) for game in await world.service.load_all(range(2, 9))}
    assert left == {
        2: (Status.LOBBY, ana.id),
        3: (Status.PLAYING, ana.id),
        4: (Status.LOBBY, ben.id),
        5: (Status.ENDED, 0),
    }


@pytest.mark.slow
@pytest.mark.parametrize("removed", [False, True])
async def test_every_copy_of_an_authors_pattern_loses_its_name(world, zelda, removed):
    pattern = await give_all_a_pattern(world, zelda, "Zelda's rose")
    await world.start()
    result = await play_out(world)
    lobby = await world.lobby(world.cy)
    await choice.set_defaults(world.service, world.guild.id, TableChoice(servers_patterns=True))
    await world.start()
    await score(world, world.ana, pattern=str(pattern))
    card = await events.open_event(world, [], start=False, rated=False)
    mod = Actor(world.guild.id, world.mod.id, moderator=True)
    await organizing.choose(world.service, mod, 1, TableChoice(same_pattern=True, pattern=pattern))
    if removed:
        await collection.remove(world.service, mod, pattern.number)
    await world.wait(60)
    assert tables_with(world, "Zelda") >= {"games", "frames", "packed_frames", "drafts"}
    assert ["Zelda" in text(each) for each in (lobby, card)] == [not removed] * 2
    frames = [await world.service.frames(game_id) for game_id in (1, 3)]

    await forget(world, zelda)

    await world.wait(60)
    assert not tables_with(world, *traces_of(zelda))
    assert all(("by lot" if removed else "Unnamed for everyone") in text(each) for each in (lobby, card))
    frames_now = [await world.service.frames(game_id) for game_id in (1, 3)]
    assert repr(frames_now) == repr(frames).replace(repr(pattern.name), "''")
    assert await world.sql("SELECT game_id FROM packed_frames") == [(1,)]
    assert f"home-made: {pattern.rows}" in dump(world)["finishers"]
    assert (await world.tap(world.ana, result, "Replay")).attachments
    assert "Rematch" in labels(await play_out(world, 3))


@pytest.mark.slow
@pytest.mark.parametrize("patterns_chosen", [True, False])
async def test_a_computer_takes_the_seat_for_good(world, zelda, patterns_chosen):
    await world.start(zelda, world.ana, patterns_chosen=patterns_chosen)
    await forget(world, zelda)
    await world.wait(0)
    game = await world.game()
    assert game.waiting == (1,) and game.play.players[0].window.pattern.name != "Blank"
    opening = world.latest("me:1:")
    assert "aren't playing" in (await world.send_id(zelda, opening, "back:1:0:")).content
    assert "Former player" in (await play_out(world)).content
    assert not tables_with(world, *traces_of(zelda))


@pytest.mark.slow
async def test_a_game_with_nobody_left_ends_and_one_with_someone_away_waits(world, zelda):
    await world.start(zelda, computer="easy")
    await world.start(zelda, world.ana)
    await world.leave(world.ana)
    await forget(world, zelda)
    alone, shared = await world.service.load_all([1, 2])
    assert alone.status is Status.ENDED and (shared.pause, shared.host) == (Pause.NOBODY, world.ana.id)
    await world.slash(world.ana, "resume")
    assert (await world.game(2)).running


@pytest.mark.slow
@pytest.mark.parametrize("ended", [False, True])
async def test_a_moderator_who_only_paused_or_ended_a_game_is_erased(world, ended):
    zelda = world.moderator("Zelda")
    await world.start()
    await world.slash(zelda, "pause")
    if ended:
        await world.tap(zelda, await world.slash(zelda, "end"), "End game")
    assert tables_with(world, *traces_of(zelda))
    assert "no open games" in (await world.slash(zelda, "games")).content
    await forget(world, zelda)
    assert not tables_with(world, *traces_of(zelda))
    game = await world.game()
    assert game.is_open != ended and game.people == [world.ana.id, world.ben.id]
    assert "Zelda" not in (await world.slash(world.ana, "me", game="1")).content


@pytest.mark.slow
async def test_damaged_games_do_not_block_it_and_keep_what_they_can(world, zelda):
    world.errors_expected = True
    for _ in range(3):
        await world.start(zelda, world.ana, patterns_chosen=False)
    await world.slash(zelda, "solo")
    await world.sql("UPDATE games SET snapshot = 'rubbish' WHERE id IN (1, 4)")
    await world.sql("UPDATE games SET record = substr(record, 2) WHERE id = 2")
    await forget(world, zelda)
    assert not tables_with(world, *traces_of(zelda))
    with closing(sqlite3.connect(world.settings.database)) as db:
        kept = db.execute("SELECT id, damaged, instr(record, 'Ana') > 0 FROM games").fetchall()
    assert kept == [(1, 1, 1), (2, 1, 0), (3, 0, 1)]


async def test_an_invitation_that_is_still_unsent_goes_too(world, zelda):
    card = await world.lobby()
    panel = await world.tap(world.ana, card, "Options")
    await world.pick(world.ana, panel, "invite:", zelda)
    await world.sql(
        "INSERT INTO outbox VALUES ('game', 1, ?, ?, 0, 1, 9e9, NULL)",
        world.guild.id,
        f"notice:0:invited:{zelda.id}",
    )
    await forget(world, zelda)
    assert not tables_with(world, zelda.id)


async def test_a_game_whose_feature_is_out_is_forgotten(world, zelda, monkeypatch):
    await world.slash(zelda, "solo")
    await world.slash(world.ana, "solo")
    await world.sql(f"INSERT INTO practice_levels VALUES ({zelda.id}, 'easy')")
    monkeypatch.setattr(wiring, "FEATURES", ["privacy"])
    await world.restart()
    await forget(world, zelda)
    assert not tables_with(world, *traces_of(zelda))
    assert await world.sql("SELECT id, damaged FROM games") == [(2, 0)]


async def test_a_stranger_can_ask_in_a_dm(world, zelda):
    question = world._answer(await zelda.user.slash("sagrada forget"))
    assert labels(question) == ["Erase me", "Cancel"]
    assert "erased" in (await world.tap(zelda, question, "Erase me")).content
