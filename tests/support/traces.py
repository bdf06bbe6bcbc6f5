"""Leaving traces of a user or a server in the database, and finding them."""

import sqlite3
import zlib
from contextlib import closing, suppress

from bot.features.box.model import TableChoice
from bot.features.box.service import choice, collection, workshop
from bot.service.table import Actor
from rules.pattern_reading import Entry

# Any table that isn't listed here must be filled by a test of forgetting or of removal, and then erased.
NO_IDS = {
    "frames": "states of play, which know seats only",
    "packed_frames": "the same, compressed",
    "journal": "times, by seat; it goes with its game, and a forgotten seat's entries at once",
    "reviews": "verdicts, which know seats only; each goes with its game",
    "review_drafts": "the same, while a review is under way",
    "installation": "the bot's own values",
    "daily_pars": "a computer's score for each day",
    "daily_spent": "keyed hashes, until the day ends",
    "forgotten": "keyed hashes and times",
    "sqlite_sequence": "row counters",
    "outages": "times",
}
NO_USER = NO_IDS | {
    "servers": "a server's settings",
    "daily_channels": "a server's setting",
    "daily_podiums": "a server and a day",
    "stale_skills": "a server and a result",
    "queues": "a channel and a kind of table",
    "table_roles": "a server's setting",
    "event_settings": "a server's settings",
    "import_answers": "a server's answers, under digests of headers",
    "log_channels": "a server's setting",
    "outbox": "subjects and slots; those that hold an id are withdrawn",
    "fallbacks": "a server's settings",
    "self_tests": "a server's findings, which name nobody",
    "table_defaults": "a server's settings, in which a pattern has no name",
}
NO_SERVER = NO_IDS | {
    "players": "a game and a user; it goes with its game",
    "preferences": "a user's own, in every server",
    "solo_bests": "a user's own, wherever they played",
    "daily_attempts": "a user's own, wherever they played",
    "practice_levels": "a user's own",
    "accuracies": "a game and a user; it goes with its game",
    "campaign_records": "a user's own, wherever they played",
    "campaign_shares": "a user's own",
    "absences": "a user's own",
    "wishes": "a user's own",
    "avoided": "a user's own",
    "walkouts": "a user's own",
    "event_people": "an event and a user; it goes with its event",
    "seekers": "a queue and a user; it goes with its queue",
}


def readable(value):
    with suppress(zlib.error, TypeError):
        value = zlib.decompress(value)
    return repr(value)


def dump(world):
    """Every table in the schema as text, so that an id is found inside JSON or a slot too."""
    with closing(sqlite3.connect(world.settings.database)) as db:
        db.text_factory = bytes
        tables = [
            name.decode() for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        return {
            table: " ".join(readable(value) for row in db.execute(f"SELECT * FROM {table}") for value in row)
            for table in tables
        }


def tables_with(world, *traces):
    return {table for table, rows in dump(world).items() if any(str(trace) in rows for trace in traces)}


def tables_without(world, *traces):
    return dump(world).keys() - tables_with(world, *traces)


def traces_of(person):
    return person.id, person.user.name, "Zelda", b"Zelda".hex(), person.user.dm_channel.id


async def fall_out(world, person, name):
    """Have a moderator bar them, with the log's entry still unsent, and Ben avoid them."""
    guild, user = world.guild.id, person.id
    await world.sql("INSERT INTO bars VALUES (1, ?, ?, x'00', ?, 0, NULL, '')", guild, user, name)
    await world.sql("INSERT INTO log_channels VALUES (?, 1)", guild)
    await world.sql("INSERT INTO log_entries VALUES (1, ?, 1, 1, ?, '', 0, '', 0, 0, 0, 0, '')", guild, user)
    await world.sql("INSERT INTO avoided VALUES (1, ?, ?, x'00', ?, '')", world.ben.id, user, name)
    await world.sql("INSERT INTO walkouts VALUES (?, x'00', ?)", user, world.now)


async def give_all_a_pattern(world, author, name):
    """Make one, add it to the server, and have new lobbies give it to everyone. Returns the server's copy."""
    entry = Entry(name, 0, rows="R.B.Y 4P3G2 .1.5. ..6..", tokens=4)
    own = await workshop.add(world.service, author.id, [entry])
    await collection.offer(world.service, Actor(world.guild.id, author.id, moderator=True), own)
    (pattern,) = await world.service.query(collection.accepted, world.guild.id)
    await choice.set_defaults(world.service, world.guild.id, TableChoice(same_pattern=True, pattern=pattern))
    return pattern


async def forget(world, person):
    question = await world.slash(person, "forget")
    assert "erased" in (await world.tap(person, question, "Erase me")).content
