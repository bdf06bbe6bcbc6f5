"""A stored result's score card, and the questions about linking its guests."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from discord import ButtonStyle

from bot.features.rankings.model import Finisher, GameResult, Pairing
from bot.features.rankings.screens.hooks import RESULT_BUTTONS
from bot.features.rankings.screens.verbs import RankingsVerb
from bot.features.rankings.service.daily_limit import RATED_A_DAY
from bot.features.rankings.service.guests import Guest, seats_of_guests
from bot.features.rankings.service.ratings import SETTLED_AFTER, RatingChange
from bot.service.hooks import Hooks
from bot.ui import fit, words
from bot.ui.components import Button, MemberMenu, Screen, dotted, lines
from bot.ui.ids import ButtonId, Key
from render.brushes.scores import Row
from render.names import Name
from render.score_pad import Column, draw_score_pad
from render.words.formats import either, listed, margin_text, signed
from rules.language import N_, _, ngettext, pgettext
from rules.objectives import OBJECTIVES

# Each verdict is worded as a sentence, and as the caption under the winners' names in the picture.
_WIN = N_("🏆 **{names} wins with {total}!**"), N_("wins with {total}")
_SHARED = N_("🏆 **{names} share the win with {total}!**"), N_("share the win with {total}")
_BY_RESIGNATION = N_("🏆 **{names} wins by resignation!**"), ""
_BY_STAYING = (
    N_("🏆 **{names} wins with {total}, as a rival stepped out!**"),
    N_("wins with {total}, as a rival stepped out"),
)
_BY_PRIVATE = (
    N_("🏆 **{names} wins a tie at {total} by more private objective points!**"),
    N_("wins a tie at {total} by more private objective points"),
)
_BY_TOKENS = (
    N_("🏆 **{names} wins a tie at {total} by more favor tokens!**"),
    N_("wins a tie at {total} by more favor tokens"),
)
_BY_SEAT = (
    N_("🏆 **{names} wins a tie at {total} by playing later in the last round!**"),
    N_("wins a tie at {total} by playing later in the last round"),
)


def named(result: GameResult) -> list[tuple[Finisher, Name]]:
    """Return the finishers with their names, in order of place."""
    return sorted(zip(result.finishers, _names(result), strict=True), key=lambda each: each[0].place)


def _names(result: GameResult) -> list[Name]:
    return words.told_apart([words.stored_name(one.name, one.username) for one in result.finishers])


def outcome(one: Finisher, result: GameResult) -> str | None:
    """Return what stands beside a name. A game that was cut short has no totals."""
    left, total = pgettext("instead of a score", "left"), f"**{signed(one.total)}**"
    if one.parts.cut_short:
        return left if one.walked_out else None
    if one.walked_out:  # In an unrated game their seat's points can still place them above someone.
        beat_someone = any(each.place > one.place and not each.walked_out for each in result.finishers)
        return f"{total} ({left})" if beat_someone else left
    # Translators: Beside the score of a player who left the table for a time, and so lost places.
    return _("{total} (stepped out)").format(total=total) if _passed_over(one, result) else total


def _passed_over(one: Finisher, result: GameResult) -> bool:
    """Tell whether a lower score was placed higher, which in Discord comes only of leaving the table."""
    return result.online and any(
        each.place < one.place and each.total < one.total for each in result.finishers
    )


def card(result: GameResult, hooks: Hooks) -> Screen:
    ranked = [one for one, name in named(result)]
    winners = listed(words.whole_name(name) for one, name in named(result) if one.place == 1)
    sentence, caption = _verdict(ranked, result)
    verdict = _(sentence).format(names=winners, total=signed(ranked[0].total))
    caption = caption and _(caption).format(total=signed(ranked[0].total))
    columns = [
        Column(name, one.place, one.window.restored if one.window else None)
        for one, name in zip(result.finishers, _names(result), strict=True)
    ]
    # The periods are escaped, as Discord would renumber a list with shared places.
    places = (
        dotted(f"{one.place}\\. {words.whole_name(name)}", outcome(one, result))
        for one, name in named(result)
    )
    scored = not ranked[0].parts.cut_short
    origin = _origin(result)
    if result.pairing and result.pairing.event_id:
        origin = lines(table_name(result.pairing), origin)
    if not result.counts:
        told = lines(_("🚫 **Void:** it counts nowhere."), reason(result), *places, words.small(origin))
        return Screen(told, fit.rows(buttons(result, hooks)))
    return Screen(
        text=lines(verdict, *places, _status(result), words.small(origin)),
        draw=partial(draw_score_pad, columns, _rows(result.finishers), caption) if scored else None,
        rows=fit.rows(buttons(result, hooks), room=fit.NARROW_LABELS),
    )


def buttons(result: GameResult, hooks: Hooks) -> Iterator[Button]:
    if result.confirmers:
        target = ButtonId(RankingsVerb.CONFIRM, result.id, result.revision)
        yield Button(_("Confirm"), target, ButtonStyle.success)
    yield from chain(*hooks.ask(RESULT_BUTTONS, result))
    if result.counts and not result.online:
        yield Button(_("Delete"), ButtonId(RankingsVerb.DELETE, result.id))
    if result.counts and seats_of_guests(result):
        yield Button(_("Link a guest"), ButtonId(RankingsVerb.GUESTS, result.id))


def call_to_confirm(result: GameResult) -> Screen:
    told = _("-# {players}, please check result {result} above.")
    return Screen(
        told.format(players=either(map(words.user, result.confirmers)), result=result.number),
        ping=result.confirmers,
    )


class LinkKey(Key, frozen=True):
    """A member's answer to whether they are the guest in that seat."""

    seat: int
    by: int
    by_moderator: bool
    member: int
    agreed: bool


