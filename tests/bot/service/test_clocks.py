import re
from unittest.mock import AsyncMock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.service import clocks
from bot.service.change import Change
from bot.service.clocks import DAY
from bot.service.game import Game, Seat
from bot.service.table import Options, Pace, Pause, Status
from rules.chance import SeededChance
from rules.dice import parse_dice
from rules.modes import Setup
from tests.support.positions import started, window
from tests.support.world import ids, labels


def seconds_left(world):
    """Of the turn's own time, as its message shows it."""
    return int(re.search(r"<t:(\d+):R>", world.turn_message().content)[1]) - world.now


@pytest.mark.slow
async def test_a_live_turn_has_90_seconds_then_a_personal_reserve_and_one_reminder(world):
    await world.start()
    assert seconds_left(world) == 90 and "reserve 3 min" in world.turn_message().content
    await world.wait(61)
    await world.wait(189)
    (reminder,) = world.saying("it is your turn. Due")
    assert reminder.ping_user_ids == [world.ana.id]
    _, panel = await world.place()
    await world.tap(world.ana, panel, "Undo")
    assert clocks.deadline(await world.game()) == world.now + 20
    await world.play_turn()
    assert seconds_left(world) == 90 and "reserve 3 min" in world.turn_message().content
    assert reminder not in world.messages()
    await world.play_turn()
    await world.play_turn()
    assert seconds_left(world) == 90 and "reserve 20 s" in world.turn_message().content
    assert (await world.game()).seats[0].thinking == 250


async def test_a_slow_turn_shows_its_day_apart_from_its_reserve_and_reminds_within_that_day(world):
    await world.start(pace="async")
    assert seconds_left(world) == DAY and "reserve 2 d" in world.turn_message().content
    await world.wait(16 * 3600 - 1)
    assert not world.saying("it is your turn. Due")
    await world.wait(1)
    (reminder,) = world.saying("it is your turn. Due")
    assert f"<t:{world.now + 8 * 3600:.0f}:R>" in reminder.content


@pytest.mark.slow
async def test_the_other_paces(world):
    for options, allowed in (
        ({"mode": "wheels"}, 330),
        ({"pace": "async"}, 3 * DAY),
        ({"turn_seconds": 20}, 200),
    ):
        assert clocks.deadline(await world.game(await world.start(**options))) == world.now + allowed
    assert clocks.deadline(await world.game(await world.start(pace="untimed"))) is None


async def test_at_the_deadline_a_placement_stands_and_a_late_end_turn_is_harmless(world):
    await world.start()
    await world.play_turn()
    _, panel = await world.place()
    end = ids(panel, ":end")[0]
    await world.run_out()
    assert world.saying(". Then time ran out.") and panel not in world.messages()
    assert "That turn is over" in (await world.send_id(world.ben, panel, end)).content
    state = (await world.game()).state
    assert (len(state.mover.window.placed), state.turn.seat, state.turn.number, state.turn.choices) == (
        1,
        1,
        3,
        (),
    )


@pytest.mark.slow
async def test_at_the_deadline_a_tool_is_cancelled_unless_it_has_rolled(world):
    await world.start()
    for seat, taps, tokens, dice in ((0, ["pool:R3"], 4, 0), (1, ["pool:R3", ":roll"], 3, 1)):
        await world.rig(
            lambda s: s.with_mover(window=window(), tokens=4), tools=(6,), pool=parse_dice("R3 G1")
        )
        await world.press(world.mover(), world.turn_message(), "tools:", "tool:6", *taps)
        await world.run_out()
        player = (await world.game()).state.players[seat]
        assert (player.tokens, len(player.window.placed)) == (tokens, dice)


async def test_a_pattern_is_picked_for_a_player_who_chose_none(world):
    await world.start(patterns_chosen=False)
    offers = (await world.game()).state.players[1].offers
    await world.run_out()
    assert (await world.game()).state.players[1].window.pattern in offers
    assert world.turn_message() and not ids(world.dms(world.ben)[0], "pattern:")


