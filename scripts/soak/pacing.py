"""How long the soak's people keep trying, and how often they tap twice."""

import random
from collections.abc import AsyncIterator, Callable

from scripts.loopback.gateway import Gateway

PATIENCE = 5  # People wait this many seconds for a form or a question, and then try again.


async def until_stuck(
    gateway: Gateway, seconds: float, progress: Callable[[], object]
) -> AsyncIterator[None]:
    """Yield whenever the bot is connected, until `progress` has stayed the same for so much of its uptime."""
    seen, moved_at = progress(), gateway.uptime
    while gateway.uptime - moved_at < seconds:
        await gateway.connected.wait()
        yield
        if seen != progress():
            seen, moved_at = progress(), gateway.uptime


def once_or_twice(rng: random.Random, chance_of_twice: float) -> range:
    return range(2 if rng.random() < chance_of_twice else 1)
