"""The leaderboard, a member's stats, and the history."""

from datetime import UTC, datetime
from functools import partial

from bot.service.rankings import History, Leaderboard, Ranked, Stats
from bot.service.ratings import FIRST_RATING
from bot.store.results import Result
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens.recorded import ranking
from render.career import Career, Rival, draw_career
from render.names import Name
from render.words.formats import signed

HOW_TO_BE_RATED = (
    "Play `/sagrada new hints:False` with no computers, or `/sagrada record` a game and have it confirmed."
)
_STALE = "-# An older game has changed, so ratings are being worked out again. Look again in a minute."
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard(board: Leaderboard) -> Screen:
    if not board.rows:
        return Screen(f"Nobody here has a rating yet. {HOW_TO_BE_RATED}")
    elsewhere = (
        ["⋯", _ranked(board.own)] if board.own and board.own.rank and board.own not in board.rows else []
    )
    return Screen(
        text=lines(f"**Leaderboard**{_page(board.page, board.pages)}", _STALE if board.stale else None),
        card=lines(*map(_ranked, board.rows), *elsewhere),
        rows=[_turners(ButtonId("leaderboard"), board.page, board.pages, ("Higher", "Lower"))],
    )


def stats(found: Stats) -> Screen:
    person, tally, best = found.own.person, found.own.standing.tally, found.best_window
    sums = (tally.public, tally.private, tally.tokens, -tally.empty)
    days = [datetime.fromtimestamp(at, UTC) for at, _ in found.curve]
    first, last = (f"{day.day} {day:%b %Y}" for day in (days[0], days[-1])) if days else ("", "")
    career = Career(
        name=Name(person.name, person.username),
        games=tally.games,
        wins=tally.wins,
        rank=f"#{found.own.rank:,} of {found.ranked:,}" if found.own.rank else "unrated",
        ratings=[FIRST_RATING, *(rating for _, rating in found.curve)] if days else [],
        dates=(first, last),
        mean=tally.points / tally.scored if tally.scored else None,
        best=found.best_total,
        sources=[points / tally.itemized for points in sums] if tally.itemized else [],
        rivals=[Rival(Name(rival.name, rival.username), *record) for rival, record in found.rivals],
        window=(best.glass.window, best.total) if best and best.glass else None,
    )
    games = f"{words.counted(tally.games, 'game')} here, {tally.rated_games} rated"
    return Screen(
        text=lines(f"**{words.plain(person.name)}**: {games}.", _STALE if found.stale else None),
        draw=partial(draw_career, career),
        rows=[[Button("History", ButtonId("history", key=str(person.id)))]],
    )


def history(found: History, user_id: int | None) -> Screen:
    whose = f" with <@{user_id}>" if user_id else ""
    if not found.results:
        return Screen(f"No finished game{whose} here yet. Play `/sagrada new`, or `/sagrada record` one.")
    target = ButtonId("history", key=str(user_id or ""))
    return Screen(
        text=lines(
            f"**{words.counted(found.games, 'game')}{whose}**{_page(found.page, found.pages)}",
            "Tap a number for its score card, and for the replay of a game played here.",
        ),
        card="\n\n".join(map(_game, found.results)),
        rows=[
            [Button(f"#{result.id}", ButtonId("result", result.id)) for result in found.results],
            _turners(target, found.page, found.pages, ("Newer", "Older")),
        ],
    )


def _ranked(row: Ranked) -> str:
    tally, rank = row.standing.tally, row.rank or 0
    record = f"{words.counted(tally.rated_wins, 'win')} in {tally.rated_games}"
    rating = signed(round(row.standing.rating or 0))
    return f"{_MEDALS.get(rank, f'`{rank:>2}`')} **{rating}** {words.plain(row.person.name)} · {record}"


def _game(result: Result) -> str:
    rated = "rated" if result.rated else "to be confirmed" if result.confirmers else "unrated"
    scores = " · ".join(
        f"{'🏆 ' * (one.place == 1)}{words.plain(one.name, 16)} "
        f"{'left' if one.walked_out else f'**{signed(one.total)}**'}"
        for one in ranking(result)
    )
    where = "online" if result.online else "at a table"
    return f"**#{result.id}** · <t:{round(result.played_at)}:d> · {where}, {rated}\n{scores}"


def _page(page: int, pages: int) -> str:
    return f" · page {page + 1} of {pages}" if pages > 1 else ""


def _turners(target: ButtonId, page: int, pages: int, labels: tuple[str, str]) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button(labels[0], target._replace(number=max(0, page - 1)), disabled=page == 0),
        Button(labels[1], target._replace(number=page + 1), disabled=page == pages - 1),
    ]
