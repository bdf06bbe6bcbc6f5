"""The end of a game: the score card, and how each point was earned."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.service.game import Game
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Choice, Menu, Screen, lines
from render.names import Name, readable
from render.score_card import draw_credit, draw_result
from rules.events import Played
from rules.objectives import Objective
from rules.scoring import TieBreak
from rules.views import final_view

TIE_BREAKS = {
    TieBreak.PRIVATE: "more private objective points",
    TieBreak.TOKENS: "more favor tokens",
    TieBreak.SEAT: "playing later in the last round",
}


def verdict(game: Game) -> str:
    result = final_view(game.play).result
    total = result.scores[result.ranking[0]].total
    if result.target is not None:
        if result.winner is None:
            return f"**The round track wins:** your {total} doesn't beat its {result.target}."
        return f"🏆 **You win:** your {total} beats the round track's {result.target}!"
    tie = f" The tie was broken by {TIE_BREAKS[result.tie_break]}." if result.tie_break else ""
    return f"🏆 **{words.name(game, result.ranking[0])} wins with {total}!**{tie}"


def result(game: Game, recent: Sequence[Played] = ()) -> Screen:
    final = final_view(game.play)
    places = [
        f"{place}. {words.name(game, at)} **{final.result.scores[at].total}**{_remarks(game, at)}"
        for place, at in enumerate(final.result.ranking, 1)
    ]
    thinking = [None if seat.level else seat.thinking for seat in game.seats]
    return Screen(
        text=lines(*_last_turns(game, recent), verdict(game), *([] if game.solo else places)),
        draw=partial(draw_result, final, words.names(game), thinking),
        rows=[
            [
                Button("Rematch", ButtonId("rematch", game.id), ButtonStyle.success),
                Button("Review", ButtonId("review", game.id)),
                Button("Replay", ButtonId("replay", game.id)),
            ],
            [Button("How was this scored?", ButtonId("credit", game.id))],
        ],
    )


def _last_turns(game: Game, recent: Sequence[Played]) -> list[str]:
    """The computers' closing turns, which no turn message is left to tell of."""
    closing = []
    for played in reversed(recent):
        if game.seats[played.seat].present and not played.forced:
            break
        closing.append(f"-# {words.turn(game, played)}")
    return closing[:6][::-1]


def _remarks(game: Game, at: int) -> str:
    seat = game.seats[at]
    remarks = [
        seat.hints and f"used {words.counted(seat.hints, 'hint')}",
        seat.left and "left the game, so last in the rankings",
    ]
    return "".join(f" · {remark}" for remark in remarks if remark)


def summary(game: Game) -> Screen:
    """For the channel that the game's thread hangs from."""
    whole = result(game)
    return Screen(f"{verdict(game)} Game {game.id}, in <#{game.room_id}>.", whole.rows[:1], whole.draw)


def scored_objectives(game: Game, at: int) -> tuple[Objective, ...]:
    final = final_view(game.play)
    return final.table.objectives + final.private[at]


def credit(game: Game, at: int, which: int) -> Screen:
    objectives = scored_objectives(game, at)
    objective, window = objectives[which], game.play.players[at].window
    earned = [
        f"{' '.join(map(str, credit.cells))} (+{credit.points})" for credit in objective.credits(window)
    ]
    players = [Choice(name.display, str(n), chosen=n == at) for n, name in enumerate(words.names(game))]
    cards = [
        Choice(card.name, str(n), words.counted(card.points(window), "point"), chosen=n == which)
        for n, card in enumerate(objectives)
    ]
    return Screen(
        text=lines(
            f"{words.name(game, at)} scored **{objective.points(window)}** for {words.objective(objective)}.",
            " · ".join(earned),
        ),
        draw=partial(draw_credit, window, objective, Name(readable(words.names(game)[at], at))),
        rows=[
            [] if game.solo else Menu("Player", ButtonId("credit", game.id, which, "player"), players),
            Menu("Objective", ButtonId("credit", game.id, at, "objective"), cards),
        ],
    )
