"""After a soak, everything that people were told is held against the log and the database."""

from collections import Counter
from collections.abc import Iterable

from bot.errors import Refusal
from bot.features.box.store import patterns
from bot.features.campaign.service import attempts, progress
from bot.features.events.service import records
from bot.features.rankings.service import ratings
from bot.features.tabletop.service import score_sheets
from bot.features.tabletop.store import DRAFT
from bot.service.core import Service
from bot.service.table import Status
from bot.store import games, journal
from bot.store.journal import Fact
from bot.store.subjects import Subject
from scripts.loopback.process import Bot
from scripts.loopback.stored import service_on
from scripts.loopback.world import TOKEN
from scripts.soak.audit import Finding, Harm, audit
from scripts.soak.choices import ChoosingTable
from scripts.soak.night import RoughNight
from scripts.soak.reading import placements_in, secrets_in
from scripts.soak.rough import RoughTable
from scripts.soak.run import Soak
from scripts.soak.standings import discrepancies
from scripts.soak.strangers import MatchedTable


async def findings(run: Soak, bot: Bot, tally: Counter[str]) -> list[Finding]:
    """Return all the harm that was done, and add what was played to `tally`. The bot must have stopped."""
    found = [*run.review_findings, *_in_the_log(bot.log)]
    async with service_on(bot.database) as service:
        for table, options in run.tables.items():
            name = f"game {table.game_id} ({options['mode']}, {options['pace']})"
            if table in run.stuck:
                found.append((Harm.STUCK, f"{name} stood still after turn {table.turn}"))
            found += _named(name, await _at_table(service, table, tally))

        sheet = Subject(DRAFT, run.real_table.sheet_id, run.real_table.channel.guild_id)
        found += _named("the real table", run.real_table.audit(await score_sheets.find(service, sheet)))

        designs = await service.query(patterns.in_server, run.designer.guild_id)
        offered = [design.rows for design in designs if not design.accepted]
        found += _named("the workshop", run.designer.audit(offered))
        user_id = run.campaign.user.id
        done, under_way = await progress.of(service, user_id), await attempts.unfinished(service, user_id)
        found += _named("the campaign", run.campaign.audit(done, under_way))

        found += _named("the moderated table", await run.moderated.audit(service))

        found += _named("the weekly evening", await run.weekly.audit(service))

        tally.update(run.club.tally)
        found += _named("the club", await run.club.audit(service))
        await ratings.catch_up(service.database)  # The bot may have stopped while it was redoing them.
        found += [(Harm.RESULTS, each) for each in await discrepancies(service)]

        for night in run.nights:
            tally.update(night.mischief, events=1)
            found += _named(f"event {night.event_id}", await _at_night(service, night))
    return found


def _named(name: str, found: Iterable[Finding]) -> list[Finding]:
    return [(harm, f"{name}: {what}") for harm, what in found]


def _in_the_log(log: str) -> list[Finding]:
    secrets = [*secrets_in(log), *placements_in(log)]
    if TOKEN in log:
        secrets.append("the token")
    return [(Harm.SECRET, f"the log holds {secret}") for secret in secrets]


async def _at_table(service: Service, table: RoughTable, tally: Counter[str]) -> list[Finding]:
    tally.update(table.mischief)
    tally["moves confirmed"] += table.diary.confirmed
    for tap in table.diary.queue_taps:
        tally["moves queued" if tap.plan and not tap.removes else "queues cancelled"] += tap.confirmed
    try:
        game, frames = await service.load(table.game_id), await service.frames(table.game_id)
    except Refusal as refusal:
        return [(Harm.LOST, str(refusal))] if table.diary.confirmed else []
    if game.state is None:  # It never left its lobby, which is counted where it stuck.
        return []
    found = list(audit(table.diary, game, frames))
    noted = [entry.turn for entry in await service.query(journal.load, game.id) if entry.fact == Fact.TURN]
    if noted != [frame.played.number for frame in frames if frame.played]:
        found.append((Harm.LOST, f"its journal has the turns {noted}, unlike its frames"))
    if isinstance(table, MatchedTable) and await _seated_twice(service, table):
        found.append((Harm.TWICE, "one of its players was seated in another match"))
    if isinstance(table, ChoosingTable):
        found += table.broken_promises(game)
        tally["tables' choices dealt"] += bool(game.state and game.state.setup.pattern)
    closed_as = Status.ENDED if table.void else Status.FINISHED
    if table.finished and game.status is not closed_as:
        found.append((Harm.LOST, f"its result was shown, but it is {game.status}"))
    tally["games void or aborted"] += table.void
    tally["games finished"] += game.status is Status.FINISHED
    tally["turns played from a queue"] += len(game.queued_turns)
    tally["timeouts"] += len(game.timeouts)
    tally["turns"] += len(frames[1:])
    return found


async def _at_night(service: Service, night: RoughNight) -> list[Finding]:
    if not night.event_id:
        return [(Harm.STUCK, "its card never came")]
    async with service.reading() as db:
        stored = set[int]()
        for user in night.users:
            stored |= {*await games.latest_closed_for(db, user.id, night.channel.guild_id, 99)}
            stored |= {*await games.open_for(db, user.id)}
    return list(night.audit(await records.load(service, night.event_id), stored))


async def _seated_twice(service: Service, table: RoughTable) -> bool:
    async with service.reading() as db:
        for user in table.users:
            closed = await games.latest_closed_for(db, user.id, table.channel.guild_id, 2)
            if {*closed, *await games.open_for(db, user.id)} != {table.game_id}:
                return True
    return False
