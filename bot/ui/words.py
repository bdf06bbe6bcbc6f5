"""Names, dice, cards and times, as Discord's markup."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from bot import errors
from bot.errors import Refusal, Value
from bot.service.table import COMPUTER_NAMES, FORGOTTEN_NAME, Pace, Table
from bot.ui import fit
from render.names import Name, distinct
from render.words.formats import either, series
from render.words.text import titled, tokens_text
from rules.dice import Color, Die, written
from rules.language import N_, _
from rules.modes import Mode
from rules.objectives import Objective
from rules.patterns import Pattern
from rules.views import PublicView, ToolOnTable

MODES = {
    Mode.CLASSIC: N_("classic"),
    Mode.EXPANSION: N_("expansion"),
    Mode.WHEELS: N_("wheels"),
    Mode.SOLO: N_("solo"),
}
PACES = {Pace.LIVE: N_("live"), Pace.ASYNC: N_("async"), Pace.UNTIMED: N_("untimed")}
LONGEST_NAME = 24

_DIE_PRICES = {
    Color.RED: N_("a 🟥 red die"),
    Color.YELLOW: N_("a 🟨 yellow die"),
    Color.GREEN: N_("a 🟩 green die"),
    Color.BLUE: N_("a 🟦 blue die"),
    Color.PURPLE: N_("a 🟪 purple die"),
}
# Translators: Short for days, hours, minutes and seconds.
_UNITS = {86400: N_("{count} d"), 3600: N_("{count} h"), 60: N_("{count} min"), 1: N_("{count} s")}
_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]]|^[-+]")
_MARKUP_START = re.compile(r"([@<:]|\.(?=\w))")  # This starts a mention, an emoji, a timestamp or a link.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str, longest: int = LONGEST_NAME) -> str:
    """Escape a user's text, so that Discord shows it as typed and it can't disturb the line around it."""
    text = _INVISIBLE.sub(" ", text).strip()
    text = text if len(text) <= longest else f"{text[: longest - 1]}…"
    text = _MARKUP_START.sub("\\1\u200b", _MARKDOWN.sub(r"\\\g<0>", text))
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"\u2068{text}\u2069" if right_to_left else text


def refusal(refused: Refusal) -> str:
    return refused.worded(_marked_up)


def host(contact: str) -> str:
    """Name the bot's host as they have asked: by a mention if they gave a user's id, and else as written."""
    if not contact:
        return ""
    is_an_id = re.fullmatch(r"[0-9]{17,20}", contact)
    return _("The bot's host: {contact}").format(contact=user(int(contact)) if is_an_id else contact)


def _marked_up(value: Value) -> str:
    match value:
        case errors.User(user_id):
            return user(user_id)
        case errors.AnyUser(user_ids):
            return either(map(user, user_ids))
        case errors.Channel(channel_id):
            return channel(channel_id)
        case errors.Command(command):
            return f"`/sagrada {command}`"
        case errors.ButtonLabel(label):
            return f"**{label}**"
        case errors.Moment(at):
            return timestamp(at)
        case errors.Typed(text):
            return plain(text, len(text))
    return str(value)


def stored_name(name: str, username: str) -> Name:
    """Return a name for pictures and menus. One that the bot gave, as to a computer, is translated."""
    if not username:
        for given in (FORGOTTEN_NAME, *COMPUTER_NAMES.values()):
            numbered = re.fullmatch(rf"{given}( \d)?", name)
            if numbered:
                return Name(_(given) + (numbered[1] or ""))
    return Name(name, username)


def names(game: Table) -> list[Name]:
    if game.plain_names:
        return [Name(_numbered(at)) for at in range(len(game.seats))]
    return told_apart([stored_name(seat.name, seat.username) for seat in game.seats])


def told_apart(people: Sequence[Name]) -> list[Name]:
    """Make the names distinct, so that two members called Sam are not confused."""
    return list(_told_apart(tuple(people)))


@lru_cache(maxsize=1024)  # A message asks for its table's names once for each that it writes.
def _told_apart(people: tuple[Name, ...]) -> tuple[Name, ...]:
    return tuple(name._replace(display=shown) for name, shown in zip(people, distinct(people), strict=True))


def name(game: Table, at: int) -> str:
    return name_among(names(game), at) or _numbered(at)


def every_name(game: Table) -> list[str]:
    return [name(game, at) for at in range(len(game.seats))]


def whole_name(person: Name) -> str:
    """Return a name uncut, so that it can't be taken for another that begins alike."""
    return plain(person.display, len(person.display))


