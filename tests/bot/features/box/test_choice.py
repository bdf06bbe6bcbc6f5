"""The table's choice: in a lobby, as a server's defaults, and at an event."""

import pytest

from bot.features.box.service import collection
from bot.features.coach.service import reviewing
from bot.service.table import Actor
from rules import fallback
from rules.patterns import PATTERNS
from tests.support import events, moderation
from tests.support.world import ids, labels, text

NAME = "**@everyone** <@1>"


async def add_patterns(world, *names):
    for number, name in enumerate(names, 1):
        sql = "INSERT INTO patterns (guild_id, accepted, name, rows, tokens) VALUES (?, 1, ?, ?, 4)"
        await world.sql(sql, world.guild.id, name, f"{number}.... ..... ..R.. .....")


async def open_panel(world, card):
    return await world.press(world.ana, card, "options:", "choice:")


async def home_made_lobby(world, *people, **options):
    card = await world.lobby(*people, **options)
    panel = await world.tap(world.ana, await open_panel(world, card), "Patterns")
    await world.press(world.ana, panel, "servers_patterns")
    return card, panel


async def finish(world, game_id=1):
    async with world.changing(game_id) as change:
        while change.game.waiting:
            change.play_through(change.game.waiting[0], fallback.wrap_up)
    return world.latest(f"rematch:{game_id}:")


@pytest.mark.slow
async def test_the_lobby_shows_what_differs_and_the_deal_and_its_rematch_follow_it(world):
    card = await world.lobby(hints=False)
    usual, panel = text(card), await open_panel(world, card)
    assert "Only the host" in text(await world.send_id(world.ben, card, "choice:1:0:tools.everything"))
    await world.pick(world.ana, panel, "left_out_tools", "1", "4")
    assert "**Left out:** Grozing Pliers, Lathekin" in text(card)
    await world.tap(world.ana, panel, "As usual")
    assert text(card) == usual

    await world.pick(world.ana, panel, "left_out_tools", "1", "4")
    await world.pick(world.ana, panel, "picked_tools", "4", "5", "7")
    await world.pick(world.ana, await world.tap(world.ana, panel, "Objectives"), "picked_", "deep_shades")
    await world.pick(world.ana, await world.tap(world.ana, panel, "Patterns"), ".pattern.", "more")
    await world.pick(world.ana, panel, ".pattern.", "Virtus")
    assert "**Left out:** Grozing Pliers\n" in text(card) and "Virtus for everyone" in text(card)
    await world.tap(world.ana, card, "Start")
    await world.press(world.ana, await finish(world), "rematch:")
    again = world.latest("join:2:")
    await world.tap(world.ben, again, "Join")
    await world.tap(world.ana, again, "Start")
    game = await world.game(2)
    assert game.rated and game.play.tools == (4, 5, 7) and game.play.objectives[0].id == "deep_shades"
    assert {player.offers for player in game.play.players} == {(PATTERNS["Virtus"],)}


async def test_a_picked_tool_that_a_new_mode_lacks_is_said_and_not_dealt(world):
    card = await world.lobby(pace="async")
    panel = await open_panel(world, card)
    await world.pick(world.ana, panel, "picked_tools", "7")
    await world.tap(world.ana, card, "Use wheels")
    assert "**Not played in this mode:** Glazing Hammer" in text(card)
    assert "isn't played in this mode" in text(await world.pick(world.ana, panel, "picked_tools", "8"))
    await world.tap(world.ana, card, "Start")
    assert 7 not in (await world.game()).play.tools


@pytest.mark.slow
async def test_home_made_patterns_unrate_a_lobby_and_their_names_stay_text(world):
    await add_patterns(world, NAME, "Virtus")
    card, _panel = await home_made_lobby(world, hints=False)
    assert "isn't rated" in text(card) and "**Rated:** no" in text(card)
    assert "can't be rated" in text(await world.tap(world.ana, card, "Rated: off"))
    listed = text(await world.press(world.cy, await world.slash(world.cy, "play"), "tables:"))
    assert "Game 1" in listed and "rated" not in listed
    await world.tap(world.ana, card, "Start")
    await world.sql("DELETE FROM patterns")
    for person, key in ((world.ana, "pattern:#1"), (world.ben, "pattern:#2")):
        assert NAME in labels(world.dms(person)[-1])
        await world.press(person, world.dms(person)[-1], key)
    letter = world.dms(world.ana)[0]
    assert r"\*\*@" in letter.content and NAME in letter.attachments[0]["description"]
    assert not any("<@1>" in text(each) or "@everyone" in text(each) for each in world.messages())
    result = await finish(world)
    game = await world.game()
    assert not game.rated and game.play.players[1].window.pattern != PATTERNS["Virtus"]
    view = reviewing._pattern_view(game, (await world.service.frames(1))[0], 0)
    assert {each.name for each in view.offers if each.home_made} == {NAME, "Virtus"}
    await world.press(world.ana, result, "rematch:")
    assert "**Rated:** yes" in text(world.latest("join:2:"))


async def test_an_open_lobby_lets_go_of_a_pattern_that_is_removed(world):
    await add_patterns(world, "Rude")
    card, panel = await home_made_lobby(world)
    await world.pick(world.ana, panel, ".pattern.", "#1")
    assert "Rude for everyone" in text(card)
    await collection.remove(world.service, Actor(world.guild.id, world.cy.id, moderator=True), 1)
    await world.wait(1)
    assert "the same for everyone, by lot" in text(card) and "Home-made" not in text(card)
    await world.tap(world.ana, card, "Start")
    assert not any(each.home_made for player in (await world.game()).play.players for each in player.offers)


