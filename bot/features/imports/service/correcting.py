"""A file's play as the new version of a stored result, which may know more about its players."""

from collections import Counter
from collections.abc import Callable, Collection
from operator import attrgetter

from msgspec.structs import replace

from bot.features.imports.model import Play, folded
from bot.features.imports.service import entering
from bot.features.imports.service.pending import Pending
from bot.features.rankings.model import Finisher, GameResult, Parts
from bot.features.tabletop.service import score_entry


def corrected(old: GameResult, play: Play, pending: Pending) -> GameResult:
    new = entering.result_of(play, pending)
    _keep_members(old, new, play, pending)
    for was_at, at in _counterparts(old, new).items():
        new.finishers[at] = _with_parts_of(old.finishers[was_at], new.finishers[at])
    new.finishers = entering.placed(new.finishers, play.seats)  # The parts that are kept may break a tie.
    return new


def losing_parts(old: GameResult, new: GameResult) -> list[Finisher]:
    """Return the stored players whose window, or any part of whose score, the new version lacks."""
    kept = {was_at: details(new.finishers[at]) for was_at, at in _counterparts(old, new).items()}
    return [one for at, one in enumerate(old.finishers) if details(one) - kept.get(at, set())]


def _keep_members(old: GameResult, new: GameResult, play: Play, pending: Pending) -> None:
    """Let whoever is a member in the stored result, or forgotten, stay so."""
    others = [one for one in old.finishers if one.user_id and one.user_id not in new.members]
    for at, one in enumerate(new.finishers):
        if (one.user_id or -1) > 0 or play.seats[at].key in pending.picked:
            continue
        same = [each for each in others if folded(each.name) == folded(one.name)]
        same += [each for each in others if (each.user_id or 0) < 0 and not _has_name(old, one.name)]
        if same:
            # The forgotten all have one name, so only their totals tell them apart.
            alike = (each for each in same if each.name == same[0].name and each.total == one.total)
            was = next(alike, same[0])
            others.remove(was)
            new.finishers[at] = replace(one, user_id=was.user_id, name=was.name, username=was.username)


def _has_name(result: GameResult, name: str) -> bool:
    return any(not one.user_id and folded(one.name) == folded(name) for one in result.finishers)


def _counterparts(old: GameResult, new: GameResult) -> dict[int, int]:
    """Map each player's old position to the new: by member, or else by name, or else by total."""
    found: dict[int, int] = {}
    for mark in (attrgetter("user_id"), lambda one: folded(one.name), attrgetter("total")):
        before, after = _told_apart(old, mark, found.keys()), _told_apart(new, mark, found.values())
        found |= {before[each]: after[each] for each in before.keys() & after.keys()}
    return found


def _told_apart(
    result: GameResult, mark: Callable[[Finisher], object], taken: Collection[int]
) -> dict[object, int]:
    """Return the free positions by their players' marks. A mark that two of them share tells nothing."""
    marks = {at: mark(one) for at, one in enumerate(result.finishers) if at not in taken}
    counts = Counter(marks.values())
    return {each: at for at, each in marks.items() if each is not None and counts[each] == 1}


def _with_parts_of(former: Finisher, one: Finisher) -> Finisher:
    """Keep the stored parts and window, unless the file's total or its own parts contradict them."""
    stored, given = former.parts, one.parts
    if stored.cut_short or given.cut_short or _contradict(stored, given):
        return one
    public = max(stored.public, given.public, key=len)
    both = replace(stored, **{**_figures(given), "public": public})
    if entering.fitting(score_entry.written(None, both), one.total) is None:
        return one
    return replace(one, parts=both, window=one.window or former.window)


def _contradict(stored: Parts, given: Parts) -> bool:
    if len(stored.public) > 1 and len(given.public) > 1 and stored.public != given.public:
        return True
    known = _figures(stored)
    return any(known.get(name, figure) != figure for name, figure in _figures(given).items())


def _figures(parts: Parts) -> dict[str, int]:
    """Return the parts that are known, with the public points as one sum."""
    public = sum(parts.public) if parts.public else None
    figures = {"public": public, "private": parts.private, "tokens": parts.tokens, "empty": parts.empty}
    return {name: figure for name, figure in figures.items() if figure is not None}


def details(one: Finisher) -> set[str]:
    """Name all that is known of a score besides its total."""
    more = {"cards": len(one.parts.public) > 1, "window": one.window}
    return {*_figures(one.parts), *(name for name, is_known in more.items() if is_known)}
