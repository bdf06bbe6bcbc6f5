"""A server with very many results: filling it, and redoing its ratings."""

import random
import time
from pathlib import Path

from bot.features.rankings.model import Finisher, GameResult, Parts, StoredWindow
from bot.features.rankings.service import amendments, ledger, ratings
from bot.service.table import Actor
from rules.objectives import PUBLIC_OBJECTIVES
from rules.window import Window
from scripts.loopback.stored import service_on

GUILD, REGULAR, MEMBERS = 1 << 50, 1 << 51, 5000  # The first two are ids.
BATCH = 1000
FIRST_PLAYED = 1.6e9
WINDOW = Window.parse(".. G4 R2 Y5 P6 R3 B1 .. G1 Y2 P5 G6 .. P6 R3 B4 Y3 G4 B2 G4")
STORED = StoredWindow.of(WINDOW, [card.id for card in PUBLIC_OBJECTIVES[:3]], "private_red")


def invent(rng: random.Random, played_at: float) -> GameResult:
    """Invent a rated game of 2 to 6. The regular is in every one, which is the worst case for stats."""
    users = [REGULAR, *rng.sample(range(2, MEMBERS + 1), rng.randint(1, 5))]
    rng.shuffle(users)
    finishers = []
    for place, user_id in enumerate(users, 1):
        parts = Parts((10, 12, 8), 30 - 3 * place, rng.randint(0, 2), 1)
        finishers.append(
            Finisher(user_id, f"Member {user_id}", "", place, False, parts.total or 0, parts, STORED)
        )
    return GameResult(guild_id=GUILD, played_at=played_at, online=False, rated=True, finishers=finishers)


async def fill(path: Path, count: int) -> None:
    """Enter results that are evenly spread from `FIRST_PLAYED` until now."""
    rng, gap = random.Random(1), (time.time() - FIRST_PLAYED) / count
    async with service_on(path) as service:
        for start in range(0, count, BATCH):
            numbers = range(start, min(start + BATCH, count))
            async with service.transaction() as db:
                await ledger.enter_all(db, GUILD, [invent(rng, FIRST_PLAYED + gap * n) for n in numbers])
        await ratings.catch_up(service.database)


async def redo_ratings(path: Path) -> tuple[float, float]:
    """Delete the oldest result. Return the seconds until the ratings are right again, and their CPU time."""
    async with service_on(path) as service:
        began, used = time.perf_counter(), time.process_time()
        await amendments.delete(service, Actor(GUILD, 0, moderator=True), 0, 1)
        await ratings.catch_up(service.database)
        return time.perf_counter() - began, time.process_time() - used
