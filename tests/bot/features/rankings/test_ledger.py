"""Stored ratings and sums, held against working everything out afresh."""

import asyncio
import csv
import random
from io import BytesIO
from zipfile import ZipFile

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from bot.features import rankings
from bot.features.privacy import store as privacy_store
from bot.features.rankings.service import amendments, boards, export, ledger, ratings, results
from bot.features.tabletop.service import score_sheets, windows
from bot.service.core import FORGET_USER
from bot.service.hooks import Hooks
from bot.service.table import Actor, Person
from bot.settings import Settings
from bot.store.database import Database, fetch_column
from bot.wiring import build_features, build_service
from scripts.soak.standings import discrepancies
from tests.support.tabletop import enter, finished, ratings_in

GUILD, OTHER, LEAVER = 1, 2, 987654321987
USERS = [11, 12, 13, 14, 15, LEAVER]
MODERATOR = Actor(GUILD, 99, moderator=True)


@pytest.fixture
async def service(tmp_path, monkeypatch):
    monkeypatch.setattr(ratings, "AT_ONCE", 4)
    database = await Database.open(tmp_path / "games.db")
    yield build_service(build_features(), database, Settings(), lambda: 0.0, None, None)
    await database.close()


def season(rng, games=30, guild_id=GUILD):
    orders = (rng.sample(USERS, rng.randint(2, 6)) for _ in range(games))
    return [finished(guild_id, order, rng.random() < 0.8, played_at=n) for n, order in enumerate(orders)]


def afresh(games):
    model, skills = PlackettLuce(), {}
    for game in games:
        if game.rated:
            teams = model.rate([[skills.get(user_id, model.rating())] for user_id in game.members])
            skills |= {user_id: team[0] for user_id, team in zip(game.members, teams, strict=True)}
    return pytest.approx({user_id: 1000 + 20 * skill.ordinal() for user_id, skill in skills.items()})


async def dump(service):
    async with service.reading() as db:
        tables = await fetch_column(db, "SELECT name FROM sqlite_master WHERE type = 'table'")
        return {table: await db.execute_fetchall(f"SELECT * FROM {table}") for table in tables}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_changes_made_halfway_through_a_recomputation_leave_no_trace(service, seed):
    rng = random.Random(seed)
    games = season(rng)
    await enter(service, *games)
    for other in season(rng, 20):
        at = rng.randrange(len(games))
        async with service.transaction() as db:
            if (roll := rng.random()) < 0.3:
                await ledger.strike(db, games.pop(at))
            elif roll < 0.7:
                await ledger.strike(db, games[at])
                games[at] = replace(other, id=games[at].id)
                await ledger.enter(db, games[at])
            else:
                games.append(other)
                await ledger.enter(db, other)
    await ratings.catch_up(service.database)
    assert await ratings_in(service, GUILD) == afresh(games)
    await enter(service, *(replace(game, id=0, guild_id=OTHER) for game in games))
    for user_id in USERS:
        stats = await boards.stats(service, GUILD, user_id)
        assert stats == await boards.stats(service, OTHER, user_id)
        own = [game.members[user_id] for game in games if user_id in game.members]
        tally = stats.standing.tally
        assert (tally.games, tally.wins) == (len(own), sum(one.place == 1 for one in own))
        assert (tally.points, stats.best_total) == (
            sum(one.total for one in own),
            max(one.total for one in own),
        )
        for rival, record in stats.rivals:
            met = [game.members for game in games if {user_id, rival.id} <= set(game.members)]
            ahead = sum(both[user_id].place < both[rival.id].place for both in met)
            assert record == (ahead, 0, len(met) - ahead)


@pytest.mark.parametrize("places", [(1, 2, 2), (1, 2, 2, 2, 2), (1, 2, 3, 4, 5)])
async def test_no_leaver_gains_rating_whether_it_is_worked_out_at_once_or_again(service, places):
    games = [finished(GUILD, USERS[: len(places)]) for _ in range(4)]
    for game in games:
        game.finishers = [
            replace(one, place=place, walked_out=place > 1)
            for one, place in zip(game.finishers, places, strict=True)
        ]
    await enter(service, *games)
    for redone in (False, True):
        if redone:
            await amendments.delete(service, MODERATOR, 0, games.pop(0).id)
            await ratings.catch_up(service.database)
        for game in games:
            winner, *leavers = (await service.query(ratings.changes_in, game)).values()
            assert winner.after > winner.before and all(one.after <= one.before for one in leavers)
        assert not await discrepancies(service)


async def test_others_get_the_database_while_ratings_are_redone(service):
    await enter(service, *(finished(GUILD, USERS) for _ in range(40)))
    await amendments.delete(service, MODERATOR, 0, 1)
    work, looks = asyncio.create_task(ratings.catch_up(service.database)), 0
    while (await boards.leaderboard(service, GUILD, 0)).stale:
        looks += 1
    await work
    assert looks >= 40 // ratings.AT_ONCE - 1


