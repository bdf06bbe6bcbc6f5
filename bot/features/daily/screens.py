"""The daily window's messages. Those for a whole channel hold nothing of a deal, as some may still play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from discord import ButtonStyle

from bot.features.daily.service import ONE_DAY, Placing, Streak, day_of, end_of
from bot.features.rankings.screens.boards import MEDALS
from bot.features.solo import screens as solo
from bot.features.solo.service import Outcome
from bot.service.hooks import Hooks
from bot.service.table import Person
from bot.service.views import PrivateGame, PublicGame
from bot.ui import words
from bot.ui.components import Button, Screen, lines, sentences
from bot.ui.ids import ButtonId, CoreVerb, Verb
from bot.ui.screens import target
from bot.ui.screens.ending import explain_button, looking_back, score_card
from render.daily import PodiumPlace, Share, draw_podium, draw_share
from render.names import Name
from render.picture import Picture
from render.words.formats import day_text, sentence
from rules.language import N_, _, ngettext
from rules.window import Window

LISTED_PLACES = 10
MOST_LINES = 20  # Ties make more lines than there are places.
IN_PLACE = "here"  # A Ranking button with this key replaces its own message.
TODAY = "today"  # A Play button with this key passes over yesterday's unfinished attempt.

SURE_TO_QUIT = N_("Give up this solo game? It is your one attempt at that day's window.")
_NOBODY = N_("Nobody here has finished it.")


class DailyVerb(Verb):
    PLAY = "daily"
    SHARE = "daily-share"
    RANKING = "daily-ranking"
    BEST_WINDOW = "daily-best"


def home_button() -> Button:
    return Button(_("Daily"), ButtonId(DailyVerb.PLAY))


def panel(own: PrivateGame, screen: Screen) -> Screen:
    day = day_of(own.game)
    if own.view.table.round:
        which = _("-# The daily window of {day}").format(day=day_text(day))
        return replace(screen, spare=[which, *screen.spare])
    goal = _("-# One try, without hints. Outscore the **target**: the sum of the dice you leave.")
    return target.introduced(screen, words.small(_title(day)), goal)


def ending(
    game: PublicGame,
    hooks: Hooks,
    today: date,
    par: Outcome | None,
    streak: Streak,
    placings: Sequence[Placing],
) -> Screen:
    day = day_of(game)
    screen = score_card(game, hooks)
    told = [_title(day), screen.text]
    if par:
        told.append(sentences(sentence(_par_line(par)), _against_par(Outcome.of(game.final.result), par)))
    place = next((each.place for each in placings if each.person.id == game.host), None)
    if place:
        told.append(_("🏅 Place {place} of {count} in this server").format(place=place, count=len(placings)))
    share_button = Button(_("Share"), ButtonId(DailyVerb.SHARE, game.id), ButtonStyle.success)
    rows = [
        [share_button, _ranking_button(day, _("Ranking"))],
        looking_back(game, hooks),
        [explain_button(game.id), Button(_("Play solo"), ButtonId(CoreVerb.REMATCH, game.id))],
    ]
    return replace(screen, text=lines(*told, _streak_line(streak), _next(day, today)), rows=rows)


def spent(day: date) -> Screen:
    told = _("Your attempt is over, and there is only one a day. You can play solo as often as you like.")
    return Screen(lines(_title(day), told, _next(day, day)), [_after_the_attempt(day)])


def ways_on(game: PublicGame) -> list[Button]:
    return _after_the_attempt(day_of(game))


def _after_the_attempt(day: date) -> list[Button]:
    return [_ranking_button(day, _("Ranking")), solo.home_button()]


def still_playing(game_id: int) -> Screen:
    play = Button(_("Play"), ButtonId(CoreVerb.MY_VIEW, game_id), ButtonStyle.primary)
    return Screen(_("You are still playing that deal. Finish it first."), [[play]])


def which_day(yesterdays_game: int, today: date) -> Screen:
    told = _("Yesterday's window is unfinished. It still counts for its own day. Deadline: {when}.")
    finish = Button(_("Finish yesterday's"), ButtonId(CoreVerb.MY_VIEW, yesterdays_game), ButtonStyle.primary)
    return Screen(told.format(when=words.timestamp(end_of(today))), [[finish], [_play_button(TODAY)]])


def share(game: PublicGame, person: Person, par: Outcome | None, streak: Streak) -> Screen:
    day = day_of(game)
    outcome = Outcome.of(game.final.result)
    filled = len(game.view.seats[0].window.placed)
    name = Name(person.name, person.username)
    card = Share(day, name, *outcome, filled, par.margin if par else None, streak.current)
    ahead = outcome.margin - par.margin if par else 0
    if par is None:
        told = _("{player} finished at {outcome}.")
    elif ahead > 0:
        told = _("{player} finished at {outcome}, {points} better than par.")
    elif ahead < 0:
        told = _("{player} finished at {outcome}, {points} short of par.")
    else:
        told = _("{player} finished at {outcome}, level with par.")
    told = told.format(player=words.user(person.id), outcome=target.outcome(*outcome), points=abs(ahead))
    buttons = [_play_button(), _ranking_button(day, _("Ranking"))]
    return Screen(lines(_title(day), told), [buttons], partial(draw_share, card))


def ranking(
    day: date,
    today: date,
    placings: Sequence[Placing] | None,
    user_id: int,
    par: Outcome | None,
    streak: Streak,
) -> Screen:
    """Show a day's ranking in a server. Outside one, `placings` is None."""
    if placings is None:
        told = _("Each server has its own ranking. Use `/sagrada daily` in one today to stand in it.")
        buttons = []
    else:
        told = _places(placings, user_id) if placings else _(_NOBODY)
        other_day, label = (today - ONE_DAY, _("Yesterday")) if day == today else (today, _("Today"))
        buttons = [_ranking_button(other_day, label, IN_PLACE)]
    return Screen(lines(_title(day), told, _par_line(par), _streak_line(streak)), [buttons])


