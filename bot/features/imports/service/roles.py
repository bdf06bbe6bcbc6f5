"""Gives each column its role, by finding out whether a row holds one player, pairs, or a whole play."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise, product
from statistics import median

from bot.features.imports.model import Role
from bot.features.imports.service import cells, player_columns, vocabulary
from bot.features.imports.service.columns import (
    NO_SCORES,
    SAMPLE,
    USUAL,
    Column,
    could_be_totals,
    guests_names,
    having,
    headed,
    is_wordy,
    judge_alone,
    leave_all_out,
    named_alike,
    numbered_groups,
    sampled,
    stands_apart,
)
from bot.features.imports.service.tables import Row, Table

MOST_GAMES_A_NIGHT = 10


def guess(tables: Sequence[Table], answered: Mapping[int, Role]) -> list[Column]:
    """Return the columns of tables that share a header. The owner's answers stand, and the rest follows."""
    columns = sampled(tables)
    rows = list(islice(chain(*tables), SAMPLE))
    for column in columns:
        if column.at in answered:
            column.role, column.why, column.answered = answered[column.at], "", True
        else:
            judge_alone(column)
    for role in (Role.DATE, Role.TIME, Role.GAME):
        _keep_one(having(columns, role))
    if guests_names(columns, rows) or not (_as_pairs(columns) or _as_a_row_for_each_player(columns, rows)):
        player_columns.pick(columns, rows)
    return columns


def _keep_one(columns: Sequence[Column]) -> None:
    """Keep the likeliest of several columns that could have one role."""

    def unlikeliness(column: Column) -> tuple[bool, bool, bool, int]:
        undated = column.role is Role.DATE and not column.mostly(cells.is_date)
        return not column.answered, undated, column.hint.role is not column.role, column.hint.rank

    ranked = sorted(columns, key=unlikeliness)
    # A form's timestamp says when it was filled in, which may be days after the play.
    if (
        len(ranked) > 1
        and ranked[1].mostly(cells.is_date)
        and not vocabulary.is_a_plays_date(ranked[0].heading)
    ):
        ranked[0].take_for(Role.DATE, sure=False)
    leave_all_out(ranked[1:])


def _as_pairs(columns: Sequence[Column]) -> bool:
    """Try a row for each play, with a column of names and one of scores for each seat."""
    pairs = next((each for each in _ways_to_pair(columns) if len(each[0]) == len(each[1]) > 1), None)
    if pairs is None or len(_halves_of_names(pairs[0])) == 2:
        return False
    names, scores = pairs
    leave_all_out([each for each in having(columns, Role.NAME, Role.SCORE) if each not in names + scores])
    for name, score in zip(names, scores, strict=True):
        # "Home", far from "Home score", may also be a player's own column of colors or patterns.
        own = name.owner == score.owner and not name.hint.role and abs(name.at - score.at) > 1
        name.take_for(Role.NAME, sure=not (own or stands_apart(name, columns, names[0])))
    return True


def _ways_to_pair(columns: Sequence[Column]) -> Iterator[tuple[list[Column], list[Column]]]:
    """Yield columns of names and of scores: by like, known or numbered headings, and as neighbors."""
    scores = headed(columns, Role.SCORE)
    alike = named_alike(columns)
    if len(alike) == len(scores):
        yield [*alike.values()], [*alike]
    yield headed(columns, Role.NAME), scores
    yield from product(numbered_groups(columns, Role.NAME), numbered_groups(columns, Role.SCORE))
    texts = [each for each in having(columns, Role.NAME, Role.WINNER) if each.mostly(is_wordy)]
    numbers = [each for each in having(columns, Role.SCORE) if each in scores or not each.heading]
    numbers += chain(*numbered_groups(columns, Role.SCORE))
    neighbors = pairwise(each for each in columns if each in texts or each in numbers)
    pairs = [(name, score) for name, score in neighbors if name in texts and score in numbers]
    pairs = [(name, score) for name, score in pairs if not _is_one_players(score, name)]
    yield [name for name, _score in pairs], [score for _name, score in pairs]


def _halves_of_names(texts: Sequence[Column]) -> list[Column]:
    """Return columns such as "First name" and "Surname"."""
    halves = [each for each in texts if vocabulary.is_half_a_name(each.heading)]
    if len(halves) == 1:
        halves += [each for each in texts if abs(each.at - halves[0].at) == 1 and each.hint.role is Role.NAME]
    return halves if all(not each.answered for each in halves) else []


