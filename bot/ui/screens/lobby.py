"""The lobby's card, and the host's private panels."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from discord import ButtonStyle
from msgspec.structs import replace

from bot.computer.levels import Level
from bot.service import clocks, length, lobbies
from bot.service.clocks import DAY, HOUR, MINUTE
from bot.service.hooks import Hooks
from bot.service.table import Options, Pace, Status
from bot.service.views import PublicGame
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, MemberMenu, Menu, Screen, lines
from bot.ui.hooks import LOBBY_BUTTON, LOBBY_LINES, LOBBY_NOTE, OPTIONS_BUTTON
from bot.ui.ids import ButtonId, CoreVerb
from render.brushes.theme import MARKERS
from render.words.formats import listed
from rules.language import N_, _, ngettext, pgettext
from rules.modes import MOST_PLAYERS, Deck, Mode

# These give each value's title, and what it means.
MODES = {
    Mode.CLASSIC: (N_("Classic"), N_("two picks a round, from the base game's cards")),
    Mode.EXPANSION: (N_("Expansion"), N_("two picks a round, with more patterns and objectives")),
    Mode.WHEELS: (N_("Wheels"), N_("one turn a round, with ten secret dice of your own")),
}
PACES = {
    Pace.LIVE: (N_("Live"), N_("in one sitting")),
    Pace.ASYNC: (N_("Async"), N_("over days")),
    Pace.UNTIMED: (N_("Untimed"), N_("no clock")),
}
DECKS = {
    Deck.COLORS: (N_("Colors"), N_("a color each")),
    Deck.POSITIONS: (N_("Positions"), N_("six cells each")),
    Deck.MIXED: (N_("Mixed"), N_("a color or six cells each")),
}
LEVELS = {
    Level.EASY: (N_("Easy"), N_("**Easy** makes a beginner's mistakes.")),
    Level.NORMAL: (N_("Normal"), N_("**Normal** plays a sound game.")),
    Level.HARD: (N_("Hard"), N_("**Hard** plans ahead, and takes the dice you need.")),
    Level.EXPERT: (N_("Expert"), N_("**Expert** looks further, and works out what you collect.")),
}
_LENGTHS = {
    Pace.LIVE: (30, MINUTE, 90, 150, 5 * MINUTE, 10 * MINUTE),
    Pace.ASYNC: (HOUR, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY),
    Pace.UNTIMED: (),
}
# The first is for a game in the lobby's own channel, and the second for one in a thread.
_CLOSED = {
    Status.PLAYING: (
        N_("**Sagrada** · game {game} is under way"),
        N_("**Sagrada** · game {game} in {channel} is under way"),
    ),
    Status.FINISHED: (
        N_("**Sagrada** · game {game} is finished"),
        N_("**Sagrada** · game {game} in {channel} is finished"),
    ),
    Status.ENDED: (
        N_("**Sagrada** · game {game} was called off"),
        N_("**Sagrada** · game {game} in {channel} was called off"),
    ),
    Status.EXPIRED: (
        N_("**Sagrada** · game {game} expired"),
        N_("**Sagrada** · game {game} in {channel} expired"),
    ),
}

LARGE_TABLE = 5  # From so many seats on, most of a game is waiting.

Offer = tuple[Choice, Any]  # This pairs a menu's choice with the value that it stores.


class Setting(NamedTuple):
    """One of `Options`' fields, as the host picks it."""

    label: str
    values: Callable[[PublicGame], list[Offer]]


def _described(meanings: Mapping[Any, tuple[str, str]]) -> list[Offer]:
    return [(Choice(_(title), value, _(text)), value) for value, (title, text) in meanings.items()]


def _either(no: str, yes: str) -> Callable[[PublicGame], list[Offer]]:
    return lambda game: [(Choice(_(no), "no"), False), (Choice(_(yes), "yes"), True)]


def _decks(game: PublicGame) -> list[Offer]:
    return [(Choice(_("The usual for this mode"), "usual"), None), *_described(DECKS)]


def _starters(game: PublicGame) -> list[Offer]:
    named = zip(game.seats, words.names(game), strict=True)
    people = [(Choice(name.display, str(seat.user_id)), seat.user_id) for seat, name in named if seat.user_id]
    return [(Choice(_("By lot"), "lot"), None), *people]


def _turn_lengths(game: PublicGame) -> list[Offer]:
    lengths = [(Choice(words.duration(each), str(each)), each) for each in _LENGTHS[game.options.pace]]
    return [(Choice(_("The usual for this pace"), "usual"), None), *lengths]


