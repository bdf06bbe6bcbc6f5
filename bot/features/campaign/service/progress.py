"""Which levels a player has won, and which are open to them."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.errors import Refusal
from bot.features.campaign import store
from bot.features.campaign.service.goals import STARS
from bot.features.campaign.service.levels import LEVELS, CampaignLevel
from bot.features.campaign.store import LevelBest
from bot.service.core import Service
from rules.language import _
from rules.window import Window

MOST_SKIPPED = 2  # A level is skipped if it was tried and not won.
SECONDS_BETWEEN_SHARES = 60


class CampaignProgress(NamedTuple):
    bests: Mapping[str, LevelBest]  # Those of retired levels are left out, but stay in the store.

    def stars_of(self, level: CampaignLevel) -> int:
        return self.bests[level.id].stars if level.id in self.bests else 0

    def window_of(self, level: CampaignLevel) -> Window | None:
        return Window.parse(self.bests[level.id].dice) if self.stars_of(level) else None

    @property
    def stars(self) -> int:
        return sum(best.stars for best in self.bests.values())

    @property
    def won(self) -> int:
        return sum(1 for best in self.bests.values() if best.stars)

    @property
    def last_played(self) -> float:
        return max((best.played_at for best in self.bests.values()), default=0)

    @property
    def open_levels(self) -> list[CampaignLevel]:
        """Return each level that was played and the one after it, so that a new level shuts nothing."""
        found = []
        skipped = 0
        reached = True
        for level in LEVELS.values():
            played = level.id in self.bests
            if played or (reached and skipped <= MOST_SKIPPED):
                found.append(level)
            if played and not self.stars_of(level):
                skipped += 1
            reached = played
        return found

    @property
    def next_level(self) -> CampaignLevel | None:
        """Return the first unwon level from the latest one played, or else the first that lacks a star."""
        levels = self.open_levels
        latest = max(self.bests, key=lambda level_id: self.bests[level_id].played_at, default=None)
        at = next((at for at, level in enumerate(levels) if level.id == latest), 0)
        onward = [level for level in levels[at:] + levels[:at] if self.stars_of(level) < STARS]
        return min(onward, key=lambda level: bool(self.stars_of(level)), default=None)


async def of(service: Service, user_id: int) -> CampaignProgress:
    bests = await service.query(store.bests, user_id)
    return CampaignProgress({level_id: best for level_id, best in bests.items() if level_id in LEVELS})


async def note_sharing(service: Service, user_id: int) -> None:
    async with service.transaction() as db:
        if not await store.note_sharing(db, user_id, service.now(), SECONDS_BETWEEN_SHARES):
            raise Refusal(_("You have just shared your cathedral. You can share it again in a minute."))