def _is_one_players(score: Column, text: Column) -> bool:
    """Tell whether a heading is like "Ana's score", and not "Score 2" or "Loser's score" beside "Loser"."""
    role, owner, _rank = score.hint
    if role is not Role.SCORE or not owner or any(map(str.isdigit, owner)):
        return False
    return " " in text.heading or owner[:3].casefold() != text.heading[:3].casefold()


def _as_a_row_for_each_player(columns: Sequence[Column], rows: Sequence[Row]) -> bool:
    texts, numbers = having(columns, Role.NAME), having(columns, Role.SCORE)
    if not (texts and numbers) or having(columns, Role.PLAYER):
        return False
    names, scores = headed(columns, Role.NAME), headed(columns, Role.SCORE)
    scores = [each for each in scores if each.answered or not each.hint.owner] or scores
    if len(numbers) > 1 and not (names and scores) and not any(name.answered for name in names):
        # These may be players' columns beside some text, unless a day's rows differ in that text.
        texts = [each for each in names or texts if _varies_within_a_day(each, columns, rows)]
        if not texts:
            return False
        if not names:
            texts[0].take_for(Role.NAME, sure=False)
            leave_all_out([each for each in having(columns, Role.NAME) if each is not texts[0]])
            leave_all_out(numbers[1:])
            return True
    if not names:
        texts = [each for each in texts if _varies_within_a_day(each, columns, rows)] or texts
    halves = _halves_of_names(having(columns, Role.NAME))
    if len(halves) == 2:
        leave_all_out([each for each in having(columns, Role.NAME) if each not in halves])
    else:
        _choose(names or texts, having(columns, Role.NAME))
    games = _one_for_each_game(numbers)
    if games:
        leave_all_out([each for each in numbers if each not in games])
        return True
    plausible = [each for each in scores or numbers if each.answered or could_be_totals(each)]
    if plausible or scores:
        _choose(plausible or scores, numbers, sure=bool(scores) or len(numbers) == 1)
        for score in having(columns, Role.SCORE):
            if _may_be_another_figure(score, numbers):
                score.take_for(Role.SCORE, sure=False)
    else:
        leave_all_out(numbers, NO_SCORES)
    return True


def _may_be_another_figure(score: Column, numbers: Sequence[Column]) -> bool:
    """Tell whether a column is like "Best score", or like a league's points beside the game's."""
    owner = score.hint.owner
    if score.hint.role and vocabulary.sums_up(owner) and vocabulary.role_named(owner) is not Role.SCORE:
        return True
    others = [each for each in numbers if each.numbers and not vocabulary.names_no_player(each.heading)]
    return any(
        median(score.numbers or [0]) < USUAL.start <= median(each.numbers) < USUAL.stop for each in others
    )


def _one_for_each_game(numbers: Sequence[Column]) -> list[Column]:
    """Return the columns such as "Game 1" and "Game 2", or the one that is headed Sagrada."""
    for group in numbered_groups(numbers, Role.SCORE):
        games = [each for each in group if each.hint.role in (Role.GAME, Role.PLAY) and could_be_totals(each)]
        if len(games) == len(group) <= MOST_GAMES_A_NIGHT:
            return group
    return [each for each in numbers if vocabulary.plain(each.heading) in vocabulary.SAGRADA]


def _choose(likely: Sequence[Column], candidates: Sequence[Column], sure: bool = True) -> None:
    """Keep one of the candidates, and ask if several are as likely."""
    best = min(likely, key=lambda column: (not column.answered, column.hint.rank))
    rivals = [each for each in likely if each is not best and (best.hint.owner or not each.hint.owner)]
    best.take_for(best.role, sure=sure and not rivals)
    leave_all_out([each for each in candidates if each is not best])


def _varies_within_a_day(column: Column, columns: Sequence[Column], rows: Sequence[Row]) -> bool:
    date = next((each.at for each in having(columns, Role.DATE)), None)
    varied = sum(
        row.cell(date) in ("", above.cell(date)) and row.cell(column.at) not in ("", above.cell(column.at))
        for above, row in pairwise(rows)
    )
    return varied > 0 and 3 * varied >= len(rows)
