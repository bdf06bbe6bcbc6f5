"""One-line announcements. Each is worded to stay true, and loses its buttons once it no longer holds."""

from bot.service import clocks
from bot.service.message_slots import News
from bot.service.table import Status
from bot.service.views import PublicGame
from bot.ui import words
from bot.ui.components import Button, Screen, lines, sentences
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import buttons, table
from render.words.formats import listed
from rules.language import _
from rules.modes import ROUNDS

PROMPTS = (News.REMINDER, News.FULL)  # These only ask for something, and are deleted once it is done.
# These say how the game stands. Any other notice gets a footer that does.
SELF_SUFFICIENT = (News.PAUSED, News.RESUMED, News.REMINDER, News.CLOSED)


def holds(game: PublicGame, news: News, number: int) -> bool:
    """Tell whether what a notice offers, or reminds of, is still open."""
    match news:
        case News.REMINDER:
            return game.reminded and game.deadline is not None and number == game.view.turn_number
        case News.AUTOPILOT | News.LEFT:
            return game.is_open and game.seats[number].autopilot and not game.seats[number].resigned
        case News.END_OFFERED:
            return game.has_offer_to_end(game.view.round)
        case News.FULL:
            return game.status is Status.LOBBY and len(game.seats) == game.capacity
        case News.PAUSED:
            return game.pause is not None
        case News.RESUMED:
            return game.running and not game.view.round
        case News.WARNING:
            return game.is_open and game.warned
        case News.CLOSED:
            return bool(game.no_shows)
    return False


def notice(game: PublicGame, news: News, number: int) -> Screen | None:
    """Return the notice, or None if it has gone out of date. `number` is a user, seat, turn or limit."""
    if news is News.CLOSED:
        return closing(game, _("-# `/sagrada new` opens another table."))
    if not game.is_open:
        return None
    standing = holds(game, news, number)

    def to_user(user_id: int, told: str) -> Screen:
        return Screen(told.format(player=words.user(user_id), game=game.id), ping=[user_id])

    def about_seat(told: str, **more: str) -> Screen:
        return Screen(told.format(name=words.name(game, number), **more))

    match news:
        case News.INVITED if game.status is Status.LOBBY:
            if game.options.challenge:
                return to_user(number, _("{player}, you were challenged to Sagrada game {game}, above."))
            return to_user(number, _("{player}, you were invited to Sagrada game {game}, above."))
        case News.REMOVED if number in game.removed:
            return to_user(number, _("{player}, you were removed from the table of Sagrada game {game}."))
        case News.FULL if standing:
            return to_user(game.host, _("{player}, your table is full. Tap **Start** on game {game} above."))
        case News.RESIGNED if game.seats[number].removed:
            told = _("🛡️ A moderator removed {player}, who comes last. A computer fills their window.")
            return Screen(told.format(player=words.mention(game, number)), ping=game.people_at([number]))
        case News.RESIGNED if game.anyone_was_removed:
            return about_seat(_("🏳️ **{name}** left for good. A computer fills their window."))
        case News.RESIGNED:
            return about_seat(_("🏳️ **{name}** resigned and comes last. A computer fills their window."))
        case News.END_OFFERED if standing:
            return _offer_to_end(game, number)
        case News.PLAYING_ON:
            return about_seat(_("**{name}** declined the offer to end the game."))
        case News.CLOCK_STOPPED:
            told = _("🌴 **{name}** went away, which stopped their clock. Planned return: {when}.")
            return about_seat(told, when=words.timestamp(game.seats[number].stopped_until))
        case News.LAST_ROUND if game.last_round < ROUNDS:
            told = _(
                "⏰ Time is called. The game ends after round {round}, with equal turns, and isn't rated."
            )
            return Screen(told.format(round=game.last_round))
        case News.LAST_ROUND:
            return Screen(_("⏰ There is more time, so the game goes on."))
        case News.OVER_THE_LIMIT:
            told = _("Game {game} isn't rated: the same players earn at most {most} rated results a day.")
            return Screen(told.format(game=game.id, most=number))
        case News.NEW_HOST:
            return to_user(game.host, _("{player} became the host of game {game}."))
        case News.REMINDER if standing:
            return _reminder(game)
        case News.AUTOPILOT | News.LEFT if standing:
            return _autopilot(game, number, left=news is News.LEFT)
        case News.DMS_CLOSED:
            user_id = game.seats[number].user_id
            told = _("-# {player}, I can't DM you, so your turns in this game come here alone.")
            return to_user(user_id, told) if user_id else None
        case News.BACK:
            return about_seat(_("**{name}** came back to the table."))
        case News.FORCED_PASS:
            told = _("No die or tool was of any use to you in {channel}, so your turn passed itself.")
            return Screen(told.format(channel=words.channel(game.room_id)))
        case News.PAUSED if standing:
            return Screen(table.paused(game), buttons.while_paused(game))
        case News.RESUMED if game.running:
            name = table.actors_name(game)
            told = _("▶️ **{name}** resumed the game.") if name else _("▶️ The game was resumed.")
            return Screen(told.format(name=name), [[buttons.choose_pattern(game.id)] if standing else []])
        case News.WARNING if standing:
            return _expiry_warning(game)
    return None


