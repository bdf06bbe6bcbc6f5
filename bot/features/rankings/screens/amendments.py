"""A change to a result: the request that shows it, and the announcement of what became of it."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.features.rankings.model import Act, Amendment, Finisher, GameResult
from bot.features.rankings.screens.results import named, outcome, reason
from bot.features.rankings.screens.verbs import RankingsVerb
from bot.service import zones
from bot.ui import words
from bot.ui.components import Button, Screen, dotted, lines, sentences
from bot.ui.ids import ButtonId
from bot.ui.screens.confirm import confirmation
from render.words.formats import day_text, listed, signed
from render.words.text import tokens_text
from rules.language import N_, _

_ASKS = {
    Act.CORRECT: N_("✋ {player} asks to correct result {result}:"),
    Act.DELETE: N_("✋ {player} asks to delete result {result}:"),
}
_DONE = {
    Act.CORRECT: N_("📣 **Result {result} is corrected.**"),
    Act.DELETE: N_("📣 **Result {result} is deleted.**"),
    Act.VOID: N_("📣 **Result {result} is void.**"),
    Act.RESTORE: N_("📣 **Result {result} counts again.**"),
}


def sure_to_delete(result: GameResult, needs_agreement: bool) -> Screen:
    asked = sentences(
        _("Delete result {result} for good?").format(result=result.number),
        _("The other players must agree.") if needs_agreement else None,
    )
    return confirmation(asked, _("Yes, delete it"), ButtonId(RankingsVerb.ERASE, result.id))


def asked(amendment: Amendment) -> str:
    told = _("✅ I have asked {players} to agree. Until then, result {result} stands as it is.")
    return told.format(players=listed(map(words.user, amendment.awaited)), result=amendment.old.number)


def request(amendment: Amendment, zone: ZoneInfo) -> Screen:
    heading = _(_ASKS[amendment.act]).format(player=words.user(amendment.by), result=amendment.old.number)
    waiting = _("Waiting for {players} to agree.").format(players=listed(map(words.user, amendment.awaited)))
    overruling = _("-# A moderator or the event's organizer can apply it now.")
    if not amendment.old.pairing:
        overruling = _("-# A moderator can apply it now.")

    def button(label: str, verb: RankingsVerb, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, ButtonId(verb, amendment.old.id, amendment.id), style)

    answers = [
        button(_("Agree"), RankingsVerb.AGREE, ButtonStyle.success),
        button(_("Keep it"), RankingsVerb.DECLINE_CHANGE),
    ]
    return Screen(
        lines(heading, *_change(amendment, zone), waiting, overruling),
        [answers, [button(_("Apply it now"), RankingsVerb.OVERRULE)]],
        ping=amendment.awaited,
    )


def announcement(amendment: Amendment, zone: ZoneInfo) -> Screen:
    number = amendment.old.number
    if amendment.declined_by:
        told = _("{player} keeps result {result} as it is.")
        told = told.format(player=words.user(amendment.declined_by), result=number)
        if amendment.declined_by == amendment.by:
            return Screen(told)
        advice = _("-# {player}, a moderator can decide if you still disagree.")
        wish = _(_ASKS[amendment.act]).format(player=words.user(amendment.by), result=number)
        wish = words.small(lines(wish, *_change(amendment, zone)))
        return Screen(lines(wish, told, advice.format(player=words.user(amendment.by))), ping=[amendment.by])
    if amendment.overruler_played:
        how = _("⚠️ {player} decided this, and played in that game.")
    elif amendment.overruled_by:
        how = _("{player} decided this.")
    else:
        how = _("{player} asked for this, and the other players agreed.")
    decider = amendment.overruled_by or amendment.by
    unaware = [user_id for user_id in amendment.players if user_id not in (decider, *amendment.agreed)]
    return Screen(
        lines(
            _(_DONE[amendment.act]).format(result=number),
            *_change(amendment, zone),
            how.format(player=words.user(decider)),
            reason(amendment.new) if amendment.new else None,
            _in_its_event(amendment),
            words.informed(unaware),
        ),
        ping=unaware,
    )


def _in_its_event(amendment: Amendment) -> str | None:
    pairing = amendment.old.pairing
    if amendment.act in (Act.VOID, Act.DELETE) and pairing and pairing.event_id:
        return _("-# In its event, that table now earns no points. The organizer can set its places.")
    return None


def _change(amendment: Amendment, zone: ZoneInfo) -> Iterator[str]:
    """Yield a line for each player, with whatever a correction changes for them."""
    old, new = amendment.old, amendment.new
    if amendment.act is not Act.CORRECT or new is None:
        for one, name in named(old):
            yield dotted(f"{one.place}\\. {words.whole_name(name)}", outcome(one, old))
        return
    before = {one.user_id or one.name: (one, name) for one, name in named(old)}
    for one, name in named(new):
        was, _name = before.pop(one.user_id or one.name, (None, None))
        yield " · ".join([f"{one.place}\\. {words.whole_name(name)}", *_differences(was, one)])
    for one, name in before.values():
        yield f"~~{words.whole_name(name)} · {signed(one.total)}~~"
    first, then = (day_text(zones.day_of(each.played_at, zone)) for each in (old, new))
    if first != then:
        yield _("Played on {day}").format(day=f"{first} → **{then}**")


def _differences(was: Finisher | None, now: Finisher) -> Iterator[str]:
    if was is None:
        yield from (f"**{signed(now.total)}**", _("added"))
        return
    yield signed(now.total) if was.total == now.total else f"{signed(was.total)} → **{signed(now.total)}**"
    if was.place != now.place:
        yield _("was in place {place}").format(place=was.place)
    if was.total != now.total:
        return
    # The total stands, so the change is in the parts, which break ties.
    if now.parts.private not in (None, was.parts.private):
        yield _("private {points}").format(points=now.parts.private)
    if now.parts.tokens is not None and now.parts.tokens != was.parts.tokens:
        yield tokens_text(now.parts.tokens)
