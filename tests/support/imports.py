"""Files to import, and reading them with or without a bot."""

from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo

import openpyxl

from bot.features.imports.model import PLAYERS, unpacked
from bot.features.imports.service import entering, files
from bot.features.imports.service.pending import Pending
from bot.service import zones
from tests.support.world import START

UTC = ZoneInfo("UTC")


def read(data, answers=None, code_page="cp1252", zone=UTC):
    data = data.encode() if isinstance(data, str) else data
    return files.read(BytesIO(data), files.Sender(answers or {}, code_page, zone, START))


def answering(data, *answers, **sender):
    """Give these answers to the questions in turn, and return what is then found.

    Whoever is taken for a player is confirmed as one, so that a wrong guess shows in the plays.
    """
    given, left = {}, list(answers)
    while question := (found := read(data, given, **sender)).reading.question:
        assert left or question.title == PLAYERS, question
        given[question.key] = "yes" if question.title == PLAYERS else left.pop(0)
        assert given[question.key] in question.options, (given, question)
    assert not left, left
    return found


async def import_with_a_link(world, member):
    """Import a play and correct it, so that the server remembers answers, a link and a correction."""
    await zones.choose(world.service, world.guild.id, "UTC")
    rows, mod = b"Date,Zed,Yo\n3/4/2024,52,47\n", world.moderator()
    preview = await world.slash(mod, "import", group="sagrada-admin", file=("plays.csv", rows))
    await world.press(mod, preview, "import-answer", "import-answer")
    await world.pick(mod, await world.pick(mod, preview, "import-name", "0"), "import-link", member)
    await world.press(mod, preview, "import-go")
    file = "plays.csv", rows.replace(b"47", b"48")
    preview = await world.slash(mod, "import", group="sagrada-admin", file=file)
    await world.press(mod, preview, ":correct", "import-go")


def results_of(findings):
    pending = Pending(0, BytesIO(), None, {}, {}, findings)
    return [entering.result_of(play, pending) for packed in findings.packed for play in unpacked(packed)]


def plays_of(findings, zone=UTC):
    """Return each play's day, and its names, totals and places, as they would be stored."""
    return [
        (
            datetime.fromtimestamp(result.played_at, zone).date().isoformat(),
            [(one.name, one.total, one.place) for one in result.finishers],
        )
        for result in results_of(findings)
    ]


def in_brief(findings):
    """Return each play best first, as in "Ana 52, Ben 48"."""
    return [
        ", ".join(f"{name} {total}" for name, total, _place in sorted(play, key=lambda seat: seat[2]))
        for _day, play in plays_of(findings)
    ]


def workbook(**tabs):
    book, file = openpyxl.Workbook(), BytesIO()
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(name, data):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, data)
    return file.getvalue()
