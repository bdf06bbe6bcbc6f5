"""What is typed and tapped, and the timing of each step."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from rules.patterns import PATTERNS
from scripts.bench_commands.results import GUILD, REGULAR
from scripts.bench_load.meters import cpu_seconds
from scripts.bench_load.seeding import PLAYERS
from scripts.loopback.answers import kind_of
from scripts.loopback.process import Bot
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import Account, Interaction, Message

ANA = Account(REGULAR, "Ana", moderator=True)
GROUPS = {"admin": "sagrada-admin", "event": "sagrada-event"}
QUIET_SECONDS, QUIET_CPU = 0.25, 0.004
LONGEST_STEP = 120
UNTIL = ", until "


class Timing(NamedTuple):
    seconds: float  # These run from the tap until its answer is shown.
    cpu: float  # All of the bot's processes used this much meanwhile.


class Wanted(NamedTuple):
    """A message that long work leads to."""

    name: str
    has_come: Callable[[Message], object]


A_FILE = Wanted("its file", lambda message: message.body.get("attachments"))


class Visitor(SimulatedTable):
    """A moderator at a table of four, who times each command and tap."""

    def __init__(self, bot: Bot, rng: random.Random) -> None:
        super().__init__(bot.discord, [ANA, *people(PLAYERS - 1, rng)], rng, GUILD)
        self.bot = bot
        self.finished_games: list[int] = []  # Each has six players, and is looked at only once.
        self.timings: dict[str, list[Timing]] = defaultdict(list)
        self.typed: set[str] = set()
        self._latest: Message | None = None

    def see(self, message: Message) -> None:
        self._latest = message
        self._news.set()
        super().see(message)

    async def type(self, command: str, *until: Wanted, **options: str | int | Account) -> Message:
        """Time a command, such as `play` or `admin bars`."""
        short, _, name = command.rpartition(" ")
        group = GROUPS.get(short, "sagrada")
        self.typed.add(f"/{group} {name}")
        label = " ".join([f"/{group} {name}", *(f"{option}:" for option in options)])
        return await self.timed(
            label, partial(self.discord.command, ANA, self.channel, name, group, **options), *until
        )

    async def press(self, message: Message, verb: str, *until: Wanted) -> Message:
        """Time the first button with this verb."""
        send = partial(self.discord.tap, ANA, message, message.buttons(verb)[0])
        return await self.timed(f"tap {verb}", send, *until)

    async def timed(self, label: str, send: Callable[[], Interaction], *until: Wanted) -> Message:
        """Time a step. Of long work, time the first sign of it, and then each message of `until`."""
        await self.until_quiet()
        before, self._latest = cpu_seconds(self.bot), None
        sent = send()

        def note(label: str, seconds: float | None) -> None:
            self.timings[label].append(Timing(seconds or sent.age, cpu_seconds(self.bot) - before))

        async with asyncio.timeout(LONGEST_STEP):
            await sent.news.wait()
            note(label, sent.answered_after if until else sent.shown_after)
            for wanted, has_come in until:
                while not (self._latest and has_come(self._latest)):
                    self._news.clear()
                    await self._news.wait()
                note(f"{label}{UNTIL}{wanted}", sent.age)
        if until and self._latest:
            return self._latest
        if sent.modal:
            return Message(0, sent.chat, sent.user, {})
        shown = sent.shown or sent.tapped
        assert shown, f"{label} showed nothing"
        return shown

    async def until_quiet(self) -> None:
        """Wait until the bot has nothing left to do, as it would have between a person's taps."""
        deadline, used = time.monotonic() + LONGEST_STEP, -1.0
        while cpu_seconds(self.bot) - used > QUIET_CPU and time.monotonic() < deadline:
            used = cpu_seconds(self.bot)
            await asyncio.sleep(QUIET_SECONDS)


Visit = Callable[[Visitor], Awaitable[object]]


