"""One-line announcements."""

from bot.service import clocks
from bot.service.game import Game, Status
from bot.service.slots import Notice
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Screen
from bot.ui.screens import table


def notice(game: Game, kind: Notice, number: int) -> Screen | None:
    """None if it has stopped being true while it waited to be sent."""
    if kind is Notice.CLOSED:
        why = "was ended early" if game.status is Status.ENDED else "has expired, as nobody came back to it"
        return Screen(f"Sagrada game {game.id} {why}. `/sagrada new` opens another table.")
    if not game.is_open:
        return None
    match kind:
        case Notice.INVITED if game.status is Status.LOBBY:
            return Screen(
                f"<@{number}>, you're invited to Sagrada game {game.id}. Tap **Join** above.", ping=[number]
            )
        case Notice.REMINDER:
            return _reminder(game, number)
        case Notice.MINDED | Notice.LEFT if game.seats[number].minded:
            why = "has left" if kind is Notice.LEFT else "ran out of time twice"
            user = game.seats[number].user_id
            return Screen(
                f"{words.mention(game, number)} {why}, so a computer is minding their seat.",
                [[Button("Take my seat back", ButtonId("back", game.id))] if user else []],
                ping=[user] if user and kind is Notice.MINDED else [],
            )
        case Notice.BACK:
            return Screen(f"{words.name(game, number)} is back at the table.")
        case Notice.FORCED_PASS:
            return Screen(
                f"No die or tool was of any use to you in <#{game.room_id}>, so your turn passed itself."
            )
        case Notice.PAUSED if game.pause:
            return Screen(table.PAUSES[game.pause], [[table.resume_button(game), table.my_view(game)]])
        case Notice.RESUMED if game.running:
            return Screen("▶️ The game goes on. Choose your patterns.", [[table.my_view(game)]])
        case Notice.WARNING if game.warned:
            present = [seat.user_id for seat in game.seats if seat.user_id and not seat.left]
            return Screen(
                f"{words.mentions(present)} Sagrada game {game.id} has been idle for weeks, and expires "
                f"{words.timestamp(game.active_at + clocks.IDLE_LIFE)}. To keep it, move or resume it.",
                [[table.my_view(game)]],
                ping=present,
            )
    return None


def _reminder(game: Game, turn: int) -> Screen | None:
    end = clocks.deadline(game)
    if end is None or turn != (game.play.turn.number if game.play.turn else 0):
        return None
    late = [user for at in game.waiting if (user := game.seats[at].user_id)]
    task = "your turn ends" if turn else "I'll choose a pattern for you"
    return Screen(f"⏳ {words.mentions(late)}, {task} {words.timestamp(end)}.", ping=late)