def queue_outcome(game: PublicGame, user_id: int, turn: int) -> Screen | None:
    """Tell someone without DMs of their queue, if no turn message will call them. It names no die."""
    if turn in game.queued_turns:
        told = _("-# {player}, your queued move was played.")
    elif not game.is_open or any(played.number == turn and played.forced for played in game.recent):
        told = _("-# {player}, nothing that you queued could be played, so your turn passed.")
    else:
        return None
    return Screen(told.format(player=words.user(user_id)), ping=[user_id])


def rematch(game: PublicGame, card_id: int) -> Screen:
    """Point from the thread of a finished game to the lobby card of its rematch."""
    told = _("🔁 {player} asked for a rematch, which is game {game}.")
    card = f"https://discord.com/channels/{game.guild_id}/{game.channel_id}/{card_id}"
    to_card = Button(_("Go to the rematch"), card)
    return Screen(told.format(player=words.user(game.host), game=game.id), [[to_card]])


def absence_warning(game: PublicGame) -> str:
    """Say what a computer's turns cost. It follows a sentence that names the computer."""
    if game.rated:
        return _("This game is rated: if it plays even one turn, you rank below those who played their own.")
    return _("If it plays more than two turns and you stay away, you rank below those who stayed.")


def closing(game: PublicGame, onward: str) -> Screen:
    """Tell of an end with no result. `onward` says what the players can do now."""
    if game.no_shows or game.aborted:
        return _void(game)
    name = table.actors_name(game)
    if game.status is Status.EXPIRED:
        told = _("Sagrada game {game} has expired, as nobody came back to it.")
    elif game.options.challenge and name and not game.dealt:
        declined = _("{player}, **{name}** declined your challenge.")
        return Screen(declined.format(player=words.user(game.host), name=name), ping=[game.host])
    elif game.agreed_to_end and set(game.staying) <= set(game.agreed_to_end):
        told = _("🤝 The players agreed to end game {game}, so it has no result.")
    elif name:
        told = _("⏹️ **{name}** ended game {game} early, so it has no result.")
    else:
        told = _("⏹️ Game {game} was ended early, so it has no result.")
    absent = game.people_at(game.staying) if game.slow and game.dealt else []
    return Screen(lines(told.format(name=name, game=game.id), onward, words.informed(absent)), ping=absent)


def _void(game: PublicGame) -> Screen:
    came = game.people_at(at for at in range(len(game.seats)) if at not in game.no_shows)
    told = _("Game {game} is void, as not everyone came: {absent}. No rating changes.")
    if game.aborted and game.no_shows:
        told = _("Game {game} is aborted, with no result, as not everyone had a turn. Who left: {absent}.")
    elif game.aborted:
        told = _("Game {game} is aborted, with no result, as not everyone had a turn.")
    absent = listed(words.name(game, at) for at in game.no_shows)
    return Screen(lines(told.format(game=game.id, absent=absent), words.informed(came)), ping=came)


def _offer_to_end(game: PublicGame, at: int) -> Screen:
    asked = game.people_at(each for each in game.staying if each != at)
    told = _(
        "{players} **{name}** offered to end the game with no result. It takes everyone, within round "
        "{round}."
    )
    answer = ButtonId(CoreVerb.ANSWER_OFFER, game.id, game.view.round)
    play_on = Button(_("Play on"), answer._replace(key="no"))
    agree = Button(_("Agree to end"), answer._replace(key="yes"))
    told = told.format(players=words.users(asked), name=words.name(game, at), round=max(1, game.view.round))
    return Screen(told, [[play_on, agree]], ping=asked)


def _autopilot(game: PublicGame, at: int, left: bool) -> Screen:
    user = game.seats[at].user_id
    if left:
        told = _("🤖 **{name}** left, and a computer took over their seat.")
    else:
        told = _("🤖 {player} ran out of time twice, and a computer took over their seat.")
        told = sentences(told, absence_warning(game))
    return Screen(
        told.format(name=words.name(game, at), player=words.mention(game, at)),
        [[buttons.take_seat_back(game.id)] if user else []],
        ping=[user] if user and not left else [],
    )


def _reminder(game: PublicGame) -> Screen:
    assert game.deadline
    late = game.people_at(game.waiting)
    ways = []
    if not game.view.round:
        told = _("⏳ {players}, choose a pattern, or one is chosen for you. Deadline: {end}.")
        ways = [buttons.choose_pattern(game.id)]
    elif game.deadline - game.turn_due < 1:
        told = _("⏳ {players}, it is your turn. Deadline: {end}.")
    else:
        # Translators: Discord shows each time as "in 2 minutes", and later as "20 seconds ago".
        told = _("⏳ {players}, it is your turn. Due: {due}. End of your reserve: {end}.")
    times = {"due": words.timestamp(game.turn_due), "end": words.timestamp(game.deadline)}
    return Screen(told.format(players=words.users(late), **times), [ways], ping=late)


def _expiry_warning(game: PublicGame) -> Screen:
    present = game.people_at(game.staying)
    told = _(
        "{players} Sagrada game {game} was idle for weeks. Move or resume it, or it expires. "
        "Deadline: {when}."
    )
    when = words.timestamp(game.active_at + clocks.IDLE_LIFE)
    told = told.format(players=words.users(present), game=game.id, when=when)
    return Screen(told, [[buttons.my_view(game.id)]], ping=present)