def path(command: str, *verbs: str, **options: str | int | Account) -> Visit:
    """Return a visit that types a command, and then taps a button of each answer."""

    async def visit(visitor: Visitor) -> None:
        message = await visitor.type(command, **options)
        for verb in verbs:
            message = await visitor.press(message, verb)

    return visit


def at_the_table(*commands: str) -> Visit:
    async def visit(visitor: Visitor) -> None:
        for command in commands:
            await visitor.type(command, game=str(visitor.game_id))

    return visit


async def turn(visitor: Visitor) -> None:
    """Ask for a hint, take a die, place it and end the turn."""
    message = visitor.newest("pass")
    assert message
    mover = visitor.named_in(message.text)[0]
    await visitor.timed("tap my view", partial(visitor.discord.tap, mover, message, message.buttons("me")[0]))
    button = visitor.pick(message.buttons("die", "pass"))
    while True:
        tap = partial(visitor.discord.tap, mover, message, button)
        message = await visitor.timed(f"turn: {kind_of(button)}", tap)
        if kind_of(button) in ("end", "pass"):
            break
        for hint in message.buttons("hint")[: kind_of(button) == "pool"]:
            message = await visitor.timed("turn: hint", partial(visitor.discord.tap, mover, message, hint))
        button = visitor.pick(message.buttons("do"))
    await visitor.until_quiet()


async def review(visitor: Visitor) -> None:
    card = await visitor.type("table", game=str(visitor.finished_games.pop()))
    first = Wanted("its first screen", lambda message: message.buttons("review-turn"))
    chart = Wanted("its chart", A_FILE.has_come)
    whole = Wanted("all are judged", lambda message: "⏳" not in message.text)
    await visitor.press(await visitor.press(card, "review", first, chart, whole), "review-turn")


async def replay(visitor: Visitor) -> None:
    await visitor.type("replay", A_FILE, game=str(visitor.finished_games.pop()))


async def export(visitor: Visitor) -> None:
    await visitor.type("admin export", Wanted("done", lambda message: "⏳" not in message.text))


async def typed_pattern(visitor: Visitor) -> None:
    """Type a new pattern, which a computer then rates."""
    ways = await visitor.press(await visitor.type("patterns"), "pattern-make")
    form = await visitor.tap(ANA, ways, ways.buttons("pattern-type")[0])
    rows = visitor.rng.choice(list(PATTERNS.values())).rows[::-1]
    card = Wanted("its card", lambda message: message.buttons("pattern-try"))
    await visitor.timed("a typed pattern", partial(visitor.discord.submit, form, pattern=rows), card)


SCORED = {"public1": "Row Color Variety", "public2": "Deep Shades", "public3": "Color Diagonals"}
VISITS: dict[str, Visit] = {
    "play": path("play", "tables", "wish", "seek", "unseek"),
    "doors": path("play", "alone", "home", "real-table", "home", "about-me", "prefer"),
    "computer": path("play", "practice", "do"),
    "new": path("new", "options"),
    "turn": turn,
    "table": at_the_table("table", "me", "leave", "end"),
    "pause": at_the_table("pause", "resume"),
    "review": review,
    "replay": replay,
    "export": export,
    "tutorial": path("tutorial", "tutorial"),
    "campaign": path("campaign", "glaze"),
    "patterns": typed_pattern,
    "history": path("history", "result"),
    "month": path("leaderboard", period="month"),
    "year": path("leaderboard", period="year"),
    "card": path("rules", topic="Lathekin"),
    "score": path("score", private="Shades of Red", tokens=2, **SCORED),
    "record": path("record", guests="Oma", date="last Friday"),
    "event": path("event new", name="Friday night", start="Friday 19:30"),
    "member": path("admin member", member=ANA),
    **{
        command: path(command)
        for command in (
            *("games", "solo", "daily", "tabletop", "leaderboard", "stats", "preferences", "rules", "help"),
            *("forget", "event list"),
            *(f"admin {name}" for name in ("settings", "channels", "defaults", "daily", "ping", "events")),
            *(f"admin {name}" for name in ("bars", "void", "log", "import", "self-test")),
        )
    },
}
