"""People who tap twice, tap old buttons, delete messages, and walk away from the table."""

import asyncio
import random
import re
from collections import Counter
from collections.abc import Sequence

from scripts.loopback.server import Discord
from scripts.loopback.table import Table, accepted, kind_of
from scripts.loopback.world import Message, User
from scripts.soak.diary import Diary, solo_turn

DOUBLE_TAP = 0.1  # of taps
OLD_TAP, DELETED_TURN, DELETED_DM, DELETED_THREAD, ABSENT = 0.05, 0.03, 0.02, 0.003, 0.03  # of turns
STAYS_AWAY = 0.4  # for their next turn too, so that a computer takes their seat
WEIGHTS = {"open": 0.7, "tools": 0.7, "pass": 0.5, "undo": 0.3, "end": 9.0}  # of each button; others 3
PATIENCE = 6  # seconds after "please wait"; then they tap again
NOTICE_SECONDS = 5  # then they see that a message they deleted is not coming back


class RoughTable(Table):
    def __init__(
        self, discord: Discord, users: Sequence[User], rng: random.Random, guild_id: int, timed: bool
    ) -> None:
        super().__init__(discord, users, rng, guild_id)
        self.timed = timed
        self.diary = Diary()
        self.mischief: Counter[str] = Counter()
        self._met = 0  # the last turn for which mischief was considered
        self._deleted_at: float | None = None
        self._away: set[User] = set()
        self._answered: set[int] = set()  # offers to take a seat back
        self._old: tuple[User, Message, str] | None = None  # a tap that was accepted

    @property
    def stage(self) -> tuple[int, ...]:
        """Changes whenever the game gets on."""
        return self.game_id, len(self.diary.patterns), self.turn, self.diary.confirmed

    def see(self, message: Message) -> None:
        self.diary.read(message)
        if not message.reader and message.buttons("pass", "rematch"):
            self._deleted_at = None
        super().see(message)

    def _does(self, what: str, chance: float) -> bool:
        happens = self.rng.random() < chance
        self.mischief[what] += happens
        return happens

    def pick(self, buttons: list[str]) -> str:
        passing = [button for button in buttons if kind_of(button) == "pass"]
        if passing and self.diary.turns[self.turn].tapped and self.rng.random() < 0.6:
            return passing[0]  # back at the turn message, perhaps with a die already placed
        return self.rng.choices(buttons, [WEIGHTS.get(kind_of(button), 3.0) for button in buttons])[0]

    async def tap(self, user: User, message: Message, button: str) -> Message | None:
        await self.discord.gateway.connected.wait()
        times = 1 + self._does("double taps", DOUBLE_TAP)
        taps = [self.discord.tap(user, message, button) for _ in range(times)]
        answers = await asyncio.gather(*(self.discord.outcome(tap, PATIENCE) for tap in taps))
        self.diary.note(self.turn, user, button, answers)
        taken = [answer for answer in answers if answer and accepted(answer)]
        if taken and button.startswith("do:") and self.turn:
            self._old = user, message, button
        return max(taken, key=lambda answer: answer.id) if taken else answers[-1]

    async def act(self) -> None:
        for notice in list(self.public.values()):
            if notice.buttons("back") and notice.id not in self._answered:
                await self._come_back(notice)
        uptime = self.discord.gateway.uptime
        if self._deleted_at is not None and uptime - self._deleted_at > NOTICE_SECONDS:
            # Discord never tells a bot what was deleted while it was down.
            self.mischief["deletions mended by /sagrada table"] += 1
            self._deleted_at = uptime
            await self.command(self.users[0], self.channel, "table", game=str(self.game_id))
        await super().act()

    async def _come_back(self, notice: Message) -> None:
        user, offer = self.named_in(notice.text)[0], notice
        if notice.id not in notice.room.messages:  # it went with its thread
            offer = await self.command(user, self.channel, "me", game=str(self.game_id)) or notice
        await self.discord.gateway.connected.wait()
        back = offer.buttons("back")
        if not back or await self.discord.outcome(self.discord.tap(user, offer, back[0]), PATIENCE):
            self.mischief["seats taken back"] += 1
            self._answered.add(notice.id)

    async def choose_pattern(self, user: User, opening: Message) -> None:
        if user in self._away or (self.timed and self._does("absences", ABSENT)):
            self._away.add(user)
            return
        letter = next(iter(self.inboxes[user].messages.values()), None)
        offers = letter.buttons("do") if letter else []
        if letter and offers and self.rng.random() < 0.5:
            await self.discord.gateway.connected.wait()
            self.discord.tap(user, letter, self.rng.choice(offers))
        else:
            await super().choose_pattern(user, opening)

    async def take_turn(self, user: User, message: Message) -> None:
        fresh, self._met = self.turn > self._met, self.turn
        if fresh and self._does("old taps", OLD_TAP):
            await self._tap_an_old_button()
        if fresh and self.timed and (user in self._away or self._does("absences", ABSENT)):
            await self._walk_away(user, message)
        elif not (fresh and self._delete_something(user, message)):
            await super().take_turn(user, message)

    async def _tap_an_old_button(self) -> None:
        if self._old and accepted(await self.discord.outcome(self.discord.tap(*self._old), PATIENCE)):
            self.diary.repeats.append(self._old[2])

    async def _walk_away(self, user: User, message: Message) -> None:
        """After none, one or two taps. The clock ends the turn."""
        shown: Message | None = message
        for _ in range(self.rng.randrange(3)):
            offered = shown.buttons("die", "tools", "do") if shown else []
            if shown and (buttons := [button for button in offered if kind_of(button) != "end"]):
                shown = await self.tap(user, shown, self.pick(buttons))
                shown = shown if accepted(shown) else None
        self.ended = self.turn
        if user in self._away or self.rng.random() >= STAYS_AWAY:
            self._away.discard(user)
        else:
            self._away.add(user)

    def _delete_something(self, user: User, message: Message) -> bool:
        """Whether the turn message is gone."""
        if self._does("deleted DMs", DELETED_DM):
            for letter in list(self.inboxes[user].messages.values()):
                self.discord.delete(letter)
        if message.id not in message.room.messages:
            return False
        if message.room.parent and self._does("deleted threads", DELETED_THREAD):
            self.discord.delete_thread(message.room)
        elif self._does("deleted turn messages", DELETED_TURN):
            self.discord.delete(message)
        else:
            return False
        self._deleted_at = self.discord.gateway.uptime
        return True


class SoloTable(RoughTable):
    """One person, who plays on a private panel and gets it back with `/sagrada me`."""

    def see(self, message: Message) -> None:
        super().see(message)
        self.finished |= bool(message.buttons("rematch"))

    async def open(self, **options: str | int) -> None:
        while not self.game_id:
            panel = await self.command(self.users[0], self.channel, "solo")
            if panel and (buttons := panel.buttons("do")):
                self.game_id = int(buttons[0].split(":")[1])

    async def act(self) -> None:
        user = self.users[0]
        panel = await self.command(user, self.channel, "me", game=str(self.game_id))
        while panel and (buttons := panel.buttons("do") or panel.buttons("page")):
            if now := re.search(r"round (\d+) of \d+, (first|second)", panel.text):
                self.turn = solo_turn(int(now[1]), now[2] == "second")
            tools = [button for button in panel.buttons("page") if kind_of(button) == "tools"]
            panel = await self.tap(user, panel, self.pick(buttons + tools))
