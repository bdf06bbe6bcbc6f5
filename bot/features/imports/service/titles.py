"""Which tables hold Sagrada's scores, by the names of their tabs and their titles."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.features.imports.model import (
    ROLES,
    Decision,
    Remark,
    Role,
    digest,
    remark,
    verbatim,
)
from bot.features.imports.service import cells, own_export, vocabulary
from bot.features.imports.service.plays import (
    Collector,
)
from bot.features.imports.service.tables import NO, YES, Table
from rules.language import N_

_ON_OR_OFF = {YES: remark(N_("Read as Sagrada")), NO: ROLES[Role.IGNORED]}


def of_sagrada(tables: Sequence[Table], found: Collector) -> Iterator[Table]:
    """Yield the tables whose tab and title leave them to be Sagrada's."""
    tabs = {table.tab.name for table in tables}
    titles = Counter(name for name, _title in {(table.tab.name, table.title) for table in tables})
    one_is_named = any(map(vocabulary.is_sagrada, tabs))
    for table in tables:
        tab, title = table.tab, table.title
        names_games = any(vocabulary.role_named(each) is Role.GAME for each in table.headings)
        ours = (
            vocabulary.is_sagrada(title)
            or own_export.is_one(table)
            or (names_games and _names_sagrada(table))
        )
        if tab.name:
            on, why, sure = True, None, ours or vocabulary.is_sagrada(tab.name) or _is_neutral(tab.name)
            if tab.hidden:
                on, why, sure = False, remark(N_("it is hidden")), True
            elif one_is_named and not sure:
                on, why, sure = False, remark(N_("another tab is named for Sagrada")), True
            if not is_read(tab.name, on, why, sure, found, tab=True):
                continue
        if titles[tab.name] > 1 and not (ours or _is_neutral(title)):
            summary = vocabulary.sums_up(title)
            if not is_read(title, not summary, None, summary, found):
                continue
        yield table


def _names_sagrada(table: Table) -> bool:
    return any(vocabulary.is_sagrada("".join(row.cells)) for row in table)


def _is_neutral(name: str) -> bool:
    return (
        vocabulary.is_neutral(name)
        or cells.is_date(name)
        or any(cells.is_date(f"1 {name}{year}") for year in ("", " 2024"))
    )


def is_read(name: str, on: bool, why: Remark | None, sure: bool, found: Collector, tab: bool = False) -> bool:
    """Return whether the scores under a name are read. `on` is the guess, which the owner may overrule."""
    question = remark(N_("Are the scores under “{name}” from Sagrada?"), name=name)
    title = remark(N_("Tab “{name}”"), name=name) if tab else verbatim(name)
    decision = Decision(f"tab/{digest(name)}", title, question, _ON_OR_OFF, YES if on else NO, why, sure)
    return found.reading.decide(decision) == YES
