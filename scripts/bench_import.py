"""Time importing many plays: `python -m scripts.bench_import [--plays N] [--bounds]`. It needs Linux.

With `--bounds` it previews files at the limits and past them instead, under a cap on memory and time.
"""

import argparse
import asyncio
import csv
import json
import multiprocessing
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo

import openpyxl
import psutil

from bot.errors import Refusal
from bot.features.imports.service.importing import Imports, compare
from bot.features.rankings.service import batches
from bot.service.core import Service
from bot.service.table import Actor, Person
from bot.store import installation
from scripts.loopback.stored import service_on

CAP_BYTES, CAP_SECONDS = 300_000_000, 300  # The bytes cap each process by itself.
NAMES = [f"Player {n}" for n in range(20)]
Play = tuple[date, list[tuple[str, int]]]


def invent(count: int) -> list[Play]:
    rng = random.Random(1)
    first = date(2018, 1, 1)
    return [
        (first + timedelta(n * 2500 // count), [(name, rng.randint(20, 75)) for name in rng.sample(NAMES, 4)])
        for n in range(count)
    ]


def rows_of(plays: list[Play]) -> Iterator[list[object]]:
    yield ["Play", "Date", "Player", "Score"]
    yield from ([n, day, *each] for n, (day, scores) in enumerate(plays) for each in scores)


def as_csv(plays: list[Play]) -> bytes:
    file = StringIO()
    csv.writer(file).writerows(rows_of(plays))
    return file.getvalue().encode()


def as_xlsx(plays: list[Play]) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), BytesIO()
    sheet = book.create_sheet()
    for row in rows_of(plays):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def as_bg_stats(plays: list[Play]) -> bytes:
    listed = [
        {
            "gameRefId": 1,
            "playDate": f"{day} 20:00:00",
            "playerScores": [{"playerRefId": NAMES.index(name) + 1, "score": f"{n}+0"} for name, n in scores],
        }
        for day, scores in plays
    ]
    players = [{"id": n, "name": name} for n, name in enumerate(NAMES, 1)]
    return json.dumps({"games": [{"id": 1, "bggId": 199561}], "players": players, "plays": listed}).encode()


def as_geek(plays: list[Play]) -> bytes:
    def element(number: int, play: Play) -> str:
        players = "".join(f'<player name="{name}" score="{score}"/>' for name, score in play[1])
        return f'<play id="{number}" date="{play[0]}"><item objectid="199561"/>{players}</play>'

    return f"<plays>{''.join(element(*each) for each in enumerate(plays))}</plays>".encode()


FORMATS = {"CSV": as_csv, "xlsx": as_xlsx, "BG Stats": as_bg_stats, "BoardGameGeek": as_geek}


def wide(columns: int, size: int = 19_900_000) -> bytes:
    """Return about this many bytes of rows, with numbers in all these columns."""
    rng = random.Random(1)
    header = ",".join(["Date", *(f"Guest{n:x}x" for n in range(columns))])
    rows = [",".join(["2024-05-13", *map(str, rng.choices(range(20, 80), k=columns))]) for _ in range(20)]
    return "\n".join([header, *rng.choices(rows, k=(size - len(header)) // (len(rows[0]) + 1))]).encode()


def with_notes(plays: list[Play]) -> bytes:
    rng = random.Random(1)
    header, *rows = as_csv(plays).decode().splitlines()
    return "\n".join([f"{header},Notes", *(f"{row},🎲{rng.randbytes(32).hex()}" for row in rows)]).encode()


def as_club(plays: list[Play]) -> bytes:
    """Return a sheet with a column for each of 199 members, four of whom are in each play."""
    rng, rows = random.Random(1), [",".join(["Date", *(f"Guest{n:x}x" for n in range(199))])]
    for day, scores in plays:
        seats = dict(zip(rng.sample(range(199), 4), (str(score) for _name, score in scores), strict=True))
        rows.append(",".join([str(day), *(seats.get(at, "") for at in range(199))]))
    return "\n".join(rows).encode()


def as_form(plays: list[Play]) -> bytes:
    """Return a form's answers, in which each row has a time of its own."""
    rows = (
        f"{day:%d/%m/%Y} {n % 20:02}:{n % 7:02}:{seat:02},{name} {n % 500},{score}"
        for n, (day, scores) in enumerate(plays)
        for seat, (name, score) in enumerate(scores)
    )
    return "\n".join(["Horodatée,Nom,Score", *rows]).encode("cp1252")


def zipped(members: dict[str, bytes]) -> bytes:
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def sheet_of(row: str, count: int, part: str = "xl/worksheets/sheet1.xml") -> bytes:
    empty = ZipFile(BytesIO(as_xlsx([])))
    sheet = f"<worksheet><sheetData>{row * count}</sheetData></worksheet>".encode()
    return zipped({name: empty.read(name) for name in empty.namelist()} | {part: sheet})


AT_THE_BOUNDS: dict[str, Callable[[], bytes]] = {
    "CSV, 49,999 plays with notes": lambda: with_notes(invent(49_999)),
    "CSV, the same in a Windows code page": lambda: with_notes(invent(49_999)).replace(
        "🎲".encode(), b"Zo\xeb "
    ),
    "CSV, 49,999 plays in 199 columns": lambda: as_club(invent(49_999)),
    "CSV, 199,996 timestamps and 10,000 names": lambda: as_form(invent(49_999)),
    "CSV, 199 players' columns": lambda: wide(199),
    "CSV, 16,000 columns": lambda: wide(16_000),
    "CSV, one line of commas": lambda: b"," * 19_900_000,
    "CSV, one play and 250,000 empty rows": lambda: as_csv(invent(1)) + b",,,\n" * 250_000,
    "xlsx, 49,999 plays": lambda: as_xlsx(invent(49_999)),
    "xlsx, a cell in each last column": lambda: sheet_of('<row><c r="XFD1"><v>1</v></c></row>', 199_000),
    "xlsx, one row of 4 million cells": lambda: sheet_of(f"<row>{'<c><v>1</v></c>' * 4_000_000}</row>", 1),
    "xlsx, 3 million texts": lambda: sheet_of("<si><t>Ana Ruiz</t></si>", 3_000_000, "xl/sharedStrings.xml"),
    "BG Stats, 50,000 plays": lambda: as_bg_stats(invent(50_000)).replace(
        b'"playDate"', b'"comments": "%s", "playDate"' % ("🎲" * 39).encode()
    ),
    "BoardGameGeek, 50,000 plays": lambda: as_geek(invent(50_000)),
    "Past: XML, one long attribute": lambda: b'<plays a="%s"/>' % (b"a" * 19_900_000),
    "Past: zip, 190,000 files": lambda: zipped({f"{n:x}": b"" for n in range(190_000)}),
    "Past: CSV, 650,000 rows": lambda: as_csv(invent(200_000))[:19_900_000],
    "Past: CSV, 60,000 plays": lambda: as_csv([(day, four[:3]) for day, four in invent(60_000)]),
    "Past: CSV, 60,000 plays in 199 columns": lambda: as_club(invent(60_000)),
    "Past: CSV, 60,000 plays marked only by gaps": lambda: (
        b"Date,Name,Score\n"
        + b"".join(
            b"%s,Ana,%d\n%s,Ben,%d\n\n" % (typed := str(day).encode(), one[1], typed, other[1])
            for day, (one, other, *_rest) in invent(60_000)
        )
    ),
    "Past: xlsx, a million rows": lambda: sheet_of("<row><c><v>52</v></c><c><v>47</v></c></row>", 1_000_000),
    "Past: xlsx, 200,001 full rows": lambda: sheet_of(f"<row>{'<c><v>52</v></c>' * 23}</row>", 200_001),
    "Past: BG Stats, 80,000 plays": lambda: as_bg_stats(invent(80_000)),
    "Past: BoardGameGeek, 80,000 plays": lambda: as_geek(invent(80_000)),
    "Past: zip, 79 MB of CSV": lambda: zipped({"plays.csv": wide(199, 79_000_000)}),
    "Past: xlsx, 20 million nested tags": lambda: sheet_of("<a>", 20_000_000),
    "Past: JSON, 6 million objects": lambda: b'{"games": [], "plays": [' + b"{}," * 6_000_000 + b"{}]}",
    "Past: JSON, 9 million numbers": lambda: b'{"games": [], "plays": [' + b"0," * 9_000_000 + b"0]}",
}


def megabytes() -> float:
    """Return the memory of this process and its workers, with shared pages counted once."""
    total = 0
    for pid in ("self", *(each.pid for each in multiprocessing.active_children())):
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return total / 1000


async def meanwhile(service: Service, waits: list[float], sizes: list[float]) -> None:
    """Keep writing, as other tables do. A write is timed from when it was due, so a blocked loop counts."""
    while True:
        due = time.perf_counter() + 0.05
        await asyncio.sleep(0.05)
        async with service.transaction() as db:
            await installation.put(db, "benchmark", time.time())
        waits.append(1000 * (time.perf_counter() - due))
        sizes.append(megabytes())


async def measure(file: Path, whole: bool) -> str:
    """Time a preview. The `whole` import has every name linked and is rated, which is the most work."""
    async with service_on(file.with_suffix(".db")) as service:
        waits: list[float] = []
        sizes, imports, steps = [megabytes()], Imports(), list[str]()
        watching = asyncio.create_task(meanwhile(service, waits, sizes))
        download = partial(asyncio.to_thread, file.read_bytes)
        try:
            with timed("preview", steps):
                found = await imports.preview(service, 1, ZoneInfo("UTC"), download)
            steps.append(f"{found.findings.count:,} plays")
        except Refusal as refusal:
            steps.append(f"refused: {str(refusal).partition('.')[0]}")
        if whole:
            found.picked = {each.key: Person(n, each.name) for n, each in enumerate(found.findings.names, 1)}
            found.rated = True
            with timed("import", steps):
                await imports.run(service, Actor(1, 1, moderator=True), 1, found)
            with timed("comparing again", steps):
                await compare(service, found)
            with timed("undo", steps):
                assert (
                    await batches.undo_import(service, Actor(1, 1, True), 0, found.import_id)
                    == found.findings.count
                )
        watching.cancel()
    return (
        f"{', '.join(steps)}; {max(sizes) - sizes[0]:.0f} MB more; "
        f"a write meanwhile {statistics.median(waits):.0f} ms at the median, {max(waits):.0f} at most"
    )


@contextmanager
def timed(step: str, steps: list[str]) -> Iterator[None]:
    began, used = time.perf_counter(), cpu_seconds()
    try:
        yield
    finally:
        steps.append(f"{step} {time.perf_counter() - began:.1f} s ({cpu_seconds() - used:.1f} of CPU)")


def cpu_seconds() -> float:
    """Return the CPU time of this process and its workers, whether they are running or have ended."""
    processes = [psutil.Process(), *psutil.Process().children()]
    return float(sum(sum(each.cpu_times()[:4]) for each in processes))


def run(file: str, whole: bool) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    print(asyncio.run(measure(Path(file), whole)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=10_000)
    parser.add_argument("--bounds", nargs="?", const="", metavar="PART", help="a part of the files' names")
    arguments = parser.parse_args()
    whole = arguments.bounds is None
    files = {name: make for name, make in AT_THE_BOUNDS.items() if not whole and arguments.bounds in name}
    if whole:
        files = {name: partial(encode, invent(arguments.plays)) for name, encode in FORMATS.items()}
    for name, make in files.items():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "file")
            print(f"{name}, {path.write_bytes(make()) / 1e6:.1f} MB: ", end="", flush=True)
            # Each file gets a new process, as freed memory would hide the next one's.
            code = f"from scripts.bench_import import run; run({str(path)!r}, {whole})"
            subprocess.run([sys.executable, "-c", code], check=True, timeout=CAP_SECONDS)


if __name__ == "__main__":
    main()