async def test_with_one_pattern_for_everyone_there_is_no_switch_for_dealing(world):
    panel = await world.tap(world.ana, await open_panel(world, await world.lobby()), "Patterns")
    assert ids(panel, "servers_patterns")
    await world.pick(world.ana, panel, ".pattern.", "Batllo")
    assert not ids(panel, "servers_patterns")


async def test_a_server_without_patterns_is_told_how_to_get_some(world):
    card = await world.lobby()
    panel = await world.tap(world.ana, await open_panel(world, card), "Patterns")
    assert "/sagrada patterns" in text(await world.press(world.ana, panel, "servers_patterns"))


@pytest.mark.slow
@pytest.mark.parametrize("lie_open", [False, True])
async def test_rivals_and_onlookers_see_a_wheel_only_if_it_lies_open(world, lie_open):
    card = await world.lobby(mode="wheels", starting_player=world.ana)
    if lie_open:
        await world.tap(world.ana, await open_panel(world, card), "Wheels lie open")
    assert ("secret dice" in text(card)) != lie_open
    await world.tap(world.ana, card, "Start")
    for person in (world.ana, world.ben):
        await world.press(person, world.dms(person)[-1], "pattern:")
    await world.prefer(world.ben, text_only=True)
    table = world.turn_message()
    seen = [table, await world.press(world.cy, table, "more:", "window:"), await world.slash(world.ben, "me")]
    assert [("Wheel: " in text(each)) for each in seen] == [lie_open] * 3


@pytest.mark.slow
async def test_a_servers_defaults_open_its_lobbies_and_unrate_none(world):
    await add_patterns(world, "Ours")
    mod = world.moderator()
    panel = await world.press(mod, await moderation.admin(world, mod, "settings"), "choice-defaults")
    await world.pick(mod, panel, "left_out_tools", "4")
    await world.press(mod, await world.tap(mod, panel, "Patterns"), "servers_patterns")
    assert "Manage Server" in text(
        await world.send_id(world.ana, await world.lobby(), "choice-defaults:0:0:")
    )
    assert "**New lobbies:**" in text(await world.tap(mod, panel, "Back"))
    casual, rated = await world.lobby(world.ana), await world.lobby(world.ben, hints=False)
    assert "Lathekin" in text(casual) and "Home-made" in text(casual)
    assert "Lathekin" in text(rated) and "**Rated:** yes" in text(rated) and "Home-made" not in text(rated)


@pytest.mark.slow
async def test_an_event_sets_it_for_all_its_tables(world):
    await add_patterns(world, "Ours")
    people = events.crowd(world, 4)
    card = await events.open_event(world, people, start=False, table_size=2)
    mod = world.mod
    editing = await world.tap(mod, await events.manage(world, card), "Edit")
    panel = await world.press(mod, editing, "event-choice")
    await world.pick(mod, panel, "picked_tools", "11")
    await world.tap(mod, panel, "Patterns")
    assert "can't be rated" in text(await world.pick(mod, panel, ".pattern.", "#1"))
    await world.tap(mod, panel, "Back")
    assert "changes the bag" in text(await world.tap(mod, panel, "Same deal"))
    await world.tap(mod, panel, "Rated")
    await world.press(mod, panel, "event-choice", ":patterns.")
    await world.pick(mod, panel, ".pattern.", "#1")
    assert "Ours for everyone" in card.content
    await world.press(mod, card, "event-start:")
    await events.settle(world)
    games = await events.games(world)
    assert [(11 in each.play.tools, each.rated) for each in games] == [(True, False)] * 2
    assert {player.offers[0].name for each in games for player in each.play.players} == {"Ours"}


@pytest.mark.slow
@pytest.mark.parametrize("for_everyone", [True, False])
async def test_an_events_card_drops_a_pattern_that_is_removed(world, for_everyone):
    await add_patterns(world, "Ours")
    card = await events.open_event(world, start=False, rated=False)
    editing = await world.tap(mod := world.mod, await events.manage(world, card), "Edit")
    panel = await world.press(mod, editing, "event-choice", ":patterns.")
    if for_everyone:
        await world.pick(mod, panel, ".pattern.", "#1")
    else:
        await world.press(mod, panel, "servers_patterns")
    assert "Home-made" in card.content and ("Ours" in card.content) == for_everyone
    await world.send_id(mod, await world.slash(mod, "patterns"), "pattern-remove:1:0:sure")
    assert "Home-made" not in card.content and "Ours" not in card.content


async def test_the_rules_say_which_expansions_are_not_played(world):
    for name in ("Passion", "life", "Glory"):
        assert "aren't played here" in text(await world.slash(world.ana, "rules", topic=name))


@pytest.mark.slow
async def test_offered_patterns_of_one_name_are_told_apart_by_their_cells(world):
    await add_patterns(world, "Twin", "Twin")
    card, _panel = await home_made_lobby(world)
    await world.tap(world.ana, card, "Start")
    twins = {label for label in labels(world.dms(world.ana)[-1]) if label.startswith("Twin")}
    assert twins == {"Twin · 1.... ..... ..R.. .....", "Twin · 2.... ..... ..R.. ....."}
