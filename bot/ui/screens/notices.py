"""One-line announcements."""

from bot.service import clocks
from bot.service.message_slots import News
from bot.service.table import Status
from bot.service.views import PublicGame
from bot.ui import words
from bot.ui.components import Screen
from bot.ui.screens import table
from rules.language import _


def notice(game: PublicGame, news: News, number: int) -> Screen | None:
    """None if it has stopped being true while it waited to be sent."""
    if news is News.CLOSED:
        return _closed(game)
    if not game.is_open:
        return None
    match news:
        case News.INVITED if game.status is Status.LOBBY:
            told = _("{player}, you're invited to Sagrada game {game}. Tap **Join** above.")
            return Screen(told.format(player=words.user(number), game=game.id), ping=[number])
        case News.REMINDER:
            return _reminder(game, number)
        case News.AUTOPILOT | News.LEFT if game.seats[number].autopilot:
            return _autopilot(game, number, left=news is News.LEFT)
        case News.BACK:
            return Screen(_("{name} is back at the table.").format(name=words.name(game, number)))
        case News.FORCED_PASS:
            told = _("No die or tool was of any use to you in {channel}, so your turn passed itself.")
            return Screen(told.format(channel=words.channel(game.room_id)))
        case News.PAUSED if game.pause:
            return Screen(
                _(table.PAUSES[game.pause]), [[table.resume_button(game.id), table.my_view(game.id)]]
            )
        case News.RESUMED if game.running:
            return Screen(_("▶️ The game goes on. Choose your patterns."), [[table.my_view(game.id)]])
        case News.WARNING if game.warned:
            return _expiry_warning(game)
    return None


def _closed(game: PublicGame) -> Screen:
    if game.status is Status.ENDED:
        told = _("Sagrada game {game} was ended early. `/sagrada new` opens another table.")
    else:
        told = _(
            "Sagrada game {game} has expired, as nobody came back to it. `/sagrada new` opens another table."
        )
    return Screen(told.format(game=game.id))


def _autopilot(game: PublicGame, at: int, left: bool) -> Screen:
    if left:
        told = _("{player} has left, so a computer is minding their seat.")
    else:
        told = _("{player} ran out of time twice, so a computer is minding their seat.")
    user = game.seats[at].user_id
    return Screen(
        told.format(player=words.mention(game, at)),
        [[table.take_back_button(game.id)] if user else []],
        ping=[user] if user and not left else [],
    )


def _reminder(game: PublicGame, turn: int) -> Screen | None:
    if game.deadline is None or turn != game.view.turn_number:
        return None
    late = [user for at in game.waiting if (user := game.seats[at].user_id)]
    if turn:
        told = _("⏳ {players}, your turn ends {when}.")
    else:
        told = _("⏳ {players}, I'll choose a pattern for you {when}.")
    return Screen(told.format(players=words.users(late), when=words.timestamp(game.deadline)), ping=late)


def _expiry_warning(game: PublicGame) -> Screen:
    present = [seat.user_id for seat in game.seats if seat.user_id and not seat.left]
    told = _(
        "{players} Sagrada game {game} has been idle for weeks, and expires {when}. "
        "To keep it, move or resume it."
    )
    when = words.timestamp(game.active_at + clocks.IDLE_LIFE)
    return Screen(
        told.format(players=words.users(present), game=game.id, when=when),
        [[table.my_view(game.id)]],
        ping=present,
    )
