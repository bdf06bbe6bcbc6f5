"""A simulated server, and the moves of people who use the bot in it.

The bot is the one that a host runs, but for these shortcuts. tests/bot/test_as_on_a_host.py takes none.

- Its drawing and computer processes are shared with other tests, because each takes a second to start.
- Its limits on taps and requests are lifted, because a test taps far faster than a person can.
- Its database is a copy of an empty one, because making the tables is a third of a short test.
- Its commits don't wait for the disk, because no test cuts the power.
- Its dice are uploaded already, because most starts find them so.
"""

import logging
import random
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.builders import ChannelHandle
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.client import SagradaBot
from bot.computer.worker import ComputerWorker
from bot.drawing import Studio
from bot.service import clocks, game_rows, preferences
from bot.settings import Settings
from bot.store.schema import migrate
from bot.ui.dice_faces import ART
from rules import fallback
from rules.chance import SeededChance
from tests.support.worker import sharing_processes

simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001  # or each action idles for 50 ms

START = 1_800_000_000.0


def controls(message):
    return [control for control in walk_components(message.components) if control.get("custom_id")]


def labels(message, enabled=True):
    return [c["label"] for c in controls(message) if "label" in c and bool(c.get("disabled")) != enabled]


def ids(message, part=""):
    """The ids of the enabled controls that hold this text."""
    return [c["custom_id"] for c in controls(message) if part in c["custom_id"] and not c.get("disabled")]


def links(message):
    return [control["url"] for control in walk_components(message.components) if control.get("url")]


def text(message):
    """All that a message says, boxed text included."""
    boxed = [(e if isinstance(e, dict) else e.to_dict()).get("description", "") for e in message.embeds]
    return "\n".join([message.content, *boxed])


def spoken(message):
    """Its text, with each die's emoji as it reads aloud: [red 2]."""
    return re.sub(r"<:([a-z]+)_([1-6])_v\d+:\d+>", r"[\1 \2]", text(message))


def is_silent(message):
    """Whether it rings nobody's phone."""
    return not message.ping_user_ids or discord.MessageFlags._from_value(message.flags).suppress_notifications


