"""A weekly evening in a real room. Its organizer edits it, and corrects a result once the final is seated."""

import asyncio
import random
import re

from bot.features.events.screens.editing import Switch
from bot.features.events.screens.verbs import EventVerb
from bot.features.events.service import records, standings
from bot.features.events.service.event import Entry, Stage
from bot.service.core import Service
from bot.ui.ids import ButtonId
from scripts.loopback.answers import subject_of
from scripts.loopback.server import Discord
from scripts.loopback.table import people
from scripts.loopback.world import Account, Chat, Message, snowflake
from scripts.soak.audit import Finding, Harm
from scripts.soak.pacing import PATIENCE, until_stuck

OPTIONS: dict[str, str | int] = {"format": "table", "rounds": 1, "table_size": 2, "final": True}
FIRST_NAME, NEW_NAME, START = "Draft", "Weekly", "in 72 hours"
_PLACE = re.compile(r"\d$", re.MULTILINE)


class WeeklyEvening:
    def __init__(self, discord: Discord, rng: random.Random) -> None:
        self.discord, self._rng, self.guild_id = discord, rng, discord.new_guild()
        self._users, self._organizer = people(4, rng), Account(snowflake(), "Organizer", moderator=True)
        self._channel = discord.chats.add(Chat(snowflake(), self.guild_id, lambda message: None))
        self._event_id = 0
        self._stage = "opening"

    async def run(self, stuck_after: float) -> None:
        async for _ in until_stuck(self.discord.gateway, stuck_after, lambda: self._stage):
            if len(self._cards()) >= 2:
                return
            await self._step()
            await asyncio.sleep(self._rng.uniform(1, 2))

    async def _step(self) -> None:
        """Do whatever the channel shows to be next. Any step may have to be made again, after a kill."""
        if not self._cards():
            opening = self.discord.command(
                self._organizer, self._channel, "new", "sagrada-event", name=FIRST_NAME, **OPTIONS
            )
            await self.discord.outcome(opening, PATIENCE)
            return
        self._event_id, card = min(self._cards().items())
        if card.buttons(EventVerb.START):
            await self._prepare(card)
        else:
            await self._direct(card)

    async def _prepare(self, card: Message) -> None:
        absent = [user for user in self._users if user.name[:4] not in card.text]
        if absent:
            self._stage = "signing up"
            for user in absent:
                self.discord.tap(user, card, card.buttons(EventVerb.SIGN_UP)[0])
        elif NEW_NAME not in card.text:
            self._stage = "editing"
            await self._edit(card)
        elif "every week" not in card.text:
            self._stage = "making it weekly"
            self._tap(card, EventVerb.SWITCH, 1, Switch.REPEATS)
        else:
            self._stage = "starting"
            self._tap(card, EventVerb.START, 1)

    async def _edit(self, card: Message) -> None:
        opened = self.discord.tap(self._organizer, card, str(ButtonId(EventVerb.EDIT_NAME, self._event_id)))
        await self.discord.outcome(opened, PATIENCE)
        if opened.modal:
            sent = self.discord.submit(opened, name=NEW_NAME, start=START, format="table", pace="live")
            question = await self.discord.outcome(sent, PATIENCE)
            if question and question.buttons(EventVerb.CREATE):
                self.discord.tap(self._organizer, question, question.buttons(EventVerb.CREATE)[0])

    async def _direct(self, card: Message) -> None:
        seatings = [each for each in self._public() if each.buttons(EventVerb.ABSENT)]
        if not seatings:  # The bot doesn't announce a round that is over, so they must not get ahead of it.
            self._stage = "waiting for the first seating"
        elif len(seatings) < 2:
            self._stage = "entering the first round"
            for table in (1, 2):
                await self._set_places(card, 1, table, "12")
        elif len(seatings) < 3:
            self._stage = "seating the final again"
            await self._set_places(card, 1, 1, "21")
            self._tap(card, EventVerb.SEAT_AGAIN, 2, "yes")  # It takes this once five minutes have passed.
        else:
            self._stage = "entering the final"
            await self._set_places(card, 2, 1, "12")

    async def _set_places(self, card: Message, round_number: int, table: int, places: str) -> None:
        button = ButtonId(EventVerb.CORRECT, self._event_id, round_number, str(table))
        opened = self.discord.tap(self._organizer, card, str(button))
        await self.discord.outcome(opened, PATIENCE)
        if opened.modal:
            shown, digits = opened.modal["components"][0]["component"]["value"], iter(places)
            sent = self.discord.submit(opened, places=_PLACE.sub(lambda place: next(digits), shown))
            await self.discord.outcome(sent, PATIENCE)

    def _tap(self, card: Message, verb: EventVerb, number: int, key: str = "") -> None:
        """Send a button of the organizer's panels, without the taps that lead there, and sometimes twice."""
        for _ in range(self._rng.choice([1, 2])):
            self.discord.tap(self._organizer, card, str(ButtonId(verb, self._event_id, number, key)))

    def _public(self) -> list[Message]:
        return [each for each in self._channel.messages.values() if not each.reader]

    def _cards(self) -> dict[int, Message]:
        """Return each event's latest card, by the event's id."""
        return {
            subject_of(button): each for each in self._public() for button in each.buttons(EventVerb.MANAGE)
        }

    async def audit(self, service: Service) -> list[Finding]:
        if len(self._cards()) < 2:
            return [(Harm.STUCK, f"it stood still while {self._stage}")]
        found = []
        event = await records.load(service, self._event_id)
        if event.stage is not Stage.FINISHED or len(event.those(Entry.IN)) != len(self._users):
            found.append((Harm.LOST, f"it is {event.stage}, with the players {event.those(Entry.IN)}"))
        first_round, final = event.rounds
        winners = {table.players[table.places.index(1)] for table in first_round.tables}
        if set(final.tables[0].players) != winners or standings.champions(event)[0].entrant not in winners:
            found.append((Harm.RESULTS, f"its final seated {final.groups}, though {winners} won"))
        still_open = await records.in_server(service, self.guild_id, True, lambda channel_id: True)
        if still_open != [event.next_id]:
            found.append((Harm.TWICE, f"the events {still_open} follow it"))
        following = await records.load(service, event.next_id)
        if following.plan != event.plan or following.plan.name != NEW_NAME or not following.starts_at:
            found.append((Harm.LOST, f"next week's plan is {following.plan}"))
        return found
