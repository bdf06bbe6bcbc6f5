"""The evidence for each column's role: its heading, its cells, and how it relates to the other columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, compress, islice, pairwise, product
from statistics import fmean, median

from bot.features.imports.model import PARTS, Role, folded
from bot.features.imports.service import cells, vocabulary
from bot.features.imports.service.tables import Row, Table
from bot.service import typed_scores
from rules.language import N_
from rules.modes import MOST_PLAYERS

SAMPLE = 200  # A column is judged by this many of its cells, and columns are compared in this many rows.
LOW_SCORE = 16  # A player whose median is lower is asked about.
USUAL = range(30, 70)  # Such scores raise no doubt, even if their player always wins or loses.
ENOUGH = 3  # What holds in this many rows is no coincidence.
MOST_GAMES_A_NIGHT = 10

_EMPTY = N_("it is empty")
_NOT_NEEDED = N_("I found no use for it")
_BY_HEADING = N_("its heading names no player")
_NO_SCORES = N_("its numbers don't look like scores")
_DERIVED = N_("it follows from other columns")

_Formulas = Callable[[Sequence[float]], Sequence[float]]  # They are given a play's scores, lowest first.


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    values: list[str] = field(default_factory=list)  # These are its first cells that aren't empty or 0.
    has_zeros: bool = False
    role: Role = Role.IGNORED
    why: str = _NOT_NEEDED  # This says why it is left out, or in doubt.
    doubt: Role | None = None  # If it may have this role or none, its owner is asked.
    answered: bool = False

    @property
    def hint(self) -> vocabulary.Heading:
        return vocabulary.heading(self.heading)

    @property
    def owner(self) -> str:
        """Return what "Home" and "Home score", or "Guest name" and "Guest", have in common."""
        return folded(self.hint.owner or self.heading)

    @property
    def player(self) -> str:
        """Return whose column it is, as in "Ana score"."""
        role, owner, _rank = self.hint
        whose = owner if role is Role.SCORE and owner and not owner.isdigit() else self.heading
        return re.sub(r"(?i)[\s(_-]*sagrada[\s)_-]*", "", whose) or whose

    @cached_property
    def numbers(self) -> list[float]:
        return [number for number in map(cells.number, self.values) if number is not None]

    def mostly(self, test: Callable[[str], object]) -> bool:
        telling = [value for value in self.values if value.lower().strip("?") not in vocabulary.ABSENT]
        return bool(telling) and 2 * sum(bool(test(value)) for value in telling) >= len(telling)

    def leave_out(self, why: str) -> None:
        self.role, self.why = Role.IGNORED, why

    def take_for(self, role: Role, sure: bool = True, why: str = "") -> None:
        if not self.answered:
            self.role, self.why, self.doubt = role, why, None if sure else role


def guess(tables: Sequence[Table], answered: Mapping[int, Role]) -> list[Column]:
    """Return the columns of tables that share a header. The owner's answers stand, and the rest follows."""
    columns = _sampled(tables)
    rows = list(islice(chain(*tables), SAMPLE))
    for column in columns:
        if column.at in answered:
            column.role, column.why, column.answered = answered[column.at], "", True
        else:
            _judge_alone(column)
    for role in (Role.DATE, Role.TIME, Role.GAME):
        _keep_one(having(columns, role))
    if _guests_names(columns, rows) or not (_as_pairs(columns) or _as_a_row_for_each_player(columns, rows)):
        _as_a_column_for_each_player(columns, rows)
    return columns


def having(columns: Sequence[Column], *roles: Role) -> list[Column]:
    return [column for column in columns if column.role in roles]


def _sampled(tables: Sequence[Table]) -> list[Column]:
    columns = [Column(at, heading) for at, heading in enumerate(tables[0].headings)]
    for row in chain(*tables):
        columns += [Column(at, "") for at in range(len(columns), len(row.cells))]
        for column in compress(columns, row.cells):
            if row.cells[column.at] == "0":
                column.has_zeros = True
            elif len(column.values) < SAMPLE:
                column.values.append(row.cells[column.at])
    return columns