def errors_in(caplog):
    """What the test logged as an error. For a fixture, afterwards."""
    return [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@cache
def _new_database():
    with TemporaryDirectory() as folder:
        migrate(path := Path(folder, "games.db"))
        return path.read_bytes()


class World:
    """Messages are simcord's stored ones, so they always show their latest edit."""

    def __init__(self, database, seed=1, emojis=True, **settings):
        """With `emojis`, an earlier start has uploaded the dice's faces."""
        self.settings = Settings(
            **{"database": database, "taps_per_second": 10_000, "requests_per_second": 10_000} | settings
        )
        self.now, self.seed, self.rng = START, seed, random.Random(seed)
        self.emojis, self.errors_expected = emojis, False

    async def __aenter__(self):
        if not self.settings.database.exists():
            self.settings.database.write_bytes(_new_database())
        await self.boot()
        await self.service.database._connection.keyed("PRAGMA synchronous = OFF")
        return self

    async def boot(self):
        self.env = simcord.Env(self._bot(), settle_timeout=60)
        for name in ART if self.emojis else ():
            self.env.backend.create_application_emoji(name)
        await self.env.start()
        self.people = []
        self.populate()
        await self._find_faces()

    async def _find_faces(self):
        """As the bot's first poll does, without the rest of that poll."""
        if self.emojis:
            with self.env._bot_scope():
                await self.bot.app.painter.upload_faces(self.bot)
        await self.env.settle()

    def populate(self):
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.ana, self.ben, self.cy = (self.member(name) for name in ("Ana", "Ben", "Cy"))

    async def __aexit__(self, *_):
        await self.env.shutdown()
        await self.bot.close()

    def studio(self):
        return sharing_processes(Studio())

    def computer(self):
        return sharing_processes(ComputerWorker())

    def _bot(self):
        chance = SeededChance(self.seed)
        self.bot = SagradaBot(
            self.settings,
            now=lambda: self.now,
            chance=chance,
            computer=self.computer(),
            studio=self.studio(),
            shard_count=1,
        )
        return self.bot

    @property
    def service(self):
        return self.bot.app.service

    def member(self, name, guild=None, **details):
        user = self.env.create_user(f"user{len(self.people)}")
        self.people.append((guild or self.guild).add_member(user, nick=name, **details))
        return self.people[-1]

    def moderator(self, name="Mod"):
        role = self.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        return self.member(name, roles=[role])

    async def restart(self, down_for=0):
        await self.service.uptime._save(self.now, outage=0)
        await self.bot._cleanup.aclose()
        game_rows._STATES.clear()  # as a new process would read them from the file
        self.now += down_for
        await self.env.restart_bot(self._bot())
        await self.wait(0)

    async def wait(self, seconds):
        """Let time pass with the bot up, and let its loop have a look."""
        self.now += seconds
        self.service.uptime.alive_at = self.now
        await self.env.advance_time(1)
        await self.env.settle()  # what the loop began may have paused for the rate limit

    # Looking

    def messages(self):
        return sorted((m for c in self.env.backend.messages.values() for m in c.values()), key=lambda m: m.id)

    def _in_dm(self, message):
        return self.env.backend.get_channel(message.channel_id).guild_id is None

    def public(self):
        return [m for m in self.messages() if not m.is_ephemeral and not self._in_dm(m)]

    def dms(self, person):
        return [m for m in self.messages() if m.channel_id == person.user.dm_channel.id]

    def private(self, person):
        return [m for m in self.messages() if m.is_ephemeral and m.visible_to(person.id)]

    def latest(self, part):
        """The newest public message with a button whose id holds this text."""
        return next((m for m in reversed(self.public()) if ids(m, part)), None)

    def saying(self, words):
        return [m for m in self.public() if words in spoken(m)]

    def turn_message(self, game_id=1):
        return self.latest(f"pass:{game_id}:")

    def mover(self, game_id=1):
        called = int(re.match(r"<@(\d+)>", self.turn_message(game_id).content)[1])
        return next(person for person in self.people if person.id == called)

    async def game(self, game_id=1):
        return await self.service.load(game_id)

    async def sql(self, statement, *values):
        async with self.service.transaction() as db:
            return [tuple(row) for row in await db.execute_fetchall(statement, values)]

    async def room(self, game_id=1):
        room = self.env.backend.get_channel((await self.game(game_id)).room_id)
        return ChannelHandle(self.env, self.guild, room)

    # Doing

    def handle(self, message):
        return ResponseMessage(self.env, message)

    def _answer(self, result):
        assert result.acknowledged
        answer = result.followups[-1] if result.followups else result.response
        return answer and self.env.backend.messages[answer.channel_id].get(answer.id)

    async def slash(self, person, command, channel=None, group="sagrada", **options):
        """Returns the answer."""
        return self._answer(await person.slash(channel or self.channel, f"{group} {command}", **options))

    async def tap(self, person, message, label=None, custom_id=None):
        """Returns the answer: a new message, or the tapped one if that was edited."""
        actor = person.user if self._in_dm(message) else person
        return self._answer(await actor.click(self.handle(message), label=label, custom_id=custom_id))

    async def press(self, person, message, *parts):
        """Tap by a part of the id, and then on each answer in turn. Returns the last answer."""
        for part in parts:
            message = await self.tap(person, message, custom_id=ids(message, part)[0])
        return message

    async def pick(self, person, message, part, *values):
        actor = person.user if self._in_dm(message) else person
        menu = ids(message, part)[0]
        return self._answer(await actor.select(self.handle(message), values, custom_id=menu))

    async def send_id(self, person, message, custom_id):
        """A tap from a client that still shows a button, or a panel, which is gone."""
        self.env.backend.messages[message.channel_id].setdefault(message.id, message)
        shown = message.components
        message.components = forged = [
            {"type": 1, "components": [{"type": 2, "style": 2, "label": "old", "custom_id": custom_id}]}
        ]
        answer = await self.tap(person, message, "old")
        if message.components is forged:
            message.components = shown
        return answer

    async def prefer(self, person, **switches):
        await preferences.change(self.service, person.id, **switches)

    async def lobby(self, *people, **options):
        host, *guests = people or (self.ana, self.ben)
        card = await self.slash(host, "new", **options)
        for guest in guests:
            await self.tap(guest, card, "Join")
        return card

    async def start(self, *people, patterns_chosen=True, **options):
        """A game that its first person starts. Returns its id."""
        people = people or (self.ana, self.ben)
        card = await self.lobby(*people, **{"starting_player": people[0]} | options)
        game_id = int(ids(card, "start:")[0].split(":")[1])
        await self.tap(people[0], card, "Start")
        opening = self.latest(f"me:{game_id}:")
        for person in people if patterns_chosen else ():
            choice = await self.tap(person, opening, "Choose your pattern")
            await self.tap(person, choice, custom_id=ids(choice, "pattern:")[0])
        return game_id

    @asynccontextmanager
    async def changing(self, game_id=1):
        """A change that no tap makes. Its messages are out when this ends."""
        async with self.service.changing(game_id) as change:
            yield change
        await self.env.settle()

    async def rig(self, change, game_id=1, **fields):
        """Alter the state of play, and show the table again."""
        async with self.changing(game_id) as changing:
            changing.game.state = replace(change(changing.game.state), **fields)
            changing.game.posting += 1

    async def place(self, game_id=1):
        """The mover places a pool die, if any fits. Returns them and their panel."""
        person, table = self.mover(game_id), self.turn_message(game_id)
        if not (dice := ids(table, "die:")):
            return person, await self.tap(person, table, "My view")
        panel = await self.tap(person, table, custom_id=self.rng.choice(dice))
        return person, await self.tap(person, panel, custom_id=self.rng.choice(ids(panel, ":cell:")))

    async def leave(self, person, channel=None, **options):
        """From a game under way, which asks first. Returns the answer."""
        return await self.tap(person, await self.slash(person, "leave", channel, **options), "Leave game")

    async def play_turn(self, game_id=1):
        """Returns the answer to End turn, which is None at the table, as the panel is deleted."""
        person, panel = await self.place(game_id)
        if wheel := ids(panel, ":wheel:"):
            await self.tap(person, panel, custom_id=self.rng.choice(wheel))
            await self.tap(person, panel, custom_id=self.rng.choice(ids(panel, ":cell:")))
        return await self.tap(person, panel, custom_id=ids(panel, ":end")[0])

    async def pass_first_turns(self, game_id=1):
        """Give everyone a turn, so that a resignation no longer aborts the game."""
        async with self.changing(game_id) as change:
            while change.game.too_early_to_score:
                change.play_through(change.game.waiting[0], fallback.wrap_up)

    async def run_out(self, game_id=1):
        await self.wait(clocks.deadline(await self.game(game_id)) - self.now)

    async def finish(self, game_id=1):
        """Returns the result message."""
        while self.turn_message(game_id):
            await self.play_turn(game_id)
        return self.latest(f"credit:{game_id}:")
