"""The end of a game: the score card, and how each point was earned."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile

from discord import ButtonStyle

from bot.service.hooks import Hooks
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.components import Button, Choice, Menu, Screen, dotted, lines, sentences
from bot.ui.hooks import FINISHED_GAME_BUTTON, RATED_GAME_BUTTON
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import recap
from render.names import Name, readable
from render.score_card import draw_credit, draw_result
from render.words.formats import margin_text, signed
from render.words.text import cells_text, points_text, titled
from rules.language import N_, _, ngettext
from rules.objectives import Objective
from rules.scoring import TieBreak

Remarks = Sequence[Mapping[int, str]]  # Each feature's remarks are keyed by seat.

FEW_SEATS = 4  # With more, the places are written briefly, so that the card fits a phone.

_TIE_BREAKS = {
    TieBreak.PRIVATE: N_("The tie was broken by more private objective points."),
    TieBreak.TOKENS: N_("The tie was broken by more favor tokens."),
    TieBreak.SEAT: N_("The tie was broken by playing later in the last round."),
}


def verdict(game: PublicGame) -> str:
    result = game.final.result
    total = result.scores[result.ranking[0]].total
    if result.target is not None:
        if result.winner is None:
            told = _("**The target stands:** your score of {total} doesn't beat its {target} points.")
        else:
            told = _("🏆 **You win:** your score of {total} beats the target of {target} points!")
        return told.format(total=signed(total), target=result.target)
    if game.won_by_resignation:
        return _("🏆 **{name} wins by resignation!**").format(name=words.name(game, result.ranking[0]))
    told = ngettext(
        "🏆 **{name} wins with {total} point!**", "🏆 **{name} wins with {total} points!**", abs(total)
    )
    return sentences(
        told.format(name=words.name(game, result.ranking[0]), total=signed(total)),
        _(_TIE_BREAKS[result.tie_break]) if result.tie_break else None,
        _why_passed_over(game),
    )


def _why_passed_over(game: PublicGame) -> str | None:
    at = game.final.result.passed_over
    if at is None:
        return None
    if game.seats[at].removed:
        told = _("{name} scored {total}, but was removed from the game.")
    elif game.seats[at].resigned:
        told = _("{name} scored {total}, but gave up the game.")
    elif game.seats[at].left:
        told = _("{name} scored {total}, but left the game.")
    elif game.rated:
        told = _("{name} scored {total}, but a computer played more of their turns.")
    else:
        told = _("{name} scored {total}, but a computer finished the game for them.")
    return told.format(name=words.name(game, at), total=signed(game.final.result.scores[at].total))


def score_card(game: PublicGame, hooks: Hooks, remarks: Remarks = (), ping: bool = False) -> Screen:
    """Return an ordinary table's score card. With `ping`, it mentions each person."""
    by_name = ranking(game, remarks, ping=False, with_totals=True)  # A mention is as wide as its name.
    wraps = fit.text_height(by_name) > len(by_name.splitlines()) * fit.LINE
    # So many lines, wrapped as well, would push the verdict off a phone. The picture has the totals too.
    crowded = len(game.seats) > FEW_SEATS and wraps
    places = ranking(game, remarks, ping, with_totals=not (game.won_by_resignation or crowded))
    rematch = Button(_("Rematch"), ButtonId(CoreVerb.REMATCH, game.id), ButtonStyle.success)
    return card(game, hooks, places, rematch, ping)


def ranking(game: PublicGame, remarks: Remarks, ping: bool, with_totals: bool) -> str:
    """Return the seats' lines, the winner's first. One player alone needs none."""
    result = game.final.result
    briefly = len(game.seats) > FEW_SEATS
    written = signed if briefly else points_text
    rows = []
    for at in result.ranking:
        who = words.mention(game, at) if ping else words.name(game, at)
        total = f"**{written(result.scores[at].total)}**" if with_totals else None
        # A shared place has no dot, or Discord would number the list by itself.
        place = f"{game.places[at]}." if game.places.count(game.places[at]) == 1 else f"{game.places[at]}="
        remarked = dotted(*_remarks(game, at), *(each.get(at) for each in remarks))
        if not (briefly and place == "1.") or remarked or ping:  # Otherwise the verdict has said it all.
            rows.append(dotted(f"{place} {who}", total, remarked))
    return lines(*rows) if len(rows) > 1 else ""


