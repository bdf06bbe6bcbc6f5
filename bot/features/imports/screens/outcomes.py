"""What follows an import, and the list of earlier ones."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.imports.screens.preview import counted, numbered, plays
from bot.features.imports.screens.verbs import ImportVerb
from bot.features.imports.service.importing import Outcome
from bot.features.imports.service.pending import Pending
from bot.features.imports.service.undoing import Import, Undone
from bot.ui import fit, words
from bot.ui.components import Button, Screen, dotted, lines
from bot.ui.ids import ButtonId
from bot.ui.screens.confirm import confirmation
from render.words.formats import grouped
from rules.language import N_, _, ngettext, pgettext

OLD_PLAYS = N_("A moderator can bring old plays in with `/sagrada-admin import`.")
IMPORTS_SHOWN = 8
_NOTHING_LEFT = N_("Nothing is left of that import.")
_DISK = N_("⚠️ I couldn't save the rest, so the bot's disk may be full. Tell its host.")


def done(pending: Pending, outcome: Outcome, stored: Import, contact: str) -> Screen:
    """Say what an import did. `stored` also counts what an earlier try at it did."""
    added, corrected, linked = stored.plays, stored.corrections, outcome.linked
    text = counted(
        (added, ngettext("✅ {count} play is imported.", "✅ {count} plays are imported.", added)),
        (corrected, ngettext("{count} result is corrected.", "{count} results are corrected.", corrected)),
        (
            linked,
            ngettext(
                "The links reach {count} earlier play.", "The links reach {count} earlier plays.", linked
            ),
        ),
    )
    buttons = [_undo(pgettext("an import", "Undo"), stored.id)] if added or corrected else []
    if outcome.cut_short:
        left = len(pending.to_add) - outcome.added
        waiting = ngettext("{count} play is not imported yet.", "{count} plays are not imported yet.", left)
        text += [_(_DISK), words.host(contact), *counted((left, waiting))]
        rest = Button(_("Import the rest"), ButtonId(ImportVerb.IMPORT, pending.id), ButtonStyle.success)
        buttons.insert(0, rest)
    elif buttons:
        text.append(_("-# `/sagrada-admin import`, with no file, can undo it later too."))
    return Screen(lines(*text) or _("Saved."), fit.rows(buttons))


def corrections(user_id: int, numbers: Sequence[int]) -> Screen:
    told = ngettext(
        "{moderator} corrected {count} result from a file: {numbers}",
        "{moderator} corrected {count} results from a file: {numbers}",
        len(numbers),
    )
    shown = numbered(numbers)
    return Screen(told.format(moderator=words.user(user_id), count=grouped(len(numbers)), numbers=shown))


def taken_back(user_id: int, numbers: Sequence[int]) -> Screen:
    told = _("{moderator} undid an import. These results are as they were before it: {numbers}")
    return Screen(told.format(moderator=words.user(user_id), numbers=numbered(numbers)))


def earlier(imports: Sequence[Import]) -> Screen:
    shown = list(enumerate(imports[:IMPORTS_SHOWN], 1))
    return Screen(
        lines(
            _(
                "To bring old plays in, attach a file to this command: a spreadsheet with dates, names and "
                "scores, or an export from BG Stats, BoardGameGeek or this bot."
            ),
            _("**Earlier imports**") if shown else None,
            *(f"**{n}.** {_described(each)}" for n, each in shown),
        ),
        fit.rows(_undo(_("Undo {number}").format(number=n), each.id) for n, each in shown),
    )


def _described(made: Import) -> str:
    corrected = ngettext("{count} correction", "{count} corrections", made.corrections)
    added = plays(made.plays) if made.plays else None
    return dotted(f"<t:{made.id // 1000}:f>", added, *counted((made.corrections, corrected)))


def sure_to_undo(made: Import) -> Screen:
    if not (made.plays or made.corrections):
        return Screen(_(_NOTHING_LEFT))
    asked = lines(
        _("**Undo this import?**"),
        _described(made),
        _("Its plays are deleted, and ratings are worked out again without them.") if made.plays else None,
        _("Its corrections are taken back.") if made.corrections else None,
    )
    return confirmation(asked, _("Yes, undo it"), ButtonId(ImportVerb.UNDO, made.id, 1))


def undone(import_id: int, outcome: Undone, contact: str) -> Screen:
    deleted, restored = outcome.deleted, len(outcome.restored)
    text = counted(
        (deleted, ngettext("{count} play is deleted.", "{count} plays are deleted.", deleted)),
        (
            restored,
            ngettext("{count} correction is taken back.", "{count} corrections are taken back.", restored),
        ),
    )
    if outcome.changed_since:
        told = _("These results have changed since the import, so they stay as they are: {numbers}")
        text.append(told.format(numbers=numbered(outcome.changed_since)))
    if not outcome.cut_short:
        return Screen(lines(*text) or _(_NOTHING_LEFT))
    again = Button(_("Undo the rest"), ButtonId(ImportVerb.UNDO, import_id, 1))
    return Screen(lines(*text, _(_DISK), words.host(contact)), [[again]])


def _undo(label: str, import_id: int) -> Button:
    return Button(label, ButtonId(ImportVerb.UNDO, import_id))
