from collections.abc import Callable
from datetime import date
from functools import partial

from bot.errors import Refusal
from bot.features.daily import screens, store
from bot.features.daily import service as daily
from bot.features.daily.service import ONE_DAY, Podium
from bot.service import views
from bot.service.core import Service
from bot.service.table import Location, Status
from bot.service.views import PublicGame
from bot.ui import words
from bot.ui.components import Screen
from bot.ui.handlers import endings, server_policy, viewing
from bot.ui.hooks import SettingLine
from bot.ui.ids import ButtonId, outdated
from bot.ui.publishing.delivery import Delivery
from bot.ui.reply import Reply
from rules.language import _


async def play(reply: Reply, despite_yesterday: bool = False) -> None:
    """Deal, resume or show the result, whichever is next."""
    today = daily.today(reply.service)
    earlier = await daily.left_from_yesterday(reply.service, reply.user_id, today)
    if earlier and not despite_yesterday:
        await reply.send_private(screens.which_day(earlier, today))
        return
    game = await daily.attempt(reply.service, reply.person, reply.location, today)
    if game is None or game.status not in (Status.PLAYING, Status.FINISHED):
        await reply.send_private(screens.spent(today))
    else:
        await viewing.open_panel(reply, game)


async def ending(service: Service, game: PublicGame, location: Location) -> Screen:
    day = daily.day_of(game)
    par = await daily.par(service, day)
    streak = await daily.streak_of(service, game.host)
    placings = await daily.ranking(service, location.guild_id, day)
    return screens.ending(game, service.hooks, daily.today(service), par, streak, placings)


async def on_play(reply: Reply, tap: ButtonId) -> None:
    await play(reply, despite_yesterday=tap.key == screens.TODAY)


async def on_share(reply: Reply, tap: ButtonId) -> None:
    game = views.public(await endings.finished_game(reply, tap.subject))
    if game.kind is not daily.KIND:
        raise outdated()
    day = daily.day_of(game)
    if await reply.service.query(store.is_shared, reply.user_id, day, reply.location.guild_id or 0):
        raise Refusal(_("You have shared that window already."))
    par = await daily.par(reply.service, day)
    streak = await daily.streak_of(reply.service, reply.user_id, until=day)
    await reply.send_public(screens.share, game, reply.person, par, streak)
    await daily.mark_shared(reply.service, reply.user_id, day, reply.location.guild_id)


async def on_ranking(reply: Reply, tap: ButtonId) -> None:
    today = daily.today(reply.service)
    if not 0 < tap.number <= today.toordinal():
        raise outdated()
    day = date.fromordinal(tap.number)
    guild_id = reply.location.guild_id
    placings = await daily.ranking(reply.service, guild_id, day) if guild_id else None
    par = await daily.par(reply.service, day) if placings or day == today else None
    streak = await daily.streak_of(reply.service, reply.user_id)
    screen = screens.ranking(day, today, placings, reply.user_id, par, streak)
    await (reply.show if tap.key == screens.IN_PLACE else reply.send_private)(screen)


async def on_best_window(reply: Reply, tap: ButtonId) -> None:
    """Show a past day's best window to someone who can no longer play that deal."""
    if not 0 < tap.number < daily.today(reply.service).toordinal():
        raise outdated()
    day = date.fromordinal(tap.number)
    unfinished = await reply.service.query(store.game_of, reply.user_id, day, only_open=True)
    if unfinished:
        await reply.send_private(screens.still_playing(unfinished))
        return
    placings = await daily.ranking(reply.service, reply.actor.guild_id, day)
    par = await daily.par(reply.service, day) if placings else None
    await reply.send_private(screens.best_window(day, placings, par))


async def set_channel(reply: Reply, channel_id: int | None, off: bool) -> None:
    if off and channel_id:
        raise Refusal(_("Give `channel` or `off`, not both."))
    if off or channel_id:
        await daily.set_channel(reply.service, reply.actor.guild_id, channel_id)
    await server_policy.show_settings(reply)


async def own_stats(service: Service, user_id: int) -> Callable[[], str | None]:
    return partial(screens.in_stats, len(await service.query(store.days_finished, user_id)))


async def describe_setting(service: Service, guild_id: int) -> SettingLine:
    channel_id = await service.query(store.channel, guild_id)
    told = _("**Daily podium:** not posted")
    if channel_id:
        told = _("**Daily podium:** posted in {channel}").format(channel=words.channel(channel_id))
    return SettingLine(told, _("`/sagrada-admin daily` sets the podium's channel."), channel_id)


class PodiumDelivery(Delivery):
    slots = (Podium,)

    @property
    def can_wait(self) -> bool:
        return True

    async def run(self) -> None:
        podium = self.job.slot
        assert isinstance(podium, Podium)
        if podium.day < daily.today(self.service) - ONE_DAY:
            return  # The podium would no longer be yesterday's.
        par = await daily.par(self.service, podium.day)
        placings = await daily.ranking(self.service, self.job.subject.id, podium.day)
        channel_id = await self.service.query(store.channel, self.job.subject.id)
        screen = screens.podium(podium.day, placings, par)
        if self.standing:
            await self.edit(self.standing, screen)
        elif placings and channel_id:
            await self.show(channel_id, screen)
