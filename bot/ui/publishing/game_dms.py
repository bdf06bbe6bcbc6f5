"""A game's messages to one player."""

from functools import partial

from bot.service import game_messages
from bot.service import message_slots as slots
from bot.ui import words
from bot.ui.components import Screen
from bot.ui.publishing.game_attempt import GameAttempt
from bot.ui.publishing.sender import PanelKey
from bot.ui.screens import notices, panel, secrets, waiting
from rules.language import _


async def show_secrets(attempt: GameAttempt, at: int) -> None:
    seat, standing = attempt.game.seats[at], attempt.standing
    if seat.user_id is None or seat.dms_closed:
        return
    attempt.dm_seat = at
    if not attempt.game.is_open:
        if standing:
            with attempt.for_its_player():
                await attempt.edit(standing, secrets.closed_dm(attempt.public()))
        return
    channel_id = standing.channel_id if standing else await attempt.sender.open_dm(seat.user_id)
    with attempt.for_its_player():
        await attempt.show(channel_id, secrets.secrets_dm(attempt.private(at, settled=True), attempt.hooks))


async def send_turn(attempt: GameAttempt) -> None:
    at = attempt.game.play.now.seat
    if attempt.game.seats[at].dms_closed:
        await game_messages.tell_dms_closed(attempt.service, attempt.game.id, at)
        return
    with attempt.for_its_player():
        await send(attempt, at, panel.with_turn_news(attempt.private(at), attempt.hooks))


async def send_result(attempt: GameAttempt, at: int) -> None:
    game = attempt.public()
    with attempt.for_its_player():
        told = _("[Game {game}]({link}) is over.").format(game=game.id, link=words.link(game))
        card = attempt.screens.score_card_by_dm(game, attempt.hooks, await attempt.remarks())
        await send(attempt, at, card.after(told))


async def tell_of_queued(attempt: GameAttempt, turn: int) -> None:
    """Say what became of a queue, by DM as well as on the panel, which may have been dismissed.

    Without DMs, a turn that needed no tap is told at the table. Any other pings its player anyway, and
    their panel tells them until they have played a turn.
    """
    game, at = attempt.public(), attempt.game.seat_that_queued(turn)
    if at is None:
        return
    seat = attempt.game.seats[at]
    assert seat.queue_outcome and seat.user_id
    told = partial(waiting.queue_report, game, seat.queue_outcome)
    key = PanelKey(game.id, seat.user_id, None)
    if not seat.queued:  # Otherwise the panel shows a newer queue.
        await attempt.sender.replace_panel(key, told, attempt.preferences, key)
    if not seat.dms_closed:
        with attempt.for_its_player():
            await send(attempt, at, told())
    elif notice := notices.queue_outcome(game, seat.user_id, turn):
        attempt.cosmetic = True
        await attempt.send(game.room_id, notice)


async def send(attempt: GameAttempt, at: int, screen: Screen) -> None:
    attempt.dm_seat = at
    user = attempt.game.seats[at].user_id
    if user and not attempt.game.seats[at].dms_closed:
        earlier = attempt.job.posted.get(slots.SecretsDm(at))
        await attempt.send(earlier.channel_id if earlier else await attempt.sender.open_dm(user), screen)
