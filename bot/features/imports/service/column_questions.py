"""Puts the columns' roles into a file's reading, where its owner confirms or changes them."""

from collections.abc import Sequence

from bot.features.imports.model import PLAYERS, ROLES, Decision, Role, digest, remark, verbatim
from bot.features.imports.service import columns, roles
from bot.features.imports.service.columns import ENOUGH, Column
from bot.features.imports.service.plays import Collector
from bot.features.imports.service.tables import YES, Table
from rules.language import N_

PLAYERS_ASKED = 20  # One question names this many players, as its menu holds 25 choices.


def columns_of(key: str, tables: Sequence[Table], found: Collector) -> list[Column]:
    prefix = f"{key}/column/"
    answered = {
        int(name.removeprefix(prefix)): Role(role)
        for name, role in found.reading.answers.items()
        if name.startswith(prefix) and role in ROLES
    }
    guessed = roles.guess(tables, answered)
    unasked = [each for each in columns.having(guessed, Role.PLAYER) if not (each.answered or each.doubt)]
    for column in guessed:
        if column.heading or column.values:
            note(key, column, found)
        del column.values[ENOUGH:]
    if len(columns.having(guessed, Role.PLAYER, Role.SCORE)) > 1:
        for start in range(0, len(unasked), PLAYERS_ASKED):
            _confirm_players(key, unasked[start : start + PLAYERS_ASKED], found)
    return guessed


def _confirm_players(key: str, players: list[Column], found: Collector) -> None:
    """Ask if these are all players, as minutes under an unknown heading look just like someone's scores."""
    while players:
        by_position = {str(each.at): each for each in players}
        options = {YES: remark(N_("Yes, all are players"))}
        options |= {
            at: remark(N_("{name} is no player"), name=each.player) for at, each in by_position.items()
        }
        names = ", ".join(each.player[:20] for each in players)
        question = remark(N_("Is each of these a player? {names}"), names=names)
        asked = f"{key}/players/{digest(list(by_position))}"
        decision = Decision(asked, PLAYERS, question, options, YES, sure=False, likely=(YES,))
        answer = found.reading.decide(decision)
        if answer == YES:
            return
        players.remove(by_position[answer])
        by_position[answer].leave_out("")
        note(key, by_position[answer], found)


def note(key: str, column: Column, found: Collector) -> None:
    name = column.heading or f"#{column.at + 1}"
    examples = ", ".join(column.values[:ENOUGH]) or "0" * column.has_zeros
    question = remark(N_("What does the column “{name}” hold? It begins: {cells}"), name=name, cells=examples)
    decision = Decision(
        f"{key}/column/{column.at}",
        verbatim(name),
        question,
        ROLES,
        column.role,
        why=remark(column.why) if column.why else None,
        sure=not column.doubt,
        likely=(column.doubt, Role.IGNORED) if column.doubt else (),
        answered=column.answered,
    )
    found.reading.decisions[decision.key] = decision
