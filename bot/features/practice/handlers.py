from collections.abc import Callable
from functools import partial

from bot.computer.levels import Level
from bot.features.practice import screens, service, store
from bot.service.core import Service
from bot.service.table import Location
from bot.service.views import PublicGame
from bot.ui.components import Screen
from bot.ui.handlers import viewing
from bot.ui.ids import ButtonId, read
from bot.ui.reply import Reply


async def on_play(reply: Reply, tap: ButtonId) -> None:
    game = await service.start(reply.service, reply.person, reply.location, read(tap.key, Level))
    await viewing.open_panel(reply, game)


async def on_level(reply: Reply, tap: ButtonId) -> None:
    await reply.show(screens.levels(await service.level_of(reply.service, reply.user_id), reply.hooks))


async def ending(games: Service, game: PublicGame, location: Location) -> Screen:
    return screens.ending(game, games.hooks)


async def own_stats(games: Service, user_id: int) -> Callable[[], str | None]:
    return partial(screens.in_stats, *await games.query(store.tally, service.KIND.key, user_id))