SETTINGS = {
    "mode": Setting(N_("Mode"), lambda game: _described(MODES)),
    "pace": Setting(N_("Pace"), lambda game: _described(PACES)),
    "turn_seconds": Setting(N_("Turn length"), _turn_lengths),
    "deck": Setting(N_("Private objectives"), _decks),
    "free_patterns": Setting(N_("Patterns"), _either(N_("One of four dealt"), N_("Any pattern"))),
    "starter": Setting(N_("Starting player"), _starters),
    "hints": Setting(N_("Hints"), _either(N_("Off"), N_("On"))),
    "invite_only": Setting(N_("Who may join"), _either(N_("Anyone"), N_("Only those invited"))),
}


def card(game: PublicGame, hooks: Hooks) -> Screen:
    if game.status is not Status.LOBBY:
        return _closed(game)
    if game.options.challenge:
        return _challenge(game, hooks)
    guests = [user for user in game.options.invited if user not in game.people]
    full = len(game.seats) == game.capacity
    # The host, who has a seat, sees the card first. Start brightens once it would work.
    start_style = ButtonStyle.success if len(game.seats) > 1 else ButtonStyle.secondary
    if game.options.seats:
        how_to_start = _("Friends tap **Join**. It starts when the table is full.")
    else:
        how_to_start = _("Friends tap **Join**, and then the host taps **Start**.")
    wheels = [Button(_("Use wheels"), ButtonId(CoreVerb.USE_WHEELS, game.id))] if _is_long(game) else []
    heading = _("**Sagrada** · game {game} · {taken} of {seats} seats taken")
    return Screen(
        text=lines(
            heading.format(game=game.id, taken=len(game.seats), seats=game.capacity),
            *(_seat(game, at) for at in range(len(game.seats))),
            _("Invited: {players}").format(players=words.users(guests)) if guests else None,
            None if full else lines(how_to_start, *map(words.small, hooks.ask(LOBBY_NOTE))),
        ),
        embed=describe(game, hooks),
        rows=[
            [
                Button(_("Start"), ButtonId(CoreVerb.START, game.id), start_style),
                Button(_("Join"), ButtonId(CoreVerb.JOIN, game.id), disabled=full),
                Button(_("Leave"), ButtonId(CoreVerb.UNSEAT, game.id)),
            ],
            [
                _rated_switch(game, hooks),
                Button(_("Add computer"), ButtonId(CoreVerb.ADD_COMPUTER, game.id), disabled=full),
            ],
            *fit.rows(
                [Button(_("Options"), ButtonId(CoreVerb.OPTIONS, game.id)), *wheels, *hooks.ask(LOBBY_BUTTON)]
            ),
        ],
        ping=guests,
    )


def _challenge(game: PublicGame, hooks: Hooks) -> Screen:
    told = _("⚔️ **{name}** challenges {player} to Sagrada · game {game}")
    return Screen(
        told.format(name=words.name(game, 0), player=words.users(game.options.invited), game=game.id),
        embed=describe(game, hooks),
        rows=[
            [
                Button(_("Accept"), ButtonId(CoreVerb.JOIN, game.id), ButtonStyle.success),
                Button(_("Decline"), ButtonId(CoreVerb.DECLINE, game.id)),
            ],
            [_rated_switch(game, hooks)],
            [
                Button(_("Options"), ButtonId(CoreVerb.OPTIONS, game.id)),
                Button(pgettext("a challenge", "Withdraw"), ButtonId(CoreVerb.UNSEAT, game.id)),
            ],
        ],
    )


def _rated_switch(game: PublicGame, hooks: Hooks) -> Button:
    on = lobbies.would_be_rated(game, game.kind, hooks)
    style = ButtonStyle.primary if on else ButtonStyle.secondary
    label = _("Rated: on") if on else _("Rated: off")
    return Button(label, ButtonId(CoreVerb.RATED, game.id, int(not on)), style)


def _seat(game: PublicGame, at: int) -> str:
    seat = game.seats[at]
    if seat.user_id == game.host:
        told = _("{name} · host")
    else:
        told = _("{name} · computer") if seat.level else "{name}"
    return f"{MARKERS[at].emoji} {told.format(name=words.name(game, at))}"


def _closed(game: PublicGame) -> Screen:
    players = listed(words.name(game, at) for at in range(len(game.seats)))
    in_channel, in_thread = _CLOSED[game.status]
    told = _(in_thread if game.thread_id else in_channel)
    return Screen(lines(told.format(game=game.id, channel=words.channel(game.room_id)), words.small(players)))


