"""Finished games. Their parts, windows and petitions are JSON, so a released field stays as it is."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.store.database import Connection, fetch_column, fetch_one
from rules.patterns import Pattern
from rules.window import Window

_DAY_SECONDS = 24 * 60 * 60
_COLUMNS = (
    "guild_id, played_at, online, rated, game_id, recorder, revision, channel_id, seated, mode, import_id, "
    "rated_once_linked, imported_as, renumbered"
)
_IN_SIGHT = """(coalesce(channel_id, 0) NOT IN (SELECT value FROM json_each(:hidden))
                OR EXISTS (SELECT 1 FROM finishers WHERE result_id = id AND user_id = :reader))"""


class Reader(NamedTuple):
    """They see no game of a channel that is hidden from them, unless they played in it."""

    user_id: int = 0
    hidden_channels: Sequence[int] = ()

    def sees(self, result: "GameResult") -> bool:
        return self.user_id in result.members or result.channel_id not in self.hidden_channels


class Petition(Struct, frozen=True):
    """The recorder's request to undo a confirmation."""

    to_delete: bool  # or else to correct the result
    agreed: tuple[int, ...] = ()


class Billing(Struct, frozen=True):
    """The event that a game was part of."""

    kind: str  # of the event's subject, which is woken whenever the result changes
    event_id: int
    name: str
    round: int  # this and the table count from 1
    table: int
    may_be_rated: bool = True


class Parts(Struct, frozen=True, omit_defaults=True):
    """What is known of a total."""

    public: tuple[int, ...] = ()  # one figure, or one for each card
    private: int | None = None
    tokens: int | None = None
    empty: int | None = None  # cells, not points
    cut_short: bool = False  # by a resignation, so the total means nothing

    @property
    def total(self) -> int | None:
        if not self.public or self.private is None or self.tokens is None or self.empty is None:
            return None
        return sum(self.public) + self.private + self.tokens - self.empty


class StoredWindow(Struct, frozen=True):
    """A finished window, with its pattern copied in, and the ids of the cards that scored it."""

    dice: str
    pattern: str
    printed: str
    public: tuple[str, ...]
    private: str

    @staticmethod
    def of(window: Window, public: Sequence[str], private: str) -> "StoredWindow":
        return StoredWindow(
            " ".join(str(window).split()), window.pattern.name, window.pattern.rows, (*public,), private
        )

    @property
    def restored(self) -> Window:
        return Window.parse(self.dice, Pattern.parse(self.pattern, 0, self.printed))


class Finisher(Struct, frozen=True):
    user_id: int | None  # None: a guest or a computer; negative: stands in for someone forgotten
    name: str
    username: str
    place: int  # from 1; shared in a tie
    walked_out: bool
    total: int
    parts: Parts = Parts()
    window: StoredWindow | None = None


class GameResult(Struct, kw_only=True):
    id: int = 0
    guild_id: int
    played_at: float
    online: bool
    rated: bool = False
    game_id: int | None = None
    recorder: int | None = None
    revision: int = 0
    channel_id: int | None = None  # of an online game
    seated: bool = False  # whether a recorded game's finishers are in seat order, from the one who started
    mode: str | None = None  # of a game that used the companion
    import_id: int | None = None
    rated_once_linked: bool = False  # of an import, while fewer than two of its names are members
    imported_as: str | None = None  # its `likeness` in its file, if a correction has changed that
    renumbered: int | None = None  # if release 1.0.0 gave its id to a game too
    billing: Billing | None = None
    petition: Petition | None = None  # a correction or a confirmation drops it
    finishers: list[Finisher]  # by seat

    @property
    def number(self) -> int:
        """The one that players see: an online game keeps its own."""
        return self.game_id or self.renumbered or self.id

    @property
    def likeness(self) -> str:
        return likeness(self.played_at, [one.total for one in self.finishers])

    @property
    def members(self) -> dict[int, Finisher]:
        return {one.user_id: one for one in self.finishers if one.user_id is not None}

    @property
    def confirmers(self) -> list[int]:
        """Whose word would make it count for rating."""
        return [] if self.online or self.rated or self.friendly or len(self.members) < 2 else self.other_side

    @property
    def friendly(self) -> bool:
        """Whether its players can't have it rated: that is for its event, or for whoever imported it."""
        return bool(self.import_id or (self.billing and not self.billing.may_be_rated))

    @property
    def other_side(self) -> list[int]:
        """The members who played and didn't record it."""
        return [user_id for user_id in self.members if user_id > 0 and user_id != self.recorder]


