"""Scenes of a game among people, from its lobby to its result."""

from bot.service.clocks import DAY
from bot.ui.screens.lobby import SETTINGS
from rules.dice import parse_dice
from rules.tools import TOOLS
from rules.window import Window
from tests.support.quickly import play_out
from tests.support.world import controls, ids


async def lobby(w):
    card = await w.slash(w.ana, "new", pace="async")
    await w.press(w.ana, card, "start:")  # too few
    for part in ("join:", "options:", "start:", "unseat:", "join:"):
        await w.press(w.ben, card, part)
    await w.press(w.ana, await w.press(w.ana, card, "computer:"), "hard")
    await w.press(w.ana, card, "wheels:")
    options = await w.press(w.ana, card, "options:")
    for setting in sorted(SETTINGS, key="pace".__eq__):  # An untimed pace leaves no turn length to set.
        await w.pick(w.ana, options, "options:", setting)
        (menu,) = (each for each in controls(options) if each["custom_id"].startswith("set:"))
        await w.pick(w.ana, options, "set:", menu["options"][-1]["value"])
    await w.press(w.cy, card, "join:")  # not invited
    await w.pick(w.ana, options, "invite:", w.cy)
    await w.pick(w.ana, options, "remove:", str(w.ben.id))
    await w.slash(w.ana, "games")
    await w.wait(3 * DAY)


async def tables_choice(w):
    panel = await w.follow(w.mod, await w.admin("settings"), "choice-defaults", "open_wheels")
    await w.pick(w.mod, panel, "picked_tools", "7")
    await w.follow(w.mod, panel, ":patterns.", "servers_patterns")  # It has none.
    await w.sql(
        "INSERT INTO patterns VALUES (1, ?, NULL, 1, '7', ?, 4, 4, 0)", w.guild.id, "1...." + "." * 15
    )
    await w.follow(w.mod, panel, "servers_patterns", "choice-settings")
    card = await w.slash(w.ana, "new", mode="wheels", starting_player=w.ana)
    await w.press(w.ana, card, "rated:")
    panel = await w.follow(w.ana, card, "options:", "choice:", ":objectives.")
    await w.pick(w.ana, panel, "left_out_objectives", "deep_shades")
    await w.pick(w.ana, await w.press(w.ana, panel, ":patterns."), ".pattern.", "#1")
    await w.press(w.ben, card, "join:")
    await w.press(w.ana, card, "start:")
    for person in (w.ana, w.ben):
        await w.press(person, w.dms(person)[-1], "pattern:")


async def classic_table(w):
    await w.deal(w.ana, w.ben, hints=False)
    table = w.turn_message()
    for person in (w.ben, w.cy):  # out of turn, and watching
        await w.press(person, table, "die:")
    await w.press(w.cy, await w.press(w.cy, await w.press(w.cy, table, "more:"), "window:"), "window:")
    panel = await w.press(w.ana, await w.press(w.ana, table, "die:"), "why:")
    for _layout in ("the list", "the window again"):
        panel = await w.press(w.ana, await w.press(w.ana, panel, "more:"), "list:")
    await w.take_turn()
    await w.text_only(w.ana, w.ben)
    await w.press(w.ben, await w.press(w.ben, w.turn_message(), "pass:"), ":end")
    for command in ("table", "me", "games", "replay"):
        await w.slash(w.ben, command)
    await w.ben.autocomplete(w.channel, "sagrada me", "game", "")
    await w.send_id(w.ben, table, "table:1:0:")  # only older messages have this button

    result = await play_out(w)
    explained = await w.press(w.cy, result, "credit:")
    await w.pick(w.cy, explained, "objective", "3")
    await w.ana.autocomplete(w.channel, "sagrada replay", "game", "")
    await w.slash(w.ana, "stats")
    await w.press(w.ana, await w.slash(w.ana, "history"), "result:")
    await w.press(w.ben, result, "rematch:")


async def queueing(w):
    await w.text_only(w.cy)
    await w.deal(w.ana, w.ben, w.cy)
    await w.rig(lambda state: state, pool=parse_dice("R3 R3 R3 R3 R3 R3 R3"))
    panel = await w.press(w.ben, w.turn_message(), "me:")
    for part in ("try:", "queue:", "unqueue:", "try:", "queue:"):
        await w.press(w.ben, panel, part)
    await w.press(w.cy, await w.press(w.cy, w.turn_message(), "die:"), "queue:")
    await w.take_turn()