def name_among(people: Sequence[Name], at: int, longest: int = LONGEST_NAME) -> str:
    """Return one person's name in at most `longest` letters, such that it can't be taken for another's."""
    return plain(_shortened(people, at, len, longest))


def short_name(game: Table, at: int, room: float = 84) -> str:
    """Return a seat's name, shortened to `room` pixels."""
    return plain(shortened(names(game), at, room)) or _numbered(at)


def shortened(people: Sequence[Name], at: int, room: float) -> str:
    """Return one person's name in `room` pixels, without markup. No other text is ever shortened."""
    return _shortened(people, at, fit.width, room)


def _shortened(people: Sequence[Name], at: int, measure: Callable[[str], float], room: float) -> str:
    """Shorten a person's name, with its number first if its start could be another's. A bot's stays whole."""
    whole = people[at].display
    if not people[at].username or measure(whole) <= room:
        return whole

    def start_of(text: str) -> str:
        while len(text) > 1 and measure(f"{text}…") > room:
            text = text[:-1]
        return text.rstrip()

    start = start_of(whole)
    if sum(each.display.casefold().startswith(start.casefold()) for each in people) > 1:
        start = start_of(f"{at + 1}. {whole}")
    return f"{start}…"


def _numbered(at: int) -> str:
    return _("Player {number}").format(number=at + 1)


def mention(game: Table, at: int) -> str:
    user_id = game.seats[at].user_id
    return user(user_id) if user_id else name(game, at)


def user(user_id: int) -> str:
    return f"<@{user_id}>"


def users(user_ids: Iterable[int]) -> str:
    return " ".join(map(user, user_ids))


def informed(user_ids: Sequence[int]) -> str | None:
    """Return the line that mentions those whom a message tells of something and asks for nothing."""
    told = _("-# {players}, this is for your information.")
    return told.format(players=series(map(user, user_ids))) if user_ids else None


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def link(game: Table) -> str:
    return f"https://discord.com/channels/{game.guild_id or '@me'}/{game.room_id}"


def dice(heap: Iterable[Die]) -> str:
    return " ".join(map(written, heap)) or _("empty")


def duration(seconds: float) -> str:
    """Write a length of time in its two largest units."""
    left = round(seconds)
    parts: list[str] = []
    for size, unit in _UNITS.items():
        count, left = divmod(left, size)
        if count or parts:
            parts.append(_(unit).format(count=count) if count else "")
    return " ".join(filter(None, parts[:2])) or _(_UNITS[1]).format(count=0)


def timestamp(moment: float) -> str:
    return f"<t:{round(moment)}:R>"


def pattern(card: Pattern) -> str:
    """Return a pattern's name, escaped, as a home-made one's is a user's text."""
    return plain(card.title, len(card.title))


def objective(card: Objective) -> str:
    return titled(f"**{_(card.name)}**", _(card.text))


def tool(card: ToolOnTable, solo: bool, text: str | None = None) -> str:
    price = tokens_text(card.cost)
    if solo:
        price = _("used up") if card.used else _(_DIE_PRICES[card.tool.color])
    return f"**{_(card.tool.name)}** ({price}): {text or _(card.tool.text)}"


def cards(view: PublicView) -> str:
    objectives = [f"🎯 {objective(card)}" for card in view.objectives]
    return "\n".join(objectives + [f"🛠️ {tool(card, view.setup.solo)}" for card in view.tools])


def if_it_stops(button: str) -> str:
    """Say what to tap if a restart leaves a message about work under way standing."""
    return _("-# If this stops, tap **{button}**.").format(button=button)


def small(text: str) -> str:
    return "\n".join(f"-# {line}" for line in text.splitlines())