def _judge_alone(column: Column) -> None:
    """Give a column the role that its cells allow. Names and scores are only candidates so far."""
    role, owner, _rank = column.hint
    marks = role in (Role.WINNER, Role.PLAYED) and max(column.numbers, default=0) <= 1
    if not column.values:
        column.leave_out(_NO_SCORES if column.has_zeros else _EMPTY)
        if role is Role.PLAYED:
            column.take_for(role)
    elif column.mostly(cells.is_date):
        column.take_for(Role.DATE)
    elif column.mostly(cells.is_time):
        if not vocabulary.names_no_player(column.heading):
            column.take_for(Role.TIME)
    elif role in (Role.PLAY, Role.GAME) and not (owner and _holds_scores(column)):
        numbered = column.mostly(lambda value: len(value) == 1 or any(map(str.isdigit, value)))
        names_games = any(map(vocabulary.is_sagrada, column.values)) or (role is Role.GAME and not numbered)
        column.take_for(Role.GAME if names_games else Role.PLAY)
    elif role in PARTS and column.mostly(lambda value: value.lstrip("-−")[:1].isdigit()):
        column.take_for(role)
    elif _holds_scores(column):
        if role in (Role.DATE, Role.TIME) and not owner:
            column.leave_out(_BY_HEADING)
        else:
            column.take_for(Role.SCORE)
    elif role is Role.PLACE:
        if column.mostly(cells.place):
            column.take_for(role)
    elif role and (marks or (role is Role.DATE and not owner)):
        column.take_for(role)
    elif any("🥇" in value for value in column.values) and column.mostly(cells.place):
        column.take_for(Role.PLACE)
    elif len(words := set(map(str.lower, column.values))) > 1 and words <= vocabulary.OUTCOMES:
        column.take_for(Role.WINNER)
    elif column.mostly(cells.is_number):
        column.leave_out(_NO_SCORES)
        if role is Role.SCORE and not owner:
            column.take_for(role)
    elif role in (None, Role.SCORE) and column.mostly(_begins_with_a_score):
        column.take_for(Role.SCORE)  # Its cells will be named as unreadable, so no player goes missing.
    elif any(value.lower().startswith(vocabulary.SAGRADA) for value in column.values):
        column.take_for(Role.GAME, sure=not vocabulary.names_no_player(column.heading))
    elif any(vocabulary.role_named(value) in PARTS for value in column.values):
        return  # These are the labels of a score pad's lines.
    elif role is Role.NAME or not vocabulary.names_no_player(column.heading):
        column.take_for(Role.NAME)


def _holds_scores(column: Column) -> bool:
    return column.mostly(cells.is_number) and max(column.numbers) > MOST_PLAYERS


def _begins_with_a_score(value: str) -> bool:
    return bool(re.match(r"\W?\d\W?\d|\d[lIoO]$", value))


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
    _leave_out(ranked[1:])


def _leave_out(columns: Sequence[Column], why: str = _NOT_NEEDED) -> None:
    for column in columns:
        column.take_for(Role.IGNORED, why=why)


def _headed(columns: Sequence[Column], role: Role) -> list[Column]:
    """Return the columns whose role is borne out by their heading, or by their owner."""
    return [each for each in having(columns, role) if each.answered or each.hint.role is role]


def _as_pairs(columns: Sequence[Column]) -> bool:
    """Try a row for each play, with a column of names and one of scores for each seat."""
    pairs = next((each for each in _ways_to_pair(columns) if len(each[0]) == len(each[1]) > 1), None)
    if pairs is None or len(_halves_of_names(pairs[0])) == 2:
        return False
    names, scores = pairs
    _leave_out([each for each in having(columns, Role.NAME, Role.SCORE) if each not in names + scores])
    for name, score in zip(names, scores, strict=True):
        # "Home", far from "Home score", may also be a player's own column of colors or patterns.
        own = name.owner == score.owner and not name.hint.role and abs(name.at - score.at) > 1
        name.take_for(Role.NAME, sure=not (own or _stands_apart(name, columns, names[0])))
    return True


