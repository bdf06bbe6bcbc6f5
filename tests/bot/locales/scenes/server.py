"""Scenes of a server's life: finding a game, help, game nights and the moderators' work."""

import discord

from bot.service.clocks import DAY
from bot.ui.screens.rulebook import TOPICS
from tests.support import alone, events, moderation, tabletop
from tests.support.doubts import edits_drop_kept_pictures
from tests.support.quickly import play_out
from tests.support.world import controls, ids


async def finding_a_game(w):
    await w.text_only(w.ana, w.ben, w.cy)
    await w.admin("ping", role=w.guild.create_role("7", mentionable=True))
    await w.press(w.cy, await w.slash(w.cy, "new"), "rated:")
    await w.press(w.ben, await w.slash(w.cy, "new", opponent=w.ben), "decline:")
    home = await w.slash(w.ana, "play")
    for part in ("tables:", "home:", "tables:", "wish:", "seek:", "unseek:", "seek:"):
        await w.tap(w.ana, home, custom_id=next(each for each in ids(home) if each.startswith(part)))
    await w.slash(w.ben, "play")
    await w.press(w.ben, w.latest("seek:"), "seek:")
    await w.press(w.ana, await w.slash(w.ana, "play"), "games:")
    await w.run_out(3)
    await w.press(w.ana, await w.press(w.ana, await w.slash(w.ana, "play"), "level:"), "easy")
    avoided = await w.follow(w.ana, await w.slash(w.ana, "play"), "tables:", "wish:", "avoid:")
    await w.pick(w.ana, avoided, "avoid:", w.ben)
    await w.pick(w.ana, avoided, "unavoid:", controls(avoided)[1]["options"][0]["value"])
    for parts in (("alone:",), ("real-table:", "draft-open:"), ("tables:", "table-new:")):
        await w.follow(w.mod, await w.slash(w.mod, "play"), *parts)


async def moderating(w):
    async def send(message, part, picked=None, **values):
        return await moderation.send_form(w, w.mod, message, part, picked, **values)

    await w.text_only(w.ana, w.ben, w.mod)
    await w.admin("log", channel=w.channel)
    await w.deal(w.ana, w.ben, w.mod, hints=False, mode="wheels")
    await send(await w.admin("member", member=w.ben), "mod-remove:", "1", seat=["1"], reason="1")
    await w.slash(w.ben, "me", game="1")
    pest = w.guild.add_member(w.env.create_user("77"))  # The list shows a username.
    listing = await w.admin("bars")
    await send(await w.pick(w.mod, listing, "mod-member:", pest), "mod-bar:", length=[str(DAY)], reason="2")
    await w.slash(pest, "new")
    await w.send_id(w.mod, listing, "mod-bars:0:1:")  # Only a long list has this button.
    await send(listing, "mod-lift:", controls(listing)[0]["options"][0]["value"], reason="3")

    await send(await w.press(w.mod, await play_out(w), "mod-result:"), "mod-void:", reason="4")
    await w.admin("void")
    await w.admin("events", zone="UTC")
    preview = await send(
        await w.admin("member", member=w.ana), "mod-period:", "typed", first="2026-12-31", last="2027-01-15"
    )
    await send(preview, "mod-all:", reason="5")


