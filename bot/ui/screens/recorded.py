"""The score card of a stored result, drawn from the result alone."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.store.results import Finisher, Result
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens.result import TIE_BREAKS
from render.names import Name
from render.score_grid import Row
from render.score_pad import Column, draw_score_pad
from render.words.formats import signed
from rules.objectives import OBJECTIVES
from rules.scoring import TieBreak


def ranking(result: Result) -> list[Finisher]:
    return sorted(result.finishers, key=lambda one: one.place)


def card(result: Result) -> Screen:
    ranked, verdict = ranking(result), _verdict(result)
    winners = words.listed([words.plain(one.name) for one in ranked if one.place == 1])
    columns = [
        Column(Name(one.name, one.username), one.place, one.glass.window if one.glass else None)
        for one in result.finishers
    ]
    confirm = Button("Confirm", ButtonId("result-confirm", result.id, result.revision), ButtonStyle.success)
    changes = [
        Button("Correct", ButtonId("result-correct", result.id)),
        Button("Delete", ButtonId("result-delete", result.id)),
    ]
    # Not a list: Discord would renumber shared places.
    places = (f"{one.place}\\. {words.plain(one.name)} **{signed(one.total)}**" for one in ranked)
    return Screen(
        text=lines(f"🏆 **{winners} {verdict}!**", *places, _status(result), f"-# {_origin(result)}"),
        draw=partial(draw_score_pad, columns, _rows(result.finishers), verdict),
        rows=[[] if result.online else [confirm, *changes] if result.confirmers else changes],
    )


def sure_to_delete(result: Result, message_id: int) -> Screen:
    ratings = " Ratings will be worked out again without it." if result.rated else ""
    target = ButtonId("result-erase", result.id, key=str(message_id))
    return Screen(
        f"Delete result {result.id} for good?{ratings}",
        [[Button("Yes, delete it", target, ButtonStyle.danger)]],
    )


def _verdict(result: Result) -> str:
    first, second = ranking(result)[:2]
    total = signed(first.total)
    if second.place == 1:
        return f"share the win with {total}"
    if first.total != second.total or second.walked_out:
        return f"wins with {total}"
    differences = {
        TieBreak.PRIVATE: first.parts.private != second.parts.private,
        TieBreak.TOKENS: first.parts.tokens != second.parts.tokens,
        TieBreak.SEAT: True,
    }
    return f"wins a tie at {total} by {TIE_BREAKS[max(differences, key=differences.__getitem__)]}"


def _status(result: Result) -> str:
    if result.rated:
        return "It counts for rating." if result.online else "✅ Confirmed: it counts for rating."
    if result.confirmers:
        return (
            f"It counts for rating once {' or '.join(f'<@{one}>' for one in result.confirmers)} confirms it."
        )
    return "It isn't rated." if result.online else "It isn't rated: that takes two members at the table."


def _origin(result: Result) -> str:
    by = f" by <@{result.recorder}>" if result.recorder else ""
    how = "played" if result.online else f"recorded{by}"
    corrected = ", and corrected since" if result.revision else ""
    return f"Result {result.id}, {how} {words.timestamp(result.played_at)}{corrected}"


def _rows(finishers: Sequence[Finisher]) -> list[Row]:
    parts = [one.parts for one in finishers]
    rows = [
        Row("Favor tokens", [own.tokens for own in parts]),
        Row("Private objective", [own.private for own in parts]),
        *_public_rows(finishers),
        Row("Empty cells", [None if own.empty is None else -own.empty for own in parts]),
        Row("Total", [one.total for one in finishers]),
    ]
    return [row for row in rows if any(value is not None for value in row.values)]


def _public_rows(finishers: Sequence[Finisher]) -> list[Row]:
    """A row for each card only if all figures line up: typed ones don't say which card they are for."""
    figures = [one.parts.public for one in finishers]
    orders = {one.glass.public if one.glass else None for one in finishers if one.parts.public}
    if len(orders) != 1 or any(len(own) == 1 for own in figures):
        return [Row("Public objectives", [sum(own) if own else None for own in figures])]
    cards = orders.pop()
    labels = [OBJECTIVES[card].name for card in cards] if cards else [f"Public objective {n}" for n in "123"]
    return [Row(label, [own[n] if own else None for own in figures]) for n, label in enumerate(labels)]
