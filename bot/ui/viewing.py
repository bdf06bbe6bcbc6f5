"""Showing someone how a game stands: their panel if they play in it, else the table."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.service import outbox
from bot.service.game import Game, Pause, Status
from bot.ui import alone, permissions, words
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, index_in, outdated
from bot.ui.screen import Screen, lines
from bot.ui.screens import lobby, panel, result, table
from bot.ui.screens.panel import Page


async def table_screen(reply: Reply, game: Game) -> Screen:
    if game.state is None:
        return lobby.card(game)
    if game.status is Status.FINISHED:
        return await alone.ending(reply, game) if game.solo else result.result(game)
    screen = table.standing(game, await reply.service.recent_turns(game.id))
    return replace(screen, ping=()).after(_blocked(reply, game))


async def own_screen(
    reply: Reply, game: Game, page: Page = Page.MAIN, leaf: int = 0, hinted: str | None = None
) -> Screen:
    at = game.seat_of(reply.user_id)
    if at is None or game.status is not Status.PLAYING:
        return await table_screen(reply, game)
    text_only = (await reply.preferences()).text_only
    screen = panel.panel(game, at, text_only, page, leaf, hinted)
    return (alone.panel(game, screen) if game.solo else screen).after(_blocked(reply, game))


async def open_panel(reply: Reply, game: Game, page: Page = Page.MAIN, note: str | None = None) -> None:
    """As a new message, which takes the place of the turn's earlier panel."""
    answered_late = reply.answered
    await reply.whisper((await own_screen(reply, game, page)).after(note))
    if key := _turn_key(reply, game):
        if earlier := reply.app.courier.panels.take(key):
            with suppress(discord.HTTPException):  # already dismissed
                await earlier.delete_original_response()
        # After a late answer the interaction's own message is the public one, which is not ours to fold.
        if (
            not answered_late
            and reply.interaction.response.type is discord.InteractionResponseType.channel_message
        ):
            reply.app.courier.panels.keep(key, reply.interaction)


async def update_panel(reply: Reply, game: Game, screen: Screen) -> None:
    await reply.show(screen)
    if (key := _turn_key(reply, game)) and reply.on_private_message and reply.place.guild_id:
        reply.app.courier.panels.keep(key, reply.interaction)


def _turn_key(reply: Reply, game: Game) -> tuple[int, int] | None:
    turn = game.play.turn if game.turn_tag else None
    return (game.id, turn.number) if turn and turn.seat == game.seat_of(reply.user_id) else None


def missing_here(reply: Reply) -> list[str]:
    return (
        permissions.missing(reply.interaction.app_permissions, reply.in_thread)
        if reply.place.guild_id
        else []
    )


def _blocked(reply: Reply, game: Game) -> str | None:
    if game.pause is not Pause.BLOCKED:
        return None
    if reply.place.channel_id in (game.channel_id, game.thread_id) and (names := missing_here(reply)):
        return f"⚠️ {permissions.ask_for(names)} Then tap **Resume**."
    needed = words.listed(list(permissions.TO_PLAY.values()))
    return lines(
        f"⚠️ In <#{game.channel_id}> I need {needed}, and no AutoMod block.",
        "Resume there once that is mended, or in another channel to move the game.",
    )


async def show_mine(reply: Reply, game: Game) -> None:
    watching = game.is_open and game.seat_of(reply.user_id) is None
    await open_panel(
        reply, game, note="You aren't playing in this game, so here is the table." if watching else None
    )


async def show_table(reply: Reply, game: Game) -> None:
    await reply.whisper(await (own_screen if game.solo else table_screen)(reply, game))
    if game.is_open:
        await outbox.refresh(reply.service, game.id)


async def on_my_view(reply: Reply, tap: ButtonId) -> None:
    await show_mine(reply, await reply.game(tap.subject))


async def on_table(reply: Reply, tap: ButtonId) -> None:
    await show_table(reply, await reply.game(tap.subject))


async def on_page(reply: Reply, tap: ButtonId) -> None:
    if tap.key not in list(Page):
        raise outdated()
    game = await reply.game(tap.subject)
    await update_panel(reply, game, await own_screen(reply, game, Page(tap.key), tap.number))


async def on_window(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    await reply.whisper(table.window(game, index_in(reply.value, len(game.seats))))


ROUTES = {"me": on_my_view, "table": on_table, "page": on_page, "window": on_window}
