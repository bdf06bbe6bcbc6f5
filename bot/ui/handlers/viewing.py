"""Showing someone how a game stands: their panel if they play in it, else the table."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.service import game_messages, game_timer, preferences, views
from bot.service.game import Game
from bot.service.table import Pause, Status
from bot.service.views import PrivateGame
from bot.ui import permissions, words
from bot.ui.components import Screen, Tapped, Urgency, lines, sentences
from bot.ui.ids import ButtonId, index_in, read
from bot.ui.publishing.sender import PanelKey
from bot.ui.reply import Reply
from bot.ui.screens import frame, panel, table
from bot.ui.screens.buttons import Tab
from render import backdrop
from render.words.formats import listed
from rules.events import Played
from rules.language import _
from rules.views import seat_view


async def table_screen(reply: Reply, game: Game) -> Screen:
    if game.state is None:
        return reply.screens_of(game).lobby_card(views.public(game), reply.hooks)
    if game.status is Status.FINISHED:
        return await reply.screens_of(game).result(reply.service, views.public(game), reply.location)
    screen = table.standing(views.public(game, await reply.service.recent_turns(game.id)))
    return replace(screen, ping=(), urgency=Urgency.OTHER).after(_blocked(reply, game))


def as_player(reply: Reply, game: Game, recent: Sequence[Played] = ()) -> PrivateGame | None:
    at = game.seat_of(reply.user_id)
    if at is None or game.status is not Status.PLAYING:
        return None
    own = views.private(game, at, reply.preferences.text_only, recent)
    return own._replace(under_table=_is_under_table(reply, game))


def _is_under_table(reply: Reply, game: Game) -> bool:
    """Tell whether the table's picture stands above the panel. A panel with its own picture keeps that."""
    tapped = reply.interaction.message
    if tapped and any(each.filename.startswith(backdrop.STEM) for each in tapped.attachments):
        return False
    return reply.location.channel_id == game.room_id and not (game.kind.private or game.pause)


async def own_screen(reply: Reply, game: Game, tab: Tab = Tab.MAIN, page: int | None = None) -> Screen:
    recent: list[Played] = []
    if game.kind.private and len(game.seats) > 1:  # No turn message will tell of its computers' moves.
        if game.seat_of(reply.user_id) not in game.waiting:  # Patterns are chosen at the same time.
            game = await game_timer.let_computers_play(reply.service, game)
        recent = await reply.service.recent_turns(game.id)
    own = as_player(reply, game, recent)
    if own is None:
        return await table_screen(reply, game)
    screen = reply.screens_of(game).panel(own, panel.panel(own, reply.hooks, tab, page))
    return screen.after(_blocked(reply, game))


async def open_panel(reply: Reply, game: Game, screen: Screen | None = None, note: str | None = None) -> None:
    """Send the player's panel as a new message, and delete their earlier one."""
    sender = reply.app.sender
    async with game_messages.sending_panel(reply.service, game, reply.user_id):
        await reply.send_private(await _panel(reply, game, screen, note), replaceable=True)
    key = _panel_key(reply, game)
    if key:
        for earlier in {key, key._replace(turn=None)}:
            await sender.delete_panel(earlier)
        if reply.responder.sent_a_message:
            sender.panels.keep(key, reply.interaction)


async def update_panel(
    reply: Reply, game: Game, screen: Screen | None = None, note: str | None = None
) -> None:
    if not reply.on_private_message:
        await open_panel(reply, game, screen, note)
        return
    async with game_messages.sending_panel(reply.service, game, reply.user_id):
        screen = await _panel(reply, game, screen, note)
        if panel.ends_turn(screen):
            screen = replace(screen, tapped=_tapped(reply))
        await reply.show(screen, replaceable=True)
    key = _panel_key(reply, game)
    if key:
        reply.app.sender.panels.take(key._replace(turn=None))
        reply.app.sender.panels.keep(key, reply.interaction)


