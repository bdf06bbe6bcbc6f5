"""A game night in the soak, whose people tap twice and delete its card, and the audit of it."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import chain

from bot.features.events.service.event import Event, Stage
from scripts.loopback.game_night import GameNight
from scripts.loopback.server import Discord
from scripts.loopback.table import people
from scripts.loopback.world import Account, Message
from scripts.soak.audit import Finding, Harm
from scripts.soak.rough import RoughTable

PLAYERS, ROUNDS = 5, 2
OPTIONS: dict[str, str | int] = {
    "name": "Soak",
    "rounds": ROUNDS,
    "table_size": 3,
    "mode": "wheels",
    "pace": "async",
}
DELETES_CARD = 0.02  # This is the chance each time the organizer looks at it.


class NightTable(RoughTable):
    """A table that an event opens. Its players never leave, as they would drop out of the event."""

    leaves = False

    async def open(self, **options: str | int) -> None:
        pass


class RoughNight(GameNight):
    def __init__(
        self, discord: Discord, rng: random.Random, same_deal: bool, on_table: Callable[[NightTable], None]
    ) -> None:
        super().__init__(discord, people(PLAYERS, rng), OPTIONS | {"same_deal": same_deal}, self._rough_table)
        self.mischief: Counter[str] = Counter()
        self._rng, self._on_table = rng, on_table

    def _rough_table(self, users: list[Account], guild_id: int) -> NightTable:
        table = NightTable(self.discord, users, self._rng, guild_id, timed=False)
        self._on_table(table)
        return table

    def see_to(self, card: Message) -> None:
        super().see_to(card)
        if not card.buttons("event-start") and self._rng.random() < DELETES_CARD:
            self.mischief["deleted event cards"] += 1
            self.discord.chats.remove(card)

    def tap(self, user: Account, card: Message, button: str) -> None:
        for _ in range(self._rng.choice([1, 2])):
            super().tap(user, card, button)

    def audit(self, event: Event, stored_games: set[int]) -> Iterator[Finding]:
        seated = {table.game_id for played in event.rounds for table in played.tables}
        if event.stage is not Stage.FINISHED or len(event.rounds) != ROUNDS:
            yield Harm.STUCK, f"it is {event.stage} after {len(event.rounds)} rounds"
        if set(self.tables) - seated:
            yield Harm.LOST, "a table that was announced is not among its tables"
        if stored_games != seated:
            yield Harm.TWICE, f"it has games {stored_games} for tables {seated}"
        if len(self.podiums) > 1:
            yield Harm.TWICE, f"it has {len(self.podiums)} podiums"
        yield from audit_rounds(event, self._aborted)

    @property
    def _aborted(self) -> dict[int, set[int]]:
        tables = (table for table in self.tables.values() if isinstance(table, RoughTable) and table.void)
        return {table.game_id: set(table.diary.resignations) for table in tables}


def audit_rounds(event: Event, aborted: Mapping[int, set[int]]) -> Iterator[Finding]:
    """Check that each round seated all who were still in, and that each table has the result it showed.

    `aborted` has the games that ended before all had had a turn, each with the users who tapped Resign.
    Such a game has no scores, and whoever resigned it is out of the event.
    """
    still_in = set(range(len(event.entrants)))
    for number, played in enumerate(event.rounds, 1):
        if sorted(chain(*played.groups)) != sorted(still_in):
            yield Harm.LOST, f"round {number} didn't seat everyone once"
        for table in played.tables:
            was_aborted, forfeiters = table.game_id in aborted, set(event.users(table.forfeits))
            if not table.places or bool(table.scores) == was_aborted:
                yield Harm.LOST, f"game {table.game_id} doesn't have the result that its table saw"
            if bool(forfeiters) != was_aborted or not forfeiters <= aborted.get(table.game_id, set()):
                yield Harm.RESULTS, f"game {table.game_id} has the wrong forfeits"
            # A late second tap on Sign up says that its player is back.
            still_in -= {n for n in table.forfeits if event.entrants[n].here_in != number}
