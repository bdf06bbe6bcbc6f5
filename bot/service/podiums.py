"""What the end of a day leaves to do: podiums to post, and old attempts to close."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from bot.service import daily
from bot.service.clocks import HOUR
from bot.service.core import Damaged, NoSuchGame, Service
from bot.service.game import Status
from bot.store import daily as stored

GRACE = HOUR  # how long a podium waits for attempts that ran past midnight
FIRST_WAIT, LONGEST_WAIT = 10, HOUR


class Podium(NamedTuple):
    day: date
    guild_id: int
    channel_id: int
    failures: int


async def due(service: Service) -> list[Podium]:
    now, day = service.now(), daily.today(service) - daily.ONE_DAY
    async with service.reading() as db:
        found = await stored.podiums_due(db, day, now, wait_for_all=now < daily.end_of(day) + GRACE)
    return [Podium(day, *row) for row in found]


async def done(service: Service, podium: Podium) -> None:
    async with service.transaction() as db:
        await stored.clear_podium(db, podium.guild_id, podium.day)


async def retry_later(service: Service, podium: Podium) -> None:
    wait = min(LONGEST_WAIT, FIRST_WAIT * 2**podium.failures)
    async with service.transaction() as db:
        await stored.postpone_podium(db, podium.guild_id, podium.day, service.now() + wait)


async def tidy(service: Service, today: date) -> None:
    """An attempt has its own day and the next. Left longer, they would use up everyone's open games."""
    yesterday = today - daily.ONE_DAY
    async with service.transaction() as db:
        await stored.tidy(db, yesterday)
        abandoned = await stored.left_open(db, before=yesterday)
    for game_id in abandoned:
        with suppress(Damaged, NoSuchGame):
            async with service.changing(game_id) as change:
                if change.game.is_open:
                    change.game.status = Status.EXPIRED
