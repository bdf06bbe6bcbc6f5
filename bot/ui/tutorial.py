"""The tutorial, and the first game that it leads to."""

from bot.computer.levels import Level
from bot.service import finding, lessons, lobbies
from bot.service.game import Options, Pace
from bot.service.lessons import LESSONS
from bot.ui import viewing
from bot.ui.ids import ButtonId
from bot.ui.lobbies import open_lobby
from bot.ui.reply import Reply, index_in
from bot.ui.screen import Screen
from bot.ui.screens import tutorial
from render.names import Name
from rules.modes import Mode


async def begin(reply: Reply) -> None:
    await reply.whisper(await _screen(reply, 0, []))


async def on_tutorial(reply: Reply, tap: ButtonId) -> None:
    if not tap.subject:
        await begin(reply)
        return
    keys = tap.key.split(tutorial.BETWEEN_KEYS) if tap.key else []
    await reply.show(await _screen(reply, index_in(tap.number, len(LESSONS)), keys))


async def _screen(reply: Reply, number: int, keys: list[str]) -> Screen:
    text_only, progress = (await reply.preferences()).text_only, lessons.follow(LESSONS[number], keys)
    if not progress.complete:
        return tutorial.lesson(number, progress, text_only)
    if progress.state.result:
        name = Name(reply.person.name, reply.person.username)
        return tutorial.graduation(progress, name, reply.place.guild_id is not None, text_only)
    return tutorial.outcome(number, progress, text_only)


async def on_first_game(reply: Reply, tap: ButtonId) -> None:
    service = reply.service
    for game in await finding.mine(service, reply.user_id):
        just_begun = game.running and not game.play.round and game.place == reply.place
        if just_begun and [seat.level for seat in game.seats] == [None, Level.EASY]:  # a double tap
            await viewing.open_panel(reply, game)
            return
    await open_lobby(reply, Options(), [Level.EASY], Mode.CLASSIC, Pace.UNTIMED)
    opened = max(game.id for game in await finding.mine(service, reply.user_id) if game.host == reply.user_id)
    await lobbies.start(service, opened, reply.user_id)


ROUTES = {"tutorial": on_tutorial, "first-game": on_first_game}
