"""Solo's difficulties, and each player's bests at them."""

from enum import IntEnum

from bot.service.core import Service
from bot.store import bests
from bot.store.bests import Best


class Difficulty(IntEnum):
    """Its value is the number of tools."""

    NOVICE = 5
    APPRENTICE = 4
    ARTISAN = 3
    MASTER = 2
    ARCHITECT = 1

    @property
    def title(self) -> str:
        return self.name.title()


DEFAULT = Difficulty.NOVICE


async def bests_of(service: Service, user_id: int) -> dict[Difficulty, Best]:
    async with service.reading() as db:
        return {Difficulty(tools): best for tools, best in (await bests.load(db, user_id)).items()}
