"""Showing someone how a game stands: their panel if they play in it, else the table."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.service import game_messages, views
from bot.service.game import Game
from bot.service.table import Pause, Status
from bot.ui import permissions, words
from bot.ui.components import Screen, lines, sentences
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.reply import Reply, index_in, outdated
from bot.ui.router import Routes
from bot.ui.screens import ending, lobby, panel, table
from bot.ui.screens.panel import Tab
from render.words.formats import listed
from rules.language import _
from rules.options import Option


async def table_screen(reply: Reply, game: Game) -> Screen:
    if game.state is None:
        return lobby.card(views.public(game), reply.additions)
    if game.status is Status.FINISHED:
        if own := reply.app.kind_screens.get(game.kind.key):
            return await own.ending(reply.app, views.public(game), reply.location)
        return ending.score_card(views.public(game), reply.additions)
    screen = table.standing(views.public(game, await reply.service.recent_turns(game.id)))
    return replace(screen, ping=()).after(_blocked(reply, game))


async def own_screen(
    reply: Reply,
    game: Game,
    tab: Tab = Tab.MAIN,
    page: int = 0,
    hinted: Option | None = None,
    text_only: bool | None = None,
) -> Screen:
    """`text_only` is looked up unless the caller has it."""
    at = game.seat_of(reply.user_id)
    if at is None or game.status is not Status.PLAYING:
        return await table_screen(reply, game)
    own = views.private(game, at, await reply.text_only() if text_only is None else text_only)
    screen = panel.panel(own, reply.additions, tab, page, hinted)
    if kind := reply.app.kind_screens.get(game.kind.key):
        screen = kind.panel(own, screen)
    return screen.after(_blocked(reply, game))


async def open_panel(reply: Reply, game: Game, screen: Screen | None = None, note: str | None = None) -> None:
    """As a new message, which takes the place of the turn's earlier panel."""
    answered_late = reply.answered
    await reply.send_private((screen or await own_screen(reply, game)).after(note))
    if key := _turn_key(reply, game):
        if earlier := reply.app.sender.panels.take(key):
            with suppress(discord.HTTPException):  # already dismissed
                await earlier.delete_original_response()
        # After a late answer the interaction's own message is the public one, which must not be collapsed.
        if (
            not answered_late
            and reply.interaction.response.type is discord.InteractionResponseType.channel_message
        ):
            reply.app.sender.panels.keep(key, reply.interaction)


async def update_panel(
    reply: Reply, game: Game, screen: Screen | None = None, note: str | None = None
) -> None:
    await reply.show((screen or await own_screen(reply, game)).after(note))
    if (key := _turn_key(reply, game)) and reply.on_private_message and reply.location.guild_id:
        reply.app.sender.panels.keep(key, reply.interaction)


def _turn_key(reply: Reply, game: Game) -> tuple[int, int] | None:
    turn = game.play.turn if game.turn_tag else None
    return (game.id, turn.number) if turn and turn.seat == game.seat_of(reply.user_id) else None


def missing_here(reply: Reply) -> list[str]:
    """The permissions that a game would lack in this channel."""
    if reply.location.guild_id is None:
        return []
    return permissions.missing(reply.interaction.app_permissions, reply.in_thread)


def _blocked(reply: Reply, game: Game) -> str | None:
    if game.pause is not Pause.BLOCKED:
        return None
    if reply.location.channel_id in (game.channel_id, game.thread_id) and (names := missing_here(reply)):
        return sentences("⚠️", permissions.ask_for(names), _("Then tap **Resume**."))
    return lines(
        _("⚠️ In {channel} I need {permissions}, and no AutoMod block.").format(
            channel=words.channel(game.channel_id), permissions=listed(map(_, permissions.TO_PLAY.values()))
        ),
        _("Resume there once that is mended, or in another channel to move the game."),
    )


async def show_mine(reply: Reply, game: Game) -> None:
    watching = game.is_open and game.seat_of(reply.user_id) is None
    note = _("You aren't playing in this game, so here is the table.") if watching else None
    await open_panel(reply, game, note=note)


async def show_table(reply: Reply, game: Game) -> None:
    await reply.send_private(
        await (own_screen(reply, game) if game.kind.private else table_screen(reply, game))
    )
    if game.is_open:
        await game_messages.refresh(reply.service, game.id)


async def on_my_view(reply: Reply, tap: ButtonId) -> None:
    await show_mine(reply, await reply.game(tap.subject))


async def on_table(reply: Reply, tap: ButtonId) -> None:
    await show_table(reply, await reply.game(tap.subject))


async def on_page(reply: Reply, tap: ButtonId) -> None:
    if tap.key not in list(Tab):
        raise outdated()
    game = await reply.game(tap.subject)
    await update_panel(reply, game, await own_screen(reply, game, Tab(tap.key), tap.number))


async def on_window(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    await reply.send_private(table.window(views.public(game), index_in(reply.value, len(game.seats))))


ROUTES: Routes = {
    CoreVerb.MY_VIEW: on_my_view,
    CoreVerb.TABLE: on_table,
    CoreVerb.PAGE: on_page,
    CoreVerb.WINDOW: on_window,
}
