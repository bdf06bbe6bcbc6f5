"""Where a game is played: its lobby card, and the thread that hangs from it or hides it."""

import logging

import discord

from bot.service import game_messages, outbox
from bot.service import message_slots as slots
from bot.service.table import Status
from bot.store.messages import PostedMessage
from bot.ui import codes
from bot.ui.publishing import threads
from bot.ui.publishing.delivery import identity
from bot.ui.publishing.game_attempt import GameAttempt
from bot.ui.publishing.sender import Overtaken
from bot.ui.publishing.threads import NoRoom
from rules.language import _

log = logging.getLogger(__name__)


async def lobby_card(attempt: GameAttempt) -> PostedMessage:
    """Return the lobby card, which is posted now if there is none."""
    game, slot = attempt.game, slots.LobbyCard()
    card = attempt.job.posted.get(slot)
    if not card:
        screen = attempt.screens.lobby_card(attempt.public(), attempt.hooks)
        # The card's own delivery may be posting it as well, so both send the same nonce.
        card = await attempt.sender.send(game.channel_id, screen, identity(f"{game.id}/{slot}"))
        if await outbox.remember(attempt.service, game.subject, slot, card) != card:
            await attempt.sender.delete_stray(card)
            raise Overtaken
    return card


async def open_thread(attempt: GameAttempt) -> int | None:
    game = attempt.game
    if not game.options.in_thread or not game.guild_id:
        return None
    card = await lobby_card(attempt)  # Even a game with no lobby needs one, as a thread hangs from it.
    try:
        return await threads.open_public(attempt.sender, game.guild_id, card, _thread_name(attempt))
    except NoRoom:
        return None
    except (discord.RateLimited, TimeoutError):
        if game.kind.waits_for_a_thread:
            raise
        log.warning(
            "%s: its thread would take too long to open, so it is played in the channel", game.subject
        )
        return None
    except discord.HTTPException as error:
        if error.status >= 500 or (game.kind.waits_for_a_thread and codes.may_pass(error)):
            raise
        if error.code == codes.AUTOMOD and _kinds_thread_name(attempt):
            raise  # It is tried again with a plain name.
        return card.message_id if error.code == codes.THREAD_EXISTS else None


async def enter_private_thread(attempt: GameAttempt) -> bool:
    game = attempt.game
    if not game.running and game.status is not Status.FINISHED:
        return False
    try:
        thread_id = await threads.open_private(
            attempt.sender, game.guild_id or 0, game.channel_id, _thread_name(attempt), game.people
        )
    except NoRoom:
        await game_messages.blocked(attempt.service, game.id, "its server or channel is gone")
        return False
    attempt.game = await game_messages.enter_thread(attempt.service, game.id, thread_id)
    return True


def _kinds_thread_name(attempt: GameAttempt) -> str | None:
    return None if attempt.game.plain_names else attempt.screens.thread_name(attempt.public())


def _thread_name(attempt: GameAttempt) -> str:
    """Return a name that has no player's in it, as AutoMod may object to one."""
    return _kinds_thread_name(attempt) or _("Sagrada · game {game}").format(game=attempt.game.id)
