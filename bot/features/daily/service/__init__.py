"""What the daily window does when a game closes, a day ends, or someone is forgotten."""

from contextlib import suppress

from bot.features.daily import store
from bot.features.daily.service import attempts, podiums
from bot.features.daily.service.attempts import ONE_DAY
from bot.features.daily.store import Finish
from bot.features.solo.service import Outcome
from bot.service.change import Change
from bot.service.core import NoSuchGame, Service, Unreadable
from bot.service.table import Status
from bot.store.database import Connection


async def keep_attempt(change: Change) -> None:
    game, finish = change.game, None
    if game.kind is not attempts.KIND:
        return
    day = attempts.day_of(game)
    if game.status is Status.FINISHED:
        window = game.play.players[0].window
        finish = Finish(*Outcome.of(game.play.result), window.pattern.name, str(window))
        await podiums.refresh(change.db, game.host, since=day)
    await store.close(change.db, game.host, day, change.now, finish)


async def tidy(service: Service) -> None:
    """An attempt has its own day and the next. Left longer, they would use up everyone's open games."""
    yesterday = attempts.today(service) - ONE_DAY
    async with service.transaction() as db:
        await store.tidy(db, yesterday)
        await podiums.forget_before(db, yesterday)
        abandoned = await store.left_open(db, before=yesterday)
    for game_id in abandoned:
        with suppress(Unreadable, NoSuchGame):
            async with service.changing(game_id) as change:
                if change.game.is_open:
                    change.close(Status.EXPIRED)


async def forget_user(db: Connection, user_id: int) -> None:
    if day := await store.latest_day(db, user_id):
        await attempts.mark_spent(db, user_id, day)
        await podiums.refresh(db, user_id, since=day - ONE_DAY)
    await store.forget_user(db, user_id)
