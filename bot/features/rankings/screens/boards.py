"""The leaderboard, a member's stats, and the history."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from zoneinfo import ZoneInfo

from bot.features.rankings.model import GameResult
from bot.features.rankings.screens.hooks import (
    LEADERBOARD_BUTTON,
    NO_RATINGS_NOTE,
    NO_RESULTS_NOTE,
    STATS_BUTTON,
)
from bot.features.rankings.screens.results import named, outcome, rating_text
from bot.features.rankings.screens.verbs import RankingsVerb
from bot.features.rankings.service.boards import ACTIVE_DAYS, History, Leaderboard, Paging, Period, Stats
from bot.features.rankings.service.ratings import FIRST_RATING, SETTLED_AFTER
from bot.service import zones
from bot.service.hooks import Hooks
from bot.service.table import Person
from bot.ui import fit, words
from bot.ui.components import Button, Screen, lines, sentences
from bot.ui.ids import ButtonId
from render.career import Career, Rival, draw_career
from render.names import Name
from render.words.formats import grouped, series, short_day
from rules.language import N_, _, ngettext, pgettext

OTHERS_GAMES = N_("`/sagrada history` lists everyone's.")
_STALE = N_("-# An older game has changed, so ratings are being worked out again. Look again in a minute.")
_PROVISIONAL = N_("-# A rating with **?** rests on fewer than {count} games.")
TITLES_NAMED = 3
_PERIODS = {Period.MONTH: N_("This month"), Period.YEAR: N_("This year"), Period.ALL: N_("All time")}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def home_buttons(in_server: bool) -> list[Button]:
    ways = {
        _("Stats"): ButtonId(RankingsVerb.STATS),
        _("History"): ButtonId(RankingsVerb.HISTORY),
        _("Leaderboard"): ButtonId(RankingsVerb.LEADERBOARD, 1, key=Period.ALL),
    }
    return [Button(label, target, disabled=not in_server) for label, target in ways.items()]


def leaderboard(board: Leaderboard, hooks: Hooks) -> Screen:
    # These buttons' subject is 1, as a page's button may have the same number and key.
    periods = [
        Button(_(label), ButtonId(RankingsVerb.LEADERBOARD, 1, key=period))
        for period, label in _PERIODS.items()
        if period is not board.period
    ]
    other_boards = fit.rows([*periods, *hooks.ask(LEADERBOARD_BUTTON)], room=fit.NARROW_LABELS)
    heading = _("**Leaderboard**")
    how = _("-# The ratings of those with a rated game in the last {days} days.").format(days=ACTIVE_DAYS)
    if board.period is not Period.ALL:
        heading = _("**Leaderboard** · {period}").format(period=_(_PERIODS[board.period]))
        how = _("-# By wins in rated games, then by fewer games.") if board.rows else _("No rated game yet.")
    elif not board.rows:
        empty = _("Nobody here is ranked. Open a table with `/sagrada new`, and switch **Rated** on.")
        return Screen(lines(sentences(empty, *hooks.ask(NO_RATINGS_NOTE)), how), other_boards)
    target = ButtonId(RankingsVerb.LEADERBOARD, key=board.period)
    rated_games = (row.games for row in filter(None, [*board.rows, board.own]) if row.rating is not None)
    return Screen(
        text=lines(_paged(heading, board.paging), _(_STALE) if board.stale else how, _legend(rated_games)),
        embed=_ranking(board),
        rows=[page_buttons(target, board.paging, _("Higher"), _("Lower")), *other_boards],
    )


def _legend(rated_games: Iterable[int]) -> str | None:
    """Explain the mark of a provisional rating, if one of those shown has it."""
    if any(0 < games < SETTLED_AFTER for games in rated_games):
        return _(_PROVISIONAL).format(count=SETTLED_AFTER)
    return None


def _ranking(board: Leaderboard) -> str:
    rows = list(board.rows)
    if board.own and board.own not in rows:
        rows.append(board.own)
    listed = []
    for row, name in zip(rows, _names(row.person for row in rows), strict=True):
        wins = ngettext("{count} win in {games}", "{count} wins in {games}", row.wins)
        wins = wins.format(count=row.wins, games=row.games)
        figures = (
            f"**{wins}**" if row.rating is None else f"**{rating_text(row.rating, row.games)}** · {wins}"
        )
        rank = MEDALS.get(row.rank, f"`{row.rank:>2}`")
        listed.append(f"{rank} {words.whole_name(name)} · {figures}")
    if len(rows) > len(board.rows):
        listed.insert(-1, "⋯")
    return lines(*listed)


def no_stats(other_user: int | None) -> str:
    if other_user:
        return _("{player} has no finished game here yet.").format(player=words.user(other_user))
    return sentences(_("You have no finished game here yet."), _("`/sagrada new` starts one."))


def only_own_stats(hooks: Hooks, own: Sequence[Callable[[], str | None]]) -> Screen:
    """Show the stats of someone whose games were all private, or in other servers."""
    none_here = _("-# No game of yours counts on this server's leaderboard yet.")
    return Screen(lines(*(line() for line in own), none_here), [hooks.ask(STATS_BUTTON)])


def stats(found: Stats, hooks: Hooks, own: Sequence[Callable[[], str | None]] = ()) -> Screen:
    """Show a member's stats. `own` are the lines that other features add if members ask about themselves."""
    person, tally, best = found.person, found.standing.tally, found.best_window
    sums = (tally.public, tally.private, tally.tokens, -tally.empty)
    played = sorted(at for at, _rating in found.curve)
    days = [short_day(zones.day_of(at, found.zone)) for at in played[:1] + played[-1:]]
    rank = _("#{rank} of {count}").format(rank=grouped(found.rank or 0), count=grouped(found.ranked))
    if not found.rank:
        rank = pgettext("a player", "inactive") if found.curve else pgettext("a player", "unrated")
    name, *rivals = _names([person, *(rival for rival, record in found.rivals)])
    career = Career(
        name=name,
        games=tally.games,
        wins=tally.wins,
        rank=rank,
        ratings=[FIRST_RATING, *(rating for at, rating in found.curve)] if days else [],
        dates=(days[0], days[1]) if days else ("", ""),
        mean=tally.points / tally.scored if tally.scored else None,
        best=found.best_total,
        sources=[points / tally.itemized for points in sums] if tally.itemized else [],
        rivals=[Rival(rival, *met[1]) for rival, met in zip(rivals, found.rivals, strict=True)],
        window=(best.window.restored, best.total) if best and best.window else None,
        provisional=tally.rated_games < SETTLED_AFTER,
    )
    told = ngettext(
        "**{name}**: {count} game here, {rated} rated.",
        "**{name}**: {count} games here, {rated} rated.",
        tally.games,
    ).format(name=words.whole_name(name), count=tally.games, rated=tally.rated_games)
    stale = _(_STALE) if found.stale else None
    export = Button(_("Export my plays"), ButtonId(RankingsVerb.EXPORT))
    return Screen(
        text=lines(
            told, _titles(found.titles), *(line() for line in own), _legend([tally.rated_games]), stale
        ),
        draw=partial(draw_career, career),
        rows=[
            [
                Button(_("History"), ButtonId(RankingsVerb.HISTORY, key=str(person.id))),
                Button(_("Leaderboard"), ButtonId(RankingsVerb.LEADERBOARD)),
            ],
            *fit.rows([export, *hooks.ask(STATS_BUTTON)], room=fit.NARROW_LABELS),
        ],
    )


