"""The home screen and its doors."""

from dataclasses import dataclass

from bot.features.events.handlers.members import listings
from bot.features.events.screens.lists import Listing
from bot.features.matchmaking import store
from bot.features.matchmaking.screens import doors, quick_match
from bot.features.matchmaking.screens import home as home_screen
from bot.features.matchmaking.screens import tables as table_screens
from bot.features.matchmaking.service import queue_card, queues, tables, walkouts
from bot.features.matchmaking.service.tables import Tables
from bot.features.practice import service as practice
from bot.service import lookup, outbox, views
from bot.service.table import Options, Status
from bot.ui.handlers import lobbies, viewing
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply


@dataclass(frozen=True)
class Search:
    """A home screen that shows a search, and is edited when that is over."""

    queue_id: int
    user_id: int
    interaction_id: int  # A player may have several home screens.


async def show_home(reply: Reply, note: str | None = None) -> None:
    service, user_id, in_server = reply.service, reply.user_id, _in_server(reply)
    openings = []
    if in_server:
        openings = await _openings(reply, await _tables(reply, home_screen.MOST_IN_A_ROW, 0))
    found = home_screen.Home(
        user_id,
        in_server,
        [views.public(game) for game in await lookup.mine(service, user_id)],
        await service.query(store.wish_of, user_id),
        await service.query(store.queue_of, user_id),
        openings,
        await practice.level_of(service, user_id),
        await service.query(walkouts.end_of_wait, user_id, service.now()),
    )
    await reply.show(home_screen.home(found).after(note))
    if found.queue:
        reply.app.sender.panels.keep(Search(found.queue.id, user_id, reply.interaction.id), reply.interaction)
        if await service.query(store.queue_of, user_id) != found.queue:  # The search may be over by now.
            await outbox.redo(service, queue_card.subject(found.queue), queue_card.OffTheCard())


async def on_home(reply: Reply, tap: ButtonId) -> None:
    await show_home(reply)


async def on_tables(reply: Reply, tap: ButtonId) -> None:
    found = await _tables(reply, table_screens.MOST_TO_JOIN, table_screens.MOST_TO_WATCH)
    await reply.show(table_screens.with_people(await _openings(reply, found), found.to_watch))


async def on_new_table(reply: Reply, tap: ButtonId) -> None:
    for game in await lookup.mine(reply.service, reply.user_id):
        # A double tap, or a table of theirs that nobody has joined, needs no second one.
        if game.status is Status.LOBBY and game.location == reply.location and len(game.seats) == 1:
            await reply.send_private(await viewing.table_screen(reply, game))
            return
    await lobbies.open_lobby(reply, Options(), [], None, None)


async def on_alone(reply: Reply, tap: ButtonId) -> None:
    await reply.show(doors.alone())


async def on_real_table(reply: Reply, tap: ButtonId) -> None:
    await reply.show(doors.real_table(_in_server(reply)))


async def on_about_me(reply: Reply, tap: ButtonId) -> None:
    await reply.show(doors.about_me(_in_server(reply)))


def _in_server(reply: Reply) -> bool:
    return reply.location.guild_id is not None


async def _tables(reply: Reply, to_join: int, to_watch: int) -> Tables:
    guild_id = reply.actor.guild_id
    return await tables.find(reply.service, guild_id, reply.user_id, reply.can_see, to_join, to_watch)


async def _openings(reply: Reply, found: Tables) -> list[Listing]:
    """List what wants players: first the event that may hold the user's table, then searches, which lapse."""
    waiting = await queues.others_waiting(reply.service, reply.actor.guild_id, reply.user_id, reply.can_see)
    events, searches = await listings(reply), map(quick_match.listing, waiting)
    return [*events[:1], *searches, *events[1:], *table_screens.to_join(found.to_join)]
