"""Handlers for the More menu: leaving, resigning, coming back, pausing, resuming and ending.

A tap that confirms leaving, resigning or ending has the number 1. A private answer can't be kept up to date,
so it offers only My view, which always shows how things stand.
"""

from bot.errors import Refusal
from bot.service import early_end, presence, views
from bot.service.table import Status
from bot.ui import fit, permissions, words
from bot.ui.components import Screen, lines, sentences
from bot.ui.handlers import server_policy, viewing
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.reply import Reply
from bot.ui.router import TapHandler
from bot.ui.screens import buttons, table
from bot.ui.screens.confirm import confirmation
from rules.language import N_, _

AWAITING_OTHERS = N_("✅ You have agreed. Now it is up to the others.")


def _spent_if_refused(handler: TapHandler) -> TapHandler:
    """Put a refusal in place of the private message that was tapped, so that its dead buttons go."""

    async def answer(reply: Reply, tap: ButtonId) -> None:
        try:
            await handler(reply, tap)
        except Refusal as refusal:
            if not reply.on_private_message:
                raise
            game = await reply.game(tap.subject)
            onward = [buttons.my_view(game.id)] if game.state else []
            await reply.show(Screen(words.refusal(refusal), [onward]))

    return answer


@_spent_if_refused
async def on_leave(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    game.require_open()
    at, screens = game.own_seat(reply.user_id), reply.screens_of(game)
    if game.status is Status.PLAYING and not tap.number:
        question = screens.leaving_question(views.public(game))
        if presence.leaving_aborts(game, at):
            question = screens.aborting_question(views.public(game))
        await reply.show(confirmation(question, _("Leave game"), ButtonId(CoreVerb.LEAVE, game.id, 1)))
        return
    game = await presence.leave(reply.service, game.id, reply.user_id)
    if game.status is not Status.PLAYING or game.seats[game.own_seat(reply.user_id)].resigned:
        onward = reply.screens_of(game).after_leaving(views.public(game))
        await reply.show(Screen(_("You've left game {game}.").format(game=game.id), fit.rows(onward)))
        return
    told = _("You left game {game}, and a computer took over your seat.").format(game=game.id)
    await reply.show(Screen(told, [[buttons.my_view(game.id)]]))


@_spent_if_refused
async def on_end(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    moderator, target = reply.moderates(game.guild_id), ButtonId(CoreVerb.END, game.id, 1)
    by_agreement = early_end.needs_agreement(game, reply.user_id, moderator)
    if tap.number:
        game = await early_end.end(reply.service, game.id, reply.person, moderator)
        told = _(AWAITING_OTHERS) if game.is_open else _("Game {game} is over.").format(game=game.id)
        await reply.show(Screen(told, fit.rows(reply.screens_of(game).after_leaving(views.public(game)))))
    elif by_agreement:
        asked = _("Game {game} is rated, so it ends with no result only if everyone agrees. Ask them?")
        await reply.show(confirmation(asked.format(game=game.id), _("Offer to end"), target))
    else:
        asked = reply.screens_of(game).ending_question(views.public(game))
        await reply.show(confirmation(asked, _("End game"), target))


async def on_answer_offer(reply: Reply, tap: ButtonId) -> None:
    game = await early_end.answer(reply.service, tap.subject, reply.user_id, tap.number, tap.key == "yes")
    if game.has_offer_to_end(tap.number):
        await reply.send_private(_(AWAITING_OTHERS))


async def on_keep_paused(reply: Reply, tap: ButtonId) -> None:
    game = await presence.agree_to_pause(reply.service, tap.subject, reply.user_id)
    told = table.paused(views.public(game)) if game.pause_until is None else _(AWAITING_OTHERS)
    await reply.send_private(told)


@_spent_if_refused
async def on_resign(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    game.require_open()
    if tap.number:
        await presence.resign(reply.service, game.id, reply.user_id)
        await reply.show(_("You resigned game {game}.").format(game=game.id))
        return
    screens, rivals = reply.screens_of(game), sum(not seat.resigned for seat in game.seats) - 1
    if game.state and game.too_early_to_score and rivals < 2:
        asked = screens.aborting_question(views.public(game))
    else:
        asked = _("Resign game {game}? You come last, and can't take your seat back.")
        if game.anyone_was_removed:
            asked = _("Resign game {game}? You rank above only those who were removed, and can't come back.")
        asked = lines(
            asked.format(game=game.id),
            _("**This game is rated,** so it counts as a loss in your rating.")
            if game.rated and rivals
            else None,
            screens.instead_of_resigning() if game.seat_of(reply.user_id) in game.staying else None,
        )
    await reply.show(confirmation(asked, _("Resign"), tap._replace(number=1)))


@_spent_if_refused
async def on_pause(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    await presence.pause(reply.service, game.id, reply.person, reply.moderates(game.guild_id))
    told = _("You paused game {game}.")
    await reply.show(Screen(told.format(game=game.id), [[buttons.my_view(game.id)]]))


@_spent_if_refused
async def on_resume(reply: Reply, tap: ButtonId) -> None:
    game = await reply.game(tap.subject)
    here, moderator = reply.location, reply.moderates(game.guild_id)
    names = viewing.missing_here(reply)
    if game.pause and here.guild_id == game.guild_id and names:
        await reply.send_private(sentences(_("I still can't post here."), permissions.ask_for(names)))
        return
    if game.would_move_to(here):
        await server_policy.require_allowed(reply, here)
    game = await presence.resume(reply.service, game.id, reply.person, moderator, here)
    if reply.public_message and here.channel_id == game.room_id:
        return  # The public notice is answer enough.
    told = _("▶️ Game {game} goes on in {channel}.")
    told = told.format(game=game.id, channel=words.channel(game.room_id))
    await reply.show(Screen(told, [[buttons.my_view(game.id)]]))


@_spent_if_refused
async def on_take_seat_back(reply: Reply, tap: ButtonId) -> None:
    game = await presence.take_back(reply.service, tap.subject, reply.user_id)
    await viewing.update_panel(reply, game, note=_("Welcome back!"))


async def on_cancel(reply: Reply, tap: ButtonId) -> None:
    onward = [buttons.my_view(tap.subject)] if tap.subject else []
    await reply.show(Screen(_("Nothing was changed."), [onward]))
