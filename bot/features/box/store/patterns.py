"""Home-made patterns, in their authors' workshops and in servers' collections."""

from typing import NamedTuple

from bot.store.database import Connection, fetch_one
from rules.patterns import Pattern


class Design(NamedTuple):
    id: int
    guild_id: int | None  # This is None in its author's own workshop.
    author: int | None  # This is None once they are forgotten.
    accepted: bool
    name: str
    rows: str
    tokens: int | None  # This is None if the author leaves them to the suggestion.
    suggested: int | None  # This is None until it is rated.

    @property
    def pattern(self) -> Pattern:
        """Return the pattern to play. Its tokens are 0 until its author or a rating gives it some."""
        return Pattern.parse(self.name, self.tokens or self.suggested or 0, self.rows, self.id)


_COLUMNS = ", ".join(Design._fields)


async def load(db: Connection, design_id: int) -> Design | None:
    return next(iter(await _where(db, "id = ?", design_id)), None)


async def in_workshop(db: Connection, author: int) -> list[Design]:
    return await _where(db, "author = ? AND guild_id IS NULL", author)


async def in_server(db: Connection, guild_id: int) -> list[Design]:
    """Return what the server has accepted, and what it is offered."""
    return await _where(db, "guild_id = ?", guild_id)


async def save(db: Connection, design: Design) -> Design:
    """Store a design, under a new id if its own is 0."""
    sql = f"INSERT OR REPLACE INTO patterns ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id"
    (design_id,) = await fetch_one(db, sql, design.id or None, *design[1:])
    return design._replace(id=design_id)


async def keep_suggestion(db: Connection, design: Design, tokens: int) -> None:
    """Store a suggestion, unless the design's cells have changed since it was rated."""
    sql = "UPDATE patterns SET suggested = ? WHERE id = ? AND rows = ?"
    await db.execute_fetchall(sql, (tokens, design.id, design.rows))


async def delete(db: Connection, design_id: int) -> None:
    """Delete a design. A server's keeps its author, so that forgetting them reaches its copies in games."""
    await db.keyed("DELETE FROM patterns WHERE id = ? AND (guild_id IS NULL OR author IS NULL)", design_id)
    await db.keyed(
        "UPDATE patterns SET removed = 1, accepted = 0, name = '', rows = '' WHERE id = ?", design_id
    )


async def ever_offered(db: Connection, author: int) -> dict[int, list[int]]:
    """Return, by server, the numbers of the author's patterns that others can have copies of."""
    found: dict[int, list[int]] = {}
    sql = "SELECT guild_id, id FROM patterns WHERE author = ? AND guild_id IS NOT NULL"
    for guild_id, number in await db.execute_fetchall(sql, (author,)):
        found.setdefault(guild_id, []).append(number)
    return found


async def forget_user(db: Connection, user_id: int) -> None:
    """Delete a user's designs. An accepted one stays without its name, which may well name its author."""
    await db.execute_fetchall("DELETE FROM patterns WHERE author = ? AND NOT accepted", (user_id,))
    await db.execute_fetchall("UPDATE patterns SET author = NULL, name = '' WHERE author = ?", (user_id,))


async def _where(db: Connection, condition: str, value: int) -> list[Design]:
    sql = f"SELECT {_COLUMNS} FROM patterns WHERE {condition} AND NOT removed ORDER BY id"
    return [Design(*row) for row in await db.execute_fetchall(sql, (value,))]
