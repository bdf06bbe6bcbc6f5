"""How a file was read, and the menus that change it."""

import math
from collections.abc import Iterator, Sequence
from datetime import date

from bot.features.imports.model import MOST_LISTED, PLAYERS, ROLES, Decision, Remark, Role
from bot.features.imports.screens.verbs import ImportVerb
from bot.features.imports.service.pending import Pending
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, Menu, Screen, lines
from bot.ui.ids import ButtonId, Key
from render.words.formats import day_text, grouped, series
from rules.language import _, ngettext

A_PAGE, MOST_BUTTONS, LONGEST_QUOTE = 12, 3, 450
HEADINGS_SHOWN, OTHERS_SHOWN = 8, 4


class AnswerKey(Key, frozen=True):
    decision: int  # This is its position in the reading.
    answer: str = ""  # A menu sends it as its value.


def worded(remark: Remark) -> str:
    """Return a remark as plain text, for a label or a file."""
    if "day" in remark.values:
        return day_text(date.fromisoformat(remark.values["day"]))
    return _(remark.message).format(**remark.values)


def marked_up(remark: Remark, longest: int = 40) -> str:
    if "day" in remark.values:
        return worded(remark)
    return _(remark.message).format(
        **{key: words.plain(text, longest) for key, text in remark.values.items()}
    )


def abridged(items: Sequence[object], most: int) -> str:
    return series(map(str, items[:most])) + " …" * (len(items) > most)


def in_short(pending: Pending) -> Iterator[str]:
    """Yield a line for each role with its columns, and for each other decision."""
    findings = pending.findings
    if findings.kind:
        yield _("Read as {kind}").format(kind=marked_up(findings.kind))
    columns: dict[tuple[str, str], dict[str, None]] = {}
    others: dict[str, None] = {}
    for each in findings.reading.decisions.values():
        if each.title == PLAYERS:  # The columns' own lines say who the players are.
            continue
        if each.options == ROLES:
            why = marked_up(each.why) if each.why and each.chosen == Role.IGNORED else ""
            columns.setdefault((each.chosen, why), {})[marked_up(each.title, 20)] = None
        else:
            others[_line(each)] = None
    for (role, why), headings in sorted(columns.items(), key=lambda each: each[0][0] == Role.IGNORED):
        yield f"{abridged(list(headings), HEADINGS_SHOWN)} → {worded(ROLES[role])}" + f" ({why})" * bool(why)
    yield from list(others)[:OTHERS_SHOWN]
    if len(others) > OTHERS_SHOWN:
        more = len(others) - OTHERS_SHOWN
        yield ngettext("… and {count} more", "… and {count} more", more).format(count=grouped(more))


def _line(decision: Decision) -> str:
    line = f"{marked_up(decision.title)} → {marked_up(decision.options[decision.chosen])}"
    if not decision.sure:
        return f"{line} ❓"
    return f"{line} ({marked_up(decision.why)})" if decision.why else line


def in_full(pending: Pending, page: int) -> Screen:
    decisions = list(enumerate(pending.findings.reading.decisions.values()))
    pages = max(1, math.ceil(len(decisions) / A_PAGE))
    shown = decisions[page % pages * A_PAGE :][:A_PAGE]
    choices = [Choice(worded(each.title), str(at), worded(each.options[each.chosen])) for at, each in shown]
    target = ButtonId(ImportVerb.READING, pending.id, pending.version)
    buttons = [back(pending)]
    if pages > 1:
        buttons.append(Button(_("More"), target._replace(key=str((page + 1) % pages))))
    if any(each.answered for _at, each in decisions):
        buttons.append(Button(_("Drop my answers"), ButtonId(ImportVerb.RESET, pending.id)))
    return Screen(
        lines(_("**How I read this file**"), *(_line(each) for _at, each in shown)),
        [Menu(_("Pick what to change"), target, choices) if choices else [], *fit.rows(buttons)],
    )


def asking(pending: Pending, decision: Decision) -> tuple[str, list[ActionRow]]:
    """Return a question, with buttons for its likely answers if they are few, and else a menu of all."""
    at = list(pending.findings.reading.decisions).index(decision.key)
    target = ButtonId(ImportVerb.ANSWER, pending.id, pending.version, str(AnswerKey(at)))
    question = marked_up(decision.question, LONGEST_QUOTE)
    if decision.why and not decision.sure:
        question = lines(question, words.small(_("Why I ask: {why}").format(why=marked_up(decision.why))))
    likely = () if decision.sure else decision.likely
    if not likely and len(decision.options) <= MOST_BUTTONS:
        likely = tuple(decision.options)
    buttons = [
        Button(worded(decision.options[each]), target._replace(key=str(AnswerKey(at, each))))
        for each in likely
    ]
    rows = fit.rows(buttons, MOST_BUTTONS)
    if len(likely) < len(decision.options):
        choices = [
            Choice(worded(label), answer, chosen=decision.sure and answer == decision.chosen)
            for answer, label in decision.options.items()
            if answer not in likely
        ]
        other = _("No: pick one that isn't") if decision.title == PLAYERS else _("Something else")
        rows.append(Menu(other if likely else worded(decision.title), target, choices))
    return question, rows


def one_decision(pending: Pending, decision: Decision) -> Screen:
    question, rows = asking(pending, decision)
    return Screen(lines(words.small(_line(decision)), question), [*rows, [back(pending)]])


def all_left_out(pending: Pending) -> Screen:
    listed = "\n".join(f"{worded(where)}: {worded(why)}" for where, why in pending.findings.left_out)
    return Screen(
        _("What was skipped, and why: the first {most} at most.").format(most=grouped(MOST_LISTED)),
        file=("skipped.txt", listed.encode()),
    )


def under_way(pending: Pending) -> Screen:
    told = _("⏳ I'm reading the file again, with your answers.")
    return Screen(lines(told, words.if_it_stops(_("Back"))), [[back(pending)]])


def back(pending: Pending) -> Button:
    return Button(_("Back"), ButtonId(ImportVerb.PREVIEW, pending.id))