@pytest.mark.slow
async def test_after_two_misses_a_computer_minds_the_seat_until_its_owner_is_back(world):
    await world.start()
    await world.play_turn()
    await world.run_out()
    await world.run_out()
    notice = world.latest("back:")
    assert notice.ping_user_ids == [world.ben.id]
    await world.play_turn()
    assert world.mover() is world.ana and "Ben " in world.turn_message().content
    assert "aren't playing" in (await world.tap(world.cy, notice, "Take my seat back")).content
    assert (await world.game()).seats[1].autopilot
    await world.tap(world.ben, notice, "Take my seat back")
    await world.play_turn()
    await world.play_turn()
    assert world.mover() is world.ben


@pytest.mark.slow
async def test_a_player_who_left_the_server_is_still_named_and_scored(world):
    await world.start(mode="wheels")
    world.guild.remove_member(world.ben)
    while world.turn_message():
        await (world.run_out() if world.mover() is world.ben else world.play_turn())
    assert (
        f"Ben · **{(await world.game()).state.result.scores[1].total} points**"
        in world.latest("credit:").content
    )


@pytest.mark.slow
async def test_quitting_leaves_the_order_as_it_was(world):
    await world.start(world.ana, world.ben, world.cy, world.member("Dee"))
    await world.play_turn()
    await world.play_turn()
    table, before = world.turn_message(), (await world.game()).state
    await world.leave(world.ana)
    game = await world.game()
    assert (game.state, game.host, game.seats[0].left) == (before, world.ben.id, True)
    assert world.turn_message() is table and world.mover() is world.cy


@pytest.mark.slow
async def test_with_nobody_responding_the_game_pauses_then_warns_then_expires(world):
    await world.start()
    while (await world.game()).running:
        await world.run_out()
    game = await world.game()
    assert game.pause is Pause.NOBODY and game.state.turn.number == 5 and not world.turn_message()
    await world.wait(27 * DAY)
    warning, footer = world.public()[-2:]
    assert set(warning.ping_user_ids) == {world.ana.id, world.ben.id} and "Resume" in labels(footer)
    assert (await world.game()).state == game.state
    await world.wait(3 * DAY)
    assert "has expired" in world.public()[-1].content and (await world.game()).status is Status.EXPIRED


async def test_resuming_an_abandoned_game_takes_the_seat_back(world):
    await world.start()
    await world.leave(world.ben)
    await world.leave(world.ana)
    await world.tap(world.ana, world.latest("resume:"), "Resume")
    assert world.mover() is world.ana


async def test_a_pause_stops_the_clock_and_resuming_posts_a_fresh_turn(world):
    await world.start()
    await world.wait(100)
    table = world.turn_message()
    die = ids(table, "die:")[0]
    assert "aren't playing" in (await world.slash(world.cy, "pause")).content
    await world.slash(world.ben, "pause")
    await world.wait(10 * DAY)
    assert labels(await world.send_id(world.ana, table, die)) == ["Resume", "More"]
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083, times=None)  # archived
    await world.slash(world.ana, "resume")
    assert world.turn_message().id > table.id and world.turn_message().ping_user_ids == [world.ana.id]
    assert seconds_left(world) == -10  # into the reserve, as before the pause


async def test_downtime_is_given_back_and_then_the_clock_fires_once(world):
    await world.start(turn_seconds=120)  # due in five minutes
    await world.restart(down_for=15 * 60)
    assert seconds_left(world) == 120
    await world.wait(299)
    assert (await world.game()).timeouts == []
    await world.wait(1)
    await world.wait(1)
    assert (await world.game()).timeouts == [1]


async def test_no_clock_runs_out_while_the_gateway_is_down(world):
    await world.start()
    await world.bot.on_shard_disconnect(0)
    world.now += 3600
    await world.env.advance_time(1)
    await world.bot.on_shard_resumed(0)
    await world.env.advance_time(1)
    assert seconds_left(world) == 90 and (await world.game()).timeouts == []


async def test_a_turn_played_during_an_outage_is_neither_cut_short_nor_charged(world):
    await world.start()
    await world.bot.on_shard_disconnect(1)  # another server's shard
    world.now += 600
    await world.play_turn()
    await world.bot.on_shard_resumed(1)
    await world.env.advance_time(1)
    game = await world.game()
    assert (game.timeouts, game.seats[0].reserve, clocks.deadline(game) - world.now) == ([], 180, 270)


