"""The people at one table, who play from what Discord shows them and nothing else."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import suppress

from scripts.loopback.answers import ended_turn, goes_on, kind_of, number_of, subject_of, verb_of
from scripts.loopback.server import Discord
from scripts.loopback.world import Account, Chat, Interaction, Message, snowflake

NAMES = ["Anita", "Bento", "Zoë", "山田 太郎", "Eve @everyone `x`", "Maximiliane von Hohenzollern"]
LOOK_AGAIN_SECONDS = 1


def people(count: int, rng: random.Random) -> list[Account]:
    return [Account(snowflake(), f"{name} {rng.randrange(1000)}") for name in rng.sample(NAMES, count)]


class SimulatedTable:
    """Its people take a die, put it on a cell and end the turn. With wheels they place a wheel die too."""

    patience = 30.0  # They wait this many seconds after "please wait", and then tap again.

    def __init__(self, discord: Discord, users: Sequence[Account], rng: random.Random, guild_id: int) -> None:
        self.discord, self.users, self.rng = discord, users, rng
        self.channel = discord.chats.add(Chat(snowflake(), guild_id, self.see))
        self.inboxes = {
            user: discord.chats.add(Chat(snowflake(), None, self.see, recipient=user)) for user in users
        }
        self.game_id = 0
        self.turn = 0
        self.last_ended_turn = 0
        self.turns_played = 0
        self.finished = False
        self.thread: Chat | None = None
        self.public: dict[int, Message] = {}  # These are the public messages that have buttons, by id.
        self._news = asyncio.Event()

    def see(self, message: Message) -> None:
        if message.reader:
            return
        self.finished |= message.is_result
        if message.chat.parent:
            self.thread = message.chat
        if message.controls:
            self.public[message.id] = message
        else:
            self.public.pop(message.id, None)
        self._news.set()

    def newest(self, verb: str) -> Message | None:
        """Return the newest public message that still stands and has a button with this verb."""
        standing = (message for message in self.public.values() if message.id in message.chat.messages)
        found = [message for message in standing if message.buttons(verb)]
        return max(found, key=lambda message: message.id, default=None)

    async def tap(self, user: Account, message: Message, button: str) -> Interaction:
        """Tap a button, and wait until the tap is answered or its user has given up."""
        await self.discord.gateway.connected.wait()
        return await self.answered(self.discord.tap(user, message, button))

    async def answered(self, tap: Interaction) -> Interaction:
        if verb_of(tap.button) != "pass":
            await self.discord.outcome(tap, self.patience)
            return tap
        # Pass is only acknowledged, just like "please wait". It has worked once the table moves on.
        # After "thinking…" a message follows, which may say that the clock ended the turn first.
        async with asyncio.TaskGroup() as group:
            outcome = group.create_task(self.discord.outcome(tap, self.patience))
            while not await ends_within(outcome, 0.02):
                acknowledged = tap.answered_after is not None and not tap.thinking
                if self.is_past(number_of(tap.button)) and acknowledged:
                    tap.settle()
        return tap

    def is_past(self, turn: int) -> bool:
        """Tell whether everyone can see that this turn is over."""
        latest = self.newest("pass")
        return self.finished or bool(latest and number_of(latest.buttons("pass")[0]) > turn)

    async def command(
        self, user: Account, chat: Chat, name: str, **options: str | int | Account
    ) -> Message | None:
        await self.discord.gateway.connected.wait()
        return await self.discord.outcome(self.discord.command(user, chat, name, **options))

    async def open(self, **options: str | int) -> None:
        """Type `/sagrada new` with these options. Then everyone joins, and the host starts."""
        host, card = self.users[0], self.newest("start")
        while card is None:
            await self.command(host, self.channel, "new", **options)
            await self.look_again()
            card = self.newest("start")
        self.game_id = subject_of(card.buttons("start")[0])
        await self.prepare(card)
        while card.buttons("start") and not self.newest("me"):
            away = [user for user in self.users[1:] if user.name.split()[0] not in card.text]
            user, verb = (away[0], "join") if away else (host, "start")
            await self.discord.gateway.connected.wait()
            self._news.clear()
            self.discord.tap(user, card, card.buttons(verb)[0])
            await self.look_again()
            card = self.channel.messages.get(card.id) or self.newest("start") or card

    async def prepare(self, card: Message) -> None:
        """Let the host set the lobby up before anyone joins."""

    async def play(self) -> None:
        while not self.finished:
            self._news.clear()
            await self.act()
            await self.look_again()

    async def look_again(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._news.wait(), LOOK_AGAIN_SECONDS)

    async def act(self) -> None:
        turn_message = self.newest("pass")
        if turn_message:
            number = number_of(turn_message.buttons("pass")[0])
            if number > self.last_ended_turn:
                self.turn = number
                await self.take_turn(self.named_in(turn_message.text)[0], turn_message)
        elif not self.turn:
            # Until all have a pattern, the opening calls on those who have none.
            for opening in [each for each in self.public.values() if each.buttons("me")]:
                for user in self.users:
                    if user.id in opening.pinged:
                        await self.choose_pattern(user, opening)

    def named_in(self, text: str) -> list[Account]:
        return [user for user in self.users if f"<@{user.id}>" in text]

    async def choose_pattern(self, user: Account, opening: Message) -> None:
        panel = (await self.tap(user, opening, opening.buttons("me")[0])).shown
        if panel is None:
            return
        offers = [button for button in panel.buttons("do") if kind_of(button) == "pattern"]
        if offers:
            await self.tap(user, panel, self.rng.choice(offers))

    async def take_turn(self, user: Account, message: Message) -> None:
        """Tap on until the turn ends, or until an answer is missing or is a refusal."""
        tap = await self.tap(user, message, self.pick(message.buttons("die", "wheel", "tools", "pass")))
        while tap.shown and goes_on(tap) and not self.is_past(self.turn):
            tap = await self.tap(user, tap.shown, self.pick(tap.shown.buttons("do")))
        if ended_turn(tap):
            self.last_ended_turn = self.turn
            self.turns_played += 1

    def pick(self, buttons: list[str]) -> str:
        for wanted in ("pool", "cell", "wheel", "end"):
            found = [button for button in buttons if kind_of(button) == wanted]
            if found:
                return self.rng.choice(found)
        return next((button for button in buttons if verb_of(button) in ("wheel", "pass")), buttons[0])


async def ends_within(task: asyncio.Task[object], seconds: float) -> bool:
    """Wait for a task for up to this long, without cancelling it, and return whether it has ended."""
    await asyncio.wait([task], timeout=seconds)
    return task.done()
