"""The work of reviewing a game, which is done once, and second looks at its turns."""

import asyncio
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakValueDictionary

from msgspec import structs

from bot.computer.coach.advice import Keys, Verdict
from bot.computer.coach.rehearsal import rehearse
from bot.errors import Refusal
from bot.features.coach import store
from bot.features.coach.service.hints import or_apology
from bot.features.coach.service.kinds import HintedTurns, KindWithGoals, PastTurn
from bot.features.coach.service.review import PATTERN, Judged, Review, counted_once, decode, encode
from bot.service.core import Service
from bot.service.game import Game
from bot.service.limits import Progress
from bot.service.table import Status
from rules import engine
from rules.chance import SeededChance
from rules.dice import Color
from rules.language import _
from rules.options import Kind, Option
from rules.patterns import PATTERNS
from rules.setup import deal
from rules.state import State
from rules.views import SeatView, seat_view
from rules.window import Window

TURNS_AT_ONCE = 8  # Between such batches, other games get their turn at the worker.
FEWEST_CHOICES = 5  # A game with fewer doesn't count toward a player's habits.


class _Choice(NamedTuple):
    turn: int
    view: SeatView
    keys: Keys


def can_be_reviewed(game: Game) -> bool:
    return game.status is Status.FINISHED and not game.sealed


def lacks_chart(game: Game, review: Review) -> bool:
    """Tell whether the chart is still to come. A game with goals gets none, as its chances would mislead."""
    return review.fortune is None and not isinstance(game.kind, KindWithGoals)


async def kept(service: Service, game: Game) -> Review | None:
    """Return the game's review, as far as it has been worked out."""
    if not can_be_reviewed(game):
        raise Refusal(_("Other tables are still playing this deal. Ask again when the round is over."))
    async with service.reading() as db:
        return decode(await store.review(db, game.id)) or decode(await store.draft(db, game.id))


class Reviewer:
    """The maker of each game's one review. Those who ask at the same time share the work."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._one_at_a_time = asyncio.Lock()

    async def review(
        self, service: Service, game: Game, seats: Container[int], progress: Progress | None = None
    ) -> Review:
        """Work on the review until it has every turn of these seats."""
        frames = await _frames(service, game)
        choices = list(_choices(game, frames))
        wanted = [one for one in choices if one.view.seat in seats]
        while True:
            async with self._lock(game):
                review = await kept(service, game) or await _begin(service, game, frames, choices)
                left = _unjudged(wanted, review.turns) if review.unfinished else []
                if not left:
                    return review
                turns = await _judged(service, game, frames, left[:TURNS_AT_ONCE])
                await _keep(service, game, _with_turns(review, turns, choices))
            if progress:
                await progress(len(wanted) - len(left) + len(turns), len(wanted))

    async def chart(self, service: Service, game: Game) -> Review:
        """Add the chances and the luck to a review that has been begun."""
        async with self._lock(game):
            review = await kept(service, game)
            assert review
            if lacks_chart(game, review):
                thinking = service.computer.fortune(await _frames(service, game))
                review = structs.replace(review, fortune=await or_apology(game.subject, thinking))
                await _keep(service, game, review)
        return review

    async def finish(self, service: Service, game: Game, progress: Progress | None = None) -> Review:
        """Do all that is left. Such work goes a game at a time, so it slows nobody's first screen."""
        async with self._one_at_a_time:
            await self.review(service, game, range(len(game.seats)), progress)
            return await self.chart(service, game)

    def _lock(self, game: Game) -> asyncio.Lock:
        return self._locks.setdefault(game.id, asyncio.Lock())


async def view_of(service: Service, game: Game, judged: Judged) -> SeatView:
    """Return what the seat saw as it chose."""
    frames = await service.frames(game.id)
    if judged.turn == PATTERN:
        return _pattern_view(game, frames[0], judged.seat)
    return seat_view(frames[judged.turn - 1], judged.seat)


async def judge(service: Service, game: Game, judged: Judged, view: SeatView, keys: Keys) -> Verdict:
    """Judge a second try. One that comes to the same as the move in the game gets that move's verdict."""
    played = judged.verdict.played
    reordered = not view.offers and sorted(keys) == sorted(played)
    if keys == played or (reordered and rehearse(view, keys).after == rehearse(view, played).after):
        return judged.verdict
    if isinstance(game.kind, KindWithGoals):
        frames = await service.frames(game.id)
        return (await _verdicts(service, game, [PastTurn(frames[: judged.turn], view, keys)]))[0]
    return await or_apology(game.subject, service.computer.second_try(view, keys))