async def a_game_night(w):
    await w.text_only(w.ana, w.ben, w.cy)
    await w.mod.autocomplete(w.channel, "sagrada record", "date", "3/4/2026")
    await w.fill(w.mod, await w.admin("events", zone="?"), ":search", place="?")
    await w.admin("events", zone="UTC")
    await w.mod.autocomplete(w.channel, "sagrada-event new", "start", "8:00")
    asked = await w.slash(
        w.mod,
        "new",
        group="sagrada-event",
        name="7",
        start="8:00",
        rounds=2,
        table_size=2,
        round_limit=30,
        weekly=True,
    )
    await w.press(w.mod, asked, "event-new:")
    card = w.latest("event-in:")
    for person in (w.ana, w.ben, w.cy):
        await w.press(person, card, "event-in:")
    editing = await w.follow(w.mod, card, "event-manage:", "event-edit:", "event-switch:")
    await w.follow(w.mod, editing, "event-switch:", "event-choice:", "event-edit:")
    for part, menus in (
        ("event-name:", {"format": ["night"], "pace": ["live"]}),
        ("event-rounds:", {"mode": ["wheels"]}),
    ):
        form = await w.mod.click(w.handle(editing), custom_id=ids(editing, part)[0])
        await w.mod.submit_modal(form, tabletop.blanks(form) | menus)
    await w.press(w.cy, card, "event-out:")
    await w.press(w.mod, await events.manage(w, card, w.cy), "event-add:")
    await w.follow(w.mod, card, "event-start:", "event-start:")
    await events.settle(w)
    for part in ("event-mine:", "event-ranks:", "event-out:"):
        await w.press(w.ana, card, part)
    await w.slash(w.ben, "play")
    for part in ("event-extend:", "event-cancel:"):
        await w.press(w.mod, await w.press(w.mod, card, "event-manage:"), part)
    await w.press(w.mod, await w.send_id(w.mod, card, "event-reseat:1:1:"), "event-reseat:")
    await w.send_id(w.mod, card, "event-move:1:0:")
    await events.finish_round(w)
    for person in (w.ana, w.ben):  # one may have sat out
        panel = await w.pick(w.mod, await w.press(w.mod, card, "event-manage:"), "event-player:", person)
        if ids(panel, "event-correct:"):
            await w.fill(w.mod, panel, "event-correct:")
    await w.press(
        w.mod,
        await w.pick(w.mod, await w.press(w.mod, card, "event-manage:"), "event-player:", w.cy),
        "event-remove:",
    )
    await events.finish_round(w)
    listed = await w.slash(w.ana, "list", group="sagrada-event")
    await w.press(w.ana, await w.press(w.ana, listed, "event-past:"), "event-view:")
    await w.slash(w.ana, "leaderboard", period="year")
    await events.open_event(w, [w.ana, w.ben], name="8", format="table")
    await w.press(w.ana, w.latest("event-sheet:"), "event-sheet:")
    await w.press(w.ana, w.latest("event-absent:"), "event-absent:")  # It is too early.
    await w.wait(300)
    await w.press(w.ana, await w.press(w.ana, w.latest("event-absent:"), "event-absent:"), "event-absent:")
    await w.press(w.ben, w.latest("event-here:"), "event-here:")


async def self_test(w):
    first = await w.admin("self-test")
    w.bot.application.owner.id = w.mod.id
    await w.follow(w.mod, first, "test-continue:", ":yes", ":yes", ":unsure", "test-mention:")
    await w.press(w.mod, first, ":no")
    with edits_drop_kept_pictures():
        await w.admin("self-test")
    await w.send_id(w.mod, first, "test-continue:1:0:")
    w.bot.application.owner.id = 0
    await w.admin("defaults", play_in="channel")
    asked = await w.follow(w.mod, await w.admin("self-test"), "test-continue:", ":yes", ":yes", ":yes")
    await w.press(w.mod, asked, "test-mention:")
    w.env.inject_error("POST", f"/channels/{w.mod.user.dm_channel.id}/messages", status=403, code=50007)
    w.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=200000)
    await w.admin("self-test")


async def admin(w):
    await w.pick(w.mod, await w.admin("settings"), "speak:", "ru")
    await w.admin("defaults", mode="wheels", pace="async", play_in="channel")
    await w.admin("channels", remove=w.channel)
    await w.admin("channels", allow=w.guild.create_text_channel("other"))
    await w.slash(w.ana, "new")
    await w.admin("channels", anywhere=True)
    for role in w.env.backend.get_guild(w.guild.id).roles.values():
        role.permissions &= ~discord.Permissions(administrator=True, attach_files=True).value
    await w.admin("self-test")
    await w.slash(w.ana, "new")


async def forgetting(w):
    await w.text_only(w.ana, w.ben)
    await w.deal(w.ana, w.ben)
    await w.press(w.ben, await w.slash(w.ben, "forget"), "forget:")
    await w.take_turn()


async def help_rules_and_refusals(w):
    page = await w.slash(w.ana, "help")
    for topic in TOPICS:
        await w.pick(w.ana, page, "rules:", topic)
    for topic in ("Sol", "Light Shades", "Shades of Red", "Flux Brush", "?"):
        await w.slash(w.ana, "rules", topic=topic)
    await w.ana.autocomplete(w.channel, "sagrada rules", "topic", "")
    for command in ("me", "games", "replay"):
        await w.slash(w.ana, command)
    await w.slash(w.ana, "table", game="9")
    await w.send_id(w.ana, page, "?")
    for command in ("new", "stats"):
        await alone.in_dm(w, w.ana, command)
    await w.text_only(w.ana)
    await w.send_id(w.ana, page, "solo:0:5:")
