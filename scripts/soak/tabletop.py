"""A real table in the soak: two people who pass its timer on, often both at once."""

import asyncio
import random
from collections.abc import Iterator

from bot.features.tabletop.service.sheet import ScoreSheet
from scripts.loopback.answers import number_of, subject_of
from scripts.loopback.server import Discord
from scripts.loopback.table import people
from scripts.loopback.world import Chat, Message, snowflake
from scripts.soak.audit import Finding, Harm
from scripts.soak.pacing import until_stuck

TURNS = 20  # Two players have this many in a game with wheels.


class RealTable:
    def __init__(self, discord: Discord, rng: random.Random, guild_id: int) -> None:
        self.discord, self._rng, self.players = discord, rng, people(2, rng)
        self.channel = discord.chats.add(Chat(snowflake(), guild_id, self._see))
        self.sheet_id = 0
        self._passed = 0  # Someone has tapped this many turns away.
        self._shown = 0  # The card has shown this many as over.
        self._faults: list[Finding] = []

    def _see(self, message: Message) -> None:
        for button in message.buttons("draft-timer")[:1]:
            turn = number_of(button)
            self._shown = max(self._shown, turn)
            if turn > self._passed:
                self._faults.append((Harm.TWICE, f"its timer is at turn {turn} after {self._passed} passes"))

    async def run(self, stuck_after: float) -> None:
        """Pass the timer on until its card has become the score sheet."""
        async for _ in until_stuck(self.discord.gateway, stuck_after, lambda: self._shown):
            if not self._tap():
                return
            await asyncio.sleep(self._rng.uniform(0.1, 0.8))
        self._faults.append((Harm.STUCK, f"its card stood still at turn {self._shown}"))

    def _tap(self) -> bool:
        """Take the next step, and return False if none is left."""
        card = next((each for each in self.channel.messages.values() if each.buttons("draft-step")), None)
        if card is None:
            self.discord.command(
                self.players[0], self.channel, "tabletop", player1=self.players[1], mode="wheels"
            )
            return True
        self.sheet_id = subject_of(card.buttons("draft-step")[0])
        if card.buttons("draft-score"):
            return False
        button = (card.buttons("draft-timer") or card.buttons("draft-step"))[0]
        if button.endswith(":pass"):
            self._passed = max(self._passed, number_of(button) + 1)
        for user in self._rng.sample(self.players, self._rng.choice([1, 2])):
            self.discord.tap(user, card, button)
        return True

    def audit(self, sheet: ScoreSheet | None) -> Iterator[Finding]:
        yield from self._faults
        taken = len(sheet.timer.taken) if sheet and sheet.timer else 0
        if not self._faults and taken != TURNS:
            yield Harm.LOST, f"its timer kept {taken} of {TURNS} turns"
