"""The taps of a lobby."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.computer.levels import Level
from bot.errors import Refusal
from bot.service import lobbies, outbox, presence
from bot.service.game import Game, Options, Status
from bot.service.slots import Slot
from bot.store.messages import Placement
from bot.ui import house_rules, permissions, viewing
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, outdated
from bot.ui.screens import lobby

MOST_INVITED = 25


def fitted_to_channel(reply: Reply, options: Options) -> Options:
    """Refuses a place where no game could be posted, and does without a thread where none can open."""
    if reply.place.guild_id is None:
        raise Refusal("A table needs a server channel. Here, you can play `/sagrada solo`.")
    if names := viewing.missing_here(reply):
        raise Refusal(f"I couldn't run a game here. {permissions.ask_for(names)}")
    granted = reply.interaction.app_permissions
    can_thread = reply.app.threads and not reply.in_thread and granted.send_messages_in_threads
    return replace(options, in_thread=options.in_thread and can_thread)


async def open_lobby(
    reply: Reply, options: Options, computers: Sequence[Level], mode: str | None, pace: str | None
) -> None:
    options = fitted_to_channel(reply, await house_rules.applied(reply, options, mode, pace))
    game = await lobbies.open_lobby(reply.service, reply.person, reply.place, options, computers)
    message_id = await reply.announce(lobby.card(game))
    await outbox.remember(reply.service, game.id, Slot.LOBBY, Placement(game.channel_id, message_id))


async def _on_card(reply: Reply, tap: ButtonId) -> Game:
    """The publisher makes the card's edits, so they land in order; this tap's token makes them free."""
    game, message = await reply.game(tap.subject), reply.interaction.message
    if message and not reply.on_private_message:
        await reply.acknowledge()
        reply.app.courier.tokens.keep(message.id, reply.interaction)
        if await outbox.placement_of(reply.service, game.id, Slot.LOBBY) is None:
            await outbox.remember(reply.service, game.id, Slot.LOBBY, Placement(game.channel_id, message.id))
    return game


async def _done(reply: Reply, game: Game) -> None:
    if reply.on_private_message:
        await reply.replace(await viewing.table_screen(reply, game))


async def on_join(reply: Reply, tap: ButtonId) -> None:
    game = await _on_card(reply, tap)
    await _done(reply, await lobbies.join(reply.service, game.id, reply.person))


async def on_unseat(reply: Reply, tap: ButtonId) -> None:
    game = await _on_card(reply, tap)
    await _done(reply, await presence.leave(reply.service, game.id, reply.user_id, lobby_only=True))


async def on_start(reply: Reply, tap: ButtonId) -> None:
    game = await _on_card(reply, tap)
    await _done(
        reply, await lobbies.start(reply.service, game.id, reply.user_id, reply.moderates(game.guild_id))
    )


async def _as_host(reply: Reply, tap: ButtonId, doing: str) -> tuple[Game, bool]:
    game = await reply.game(tap.subject)
    if game.status is not Status.LOBBY:
        raise Refusal("That lobby has closed. Open another with `/sagrada new`.")
    game.require_host(reply.user_id, moderator := reply.moderates(game.guild_id), doing)
    return game, moderator


async def on_computer(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await _as_host(reply, tap, "add a computer")
    if tap.key not in list(Level):
        await reply.whisper(lobby.computer_panel(game))
        return
    game = await lobbies.add_computer(reply.service, game.id, reply.user_id, moderator, Level(tap.key))
    await reply.show(f"✅ {game.seats[-1].name} has a seat.")


async def on_options(reply: Reply, tap: ButtonId) -> None:
    game, _ = await _as_host(reply, tap, "change the options")
    if reply.value in lobby.SETTINGS:
        await reply.show(lobby.options_panel(game, reply.value))
    else:
        await reply.whisper(lobby.options_panel(game))


async def on_set(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await _as_host(reply, tap, "change the options")
    setting = lobby.SETTINGS.get(tap.key)
    values = {choice.value: value for choice, value in setting.values(game)} if setting else {}
    if reply.value not in values:
        raise outdated()
    change = {tap.key: values[reply.value]}
    game = await lobbies.set_options(reply.service, game.id, reply.user_id, moderator, **change)
    await reply.show(lobby.options_panel(game, tap.key))


async def on_invite(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await _as_host(reply, tap, "invite people")
    invited = tuple(dict.fromkeys([*game.options.invited, *map(int, reply.values)]))[-MOST_INVITED:]
    game = await lobbies.set_options(reply.service, game.id, reply.user_id, moderator, invited=invited)
    await reply.show(lobby.options_panel(game, "invite_only"))


async def on_remove(reply: Reply, tap: ButtonId) -> None:
    game, moderator = await _as_host(reply, tap, "remove a player")
    game = await lobbies.remove(reply.service, game.id, reply.user_id, moderator, reply.value)
    await reply.show(lobby.options_panel(game))


ROUTES = {
    "join": on_join,
    "unseat": on_unseat,
    "start": on_start,
    "computer": on_computer,
    "options": on_options,
    "set": on_set,
    "invite": on_invite,
    "remove": on_remove,
}
