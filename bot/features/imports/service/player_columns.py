"""In a table with a column for each player, tells the players from sums, counts and other figures."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean, median

from bot.features.imports.model import Role
from bot.features.imports.service import cells, vocabulary
from bot.features.imports.service.columns import (
    BY_HEADING,
    ENOUGH,
    LOW_SCORE,
    NO_SCORES,
    NOT_NEEDED,
    SAMPLE,
    USUAL,
    Column,
    could_be_totals,
    guests_names,
    having,
    headed,
    leave_all_out,
    numbered_groups,
    stands_apart,
)
from bot.features.imports.service.tables import Row
from bot.service import typed_scores
from rules.language import N_

_DERIVED = N_("it follows from other columns")

_Formulas = Callable[[Sequence[float]], Sequence[float]]  # They are given a play's scores, lowest first.


def pick(columns: Sequence[Column], rows: Sequence[Row]) -> None:
    """Take the columns of scores for players, and leave out or doubt those that may be something else."""
    guests = guests_names(columns, rows)
    leave_all_out([each for each in having(columns, Role.NAME) if each not in guests])
    scores = having(columns, Role.SCORE)
    ours = [each for each in scores if vocabulary.is_sagrada(each.heading)]
    columns_of = Counter(each.player for each in scores)
    for column in scores:
        role, owner, _rank = column.hint
        # "Ana total" is her score, unless it stands beside another column of hers.
        telling = column.player if columns_of[column.player] == 1 else column.heading
        if not column.heading or (len(ours) > 1 and column not in ours):
            leave_all_out([column])
        elif vocabulary.names_no_player(telling) or (role is Role.SCORE and not owner):
            leave_all_out([column], BY_HEADING)
        elif median(column.numbers or [0]) > typed_scores.MOST:
            leave_all_out([column], NO_SCORES)
        else:
            column.take_for(Role.PLAYER)
    # In a language that has no words here, no heading gives a column away, so less evidence raises a doubt.
    wary = not headed(columns, Role.DATE)
    for formulas in (_summaries, _margins):  # Beside a sum, either player would pass for a margin.
        _leave_out_derived(columns, rows, formulas, wary)
    players = having(columns, Role.PLAYER)
    for column in having(columns, Role.IGNORED):
        if not column.answered and _may_be_a_guests(column, players, len(rows)):
            column.doubt = Role.PLAYER
    numbered = numbered_groups(columns, Role.PLAYER)  # "Ana 1, Ben 1, Ana 2, Ben 2" is two plays.
    repeated = [column for group in numbered for column in group[1:] if len(numbered) > 1]
    for column in players:
        if _looks_like_no_score(column.numbers, wary) or _is_out_of_reach(column, players):
            column.take_for(Role.PLAYER, sure=False, why=NO_SCORES)
        elif (
            column in repeated
            or stands_apart(column, columns, players[0])
            or _is_a_players_other_figure(column, players)
        ):
            column.take_for(Role.PLAYER, sure=False)


def _may_be_a_guests(column: Column, players: Sequence[Column], rows: int) -> bool:
    """Tell whether a column that is left out could be someone's who seldom comes."""
    if _is_a_players_other_figure(column, players) or vocabulary.sums_up(column.heading):
        return False
    if column.why == BY_HEADING:  # "Elo" and "Top Dog" are names too.
        seldom = 3 * len(column.values) <= 2 * rows
        return seldom and could_be_totals(column) and not _looks_like_no_score(column.numbers, wary=True)
    if not column.heading:  # A guest's score may have been added at the end of a row.
        return could_be_totals(column) and not _looks_like_no_score(column.numbers, wary=False)
    named = not column.hint.role and not vocabulary.names_no_player(column.heading)
    if not column.values:
        return named and column.has_zeros
    if named and column.why == NOT_NEEDED and not column.mostly(cells.is_number):
        # Its cells may be such as "ill", "40" and "Tom 51".
        figures = (cells.number(cells.name_and_score(value)[1]) or 0 for value in column.values)
        return any(LOW_SCORE <= figure <= typed_scores.MOST for figure in figures)
    bad_night = len(column.values) < ENOUGH and any(not 0 <= number <= 2 for number in column.numbers)
    return column.why == NO_SCORES and named and bad_night


