"""A window being scored: its cards, and the text as it was last typed."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from bot.errors import Refusal
from bot.service.core import Service
from bot.service.drafts import KEPT_DAYS, encode, store
from bot.store import drafts
from bot.store.drafts import Kind
from rules import naming
from rules.mistakes import Inspection, inspect
from rules.objectives import OBJECTIVES, PUBLIC_OBJECTIVES
from rules.patterns import BLANK, PATTERNS
from rules.reading import MOST_BYTES, read_window


class Sheet(Struct):
    owner: int
    public: tuple[str, ...]
    private: str
    tokens: int
    pattern: str = ""
    text: str = ""
    id: int = 0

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
) -> Sheet:
    """Raises `Malformed` for an unknown card. The public ones are sorted, so a table's windows line up."""
    cards = sorted(naming.public_objectives(public), key=PUBLIC_OBJECTIVES.index)
    sheet = Sheet(user_id, tuple(card.id for card in cards), naming.PRIVATE.find(private).id, tokens)
    sheet.pattern = naming.PATTERN.find(pattern).name if pattern else ""
    async with service.transaction() as db:
        sheet.id = await store(db, Kind.WINDOW, guild_id, user_id, service.now(), sheet)
    return sheet


async def load(service: Service, guild_id: int | None, user_id: int, sheet_id: int) -> Sheet:
    async with service.reading() as db:
        record = await drafts.load(db, Kind.WINDOW, guild_id, sheet_id)
    if record is None:
        raise Refusal(
            f"I keep a window for {KEPT_DAYS} days, and that one is gone. Use `/sagrada score` again."
        )
    sheet = msgspec.structs.replace(msgspec.json.decode(record, type=Sheet), id=sheet_id)
    if sheet.owner != user_id:
        raise Refusal(f"That window is <@{sheet.owner}>'s. Score your own with `/sagrada score`.")
    return sheet


async def write(service: Service, guild_id: int | None, user_id: int, sheet_id: int, text: str) -> Sheet:
    """The text is kept whether or not it can be read, so that Fix it can bring it back."""
    sheet = await load(service, guild_id, user_id, sheet_id)
    sheet.text = text[: MOST_BYTES + 1]
    async with service.transaction() as db:
        await drafts.update(db, sheet.id, encode(sheet), service.now())
    return sheet
