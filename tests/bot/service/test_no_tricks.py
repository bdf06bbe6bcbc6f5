"""Whatever a player of a rated game does, they gain no time beyond their pauses, and escape no loss."""

import asyncio
import shutil
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.service import clocks, early_end, game_rows, game_timer, lobbies, moves, presence
from bot.service.keys import OptionKey
from bot.service.table import Location, Options, Person, Status
from bot.settings import Settings
from bot.store.database import Database
from bot.wiring import build_features, build_service
from rules import engine, fallback
from rules.chance import SeededChance
from rules.options import END

pytestmark = pytest.mark.slow

ANA, BEN, CY = (Person(number, name) for number, name in enumerate(("Ana", "Ben", "Cy"), 1))
HERE = Location(1, 1)
TRICKS = ("pause", "resume", "leave", "come_back", "take", "undo", "end", "restart", "resign")


class NoComputer:
    async def plan(self, *_):
        return ()  # it then makes a simple move


class Table:
    """Ana is the host and a moderator. The others do nothing but play when it is their turn."""

    def __init__(self, path):
        self.path, self.now, self.free = path, 1_800_000_000.0, 0.0

    async def open(self):
        self.database = await Database.open(self.path)
        await self.database._connection.keyed("PRAGMA synchronous = OFF")
        self.service = build_service(
            build_features(),
            self.database,
            Settings(),
            lambda: self.now,
            SeededChance(1),
            NoComputer(),
        )
        self.service.uptime.total = lambda now: 0
        self.service.uptime.could_answer_at = lambda *_: True

    async def deal(self, people):
        """To Ana's turn in round 2."""
        await lobbies.open_lobby(self.service, ANA, HERE, Options(hints=False, starter=BEN.id))
        for person in people[1:]:
            await lobbies.join(self.service, 1, person)
        await lobbies.start(self.service, 1, ANA.id)
        async with self.service.changing(1) as change:
            while not (change.game.play.round == 2 and change.game.waiting == (0,)):
                change.play_through(change.game.waiting[0], fallback.simple_move)

    async def do(self, trick):
        service, game = self.service, await self.service.load(1)
        if trick == "restart":
            await self.database.close()
            game_rows._STATES.clear()
            await self.open()
        elif trick in ("take", "undo"):
            decision = engine.decision(game.play, 0)
            keys = (
                [key for key in decision.keys if (key == "undo") == (trick == "undo") and key != END.key]
                if decision
                else []
            )
            for key in keys[:1]:
                await moves.choose(service, 1, ANA.id, game.seats[0].prompt, OptionKey.parse(key))
        else:
            await {
                "pause": lambda: presence.pause(service, 1, ANA, True),
                "resume": lambda: presence.resume(service, 1, ANA, True, HERE),
                "leave": lambda: presence.leave(service, 1, ANA.id),
                "come_back": lambda: presence.take_back(service, 1, ANA.id),
                "end": lambda: early_end.end(service, 1, ANA, True),
                "resign": lambda: presence.resign(service, 1, ANA.id),
            }[trick]()

    async def wait(self, seconds):
        """With each timer served at its moment. It stops once Ana's turn is over, and returns the game."""
        until, turn = self.now + seconds, self.turn
        while (game := await self.service.load(1)).is_open and game.play.now.number == turn:
            due = max(self.now, clocks.next_task(game).at)
            self.free += (min(due, until) - self.now) * (game.pause is not None)
            self.now = min(due, until)
            if due > until or not seconds:
                break
            await game_timer.serve(self.service, game.subject)
        return game


async def try_tricks(path, people, tricks):
    await (table := Table(path)).open()
    try:
        await table.deal(people)
        game, began = await table.service.load(1), table.now
        table.turn, limit = game.play.now.number, clocks.deadline(game) - began
        for trick, seconds in tricks:
            with suppress(Refusal):
                await table.do(trick)
            game = await table.wait(seconds)
            if not game.is_open or game.play.now.number != table.turn:
                break
        game = await table.wait(clocks.DAY)
        used = table.now - began - table.free
        assert used <= limit and table.free <= clocks.PAUSES_ALLOWED * clocks.PAUSE[game.options.pace]
        if game.is_open:
            assert game.play.now.number > table.turn
            if len(people) > 2 or game.seats[0].present:  # with one person left, the clock stands still
                assert game.seats[0].reserve <= limit - max(used, clocks.turn_seconds(game.options))
            async with table.service.changing(1) as change:
                while change.game.is_open:
                    change.play_through(change.game.waiting[0], fallback.wrap_up)
        game = await table.service.load(1)
        assert game.status is Status.FINISHED and game.rated
        if game.seats[0].left or game.seats[0].autopilot_turns:
            assert game.places[0] == len(people)
    finally:
        await table.database.close()


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    async def made(path):
        await (await Database.open(path)).close()
        return path

    async def announced(*_):
        return True

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(game_timer, "is_announced", announced)
        patched.setattr(game_timer.log, "disabled", True)
        yield asyncio.run(made(tmp_path_factory.mktemp("empty") / "games.db"))


@settings(max_examples=60)
@example(False, [("take", 260), ("pause", 0), ("leave", 0), ("come_back", 0), ("resume", 260)])
@example(True, [("take", 260), ("leave", 1)])
@example(False, [("pause", 200)] * 5 + [("end", 0)])
@given(
    st.booleans(),
    st.lists(st.tuples(st.sampled_from(TRICKS), st.sampled_from([0, 0, 20, 100, 200])), max_size=14),
)
def test_no_sequence_gains_time_or_escapes_a_loss(empty, tmp_path_factory, three, tricks):
    path = shutil.copy(empty, tmp_path_factory.mktemp("game") / "games.db")
    asyncio.run(try_tricks(path, (ANA, BEN, CY)[: 2 + three], tricks))