def _ways_to_pair(columns: Sequence[Column]) -> Iterator[tuple[list[Column], list[Column]]]:
    """Yield columns of names and of scores: by like, known or numbered headings, and as neighbors."""
    scores = _headed(columns, Role.SCORE)
    alike = _alike(columns)
    if len(alike) == len(scores):
        yield [*alike.values()], [*alike]
    yield _headed(columns, Role.NAME), scores
    yield from product(_numbered(columns, Role.NAME), _numbered(columns, Role.SCORE))
    texts = [each for each in having(columns, Role.NAME, Role.WINNER) if each.mostly(_is_wordy)]
    numbers = [each for each in having(columns, Role.SCORE) if each in scores or not each.heading]
    numbers += chain(*_numbered(columns, Role.SCORE))
    neighbors = pairwise(each for each in columns if each in texts or each in numbers)
    pairs = [(name, score) for name, score in neighbors if name in texts and score in numbers]
    pairs = [(name, score) for name, score in pairs if not _is_one_players(score, name)]
    yield [name for name, _score in pairs], [score for _name, score in pairs]


def _alike(columns: Sequence[Column]) -> dict[Column, Column]:
    """Return the columns of scores that have a column of names under a like heading."""
    winners = [each for each in having(columns, Role.WINNER) if vocabulary.heads_the_winners(each.heading)]
    texts = having(columns, Role.NAME) + winners
    named = {each.owner: each for each in texts if each.heading and each.mostly(_is_wordy)}
    return {each: named[each.owner] for each in having(columns, Role.SCORE) if each.owner in named}


def _guests_names(columns: Sequence[Column], rows: Sequence[Row]) -> list[Column]:
    """Return columns such as "Guest name", if the regulars have a column each beside "Guest score"."""
    alike = _alike(columns)
    regulars = [each for each in having(columns, Role.SCORE) if each not in alike and not each.hint.role]
    plays = [row for row in rows if any(row.cell(each.at) for each in regulars)]
    seldom = [name for name in alike.values() if not all(row.cell(name.at) for row in plays)]
    return seldom if len(regulars) > 1 and len(seldom) == len(alike) else []


def _halves_of_names(texts: Sequence[Column]) -> list[Column]:
    """Return columns such as "First name" and "Surname"."""
    halves = [each for each in texts if vocabulary.is_half_a_name(each.heading)]
    if len(halves) == 1:
        halves += [each for each in texts if abs(each.at - halves[0].at) == 1 and each.hint.role is Role.NAME]
    return halves if all(not each.answered for each in halves) else []


def _is_one_players(score: Column, text: Column) -> bool:
    """Tell whether it is like "Ana's score", and not like "Score 2", or "Loser's score" beside "Loser"."""
    role, owner, _rank = score.hint
    if role is not Role.SCORE or not owner or any(map(str.isdigit, owner)):
        return False
    return " " in text.heading or owner[:3].casefold() != text.heading[:3].casefold()


def _numbered(columns: Sequence[Column], role: Role) -> list[list[Column]]:
    """Return the groups of columns whose headings differ in their digits at most."""
    groups: dict[str, list[Column]] = {}
    for column in having(columns, role):
        groups.setdefault(re.sub(r"\d", "", column.heading), []).append(column)
    return [group for group in groups.values() if len(group) > 1]


def _is_wordy(value: str) -> bool:
    return value.lower() not in vocabulary.NO | vocabulary.ABSENT and not cells.is_number(value)


def _stands_apart(column: Column, columns: Sequence[Column], first: Column) -> bool:
    """Tell whether an empty column parts it from the first player's, as it would a table of standings."""
    return any(not each.heading and not each.values for each in columns[first.at : column.at])


