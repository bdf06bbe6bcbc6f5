"""The end of a game: the score card, and how each point was earned."""

from functools import partial

from discord import ButtonStyle

from bot.service.views import PublicGame
from bot.ui import words
from bot.ui.additions import Additions, Spot
from bot.ui.components import Button, Choice, Menu, Screen, lines, sentences
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import recap
from render.names import Name, readable
from render.score_card import draw_credit, draw_result
from render.words.text import points_text
from rules.language import N_, _, ngettext
from rules.objectives import Objective
from rules.scoring import TieBreak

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
            told = _("**The round track wins:** your {total} doesn't beat its {target}.")
        else:
            told = _("🏆 **You win:** your {total} beats the round track's {target}!")
        return told.format(total=total, target=result.target)
    return sentences(
        _("🏆 **{name} wins with {total}!**").format(name=words.name(game, result.ranking[0]), total=total),
        _(_TIE_BREAKS[result.tie_break]) if result.tie_break else None,
    )


def score_card(game: PublicGame, additions: Additions) -> Screen:
    final = game.final
    places = [
        f"{place}. {words.name(game, at)} **{final.result.scores[at].total}**{_remarks(game, at)}"
        for place, at in enumerate(final.result.ranking, 1)
    ]
    thinking = [None if seat.level else seat.thinking for seat in game.seats]
    rematch = Button(_("Rematch"), ButtonId(CoreVerb.REMATCH, game.id), ButtonStyle.success)
    return Screen(
        text=lines(*_last_turns(game), verdict(game), *(places if len(places) > 1 else [])),
        draw=partial(draw_result, final, words.names(game), thinking),
        rows=[[rematch, *looking_back(game.id, additions)], [explain_button(game.id)]],
    )


def looking_back(game_id: int, additions: Additions) -> list[Button]:
    return [
        *additions.buttons(Spot.FINISHED, game_id),
        Button(_("Replay"), ButtonId(CoreVerb.REPLAY, game_id)),
    ]


def explain_button(game_id: int) -> Button:
    return Button(_("How was this scored?"), ButtonId(CoreVerb.EXPLAIN_SCORE, game_id))


def _last_turns(game: PublicGame) -> list[str]:
    """The computers' closing turns, which no turn message is left to tell of."""
    closing = []
    for played in reversed(game.recent):
        if game.seats[played.seat].present and not played.forced:
            break
        closing.append(f"-# {recap.turn(game, played)}")
    return closing[:6][::-1]


def _remarks(game: PublicGame, at: int) -> str:
    seat = game.seats[at]
    remarks = [
        seat.hints
        and ngettext("used {count} hint", "used {count} hints", seat.hints).format(count=seat.hints),
        seat.left and _("left the game, so last in the rankings"),
    ]
    return "".join(f" · {remark}" for remark in remarks if remark)


def summary(game: PublicGame, additions: Additions) -> Screen:
    """For the channel that the game's thread hangs from."""
    whole = score_card(game, additions)
    where = _("Game {game}, in {channel}.").format(game=game.id, channel=words.channel(game.room_id))
    return Screen(sentences(verdict(game), where), whole.rows[:1], whole.draw)


def scored_objectives(game: PublicGame, at: int) -> tuple[Objective, ...]:
    return game.final.table.objectives + game.final.private[at]


def explanation(game: PublicGame, at: int, which: int) -> Screen:
    objectives = scored_objectives(game, at)
    objective, window = objectives[which], game.final.table.seats[at].window
    earned = [
        f"{' '.join(map(str, credit.cells))} (+{credit.points})" for credit in objective.credits(window)
    ]
    players = [Choice(name.display, str(n), chosen=n == at) for n, name in enumerate(words.names(game))]
    cards = [
        Choice(_(card.name), str(n), points_text(card.points(window)), chosen=n == which)
        for n, card in enumerate(objectives)
    ]
    told = _("{name} scored **{points}** for {objective}.").format(
        name=words.name(game, at), points=objective.points(window), objective=words.objective(objective)
    )
    target = ButtonId(CoreVerb.EXPLAIN_SCORE, game.id)
    return Screen(
        text=lines(told, " · ".join(earned)),
        draw=partial(draw_credit, window, objective, Name(readable(words.names(game)[at], at))),
        rows=[
            Menu(_("Player"), target._replace(number=which, key="player"), players)
            if len(players) > 1
            else [],
            Menu(_("Objective"), target._replace(number=at, key="objective"), cards),
        ],
    )
