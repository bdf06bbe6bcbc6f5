"""Telling what kind of file was sent, and reading it within the bounds. This runs in the reader's process."""

import csv
import os
import threading
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from io import TextIOWrapper
from pathlib import Path
from typing import IO, NamedTuple, TextIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile
from zoneinfo import ZoneInfo

import psutil

from bot.features.imports.model import OTHER_KIND, Findings, Reading, Unfit, remark, verbatim
from bot.features.imports.service import bg_stats, code_pages, delimited, geek, sheets, vocabulary, xlsx
from bot.features.imports.service.plays import Collector
from bot.features.imports.service.spool import Spool
from bot.features.imports.service.tables import MOST_COLUMNS, Row, Tab
from rules.language import N_

MOST_BYTES, MOST_UNPACKED, MOST_ROWS, LONGEST_CELL = 20_000_000, 80_000_000, 200_000, 120
MOST_NULS = 4  # A file that begins with more of them is no text.
MOST_GROWTH = 75_000_000  # The reader's process is ended if it grows by more bytes than this.

TOO_LARGE = N_("That file is over 20 MB. Split it, and import each part.")
_TOO_MANY_ROWS = N_("That file has over 200,000 rows. Split it, and import each part.")
_TOO_WIDE = N_("only the first 200 columns are read")
_BROKEN = N_("That file is damaged or cut short. Save it again, and send that.")
_BEGINNINGS = {
    b"%PDF": "PDF",
    b"\xd0\xcf\x11\xe0": "xls, doc",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"RIFF": "WebP",
    b"\x1f\x8b": "gzip",
    b"SQLite": "SQLite",
    b"{\\rtf": "RTF",
}
_ARCHIVES = {"content.xml": "ods, odt", "word/document.xml": "docx", "Index/Document.iwa": "Numbers"}


class Sender(NamedTuple):
    """What a file's reading depends on, besides the file."""

    answers: Mapping[str, str]
    code_page: str
    zone: ZoneInfo
    now: float


def read_within_bounds(path: Path, sender: Sender) -> Findings:
    """Read a file, or end the process if a freak one needs too much memory. The bot then refuses it."""
    most, done = _memory_at_first() + MOST_GROWTH, threading.Event()

    def watch() -> None:
        while not done.wait(0.01):
            if psutil.Process().memory_info().rss > most:
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        with path.open("rb") as file:
            return read(file, sender)
    finally:
        done.set()


@cache
def _memory_at_first() -> int:
    return int(psutil.Process().memory_info().rss)


def read(file: IO[bytes], sender: Sender) -> Findings:
    """Read a file of any supported kind. Raise `Unfit` if none of it can be read."""
    found = Collector(Reading(sender.answers), sender.zone, sender.now)
    zipped = file.read(4) == b"PK\x03\x04"
    try:
        if zipped:
            _read_archive(file, found, sender.code_page)
        else:
            _read_plain(file, found, sender.code_page)
    except (BadZipFile, zlib.error, EOFError, ExpatError, csv.Error):
        raise Unfit(_BROKEN) from None
    return found.finish()


def _read_archive(file: IO[bytes], found: Collector, code_page: str) -> None:
    with ZipFile(file) as archive:
        members = [each for each in archive.infolist() if not each.filename.startswith("__MACOSX")]
        if sum(each.file_size for each in members) > MOST_UNPACKED:
            raise Unfit(N_("That file unpacks to over 80 MB. Split it, and import each part."))
        if any(each.flag_bits & 1 or each.compress_type not in (0, 8) for each in members):
            raise Unfit(OTHER_KIND, "zip")  # It has a password, or a compression that can't be bounded.
        names = [each.filename for each in members]
        if xlsx.WORKBOOK in names:
            if xlsx.fewest_rows(archive) > MOST_ROWS:
                raise Unfit(_TOO_MANY_ROWS)
            try:
                tabs = _tabs(xlsx.Workbook(archive, MOST_COLUMNS).sheets(), found)
            except (LookupError, ValueError, RuntimeError):
                raise Unfit(_BROKEN) from None
            sheets.read(tabs, found)
            return
        other = next((kind for name, kind in _ARCHIVES.items() if name in names), None)
        texts = [each for each in members if each.filename.lower().endswith((".csv", ".json", ".xml"))]
        if other or len(texts) != 1:
            raise Unfit(OTHER_KIND, other or "zip")
        if texts[0].file_size > MOST_BYTES:
            raise Unfit(TOO_LARGE)
        with archive.open(texts[0]) as text:
            _read_plain(text, found, code_page)


def _read_plain(file: IO[bytes], found: Collector, code_page: str) -> None:
    file.seek(0)
    beginning = file.read(8)
    for mark, kind in _BEGINNINGS.items():
        if beginning.startswith(mark):
            raise Unfit(OTHER_KIND, kind)
    text = TextIOWrapper(file, code_pages.encoding_in(file, code_page, found.reading), errors="replace")
    text.seek(0)
    start = text.read(4096).lstrip()
    text.seek(0)
    if start.startswith(("{", "[")):
        bg_stats.read(_as_utf8(text), found)
    elif start.startswith("<") and "<plays" in start:
        file.seek(0)
        geek.read(file, found)
    elif start.startswith("<"):
        raise Unfit(OTHER_KIND, "HTML" if "<html" in start.lower() else "XML")
    elif start.rstrip("\0").count("\0") > MOST_NULS:
        raise Unfit(OTHER_KIND, "?")
    else:
        sheets.read(_tabs([("", False, delimited.rows(text))], found), found)


def _as_utf8(text: TextIO) -> bytearray:
    data = bytearray()
    while piece := text.read(65_536):
        data += piece.encode()
    return data


def _tabs(named: Iterable[tuple[str, bool, Iterator[tuple[int, list[str]]]]], found: Collector) -> list[Tab]:
    """Return the tabs without their empty rows, and with ditto marks replaced by the cell above."""
    rows, tabs = Spool(Row), []
    for name, hidden, numbered in named:
        start, too_wide, above = len(rows), False, Row(0, [])
        for number, cells in numbered:
            too_wide = too_wide or any(cells[MOST_COLUMNS:])
            kept = list(map(str.strip, cells[:MOST_COLUMNS]))
            if not any(kept):
                continue
            if max(map(len, kept)) > LONGEST_CELL:
                kept = [cell[:LONGEST_CELL] for cell in kept]
            if not vocabulary.DITTO.isdisjoint(kept):
                kept = [above.cell(at) if cell in vocabulary.DITTO else cell for at, cell in enumerate(kept)]
            above = Row(number, kept)
            if rows.append(above) >= MOST_ROWS:
                raise Unfit(_TOO_MANY_ROWS)
        if too_wide:
            found.findings.leave_out(verbatim(name or "CSV"), remark(_TOO_WIDE))
        if len(rows) > start:
            tabs.append(Tab(name, hidden, rows, range(start, len(rows))))
    return tabs
