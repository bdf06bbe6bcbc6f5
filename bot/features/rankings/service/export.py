"""A server's results as CSV, a row for each player of each game."""

import asyncio
import codecs
import csv
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import datetime, timedelta, timezone
from io import BytesIO, StringIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo

from cachetools import TTLCache

from bot.features.rankings.model import GameResult, Reader
from bot.features.rankings.store import results
from bot.service import zones
from bot.service.core import Service
from bot.service.limits import Progress

FILE_BYTES = 8_000_000  # With one more batch of rows, a file still fits Discord's 10 MiB.
# On a slow line a file is zipped above the first size and split above the second, or taps would wait for it.
LIGHT_CSV_BYTES, LIGHT_FILE_BYTES = 150_000, 700_000
AT_ONCE = 100
KEPT_SECONDS = 600
COLUMNS = (
    "game played_at source rated place player member_id left total public public_1 public_2 public_3 "
    "private tokens empty_cells public_objectives private_objective pattern window "
    "event round number stand_in time_zone mention"
)


class Export(NamedTuple):
    filename: str
    data: bytes


class Exporter:
    """An exporter keeps its latest export for a while, unless the results change."""

    def __init__(self) -> None:
        self._latest: TTLCache[object, list[Export]] = TTLCache(1, KEPT_SECONDS)

    async def export(
        self,
        service: Service,
        guild_id: int,
        user_id: int | None = None,
        light: bool = False,
        progress: Progress | None = None,
    ) -> list[Export]:
        """Return the files of all the server's games, or of one member's."""
        async with service.reading() as db:
            zone = await zones.of(db, guild_id)
            wanted = guild_id, user_id, zone, light, await results.fingerprint(db, guild_id)
            latest = self._latest
        parts = latest.get(wanted)
        if parts is None:
            batches = _batches(service, guild_id, user_id, progress)
            parts = latest[wanted] = [part async for part in _parts(batches, zone, light)]
        return parts

    async def drop_latest(self, *_told: object) -> None:
        """Forget the export, even one that is being made, as a name in it may have changed or must go."""
        self._latest = TTLCache(1, KEPT_SECONDS)


async def _batches(
    service: Service, guild_id: int, user_id: int | None, progress: Progress | None
) -> AsyncIterator[list[GameResult]]:
    total = await service.query(results.count, guild_id, user_id, Reader())
    last = done = 0
    while found := await service.query(results.after, guild_id, last, AT_ONCE, user_id):
        yield found
        last, done = found[-1].id, done + len(found)
        if progress:
            await progress(done, total)


async def _parts(
    batches: AsyncIterator[list[GameResult]], zone: ZoneInfo, light: bool
) -> AsyncIterator[Export]:
    """Yield one CSV file if that fits a message, or else as many zipped ones as it takes."""
    start = codecs.BOM_UTF8 + _csv([COLUMNS.split()])  # Without the mark, Excel garbles accents.
    text = bytearray(start)
    part = 0
    async for found in batches:
        if len(text) > (LIGHT_FILE_BYTES if light else FILE_BYTES):
            part += 1
            yield await asyncio.to_thread(_zipped, part, text)
            text = bytearray(start)
        text += _csv(row for result in found for row in _rows(result, zone))
    if part or (light and len(text) > LIGHT_CSV_BYTES):
        yield await asyncio.to_thread(_zipped, part + 1, text)
    elif text != start:
        yield Export("sagrada-results.csv", bytes(text))


def _rows(result: GameResult, zone: ZoneInfo) -> Iterator[list[object]]:
    game: dict[str, object] = {"game": result.id, "number": result.number, "rated": int(result.rated)}
    played = datetime.fromtimestamp(result.played_at, zone)
    game["played_at"] = played.strftime("%Y-%m-%d %H:%M:%S")
    game["time_zone"] = str(timezone(played.utcoffset() or timedelta()))  # As in "UTC+03:00".
    game["source"] = "online" if result.online else "table"
    if result.pairing:
        game.update(event=_as_text(result.pairing.name), round=result.pairing.round)
    for one in sorted(result.finishers, key=lambda one: one.place):
        parts, window = one.parts, one.window
        row = dict(game, place=one.place, player=_as_text(one.name), left=int(one.walked_out))
        row.update(private=parts.private, tokens=parts.tokens, empty_cells=parts.empty)
        row["total"] = None if parts.cut_short else one.total
        row["public"] = sum(parts.public) if parts.public else None
        if len(parts.public) == 3:
            row["public_1"], row["public_2"], row["public_3"] = parts.public
        if window:
            row.update(public_objectives=" ".join(window.public), private_objective=window.private)
            row.update(pattern=window.pattern, window=window.dice)
        if one.user_id and one.user_id > 0:
            row["member_id"] = str(one.user_id)
            row["mention"] = f"<@{one.user_id}>"  # A spreadsheet rounds the bare id, but keeps this.
        elif one.user_id:
            row["stand_in"] = f"x{-one.user_id:x}"
        yield [row.get(column) for column in COLUMNS.split()]


def _as_text(name: str) -> str:
    """Add an apostrophe if a spreadsheet would read the name as a formula, a number or a date."""
    name = " ".join(name.split())
    plain = "".join(c for c in unicodedata.normalize("NFKC", name) if c.isprintable()).lstrip()
    return f"'{name}" if plain.startswith(tuple("=+-@0123456789")) else name


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    file = StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue().encode()


def _zipped(part: int, text: bytearray) -> Export:
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"sagrada-results-{part}.csv", text)
    return Export(f"sagrada-results-{part}.zip", file.getvalue())
