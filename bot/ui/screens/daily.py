"""The daily window's messages. Those for a whole channel hold nothing of a deal whose day is not over."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from discord import ButtonStyle

from bot.service import daily
from bot.service.daily import Placing, Streak
from bot.service.game import Game, Person
from bot.service.outcomes import Outcome
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens import result
from bot.ui.screens.solo import GOAL, outcome_text
from render.daily import Share, Step, draw_podium, draw_share
from render.names import Name
from render.words.formats import day_text

MEDALS = ("🥇", "🥈", "🥉")
LISTED = 10
IN_PLACE = "here"  # the key of a button that replaces its own message


def play_button(key: str = "") -> Button:
    return Button("Play today's window", ButtonId("daily", key=key), ButtonStyle.success)


def ranking_button(day: date, label: str = "Ranking", key: str = "") -> Button:
    return Button(label, ButtonId("daily-ranking", number=day.toordinal(), key=key))


def title(day: date) -> str:
    return f"**The daily window** · {day_text(day)}"


def heading(game: Game) -> str:
    if game.play.round:
        return f"-# The daily window of {day_text(daily.day_of(game))}"
    return lines(
        title(daily.day_of(game)),
        "Everyone gets this deal, once, without hints. Stop when you like: `/sagrada daily` brings you back.",
        f"{GOAL}\n",
    )


def par_line(par: Outcome | None) -> str | None:
    return par and f"⛳ Par, set by the hard computer: {outcome_text(par)}"


def streak_line(streak: Streak) -> str:
    longest = f" (longest {streak.longest})" if streak.longest > streak.current else ""
    return f"🔥 Your streak: {words.counted(streak.current, 'day')}{longest}"


def _next(day: date, today: date) -> str:
    if day < today:
        return "-# This counts for its own day. `/sagrada daily` has today's window."
    return f"-# The next window comes {words.timestamp(daily.end_of(day))}."


def ending(
    game: Game, today: date, par: Outcome | None, streak: Streak, placings: Sequence[Placing]
) -> Screen:
    day, screen = daily.day_of(game), result.result(game)
    own = next((each for each in placings if each.person.id == game.host), None)
    return replace(
        screen,
        text=lines(
            title(day),
            screen.text,
            par and f"{par_line(par)}. You are {par_text(Outcome.of(game.play).margin, par.margin)}.",
            own and f"🏅 Place {own.place} of {len(placings)} in this server",
            streak_line(streak),
            _next(day, today),
        ),
        rows=[
            [Button("Share", ButtonId("daily-share", game.id), ButtonStyle.success), ranking_button(day)],
            [Button("Review", ButtonId("review", game.id)), Button("Replay", ButtonId("replay", game.id))],
            [
                Button("How was this scored?", ButtonId("credit", game.id)),
                Button("Play solo", ButtonId("rematch", game.id)),
            ],
        ],
    )


def spent(day: date) -> Screen:
    told = "Your attempt is over, and there is only one a day. `/sagrada solo` deals as often as you like."
    return Screen(lines(title(day), told, _next(day, day)), [[ranking_button(day)]])


def which_day(yesterdays_game: int, today: date) -> Screen:
    until = words.timestamp(daily.end_of(today))
    return Screen(
        f"Yesterday's window is unfinished. It still counts for its own day, and closes {until}.",
        [
            [
                Button("Finish yesterday's", ButtonId("me", yesterdays_game), ButtonStyle.primary),
                play_button("today"),
            ]
        ],
    )


def share(game: Game, person: Person, par: Outcome | None, streak: Streak) -> Screen:
    day, outcome = daily.day_of(game), Outcome.of(game.play)
    filled = len(game.play.players[0].window.placed)
    name = Name(person.name, person.username)
    card = Share(day, name, *outcome, filled, par.margin if par else None, streak.current)
    compared = f", {par_text(outcome.margin, par.margin)}" if par else ""
    return Screen(
        lines(title(day), f"<@{person.id}> finished at {outcome_text(outcome)}{compared}."),
        [[play_button(), ranking_button(day)]],
        partial(draw_share, card),
    )


def ranking(
    day: date,
    today: date,
    placings: Sequence[Placing] | None,
    user_id: int,
    par: Outcome | None,
    streak: Streak,
) -> Screen:
    """`placings` is None outside a server."""
    shown = [each for n, each in enumerate(placings or ()) if n < LISTED or each.person.id == user_id]
    told = [
        f"{_rank(each)} {words.plain(each.person.name)} {outcome_text(each.outcome)}"
        + " ← you" * (each.person.id == user_id)
        for each in shown
    ]
    if placings is None:
        told = ["Each server has its own ranking. Use `/sagrada daily` in one today to stand in it."]
    elif placings:
        told.append(f"-# {len(placings)} finished here. The margin over the target decides, then the score.")
    other = (today - daily.ONE_DAY, "Yesterday") if day == today else (today, "Today")
    return Screen(
        lines(title(day), *told or ["Nobody here has finished it."], par_line(par), streak_line(streak)),
        [[] if placings is None else [ranking_button(*other, IN_PLACE)]],
    )


def podium(day: date, placings: Sequence[Placing], par: Outcome | None) -> Screen:
    top = placings[: len(MEDALS)]
    steps = [Step(each.place, Name(each.person.name, each.person.username), *each.outcome) for each in top]
    # Mentions, which ping nobody here, and not names: AutoMod may object to a name.
    told = [f"{_rank(each)} <@{each.person.id}> {outcome_text(each.outcome)}" for each in top]
    return Screen(
        lines(f"**Yesterday's window** · {day_text(day)}", *told, par_line(par)),
        [[play_button(), ranking_button(day, "Whole ranking")]],
        partial(draw_podium, day, steps, top[0].window, par.margin if par else None, len(placings)),
    )


def _rank(placing: Placing) -> str:
    return MEDALS[placing.place - 1] if placing.place <= len(MEDALS) else f"`{placing.place}.`"


def par_text(margin: int, par: int) -> str:
    if margin == par:
        return "level with par"
    return f"{abs(margin - par)} {'better than' if margin > par else 'short of'} par"
