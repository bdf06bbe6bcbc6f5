"""Spells of a slow line, and a gateway that dies without a word."""

import asyncio
import random

from scripts.loopback.server import Discord

CALM_SECONDS, SLOW_SECONDS = 20, 5  # on average


async def change(discord: Discord, rng: random.Random) -> None:
    """Until it is cancelled."""
    line = discord.line
    while True:
        await asyncio.sleep(rng.uniform(0, 2 * CALM_SECONDS))
        if rng.random() < 1 / 3:
            discord.counts["silent gateways"] += 1
            discord.gateway.fall_silent()
            continue
        discord.counts["slow spells"] += 1
        line.round_trip, line.megabits = 0.15, 1
        await asyncio.sleep(rng.uniform(0, 2 * SLOW_SECONDS))
        line.round_trip = line.megabits = 0
