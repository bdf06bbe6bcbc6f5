"""Ratings, by openskill's Plackett-Luce model.

Each depends on every earlier game, so changing an old result makes all later ones stale. They are
worked out again a few results to a transaction, and taps at other tables go in between.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.features.rankings.model import GameResult
from bot.features.rankings.store import results, skills, standings
from bot.features.rankings.store.skills import Skill
from bot.store.database import Connection, Database

AT_ONCE = 150
FIRST_RATING, SCALE = 1000, 20
SETTLED_AFTER = 10  # A rating that rests on fewer rated games is marked as provisional.

_MODEL = PlackettLuce()


class RatingChange(NamedTuple):
    before: float
    after: float
    games: int  # The member has this many rated games now.


async def advance(db: Connection, guild_id: int) -> None:
    """Take one step toward fresh ratings. One is all that a new result needs."""
    start = await skills.stale_from(db, guild_id)
    if start is None:
        return
    found = await results.placings(db, guild_id, start, AT_ONCE + 1)
    rated = found[:AT_ONCE]
    members = {user_id for result in rated for user_id in result.places}
    latest = await skills.before(db, guild_id, members, start)
    changed: list[Skill] = []
    for result in rated:
        for skill in _after(result, latest):
            latest[skill.user_id] = skill
            changed.append(skill)
    await skills.save(db, guild_id, changed)
    await skills.mark_fresh(db, guild_id)
    if len(found) > AT_ONCE:
        await skills.mark_stale(db, guild_id, found[AT_ONCE].id)


async def catch_up(database: Database) -> None:
    """Advance until every server's ratings are fresh. What a restart cuts short stays marked as stale."""
    while True:
        async with database.reading() as db:
            servers = await skills.stale_servers(db)
        if not servers:
            return
        for guild_id in servers:
            async with database.transaction() as db:
                await advance(db, guild_id)


async def of(db: Connection, guild_id: int, user_id: int) -> float:
    standing = await standings.load(db, guild_id, user_id)
    return FIRST_RATING if standing is None or standing.rating is None else standing.rating


async def changes_in(db: Connection, result: GameResult) -> dict[int, RatingChange]:
    """Return how each seat's rating changed, or nothing if it didn't or is being worked out again."""
    before = await skills.before(db, result.guild_id, result.members, result.id)
    after = await skills.before(db, result.guild_id, result.members, result.id + 1)
    changes = {}
    for at, one in enumerate(result.finishers):
        if one.user_id in after and one.user_id > 0 and after[one.user_id].result_id == result.id:
            old = before[one.user_id].rating if one.user_id in before else FIRST_RATING
            standing = await standings.load(db, result.guild_id, one.user_id)
            assert standing
            changes[at] = RatingChange(old, after[one.user_id].rating, standing.tally.rated_games)
    return changes


def _after(result: results.Placings, latest: Mapping[int, Skill]) -> Iterator[Skill]:
    """Yield the members' new skills. They are rated on their places among themselves, without guests.

    A leaver can only lose. The model alone may reward even last place, as every game lessens its doubt.
    """

    def before(user_id: int) -> PlackettLuceRating:
        skill = latest.get(user_id)
        return _MODEL.rating(skill.mu, skill.sigma) if skill else _MODEL.rating()

    members, places = list(result.places), list(map(float, result.places.values()))
    teams = _MODEL.rate([[before(user_id)] for user_id in members], ranks=places)
    for user_id, (skill,) in zip(members, teams, strict=True):
        if user_id in result.leavers:
            skill = min(skill, before(user_id), key=PlackettLuceRating.ordinal)
        rating = FIRST_RATING + SCALE * skill.ordinal()
        yield Skill(user_id, result.id, skill.mu, skill.sigma, rating, result.played_at)
