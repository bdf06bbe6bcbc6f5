import discord
import pytest

from bot.service.clocks import DAY, HOUR
from bot.service.table import Status
from tests.support import events
from tests.support.moderation import admin, bar, forget, open_log, send_form
from tests.support.quickly import play_out
from tests.support.world import controls, ids, labels, text

BARRED = "A moderator has barred you"


async def seek(world, person):
    return await world.tap(person, await world.slash(person, "play"), "Quick match")


@pytest.mark.slow
async def test_a_bar_shuts_every_door_to_a_table_and_no_game_under_way(world):
    ana, ben, cy = world.ana, world.ben, world.cy
    await world.start(ana, ben, pace="async")
    lobby, challenge = await world.lobby(ben, cy), await world.slash(ana, "new", opponent=ben)
    await seek(world, ben)
    queue = world.latest("seek:")

    panel = await bar(world, world.moderator(), ben, reason="**Spam** @everyone")
    assert "is barred for good" in text(panel) and ids(panel, "mod-remove:")
    assert (await world.game(2)).people == [cy.id] and queue not in world.public()
    await seek(world, cy)
    result = await play_out(world)
    refusals = [
        await world.slash(ben, "new"),
        await world.slash(ben, "new", opponent=cy),
        await world.tap(ben, lobby, "Join"),
        await world.tap(ben, challenge, "Accept"),
        await seek(world, ben),
        await world.tap(ben, world.latest("seek:"), "Join"),
        await world.tap(ben, result, "Rematch"),
    ]
    await world.tap(ana, result, "Rematch")
    refusals.append(await world.tap(ben, result, "Rematch"))
    for refusal in refusals:
        assert refusal.is_ephemeral and BARRED in text(refusal)
        assert "\\*\\*Spam\\*\\* @\u200beveryone" in text(refusal)
    assert "is barred" in text(await world.slash(cy, "new", opponent=ben))
    assert "is barred" in text(await world.pick(cy, await world.tap(cy, lobby, "Options"), "invite:", ben))
    assert await world.sql("SELECT game_id FROM players WHERE user_id = ? AND seated", ben.id) == [(1,)]
    assert ids(await world.slash(ben, "solo"), "pattern:")


@pytest.mark.slow
async def test_a_bar_shuts_every_door_to_an_event(world):
    ana, ben, cy = world.ana, world.ben, world.cy
    options = {"format": "league", "rounds": 1, "table_size": 3, "seasons": True}
    await events.open_event(world, [ana, ben, cy], name="League", **options)
    card = await events.open_event(world, [ana, ben], start=False)
    await bar(world, world.mod, ben)
    await events.settle(world)
    assert BARRED in text(await world.press(ben, card, "event-in:"))
    assert "barred" in text(await world.press(world.mod, await events.manage(world, card, ben), "event-add:"))
    assert (await world.game()).running
    await events.finish_round(world)
    night, next_season = await events.event(world, 2), await events.event(world, 3)
    assert night.users(night.signed_up) == [ana.id]
    assert set(next_season.users(next_season.signed_up)) == {ana.id, cy.id}


async def test_a_bar_holds_in_its_own_server_and_for_its_time(world):
    await bar(world, world.moderator(), world.ben, HOUR)
    other = world.env.create_guild()
    await world.env.settle()
    abroad = other.add_member(world.ben.user)
    assert "Join" in labels(await world.slash(abroad, "new", other.create_text_channel("games")))
    await world.wait(HOUR - 1)
    assert f"<t:{round(world.now) + 1}:R>" in text(await world.slash(world.ben, "new"))
    await world.wait(1)
    assert "Join" in labels(await world.slash(world.ben, "new"))
    assert not await world.sql("SELECT * FROM bars")


async def test_being_forgotten_lifts_no_bar_and_a_moderator_still_can(world):
    moderator, ben = world.moderator(), world.ben
    logged = await open_log(world, moderator)
    await bar(world, moderator, ben, DAY, "Ben was rude")
    await forget(world, ben)
    stored = str(await world.sql("SELECT * FROM bars"))
    assert not any(part in stored for part in (str(ben.id), "Ben", ben.user.name))
    assert BARRED in text(await world.slash(ben, "new")) and "Join" in labels(
        await world.slash(world.cy, "new")
    )
    assert "Former player is barred until" in text(await admin(world, moderator, "bars"))

    await bar(world, moderator, ben, reason="Again")
    listing = await admin(world, moderator, "bars")
    (only,) = controls(listing)[0]["options"]
    await send_form(world, moderator, listing, "mod-lift:", only["value"], reason="Said sorry")
    assert "Nobody is barred" in text(listing) and "Join" in labels(await world.slash(ben, "new"))
    assert logged() == [
        f"🛡️ <@{moderator.id}> barred <@{ben.id}> until <t:{round(world.now + DAY)}:f>.\nReason: Ben was rude",
        f"🛡️ <@{moderator.id}> barred <@{ben.id}> for good.\nReason: Again",
        f"🛡️ <@{moderator.id}> lifted the bar on <@{ben.id}>.\nReason: Said sorry",
    ]
    assert not await world.sql("SELECT * FROM log_entries")


async def test_it_takes_a_manager_a_reason_and_someone_else(world):
    moderator, other = world.moderator(), world.moderator("Other")
    assert "needs a reason" in text(await bar(world, moderator, world.ben, reason="  "))
    panel = await bar(world, moderator, other)
    own = await admin(world, other, "member", member=other)
    assert not ids(own, "mod-lift") and not ids(own, "mod-bar")
    for custom_id in (ids(panel, "mod-lift")[0], ids(panel, "mod-bar")[0]):
        assert "another moderator" in text(await world.send_id(other, own, custom_id))
    role = world.guild.create_role("helpers", permissions=discord.Permissions(manage_messages=True))
    helper = world.member("Helper", roles=[role])
    card = await world.lobby(world.ana)
    for custom_id in [*ids(panel), "mod-bars:0:0:", "mod-member:0:0:5"]:
        assert "Manage Server" in text(await world.send_id(helper, card, custom_id))
    assert len(await world.sql("SELECT * FROM bars")) == 1 and (await world.game()).status is Status.LOBBY


async def test_the_log_says_who_stopped_it(world):
    moderator = world.moderator()
    logged = await open_log(world, moderator)
    assert "**Moderators' log:** none" in text(await admin(world, moderator, "log", off=True))
    await bar(world, moderator, world.ben)
    assert logged() == [f"🛡️ <@{moderator.id}> stopped the log in this channel."]
