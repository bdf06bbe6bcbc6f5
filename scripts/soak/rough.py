"""People who tap twice, tap old buttons, queue moves, delete messages, walk away and resign."""

import asyncio
import random
from collections import Counter
from collections.abc import Sequence

from scripts.loopback.answers import ended_turn, goes_on, kind_of, prompt_of, verb_of
from scripts.loopback.server import Discord
from scripts.loopback.solo import SoloTable
from scripts.loopback.table import SimulatedTable
from scripts.loopback.world import Account, Interaction, Message
from scripts.soak.diary import Diary

# These are chances at each tap.
DOUBLE_TAP = 0.1
# These are chances in each turn.
OLD_TAP, DELETED_TURN, DELETED_DM, DELETED_THREAD, ABSENT = 0.05, 0.03, 0.02, 0.003, 0.03
PLANS, LEAVES, RESIGNS = 0.4, 0.01, 0.008
# These are chances once a move is queued.
CANCELS, PLANS_MORE = 0.2, 0.7
TO_WHEEL = 0.4  # This is the chance that the next die to be tried is from the wheel.
STAYS_AWAY = 0.4  # This is the chance of missing the next turn too, so that a computer takes the seat.
MOST_WAITING_TAPS = 10
# Each button is picked by the weight of its kind.
WEIGHTS, USUAL_WEIGHT = {"open": 0.7, "tools": 0.7, "pass": 0.5, "undo": 0.3, "end": 9.0}, 3.0
NOTICE_SECONDS = 5  # After this long, people see that a message they deleted is not coming back.