def _looks_like_no_score(numbers: Sequence[float], wary: bool) -> bool:
    """Tell whether the numbers are low, or look like a mean, a count, or a duration in round minutes."""
    fractions = sum(number % 1 > 0 for number in numbers)
    if not numbers or median(numbers) < LOW_SCORE or 2 * fractions > len(numbers):
        return True
    steps = {later - number for number, later in pairwise(numbers)}
    regular = steps in ({0}, {1}) or not any(number % 5 for number in numbers)
    return regular and (wary or len(numbers) >= ENOUGH)


def _is_out_of_reach(column: Column, players: Sequence[Column]) -> bool:
    """Tell whether a column's numbers are all unusual, and beyond all those of two or more other players."""
    own, others = column.numbers, [each.numbers for each in players if each is not column and each.numbers]
    if len(own) < ENOUGH or len(others) < 2:
        return False
    return max(own) < min(USUAL.start, *map(min, others)) or min(own) > max(USUAL.stop, *map(max, others))


def _is_a_players_other_figure(column: Column, players: Sequence[Column]) -> bool:
    """Tell whether a column's heading is like "Ana bonus", or has a word such as "time" in it."""
    if column.hint.role not in (None, Role.SCORE, Role.NAME) and column.hint.owner:
        return True
    words = column.player.casefold().replace("_", " ").split()
    return len(words) > 1 and any(each.player.casefold() in (words[0], words[-1]) for each in players)


def _leave_out_derived(
    columns: Sequence[Column], rows: Sequence[Row], formulas: _Formulas, wary: bool
) -> None:
    """Find the columns that are the sum, the mean, the best or the like of the others, from the right."""
    for column in reversed(having(columns, Role.PLAYER)):
        players = having(columns, Role.PLAYER)
        if len(players) > SAMPLE // 5:
            rows = rows[: SAMPLE // 10]  # Otherwise the time would grow with the square of the width.
        others = [each for each in players if each is not column]
        to_its_left = [each for each in others if each.at < column.at]
        held = max(_rows_derived(column, basis, rows, formulas) for basis in (others, to_its_left))
        named = vocabulary.plain(column.heading) in ("max", "min")
        # The best score is also that of someone who always wins, so either of the two could be the player.
        twin = any(each.values == column.values for each in others)
        # A winner's score is also the sum of the loser's and the margin.
        beside_a_margin = len(others) == 2 and not all(map(could_be_totals, others))
        if held >= ENOUGH and (named or not twin) and not beside_a_margin:
            leave_all_out([column], _DERIVED)
        elif (held > 1 or (held and (named or wary or column is players[-1]))) and not column.answered:
            column.leave_out(_DERIVED)
            column.doubt = Role.PLAYER


def _rows_derived(column: Column, basis: Sequence[Column], rows: Sequence[Row], formulas: _Formulas) -> int:
    """Return in how many rows one formula gives the column from the basis, if it does so in all."""
    fitting: set[int] = set()
    held = 0
    for row in rows:
        own = cells.number(row.cell(column.at))
        if not own or not any(map(cells.is_date, row.cells)):
            continue
        scores = [score for score in (cells.number(row.cell(each.at)) for each in basis) if score]
        if len(scores) < 2:
            return 0
        fit_here = {at for at, value in enumerate(formulas(sorted(scores))) if abs(value - own) <= 0.5}
        fitting = fitting & fit_here if held else fit_here
        if not fitting:
            return 0
        held += 1
    return held


def _summaries(scores: Sequence[float]) -> Sequence[float]:
    return sum(scores), fmean(scores), scores[0], scores[-1]


def _margins(scores: Sequence[float]) -> Sequence[float]:
    return scores[-1] - scores[0], scores[-1] - scores[-2]
