"""A file's preview. It ends in a question while there is one, and only then offers Import."""

import math
from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.features.imports.model import Decision, FileName
from bot.features.imports.screens import reading
from bot.features.imports.screens.verbs import ImportVerb
from bot.features.imports.service import correcting
from bot.features.imports.service.pending import Pending, Verdict
from bot.features.rankings.model import Finisher, GameResult
from bot.service import zones
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, MemberMenu, Menu, Screen, lines, sentences
from bot.ui.ids import ButtonId, Key
from bot.ui.screens import buttons
from render.words.formats import day_text, grouped, series
from rules.language import N_, _, ngettext

NAMES_A_PAGE, NAMES_SHOWN, SKIPS_SHOWN, NUMBERS_SHOWN = 25, 6, 2, 30
_RATED_ONCE_LINKED = N_("-# A play counts for ratings once two of its names are linked to members.")
_ROUNDED = N_(
    "⚠️ A spreadsheet has rounded the members' ids in this file, so I can't tell who they are. Link their "
    "names below, or send the export as it came from me."
)
_VERDICTS = {
    Verdict.CORRECT: N_("Correct it to the file's"),
    Verdict.ADD: N_("Add it as another play"),
    Verdict.LEAVE: N_("Keep the one here"),
}


class LinkKey(Key, frozen=True):
    name: int  # This is its position among the file's names.
    guest: bool = False


def ready(pending: Pending, samples: Sequence[GameResult], page: int = 0) -> Screen:
    pages = max(1, math.ceil(len(pending.findings.names) / NAMES_A_PAGE))
    names = list(enumerate(pending.findings.names))[page % pages * NAMES_A_PAGE :][:NAMES_A_PAGE]
    extras, last = _extras(pending), [buttons.cancel()]
    if pages > 1:
        extras.append(Button(_("More names"), ButtonId(ImportVerb.PREVIEW, pending.id, (page + 1) % pages)))
    if pending.to_add:
        label = _("Rated: on") if pending.rated else _("Rated: off")
        last.insert(0, Button(label, ButtonId(ImportVerb.RATED, pending.id, int(not pending.rated))))
    note = None
    if pending.to_add or pending.new_links or pending.judged(Verdict.CORRECT):
        last.insert(0, Button(_("Import"), ButtonId(ImportVerb.IMPORT, pending.id), ButtonStyle.success))
        note = _("-# Nothing is stored until you tap **Import**.")
    who = reading.abridged([_who(pending, name) for _at, name in names], NAMES_SHOWN)
    choices = [
        Choice(name.name, str(at), plays(name.plays)) for at, name in names if not _is_gone(pending, name)
    ]
    has_guests = not all(map(pending.linked, pending.findings.names))
    text = lines(
        *_counts(pending),
        *(f"> {_play(each, pending)}" for each in samples),
        *_parts_left_out(pending),
        *_how_it_was_read(pending),
        _("**Who is who:** {names}").format(names=who) if names else None,
        _(_ROUNDED) if pending.findings.rounded_ids and has_guests else None,
        _(_RATED_ONCE_LINKED) if pending.rated and pending.to_add else None,
        note,
    )
    menu = Menu(_("Link a name to a member"), ButtonId(ImportVerb.NAME, pending.id, pending.version), choices)
    return Screen(text, [menu if choices else [], *fit.rows(extras, 2), *fit.rows(last, 2)])


def with_question(pending: Pending, samples: Sequence[GameResult], decision: Decision) -> Screen:
    question, rows = reading.asking(pending, decision)
    count = sum(not each.sure for each in pending.findings.reading.decisions.values())
    heading = ngettext("**{count} question about this file**", "**{count} questions about this file**", count)
    so_far = [words.small(_("As I read it so far:")), f"> {_play(samples[0], pending)}"] if samples else []
    text = lines(heading.format(count=grouped(count)), *so_far, question)
    return Screen(text, [*rows, [_change(pending), buttons.cancel()]])


def with_difference(pending: Pending, old: GameResult, new: GameResult) -> Screen:
    count = len(pending.undecided)
    heading = ngettext(
        "**{count} play is like one that is here, but differs**",
        "**{count} plays are like ones that are here, but differ**",
        count,
    )
    target = ButtonId(ImportVerb.VERDICT, pending.id, old.id)
    rows: list[ActionRow] = fit.rows(
        (Button(_(label), target._replace(key=verdict)) for verdict, label in _VERDICTS.items()), 3
    )
    if count > 1:
        choices = [Choice(_(label), verdict) for verdict, label in _VERDICTS.items()]
        rows.append(Menu(_("One answer for all of them"), target._replace(number=0), choices))
    losing = [_name(one) for one in correcting.losing_parts(old, new)]
    warning = _("⚠️ The stored parts of a score don't fit the file, so correcting drops them for {names}.")
    text = lines(
        heading.format(count=grouped(count)),
        _("Here, as result {number}:").format(number=old.number),
        f"> {_play(old, pending)}",
        _("In the file:"),
        f"> {_play(new, pending)}",
        warning.format(names=series(losing)) if losing else None,
    )
    return Screen(text, [*rows, [*_extras(pending)[:1], buttons.cancel()]])


