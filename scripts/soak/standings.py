"""Works every server's standings and ratings out afresh from its results, with none of the bot's sums."""

from collections import Counter, defaultdict
from itertools import permutations
from math import isclose

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.service.core import Service
from bot.store.database import Connection

_FINISHERS = """
    SELECT results.guild_id, id, rated, user_id, place, total, walked_out,
           NOT walked_out AND json_extract(parts, '$.cut_short') IS NULL
    FROM results JOIN finishers ON result_id = id
    WHERE voided IS NULL AND user_id IS NOT NULL ORDER BY id, seat"""
_SUMS = ("games", "wins", "rated_games", "rated_wins", "scored", "points")
_MEETINGS = ("ahead", "level", "behind")

# Each figure's key is a server, a member and the figure's name.
Figures = dict[tuple[int, int, str], float]


async def discrepancies(service: Service) -> list[str]:
    """Describe each stored figure that differs. Ratings that are being redone must be finished first."""
    stored, afresh = await service.query(_stored), await service.query(_afresh)
    found = []
    for key in sorted(stored.keys() | afresh.keys()):
        has, due = stored.get(key, 0), afresh.get(key, 0)
        if not isclose(has, due):
            found.append(f"member {key[1]} has {key[2]} {has:g}, where the results give {due:g}")
    return found


async def _stored(db: Connection) -> Figures:
    queries = [f"SELECT guild_id, user_id, '{name}', {name} FROM standings" for name in (*_SUMS, "rating")]
    queries += [
        f"SELECT guild_id, user_id, '{name} of ' || rival_id, {name} FROM rivalries" for name in _MEETINGS
    ]
    queries.append("SELECT guild_id, user_id, 'rating after ' || result_id, rating FROM skills")
    rows = await db.execute_fetchall(" UNION ALL ".join(queries))
    return {(guild_id, user_id, name): value or 0 for guild_id, user_id, name, value in rows}


async def _afresh(db: Connection) -> Figures:
    sums: Counter[tuple[int, int, str]] = Counter()
    games: defaultdict[tuple[int, int, bool], dict[int, int]] = defaultdict(dict)
    leavers = set()
    rows = await db.execute_fetchall(_FINISHERS)
    for guild_id, result_id, rated, user_id, place, total, left, scored in rows:
        if left:
            leavers.add((result_id, user_id))
        games[guild_id, result_id, rated][user_id] = place
        won = place == 1
        figures = dict(zip(_SUMS, (1, won, rated, rated and won, scored, scored * total), strict=True))
        sums.update({(guild_id, user_id, name): value for name, value in figures.items()})

    model, ratings = PlackettLuce(), Figures()
    skills: defaultdict[tuple[int, int], PlackettLuceRating] = defaultdict(model.rating)
    for (guild_id, result_id, rated), places in games.items():
        for user_id, rival_id in permutations(places, 2):
            own, other = places[user_id], places[rival_id]
            for name, happened in zip(_MEETINGS, (own < other, own == other, own > other), strict=True):
                sums[guild_id, user_id, f"{name} of {rival_id}"] += happened
        if not rated:
            continue
        teams = [[skills[guild_id, user_id]] for user_id in places]
        for user_id, (skill,) in zip(
            places, model.rate(teams, ranks=[*map(float, places.values())]), strict=True
        ):
            if (result_id, user_id) not in leavers or skill.ordinal() <= skills[guild_id, user_id].ordinal():
                skills[guild_id, user_id] = skill
            for name in ("rating", f"rating after {result_id}"):
                ratings[guild_id, user_id, name] = 1000 + 20 * skills[guild_id, user_id].ordinal()
    return {**sums, **ratings}