def _as_a_row_for_each_player(columns: Sequence[Column], rows: Sequence[Row]) -> bool:
    texts, numbers = having(columns, Role.NAME), having(columns, Role.SCORE)
    if not (texts and numbers) or having(columns, Role.PLAYER):
        return False
    names, scores = _headed(columns, Role.NAME), _headed(columns, Role.SCORE)
    scores = [each for each in scores if each.answered or not each.hint.owner] or scores
    if len(numbers) > 1 and not (names and scores) and not any(name.answered for name in names):
        # These may be players' columns beside some text, unless a day's rows differ in that text.
        texts = [each for each in names or texts if _varies_within_a_day(each, columns, rows)]
        if not texts:
            return False
        if not names:
            texts[0].take_for(Role.NAME, sure=False)
            _leave_out([each for each in having(columns, Role.NAME) if each is not texts[0]])
            _leave_out(numbers[1:])
            return True
    if not names:
        texts = [each for each in texts if _varies_within_a_day(each, columns, rows)] or texts
    halves = _halves_of_names(having(columns, Role.NAME))
    if len(halves) == 2:
        _leave_out([each for each in having(columns, Role.NAME) if each not in halves])
    else:
        _choose(names or texts, having(columns, Role.NAME))
    games = _one_for_each_game(numbers)
    if games:
        _leave_out([each for each in numbers if each not in games])
        return True
    plausible = [each for each in scores or numbers if each.answered or _could_be_totals(each)]
    if plausible or scores:
        _choose(plausible or scores, numbers, sure=bool(scores) or len(numbers) == 1)
        for score in having(columns, Role.SCORE):
            if _may_be_another_figure(score, numbers):
                score.take_for(Role.SCORE, sure=False)
    else:
        _leave_out(numbers, _NO_SCORES)
    return True


def _may_be_another_figure(score: Column, numbers: Sequence[Column]) -> bool:
    """Tell whether it is like "Best score", or like a league's points beside the game's."""
    owner = score.hint.owner
    if score.hint.role and vocabulary.sums_up(owner) and vocabulary.role_named(owner) is not Role.SCORE:
        return True
    others = [each for each in numbers if each.numbers and not vocabulary.names_no_player(each.heading)]
    return any(
        median(score.numbers or [0]) < USUAL.start <= median(each.numbers) < USUAL.stop for each in others
    )


def _one_for_each_game(numbers: Sequence[Column]) -> list[Column]:
    """Return the columns such as "Game 1" and "Game 2", or the one that is headed Sagrada."""
    for group in _numbered(numbers, Role.SCORE):
        games = [
            each for each in group if each.hint.role in (Role.GAME, Role.PLAY) and _could_be_totals(each)
        ]
        if len(games) == len(group) <= MOST_GAMES_A_NIGHT:
            return group
    return [each for each in numbers if vocabulary.plain(each.heading) in vocabulary.SAGRADA]


def _choose(likely: Sequence[Column], candidates: Sequence[Column], sure: bool = True) -> None:
    """Keep one of the candidates, and ask if several are as likely."""
    best = min(likely, key=lambda column: (not column.answered, column.hint.rank))
    rivals = [each for each in likely if each is not best and (best.hint.owner or not each.hint.owner)]
    best.take_for(best.role, sure=sure and not rivals)
    _leave_out([each for each in candidates if each is not best])


def _could_be_totals(column: Column) -> bool:
    return bool(column.numbers) and LOW_SCORE <= median(column.numbers) <= typed_scores.MOST


def _varies_within_a_day(column: Column, columns: Sequence[Column], rows: Sequence[Row]) -> bool:
    date = next((each.at for each in having(columns, Role.DATE)), None)
    varied = sum(
        row.cell(date) in ("", above.cell(date)) and row.cell(column.at) not in ("", above.cell(column.at))
        for above, row in pairwise(rows)
    )
    return varied > 0 and 3 * varied >= len(rows)


