"""A file's play as the result that would be stored."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.imports.model import Play, Seat
from bot.features.imports.service.pending import Pending
from bot.features.rankings.model import Finisher, GameResult, Pairing, Parts, StoredWindow
from bot.features.tabletop.service import score_entry
from rules import naming
from rules.errors import Malformed
from rules.patterns import BLANK, PATTERNS, Pattern
from rules.reading import read_window


def result_of(play: Play, pending: Pending) -> GameResult:
    """Put the linked members into a play. If two of its names are linked to one member, both stay guests."""
    members = [pending.member(seat, play.played_at) for seat in play.seats]
    ids = [member.id for member in members if member]
    finishers = []
    for seat, member in zip(play.seats, members, strict=True):
        one = _finisher(seat)
        if member and ids.count(member.id) == 1:
            one = replace(one, user_id=member.id, name=member.name, username=member.username)
        finishers.append(one)
    result = GameResult(
        guild_id=pending.guild_id,
        played_at=play.played_at,
        online=play.online,
        finishers=placed(finishers, play.seats),
        pairing=Pairing(0, play.event, play.round, 0) if play.event else None,
        import_id=pending.import_id,
        imported_as=play.digest,
        source_id=play.source_id,
    )
    result.rated_once_linked = pending.rated and play.rated
    result.rated = result.rated_once_linked and sum(one.user_id is not None for one in finishers) > 1
    return result


def fitting(typed: Mapping[str, str], total: int) -> Parts | None:
    """Read the parts of a score. Return None if they can't be read, or don't fit its total."""
    with suppress(Refusal):
        return score_entry.read({**typed, "total": str(total)})[1] if typed else Parts()
    return None


def has_unfit_parts(play: Play) -> bool:
    return any(seat.total is not None and fitting(seat.parts, seat.total) is None for seat in play.seats)


def _finisher(seat: Seat) -> Finisher:
    if seat.total is None:
        return Finisher(None, seat.name, "", seat.place, seat.left, 0, Parts(cut_short=True))
    # If the parts don't add up, the total stands, as it decided the game.
    parts = fitting(seat.parts, seat.total) or Parts()
    window = _window(*seat.window) if seat.window and len(parts.public) == 3 else None
    return Finisher(None, seat.name, "", seat.place, seat.left, seat.total, parts, window)


def _window(dice: str, pattern: str, public: str, private: str) -> StoredWindow | None:
    with suppress(Malformed):
        cards = [card.id for card in naming.public_objectives(public.split())]
        if len(cards) == 3:
            window = read_window(dice, _pattern(pattern))
            return StoredWindow.of(window, cards, naming.PRIVATE.find(private).id)
    return None


def _pattern(on_record: str) -> Pattern:
    """Read a pattern's name, or the rows of a home-made one. Any number marks that as home-made."""
    with suppress(Malformed):
        return PATTERNS.get(on_record) or Pattern.parse("", 0, on_record.partition(":")[2], number=1)
    return BLANK


def placed(finishers: Sequence[Finisher], seats: Sequence[Seat]) -> list[Finisher]:
    """Rank by the file's places if all have one, or else by the rules, with its winner first in a tie."""
    merits: list[tuple[int, ...]] = [(-seat.place,) for seat in seats]
    if not all(seat.place for seat in seats):
        by_the_rules = score_entry.places([(one.total, one.parts) for one in finishers])
        merits = [(one.total, seats[at].won, -by_the_rules[at]) for at, one in enumerate(finishers)]
    return [
        replace(one, place=1 + sum(other > own for other in merits))
        for one, own in zip(finishers, merits, strict=True)
    ]
