"""The game in words: names, dice, moves, times."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from bot.service.game import Game
from render.names import Name
from rules import events
from rules.dice import Color, Die
from rules.objectives import Objective
from rules.tools import TOOLS
from rules.views import PublicView, ToolOnTable

SQUARES = {Color.RED: "🟥", Color.YELLOW: "🟨", Color.GREEN: "🟩", Color.BLUE: "🟦", Color.PURPLE: "🟪"}
LONGEST_NAME = 24

_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]]|^[-+]")
_LIVE = re.compile(r"([@<:]|\.(?=\w))")  # the start of a mention, an emoji, a timestamp or a link
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str, longest: int = LONGEST_NAME) -> str:
    """A user's text, such that Discord shows it as text and it can't disturb the line around it."""
    text = _UNSEEN.sub(" ", text).strip()
    text = text if len(text) <= longest else f"{text[: longest - 1]}…"
    text = _LIVE.sub("\\1\u200b", _MARKDOWN.sub(r"\\\g<0>", text))
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"\u2068{text}\u2069" if right_to_left else text


def names(game: Game) -> list[Name]:
    """For pictures and menus, where nothing needs escaping."""
    if game.plain_names:
        return [Name(f"Player {at + 1}") for at in range(len(game.seats))]
    return [Name(seat.name, seat.username) for seat in game.seats]


def name(game: Game, at: int) -> str:
    return plain(names(game)[at].display) or f"Player {at + 1}"


def mention(game: Game, at: int) -> str:
    user_id = game.seats[at].user_id
    return f"<@{user_id}>" if user_id else name(game, at)


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def dice(heap: Iterable[Die]) -> str:
    return " ".join(f"{SQUARES[die.color]}{die}" for die in heap) or "empty"


def duration(seconds: float) -> str:
    """In its two largest units."""
    left = round(seconds)
    parts: list[str] = []
    for size, unit in ((86400, "d"), (3600, "h"), (60, "min"), (1, "s")):
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count} {unit}" if count else "")
    return " ".join(filter(None, parts[:2])) or "0 s"


def timestamp(moment: float) -> str:
    return f"<t:{round(moment)}:R>"


def link(game: Game) -> str:
    return f"https://discord.com/channels/{game.guild_id or '@me'}/{game.room_id}"


def moves(made: Sequence[events.Move]) -> str:
    """Such as "placed B5 on C2, used Lathekin: G2 A1→B2, R6 D1→D3"."""
    text = ""
    for move in made:
        text += (" " if text.endswith(":") else ", " if text else "") + _move(move)
    return text.removesuffix(":")


def _move(move: events.Move) -> str:
    match move:
        case events.Placed(die, cell):
            return f"placed {die} on {cell}"
        case events.Moved(die, origin, cell):
            return f"{die} {origin}→{cell}"
        case events.UsedTool(tool):
            return f"used {TOOLS[tool].name}:"
        case events.PaidDie(die):
            return f"paid {die}"
        case events.Changed(before, after):
            return f"{before}→{after}"
        case events.Returned(die):
            return f"returned {die} to the pool"
        case events.RerolledPool():
            return "rerolled the pool"
        case events.RerolledWheel(count):
            return f"rerolled {'one wheel die' if count == 1 else 'two wheel dice'}"


def turn(game: Game, played: events.Played, who: str | None = None) -> str:
    did = moves(played.moves)
    if played.number in game.timeouts:
        did = f"{did}, then ran out of time" if did else "ran out of time"
    did = did or ("had no legal move, and passed" if played.forced else "passed")
    return f"{who or name(game, played.seat)} {did}."


def objective(card: Objective) -> str:
    return f"**{card.name}**: {card.text}"


def tool(card: ToolOnTable, solo: bool) -> str:
    color = card.tool.color
    price = f"a {SQUARES[color]} {color.word} die" if solo else counted(card.cost, "token")
    return f"**{card.tool.name}** ({'used up' if solo and card.used else price}): {card.tool.text}"


def cards(view: PublicView, brief: bool = False) -> str:
    """`brief` drops the objectives' names, so that a phone shows the picture and the buttons at once."""
    objectives = [f"🎯 {card.text if brief else objective(card)}" for card in view.objectives]
    return "\n".join(objectives + [f"🛠️ {tool(card, view.setup.solo)}" for card in view.tools])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