def card(game: PublicGame, hooks: Hooks, places: str, onward: Button, ping: bool) -> Screen:
    """Put a score card together. A game that was won by resignation has no scores to show."""
    text = lines(_last_turns(game), verdict(game), places)
    first_row = [onward, *looking_back(game, hooks)]
    pinged = game.people if ping else []
    last = hooks.ask(RATED_GAME_BUTTON, game.id) if game.rated else []
    if game.won_by_resignation:
        return Screen(text, [first_row, last], ping=pinged)
    thinking = [None if seat.level else seat.thinking for seat in game.seats]
    draw = partial(draw_result, game.final, words.names(game), thinking)
    return Screen(text, [first_row, [explain_button(game.id), *last]], draw, ping=pinged)


def looking_back(game: PublicGame, hooks: Hooks) -> list[Button]:
    if game.cut_short and not any(seat.window.placed for seat in game.view.seats):
        return []
    return [
        *hooks.ask(FINISHED_GAME_BUTTON, game.id),
        Button(_("Replay"), ButtonId(CoreVerb.REPLAY, game.id)),
    ]


def explain_button(game_id: int) -> Button:
    return Button(_("Explain scores"), ButtonId(CoreVerb.EXPLAIN_SCORE, game_id))


def _last_turns(game: PublicGame) -> str:
    """Describe the closing turns, for which there is no later turn message to do so."""
    if game.won_by_resignation:
        return ""
    if game.cut_short:
        return _("⏰ Time was called, so the windows are scored as they stand.")
    closing = list(takewhile(lambda played: recap.unattended(game, played), reversed(game.recent)))
    if not game.kind.private:
        while closing and (closing[-1].forced or closing[-1].number in game.queued_turns):
            closing.pop()  # The last turn message already tells of these, now that it has collapsed.
    return recap.within(game, closing[::-1], recap.LIVE_ROOM)


def _remarks(game: PublicGame, at: int) -> Iterator[str]:
    seat = game.seats[at]
    if seat.hints:
        yield ngettext("used {count} hint", "used {count} hints", seat.hints).format(count=seat.hints)
    turns = len(seat.autopilot_turns)
    if turns:
        told = ngettext("a computer played {count} turn", "a computer played {count} turns", turns)
        yield told.format(count=turns)
    if seat.left:
        yield game.kind.departure_remark(game, at)


def summary(game: PublicGame, hooks: Hooks) -> Screen:
    """Return the result as it is posted in the channel that holds the game's thread."""
    whole = score_card(game, hooks)
    where = _("Game {game}, in {channel}.").format(game=game.id, channel=words.channel(game.room_id))
    return Screen(sentences(verdict(game), where), whole.rows[:1], whole.draw)


def scored_objectives(game: PublicGame, at: int) -> tuple[Objective, ...]:
    return game.final.table.objectives + game.final.private[at]


def _score_parts(game: PublicGame, at: int) -> str:
    """List every part of a seat's total, one on each line."""
    final = game.final
    score = final.result.scores[at]
    gaps = len(final.table.seats[at].window.gaps)
    assert score.private_objective
    names = [f"🎯 {_(card.name)}" for card in final.table.objectives]
    parts = list(zip(score.public, names, strict=True))
    parts.append((score.private, f"🔒 {_(score.private_objective.name)}"))
    if not final.table.setup.solo:
        told = ngettext("{count} favor token left", "{count} favor tokens left", score.tokens)
        parts.append((score.tokens, told.format(count=score.tokens)))
    told = ngettext("{count} empty cell", "{count} empty cells", gaps)
    parts.append((score.empty, told.format(count=gaps)))
    heading = ngettext(
        "**{name} scored {total} point:**", "**{name} scored {total} points:**", abs(score.total)
    )
    return lines(
        heading.format(name=words.name(game, at), total=signed(score.total)),
        *(titled(label, f"**{margin_text(points)}**") for points, label in parts),
    )


def explanation(game: PublicGame, at: int, which: int) -> Screen:
    objectives = scored_objectives(game, at)
    objective = objectives[which]
    window = game.final.table.seats[at].window
    earned = [f"{cells_text(credit.cells)} (+{credit.points})" for credit in objective.credits(window)]
    players = [Choice(name.display, str(n), chosen=n == at) for n, name in enumerate(words.names(game))]
    cards = [
        Choice(_(card.name), str(n), points_text(card.points(window)), chosen=n == which)
        for n, card in enumerate(objectives)
    ]
    target = ButtonId(CoreVerb.EXPLAIN_SCORE, game.id)
    player_menu = Menu(_("Player"), target._replace(number=which, key="player"), players)
    objective_menu = Menu(_("Objective"), target._replace(number=at, key="objective"), cards)
    shown = _("In the picture: {objective}.").format(objective=words.objective(objective))
    return Screen(
        text=lines(_score_parts(game, at), words.small(lines(shown, " · ".join(earned)))),
        draw=partial(draw_credit, window, objective, Name(readable(words.names(game)[at], at))),
        rows=[player_menu if len(players) > 1 else [], objective_menu],
    )
