"""The messages that call on a game's players: its opening, and each turn until it collapses."""

from dataclasses import replace

from bot.service import game_messages
from bot.service import message_slots as slots
from bot.service.table import Pause, TurnTag
from bot.store.messages import PostedMessage
from bot.ui.components import Screen
from bot.ui.publishing import game_rooms
from bot.ui.publishing.game_attempt import GameAttempt
from bot.ui.publishing.sender import PanelKey
from bot.ui.screens import table, turn_message, waiting


async def show_opening(attempt: GameAttempt) -> None:
    game = attempt.game
    attempt.starts_a_clock = attempt.standing is None and not game.play.round
    if not game.is_open and attempt.standing and (game.cut_short or not game.play.round):
        attempt.cosmetic = True
        await attempt.edit(attempt.standing, table.opening(attempt.public()))
    if not game.is_open or game.pause is Pause.BLOCKED:
        return
    if not game.thread_tried:
        thread_id = await game_rooms.open_thread(attempt)
        attempt.game = await game_messages.enter_thread(attempt.service, game.id, thread_id)
    await attempt.restart_clock()
    attempt.cosmetic = bool(attempt.standing and attempt.game.play.round)
    await attempt.show(attempt.game.room_id, table.opening(attempt.public()))


async def show_turn(attempt: GameAttempt) -> None:
    tag, slot = attempt.game.turn_tag, attempt.job.slot
    earlier = TurnTag.parse(attempt.standing.tag) if attempt.standing else None
    attempt.starts_a_clock = tag not in (None, earlier)
    if tag:
        attempt.mover = attempt.game.play.now.seat
        await attempt.restart_clock()
        screen = turn_message.turn(attempt.public(), earlier)
        if _told_otherwise(attempt):
            screen = replace(screen, ping=())
        await attempt.show(attempt.game.room_id, screen, str(tag))
        posted = attempt.posted.get(slot)
        if posted:
            await _point_to(attempt, posted, tag.turn)
        if slot in attempt.posted and attempt.preferences.turn_dms:
            attempt.follow_ups.append(slots.TurnDm(*tag))
    elif earlier:
        attempt.posted[slot] = None
    if earlier and slot in attempt.posted:
        attempt.posted[slots.Collapse(*earlier)] = attempt.standing
        attempt.follow_ups.append(slots.Collapse(*earlier))


def _told_otherwise(attempt: GameAttempt) -> bool:
    """Tell whether a DM or the digest takes the place of the mover's ping, as it may in slow play."""
    chosen, mover = attempt.preferences, attempt.game.seats[attempt.game.play.now.seat]
    return attempt.game.slow and (chosen.turn_dms or chosen.digest) and not mover.dms_closed


async def _point_to(attempt: GameAttempt, message: PostedMessage, turn: int) -> None:
    """Turn the mover's waiting panel, if they have one, into a link to their turn."""
    at = attempt.game.play.now.seat
    key = PanelKey(attempt.game.id, attempt.game.seats[at].user_id or 0, None)

    def screen() -> Screen:
        return waiting.your_turn(attempt.private(at), message.message_id)

    await attempt.sender.replace_panel(key, screen, attempt.preferences, key._replace(turn=turn))


async def collapse(attempt: GameAttempt, turn: int) -> None:
    attempt.cosmetic, attempt.posted[attempt.job.slot] = True, None
    game = attempt.public()
    for played in game.recent:
        user_id = game.seats[played.seat].user_id
        if played.number == turn and user_id:
            await attempt.sender.delete_panel(PanelKey(game.id, user_id, turn))
    if attempt.standing:
        await attempt.edit(attempt.standing, turn_message.collapsed(game, turn))
