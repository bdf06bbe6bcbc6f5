"""`/sagrada forget`: it says what will go, and asks first."""

from discord import ButtonStyle

from bot.service import finding, forgetting
from bot.service.results import FORGOTTEN
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply, outdated
from bot.ui.screen import Button, Screen, lines


async def ask(reply: Reply) -> None:
    shared = [game for game in await finding.mine(reply.service, reply.user_id) if not game.solo]
    question = lines(
        "**Erase everything that I know about you, in every server?** It can't be undone.",
        "- Your ratings, stats, solo games, daily streak and preferences go.",
        f"- Games that you shared stay whole for the others, with you as “{FORGOTTEN}”.",
        f"- You leave {words.counted(len(shared), 'open game')}. Where play has begun, a computer takes "
        "your seat for good."
        if shared
        else None,
        "-# Messages that are already in Discord stay there.",
    )
    erase = Button("Erase me", ButtonId("forget", number=1), ButtonStyle.danger)
    await reply.whisper(Screen(question, [[Button("Cancel", ButtonId("cancel")), erase]]))


async def on_forget(reply: Reply, tap: ButtonId) -> None:
    if not tap.number or not reply.on_private_message:
        raise outdated()
    await forgetting.forget(reply.service, reply.user_id)
    await reply.show("Done: your id and your names are erased. If you play again, you start afresh.")


ROUTES = {"forget": on_forget}