def which_member(result: GameResult) -> Screen:
    target = ButtonId(RankingsVerb.GUESTS, result.id, result.revision)
    menus = [
        MemberMenu(_("Who is {name}?").format(name=result.finishers[at].name), target._replace(key=str(at)))
        for at in seats_of_guests(result)
    ]
    return Screen(
        _("Has a guest joined this server? Pick them, and I'll ask whether they want those games."), menus[:5]
    )


def ask_to_link(guest: Guest, name: str, games: int, user_id: int) -> Screen:
    told = ngettext(
        "{player}, are you the guest **{name}**, who played {count} game? It would join your history.",
        "{player}, are you the guest **{name}**, who played {count} games? They would join your history.",
        games,
    )
    target = ButtonId(RankingsVerb.LINK, guest.result_id, guest.revision)
    key = partial(LinkKey, guest.seat, guest.by, guest.by_moderator, user_id)
    yes = Button(_("Yes, that's me"), target._replace(key=str(key(True))), ButtonStyle.success)
    no = Button(_("No"), target._replace(key=str(key(False))))
    told = told.format(player=words.user(user_id), name=words.plain(name), count=games)
    return Screen(told, [[yes, no]], ping=[user_id])


def linked(user_id: int, games: int | None) -> Screen:
    if games is None:
        return Screen(_("{player} isn't that guest.").format(player=words.user(user_id)))
    told = ngettext(
        "✅ {count} game has joined the history of {player}.",
        "✅ {count} games have joined the history of {player}.",
        games,
    )
    return Screen(told.format(count=games, player=words.user(user_id)))


def remarks(result: GameResult, changes: Mapping[int, RatingChange]) -> dict[int, str]:
    """Return what goes beside each seat on an online game's score card."""
    if not result.counts:
        return dict.fromkeys(range(len(result.finishers)), pgettext("a result", "void"))
    if result.over_the_limit:
        winner = [one.place for one in result.finishers].index(1)
        return {winner: _("unrated: over {most} a day among the same players").format(most=RATED_A_DAY)}
    return {
        at: _("rating {rating} ({change})").format(
            rating=rating_text(after, games), change=margin_text(round(after) - round(before))
        )
        for at, (before, after, games) in changes.items()
    }


