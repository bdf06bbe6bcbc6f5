"""A window being scored: its cards, and its text as it was last typed."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from bot.errors import Command, Refusal, User
from bot.features.tabletop import store
from bot.features.tabletop.service import retention
from bot.features.tabletop.store import Content
from bot.service.core import Service
from rules import naming
from rules.language import _
from rules.mistakes import Inspection, inspect
from rules.objectives import OBJECTIVES, PUBLIC_OBJECTIVES
from rules.patterns import BLANK, PATTERNS
from rules.reading import MOST_BYTES, read_window


class TypedWindow(Struct):
    owner: int
    public: tuple[str, ...]
    private: str
    tokens: int
    pattern: str = ""
    text: str = ""
    id: int = 0
    entry: tuple[int, int] | None = None  # the one sheet that it is in, and its player's key there
    entered: int | None = None  # the total that it last put there
    shared: str | None = None  # the text, as it was when it was last shared

    def inspect(self) -> Inspection:
        """Raises `Malformed` if the text is not a window."""
        window = read_window(self.text, PATTERNS.get(self.pattern, BLANK))
        return inspect(
            window, [OBJECTIVES[card] for card in self.public], OBJECTIVES[self.private], self.tokens
        )


async def start(
    service: Service,
    guild_id: int | None,
    user_id: int,
    public: Sequence[str],
    private: str,
    tokens: int,
    pattern: str | None,
) -> TypedWindow:
    """Raises `Malformed` for an unknown card. The public ones are sorted, so a table's windows line up."""
    cards = sorted(naming.public_objectives(public), key=PUBLIC_OBJECTIVES.index)
    typed = TypedWindow(user_id, tuple(card.id for card in cards), naming.PRIVATE.find(private).id, tokens)
    typed.pattern = naming.PATTERN.find(pattern).name if pattern else ""
    async with service.transaction() as db:
        typed.id = await retention.keep(db, Content.WINDOW, guild_id, user_id, service.now(), typed)
    return typed


async def load(service: Service, guild_id: int | None, user_id: int, window_id: int) -> TypedWindow:
    async with service.reading() as db:
        row = await store.load(db, guild_id, window_id)
    if row is None or row.content != Content.WINDOW:
        message = _("I keep a window for {days} days, and that one is gone. Use {score} again.")
        raise Refusal(message, days=retention.KEPT_DAYS, score=Command("score"))
    typed = msgspec.structs.replace(msgspec.json.decode(row.record, type=TypedWindow), id=window_id)
    if typed.owner != user_id:
        message = _("That window is {owner}'s. Score your own with {score}.")
        raise Refusal(message, owner=User(typed.owner), score=Command("score"))
    return typed


async def save(service: Service, typed: TypedWindow) -> None:
    async with service.transaction() as db:
        await store.update(db, typed.id, retention.encode(typed))


async def write(
    service: Service, guild_id: int | None, user_id: int, window_id: int, text: str
) -> TypedWindow:
    """The text is kept whether or not it can be read, so that Fix it can bring it back."""
    typed = await load(service, guild_id, user_id, window_id)
    typed.text = text[: MOST_BYTES + 1]
    async with service.transaction() as db:
        await store.update(db, typed.id, retention.encode(typed), service.now())
    return typed
