from bot.computer.coach.words import hint_text
from bot.features.coach import screens, service
from bot.features.coach.screens import CoachVerb
from bot.service.moves import NotNow
from bot.ui import words
from bot.ui.handlers import endings, viewing
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply
from bot.ui.router import Routes


async def on_hint(reply: Reply, tap: ButtonId) -> None:
    try:
        game, hint = await service.hint(reply.service, tap.subject, reply.user_id, tap.number)
    except NotNow as refusal:
        await viewing.update_panel(reply, await reply.game(tap.subject), note=words.refusal(refusal))
        return
    await viewing.update_panel(reply, game, note=f"-# 💡 {hint_text(hint)}")


async def on_review(reply: Reply, tap: ButtonId) -> None:
    game = await endings.finished_game(reply, tap.subject)
    at = game.own_seat(reply.user_id)
    async with reply.costly():
        for screen in screens.review(await service.review(reply.service, game, at)):
            await reply.send_private(screen)


ROUTES: Routes = {CoachVerb.HINT: on_hint, CoachVerb.REVIEW: on_review}
