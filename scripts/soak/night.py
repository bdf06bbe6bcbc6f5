"""A game night in the soak: an organizer, and rough players at whichever tables they are given."""

import asyncio
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator

from bot.features.events.service.event import Event, Stage
from scripts.loopback.server import Discord
from scripts.loopback.table import people
from scripts.loopback.world import Message, Room, User, snowflake
from scripts.soak.audit import Finding, Harm
from scripts.soak.rough import RoughTable

ROUNDS = 2
DELETES_CARD = 0.02  # of the organizer's looks at it
_OPENING = re.compile(r"\*\*Sagrada\*\* · game (\d+) · ")
_OF_A_GAME = ("me", "do", "pass", "replay", "more")  # verbs


class EventTable(RoughTable):
    """The event opens it. Its players never leave, as they would drop out."""

    leaves = False

    async def open(self, **options: str | int) -> None:
        pass


class Night:
    def __init__(
        self, discord: Discord, rng: random.Random, guild_id: int, on_table: Callable[[EventTable], None]
    ) -> None:
        self.discord, self._rng, self._on_table = discord, rng, on_table
        self.channel = discord.add(Room(snowflake(), guild_id, self._see))
        self.players = people(5, rng)
        self.organizer = User(snowflake(), "Organizer", moderator=True)
        self.inboxes = {
            user: discord.add(Room(snowflake(), None, self._see, recipient=user)) for user in self.players
        }
        self.tables: dict[int, EventTable] = {}  # by game
        self.event_id, self.has_started, self.podiums = 0, False, set[int]()
        self.mischief: Counter[str] = Counter()
        self._seen: list[tuple[int, Message]] = []  # with their games, for a table that is announced later
        self._games: dict[int, int] = {}  # by thread

    def _see(self, message: Message) -> None:
        if " is over." in message.text and message.buttons("event-ranks") and not message.reader:
            self.podiums.add(message.id)
        opening = _OPENING.match(message.text) if message.room.parent and not message.reader else None
        if opening and int(opening[1]) not in self.tables:
            self._lay_table(
                int(opening[1]), [user for user in self.players if f"<@{user.id}>" in message.text]
            )
        if game_id := self._game_of(message):
            self._seen.append((game_id, message))
            if game_id in self.tables:
                self.tables[game_id].see(message)

    def _game_of(self, message: Message) -> int:
        named = next((int(button.split(":")[1]) for button in message.buttons(*_OF_A_GAME)), 0)
        if message.room.parent and named and not message.reader:
            self._games[message.room.id] = named
        return named or self._games.get(message.room.id, 0)

    def _lay_table(self, game_id: int, users: list[User]) -> None:
        table = self.tables[game_id] = EventTable(
            self.discord, users, self._rng, self.channel.guild_id or 0, False
        )
        for inbox in self.inboxes.values():
            self.discord.add(inbox)  # in place of the table's own
        table.game_id, table.channel, table.inboxes = game_id, self.channel, self.inboxes
        for each, message in self._seen:
            if each == game_id:
                table.see(message)
        self._on_table(table)

    async def run(self) -> None:
        """Until its podium is posted."""
        while not self.podiums:
            await self.discord.gateway.connected.wait()
            await self._look_at_the_card()
            await asyncio.sleep(1)

    async def _look_at_the_card(self) -> None:
        cards = [
            each
            for each in self.channel.messages.values()
            if not each.reader and each.buttons("event-manage")
        ]
        if not cards:
            if not self.event_id:
                options: dict[str, str | int] = {
                    "name": "Soak",
                    "rounds": ROUNDS,
                    "table_size": 3,
                    "mode": "wheels",
                    "pace": "async",
                }
                self.discord.command(self.organizer, self.channel, "new", "sagrada-event", **options)
            return
        card = cards[-1]
        self.event_id = int(card.buttons("event-manage")[0].split(":")[1])
        absent = [user for user in self.players if user.name[:4] not in card.text]
        if start := card.buttons("event-start"):
            user, button = (absent[0], card.buttons("event-in")[0]) if absent else (self.organizer, start[0])
            for _ in range(self._rng.choice([1, 2])):
                self.discord.tap(user, card, button)
            self.has_started |= not absent
        elif self._rng.random() < DELETES_CARD:
            self.mischief["deleted event cards"] += 1
            self.discord.delete(card)

    def audit(self, event: Event, stored_games: set[int]) -> Iterator[Finding]:
        seated = [table.game_id for played in event.rounds for table in played.tables]
        if event.stage is not Stage.FINISHED or len(event.rounds) != ROUNDS:
            yield Harm.STUCK, f"it is {event.stage} after {len(event.rounds)} rounds"
        if set(self.tables) - set(seated) or not all(t.scores for each in event.rounds for t in each.tables):
            yield Harm.LOST, "a table that was announced has no result"
        if stored_games != set(seated) or len(self.podiums) > 1:
            yield (
                Harm.TWICE,
                f"it has games {stored_games} for tables {seated}, and {len(self.podiums)} podiums",
            )
        for number, played in enumerate(event.rounds, 1):
            if sorted(n for table in played.tables for n in table.players) != list(range(len(self.players))):
                yield Harm.LOST, f"round {number} didn't seat everyone once"
