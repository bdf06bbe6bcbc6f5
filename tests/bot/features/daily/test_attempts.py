import re
from datetime import date

import pytest

from bot.computer.arena import play_out
from bot.features.daily import service as daily
from bot.features.privacy import service as privacy
from bot.features.privacy.store import delete_server
from bot.features.solo.service import Outcome
from bot.service.table import Status
from bot.store import installation
from rules import fallback
from rules.chance import SeededChance
from rules.options import Kind
from rules.tools import FLUX_REMOVER
from tests.support.alone import finish, game_id, in_dm, pass_midnight, passing, play_daily, play_turn, set_par
from tests.support.world import ids, is_silent, labels, text

DAY = date(2027, 1, 15)


def other_server(world, person):
    guild = world.env.create_guild()
    return guild.add_member(person.user), guild.create_text_channel("daily")


def using_only(tool):
    def policy(state, decision):
        if f"tool:{tool}" in decision.keys:
            return f"tool:{tool}"
        if state.turn and state.turn.action:
            return next(option.key for option in decision.options if option.kind is not Kind.UNDO)
        return fallback.simple_move(state, decision)

    return policy


async def fix_secret(world, secret):
    async with world.service.transaction() as db:
        await installation.put(db, "daily secret", secret)


async def rolls(world, game):
    starts = [frame for frame in await world.service.frames(game.id) if frame.turn]
    return list({frame.round: frame.pool for frame in reversed(starts)}.values())


@pytest.mark.slow
async def test_players_who_use_different_tools_get_the_same_rolls(world):
    await fix_secret(world, b"test 24")
    ana, ben, cy = [
        await play_daily(world, person, using_only(tool))
        for person, tool in ((world.ana, 6), (world.ben, 7), (world.cy, None))
    ]
    assert [game.play.used_tools for game in (ana, ben, cy)] == [(6,), (7,), ()]  # both tools reroll
    assert len(await rolls(world, ana)) == 10
    assert await rolls(world, ana) == await rolls(world, ben) == await rolls(world, cy)
    assert len({game.play.track for game in (ana, ben, cy)}) == 3
    cards = {(g.play.objectives, g.play.tools, g.play.players[0].private) for g in (ana, ben, cy)}
    assert len(cards) == 1 and ana.play.setup.left_out_tools == (FLUX_REMOVER.number,)


@pytest.mark.slow
async def test_the_deal_is_the_days_and_the_installations(world, tmp_path):
    async def dealt(world, person):
        return (await world.game(game_id(await world.slash(person, "daily")))).play

    first = await dealt(world, world.ana)
    await world.restart()
    assert await dealt(world, world.ben) == first
    await pass_midnight(world)
    second = await dealt(world, world.cy)
    await fix_secret(world, b"another installation's")
    assert len({first, second, await dealt(world, world.member("Di"))}) == 3


@pytest.mark.slow
async def test_one_private_attempt_that_resumes_anywhere(world):
    await fix_secret(world, b"test 24")  # Long names of patterns would leave the title no room.
    await set_par(world)
    panel = await world.slash(world.ana, "daily")
    assert "15 January 2027" in panel.content
    await world.tap(world.ana, panel, custom_id=ids(panel, "pattern:")[0])
    await play_turn(world, world.ana, panel)
    moment = re.search(r"round \d+ of 10, \w+ pick", panel.content)[0]  # the second may have passed itself
    assert moment != "round 1 of 10, first pick"

    await world.restart()
    guest, channel = other_server(world, world.ana)
    await world.env.settle()
    for again in (await world.slash(guest, "daily", channel), await in_dm(world, world.ana, "daily")):
        assert game_id(again) == 1 and moment in again.content
    await finish(world, 1)
    result = await world.slash(world.ana, "daily")
    assert "Share" in labels(result) and "Place 1 of 1" in result.content and "1 day" in result.content
    assert not world.public()

    solo = await world.game(game_id(await world.tap(world.ana, result, "Play solo")))
    assert solo.kind.key == "solo" and solo.options.hints and not solo.reference and not solo.seed


@pytest.mark.slow
@pytest.mark.parametrize(("command", "confirm"), [("leave", "Leave game"), ("end", "End game")])
async def test_giving_up_earns_no_second_try(world, command, confirm):
    await world.slash(world.ana, "daily")
    closed = await world.tap(world.ana, await world.slash(world.ana, command), confirm)
    assert labels(closed) == ["Ranking", "Solo"]
    answer = await world.slash(world.ana, "daily")
    assert "only one a day" in answer.content and labels(answer) == ["Ranking", "Solo"]
    await pass_midnight(world)
    assert game_id(await world.slash(world.ana, "daily")) == 2


@pytest.mark.slow
async def test_nobody_else_can_look_at_an_attempt(world):
    await play_daily(world, world.ana)
    moderator = world.moderator()
    own = await world.slash(moderator, "help")
    for verb in ("me", "table", "replay", "review", "credit", "window", "rematch", "daily-share", "more"):
        assert "can't find that game" in (await world.send_id(moderator, own, f"{verb}:1:0:")).content
    for command in ("table", "me", "replay"):
        assert "can't find that game" in (await world.slash(moderator, command, game="1")).content