class RoughTable(SimulatedTable):
    patience = 6
    leaves = True

    def __init__(
        self, discord: Discord, users: Sequence[Account], rng: random.Random, guild_id: int, timed: bool
    ) -> None:
        super().__init__(discord, users, rng, guild_id)
        self.timed = timed
        self.void = False
        self.diary = Diary()
        self.mischief: Counter[str] = Counter()
        self._last_turn_met = 0  # Mischief is considered only once in each turn.
        self._deleted_at: float | None = None
        self._away: set[Account] = set()
        self._offers_answered: set[int] = set()  # These messages offered to give a seat back.
        self._old_tap: dict[Account, tuple[Message, str]] = {}  # Each of these was accepted once.

    @property
    def stage(self) -> tuple[int, ...]:
        """Return a value that changes whenever the game gets on."""
        return self.game_id, len(self.diary.patterns), self.turn, self.diary.confirmed

    def see(self, message: Message) -> None:
        self.diary.read(message)
        if not message.reader and (message.buttons("pass") or message.is_result):
            self._deleted_at = None
        if not message.reader and "is aborted" in message.text:  # Someone gave up before all had a turn.
            self.finished = self.void = True
        super().see(message)

    def _does(self, what: str, chance: float) -> bool:
        happens = self.rng.random() < chance
        self.mischief[what] += happens
        return happens

    def pick(self, buttons: list[str]) -> str:
        if self.timed:  # If the clock has moved on, Wheel's page may be of a later turn and not say so.
            buttons = [button for button in buttons if verb_of(button) != "wheel"]
        passing = [button for button in buttons if kind_of(button) == "pass"]
        if passing and self.diary.turns[self.turn].tapped and self.rng.random() < 0.6:
            return passing[0]  # They are back at the turn message, perhaps with a die already placed.
        return self.rng.choices(buttons, [WEIGHTS.get(kind_of(button), USUAL_WEIGHT) for button in buttons])[
            0
        ]

    async def tap(self, user: Account, message: Message, button: str) -> Interaction:
        await self.discord.gateway.connected.wait()
        self.diary.note_tap(self.turn, user, button)
        taps = await self._once_or_twice(user, message, button)
        self.diary.note_answers(self.turn, taps)
        taken = [tap for tap in taps if goes_on(tap) or ended_turn(tap)]
        if taken and verb_of(button) == "do" and self.turn:
            self._old_tap[user] = message, button
        return _newest(taken or taps)

    async def _once_or_twice(self, user: Account, message: Message, button: str) -> list[Interaction]:
        times = 2 if self._does("double taps", DOUBLE_TAP) else 1
        taps = [self.discord.tap(user, message, button) for _ in range(times)]
        return await asyncio.gather(*map(self.answered, taps))

    async def _look(self, user: Account, message: Message | None, verb: str) -> Message | None:
        """Tap a button that is no move, if the message has one with this verb, and return what it shows."""
        if not message or not message.buttons(verb):
            return None
        await self.discord.gateway.connected.wait()
        taps = await self._once_or_twice(user, message, self.rng.choice(message.buttons(verb)))
        return _newest(taps).shown

    async def act(self) -> None:
        for notice in list(self.public.values()):
            if notice.buttons("back") and notice.id not in self._offers_answered:
                await self._come_back(notice)
        uptime = self.discord.gateway.uptime
        if self._deleted_at is not None and uptime - self._deleted_at > NOTICE_SECONDS:
            # Discord never tells a bot what was deleted while it was down.
            self.mischief["deletions mended by /sagrada table"] += 1
            self._deleted_at = uptime
            await self.command(self.users[0], self.channel, "table", game=str(self.game_id))
        await super().act()

    async def _come_back(self, notice: Message) -> None:
        """Answer an offer to take a seat back. If it names nobody, they all try it."""
        answered = True
        for user in self.named_in(notice.text) or self.users:
            offer = notice
            if notice.id not in notice.chat.messages:  # It was deleted with its thread.
                offer = await self.command(user, self.channel, "me", game=str(self.game_id)) or notice
            if offer.buttons("back") and not await self._look(user, offer, "back"):
                answered = False
        if answered:
            self.mischief["seats taken back"] += 1
            self._offers_answered.add(notice.id)

    async def choose_pattern(self, user: Account, opening: Message) -> None:
        if user in self._away or (self.timed and self._does("absences", ABSENT)):
            self._away.add(user)
            return
        dm = next(iter(self.inboxes[user].messages.values()), None)
        offers = dm.buttons("do") if dm else []
        if dm and offers and self.rng.random() < 0.5:
            await self.discord.gateway.connected.wait()
            self.discord.tap(user, dm, self.rng.choice(offers))
        else:
            await super().choose_pattern(user, opening)

    async def take_turn(self, user: Account, message: Message) -> None:
        fresh = self.turn > self._last_turn_met
        self._last_turn_met = self.turn
        waiting = [each for each in self.users if each != user]
        if fresh and waiting and self._does("waits spent planning", PLANS):
            await self._plan(self.rng.choice(waiting), message)
        if fresh and user in self._old_tap and self._does("old taps", OLD_TAP):
            await self._tap_an_old_button(user, message)
        on_the_clock = self.timed and "<t:" in message.text  # The last person at a table has no clock.
        if fresh and on_the_clock and (user in self._away or self._does("absences", ABSENT)):
            await self._walk_away(user, message)
        elif fresh and self.leaves and self._does("departures", LEAVES):
            await self._leave(user, message)
        elif fresh and self._does("resignations", RESIGNS):
            await self._resign(user, message)
        elif not (fresh and self._delete_something(user, message)):
            await super().take_turn(user, message)

    async def _plan(self, user: Account, message: Message) -> None:
        """Try dice while it is another's turn, queue one, and perhaps add choices, remove one or cancel."""
        panel = await self._look(user, message, self.rng.choice(["die", "me"]))
        for _ in range(MOST_WAITING_TAPS):
            if panel is None or self.is_past(self.turn):
                return
            has_queued = bool(panel.buttons("unqueue"))
            to_wheel = [button for button in panel.buttons("page") if kind_of(button) == "wheel"]
            if has_queued and self.rng.random() < CANCELS:
                panel = (await self.tap(user, panel, panel.buttons("unqueue")[0])).shown
                if self.rng.random() >= PLANS_MORE:
                    return
            elif panel.buttons("queue"):
                panel = (await self.tap(user, panel, self.rng.choice(panel.buttons("queue")))).shown
            elif has_queued and self.rng.random() >= PLANS_MORE:
                return
            elif to_wheel and self.rng.random() < TO_WHEEL:
                panel = await self._look(user, (await self.tap(user, panel, to_wheel[0])).shown, "try")
            else:
                panel = await self._look(user, panel, "try")

    async def _tap_an_old_button(self, user: Account, message: Message) -> None:
        """Repeat a tap whose panel is gone. Only the prompts before and after tell if it was accepted."""
        before = prompt_of(await self._look(user, message, "me"))
        await self.answered(self.discord.tap(user, *self._old_tap[user]))
        if before is not None and prompt_of(await self._look(user, message, "me")) == before + 1:
            self.diary.repeats.append(self._old_tap[user][1])

    async def _leave(self, user: Account, message: Message) -> None:
        question = await self._look(user, await self._look(user, message, "more"), "leave")
        self.diary.departures.add(user.id)
        await self._look(user, question, "leave")

    async def _resign(self, user: Account, message: Message) -> None:
        question = await self._look(user, await self._look(user, message, "more"), "resign")
        self.diary.resignations.setdefault(user.id, False)
        answer = await self._look(user, question, "resign")
        if answer and "resigned" in answer.text:
            self.diary.resignations[user.id] = True

    async def _walk_away(self, user: Account, message: Message) -> None:
        """Tap up to twice, and then leave it to the clock to end the turn."""
        shown: Message | None = message
        for _ in range(self.rng.randrange(3)):
            offered = shown.buttons("die", "tools", "do") if shown else []
            buttons = [button for button in offered if kind_of(button) != "end"]
            if shown and buttons:
                tap = await self.tap(user, shown, self.pick(buttons))
                shown = tap.shown if goes_on(tap) and not self.is_past(self.turn) else None
        self.last_ended_turn = self.turn
        if user in self._away or self.rng.random() >= STAYS_AWAY:
            self._away.discard(user)
        else:
            self._away.add(user)

    def _delete_something(self, user: Account, message: Message) -> bool:
        """Perhaps delete DMs, the thread or the turn message. Return whether the turn message went."""
        if self._does("deleted DMs", DELETED_DM):
            for dm in list(self.inboxes[user].messages.values()):
                self.discord.chats.remove(dm)
        if message.id not in message.chat.messages:
            return False
        if message.chat.parent and self._does("deleted threads", DELETED_THREAD):
            self.discord.chats.remove_thread(message.chat)
        elif self._does("deleted turn messages", DELETED_TURN):
            self.discord.chats.remove(message)
        else:
            return False
        self._deleted_at = self.discord.gateway.uptime
        return True


class RoughSoloTable(SoloTable, RoughTable):
    async def open(self, **options: str | int) -> None:
        self.diary.solo = True
        await super().open()


def _newest(taps: Sequence[Interaction]) -> Interaction:
    """Return the half of a double tap whose answer its user goes on with."""
    return max(reversed(taps), key=lambda tap: tap.shown.id if tap.shown else 0)