def _as_a_column_for_each_player(columns: Sequence[Column], rows: Sequence[Row]) -> None:
    guests = _guests_names(columns, rows)
    _leave_out([each for each in having(columns, Role.NAME) if each not in guests])
    scores = having(columns, Role.SCORE)
    ours = [each for each in scores if vocabulary.is_sagrada(each.heading)]
    columns_of = Counter(each.player for each in scores)
    for column in scores:
        role, owner, _rank = column.hint
        # "Ana total" is her score, unless it stands beside another column of hers.
        telling = column.player if columns_of[column.player] == 1 else column.heading
        if not column.heading or (len(ours) > 1 and column not in ours):
            _leave_out([column])
        elif vocabulary.names_no_player(telling) or (role is Role.SCORE and not owner):
            _leave_out([column], _BY_HEADING)
        elif median(column.numbers or [0]) > typed_scores.MOST:
            _leave_out([column], _NO_SCORES)
        else:
            column.take_for(Role.PLAYER)
    # In a language that has no words here, no heading gives a column away, so less evidence raises a doubt.
    wary = not _headed(columns, Role.DATE)
    for formulas in (_summaries, _margins):  # Beside a sum, either player would pass for a margin.
        _leave_out_derived(columns, rows, formulas, wary)
    players = having(columns, Role.PLAYER)
    for column in having(columns, Role.IGNORED):
        if not column.answered and _may_be_a_guests(column, players, len(rows)):
            column.doubt = Role.PLAYER
    numbered = _numbered(columns, Role.PLAYER)  # "Ana 1, Ben 1, Ana 2, Ben 2" is two plays.
    repeated = [column for group in numbered for column in group[1:] if len(numbered) > 1]
    for column in players:
        if _looks_like_no_score(column.numbers, wary) or _is_out_of_reach(column, players):
            column.take_for(Role.PLAYER, sure=False, why=_NO_SCORES)
        elif (
            column in repeated
            or _stands_apart(column, columns, players[0])
            or _is_a_players_other_figure(column, players)
        ):
            column.take_for(Role.PLAYER, sure=False)


def _may_be_a_guests(column: Column, players: Sequence[Column], rows: int) -> bool:
    """Tell whether a column that is left out could be someone's who seldom comes."""
    if _is_a_players_other_figure(column, players) or vocabulary.sums_up(column.heading):
        return False
    if column.why == _BY_HEADING:  # "Elo" and "Top Dog" are names too.
        seldom = 3 * len(column.values) <= 2 * rows
        return seldom and _could_be_totals(column) and not _looks_like_no_score(column.numbers, wary=True)
    if not column.heading:  # A guest's score may have been added at the end of a row.
        return _could_be_totals(column) and not _looks_like_no_score(column.numbers, wary=False)
    named = not column.hint.role and not vocabulary.names_no_player(column.heading)
    if not column.values:
        return named and column.has_zeros
    if named and column.why == _NOT_NEEDED and not column.mostly(cells.is_number):
        # Its cells may be such as "ill", "40" and "Tom 51".
        figures = (cells.number(cells.name_and_score(value)[1]) or 0 for value in column.values)
        return any(LOW_SCORE <= figure <= typed_scores.MOST for figure in figures)
    bad_night = len(column.values) < ENOUGH and any(not 0 <= number <= 2 for number in column.numbers)
    return column.why == _NO_SCORES and named and bad_night


def _looks_like_no_score(numbers: Sequence[float], wary: bool) -> bool:
    """Tell whether they are low, or look like a mean, a count, or a duration in round minutes."""
    fractions = sum(number % 1 > 0 for number in numbers)
    if not numbers or median(numbers) < LOW_SCORE or 2 * fractions > len(numbers):
        return True
    steps = {later - number for number, later in pairwise(numbers)}
    regular = steps in ({0}, {1}) or not any(number % 5 for number in numbers)
    return regular and (wary or len(numbers) >= ENOUGH)


def _is_out_of_reach(column: Column, players: Sequence[Column]) -> bool:
    """Tell whether all its numbers are unusual, and below or above all those of two or more other players."""
    own, others = column.numbers, [each.numbers for each in players if each is not column and each.numbers]
    if len(own) < ENOUGH or len(others) < 2:
        return False
    return max(own) < min(USUAL.start, *map(min, others)) or min(own) > max(USUAL.stop, *map(max, others))


def _is_a_players_other_figure(column: Column, players: Sequence[Column]) -> bool:
    """Tell whether its heading is like "Ana bonus", or has a word such as "time" in it."""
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
        beside_a_margin = len(others) == 2 and not all(map(_could_be_totals, others))
        if held >= ENOUGH and (named or not twin) and not beside_a_margin:
            _leave_out([column], _DERIVED)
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