@pytest.mark.slow
async def test_the_shared_card_has_the_figures_and_nothing_of_the_deal(world):
    game = await play_daily(world, world.ana)
    card = await world.tap(world.ana, await world.slash(world.ana, "daily"), "Share")
    assert world.public() == [card] and is_silent(card)
    score, target = Outcome.of(game.play.result)
    assert f"against {target}), {5 - (score - target)} short of par" in card.content
    said = text(card) + card.attachments[0]["description"]
    assert "A streak of 1 day. Par: +5." in said
    player = game.play.players[0]
    names = [each.name for each in (*game.play.objectives, *player.private, player.window.pattern)]
    assert not any(word in said for word in [*names, "red ", "blue ", "green ", "yellow ", "purple "])

    panel = await world.tap(world.ben, card, "Play today's window")
    assert panel.is_ephemeral and game_id(panel) == 2 and "finished at" in card.content


@pytest.mark.slow
async def test_each_server_ranks_its_own_and_equals_share_a_place(world):
    world.people.append(odd := world.member("@everyone **x"))
    guest, channel = other_server(world, world.ben)
    await world.env.settle()
    await play_daily(world, world.ana, passing)
    await play_daily(world, guest, channel=channel)
    await play_daily(world, odd, passing)
    await world.slash(world.cy, "daily")  # unfinished

    async def ranking():
        shown = await world.tap(world.ana, await world.slash(world.ana, "daily"), "Ranking")
        return shown, [line.split(" · **")[0] for line in shown.content.split("\n")[1:4]]

    assert (await ranking())[1][:2] == ["🥇 Ana", "🥇 @\u200beveryone \\*\\*x"]
    await world.slash(world.ben, "daily")
    shown, places = await ranking()
    assert places[:2] == ["🥇 Ben", "🥈 Ana"] and "3 finished here" in shown.content
    assert len(await daily.ranking(world.service, channel.guild.id, DAY)) == 1
    assert await world.tap(world.ana, shown, "Yesterday") is shown and "Nobody here" in shown.content
    for day in (0, DAY.toordinal() + 1, 10**17):
        assert "out of date" in (await world.send_id(world.ana, shown, f"daily-ranking:0:{day}:")).content


@pytest.mark.slow
async def test_par_is_the_hard_computers_game_on_the_same_deal(world):
    game = await world.game(game_id(await world.slash(world.ana, "daily")))
    played = play_out(game.play, ["hard"], SeededChance(game.seed))
    assert await daily.par(world.service, DAY) == Outcome.of(played.result)
    world.service.computer.run = None  # it is played once
    assert await daily.par(world.service, DAY) == Outcome.of(played.result)


@pytest.mark.slow
async def test_a_result_is_shown_even_if_par_fails(world):
    async def broken(*_):
        raise TimeoutError

    world.service.computer.run, world.errors_expected = broken, True
    await finish(world, game_id(await world.slash(world.ana, "daily")))
    result = await world.slash(world.ana, "daily")
    assert "Par" not in result.content and (await world.tap(world.ana, result, "Share")).attachments


@pytest.mark.slow
async def test_an_attempt_past_midnight_stays_with_its_day(world):
    on_time = await play_daily(world, world.ben)
    await world.slash(world.ana, "daily")
    await pass_midnight(world)
    choice = await world.slash(world.ana, "daily")
    assert game_id(await world.tap(world.ana, choice, "Finish yesterday's")) == 2
    late = await finish(world, 2)
    assert late.play.track == on_time.play.track
    assert len(await daily.ranking(world.service, world.guild.id, DAY)) == 2
    assert not await daily.ranking(world.service, world.guild.id, DAY + daily.ONE_DAY)

    await set_par(world)
    await finish(world, game_id(await world.tap(world.ana, choice, "Play today's window")))
    assert "Your streak: 2 days" in (await world.slash(world.ana, "daily")).content


async def test_an_attempt_closes_quietly_after_the_next_day(world):
    await world.slash(world.ana, "daily")
    await pass_midnight(world)
    assert (await world.game()).is_open
    await pass_midnight(world)
    assert (await world.game()).status is Status.EXPIRED and len(world.messages()) == 1


@pytest.mark.slow
async def test_a_window_is_shared_once_in_each_server(world):
    await play_daily(world, world.ana)
    result = await world.slash(world.ana, "daily")
    await world.tap(world.ana, result, "Share")
    await world.restart()
    assert "already" in (await world.tap(world.ana, result, "Share")).content and len(world.public()) == 1
    guest, channel = other_server(world, world.ana)
    await world.env.settle()
    await world.tap(guest, await world.slash(guest, "daily", channel), "Share")
    assert len(world.public()) == 2


async def rows(world):
    tables = ("solo_bests", "daily_attempts", "daily_entries", "daily_podiums", "daily_spent")
    async with world.service.reading() as db:
        return [list(await db.execute_fetchall(f"SELECT * FROM {table}")) for table in tables]


@pytest.mark.slow
async def test_being_forgotten_erases_all_but_earns_no_second_try(world):
    await play_daily(world, world.ana)
    await finish(world, game_id(await world.slash(world.ana, "solo")))
    assert list(map(len, await rows(world))) == [1, 1, 1, 1, 0]
    await privacy.forget(world.service, world.ana.id)
    assert str(world.ana.id) not in str(await rows(world)) and "Ana" not in str(await rows(world))
    assert "only one a day" in (await world.slash(world.ana, "daily")).content
    await pass_midnight(world)
    await pass_midnight(world)
    assert not any(await rows(world))


async def test_a_deleted_server_takes_its_ranking_and_leaves_the_attempt(world):
    await play_daily(world, world.ana)
    async with world.service.transaction() as db:
        await delete_server(db, world.guild.id)
    assert list(map(len, await rows(world))) == [0, 1, 0, 0, 0]
    assert "only one a day" in (await in_dm(world, world.ana, "daily")).content
