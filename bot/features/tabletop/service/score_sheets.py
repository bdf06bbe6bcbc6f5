"""Every change to a score sheet. Each is stored at once, and makes the sheet's cards due."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.errors import Command, Refusal
from bot.features.rankings.model import Amendment, GameResult, Pairing, Parts, StoredWindow
from bot.features.rankings.service import amendments, results
from bot.features.tabletop import store
from bot.features.tabletop.service import retention, score_entry
from bot.features.tabletop.service.sheet import ScoreSheet, SheetPage
from bot.service import cards, typed_times, zones
from bot.service.core import Service
from bot.service.hooks import Hook
from bot.service.table import Actor, Person
from bot.store import servers
from bot.store.database import Connection
from bot.store.messages import PostedMessage
from bot.store.subjects import Subject
from rules.language import _, current
from rules.modes import Mode

Edit = Callable[[ScoreSheet], None]

# This asks how many of the members on an event table's sheet must save it, given who is saving it now.
# A listener refuses if even all of them are not enough.
SAVES_NEEDED = Hook[[Service, Connection, Actor, Pairing, Collection[int]], Awaitable[int]]()


async def load(service: Service, guild_id: int, sheet_id: int) -> ScoreSheet:
    return await service.query(_read, guild_id, sheet_id)


async def find(service: Service, wanted: Subject) -> ScoreSheet | None:
    return await service.query(store.load, ScoreSheet, wanted.guild_id, wanted.id)


async def open_for(service: Service, actor: Actor) -> list[ScoreSheet]:
    """Return the sheets that the actor could put a window in, newest first."""
    sheets = await service.query(store.naming, ScoreSheet, actor.user_id, actor.guild_id)
    return [sheet for sheet in sheets if not sheet.corrects or sheet.owner == actor.user_id]


async def start(
    service: Service,
    actor: Actor,
    members: Sequence[Person],
    guests: str = "",
    seated: bool = False,
    mode: Mode | None = None,
) -> ScoreSheet:
    """Open a sheet. With a mode, it opens at the setup of a game, whose starter is drawn by lot."""
    sheet = ScoreSheet(guild_id=actor.guild_id, owner=actor.user_id, mode=mode)
    sheet.add(members, guests)
    sheet.seated = seated
    if mode:
        sheet.page = SheetPage.SETUP
        first = service.chance.stream("starter", 0).randrange(len(sheet.players))
        sheet.players = sheet.players[first:] + sheet.players[:first]
    async with service.transaction() as db:
        return await retention.keep(service, db, sheet)


async def play_again(service: Service, actor: Actor, result_id: int) -> ScoreSheet:
    """Open a sheet with the same people in the same seats, and the next of them to start."""
    async with service.transaction() as db:
        result = await results.read(db, actor.guild_id, result_id)
        if actor.user_id not in (result.recorder, *result.members):
            message = _("That is for those who played it. {tabletop} opens your own.")
            raise Refusal(message, tabletop=Command("tabletop"))
        for begun in await store.naming(db, ScoreSheet, actor.user_id, actor.guild_id):
            if begun.follows == result_id:
                raise Refusal(_("Your next game has its card already. Look for it below."))
        sheet = ScoreSheet(guild_id=actor.guild_id, owner=actor.user_id, follows=result_id)
        sheet.page, sheet.mode = SheetPage.SETUP, Mode(result.mode or Mode.CLASSIC)
        for one in (*result.finishers[1:], result.finishers[0]):
            if one.user_id is None or one.user_id > 0:
                sheet.seat(one.user_id, one.name, one.username)
        return await retention.keep(service, db, sheet)


def days_meant(typed: str, zone: ZoneInfo, now: float) -> list[int]:
    days = typed_times.past(typed, zone, now, current().locale)
    if not days:
        raise Refusal(_("I can't read that as a past day. Try “yesterday”, “last Friday” or “3 May 2024”."))
    return days


async def set_day(service: Service, actor: Actor, sheet_id: int, played_at: float) -> ScoreSheet:
    zone = await service.query(zones.of, actor.guild_id)
    async with _changing(service, actor, sheet_id) as sheet:
        sheet.require_run_by(actor)
        sheet.played_at, sheet.zone = min(played_at, service.now()), zone.key
    return sheet


async def of_event_table(
    service: Service, db: Connection, actor: Actor, members: Sequence[Person], pairing: Pairing, sheet_id: int
) -> ScoreSheet:
    """Return the table's sheet, with the actor on it, or a new one if it has none or that was discarded."""
    sheet = await store.load(db, ScoreSheet, actor.guild_id, sheet_id)
    if sheet:
        if not sheet.seats(actor.user_id):
            sheet.seat(*next(each for each in members if each.id == actor.user_id))
            sheet.agreed = []
            await store.update(db, sheet, service.now())
        return sheet
    sheet = ScoreSheet(guild_id=actor.guild_id, owner=actor.user_id, pairing=pairing)
    for person in members:
        sheet.seat(*person)
    sheet.seated = True  # The round's seating names them in order, from the one who starts.
    return await retention.keep(service, db, sheet)


