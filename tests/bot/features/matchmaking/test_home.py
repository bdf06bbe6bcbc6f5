from itertools import product

import discord
import pytest

from bot.computer.levels import Level
from bot.features.matchmaking.screens import home as home_screen
from bot.features.matchmaking.store import Wish
from bot.locales import language_for
from bot.service import views
from bot.service.clocks import MINUTE
from bot.ui import fit
from rules.language import speaking
from rules.modes import Mode
from tests.bot.locales.test_catalogs import LOCALES
from tests.support.alone import in_dm
from tests.support.every_screen import crowded, seated
from tests.support.phone import SCREEN, phone
from tests.support.world import ids, is_silent, labels, text

ALWAYS = ["Quick match", "With people", "Computer: Normal", "Levels", "Play alone", "Real table", "Me"]


def hidden_channel(world, *members):
    hidden = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    shown = {member: discord.PermissionOverwrite(view_channel=True) for member in members}
    return world.guild.create_text_channel("staff", overwrites=hidden | shown)


async def test_while_nothing_waits_it_has_at_most_eight_buttons_in_the_same_places(world):
    assert labels(await world.slash(world.ana, "play")) == ALWAYS
    await world.lobby(world.ana)
    assert labels(await world.slash(world.ana, "play")) == ["My games", *ALWAYS]
    assert labels(await in_dm(world, world.ben, "play")) == ALWAYS[2:]  # The first two are disabled.


@pytest.mark.parametrize("locale", LOCALES)
def test_no_row_of_it_wraps_on_a_narrow_phone(locale):
    games = [seated(crowded(Mode.CLASSIC, players, 1)) for players in (2, 6)]
    for level in Level:
        games.append(seated(crowded(Mode.CLASSIC, 2, 1)))
        rival = next(seat for seat in games[-1].seats if seat.user_id != 1)
        rival.user_id, rival.username, rival.level = None, "", level
    waiting = [[], *([views.public(game)] * count for game in games for count in (1, 2))]
    with speaking(language_for(locale)):
        for level, mine in product(Level, waiting):
            rows = home_screen.home(home_screen.Home(1, True, mine, Wish(), None, [], level)).rows
            assert [row for row in rows if fit.row_width(row) > fit.NARROW_LABELS] == []


@pytest.mark.parametrize(
    ("door", "label", "posted"),
    [
        ("With people", "New table", "join:"),
        ("Real table", "Set up a game", "draft-members:"),
        ("Real table", "Record a game", "draft-score:"),
    ],
)
async def test_a_double_tap_behind_a_door_posts_one_card(world, door, label, posted):
    behind = await world.tap(world.ana, await world.slash(world.ana, "play"), door)
    for _ in range(2):
        await world.tap(world.ana, behind, label)
    (card,) = world.public()
    assert ids(card, posted)


async def test_it_lists_tables_to_join_and_watch_but_none_from_a_hidden_channel(world):
    dot = world.member("Dot")
    await world.start()
    await world.lobby(world.ben)
    await world.slash(world.ben, "new", opponent=world.ana)
    await world.lobby(world.ana)
    staff = hidden_channel(world, world.ana, dot)
    async with world.service.changing(4) as change:
        change.game.channel_id = staff.id
    home = await world.slash(world.cy, "play")
    assert home.is_ephemeral and labels(home) == ["Join Ben", *ALWAYS]
    assert "Join Ana" in labels(await world.slash(dot, "play"))
    assert "can't find that game" in text(await world.slash(world.cy, "table", game="4"))
    assert "Game 1" in text(await world.tap(world.cy, home, "With people")) and "Game 4" not in text(home)
    await world.tap(world.cy, home, "Join Ben")
    assert (await world.game(2)).people == [world.ben.id, world.cy.id]


async def test_one_persons_search_and_table_have_buttons_that_differ(world):
    await world.lobby(world.ana)
    await world.tap(world.ana, await world.slash(world.ana, "play"), "Quick match")
    home = await world.slash(world.ben, "play")
    assert labels(home)[:2] == ["🔎 Join Ana", "Join Ana"] and "**Play alone** has the tutorial" in text(home)


@pytest.mark.slow
async def test_what_waits_comes_first_by_deadline_and_all_fits_a_phone(world):
    rival = world.member("Maximiliane von Hohenzollern")
    await world.sql("INSERT INTO sqlite_sequence VALUES ('games', 1000)")
    for seconds in (9000, 5000, 7000):
        await world.start(world.ana, rival, pace="async", turn_seconds=seconds)
    for _ in range(2):
        await world.lobby(rival, mode="expansion", pace="untimed", hints=False)
    await world.tap(world.ana, await world.slash(world.ana, "play"), "Quick match")
    home = await world.slash(world.ana, "play")
    assert text(home).startswith("🔔 **3 games are waiting") and ids(home)[0] == "next:1002:0:"
    assert labels(home)[:2] == ["Maximilia… #1002", "My games"] and "Join #1005" in labels(home)
    assert labels(home)[-7:] == ["Stop waiting", *ALWAYS[1:]]
    assert ids(await world.press(world.ana, home, "next:"), "do:1002:")
    async with phone(world) as held:
        seen = await held.look(home)
    assert seen.height <= SCREEN - fit.COMMAND_HEADER and not seen.wraps


async def test_a_new_table_pings_the_role_at_a_bounded_rate(world):
    moderator, role = world.moderator(), world.guild.create_role("players", mentionable=True)
    quiet = {world.guild.default_role: discord.PermissionOverwrite(mention_everyone=False)}
    channel = world.guild.create_text_channel("quiet", overwrites=quiet)
    for unfit, told in (
        (world.guild.default_role, "by choice"),
        (world.guild.create_role("shy"), "@mention"),
    ):
        assert told in text(await world.slash(moderator, "ping", channel, "sagrada-admin", role=unfit))
    assert role.mention in text(await world.slash(moderator, "ping", group="sagrada-admin", role=role))
    await world.slash(world.ana, "new", opponent=world.ben)
    for person in (world.ana, world.ben):
        await world.lobby(person)
    await world.wait(30 * MINUTE)
    await world.lobby(world.cy)
    await world.wait(1)
    calls = world.saying("table was opened")
    assert [(each.ping_role_ids, each.content[-8]) for each in calls] == [([role.id], "2"), ([role.id], "4")]
    assert not any(discord.MessageFlags._from_value(each.flags).suppress_notifications for each in calls)
    assert not is_silent(world.saying("you were challenged")[0])
