"""The campaign in the soak: someone who plays the first level again and again, and often taps twice."""

import asyncio
import random
from collections.abc import Iterator, Sequence

from bot.features.campaign.service.progress import CampaignProgress
from bot.service.game import Game
from scripts.loopback.answers import kind_of
from scripts.loopback.server import Discord
from scripts.loopback.table import SimulatedTable, people
from scripts.loopback.world import Message
from scripts.soak.audit import Finding, Harm
from scripts.soak.pacing import once_or_twice, until_stuck

ENDINGS = 5
DOUBLE_TAP, RETRY = 0.2, 0.05  # These are chances at each tap.


class CampaignPlayer:
    def __init__(self, discord: Discord, rng: random.Random, guild_id: int) -> None:
        self.discord, self._rng = discord, rng
        self._table = SimulatedTable(discord, people(1, rng), rng, guild_id)
        (self.user,) = self._table.users
        # The key is the button that explains a game's score, as that tells one ending from another.
        self._stars_shown: dict[str, int] = {}

    async def run(self, stuck_after: float) -> None:
        shown = None
        async for _ in until_stuck(self.discord.gateway, stuck_after, lambda: len(self._stars_shown)):
            if len(self._stars_shown) >= ENDINGS:
                return
            shown = await self._step(shown)
            if shown and shown.buttons("credit"):
                headline = shown.text.partition("\n")[0]
                self._stars_shown[shown.buttons("credit")[0]] = headline.count("★")
            await asyncio.sleep(self._rng.uniform(0, 0.2))

    async def _step(self, shown: Message | None) -> Message | None:
        if shown:
            again = [button for button in shown.buttons("glaze") if button.endswith(":last-four")]
            moves = [button for button in shown.buttons("do") if kind_of(button) != "undo"]
            if again and (not moves or self._rng.random() < RETRY):
                return await self._tap(shown, again[0])
            if moves:
                return await self._tap(shown, self._rng.choice(moves))
            if shown.buttons("page"):  # This is the level's introduction, which leads to its first turn.
                return await self._tap(shown, shown.buttons("page")[0])
            if shown.buttons("chapter"):  # This is the menu, whose Continue has moved on to the next level.
                return await self._tap(shown, "glaze:0:0:last-four")
        return await self._table.command(self.user, self._table.channel, "campaign")

    async def _tap(self, message: Message, button: str) -> Message | None:
        taps = [self.discord.tap(self.user, message, button) for _ in once_or_twice(self._rng, DOUBLE_TAP)]
        return (await asyncio.gather(*map(self._table.answered, taps)))[-1].shown

    def audit(self, done: CampaignProgress, under_way: Sequence[Game]) -> Iterator[Finding]:
        if len(self._stars_shown) < ENDINGS:
            yield Harm.STUCK, f"it ended {len(self._stars_shown)} of {ENDINGS} tries"
        best = max(self._stars_shown.values(), default=0)
        if done.stars < best:
            yield Harm.LOST, f"{best} stars were shown, and {done.stars} are stored"
        if len(under_way) > 1:
            yield Harm.TWICE, f"its level is under way {len(under_way)} times"
