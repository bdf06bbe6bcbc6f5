"""The lobby's card, and the host's private panels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from discord import ButtonStyle

from bot.computer.levels import Level
from bot.service import clocks, lobbies
from bot.service.clocks import DAY, HOUR, MINUTE
from bot.service.game import Game, Pace, Status
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Choice, MemberMenu, Menu, Row, Screen, lines
from render.brushes.theme import MARKERS
from rules.modes import MOST_PLAYERS, Deck, Mode

MODES = {
    Mode.CLASSIC: "two picks a round, from the base game's cards",
    Mode.EXPANSION: "two picks a round, with more patterns and objectives",
    Mode.WHEELS: "one turn a round, with ten secret dice of your own",
}
DECKS = {
    Deck.COLORS: "a color each",
    Deck.POSITIONS: "six cells each",
    Deck.MIXED: "a color or six cells each",
}
LEVELS = {
    Level.EASY: "makes a beginner's mistakes",
    Level.NORMAL: "plays a sound game",
    Level.HARD: "plans ahead, and takes the dice you need",
}
_LENGTHS = {
    Pace.LIVE: (30, MINUTE, 90, 150, 5 * MINUTE, 10 * MINUTE),
    Pace.ASYNC: (HOUR, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY),
    Pace.UNTIMED: (),
}
_CLOSED = {
    Status.PLAYING: "is under way",
    Status.FINISHED: "is finished",
    Status.ENDED: "was called off",
    Status.EXPIRED: "expired",
}

Value = tuple[Choice, Any]  # as offered, and as stored


@dataclass(frozen=True)
class Setting:
    """One of `Options`' fields, as the host picks it."""

    label: str
    values: Callable[[Game], list[Value]]


def _described(meanings: dict[Any, str]) -> list[Value]:
    return [(Choice(value.title(), value, text), value) for value, text in meanings.items()]


def _either(no: str, yes: str) -> Callable[[Game], list[Value]]:
    return lambda game: [(Choice(no, "no"), False), (Choice(yes, "yes"), True)]


def _starters(game: Game) -> list[Value]:
    people = [(Choice(seat.name, str(seat.user_id)), seat.user_id) for seat in game.seats if seat.user_id]
    return [(Choice("By lot", "lot"), None), *people]


def _turn_lengths(game: Game) -> list[Value]:
    lengths = [
        (Choice(words.duration(length), str(length)), length) for length in _LENGTHS[game.options.pace]
    ]
    return [(Choice("The usual for this pace", "usual"), None), *lengths]


SETTINGS = {
    "mode": Setting("Mode", lambda game: _described(MODES)),
    "pace": Setting(
        "Pace",
        lambda game: _described(
            {Pace.LIVE: "in one sitting", Pace.ASYNC: "over days", Pace.UNTIMED: "no clock"}
        ),
    ),
    "turn_seconds": Setting("Turn length", _turn_lengths),
    "deck": Setting(
        "Private objectives",
        lambda game: [(Choice("The usual for this mode", "usual"), None), *_described(DECKS)],
    ),
    "free_patterns": Setting("Patterns", _either("One of four dealt", "Any pattern")),
    "starter": Setting("Starting player", _starters),
    "hints": Setting("Hints", _either("Off: a game among people is rated", "On")),
    "invite_only": Setting("Who may join", _either("Anyone", "Only those invited")),
}


def card(game: Game) -> Screen:
    if game.status is not Status.LOBBY:
        return _closed(game)
    guests = [user for user in game.options.invited if user not in game.people]
    seats = [
        f"{MARKERS[at].emoji} {words.name(game, at)}"
        + (" · host" if seat.user_id == game.host else " · computer" if seat.level else "")
        for at, seat in enumerate(game.seats)
    ]
    full = len(game.seats) == MOST_PLAYERS
    return Screen(
        text=lines(
            f"**Sagrada** · game {game.id} · {len(game.seats)} of {MOST_PLAYERS} seats taken",
            *seats,
            f"Invited: {words.mentions(guests)}" if guests else None,
            "-# Tap **Join** to sit down; the host taps **Start**. Never played? Try the **Tutorial**.",
        ),
        card=describe(game),
        rows=[
            [
                Button("Join", ButtonId("join", game.id), ButtonStyle.primary, disabled=full),
                Button("Leave", ButtonId("unseat", game.id)),
                Button("Start", ButtonId("start", game.id), ButtonStyle.success),
            ],
            [
                Button("Add computer", ButtonId("computer", game.id), disabled=full),
                Button("Options", ButtonId("options", game.id)),
                Button("Tutorial", ButtonId("tutorial")),
            ],
        ],
        ping=guests,
    )


def _closed(game: Game) -> Screen:
    players = words.listed([words.name(game, at) for at in range(len(game.seats))])
    where = f" in <#{game.thread_id}>" if game.thread_id else ""
    text = f"**Sagrada** · game {game.id}{where} {_CLOSED[game.status]}"
    return Screen(lines(text, players and f"-# {players}"))


def describe(game: Game) -> str:
    options, setup = game.options, lobbies.setup_of(game)
    mixed = (
        " (six players can't share five color cards)" if setup.private_deck is not setup.asked_deck else ""
    )
    starter = game.seat_of(options.starter) if options.starter else None
    slow = options.pace is Pace.ASYNC or len(game.seats) >= 5
    rating = "rated" if lobbies.would_be_rated(game) else "not rated"
    return lines(
        f"**{options.mode.title()}:** {MODES[options.mode]}",
        f"**Pace:** {_pace(game)}",
        f"**Private objectives:** {DECKS[setup.private_deck]}{mixed}",
        f"**Patterns:** {'choose any' if options.free_patterns else 'choose one of four'}",
        f"**Starting player:** {'by lot' if starter is None else words.name(game, starter)}",
        f"**Hints:** {'on' if options.hints else 'off'} · {rating}",
        "**Invite-only**" if options.invite_only else None,
        "💡 The wheels mode halves the number of turns. The host can pick it in **Options**."
        if slow and not setup.wheels
        else None,
    )


def _pace(game: Game) -> str:
    pace = game.options.pace
    if pace is Pace.UNTIMED:
        return "untimed"
    turn, reserve = words.duration(clocks.turn_seconds(game.options)), words.duration(clocks.RESERVE[pace])
    alone = "" if clocks.timed(game) else " (no clock for one person alone)"
    return f"{pace}, {turn} a turn and {reserve} in reserve{alone}"


def options_panel(game: Game, field: str = "mode") -> Screen:
    setting, present = SETTINGS[field], getattr(game.options, field)
    fields = [Choice(each.label, name, chosen=name == field) for name, each in SETTINGS.items()]
    values = [choice._replace(chosen=value == present) for choice, value in setting.values(game)]
    others = [Choice(seat.name, lobbies.key_of(seat)) for seat in game.seats if seat.user_id != game.host]
    rows: list[Row] = [
        Menu("What to change", ButtonId("options", game.id), fields),
        Menu(setting.label, ButtonId("set", game.id, key=field), values),
        MemberMenu("Invite people", ButtonId("invite", game.id), most=MOST_PLAYERS - 1),
    ]
    if others:
        rows.append(Menu("Remove a player", ButtonId("remove", game.id), others))
    return Screen("**Options.** Pick what to change, then its value below it.", rows, card=describe(game))


def computer_panel(game: Game) -> Screen:
    buttons = [Button(level.title(), ButtonId("computer", game.id, key=level)) for level in Level]
    return Screen(lines(*(f"**{level.title()}** {text}." for level, text in LEVELS.items())), [buttons])