def who_is(pending: Pending, at: int) -> Screen:
    target = ButtonId(ImportVerb.LINK, pending.id, pending.version, str(LinkKey(at)))
    name = pending.findings.names[at]
    note = _("-# They also get the plays that are here under that name, and I remember it for later files.")
    former = pending.remembered_links.get(name.key)
    if former and former.id > 0:
        note = _("-# The plays that {member} has already can be corrected only if they are in this file.")
        note = note.format(member=words.user(former.id))
    guest = Button(_("Nobody: a guest"), target._replace(key=str(LinkKey(at, True))))
    return Screen(
        lines(_("Which member is **{name}**?").format(name=words.plain(name.name, 32)), note),
        [
            MemberMenu(_("Pick a member"), target),
            *fit.rows([guest, reading.back(pending)]),
        ],
    )


def plays(count: int) -> str:
    return ngettext("{count} play", "{count} plays", count).format(count=grouped(count))


def numbered(results: Sequence[int]) -> str:
    return reading.abridged([f"#{number}" for number in results], NUMBERS_SHOWN)


def counted(*told: tuple[int, str]) -> list[str]:
    """Fill each message with its count, and leave out those whose count is 0."""
    return [message.format(count=grouped(count)) for count, message in told if count]


def _change(pending: Pending) -> Button:
    return Button(_("Change the reading"), ButtonId(ImportVerb.READING, pending.id, pending.version))


def _extras(pending: Pending) -> list[Button]:
    extras = [_change(pending)] if pending.findings.reading.decisions else []
    if pending.findings.left_out_count > SKIPS_SHOWN:
        extras.append(Button(_("List all skipped"), ButtonId(ImportVerb.SKIPPED, pending.id)))
    return extras


def _counts(pending: Pending) -> Iterator[str]:
    findings, new, corrected = pending.findings, len(pending.to_add), len(pending.judged(Verdict.CORRECT))
    heading = ngettext("**{count} new play** in this file", "**{count} new plays** in this file", new)
    yield heading.format(count=grouped(new))
    known = findings.count - new - corrected
    told = counted(
        (corrected, ngettext("{count} will be corrected.", "{count} will be corrected.", corrected)),
        (known, ngettext("{count} is here already.", "{count} are here already.", known)),
        (findings.others, ngettext("{count} isn't Sagrada.", "{count} aren't Sagrada.", findings.others)),
    )
    yield sentences(*told)


def _parts_left_out(pending: Pending) -> Iterator[str]:
    if pending.losing_parts:
        told = _("⚠️ Stored parts of a score that don't fit the file will be dropped from: {numbers}")
        yield told.format(numbers=numbered(pending.losing_parts))
    entered = [*pending.to_add, *(each.at for each in pending.judged(Verdict.CORRECT))]
    count = len(pending.unfit_parts.intersection(entered))
    told = ngettext(
        "⚠️ In {count} play, the file's parts of a score don't fit its total, so they are left out.",
        "⚠️ In {count} plays, the file's parts of a score don't fit its total, so they are left out.",
        count,
    )
    yield from counted((count, told))


def _how_it_was_read(pending: Pending) -> Iterator[str]:
    yield from map(words.small, reading.in_short(pending))
    skipped = pending.findings.left_out_count
    if skipped:
        yield ngettext("**{count} skipped:**", "**{count} skipped:**", skipped).format(count=grouped(skipped))
    for where, why in pending.findings.left_out[:SKIPS_SHOWN]:
        yield words.small(f"{reading.marked_up(where)}: {reading.marked_up(why)}")


def _play(result: GameResult, pending: Pending) -> str:
    """Write a play's day and its scores, best first."""
    scores = []
    for one in sorted(result.finishers, key=lambda one: one.place):
        score = _name(one) if one.parts.cut_short else f"{_name(one)} {one.total}"
        scores.append(f"🏆 {score}" if one.place == 1 else score)
    return f"**{day_text(zones.day_of(result.played_at, pending.sender.zone))}** {series(scores)}"


def _name(one: Finisher) -> str:
    return words.whole_name(words.stored_name(one.name, one.username))


def _is_gone(pending: Pending, name: FileName) -> bool:
    """Tell whether this bot's export names someone who has been forgotten."""
    return bool(name.user_id) and ((name.user_id or 0) < 0 or name.user_id in pending.forgotten)


def _who(pending: Pending, name: FileName) -> str:
    member = pending.member(name, pending.findings.last)
    if member is None:
        return _("{name} (guest)").format(name=words.plain(name.name, 16))
    if member.id < 0:
        return words.stored_name(member.name, "").display
    return (
        words.user(member.id) if name.user_id else f"{words.plain(name.name, 16)} = {words.user(member.id)}"
    )
