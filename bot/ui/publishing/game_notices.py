"""A game's notices, the footer that follows them, and tidying both once they no longer hold."""

import discord

from bot.service import game_messages
from bot.service import message_slots as slots
from bot.service.message_slots import News
from bot.service.slot import Slot
from bot.ui import codes
from bot.ui.publishing import game_dms
from bot.ui.publishing.game_attempt import GameAttempt, tells_standing
from bot.ui.screens import footer, notices


async def send_notice(attempt: GameAttempt, news: News, number: int) -> None:
    if game_messages.comes_by_dm(attempt.game, news):
        with attempt.for_its_player():
            if screen := attempt.screens.notice(attempt.public(), news, number):
                await game_dms.send(attempt, number, screen)
    elif screen := attempt.screens.notice(attempt.public(), news, number):
        posted = await attempt.send(attempt.game.room_id, screen)
        if any(screen.rows) or news in notices.PROMPTS:
            attempt.posted[attempt.job.slot] = posted


async def send_footer(attempt: GameAttempt, below: int) -> None:
    attempt.cosmetic = True
    game, turn = attempt.public(), attempt.job.posted.get(slots.TurnMessage())
    turn_message_id = turn.message_id if turn and turn.tag == str(game.turn_tag) else None
    screen = footer.footer(game, turn_message_id)
    if screen and not _standing_is_told_below(attempt, below):
        attempt.posted[attempt.job.slot] = await attempt.send(game.room_id, screen, footer.tag(game))


async def retire_stale(attempt: GameAttempt) -> None:
    attempt.cosmetic = True
    posted = sorted(
        (slot for slot in attempt.job.posted if isinstance(slot, slots.Notice)), key=lambda s: s.order
    )
    latest, game = {(each.news, each.number): each for each in posted}.values(), attempt.public()
    for slot in posted:
        if slot not in latest or not notices.holds(game, slot.news, slot.number):
            await _retire(attempt, slot, delete=slot.news in notices.PROMPTS)
    for each, message in attempt.job.posted.items():
        if isinstance(each, slots.Footer) and (
            message.tag != footer.tag(game) or _standing_is_told_below(attempt, message.message_id)
        ):
            await _retire(attempt, each, delete=True)


async def _retire(attempt: GameAttempt, slot: Slot, delete: bool) -> None:
    retire = attempt.sender.delete if delete else attempt.sender.remove_buttons
    try:
        await retire(attempt.job.posted[slot])
    except discord.HTTPException as error:
        if codes.may_pass(error) and error.code != codes.TOO_OLD_TO_EDIT:
            raise
    attempt.posted[slot] = None


def _standing_is_told_below(attempt: GameAttempt, message_id: int) -> bool:
    return any(
        each.message_id > message_id for slot, each in attempt.job.posted.items() if tells_standing(slot)
    )