def rating_text(rating: float, games: int) -> str:
    return signed(round(rating)) + ("?" if games < SETTLED_AFTER else "")


def deleted() -> Screen:
    return Screen(_("This result was deleted."))


def _verdict(ranked: Sequence[Finisher], result: GameResult) -> tuple[str, str]:
    first, second = ranked[:2]
    if first.parts.cut_short:
        return _BY_RESIGNATION
    if second.place == 1:
        return _SHARED
    if result.online and any(one.total > first.total for one in ranked):
        return _BY_STAYING
    if first.total != second.total or second.walked_out:
        return _WIN
    for verdict, own, other in (
        (_BY_PRIVATE, first.parts.private, second.parts.private),
        (_BY_TOKENS, first.parts.tokens, second.parts.tokens),
    ):
        if own != other:  # An imported file may name a winner whom the parts don't bear out.
            return verdict if own is not None and other is not None and own > other else _WIN
    return _BY_SEAT if result.online or result.seated else _WIN


def _status(result: GameResult) -> str:
    if result.over_the_limit:
        told = _("It isn't rated: the same players earn at most {most} rated results a day.")
        return told.format(most=RATED_A_DAY)
    if result.rated:
        return _("It counts for rating.") if result.online else _("✅ Confirmed: it counts for rating.")
    if result.confirmers:
        told = _("It counts for rating once {players} confirms it.")
        return told.format(players=either(map(words.user, result.confirmers)))
    if result.online or result.friendly:
        return _("It isn't rated.")
    return _("It isn't rated: that takes two members at the table.")


def table_name(pairing: Pairing) -> str:
    told = _("{event} · round {round} · table {table}")
    return told.format(event=words.plain(pairing.name, 100), round=pairing.round, table=pairing.table)


def reason(result: GameResult) -> str | None:
    """Quote the reason why the result was voided."""
    return f"> {words.plain(result.voided, len(result.voided))}" if result.voided else None


def _origin(result: GameResult) -> str:
    if result.recorder and result.revision:
        told = _("Result {result}, played {when}, recorded by {recorder}, and changed since")
    elif result.recorder:
        told = _("Result {result}, played {when}, recorded by {recorder}")
    elif result.revision and not result.import_id:
        told = _("Result {result}, played {when}, and changed since")
    else:
        told = _("Result {result}, played {when}")
    recorder = words.user(result.recorder or 0)
    return told.format(result=result.number, recorder=recorder, when=words.timestamp(result.played_at))


def _rows(finishers: Sequence[Finisher]) -> list[Row]:
    parts = [one.parts for one in finishers]
    rows = [
        Row(_("Favor tokens"), [own.tokens for own in parts]),
        Row(_("Private objective"), [own.private for own in parts]),
        *_public_rows(finishers),
        Row(_("Empty cells"), [None if own.empty is None else -own.empty for own in parts]),
        Row(_("Total"), [one.total for one in finishers]),
    ]
    return [row for row in rows if any(value is not None for value in row.values)]


def _public_rows(finishers: Sequence[Finisher]) -> list[Row]:
    """Return a row for each card, or one sum unless all line up: typed figures don't name their card."""
    figures = [one.parts.public for one in finishers]
    orders = {one.window.public if one.window else None for one in finishers if one.parts.public}
    if len(orders) != 1 or any(len(own) == 1 for own in figures):
        return [Row(_("Public objectives"), [sum(own) if own else None for own in figures])]
    labels = [_(OBJECTIVES[card].name) for card in orders.pop() or ()]
    unnamed = range(len(labels) + 1, max(map(len, figures)) + 1)
    labels += [_("Public objective {number}").format(number=number) for number in unnamed]
    return [
        Row(label, [own[n] if n < len(own) else None for own in figures]) for n, label in enumerate(labels)
    ]
