"""A moderator in the soak, who removes and bars a player. That player keeps trying to get back in."""

import asyncio
import random

from bot.features.matchmaking import store as matchmaking
from bot.features.moderation import store
from bot.service import conduct
from bot.service.core import Service
from bot.service.table import Status
from bot.store import games
from bot.store.database import Connection
from scripts.loopback.answers import kind_of
from scripts.loopback.server import Discord
from scripts.loopback.table import SimulatedTable, ends_within, people
from scripts.loopback.world import Account, Chat, Message, snowflake
from scripts.soak.audit import Finding, Harm
from scripts.soak.pacing import once_or_twice, until_stuck
from scripts.soak.rough import RoughTable

REMOVED_BY_TURN = 4
PASSES = 0.3
DOUBLE_SEND = 0.5  # This is the chance that a form is sent twice.


class _PlainTable(SimulatedTable):
    """Its people never leave or resign, so that only the moderator takes anyone out."""

    patience = RoughTable.patience

    def pick(self, buttons: list[str]) -> str:
        """Sometimes pass, the only way on for someone whose answer was lost once their die was placed."""
        passing = [button for button in buttons if kind_of(button) == "pass"]
        if passing and self.rng.random() < PASSES:
            return passing[0]
        return super().pick(buttons)


class ModeratedTable:
    def __init__(self, discord: Discord, rng: random.Random) -> None:
        self.discord, self._rng = discord, rng
        self._guild_id = discord.new_guild()
        self._table = _PlainTable(discord, people(3, rng), rng, self._guild_id)
        self._moderator, self._pest = Account(snowflake(), "Moderator", moderator=True), self._table.users[1]
        self._log = discord.chats.add(Chat(snowflake(), self._guild_id, lambda message: None))
        self._stage = "opening its table"

    async def set_log_channel(self, db: Connection) -> None:
        await store.keep_log_channel(db, self._guild_id, self._log.id)

    async def run(self, stuck_after: float) -> None:
        running = asyncio.create_task(self._moderate())
        try:
            async for _ in until_stuck(
                self.discord.gateway, stuck_after, lambda: (self._stage, self._table.turn)
            ):
                if await ends_within(running, 0.5):
                    return running.result()
        finally:
            running.cancel()

    async def _moderate(self) -> None:
        table = self._table
        await table.open(mode="wheels", pace="untimed")
        async with asyncio.TaskGroup() as group:
            self._stage = "playing"
            while table.turn < REMOVED_BY_TURN:
                await table.act()
                await asyncio.sleep(0.1)
            self._stage = "removing"
            seat = str(table.users.index(self._pest))
            await self._act_until_logged("removed", f"mod-remove:{table.game_id}:0:", seat=seat)
            group.create_task(table.play())
            self._stage = "barring"
            await self._act_until_logged("barred", f"mod-bar:0:0:{self._pest.id}", length="0")
            self._stage = "playing on"
            await self._pester()
            while not table.finished:
                await self._pester()
        self._stage = "done"

    def _logged(self, deed: str) -> list[Message]:
        return [each for each in self._log.messages.values() if f"{deed} <@{self._pest.id}>" in each.text]

    async def _act_until_logged(self, deed: str, button: str, **values: str) -> None:
        table = self._table
        while not self._logged(deed):
            panel = await table.command(self._moderator, table.channel, "help")
            opened = panel and await table.tap(self._moderator, panel, button)
            if opened and opened.modal:
                for _ in once_or_twice(self._rng, DOUBLE_SEND):
                    self.discord.submit(opened, reason="Soak", **values)
            await asyncio.sleep(1)

    async def _pester(self) -> None:
        table = self._table
        refusal = await table.command(self._pest, table.channel, "new")
        if refusal:
            await table.tap(self._pest, refusal, f"back:{table.game_id}:0:")
            await table.tap(self._pest, refusal, "seek:0:0:async.classic.2")
        await asyncio.sleep(1)

    async def audit(self, service: Service) -> list[Finding]:
        if self._stage != "done":
            return [(Harm.STUCK, f"it stood still while {self._stage}, in turn {self._table.turn}")]
        game, pest = await service.load(self._table.game_id), self._pest.id
        async with service.reading() as db:
            barred = await conduct.barred(service, db, self._guild_id, [pest])
            let_in = await games.open_for(db, pest) or await matchmaking.queue_of(db, pest)
        at = game.own_seat(pest)
        found = []
        if not (game.seats[at].removed and game.seats[at].autopilot):
            found.append((Harm.LOST, "a player who was removed has their seat"))
        if game.status is not Status.FINISHED or game.cut_short or game.places[at] != len(game.seats):
            found.append((Harm.LOST, f"it is {game.status} after a removal, with places {game.places}"))
        if let_in or not barred:
            found.append((Harm.LOST, "a bar that was logged doesn't hold"))
        if len(self._logged("removed")) > 1:
            found.append((Harm.TWICE, "one removal was logged twice"))
        return found