async def _frames(service: Service, game: Game) -> Sequence[State]:
    frames = await service.frames(game.id)
    frames = frames[:-1] if game.cut_short else frames
    if len(frames) < 2:
        raise Refusal(_("That game ended before a turn was played, so there is nothing to review."))
    return frames


async def _begin(service: Service, game: Game, frames: Sequence[State], choices: Sequence[_Choice]) -> Review:
    rounds = tuple(one.round for one in frames[:-1])
    movers = tuple(one.now.seat for one in frames[:-1])
    review = Review((), None, rounds, movers, frozenset(one.view.seat for one in choices))
    await _keep(service, game, review)
    return review


def _unjudged(choices: Sequence[_Choice], turns: Sequence[Judged]) -> list[_Choice]:
    judged = {(one.seat, one.turn) for one in turns}
    return [one for one in choices if (one.view.seat, one.turn) not in judged]


async def _judged(
    service: Service, game: Game, frames: Sequence[State], choices: Sequence[_Choice]
) -> list[Judged]:
    asked = [PastTurn(frames[:turn], view, keys) for turn, view, keys in choices]
    verdicts = await _verdicts(service, game, asked)
    hinted = game.extra(HintedTurns).turns
    return [
        Judged(one.view.seat, one.turn, verdict, (one.view.seat, one.turn) in hinted)
        for one, verdict in zip(choices, verdicts, strict=True)
    ]


def _with_turns(review: Review, added: Sequence[Judged], choices: Sequence[_Choice]) -> Review:
    turns = sorted([*review.turns, *added], key=lambda one: (one.turn, one.seat))
    unfinished = frozenset(one.view.seat for one in _unjudged(choices, turns))
    return structs.replace(review, turns=tuple(counted_once(turns)), unfinished=unfinished)


async def _keep(service: Service, game: Game, review: Review) -> None:
    async with service.transaction() as db:
        game = await service.read(db, game.id)  # A player may have been forgotten meanwhile.
        if review.unfinished or lacks_chart(game, review):
            await store.keep_draft(db, game.id, encode(review))
            return
        grades = {
            seat.user_id: store.Grade(game.active_at, review.accuracy(at) or 0, review.losses(at))
            for at, seat in enumerate(game.seats)
            if seat.user_id is not None
            and not isinstance(game.kind, KindWithGoals)
            and len(review.choices_of(at)) >= FEWEST_CHOICES
        }
        await store.keep_review(db, game.id, encode(review), grades)


async def _verdicts(service: Service, game: Game, turns: Sequence[PastTurn]) -> list[Verdict]:
    if isinstance(game.kind, KindWithGoals):
        return await or_apology(game.subject, game.kind.verdicts(service, game, turns))
    return await or_apology(game.subject, service.computer.verdicts([(one.view, one.keys) for one in turns]))


def _choices(game: Game, frames: Sequence[State]) -> Iterator[_Choice]:
    """Yield the choices that each seat's owner made in person."""
    for at, seat in enumerate(game.seats):
        if seat.offered is not None:
            chosen = Option(Kind.PATTERN, frames[0].players[at].window.pattern)
            yield _Choice(PATTERN, _pattern_view(game, frames[0], at), (chosen.key,))
    for turn, (start, end) in enumerate(pairwise(frames), 1):
        played_for_them = (*game.timeouts, *game.seats[start.now.seat].autopilot_turns)
        if start.now.number not in played_for_them and not engine.must_pass(start):
            yield _Choice(turn, seat_view(start, start.now.seat), _as_advised(end.played_choices))


def _as_advised(choices: Keys) -> Keys:
    """Return a turn's keys as the coach gives them: as far as its roll, or else with its end."""
    if Kind.ROLL in choices:
        return choices[: choices.index(Kind.ROLL) + 1]
    return (*choices, Kind.END.value)


def _pattern_view(game: Game, first: State, at: int) -> SeatView:
    """Rebuild the choice of pattern from the first turn, with which the frames begin."""
    names = game.seats[at].offered
    if names:
        own = (*first.setup.home_made, first.players[at].window.pattern)
        known = PATTERNS | {str(pattern): pattern for pattern in own if pattern.home_made}
        offers = tuple(known[name] for name in names)
    else:
        offers = deal(first.setup, SeededChance(0)).players[at].offers
    bag = (first.setup.dice_per_color,) * len(Color)
    dealt = replace(first, round=0, bag=bag, pool=(), turn=None, upcoming=())
    return seat_view(dealt.with_player(at, offers=offers, window=Window(), tokens=0), at)
