"""The workshop in the soak: someone who taps patterns together and offers them, and often taps twice."""

import asyncio
import random
from collections.abc import Iterator, Sequence

from scripts.loopback.server import Discord
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import Message
from scripts.soak.audit import Finding, Harm
from scripts.soak.pacing import once_or_twice, until_stuck

OFFERS = 3
RATING_SECONDS = 10  # They wait this long for a pattern to be rated, and then begin again.
DOUBLE_TAP, DONE = 0.2, 0.4  # These are chances at each tap.


class Designer:
    def __init__(self, discord: Discord, rng: random.Random, guild_id: int) -> None:
        self.discord, self._rng, self.guild_id = discord, rng, guild_id
        self._table = SimulatedTable(discord, people(1, rng), rng, guild_id)
        (self.user,) = self._table.users
        self._offered: set[str] = set()  # These are the Edit buttons of the patterns shown as offered.

    async def run(self, stuck_after: float) -> None:
        shown: Message | None = None
        async for _ in until_stuck(self.discord.gateway, stuck_after, lambda: len(self._offered)):
            if len(self._offered) >= OFFERS:
                return
            button = shown and self._next(shown)
            if shown and button:
                marks = shown.controls[-1]["options"] if shown.buttons("pattern-mark") else []
                picked = [self._rng.choice(marks)["value"]] if marks else []
                times = once_or_twice(self._rng, DOUBLE_TAP)
                taps = [self.discord.tap(self.user, shown, button, *picked) for _ in times]
                shown = (await asyncio.gather(*map(self._table.answered, taps)))[0].shown
                shown = shown and await self._once_rated(shown)
            else:
                shown = await self._table.command(self.user, self._table.channel, "patterns")
            if shown and shown.text.startswith("✅") and shown.buttons("pattern-edit"):
                self._offered.add(shown.buttons("pattern-edit")[0])
                shown = None
            await asyncio.sleep(self._rng.uniform(0, 0.2))

    async def _once_rated(self, shown: Message) -> Message:
        """Wait while a new pattern has only its Back button. A kill leaves it like that."""
        for _ in range(10 * RATING_SECONDS):
            shown = shown.chat.messages.get(shown.id, shown)
            if len(shown.controls) > 1:
                break
            await asyncio.sleep(0.1)
        return shown

    def _next(self, shown: Message) -> str | None:
        verbs = ["mark", "cell", "make", "offer", "edit"]
        if self._rng.random() < DONE and shown.buttons("pattern-cell"):
            verbs.insert(0, "look")
        buttons = next(filter(None, (shown.buttons(f"pattern-{verb}") for verb in verbs)), None)
        return self._rng.choice(buttons) if buttons else None

    def audit(self, stored: Sequence[str]) -> Iterator[Finding]:
        """`stored` has the rows of each pattern in the server."""
        if len(self._offered) < OFFERS:
            yield Harm.STUCK, f"it offered {len(self._offered)} of {OFFERS} patterns"
        if len(stored) < len(self._offered):
            yield Harm.LOST, f"{len(self._offered)} offers were shown, and {len(stored)} are stored"
        if len(set(stored)) < len(stored):
            yield Harm.TWICE, "a pattern is offered twice"