def describe(game: PublicGame, hooks: Hooks) -> str:
    options, setup = game.options, game.setup
    mode, meaning = map(_, MODES[options.mode])
    if setup.private_deck is setup.asked_deck:
        deck = _("**Private objectives:** {deck}")
    else:
        deck = _("**Private objectives:** {deck} (six players can't share five color cards)")
    if lobbies.would_be_rated(game, game.kind, hooks):
        rated = _("**Rated:** yes, so there are no hints")
    elif options.hints:
        rated = _("**Rated:** no · hints are allowed")
    else:
        rated = _("**Rated:** no · hints are off")
    starter = None
    if setup.starter is not None:
        starter = _("**Starting player:** {name}").format(name=words.name(game, setup.starter))
    tip = None
    if _is_long(game):
        tip = _("💡 **Wheels** halves the turns: {length}")
        tip = tip.format(length=_length(game, replace(options, mode=Mode.WHEELS)))
    told = {
        "mode": f"**{mode}:** {meaning}",
        "pace": _pace(game),
        "deck": deck.format(deck=_(DECKS[setup.private_deck][1])),
        "free_patterns": _("**Patterns:** choose any") if options.free_patterns else None,
    }
    for added in hooks.ask(LOBBY_LINES, game):
        told.update(added)
    return lines(
        *told.values(),
        starter,
        rated,
        _("**Invite-only**") if options.invite_only and not options.challenge else None,
        # Translators: {seats} is from 2 to 6, and {length} is such as "about 40 min" or "120 turns".
        _("**Length for {seats}:** {length}").format(
            seats=length.seats_expected(game), length=_length(game, options)
        ),
        tip,
    )


def _is_long(game: PublicGame) -> bool:
    """Tell whether the game would have so much waiting that wheels are worth offering."""
    slow = game.options.pace is Pace.ASYNC or length.seats_expected(game) >= LARGE_TABLE
    return slow and _length(game, replace(game.options, mode=Mode.WHEELS)) != _length(game, game.options)


def _length(game: PublicGame, options: Options) -> str:
    if options.pace is Pace.UNTIMED:
        turns = length.seats_expected(game) * length.turns_each(options)
        return ngettext("{count} turn", "{count} turns", turns).format(count=turns)
    return _("about {time}").format(time=words.duration(length.seconds(game, options)))


def _pace(game: PublicGame) -> str:
    pace = game.options.pace
    if pace is Pace.UNTIMED:
        return _("**Pace:** untimed")
    if clocks.timed(game) or game.options.challenge or not any(seat.level for seat in game.seats):
        told = _("**Pace:** {pace}, {turn} a turn and {reserve} in reserve")
    else:
        told = _("**Pace:** {pace}, {turn} a turn and {reserve} in reserve (no clock for one person alone)")
    turn, reserve = words.duration(clocks.turn_seconds(game.options)), words.duration(clocks.RESERVE[pace])
    return told.format(pace=_(words.PACES[pace]), turn=turn, reserve=reserve)


def options_panel(game: PublicGame, hooks: Hooks, field: str = "mode") -> Screen:
    setting = SETTINGS[field]
    present = getattr(game.options, field)
    fields = [Choice(_(each.label), name, chosen=name == field) for name, each in SETTINGS.items()]
    if not any(seat.level for seat in game.seats):  # Among people, the Rated switch decides on hints.
        fields = [each for each in fields if each.value != "hints"]
    if game.options.pace is Pace.UNTIMED:
        fields = [each for each in fields if each.value != "turn_seconds"]
    values = [choice._replace(chosen=value == present) for choice, value in setting.values(game)]
    others = [
        Choice(name.display, lobbies.key_of(seat))
        for seat, name in zip(game.seats, words.names(game), strict=True)
        if seat.user_id != game.host
    ]
    rows: list[ActionRow] = [
        Menu(_("What to change"), ButtonId(CoreVerb.OPTIONS, game.id), fields),
        Menu(_(setting.label), ButtonId(CoreVerb.SET_OPTION, game.id, key=field), values),
        MemberMenu(_("Invite people"), ButtonId(CoreVerb.INVITE, game.id), most=MOST_PLAYERS - 1),
    ]
    if others:
        rows.append(Menu(_("Remove a player"), ButtonId(CoreVerb.REMOVE, game.id), others))
    rows.append(hooks.ask(OPTIONS_BUTTON, game.id))
    return Screen(
        _("**Options.** Pick what to change, then its value below it."), rows, embed=describe(game, hooks)
    )


def computer_panel(game_id: int) -> Screen:
    buttons = [
        Button(_(LEVELS[level][0]), ButtonId(CoreVerb.ADD_COMPUTER, game_id, key=level)) for level in Level
    ]
    rows = fit.rows(buttons, room=fit.NARROW)
    return Screen(lines(_("**Which computer?**"), *(_(LEVELS[level][1]) for level in Level)), rows)