def _places(placings: Sequence[Placing], user_id: int) -> str:
    top = _top(placings, LISTED_PLACES)
    shown = [each for each in placings if each in top or each.person.id == user_id]
    told = [
        sentences(_line(each, words.whole_name(name)), _("← you") if each.person.id == user_id else None)
        for each, name in zip(shown, _names(shown), strict=True)
    ]
    order = ngettext(
        "-# {count} finished here. The margin over the target decides, then the score.",
        "-# {count} finished here. The margin over the target decides, then the score.",
        len(placings),
    )
    return lines(*told, order.format(count=len(placings)))


def podium(day: date, placings: Sequence[Placing], par: Outcome | None) -> Screen:
    heading = _("**The daily window's podium** · {day}").format(day=day_text(day))
    rows = [[_play_button(), _ranking_button(day, _("Ranking"))]]
    if not placings:
        return Screen(lines(heading, _(_NOBODY), _par_line(par)), rows)
    # AutoMod may object to a name, so these are mentions, which ping nobody here.
    told = [_line(each, words.user(each.person.id)) for each in _top(placings, len(MEDALS))]
    rows.append([Button(_("Best window"), ButtonId(DailyVerb.BEST_WINDOW, number=day.toordinal()))])
    return Screen(lines(heading, *told, _par_line(par)), rows, _podium_picture(day, placings, par, None))


def best_window(day: date, placings: Sequence[Placing], par: Outcome | None) -> Screen:
    if not placings:
        return Screen(lines(_title(day), _(_NOBODY)))
    return Screen(_title(day), draw=_podium_picture(day, placings, par, placings[0].window))


def _podium_picture(
    day: date, placings: Sequence[Placing], par: Outcome | None, best: Window | None
) -> Callable[[], Picture]:
    pictured = placings[: len(MEDALS)]
    steps = [
        PodiumPlace(each.place, name, *each.outcome)
        for each, name in zip(pictured, _names(pictured), strict=True)
    ]
    return partial(draw_podium, day, steps, best, par.margin if par else None, len(placings))


def _top(placings: Sequence[Placing], places: int) -> list[Placing]:
    """Return those in the first so many places, with all who share one."""
    return [each for each in placings if each.place <= places][:MOST_LINES]


def _names(placings: Sequence[Placing]) -> list[Name]:
    return words.told_apart([Name(each.person.name, each.person.username) for each in placings])


def _play_button(key: str = "") -> Button:
    return Button(_("Play today's window"), ButtonId(DailyVerb.PLAY, key=key), ButtonStyle.success)


def _ranking_button(day: date, label: str, key: str = "") -> Button:
    return Button(label, ButtonId(DailyVerb.RANKING, number=day.toordinal(), key=key))


def _title(day: date) -> str:
    return _("**The daily window** · {day}").format(day=day_text(day))


def _line(placing: Placing, who: str) -> str:
    rank = MEDALS.get(placing.place, f"`{placing.place}.`")
    return f"{rank} {who} · {target.outcome(*placing.outcome)}"


def _par_line(par: Outcome | None) -> str:
    if par is None:
        return ""
    return _("⛳ Par, set by the hard computer: {outcome}").format(outcome=target.outcome(*par))


def _against_par(outcome: Outcome, par: Outcome) -> str:
    ahead = outcome.margin - par.margin
    if not ahead:
        return _("You are level with par.")
    told = _("You are {points} better than par.") if ahead > 0 else _("You are {points} short of par.")
    return told.format(points=abs(ahead))


def _streak_line(streak: Streak) -> str:
    days, longest = streak
    if not longest:
        return ""
    told = ngettext("🔥 Your streak: {count} day", "🔥 Your streak: {count} days", days).format(count=days)
    return sentences(told, _("(longest {count})").format(count=longest) if longest > days else None)


def _next(day: date, today: date) -> str:
    if day < today:
        return _("-# This counts for its own day. `/sagrada daily` has today's window.")
    return _("-# Next window: {when}.").format(when=words.timestamp(end_of(day)))


def in_stats(finished: int) -> str | None:
    return _("📅 Daily windows finished: {count}.").format(count=finished) if finished else None
