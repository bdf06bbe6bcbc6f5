"""What a game played alone adds to the screens that every game has."""

from bot.service import daily, solo
from bot.service.game import Game
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.screens import daily as daily_screens
from bot.ui.screens import solo as solo_screens


def panel(game: Game, screen: Screen) -> Screen:
    if game.play.round:
        screen = solo_screens.under_way(game, screen)
    if game.daily:
        return screen.after(daily_screens.heading(game))
    return screen if game.play.round else screen.after(solo_screens.introduction(game))


async def ending(reply: Reply, game: Game) -> Screen:
    service = reply.service
    if not game.daily:
        return solo_screens.ending(game, await solo.bests_of(service, reply.user_id))
    day, today = daily.day_of(game), daily.today(service)
    par, streak = await daily.par(service, day), await daily.streak(service, reply.user_id, today)
    placings = await daily.ranking(service, reply.place.guild_id, day)
    return daily_screens.ending(game, today, par, streak, placings)
