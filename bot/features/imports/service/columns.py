"""A table's columns, and what each one's heading and cells say of its role."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, compress
from statistics import median

from bot.features.imports.model import PARTS, Role, folded
from bot.features.imports.service import cells, vocabulary
from bot.features.imports.service.tables import Row, Table
from bot.service import typed_scores
from rules.language import N_
from rules.modes import MOST_PLAYERS

SAMPLE = 200  # A column is judged by this many of its cells, and columns are compared in this many rows.
LOW_SCORE = 16  # A player whose median is lower is asked about.
USUAL = range(30, 70)  # Such scores raise no doubt, even if their player always wins or loses.
ENOUGH = 3  # What holds in this many rows is no coincidence.

_EMPTY = N_("it is empty")
NOT_NEEDED = N_("I found no use for it")
BY_HEADING = N_("its heading names no player")
NO_SCORES = N_("its numbers don't look like scores")


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    values: list[str] = field(default_factory=list)  # These are its first cells that aren't empty or 0.
    has_zeros: bool = False
    role: Role = Role.IGNORED
    why: str = NOT_NEEDED  # This says why it is left out, or in doubt.
    doubt: Role | None = None  # If it may have this role or none, its owner is asked.
    answered: bool = False

    @property
    def hint(self) -> vocabulary.Heading:
        return vocabulary.heading(self.heading)

    @property
    def owner(self) -> str:
        """Return what "Home" and "Home score", or "Guest name" and "Guest", have in common."""
        return folded(self.hint.owner or self.heading)

    @property
    def player(self) -> str:
        """Return whose column it is, as in "Ana score"."""
        role, owner, _rank = self.hint
        whose = owner if role is Role.SCORE and owner and not owner.isdigit() else self.heading
        return re.sub(r"(?i)[\s(_-]*sagrada[\s)_-]*", "", whose) or whose

    @cached_property
    def numbers(self) -> list[float]:
        return [number for number in map(cells.number, self.values) if number is not None]

    def mostly(self, test: Callable[[str], object]) -> bool:
        telling = [value for value in self.values if value.lower().strip("?") not in vocabulary.ABSENT]
        return bool(telling) and 2 * sum(bool(test(value)) for value in telling) >= len(telling)

    def leave_out(self, why: str) -> None:
        self.role, self.why = Role.IGNORED, why

    def take_for(self, role: Role, sure: bool = True, why: str = "") -> None:
        if not self.answered:
            self.role, self.why, self.doubt = role, why, None if sure else role


def having(columns: Sequence[Column], *roles: Role) -> list[Column]:
    return [column for column in columns if column.role in roles]


def sampled(tables: Sequence[Table]) -> list[Column]:
    columns = [Column(at, heading) for at, heading in enumerate(tables[0].headings)]
    for row in chain(*tables):
        columns += [Column(at, "") for at in range(len(columns), len(row.cells))]
        for column in compress(columns, row.cells):
            if row.cells[column.at] == "0":
                column.has_zeros = True
            elif len(column.values) < SAMPLE:
                column.values.append(row.cells[column.at])
    return columns


def judge_alone(column: Column) -> None:
    """Give a column the role that its cells allow. Names and scores are only candidates so far."""
    role, owner, _rank = column.hint
    marks = role in (Role.WINNER, Role.PLAYED) and max(column.numbers, default=0) <= 1
    if not column.values:
        column.leave_out(NO_SCORES if column.has_zeros else _EMPTY)
        if role is Role.PLAYED:
            column.take_for(role)
    elif column.mostly(cells.is_date):
        column.take_for(Role.DATE)
    elif column.mostly(cells.is_time):
        if not vocabulary.names_no_player(column.heading):
            column.take_for(Role.TIME)
    elif role in (Role.PLAY, Role.GAME) and not (owner and _holds_scores(column)):
        numbered = column.mostly(lambda value: len(value) == 1 or any(map(str.isdigit, value)))
        names_games = any(map(vocabulary.is_sagrada, column.values)) or (role is Role.GAME and not numbered)
        column.take_for(Role.GAME if names_games else Role.PLAY)
    elif role in PARTS and column.mostly(lambda value: value.lstrip("-−")[:1].isdigit()):
        column.take_for(role)
    elif _holds_scores(column):
        if role in (Role.DATE, Role.TIME) and not owner:
            column.leave_out(BY_HEADING)
        else:
            column.take_for(Role.SCORE)
    elif role is Role.PLACE:
        if column.mostly(cells.place):
            column.take_for(role)
    elif role and (marks or (role is Role.DATE and not owner)):
        column.take_for(role)
    elif any("🥇" in value for value in column.values) and column.mostly(cells.place):
        column.take_for(Role.PLACE)
    elif len(words := set(map(str.lower, column.values))) > 1 and words <= vocabulary.OUTCOMES:
        column.take_for(Role.WINNER)
    elif column.mostly(cells.is_number):
        column.leave_out(NO_SCORES)
        if role is Role.SCORE and not owner:
            column.take_for(role)
    elif role in (None, Role.SCORE) and column.mostly(_begins_with_a_score):
        column.take_for(Role.SCORE)  # Its cells will be named as unreadable, so no player goes missing.
    elif any(value.lower().startswith(vocabulary.SAGRADA) for value in column.values):
        column.take_for(Role.GAME, sure=not vocabulary.names_no_player(column.heading))
    elif any(vocabulary.role_named(value) in PARTS for value in column.values):
        return  # These are the labels of a score pad's lines.
    elif role is Role.NAME or not vocabulary.names_no_player(column.heading):
        column.take_for(Role.NAME)


def _holds_scores(column: Column) -> bool:
    return column.mostly(cells.is_number) and max(column.numbers) > MOST_PLAYERS


def _begins_with_a_score(value: str) -> bool:
    return bool(re.match(r"\W?\d\W?\d|\d[lIoO]$", value))


def leave_all_out(columns: Sequence[Column], why: str = NOT_NEEDED) -> None:
    for column in columns:
        column.take_for(Role.IGNORED, why=why)


def headed(columns: Sequence[Column], role: Role) -> list[Column]:
    """Return the columns whose role is borne out by their heading, or by their owner."""
    return [each for each in having(columns, role) if each.answered or each.hint.role is role]


def named_alike(columns: Sequence[Column]) -> dict[Column, Column]:
    """Return the columns of scores that have a column of names under a like heading."""
    winners = [each for each in having(columns, Role.WINNER) if vocabulary.heads_the_winners(each.heading)]
    texts = having(columns, Role.NAME) + winners
    named = {each.owner: each for each in texts if each.heading and each.mostly(is_wordy)}
    return {each: named[each.owner] for each in having(columns, Role.SCORE) if each.owner in named}


def guests_names(columns: Sequence[Column], rows: Sequence[Row]) -> list[Column]:
    """Return columns such as "Guest name", if the regulars have a column each beside "Guest score"."""
    alike = named_alike(columns)
    regulars = [each for each in having(columns, Role.SCORE) if each not in alike and not each.hint.role]
    plays = [row for row in rows if any(row.cell(each.at) for each in regulars)]
    seldom = [name for name in alike.values() if not all(row.cell(name.at) for row in plays)]
    return seldom if len(regulars) > 1 and len(seldom) == len(alike) else []


def numbered_groups(columns: Sequence[Column], role: Role) -> list[list[Column]]:
    """Return the groups of columns whose headings differ in their digits at most."""
    groups: dict[str, list[Column]] = {}
    for column in having(columns, role):
        groups.setdefault(re.sub(r"\d", "", column.heading), []).append(column)
    return [group for group in groups.values() if len(group) > 1]


def is_wordy(value: str) -> bool:
    return value.lower() not in vocabulary.NO | vocabulary.ABSENT and not cells.is_number(value)


def stands_apart(column: Column, columns: Sequence[Column], first: Column) -> bool:
    """Tell whether an empty column parts this one from the first player's, as it would a side table."""
    return any(not each.heading and not each.values for each in columns[first.at : column.at])


def could_be_totals(column: Column) -> bool:
    return bool(column.numbers) and LOW_SCORE <= median(column.numbers) <= typed_scores.MOST