def _tapped(reply: Reply) -> Tapped | None:
    """Return the place of the tapped button, unless End turn can't come under it.

    End turn is never first in its row. In the last row, the order of the buttons keeps it clear.
    """
    message = reply.interaction.message
    assert message
    for number, row in enumerate(message.components[:-1]):
        others = row.children[1:] if isinstance(row, discord.ActionRow) else []
        if any(each.custom_id == reply.data.get("custom_id") for each in others):
            return Tapped(message.content, number)
    return None


async def _panel(reply: Reply, game: Game, screen: Screen | None, note: str | None) -> Screen:
    screen = (screen or await own_screen(reply, game)).after(note)
    if game.seat_of(reply.user_id) in game.waiting:
        return replace(screen, urgency=Urgency.MOVERS_PANEL)
    return screen


def _panel_key(reply: Reply, game: Game) -> PanelKey | None:
    """Return the key by which a panel is deleted later. A private game's or a DM's panel is kept."""
    at = game.seat_of(reply.user_id)
    if at is None or game.kind.private or not reply.location.guild_id or game.status is not Status.PLAYING:
        return None
    turn = game.play.turn
    return PanelKey(game.id, reply.user_id, turn.number if turn and turn.seat == at else None)


def missing_here(reply: Reply) -> list[str]:
    """Return the names of the permissions that a game would lack in this channel."""
    if reply.location.guild_id is None:
        return []
    return permissions.missing(reply.interaction.app_permissions, reply.interaction.channel)


def _blocked(reply: Reply, game: Game) -> str | None:
    if game.pause is not Pause.BLOCKED:
        return None
    names = missing_here(reply)
    if names and reply.location.channel_id in (game.channel_id, game.thread_id):
        return sentences("⚠️", permissions.ask_for(names), _("Then tap **Resume**."))
    needed = permissions.needed_in(reply.interaction.client.get_channel(game.channel_id))
    return lines(
        _("⚠️ In {channel} I need {permissions}, and no AutoMod block.").format(
            channel=words.channel(game.channel_id), permissions=listed(map(_, needed.values()))
        ),
        _("Resume there once that is mended, or in another channel to move the game."),
    )


async def on_my_view(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    watching = game.is_open and game.seat_of(reply.user_id) is None
    note = _("You aren't playing in this game, so here is the table.") if watching else None
    await open_panel(reply, game, note=note)


async def on_table(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    make_screen = own_screen if game.kind.private else table_screen
    await reply.send_private(await make_screen(reply, game))
    if game.is_open:
        await game_messages.refresh(reply.service, game.id)


async def on_page(reply: Reply, tap: ButtonId) -> None:
    tab = read(tap.key, Tab)
    game = await reply.game(tap.subject)
    await update_panel(reply, game, await own_screen(reply, game, tab, tap.number))


async def on_more(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    at = game.seat_of(reply.user_id)
    secret = None if at is None else frame.secret(seat_view(game.play, at))
    moderator = reply.moderates(game.guild_id)
    await reply.send_private(
        table.more(views.public(game), reply.hooks, reply.user_id, moderator, secret, reply.preferences)
    )


async def on_list_cells(reply: Reply, tap: ButtonId) -> None:
    """Switch between the window of buttons and the list of cells, and show the panel in the new way."""
    game = await reply.game(tap.subject)
    chosen = await preferences.change(reply.service, reply.user_id, cell_list=bool(tap.number))
    with reply.app.sender.addressing(reply.language, chosen, reply.location.guild_id):
        await update_panel(reply, game)


async def on_window(reply: Reply, tap: ButtonId) -> None:
    """Show the window of the seat in the key, or else the mover's."""
    game = views.public(await reply.game(tap.subject))
    at = index_in(tap.key or game.view.mover or 0, len(game.seats))
    screen = table.window(game, at, reply.preferences.text_only)
    await (reply.show if tap.key else reply.send_private)(screen)
