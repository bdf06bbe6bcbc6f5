"""Playing, sharing and ranking the daily window."""

from datetime import date

from bot.service import daily
from bot.service.game import Status
from bot.ui import endings, viewing
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, outdated
from bot.ui.screens import daily as screens


async def play(reply: Reply, despite_yesterday: bool = False) -> None:
    """Deal, resume or show the result, whichever is next."""
    service, today = reply.service, daily.today(reply.service)
    earlier = await daily.unfinished(service, reply.user_id, today - daily.ONE_DAY)
    if earlier and not despite_yesterday and not await daily.has_begun(service, reply.user_id, today):
        await reply.whisper(screens.which_day(earlier, today))
        return
    game = await daily.attempt(service, reply.person, reply.place, today)
    if game is None or game.status not in (Status.PLAYING, Status.FINISHED):
        await reply.whisper(screens.spent(today))
    else:
        await viewing.open_panel(reply, game)


async def on_daily(reply: Reply, tap: ButtonId) -> None:
    await play(reply, despite_yesterday=tap.key == "today")


async def on_share(reply: Reply, tap: ButtonId) -> None:
    service, game = reply.service, await endings.finished_game(reply, tap.subject)
    if not game.daily:
        raise outdated()
    day = daily.day_of(game)
    par, streak = await daily.par(service, day), await daily.streak(service, reply.user_id, day)
    await reply.announce(screens.share(game, reply.person, par, streak))


async def on_ranking(reply: Reply, tap: ButtonId) -> None:
    service, guild_id, today = reply.service, reply.place.guild_id, daily.today(reply.service)
    if not 0 < tap.number <= today.toordinal():
        raise outdated()
    day = date.fromordinal(tap.number)
    placings = await daily.ranking(service, guild_id, day) if guild_id else None
    par = await daily.par(service, day) if placings or day == today else None
    streak = await daily.streak(service, reply.user_id, today)
    screen = screens.ranking(day, today, placings, reply.user_id, par, streak)
    await (reply.show if tap.key == screens.IN_PLACE else reply.whisper)(screen)


ROUTES = {"daily": on_daily, "daily-share": on_share, "daily-ranking": on_ranking}
