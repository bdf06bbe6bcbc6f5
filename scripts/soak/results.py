"""Results in the soak: a club enters scores, confirms, corrects and deletes, and its moderator voids."""

import asyncio
import random
import re
from collections import Counter

from bot.features.rankings.service import results
from bot.service import outbox
from bot.service.core import Service
from scripts.loopback.answers import subject_of
from scripts.loopback.server import Discord
from scripts.loopback.table import people
from scripts.loopback.world import Account, Chat, Message, snowflake
from scripts.soak.audit import Finding, Harm
from scripts.soak.pacing import PATIENCE, once_or_twice, until_stuck

CONFIRMED = 4  # The club records games until this many are rated.
# It then changes results until it has heard of each change so often. The last voids its oldest rated one.
CHANGES = [("is corrected", 2), ("is void", 1), ("counts again", 1), ("is deleted", 1), ("is void", 2)]
DOUBLE_TAP = 0.3
_ANNOUNCEMENT = re.compile(r"📣 \*\*Result (\d+) ([a-z ]+)\.")
_BLUE = 1  # This is the style of a name that still needs its score.


class Club:
    def __init__(self, discord: Discord, rng: random.Random) -> None:
        self.discord, self._rng, self._guild_id = discord, rng, discord.new_guild()
        self._recorder, *self._others = people(4, rng)
        self._moderator = Account(snowflake(), "Moderator", moderator=True)
        self._channel = discord.chats.add(Chat(snowflake(), self._guild_id, self._see))
        self._saved: set[int] = set()  # These results have had a card.
        self._confirmed: set[int] = set()
        self._doomed: set[int] = set()  # Someone has asked to delete these.
        self._announced: dict[int, tuple[int, str]] = {}  # Each message has its result and what befell it.

    def _see(self, message: Message) -> None:
        if announced := _ANNOUNCEMENT.match(message.text):
            self._announced[message.id] = int(announced[1]), announced[2]
        for button in message.buttons("result-correct"):
            self._saved.add(subject_of(button))
            if "Confirmed" in message.text:
                self._confirmed.add(subject_of(button))

    @property
    def tally(self) -> Counter[str]:
        return Counter({"results recorded": len(self._saved), "results changed": len(self._announced)})

    @property
    def _next_goal(self) -> str | None:
        if len(self._confirmed) < CONFIRMED:
            return "is confirmed"
        heard = Counter(what for _result, what in self._announced.values())
        return next((what for what, times in CHANGES if heard[what] < times), None)

    async def run(self, stuck_after: float) -> None:
        async for _ in until_stuck(
            self.discord.gateway, stuck_after, lambda: (self.tally, len(self._confirmed))
        ):
            goal = self._next_goal
            if goal is None:
                return
            await self._step(goal)
            await asyncio.sleep(self._rng.uniform(0.3, 1))

    async def _step(self, goal: str) -> None:
        """See to whatever is open, and else begin on the goal."""
        unconfirmed = self._with("result-confirm")
        if sheets := self._with("draft-score"):
            await self._fill_in(sheets[0])
        elif requests := self._with("result-agree"):
            self._answer(requests[-1])
        elif goal == "is confirmed" and unconfirmed and self._rng.random() < 0.8:
            self._tap(self._one_named_in(unconfirmed[-1]), unconfirmed[-1], "result-confirm")
        elif goal == "is confirmed":
            rivals = self._rng.sample(self._others, self._rng.choice([1, 2]))
            named = {f"player{n}": one for n, one in enumerate([self._recorder, *rivals], 1)}
            await self.discord.outcome(
                self.discord.command(self._recorder, self._channel, "record", **named), PATIENCE
            )
        else:
            await self._change(goal)

    async def _fill_in(self, sheet: Message) -> None:
        names = [each for each in sheet.controls if each.get("custom_id", "").startswith("draft-score")]
        if sheet.buttons("draft-save") and self._rng.random() < 0.6:
            self._tap(self._recorder, sheet, "draft-save")
            return
        name = self._rng.choice([each for each in names if each["style"] == _BLUE] or names)
        blanks = dict.fromkeys(("public", "private", "tokens", "empty"), "")
        await self._send_form(
            self._recorder, sheet, name["custom_id"], total=str(self._rng.randint(20, 70)), **blanks
        )

    def _answer(self, request: Message) -> None:
        (verb,) = self._rng.choices(["result-agree", "result-keep", "result-overrule"], [6, 1, 1])
        self._tap(
            self._moderator if verb == "result-overrule" else self._one_named_in(request), request, verb
        )

    async def _change(self, goal: str) -> None:
        standing = self._with("result-correct")
        cards = [each for each in self._with("mod-void") if (each in standing) != (goal == "counts again")]
        if not cards:
            return
        if goal == "is corrected":
            self._tap(self._recorder, self._rng.choice(cards), "result-correct")
        elif goal == "is deleted":
            self._doomed.add(subject_of(cards[-1].buttons("result-delete")[0]))
            tap = self.discord.tap(self._recorder, cards[-1], cards[-1].buttons("result-delete")[0])
            question = await self.discord.outcome(tap, PATIENCE)
            if question and question.buttons("result-erase"):
                self._tap(self._recorder, question, "result-erase")
        else:
            oldest = next((each for each in cards if "Confirmed" in each.text), cards[0])
            await self._send_form(self._moderator, oldest, oldest.buttons("mod-void")[0], reason="Soak")

    def _with(self, verb: str) -> list[Message]:
        """Return the public messages that have such a button, oldest first."""
        return [each for each in self._channel.messages.values() if not each.reader and each.buttons(verb)]

    def _one_named_in(self, message: Message) -> Account:
        return self._rng.choice(
            [one for one in self._others if f"<@{one.id}>" in message.text] or self._others
        )

    def _tap(self, user: Account, message: Message, verb: str) -> None:
        for _ in once_or_twice(self._rng, DOUBLE_TAP):
            self.discord.tap(user, message, message.buttons(verb)[0])

    async def _send_form(self, user: Account, message: Message, button: str, **values: str) -> None:
        opened = self.discord.tap(user, message, button)
        await self.discord.outcome(opened, PATIENCE)
        if opened.modal:
            for _ in once_or_twice(self._rng, DOUBLE_TAP):
                self.discord.submit(opened, **values)

    async def audit(self, service: Service) -> list[Finding]:
        found = []
        if self._next_goal:
            found.append((Harm.STUCK, f"it waited in vain to hear that a result {self._next_goal}"))
        for result_id in sorted(self._saved):
            subject = results.subject(self._guild_id, result_id)
            result = await results.find(service, subject)
            if result is None:
                if result_id not in self._doomed:
                    found.append((Harm.LOST, f"result {result_id} was saved"))
                continue
            if result_id in self._confirmed and not result.rated:
                found.append((Harm.LOST, f"result {result_id} was confirmed"))
            heard = sum(each == result_id for each, _what in self._announced.values())
            due = await service.query(outbox.due, subject, results.SLOTS)
            unsent = sum(isinstance(slot, results.Announcement) for slot in due)
            if not heard <= result.revision <= heard + unsent:
                told = f"result {result_id} changed {result.revision} times, with {heard} announcements"
                found.append((Harm.RESULTS, told))
        return found
