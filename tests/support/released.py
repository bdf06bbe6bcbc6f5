"""The server in which release 1.0.0 wrote its frozen database, with the ids that the file holds."""

import shutil
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import discord
from simcord.backend.serializers import user_payload

from rules import fallback
from tests.support.world import World

FROZEN = Path(__file__).parents[1] / "frozen"
STOPPED_AT = 1_800_014_400.0  # 15 January 2027, at noon

GUILD, CHANNEL = 100000000000000000, 100000000000000003
ANA, BEN, CY = 100000000000000100, 100000000000000200, 100000000000000300
DMS = {ANA: 1456074443980800017, BEN: 1456074443980800020, CY: 1456074443980800023}
THREAD = 1456074450326782001  # of game 5

# The messages that still stood: where, and which.
STANDING = {
    "lobby 5": (CHANNEL, THREAD),
    "opening 5": (THREAD, 1456074450326782005),
    "Ben's secrets 5": (DMS[BEN], 1456074450326782008),
    "Ana's secrets 5": (DMS[ANA], 1456074450330976256),
    "turn 5 before": (THREAD, 1456074450335170500),  # its id is no longer stored
    "turn 5": (THREAD, 1456074450335170576),
    "lobby 6": (CHANNEL, 1456074450335170579),
    "draft 3": (CHANNEL, 1456074450326781988),
}
OLD_TEXT = "As release 1.0.0 left it."


def copy_of(name, folder):
    return Path(shutil.copyfile(FROZEN / name, folder / name))


async def rows(service, query):
    async with service.reading() as db:
        return [tuple(row) for row in await db.execute_fetchall(query)]


async def finish(service, game):
    async with service.changing(game.id) as change:
        while change.game.waiting:
            change.play_through(change.game.waiting[0], fallback.simple_move)
    return change.game


class ReleasedWorld(World):
    def populate(self):
        backend = self.env.backend
        backend.advance_clock(86400)  # so that no new id is one of the stored ones
        self.guild = self.env.create_guild(id=GUILD)
        with self._next_id(CHANNEL):
            self.channel = self.guild.create_text_channel("games")
        for name, user_id in (("Ana", ANA), ("Ben", BEN), ("Cy", CY)):
            with self._next_id(user_id):
                self.member(name)
            with self._next_id(DMS[user_id]):
                backend.get_dm_channel(user_id)
        self.ana, self.ben, self.cy = self.people
        self.old = {}
        for name, (channel_id, message_id) in STANDING.items():
            with self._next_id(message_id):
                self.old[name] = self.old_message(channel_id)
            if message_id == THREAD:
                backend.create_thread(CHANNEL, "game 5", backend.bot_user.id, message_id=THREAD)

    def old_message(self, channel_id=CHANNEL, **details):
        backend = self.env.backend
        return backend.create_message(channel_id, backend.bot_user.id, OLD_TEXT, **details)

    def old_panel(self, person):
        """A message that only this person sees."""
        private = discord.MessageFlags(ephemeral=True).value
        answering = {"id": "1", "type": 3, "user": user_payload(self.env.backend.get_user(person.id))}
        return self.old_message(flags=private, interaction_metadata=answering)

    def _next_id(self, wanted):
        backend, waiting = self.env.backend, [wanted]
        fresh = backend.snowflake
        return patch.object(backend, "snowflake", lambda: waiting.pop() if waiting else fresh())


@asynccontextmanager
async def upgraded(database):
    """The server is there before the bot starts on the file, as it would be after an upgrade."""
    async with ReleasedWorld(database.with_name("empty.db")) as world:
        world.settings, world.now = replace(world.settings, database=database), STOPPED_AT
        await world.restart()
        yield world
