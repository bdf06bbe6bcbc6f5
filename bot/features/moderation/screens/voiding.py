"""The buttons and forms that void a result, and the preview of a member's results in a period."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.features.moderation.screens import log
from bot.features.moderation.screens.verbs import ModerationVerb, PeriodKey
from bot.features.moderation.service.voiding import Period, Preview
from bot.features.rankings.model import GameResult
from bot.features.rankings.screens import boards
from bot.service.clocks import DAY
from bot.ui import fit, words
from bot.ui.components import Button, Choice, Field, Form, Menu, Screen, lines, sentences
from bot.ui.ids import ButtonId
from rules.language import _, ngettext

SPANS = (DAY, 7 * DAY, 30 * DAY, 365 * DAY)
EVER, TYPED = "ever", "typed"
FIRST, LAST = "first", "last"


def _label(void: bool) -> str:
    return _("Void result") if void else _("Restore result")


def result_buttons(result: GameResult) -> list[Button]:
    target = ButtonId(ModerationVerb.VOID, result.id, int(result.counts))
    return [Button(_label(result.counts), target, emoji="🛡️")]


def game_button(game_id: int) -> Button:
    return Button(_label(True), ButtonId(ModerationVerb.RESULT, game_id), icon="🛡️")


def result_panel(result: GameResult, zone: ZoneInfo) -> Screen:
    if result.counts:
        told = _("-# A void result counts for no rating, leaderboard or event. That can be undone.")
    else:
        told = log.reason_line(result.voided or "") or ""
    return Screen(lines(boards.summary(result, zone), told), [result_buttons(result)])


def latest_void(found: Sequence[GameResult], zone: ZoneInfo) -> Screen:
    told = _("**The latest void results**") if found else _("No result is void in this server.")
    how = _("-# To void one, open it from `/sagrada history`, or give this command its number.")
    row = [Button(f"#{each.number}", ButtonId(ModerationVerb.RESULT, each.number)) for each in found]
    return Screen(lines(told, how), [row], embed=_listed(found, zone))


def _listed(found: Sequence[GameResult], zone: ZoneInfo) -> str:
    return "\n\n".join(boards.summary(each, zone) for each in found)


def reason_form(target: ButtonId) -> Form:
    """Ask why, and say who will read it. Only the reason for restoring a single result isn't announced."""
    readers = _("This goes into the moderators' log")
    if target.number or target.verb is ModerationVerb.VOID_ALL:
        readers = _("This is announced in the channel")
    return Form(_label(bool(target.number)), target, [log.reason_field(readers)], {})


def period_menu(member_id: int) -> Menu:
    choices = [
        *(Choice(_last_days(each // DAY), str(each)) for each in SPANS),
        Choice(_("All of them"), EVER),
        Choice(_("Between two days…"), TYPED),
    ]
    return Menu(
        _("Void or restore their results"), ButtonId(ModerationVerb.PERIOD, key=str(member_id)), choices
    )


def _last_days(count: int) -> str:
    if count == 1:
        return _("The last 24 hours")
    return ngettext("The last {count} day", "The last {count} days", count).format(count=count)


def period_form(target: ButtonId) -> Form:
    example = _("yesterday, or 3 May 2024")
    fields = [
        Field(FIRST, _("First day"), example, 60, required=True),
        Field(LAST, _("Last day"), example, 60, required=True),
    ]
    return Form(_("Between two days…"), target, fields, {})


def preview(period: Period, found: Preview, zone: ZoneInfo) -> Screen:
    heading = _("**Results of {member}** from {since} to {until}").format(
        member=words.user(period.member), since=log.moment(period.since), until=log.moment(period.until)
    )
    counting, rated, void = len(found.counting), found.rated, len(found.void)
    told = [
        (counting, ngettext("{count} result counts.", "{count} results count.", counting)),
        (rated, ngettext("{count} of those is rated.", "{count} of those are rated.", rated)),
        (void, ngettext("{count} result is void.", "{count} results are void.", void)),
    ]
    counts = sentences(*(message.format(count=count) for count, message in told if count))
    ways = []
    if found.counting:
        label = ngettext("Void {count} result", "Void {count} results", counting)
        ways.append(_change_all(label, period, counting, void=True))
    if found.void:
        label = ngettext("Restore {count} result", "Restore {count} results", void)
        ways.append(_change_all(label, period, void, void=False))
    some = _("-# The latest of them:") if len(found.latest) < counting + void else None
    text = lines(heading, counts or _("They have no result in that period."), some)
    return Screen(text, [*fit.rows(ways), period_menu(period.member)], embed=_listed(found.latest, zone))


def _change_all(label: str, period: Period, count: int, void: bool) -> Button:
    target = ButtonId(ModerationVerb.VOID_ALL, count, int(void), str(PeriodKey(*period)))
    return Button(label.format(count=count), target, ButtonStyle.danger if void else ButtonStyle.secondary)