def history(found: History, user_id: int | None, hooks: Hooks) -> Screen:
    player, count = words.user(user_id or 0), found.games
    if not found.results:
        told = _("No finished game with {player} here yet.") if user_id else _("No finished game here yet.")
        return Screen(
            lines(
                told.format(player=player),
                _("`/sagrada new` starts one."),
                *map(words.small, hooks.ask(NO_RESULTS_NOTE)),
            )
        )
    if user_id:
        heading = ngettext("**{count} game with {player}**", "**{count} games with {player}**", count)
    else:
        heading = ngettext("**{count} game**", "**{count} games**", count)
    target = ButtonId(RankingsVerb.HISTORY, key=str(user_id or ""))
    numbers = [Button(f"#{each.number}", ButtonId(RankingsVerb.RESULT, each.id)) for each in found.results]
    return Screen(
        text=lines(
            _paged(heading.format(count=count, player=player), found.paging),
            _("Tap a number for its score card, and for the replay of a game played here."),
        ),
        embed="\n\n".join(summary(each, found.zone) for each in found.results),
        rows=[
            *fit.rows(numbers),
            page_buttons(target, found.paging, _("Newer"), _("Older")),
        ],
    )


def _names(people: Iterable[Person]) -> list[Name]:
    return words.told_apart([Name(person.name, person.username) for person in people])


def _titles(events: list[str]) -> str | None:
    if not events:
        return None
    names = [words.plain(name, 50) for name in events[:TITLES_NAMED]]
    if len(events) > TITLES_NAMED:
        names.append("…")
    told = ngettext("🏆 Won {count} event: {names}", "🏆 Won {count} events: {names}", len(events))
    return told.format(count=len(events), names=series(names))


def summary(result: GameResult, zone: ZoneInfo) -> str:
    status = _("rated") if result.rated else _("unrated")
    if result.confirmers:
        status = _("to be confirmed")
    if not result.counts:
        status = pgettext("a result", "void")
    scores, people = [], [name for _one, name in named(result)]
    for at, (one, _name) in enumerate(named(result)):
        cup = "🏆 " if one.place == 1 and result.counts else ""
        scores.append(": ".join(filter(None, [cup + words.name_among(people, at, 16), outcome(one, result)])))
    where = _("online") if result.online else _("at a table")
    day = short_day(zones.day_of(result.played_at, zone))
    heading = f"**#{result.number}** · {day} · {series([where, status])}"
    return lines(heading, " · ".join(scores))


def _paged(heading: str, paging: Paging) -> str:
    page, pages = paging
    if pages == 1:
        return heading
    return _("{heading} · page {page} of {pages}").format(heading=heading, page=page + 1, pages=pages)


def page_buttons(target: ButtonId, paging: Paging, back: str, onward: str) -> list[Button]:
    page, pages = paging
    if pages == 1:
        return []
    return [
        Button(back, target._replace(number=max(0, page - 1)), disabled=page == 0),
        Button(onward, target._replace(number=page + 1), disabled=page == pages - 1),
    ]