async def start_correction(service: Service, actor: Actor, result_id: int) -> ScoreSheet:
    """Open a sheet that is filled in from a result. The result stands until the sheet is saved."""
    async with service.transaction() as db:
        result = await amendments.changeable(service, db, actor, result_id)
        corrects = (result.id, result.revision)
        for begun in await store.naming(db, ScoreSheet, actor.user_id, actor.guild_id):
            if begun.corrects == corrects and begun.owner == actor.user_id:
                return begun  # The button was tapped twice, or the card was lost.
        sheet = ScoreSheet(guild_id=actor.guild_id, owner=actor.user_id, corrects=corrects)
        for one in result.finishers:
            player = sheet.seat(one.user_id, one.name, one.username)
            player.total, player.parts, player.window = one.total, one.parts, one.window
        sheet.played_at, sheet.zone = result.played_at, (await servers.load(db, actor.guild_id)).zone
        sheet.seated = result.seated
        return await retention.keep(service, db, sheet)


async def show_in(service: Service, sheet: ScoreSheet, card: PostedMessage) -> None:
    """Have a message that shows something else show the sheet."""
    async with service.transaction() as db:
        await cards.claim(db, sheet.subject, card)
        await cards.refresh(db, sheet.subject)


async def keep_card(service: Service, shown: ScoreSheet, card: PostedMessage, another: bool) -> bool:
    """Make an answer the sheet's card, and tell whether it became one.

    Unless `another` card is wanted, it doesn't if the sheet has got a card meanwhile, or has closed.
    """
    async with service.transaction() as db:
        if await cards.redo_if_claimed(db, card):
            return True
        sheet = await store.load(db, ScoreSheet, shown.guild_id, shown.id)
        if not another and (sheet is None or await cards.of(db, shown.subject)):
            return False
        await cards.claim(db, shown.subject, card)
        if sheet != shown:
            await cards.refresh(db, shown.subject)
    return True


async def standing_card(service: Service, sheet: ScoreSheet) -> PostedMessage | None:
    """Return the sheet's card. It is refreshed, so that it is posted again if it was deleted."""
    async with service.transaction() as db:
        await cards.refresh(db, sheet.subject)
        return next(iter((await cards.of(db, sheet.subject)).values()), None)


async def change(service: Service, actor: Actor, sheet_id: int, edit: Edit) -> ScoreSheet:
    """Make a change that only those who run the sheet may make."""
    async with _changing(service, actor, sheet_id) as sheet:
        sheet.require_run_by(actor)
        sheet.apply(edit)
    return sheet


async def enter_score(
    service: Service, actor: Actor, sheet_id: int, key: int, typed: Mapping[str, str]
) -> tuple[ScoreSheet, str | None]:
    """Return the sheet, and the reason if what was typed is refused. The old score then stands."""
    async with _changing(service, actor, sheet_id) as sheet:
        player = sheet.player_for(actor, key)
        try:
            total, parts = score_entry.read(typed)
        except Refusal as refusal:
            player.refused = dict(typed)
            return sheet, str(refusal)
        in_window = replace(parts, public=parts.public[:3], tokens=None)
        if in_window != replace(player.parts, public=player.parts.public[:3], tokens=None):
            player.window = None  # The window no longer shows where these points come from.
        player.total, player.parts, player.refused = total, parts, None
    return sheet, None


