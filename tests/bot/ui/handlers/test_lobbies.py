import discord
import pytest

from bot.service.table import Pace, Status
from rules.modes import Deck, Mode
from tests.support.world import World, ids, labels, text


async def test_a_double_tap_on_join_takes_one_seat(world):
    card = await world.lobby()
    assert "already have a seat" in (await world.tap(world.ben, card, "Join")).content
    assert (await world.game()).people == [world.ana.id, world.ben.id]


async def test_only_the_host_starts_and_not_alone(world):
    card = await world.lobby(world.ana)
    assert "It takes two" in (await world.tap(world.ana, card, "Start")).content
    await world.tap(world.ben, card, "Join")
    assert "Only the host" in (await world.tap(world.ben, card, "Start")).content
    assert "Only the host" in (await world.tap(world.ben, card, "Options")).content
    assert (await world.game()).status is Status.LOBBY


async def test_the_hosts_role_passes_on_and_an_empty_lobby_closes(world):
    card = await world.lobby()
    await world.tap(world.ana, card, "Leave")
    assert "Ben · host" in card.content and "Ana" not in card.content
    await world.tap(world.ben, card, "Leave")
    assert "called off" in card.content and not card.components


@pytest.mark.slow
async def test_the_commands_options_reach_the_deal(world):
    options = {"mode": "expansion", "private_deck": "positions", "patterns": "free", "hints": False}
    await world.start(starting_player=world.ben, patterns_chosen=False, **options)
    game = await world.game()
    setup = game.state.setup
    assert (setup.mode, setup.private_deck, game.state.starter, game.rated) == (
        Mode.EXPANSION,
        Deck.POSITIONS,
        1,
        True,
    )
    (letter,), seen = world.dms(world.ana), set()
    for _ in range(9):
        seen |= set(ids(letter, "pattern:"))
        await world.tap(world.ana, letter, custom_id=ids(letter, "page:")[-1])
    assert len(seen) == 36 and "Hint" not in labels(letter)


async def test_the_options_panel(world):
    card = await world.lobby()
    panel = await world.tap(world.ana, card, "Options")
    for field, value in (("pace", "async"), ("turn_seconds", "3600"), ("invite_only", "yes")):
        await world.pick(world.ana, panel, "options:", field)
        await world.pick(world.ana, panel, "set:", value)
    assert (await world.game()).options.pace is Pace.ASYNC
    assert "1 h a turn and 2 d in reserve" in text(card) and "halves the turns" in text(card)
    assert "invite-only" in (await world.tap(world.cy, card, "Join")).content
    await world.pick(world.ana, panel, "invite:", world.cy)
    assert world.public()[-1].ping_user_ids == [world.cy.id]
    await world.tap(world.cy, card, "Join")
    await world.pick(world.ana, panel, "remove:", str(world.ben.id))
    assert (await world.game()).people == [world.ana.id, world.cy.id]


async def test_a_full_table_of_six_mixes_the_deck_and_says_so(world):
    card = await world.lobby(computer="easy", computers=3)
    assert "halves the turns" in text(card) and "a color each" in text(card)
    await world.tap(world.ana, await world.tap(world.ana, card, "Add computer"), "Hard")
    assert "Hard Bot" in card.content and "can't share five color cards" in text(card)
    assert "seats are taken" in (await world.send_id(world.cy, card, "join:1:0:")).content


async def test_an_idle_lobby_blocks_nobody_and_expires_with_notice(world):
    card = await world.lobby(world.ana)
    await world.wait(3000)
    await world.lobby(world.ana, world.ben)
    await world.wait(601)
    assert "expired" in card.content and "game 1 has expired" in world.public()[-1].content
    assert (await world.game(2)).status is Status.LOBBY


@pytest.mark.slow
async def test_a_game_that_i_have_left_gives_way_to_my_next(world):
    await world.start()
    await world.leave(world.ana)
    await world.start(world.cy, world.ana)
    assert "after Cy" in (await world.slash(world.ana, "me")).content


async def test_a_moderator_can_end_a_game_and_is_asked_first(world):
    await world.lobby()
    assert "Only the host" in (await world.slash(world.ben, "end")).content
    moderator = world.moderator()
    question = await world.slash(moderator, "end")
    assert (await world.game()).is_open
    await world.tap(moderator, question, "End game")
    assert (await world.game()).status is Status.ENDED


async def test_a_channel_without_permission_is_refused_by_name(world):
    denied = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.guild.create_text_channel("quiet", overwrites=denied)
    for role in world.env.backend.get_guild(world.guild.id).roles.values():
        role.permissions &= ~discord.Permissions(administrator=True, attach_files=True).value
    assert "**Attach Files**" in (await world.slash(world.ana, "new", channel)).content


async def test_another_servers_game_is_out_of_reach(world):
    await world.lobby()
    guild = world.env.create_guild("Elsewhere")
    stranger, channel = world.member("Dee", guild), guild.create_text_channel("games")
    await world.env.settle()
    assert "can't find that game" in (await world.slash(stranger, "table", channel, game="1")).content


async def test_the_limits_on_open_games(tmp_path):
    async with World(tmp_path / "games.db", games_per_user=1, games_per_server=2) as world:
        card = await world.lobby(world.ana)
        assert "You are in 1 open game," in (await world.slash(world.ana, "new")).content
        await world.lobby(world.ben)
        assert "most allowed" in (await world.tap(world.ben, card, "Join")).content
        assert "This server has 2" in (await world.slash(world.cy, "new")).content


async def test_the_limit_on_taps(tmp_path):
    async with World(tmp_path / "games.db", taps_per_second=1) as world:
        answers = [(await world.slash(world.ana, "help")).content for _ in range(4)]
        assert ["Easy there" in answer for answer in answers] == [False, False, False, True]
        assert "Easy there" not in (await world.slash(world.ben, "help")).content
        await world.wait(1)
        assert "Easy there" not in (await world.slash(world.ana, "help")).content


async def test_the_rated_option_switches_hints_off_and_refuses_what_contradicts_it(world):
    assert "no computers" in (await world.slash(world.ana, "new", rated=True, computer="easy")).content
    assert "without hints is rated" in (await world.slash(world.ana, "new", rated=False, hints=False)).content
    assert not world.public()
    assert "Rated: off" in labels(await world.lobby(rated=False))
    await world.start(rated=True)
    assert (await world.game(2)).rated
