"""Finding the game that a command is about, and listing someone's games."""

from collections.abc import Awaitable, Callable

from bot.errors import Refusal
from bot.service import finding
from bot.service.core import NoSuchGame
from bot.service.game import Game, Status
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.reply import Reply
from bot.ui.screen import Button, Screen, in_rows, lines
from bot.ui.screens import table

MOST_LISTED = 20


def progress(game: Game) -> str:
    if game.status is not Status.PLAYING:
        return game.status
    return "paused" if game.pause else f"round {game.play.round}" if game.play.round else "choosing patterns"


def label(game: Game) -> str:
    """For autocomplete, which shows text as it is."""
    kind = f"daily {game.daily}" if game.daily else game.options.mode
    return f"{game.id} · {kind} · {progress(game)} · {', '.join(seat.name for seat in game.seats)}"[:100]


def number_in(chosen: str) -> int:
    digits = chosen.strip().lower().removeprefix("game").strip().removeprefix("#").split(" ")[0]
    if not (digits.isascii() and digits.isdecimal() and len(digits) < 18):
        raise NoSuchGame
    return int(digits)


async def with_game(reply: Reply, chosen: str | None, then: Callable[[Reply, Game], Awaitable[None]]) -> None:
    if chosen:
        await then(reply, await reply.game(number_in(chosen)))
        return
    found = await finding.likeliest(reply.service, reply.user_id, reply.place)
    if not found:
        raise Refusal("You aren't in a game, and none is being played here. Start one with `/sagrada new`.")
    if len(found) > 1:
        listing = (f"- {words.plain(label(game), 70)}" for game in found[:10])
        raise Refusal(lines("Which game? Repeat the command, and pick one in its `game` option:", *listing))
    await then(reply, found[0])


async def list_mine(reply: Reply) -> None:
    games = (await finding.mine(reply.service, reply.user_id))[:MOST_LISTED]
    if not games:
        raise Refusal(
            "You have no open games. Start one with `/sagrada new`, or `/sagrada solo` on your own."
        )
    told = []
    for game in games:
        waiting = finding.waits_for(game, reply.user_id)
        due = f" · {table.deadline(game)}" if waiting and table.deadline(game) else ""
        told.append(
            f"{'🔔' if waiting else '▫️'} [Game {game.id}]({words.link(game)}) · {game.options.mode} · "
            f"{progress(game)}{' · **waiting for you**' if waiting else ''}{due}"
        )
    buttons = (Button(f"My view of {game.id}", ButtonId("me", game.id)) for game in games)
    await reply.whisper(Screen("**Your games**", in_rows(buttons), card=lines(*told)))
