"""Which levels a player has won, and which are open to them."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.errors import Refusal
from bot.features.campaign import store
from bot.features.campaign.service.goals import STARS
from bot.features.campaign.service.levels import LEVELS, CampaignLevel
from bot.features.campaign.store import Record
from bot.service.core import Service
from rules.language import _
from rules.window import Window

MOST_SKIPPED = 2  # levels that were tried and not won
SHARE_SECONDS = 60  # between shares


class Progress(NamedTuple):
    records: Mapping[str, Record]  # of today's levels; those of retired ones stay in the store

    def stars_of(self, level: CampaignLevel) -> int:
        return self.records[level.id].stars if level.id in self.records else 0

    def window_of(self, level: CampaignLevel) -> Window | None:
        return Window.parse(self.records[level.id].dice) if self.stars_of(level) else None

    @property
    def stars(self) -> int:
        return sum(record.stars for record in self.records.values())

    @property
    def won(self) -> int:
        return sum(bool(record.stars) for record in self.records.values())

    @property
    def last_played(self) -> float:
        return max((record.played_at for record in self.records.values()), default=0)

    @property
    def open_levels(self) -> list[CampaignLevel]:
        """Each one that was played, and the one after it. So a level that is added later shuts nothing."""
        found, skipped, reached = [], 0, True
        for level in LEVELS.values():
            played = level.id in self.records
            if played or (reached and skipped <= MOST_SKIPPED):
                found.append(level)
            reached, skipped = played, skipped + (played and not self.stars_of(level))
        return found

    @property
    def next_level(self) -> CampaignLevel | None:
        """From the latest one played onward, the first that is dark, or else the first that lacks a star."""
        levels = self.open_levels
        latest = max(self.records, key=lambda level_id: self.records[level_id].played_at, default=None)
        at = next((at for at, level in enumerate(levels) if level.id == latest), 0)
        onward = [level for level in levels[at:] + levels[:at] if self.stars_of(level) < STARS]
        return min(onward, key=lambda level: bool(self.stars_of(level)), default=None)


async def of(service: Service, user_id: int) -> Progress:
    async with service.reading() as db:
        records = await store.records(db, user_id)
    return Progress({level_id: record for level_id, record in records.items() if level_id in LEVELS})


async def note_sharing(service: Service, user_id: int) -> None:
    async with service.transaction() as db:
        if 0 <= service.now() - await store.shared_at(db, user_id) < SHARE_SECONDS:
            raise Refusal(_("You have just shared your cathedral. You can share it again in a minute."))
        await store.keep_shared_at(db, user_id, service.now())
