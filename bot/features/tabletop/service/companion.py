"""A score sheet that a table uses from the start: for its setup, and as its turn timer."""

from collections.abc import Sequence
from enum import StrEnum

from bot.errors import Command, Refusal
from bot.features.rankings.service import results
from bot.features.tabletop import store
from bot.features.tabletop.service import score_sheets
from bot.features.tabletop.service.sheet import ScoreSheet, Step
from bot.features.tabletop.service.timer import LIMITS, Timer
from bot.service.core import Service
from bot.service.table import Actor, Person
from rules.language import _
from rules.modes import Mode, Setup
from rules.setup import deal


class Press(StrEnum):
    PASS = "pass"
    BACK = "back"
    PAUSE = "pause"
    RESUME = "resume"
    PLIERS = "pliers"
    LIMIT = "limit"


async def start(
    service: Service, actor: Actor, members: Sequence[Person], guests: str, mode: Mode
) -> ScoreSheet:
    """They sit as they were named, and the lot says who starts."""
    sheet = ScoreSheet(guild_id=actor.guild_id, owner=actor.user_id, players=[], mode=mode, step=Step.SETUP)
    sheet.add(members, guests)
    first = service.chance.stream("starter", 0).randrange(len(sheet.players))
    sheet.players = sheet.players[first:] + sheet.players[:first]
    async with service.transaction() as db:
        return await score_sheets.keep(service, db, sheet)


async def play_again(service: Service, actor: Actor, result_id: int) -> ScoreSheet:
    """With the same people in the same seats, and the next of them to start."""
    async with service.transaction() as db:
        result = await results.read(db, actor.guild_id, result_id)
        if actor.user_id not in (result.recorder, *result.members):
            raise Refusal(
                _("That is for those who played it. {tabletop} opens your own."), tabletop=Command("tabletop")
            )
        for begun in map(ScoreSheet.of, await store.sheets_naming(db, actor.user_id, actor.guild_id)):
            if begun.follows == result_id:
                raise Refusal(_("Your next game has its card already. Look for it below."))
        mode = Mode(result.mode or Mode.CLASSIC)
        sheet = ScoreSheet(
            guild_id=actor.guild_id,
            owner=actor.user_id,
            players=[],
            mode=mode,
            step=Step.SETUP,
            follows=result_id,
        )
        for one in (*result.finishers[1:], result.finishers[0]):
            if one.user_id is None or one.user_id > 0:
                sheet.seat(one.user_id, one.name, one.username)
        return await score_sheets.keep(service, db, sheet)


async def deal_cards(service: Service, actor: Actor, sheet_id: int) -> None:
    async with score_sheets.run_by(service, actor, sheet_id) as sheet:
        dealt = deal(Setup(sheet.mode_or_classic), service.chance)
        sheet.lay_out([card.id for card in dealt.objectives])
        sheet.tools = dealt.tools


async def lay_out(
    service: Service, actor: Actor, sheet_id: int, public: Sequence[str], tools: Sequence[int]
) -> ScoreSheet:
    async with score_sheets.run_by(service, actor, sheet_id) as sheet:
        sheet.lay_out(public or sheet.public)
        sheet.tools = tuple(tools) or sheet.tools
    return sheet


async def go_to(service: Service, actor: Actor, sheet_id: int, step: Step) -> None:
    """The timer runs only while it is shown."""
    async with score_sheets.run_by(service, actor, sheet_id) as sheet:
        now, sheet.step = service.now(), step
        if step is Step.TIMER:
            if len(sheet.players) < 2:
                raise Refusal(_("A game needs at least 2 players. Add a member or a guest first."))
            sheet.timer, sheet.seated = sheet.timer or Timer(now), True
            sheet.timer.resume(now)
            while sheet.timer.taken and not sheet.coming:
                sheet.timer.back(None, now)
        elif sheet.timer:
            sheet.timer.pause(now)


async def press(service: Service, actor: Actor, sheet_id: int, step: int, what: Press) -> None:
    """A tap on the timer as it was a moment ago changes nothing."""
    async with score_sheets.run_by(service, actor, sheet_id) as sheet:
        now, timer = service.now(), sheet.timer
        if not (timer and timer.step == step and sheet.step is Step.TIMER and sheet.coming):
            return
        if what is Press.PASS and timer.is_just_passed(now):
            return
        turn, timer.step = sheet.coming[0], step + 1
        match what:
            case Press.PASS:
                timer.pass_turn(turn, now)
            case Press.BACK:
                timer.back(turn, now)
            case Press.PAUSE:
                timer.pause(now)
            case Press.RESUME:
                timer.resume(now)
            case Press.PLIERS:
                timer.switch_pliers(turn)
            case Press.LIMIT:
                timer.limit = LIMITS[(LIMITS.index(timer.limit) + 1) % len(LIMITS)]
        if not sheet.coming:
            sheet.step = Step.SCORES
