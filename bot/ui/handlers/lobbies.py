"""Opening a table, and the taps of its lobby."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.computer.levels import Level
from bot.errors import Refusal
from bot.service import lobbies, presence, views
from bot.service.game import Game
from bot.service.message_slots import LobbyCard
from bot.service.table import Options, Pace, Status
from bot.ui import permissions, words
from bot.ui.components import sentences
from bot.ui.handlers import server_policy, single_card, viewing
from bot.ui.hooks import NO_RIVAL_NOTE
from bot.ui.ids import ButtonId, outdated, read
from bot.ui.reply import Reply
from bot.ui.screens import lobby
from rules.language import _
from rules.modes import Mode

MOST_INVITED = 25


async def open_lobby(
    reply: Reply,
    options: Options,
    computers: Sequence[Level],
    mode: str | None,
    pace: str | None,
    opponent: discord.Member | None = None,
    rated: bool | None = None,
) -> Game:
    if rated and computers:
        raise Refusal(_("A rated game has no hints and no computers. Leave those out, or `rated`."))
    if rated is False and not (computers or options.hints):
        raise Refusal(_("Among people, a game without hints is rated. Leave out `hints` or `rated`."))
    if opponent:
        options = _challenging(reply, options, computers, opponent)
    server = await server_policy.require_allowed(reply, reply.location)
    options = replace(options, mode=Mode(mode or server.mode), pace=Pace(pace or server.pace))
    _require_playable(reply)
    has_threads = permissions.can_have_threads(reply.interaction.channel)
    may_post_in_one = reply.interaction.app_permissions.send_messages_in_threads
    options = replace(options, in_thread=server.in_thread and has_threads and may_post_in_one)
    game = await lobbies.open_lobby(reply.service, reply.person, reply.location, options, computers)
    card = await reply.send_public(lobby.card, views.public(game), reply.hooks)
    await single_card.posted(reply, game.subject, LobbyCard(), card, game, reply.service.load)
    if options.seats:
        await lobbies.start_if_full(reply.service, game.id)
    return game


def _challenging(
    reply: Reply, options: Options, computers: Sequence[Level], opponent: discord.Member
) -> Options:
    if opponent.bot or opponent.id == reply.user_id:
        raise Refusal(_("Challenge another person. To play a computer, use the `computer` option."))
    if computers or options.seats not in (None, 2):
        raise Refusal(
            _(
                "A challenge is for two. For a larger table, leave out `opponent` and invite people in "
                "**Options**."
            )
        )
    return replace(options, seats=2, challenge=True, invite_only=True, invited=(opponent.id,))


def _require_playable(reply: Reply) -> None:
    """Refuse a channel where no game could be posted."""
    if reply.location.guild_id is None:
        told = sentences(_("A table needs a server channel."), *reply.hooks.ask(NO_RIVAL_NOTE))
        raise reply.needs_server(told)
    names = viewing.missing_here(reply)
    if names:
        raise Refusal(sentences(_("I couldn't run a game here."), permissions.ask_for(names)))


async def _on_card(reply: Reply, tap: ButtonId) -> Game:
    """Return the tapped lobby, and leave the edit of its public card to the publisher."""
    game = await reply.game(tap.subject)
    if reply.public_message:
        await reply.leave_edit_to_publisher()
        if game.status is Status.LOBBY:
            card = reply.public_message._replace(channel_id=game.channel_id)
            await single_card.tapped(reply, game.subject, LobbyCard(), card)
    return game


async def _update_private_copy(reply: Reply, game: Game) -> None:
    if reply.on_private_message:
        await reply.show(await viewing.table_screen(reply, game))


async def on_join(reply: Reply, tap: ButtonId) -> None:
    game = await _on_card(reply, tap)
    await _update_private_copy(reply, await lobbies.join(reply.service, game.id, reply.person))


async def on_decline(reply: Reply, tap: ButtonId) -> None:
    game = await _on_card(reply, tap)
    await _update_private_copy(reply, await lobbies.decline(reply.service, game.id, reply.person))


async def on_rated(reply: Reply, tap: ButtonId) -> None:
    """Switch rating on or off by way of hints, since a game among people is rated if it has none."""
    game, moderator = await as_host(reply, tap, lobbies.HOST_SETS_OPTIONS)
    if tap.number and any(seat.level for seat in game.seats):
        raise Refusal(_("A game with a computer can't be rated. **Options** can remove it."))
    why_not = sentences(*reply.hooks.ask(lobbies.WHY_UNRATED, game))
    if tap.number and why_not:
        raise Refusal(sentences(why_not, _("**Options** can change that.")))
    await _on_card(reply, tap)
    game = await lobbies.set_options(reply.service, game.id, reply.user_id, moderator, hints=not tap.number)
    await _update_private_copy(reply, game)


async def on_use_wheels(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await as_host(reply, tap, lobbies.HOST_SETS_OPTIONS)
    await _on_card(reply, tap)
    game = await lobbies.set_options(reply.service, game.id, reply.user_id, moderator, mode=Mode.WHEELS)
    await _update_private_copy(reply, game)


async def on_unseat(reply: Reply, tap: ButtonId) -> None:
    game = await _on_card(reply, tap)
    game = await presence.leave(reply.service, game.id, reply.user_id, lobby_only=True)
    await _update_private_copy(reply, game)


async def on_start(reply: Reply, tap: ButtonId) -> None:
    game = await _on_card(reply, tap)
    try:
        game = await lobbies.start(reply.service, game.id, reply.user_id, reply.moderates(game.guild_id))
    except lobbies.TooFewPlayers as refusal:
        raise Refusal(sentences(words.refusal(refusal), *reply.hooks.ask(NO_RIVAL_NOTE))) from None
    await _update_private_copy(reply, game)


async def as_host(reply: Reply, tap: ButtonId, refusal: str) -> tuple[Game, bool]:
    """Return the lobby and whether the user moderates it. Refuse anyone but its host or a moderator."""
    game = await reply.game(tap.subject)
    if game.status is not Status.LOBBY:
        raise Refusal(_("That lobby has closed. Open another with `/sagrada new`."))
    moderator = reply.moderates(game.guild_id)
    game.require_host(reply.user_id, moderator, refusal)
    return game, moderator


async def on_add_computer(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await as_host(reply, tap, lobbies.HOST_ADDS_COMPUTERS)
    if tap.key not in list(Level):
        await reply.send_private(lobby.computer_panel(game.id))
        return
    game = await lobbies.add_computer(reply.service, game.id, reply.user_id, moderator, Level(tap.key))
    await reply.show(_("✅ {name} has a seat.").format(name=words.name(game, len(game.seats) - 1)))


async def on_options(reply: Reply, tap: ButtonId) -> None:
    game, _moderator = await as_host(reply, tap, lobbies.HOST_SETS_OPTIONS)
    field = tap.key or reply.value
    if field in lobby.SETTINGS:
        await reply.show(lobby.options_panel(views.public(game), reply.hooks, field))
    else:
        await reply.send_private(lobby.options_panel(views.public(game), reply.hooks))


async def on_set_option(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await as_host(reply, tap, lobbies.HOST_SETS_OPTIONS)
    setting = lobby.SETTINGS.get(tap.key)
    values = {choice.value: value for choice, value in setting.values(views.public(game))} if setting else {}
    if reply.value not in values:
        raise outdated()
    change = {tap.key: values[reply.value]}
    game = await lobbies.set_options(reply.service, game.id, reply.user_id, moderator, **change)
    await reply.show(lobby.options_panel(views.public(game), reply.hooks, tap.key))


async def on_invite(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await as_host(reply, tap, lobbies.HOST_INVITES)
    if game.options.challenge:
        raise Refusal(_("A challenge is for one person. `/sagrada new` opens a table for more."))
    if any(user.get("bot") for user in reply.data.get("resolved", {}).get("users", {}).values()):
        raise Refusal(_("Only people can be invited. **Add computer** seats a computer."))
    picked = read(reply.values, tuple[int, ...])
    invited = tuple(dict.fromkeys([*game.options.invited, *picked]))[-MOST_INVITED:]
    game = await lobbies.set_options(reply.service, game.id, reply.user_id, moderator, invited=invited)
    await reply.show(lobby.options_panel(views.public(game), reply.hooks, "invite_only"))


async def on_remove(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await as_host(reply, tap, lobbies.HOST_REMOVES)
    game = await lobbies.remove(reply.service, game.id, reply.user_id, moderator, reply.value)
    await reply.show(lobby.options_panel(views.public(game), reply.hooks))