async def test_a_long_curve_is_sampled_from_first_to_last(service, monkeypatch):
    await enter(service, *(finished(GUILD, [11, 12], played_at=n) for n in range(21)))
    whole = (await boards.stats(service, GUILD, 11)).curve
    monkeypatch.setattr(boards, "CURVE_POINTS", 5)
    assert len(whole) == 21 and (await boards.stats(service, GUILD, 11)).curve == whole[::5]


async def test_forgetting_erases_one_member_and_leaves_the_others_whole(service):
    games = season(random.Random(1))
    await enter(service, *games, *season(random.Random(2), 5, OTHER))
    leaver = Person(LEAVER, f"name{LEAVER}", f"login{LEAVER}")
    await score_sheets.start(service, Actor(GUILD, LEAVER), [leaver])
    await windows.start(service, None, LEAVER, ["light"], "red", 0, None)
    played = next(game for game in games[1:] if LEAVER in game.members and game.rated)
    correction = await score_sheets.start_correction(service, MODERATOR, played.id)
    before = await ratings_in(service, GUILD)

    async with service.transaction() as db:
        await service.hooks.tell(FORGET_USER, db, LEAVER)
    assert str(LEAVER) not in str(await dump(service))
    del before[LEAVER]
    assert await ratings_in(service, GUILD) == before

    await score_sheets.set_day(service, MODERATOR, correction.id, -1)
    await score_sheets.save(service, MODERATOR, 0, correction.id)
    saved = await results.find(service, played.subject)
    assert saved.revision == 1
    await ratings.catch_up(service.database)
    assert await ratings_in(service, GUILD) == before
    assert [one.place for one in saved.finishers] == [one.place for one in played.finishers]
    assert "Former player" in [one.name for one in saved.finishers]
    assert all(rival.id > 0 for rival, _ in (await boards.stats(service, GUILD, 11)).rivals)


async def test_forgetting_a_server_leaves_only_the_other(service):
    await enter(service, *season(random.Random(1), 5, OTHER))
    before = await dump(service)
    await enter(service, *season(random.Random(2)))
    await score_sheets.start(service, MODERATOR, [])
    await amendments.delete(service, MODERATOR, 0, 7)
    async with service.transaction() as db:
        await privacy_store.delete_server(db, GUILD)
    assert await dump(service) | {"sqlite_sequence": []} == before | {"sqlite_sequence": []}


async def test_a_large_export_is_split_and_no_name_can_run(service, monkeypatch):
    monkeypatch.setattr(export, "FILE_BYTES", 500)
    monkeypatch.setattr(export, "AT_ONCE", 2)
    sly = ["=1+1", "+1", "-2", "@SUM(A1)", "＝1", "\u200b=1", "007"]
    names = {name: f"'{name}" for name in sly} | {"\t=1": "'=1", 'Zoë, "Z";=1': 'Zoë, "Z";=1'}
    for name in names:
        game = finished(GUILD, [11, 12])
        game.finishers[0] = replace(game.finishers[0], name=name)
        await enter(service, game, finished(OTHER, [13, 14]))
    parts = [ZipFile(BytesIO(part.data)) for part in await export.Exporter().export(service, GUILD)]
    texts = [part.read(part.namelist()[0]).decode("utf-8-sig") for part in parts]
    rows = [row for text in texts for row in csv.DictReader(text.splitlines())]
    assert len(parts) > 1 and [row["player"] for row in rows[::2]] == list(names.values())


async def test_on_a_slow_line_an_export_is_zipped_and_split_sooner(service, monkeypatch):
    async def files(light):
        return [part.filename[-3:] for part in await export.Exporter().export(service, GUILD, light=light)]

    await enter(service, finished(GUILD, [11, 12]), finished(GUILD, [13, 14]))
    assert await files(light=True) == ["csv"]
    monkeypatch.setattr(export, "LIGHT_CSV_BYTES", 250)
    assert await files(light=True) == ["zip"]
    monkeypatch.setattr(export, "LIGHT_FILE_BYTES", 250)
    monkeypatch.setattr(export, "AT_ONCE", 1)
    assert (await files(light=True))[:2] == ["zip", "zip"] and await files(light=False) == ["csv"]


async def test_a_repeated_export_is_kept_until_the_results_change(service):
    await enter(service, finished(GUILD, [11, LEAVER]))
    rankings_feature = rankings.build()
    exporter = rankings_feature.cogs[1]._exporter
    first = await exporter.export(service, GUILD)
    assert await exporter.export(service, GUILD) is first
    await enter(service, finished(GUILD, [12, 13]))
    (longer,) = await exporter.export(service, GUILD)
    assert len(longer.data) > len(first[0].data) and str(LEAVER).encode() in longer.data
    async with service.transaction() as db:
        await Hooks(rankings_feature.listeners).tell(FORGET_USER, db, LEAVER)
    assert str(LEAVER).encode() not in (await exporter.export(service, GUILD))[0].data
