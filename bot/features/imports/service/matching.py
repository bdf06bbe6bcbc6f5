"""Which of a file's plays the server has already. A play is known by its day, its people and its source's id.

Each stored result stands for one play at most, and the most similar play claims it first.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from datetime import date, timedelta
from itertools import islice, permutations
from typing import NamedTuple

from bot.features.imports.model import Play, folded, unpacked
from bot.features.imports.service import entering
from bot.features.imports.service.pending import Comparison, Difference, Pending
from bot.features.imports.service.plays import BATCH
from bot.features.rankings.model import GameResult
from bot.features.rankings.service import batches, results
from bot.service import zones
from bot.service.clocks import DAY
from bot.service.core import Service

MOST_TRIED = 200  # A play is held against no more results than this.
_EPOCH = date(1970, 1, 1)


class _Player(NamedTuple):
    user_id: int | None
    name: str
    total: int
    place: int

    @property
    def is_forgotten(self) -> bool:
        return self.user_id is not None and self.user_id < 0

    def could_be(self, other: "_Player") -> bool:
        if self.is_forgotten or other.is_forgotten:
            return self.total == other.total
        if self.user_id and other.user_id:
            return self.user_id == other.user_id
        return self.name == other.name


class _Outline(NamedTuple):
    """What is compared of a play or a result."""

    id: int  # A play has its position here.
    day: date
    players: list[_Player]
    source_id: str | None
    correctable: bool = False
    imported: bool = False
    # Release 1.1.0 took a file's times for UTC, and knew a corrected play by that day and its totals.
    old_day: date | None = None
    old_signature: str | None = None

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sorted(each.total for each in self.players))

    def pairs_with(self, other: "_Outline") -> list[tuple[_Player, _Player]]:
        """Pair the people who are in both, those with the same total first."""
        mine, theirs, pairs = list(self.players), list(other.players), []
        possible = [(one, two) for one in mine for two in theirs if one.could_be(two)]
        possible.sort(
            key=lambda pair: (pair[0].total != pair[1].total, sum(one.is_forgotten for one in pair))
        )
        for one, two in possible:
            if one in mine and two in theirs:
                pairs.append((mine.pop(mine.index(one)), theirs.pop(theirs.index(two))))
        return pairs

    def has_the_people_of(self, other: "_Outline") -> bool:
        return len(self.pairs_with(other)) == len(self.players) == len(other.players)

    def has_the_scores_of(self, other: "_Outline") -> bool:
        pairs = self.pairs_with(other)
        return self.totals == other.totals and sum(one.total == two.total for one, two in pairs) == len(
            self.players
        )


async def compare(service: Service, pending: Pending) -> Comparison:
    matcher = _Matcher(service, pending)
    await matcher.claim_by_digest()
    await matcher.claim_by_source()
    await matcher.claim_by_day()
    await matcher.claim_moved()
    return Comparison(sorted(matcher.unmatched), sorted(matcher.changed))


class _Matcher:
    def __init__(self, service: Service, pending: Pending) -> None:
        self._service, self._pending = service, pending
        self._guild_id, self._zone = pending.guild_id, pending.sender.zone
        self.unmatched = set(range(pending.findings.count))
        self.changed: list[Difference] = []
        self._claimed: set[int] = set()
        self._imports: set[int] = set()  # These earlier imports had some of this file's plays.

    async def claim_by_digest(self) -> None:
        """Find the plays that were imported just as they are, whatever has been done to them since."""
        relinked = {
            key for key, member in self._pending.new_links.items() if key in self._pending.remembered_links
        }
        async for batch in self._batches():
            wanted = {
                play.digest: at for at, play in batch if relinked.isdisjoint(seat.key for seat in play.seats)
            }
            for digest, result_id, import_id in await self._service.query(
                batches.imported_as, self._guild_id, wanted
            ):
                self.unmatched.discard(wanted[digest])
                self._claimed.add(result_id)
                self._imports.add(import_id)

    async def claim_by_source(self) -> None:
        async for batch in self._batches():
            wanted = {play.source_id: (at, play) for at, play in batch if play.source_id}
            if not wanted:
                continue
            for stored in await self._load(
                await self._service.query(batches.from_source, self._guild_id, wanted)
            ):
                play = self._outline_of_play(*wanted[stored.source_id or ""])
                likeness = (
                    play.day == stored.day,
                    play.has_the_people_of(stored),
                    play.totals == stored.totals,
                )
                if play.id in self.unmatched and (
                    _is_unique(play.source_id) or (likeness[1] and sum(likeness) > 1)
                ):
                    self._claim(play, stored)

    async def claim_by_day(self) -> None:
        day, plays = _EPOCH, list[tuple[int, Play]]()
        nearby: list[_Outline] = []
        async for batch in self._batches():
            for at, play in batch:
                if zones.day_of(play.played_at, self._zone) != day:
                    await self._claim_similar(plays, nearby)
                    day, plays = zones.day_of(play.played_at, self._zone), []
                    nearby = await self._around(day)
                    by_totals = _by_totals(nearby)
                if nearby and not self._claim_same(self._outline_of_play(at, play), by_totals):
                    plays += [(at, play)] if len(plays) < MOST_TRIED * 10 else []
        await self._claim_similar(plays, nearby)

    async def claim_moved(self) -> None:
        """Find the plays whose date has changed: those that an earlier version of this file left behind."""
        orphans: list[int] = []
        for import_id in self._imports if self.unmatched else ():
            ids = await self._service.query(batches.ids_of_import, self._guild_id, import_id)
            orphans += islice((each for each in ids if each not in self._claimed), MOST_TRIED - len(orphans))
        by_totals = _by_totals(await self._load(orphans))
        if not by_totals:
            return
        async for batch in self._batches():
            for at, each in batch:
                play = self._outline_of_play(at, each)
                for stored in by_totals[play.totals]:
                    if (
                        stored.id not in self._claimed
                        and _may_correct(play, stored)
                        and play.has_the_scores_of(stored)
                    ):
                        self._claim(play, stored)
                        break

    def _claim_same(self, play: _Outline, by_totals: defaultdict[tuple[int, ...], list[_Outline]]) -> bool:
        candidates = by_totals[play.totals]
        for stored in candidates[:MOST_TRIED]:
            if play.day in (stored.day, stored.old_day) and play.has_the_scores_of(stored):
                candidates.remove(stored)
                self._claim(play, stored)
                return True
        return False

    async def _claim_similar(self, plays: Sequence[tuple[int, Play]], nearby: Sequence[_Outline]) -> None:
        """Pair what is left of one day, the closest pairs first."""
        left = list(islice((each for each in nearby if each.id not in self._claimed), MOST_TRIED))
        pairs = []
        for at, each in plays if left else ():
            play = self._outline_of_play(at, each)
            likenesses = ((_likeness(play, stored), stored) for stored in left)
            pairs += sorted(((-n, play.id, stored.id, play, stored) for n, stored in likenesses if n))[:5]
            await asyncio.sleep(0)
        for *_order, play, stored in sorted(pairs):
            if play.id in self.unmatched and stored.id not in self._claimed:
                self._claim(play, stored)

    def _claim(self, play: _Outline, stored: _Outline) -> None:
        self.unmatched.remove(play.id)
        self._claimed.add(stored.id)
        same = play.day in (stored.day, stored.old_day) and play.has_the_scores_of(stored)
        if same and stored.imported:
            pairs = permutations(play.pairs_with(stored), 2)
            same = not any(
                one.place < two.place and was.place >= other.place for (one, was), (two, other) in pairs
            )
        if stored.correctable and not same and stored.old_signature != _old_signature(play):
            self.changed.append(Difference(play.id, stored.id))

    async def _batches(self) -> AsyncIterator[list[tuple[int, Play]]]:
        """Yield the plays that nothing has matched yet, a few at a time, so that taps go in between."""
        for number, packed in enumerate(self._pending.findings.packed):
            positions = range(number * BATCH, (number + 1) * BATCH)
            if not self.unmatched.isdisjoint(positions):
                yield [
                    each
                    for each in zip(positions, unpacked(packed), strict=False)
                    if each[0] in self.unmatched
                ]
                await asyncio.sleep(0)

    async def _around(self, day: date) -> list[_Outline]:
        """Return the unclaimed results from the day before to the day after, those of that day first."""
        since, until = (zones.start_of(day + timedelta(days), self._zone) for days in (-1, 2))
        found = await self._load(await self._service.query(batches.between, self._guild_id, since, until))
        return sorted(found, key=lambda each: each.day != day)

    async def _load(self, result_ids: Sequence[int]) -> list[_Outline]:
        wanted = [each for each in result_ids if each not in self._claimed]
        found: list[_Outline] = []
        for start in range(0, len(wanted), BATCH):
            loaded = await self._service.query(results.load, self._guild_id, wanted[start : start + BATCH])
            found += map(self._outline_of_result, loaded)
        return found

    def _outline_of_play(self, at: int, play: Play) -> _Outline:
        finishers = entering.result_of(play, self._pending).finishers
        players = [
            _Player(one.user_id, folded(seat.name), one.total, one.place)
            for seat, one in zip(play.seats, finishers, strict=True)
        ]
        return _Outline(at, zones.day_of(play.played_at, self._zone), players, play.source_id)

    def _outline_of_result(self, result: GameResult) -> _Outline:
        players = [_Player(one.user_id, folded(one.name), one.total, one.place) for one in result.finishers]
        imported = bool(result.import_id)
        outline = _Outline(result.id, zones.day_of(result.played_at, self._zone), players, result.source_id)
        outline = outline._replace(
            correctable=result.counts and (imported or not result.online), imported=imported
        )
        if imported and not (result.imported_as or "").isalnum():
            old_day = _EPOCH + timedelta(result.played_at // DAY)
            return outline._replace(old_day=old_day, old_signature=result.imported_as)
        return outline


def _by_totals(outlines: Sequence[_Outline]) -> defaultdict[tuple[int, ...], list[_Outline]]:
    found = defaultdict(list)
    for each in outlines:
        found[each.totals].append(each)
    return found


def _old_signature(play: _Outline) -> str:
    return " ".join(map(str, [(play.day - _EPOCH).days, *play.totals]))


def _is_unique(source_id: str | None) -> bool:
    return bool(source_id) and not str(source_id).startswith("#")


def _may_correct(play: _Outline, stored: _Outline) -> bool:
    """Tell whether a play may replace a result. It can't if one app gave the two different ids."""
    apps = {str(each.source_id).partition(":")[0] for each in (play, stored)}
    return stored.correctable and not (_is_unique(play.source_id) and len(apps) == 1)


def _likeness(play: _Outline, stored: _Outline) -> int:
    """Return how much two have in common, or 0 if the play can't be a new version of the result."""
    if not _may_correct(play, stored):
        return 0
    pairs = play.pairs_with(stored)
    same_scores = sum(one.total == two.total for one, two in pairs)
    size = max(len(play.players), len(stored.players))
    if play.day not in (stored.day, stored.old_day):
        return int(same_scores == size)
    # Release 1.1.0 kept no links, so a file's names may be its members under other names.
    renamed = bool(stored.old_day) and sum(not each.user_id for each in stored.players) <= len(pairs)
    if play.totals == stored.totals and (pairs or renamed):
        return 2 * size + len(pairs)
    if len(pairs) == size or (same_scores > 1 and len(pairs) == size - 1):
        return len(pairs) + same_scores
    return 3 * size if pairs and stored.old_signature == _old_signature(play) else 0