async def tools(w):
    await w.text_only(w.ana, w.ben)
    await w.deal(w.ana, w.ben, mode="expansion", private_deck="positions")
    await w.take_turn()
    await w.take_turn()
    start = (await w.game()).state.with_mover(window=Window.parse("G2 Y5 G3" + " .." * 17), tokens=4)
    for number in (number for number, tool in TOOLS.items() if start.setup.mode in tool.modes):
        pool, track = parse_dice("R3 B1 P6"), (parse_dice("G1"),)
        await w.rig(lambda state: start, tools=(number,), pool=pool, track=track)
        panel = await w.press(w.ben, w.turn_message(), "tools:")
        for _step in range(6):  # until the tool is done with, or refused
            steps = [each for each in ids(panel, "do:") if not each.endswith(("undo", "end"))]
            if not steps or ids(panel, ":end"):
                break
            await w.tap(w.ben, panel, custom_id=steps[0])


async def wheels_with_a_computer_and_the_coach(w):
    await w.deal(w.ana, chosen=False, mode="wheels", computer="easy", patterns="free")
    patterns = await w.press(w.ana, w.latest("me:"), "me:")
    for part in ("page:", "hint:", "pattern:"):
        await w.press(w.ana, patterns, part)
    await w.press(w.ana, await w.press(w.ana, w.turn_message(), "wheel:"), "page:")
    await w.press(w.ana, await w.press(w.ana, w.turn_message(), "me:"), "hint:")
    await w.take_turn()
    result = await play_out(w)
    await w.press(w.ben, result, "review:")
    review = await w.press(w.ana, result, "review:")
    await w.send_id(w.ana, await w.press(w.ana, review, "habits:"), "catch-up:0:0:")
    await w.follow(w.ana, review, "review-turn:", ".on", "review:", "retry:", "answer:")


async def clocks_and_notices(w):
    await w.text_only(w.ana, w.ben)
    switches = await w.slash(w.ben, "preferences")
    await w.press(w.ben, switches, ":dm")
    await w.deal(w.ana, w.ben)
    await w.wait(61)  # a reminder
    while (await w.game()).running:
        await w.run_out()
    await w.wait(27 * DAY)
    await w.press(w.ana, w.latest("resume:"), "resume:")
    await w.press(w.ben, w.latest("back:"), "back:")
    await w.slash(w.ana, "pause")
    await w.slash(w.ana, "me")
    await w.wait(27 * DAY)
    await w.wait(3 * DAY)


async def time_runs_out_on_an_open_panel(w):
    await w.text_only(w.ana)
    await w.deal(w.ana, w.ben)
    await w.press(w.ana, w.turn_message(), "me:")
    await w.run_out()


async def leaving_and_ending(w):
    await w.text_only(w.ana, w.ben)
    await w.deal(w.ana, w.ben, hints=False)
    await w.pass_first_turns()
    table = w.turn_message()
    await w.press(w.ben, await w.press(w.ben, table, "more:"), "help:")
    question = await w.press(w.ben, await w.press(w.ben, table, "more:"), "leave:")
    await w.press(w.ben, question, "leave:")
    await w.slash(w.ben, "me")
    await w.slash(w.ben, "end")  # not the host
    await w.press(w.ana, await w.press(w.ana, w.turn_message(), "more:"), "pause:")
    await w.slash(w.ana, "resume")
    await w.press(w.ana, await w.slash(w.ana, "end"), "cancel:")
    await w.press(w.ana, await w.slash(w.ana, "end"), "end:")
    await w.slash(w.ana, "table", game="1")


async def slow_play_and_fair_endings(w):
    await w.text_only(w.ana, w.ben)
    await w.press(w.ben, await w.slash(w.ben, "preferences"), "digest")
    await w.deal(w.ana, w.ben, pace="async", hints=False)
    for _ in range(4):
        await w.take_turn()
    await w.press(w.ben, await w.slash(w.ben, "games"), "next:")
    await w.wait(DAY)
    away = await w.press(w.ana, await w.slash(w.ana, "preferences"), "vacation:")
    for part in ("go", "return"):
        await w.press(w.ana, away, part)
    await w.slash(w.ana, "pause")
    await w.press(w.ben, w.latest("hold:"), "hold:")
    await w.slash(w.ana, "resume")
    await w.press(w.ana, await w.slash(w.ana, "end"), "end:")
    await w.press(w.ben, w.latest("offer:"), ":no")
    await w.press(
        w.ana, await w.press(w.ana, await w.press(w.ana, w.turn_message(), "more:"), "resign:"), "resign:"
    )