def likeness(played_at: float, totals: Sequence[int]) -> str:
    """Names change, so a play is known by its UTC day and its totals."""
    return " ".join(map(str, [int(played_at // _DAY_SECONDS), *sorted(totals)]))


async def insert(db: Connection, result: GameResult) -> int:
    """Under its own id if it has one, so a correction keeps its place in history."""
    if not (result.id or result.game_id):
        result.id = await _take_number(db)
    values = [getattr(result, column) for column in _COLUMNS.split(", ")] + [_json(result.billing)]
    sql = f"INSERT INTO results (id, {_COLUMNS}, billing) VALUES (?{', ?' * len(values)}) RETURNING id"
    ((result_id,),) = await db.keyed(sql, result.id or None, *values)
    rows = [
        (
            result_id,
            seat,
            result.guild_id,
            *msgspec.structs.astuple(one)[:-2],
            _json(one.parts),
            _json(one.window),
        )
        for seat, one in enumerate(result.finishers)
    ]
    for row in rows:
        await db.keyed("INSERT INTO finishers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
    return int(result_id)


async def _take_number(db: Connection) -> int:
    """One that no game has, or will have, as the history lists both."""
    sql = "SELECT 1 + coalesce(max(seq), 0) FROM sqlite_sequence WHERE name IN ('games', 'results')"
    ((number,),) = await db.keyed(sql)
    await db.keyed("DELETE FROM sqlite_sequence WHERE name = 'games'")
    await db.keyed("INSERT INTO sqlite_sequence VALUES ('games', ?)", number)
    return int(number)


async def delete(db: Connection, result_id: int) -> None:
    await db.keyed("DELETE FROM results WHERE id = ?", result_id)


async def load(db: Connection, guild_id: int, result_ids: Sequence[int]) -> list[GameResult]:
    """In the order asked for. Another server's are left out."""
    wanted = json.dumps(list(result_ids))
    sql = f"""SELECT id, {_COLUMNS}, billing, petition
              FROM (SELECT value FROM json_each(?)) CROSS JOIN results ON id = value WHERE guild_id = ?"""
    heads = await db.execute_fetchall(sql, (wanted, guild_id))
    found = {}
    for id_, *values, billing, petition in heads:
        named = dict(zip(_COLUMNS.split(", "), values, strict=True))
        result = found[id_] = msgspec.convert(named | {"id": id_, "finishers": []}, GameResult, strict=False)
        result.billing = billing and msgspec.json.decode(billing, type=Billing)
        result.petition = petition and msgspec.json.decode(petition, type=Petition)
    sql = """SELECT result_id, user_id, name, username, place, walked_out, total, parts, glass FROM finishers
             WHERE result_id IN (SELECT value FROM json_each(?)) ORDER BY result_id, seat"""
    rows = await db.execute_fetchall(sql, (json.dumps(list(found)),))
    for id_, user_id, name, username, place, walked_out, total, parts, window in rows:
        details = (
            msgspec.json.decode(parts, type=Parts),
            window and msgspec.json.decode(window, type=StoredWindow),
        )
        found[id_].finishers.append(
            Finisher(user_id, name, username, place, bool(walked_out), total, *details)
        )
    return [found[id_] for id_ in result_ids if id_ in found]


async def of_game(db: Connection, game_id: int) -> list[int]:
    return await fetch_column(db, "SELECT id FROM results WHERE game_id = ?", game_id)


async def of_event(db: Connection, event_id: int) -> list[int]:
    sql = "SELECT id FROM results WHERE billing IS NOT NULL AND json_extract(billing, '$.event_id') = ?"
    return sorted(await fetch_column(db, sql, event_id))


async def bill(db: Connection, game_id: int, billing: Billing) -> None:
    await db.execute_fetchall("UPDATE results SET billing = ? WHERE game_id = ?", (_json(billing), game_id))


async def after(
    db: Connection, guild_id: int, result_id: int, limit: int, user_id: int | None = None
) -> list[int]:
    """The server's, or one member's."""
    if user_id:
        sql = """SELECT result_id FROM finishers
                 WHERE user_id = ? AND guild_id = ? AND result_id > ? ORDER BY 1 LIMIT ?"""
        return await fetch_column(db, sql, user_id, guild_id, result_id, limit)
    sql = "SELECT id FROM results WHERE guild_id = ? AND id > ? ORDER BY id LIMIT ?"
    return await fetch_column(db, sql, guild_id, result_id, limit)


async def latest(
    db: Connection, guild_id: int, user_id: int | None, reader: Reader, skip: int, limit: int
) -> list[int]:
    """Newest first: the server's, or one member's."""
    source, values = _listed(guild_id, user_id, reader)
    sql = f"SELECT id {source} ORDER BY played_at DESC, id DESC LIMIT :limit OFFSET :skip"
    return [row[0] for row in await db.execute_fetchall(sql, values | {"limit": limit, "skip": skip})]


async def count(db: Connection, guild_id: int, user_id: int | None, reader: Reader) -> int:
    source, values = _listed(guild_id, user_id, reader)
    ((found,),) = await db.execute_fetchall(f"SELECT count(*) {source}", values)
    return int(found)


def _listed(guild_id: int, user_id: int | None, reader: Reader) -> tuple[str, dict[str, object]]:
    """A query from FROM on, and its values."""
    hidden = json.dumps(list(reader.hidden_channels))
    values: dict[str, object] = {
        "guild": guild_id,
        "user": user_id,
        "reader": reader.user_id,
        "hidden": hidden,
    }
    source = "FROM results WHERE guild_id = :guild"
    if user_id:
        own = "SELECT result_id FROM finishers WHERE user_id = :user AND guild_id = :guild"
        source = f"FROM ({own}) CROSS JOIN results ON id = result_id WHERE true"
    return f"{source} AND {_IN_SIGHT}" if reader.hidden_channels else source, values


async def set_petition(db: Connection, result_id: int, petition: Petition | None) -> None:
    await db.execute_fetchall("UPDATE results SET petition = ? WHERE id = ?", (_json(petition), result_id))


async def fingerprint(db: Connection, guild_id: int) -> tuple[object, ...]:
    """It changes when a result is entered, corrected, confirmed or deleted."""
    sql = "SELECT count(*), max(id), total(revision), total(rated * id) FROM results WHERE guild_id = ?"
    return tuple(await fetch_one(db, sql, guild_id))


async def best(db: Connection, guild_id: int, user_id: int, with_window: bool) -> int | None:
    """The result with the member's highest total, among those with a window or those without."""
    sql = """SELECT result_id FROM finishers
             WHERE user_id = ? AND guild_id = ? AND (glass IS NOT NULL) = ? AND NOT walked_out
             AND json_extract(parts, '$.cut_short') IS NULL ORDER BY total DESC LIMIT 1"""
    return next(iter(await fetch_column(db, sql, user_id, guild_id, with_window)), None)


async def latest_name(db: Connection, guild_id: int, user_id: int) -> tuple[str, str]:
    sql = """SELECT name, username FROM finishers WHERE user_id = ? AND guild_id = ?
             ORDER BY result_id DESC LIMIT 1"""
    name, username = await fetch_one(db, sql, user_id, guild_id)
    return name, username


async def rename(db: Connection, guild_id: int, user_id: int, name: str, username: str) -> bool:
    """Whether that changed anything."""
    sql = """UPDATE finishers SET name = ?1, username = ?2
             WHERE user_id = ?3 AND guild_id = ?4 AND (name, username) != (?1, ?2) RETURNING 1"""
    return bool(await db.execute_fetchall(sql, (name, username, user_id, guild_id)))


async def disguise(db: Connection, guild_id: int, user_id: int, stand_in: int, name: str) -> list[int]:
    """Returns the results that this changed."""
    sql = """UPDATE results SET petition = NULL WHERE petition IS NOT NULL
             AND id IN (SELECT result_id FROM finishers WHERE user_id = ? AND guild_id = ?)"""
    await db.execute_fetchall(sql, (user_id, guild_id))
    sql = """UPDATE finishers SET user_id = ?, name = ?, username = '' WHERE user_id = ? AND guild_id = ?
             RETURNING result_id"""
    return await fetch_column(db, sql, stand_in, name, user_id, guild_id)


async def drop_recorder(db: Connection, user_id: int) -> list[tuple[int, int]]:
    """Returns the server and the id of each result that this changed."""
    sql = "UPDATE results SET recorder = NULL, petition = NULL WHERE recorder = ? RETURNING guild_id, id"
    return [(row[0], row[1]) for row in await db.execute_fetchall(sql, (user_id,))]


async def forget_server(db: Connection, guild_id: int) -> None:
    for table in ("results", "skills", "stale_skills", "standings", "rivalries", "monthly_records", "titles"):
        await db.execute_fetchall(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


def _json(value: Struct | None) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()