async def test_weeks_of_timeouts_do_not_count_toward_expiry(world):
    await world.start(pace="async", turn_seconds=7 * DAY)
    while (await world.game()).running:
        await world.run_out()
    await world.wait(26 * DAY)
    game = await world.game()
    assert game.is_open and not game.warned


async def test_the_last_person_has_no_clock_until_another_is_back(world):
    await world.start()
    await world.leave(world.ben)
    await world.wait(DAY)
    assert "<t:" not in world.turn_message().content
    await world.tap(world.ben, world.latest("back:"), "Take my seat back")
    assert seconds_left(world) == 90


@pytest.mark.slow
async def test_a_failing_chore_is_put_off(world, monkeypatch, caplog):
    world.errors_expected = True
    await world.start()
    with monkeypatch.context() as patched:
        patched.setattr("bot.service.game_timer._do", lambda *_: 1 / 0)
        await world.run_out()
        await world.wait(30)
    assert caplog.text.count("background work failed") == 1
    await world.wait(30)
    assert (await world.game()).timeouts == [1]


@pytest.mark.slow
async def test_a_computers_turn_survives_a_restart(world):
    await world.start(world.ana, computer="easy")
    await world.bot.app.background._serving.close(0)
    await world.play_turn()
    assert not world.turn_message()
    await world.restart()
    assert world.turn_message().content.count("Easy Bot ") == 2


async def test_a_failing_computer_plays_a_simple_move_and_is_logged(world, monkeypatch, caplog):
    world.errors_expected = True
    await world.start(world.ana, computer="hard")
    for fault, logged in (
        (ZeroDivisionError, "a computer failed"),
        (lambda *_: ("cell:Z9",), "illegal move"),
    ):
        monkeypatch.setattr(world.service.computer, "plan", AsyncMock(side_effect=fault))
        await world.play_turn()
        assert "Hard Bot placed" in world.turn_message().content and logged in caplog.text


STARTED = started(Setup(starter=0))
SPANS = st.integers(0, 10 * DAY)


@given(st.sampled_from([Pace.LIVE, Pace.ASYNC]), st.integers(15, DAY), SPANS, SPANS, SPANS, SPANS)
def test_clock_arithmetic(pace, turn, reserve, thought, paused, down):
    seats = [Seat("A", user_id=1, reserve=reserve), Seat("B", user_id=2, reserve=7)]
    options = Options(pace=pace, turn_seconds=turn)
    game = Game(
        guild_id=1, channel_id=1, host=1, options=options, seats=seats, status=Status.PLAYING, state=STARTED
    )
    assert 0 < clocks.next_task(game).at < clocks.deadline(game) == turn + reserve

    def at(now):
        return Change(game, None, now, SeededChance(0))

    at(thought).pause(Pause.ASKED)
    assert clocks.deadline(game) is None
    clocks.give_back(game, down, thought + down)
    now = thought + paused + down
    at(now).resume()
    assert clocks.deadline(game) - now == turn + reserve - thought
    at(now).choose(0, "end")
    assert (seats[0].thinking, seats[0].reserve) == (thought, max(0, min(reserve, turn + reserve - thought)))
    assert clocks.deadline(game) == now + turn + 7


HOURS = st.integers(0, 12)


@given(HOURS, HOURS, HOURS, HOURS, HOURS, st.booleans())
def test_an_absence_and_a_stoppage_each_stop_the_clock_and_never_twice(began, left, away, ran, stood, paused):
    seats = [Seat("A", user_id=1, stopped_from=left, stopped_until=left + away), Seat("B", user_id=2)]
    options = Options(pace=Pace.ASYNC, turn_seconds=100)
    game = Game(
        guild_id=1, channel_id=1, host=1, options=options, seats=seats, status=Status.PLAYING, state=STARTED
    )
    game.started_at, stopped, now = began, began + ran, began + ran + stood
    if paused:
        Change(game, None, stopped, SeededChance(0)).pause(Pause.ASKED)
        Change(game, None, now, SeededChance(0)).resume()
    else:
        clocks.give_back(game, stood, now)
    free = {*range(max(left, began), left + away), *range(stopped, now)}
    assert clocks.deadline(game) == began + 100 + len(free) and game.started_at <= now