async def enter_window(
    service: Service, actor: Actor, sheet_id: int, key: int, parts: Parts, window: StoredWindow
) -> ScoreSheet:
    async with _changing(service, actor, sheet_id) as sheet:
        player = sheet.player_for(actor, key)
        others = [other.window for other in sheet.players if other.window and other is not player]
        if any(other.public != window.public for other in others):
            message = _(
                "The score sheet has a window that was scored with other public objectives, and a table "
                "shares its three. Score the wrong one again with {score}."
            )
            raise Refusal(message, score=Command("score"))
        sheet.public = window.public
        player.total, player.parts, player.window, player.refused = parts.total, parts, window, None
    return sheet


async def save(
    service: Service, actor: Actor, channel_id: int, sheet_id: int
) -> Amendment | ScoreSheet | None:
    """Turn a sheet into a result or a correction. Return the request or the sheet, if it awaits agreement."""
    async with service.transaction() as db:
        sheet = await _read(db, actor.guild_id, sheet_id)
        overrules = await amendments.may_overrule(service, db, actor, sheet.pairing)
        if not overrules:
            sheet.require_run_by(actor)
        result = GameResult(
            guild_id=actor.guild_id,
            played_at=sheet.played_at or service.now(),
            online=False,
            # Whoever could enter every score must not also be one who can confirm them.
            recorder=actor.user_id if sheet.seats(actor.user_id) else sheet.owner,
            finishers=sheet.finishers(),
            seated=sheet.order_is_known,
            mode=sheet.mode,
            pairing=sheet.pairing,
        )
        if sheet.corrects:
            amendment = await amendments.correct(service, db, actor, channel_id, *sheet.corrects, result)
            await retention.close(db, sheet)
            return amendment if amendment and amendment.is_open else None
        if sheet.pairing:
            if not overrules and await results.of_table(db, actor.guild_id, sheet.pairing):
                raise Refusal(_("Your table's result is in. Correct it on its card, or ask the organizer."))
            if not await _is_agreed(service, db, actor, sheet):
                await store.update(db, sheet, service.now())
                await cards.refresh(db, sheet.subject)
                return sheet
        others = [user_id for user_id in sheet.savers if user_id != actor.user_id]
        witness = others[0] if others and sheet.seats(actor.user_id) else None
        await results.record(service, db, result, witness)
        await retention.close(db, sheet, result.id)
    return None


async def _is_agreed(service: Service, db: Connection, actor: Actor, sheet: ScoreSheet) -> bool:
    """Note that the actor has saved an event table's sheet, and tell whether enough players now have."""
    assert sheet.pairing
    members = [player.user_id for player in sheet.players if player.user_id]
    needed = await service.hooks.tell(SAVES_NEEDED, service, db, actor, sheet.pairing, members)
    sheet.saves_needed = max(needed, default=0)
    sheet.agreed += [player.key for player in sheet.players if player.user_id == actor.user_id]
    return len(sheet.savers) >= sheet.saves_needed or not sheet.awaited


async def discard(service: Service, actor: Actor, sheet_id: int) -> None:
    async with service.transaction() as db:
        sheet = await _read(db, actor.guild_id, sheet_id)
        sheet.require_run_by(actor)
        await retention.close(db, sheet)


async def drop(db: Connection, guild_id: int, sheet_id: int) -> None:
    """Discard a sheet, if it is still open."""
    sheet = await store.load(db, ScoreSheet, guild_id, sheet_id)
    if sheet:
        await retention.close(db, sheet)


async def rename(db: Connection, guild_id: int, person: Person) -> None:
    for sheet in await store.naming(db, ScoreSheet, person.id, guild_id):
        for player in sheet.players:
            if player.user_id == person.id and (player.name, player.username) != person[1:]:
                player.name, player.username = person.name, person.username
                await store.update(db, sheet)
                await cards.refresh(db, sheet.subject)


async def _read(db: Connection, guild_id: int, sheet_id: int) -> ScoreSheet:
    sheet = await store.load(db, ScoreSheet, guild_id, sheet_id)
    if sheet:
        return sheet
    message = _(
        "That score sheet is closed: it was saved, discarded, or left alone for too long. "
        "{history} has the saved games, and {record} starts another."
    )
    raise Refusal(message, history=Command("history"), record=Command("record"))


@asynccontextmanager
async def _changing(service: Service, actor: Actor, sheet_id: int) -> AsyncIterator[ScoreSheet]:
    async with service.transaction() as db:
        sheet = await _read(db, actor.guild_id, sheet_id)
        yield sheet
        sheet.agreed = []
        await store.update(db, sheet, service.now())
        await cards.refresh(db, sheet.subject)
