"""What an event posts, and what becomes of that when its channel fails."""

import io
import re
from itertools import product

import discord
import pytest
from PIL import Image

from bot.features.events.screens import card as card_screens
from bot.features.events.screens import editing, managing
from bot.features.events.service import organizing, records
from bot.features.events.service.event import (
    LONGEST_NAME,
    MOST_ROUNDS,
    Entrant,
    Entry,
    Event,
    EventTable,
    Format,
    Plan,
    Round,
    Stage,
)
from bot.features.privacy.service import forget
from bot.service import game_messages
from bot.service.table import Actor
from bot.ui import fit
from bot.ui.ids import LONGEST
from rules import fallback
from tests.support.events import crowd, event, finish, finish_round, manage, open_event, points
from tests.support.phone import SCREEN
from tests.support.world import labels, text

THREAD_NOTICE = discord.MessageType.thread_created.value


@pytest.mark.parametrize(("places", "is_said"), [([2, 1], True), ([1, 1], False)])
def test_standings_name_the_final_only_if_it_decided_something(places, is_said):
    entrants = [Entrant(n + 1, f"P{n}", "", n) for n in range(2)]
    rounds = [
        Round([EventTable([0, 1], places=[1, 2])], [], 0, over=True),
        Round([EventTable([0, 1], places=places)], [], 0, final=True, over=True),
    ]
    plan = Plan("Cup", rounds=1, final=True)
    ended = Event(
        guild_id=1,
        channel_id=1,
        organizer=1,
        plan=plan,
        stage=Stage.FINISHED,
        entrants=entrants,
        rounds=rounds,
    )
    shown = card_screens.card(ended), card_screens.podium(ended), card_screens.all_standings(ended, 1, None)
    assert ["final table decided" in screen.text for screen in shown] == [is_said] * 3
    assert [button.label for button in managing.player(ended, 1).rows[0]] == ["Round 1", "Final table"]


def test_the_largest_plan_leaves_a_margin_in_its_buttons_id_and_is_read_back_whole():
    for choices in product(Format, editing.MODES, editing.PACES):
        chosen = dict(zip(("format", "mode", "pace"), choices, strict=True))
        plan = Plan("a." * (LONGEST_NAME // 2), rounds=MOST_ROUNDS, limit=360, same_deal=True, **chosen)
        button = editing.proposal(plan, [9_999_999_999], None, event_id=99_999).rows[0][0]
        assert (
            len(str(button.target)) <= 0.95 * LONGEST
            and editing.PlanKey.parse(button.target.key).plan() == plan
        )


def entrants(count):
    return [Entrant(10**17 + n, f"Bartholomew no. {n}", f"b{n}", n) for n in range(count)]


async def block_first_table(world):
    async with world.changing() as change:
        while change.game.play.round < 2:
            change.play_through(change.game.waiting[0], fallback.simple_move)
    await game_messages.blocked(world.service, 1, "a test says so")


@pytest.mark.slow
async def test_a_table_says_whose_it_is_from_its_line_in_the_channel_to_its_ending(world):
    a, *_ = people = crowd(world, 3)
    await open_event(world, people, table_size=2, mode="wheels")
    _card, announcement, line = (
        each for each in world.public() if each.channel_id == world.channel.id and each.type != THREAD_NOTICE
    )
    game = await world.game()
    assert "round 1 of 3" in announcement.content and "Standings" in labels(announcement)
    assert line.content.startswith("[**Table 1**](") and "\n" not in line.content
    assert world.env.backend.get_channel(game.thread_id).name == "Friday · round 1 · table 1"
    assert set((await points(world)).values()) == {0}  # the bye waits for the round's end
    await finish(world, 1)
    await world.wait(0)
    ending = world.latest("replay:1:")
    assert "Rematch" not in labels(ending) and "event **+60**" in ending.content
    assert "Friday · round 1 · table 1. When all tables are done, I'll seat the next" in ending.content
    listed = text(await world.tap(a, ending, "Standings"))
    assert "**60 points**" in listed and "**30 points**" in listed and "mean" not in listed


async def test_the_standings_show_tie_breaks_for_those_level_on_points(world):
    card = await open_event(world, people := crowd(world, 4), table_size=2)
    await finish_round(world)
    listed = text(await world.tap(people[0], card, "Standings"))
    assert listed.count("rivals' mean 0.0 · mean score") == 2


async def test_a_table_gets_a_thread_though_automod_objects_to_the_events_name(world):
    world.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=200000, times=1)
    await open_event(world, crowd(world, 2))
    assert world.env.backend.get_channel((await world.game()).thread_id).name == "Sagrada · game 1"


async def test_a_move_within_the_channel_resumes_a_blocked_table(world):
    card = await open_event(world, crowd(world, 2))
    await block_first_table(world)
    await organizing.strand(world.service, 1)
    await world.tap(world.mod, await manage(world, card), "Move it here")
    await world.wait(0)
    assert (await world.game()).running and world.turn_message()


async def test_what_could_not_be_announced_is_announced_after_the_move(world):
    card = await open_event(world, crowd(world, 3), start=False, format="table")
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013, times=1)
    await world.tap(world.mod, card, "Start")
    await world.wait(0)
    await organizing.remove(world.service, Actor(world.guild.id, world.mod.id), 1, 0)
    await world.wait(0)
    assert (await event(world)).stranded_at and world.public() == [card]
    await world.tap(world.mod, await manage(world, card), "Move it here")
    assert len(world.saying("**Table 1:**")) == len(world.saying("removed")) == 1


async def test_a_card_that_was_never_posted_comes_and_a_cancelled_one_stays_deleted(world):
    made = Event(guild_id=world.guild.id, channel_id=world.channel.id, organizer=world.ana.id, plan=Plan("X"))
    made.entrants = entrants(128)
    await organizing.create(world.service, made)
    await world.wait(records.POSTING_SECONDS)
    (card,) = world.public()
    await organizing.cancel(world.service, Actor(world.guild.id, world.ana.id), 1)
    await world.wait(0)
    assert sum(each.content.count("<@1000") for each in world.public()[1:]) >= 128
    world.env.backend.delete_message(card.channel_id, card.id)
    before = world.public()
    await forget(world.service, world.ana.id)
    await world.wait(0)
    assert world.public() == before


def height(screen):
    """As estimated for a phone, which errs on the tall side."""
    told = re.sub(r"<t:\d+:F>", "Wednesday, September 30, 2027 at 10:30 PM", screen.text)
    across, down = Image.open(io.BytesIO(screen.draw().data)).size if screen.draw else (1, 0)
    assert all(fit.row_width(row) <= fit.WIDTH for row in screen.rows)
    return fit.HEADER + fit.text_height(told) + fit.rows_height(screen.rows) + down * fit.WIDTH / across


def test_the_fullest_card_fits_a_phone():
    plan = Plan("Wednesday evening Sagrada league", final=True, same_deal=True, cap=100)
    full = Event(guild_id=1, channel_id=1, organizer=1, plan=plan, stage=Stage.CHECK_IN, starts_at=1)
    full.entrants = entrants(110)
    for n, each in enumerate(full.entrants):
        each.checked_in, each.entry = True, Entry.IN if n < plan.cap else Entry.WAITING
    assert height(card_screens.card(full)) + fit.COMMAND_HEADER <= SCREEN
    done = [EventTable([n, n + 1], places=[1, 2], scores=[60, 50]) for n in range(0, 100, 2)]
    full.stage, full.rounds = Stage.RUNNING, [Round(done, [], 1)]
    running = card_screens.card(full)
    assert running.draw and height(running) + fit.COMMAND_HEADER <= SCREEN
