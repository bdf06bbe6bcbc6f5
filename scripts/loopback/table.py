"""The people at one table, who play from what Discord shows them and nothing else."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import suppress

from scripts.loopback.answers import ended_turn, goes_on, kind_of, number_of, verb_of
from scripts.loopback.server import Discord
from scripts.loopback.world import Interaction, Message, Room, User, snowflake

NAMES = ["Anita", "Bento", "Zoë", "山田 太郎", "Eve @everyone `x`", "Maximiliane von Hohenzollern"]
LOOK_AGAIN_SECONDS = 1


def people(count: int, rng: random.Random) -> list[User]:
    return [User(snowflake(), f"{name} {rng.randrange(1000)}") for name in rng.sample(NAMES, count)]


class Table:
    """They take a die, put it on a cell and end the turn, and with wheels place a wheel die too."""

    patience = 30.0  # seconds after "please wait"; then they tap again

    def __init__(self, discord: Discord, users: Sequence[User], rng: random.Random, guild_id: int) -> None:
        self.discord, self.users, self.rng = discord, users, rng
        self.channel = discord.add(Room(snowflake(), guild_id, self.see))
        self.inboxes = {
            user: discord.add(Room(snowflake(), None, self.see, recipient=user)) for user in users
        }
        self.game_id = 0
        self.turn = 0  # the one being played
        self.turns_played = 0
        self.finished = False
        self.public: dict[int, Message] = {}  # those with buttons
        self.ended = 0  # the last turn that is known to be over
        self._news = asyncio.Event()

    def see(self, message: Message) -> None:
        if not message.reader:
            self.finished |= message.is_result
            self.public[message.id] = message
            if not message.controls:
                del self.public[message.id]
            self._news.set()

    def newest(self, verb: str) -> Message | None:
        found = [m for m in self.public.values() if m.id in m.room.messages and m.buttons(verb)]
        return max(found, key=lambda message: message.id, default=None)

    async def tap(self, user: User, message: Message, button: str) -> Interaction:
        """Returns once it is answered, or they have given up."""
        await self.discord.gateway.connected.wait()
        return await self.answered(self.discord.tap(user, message, button))

    async def answered(self, tap: Interaction) -> Interaction:
        if verb_of(tap.button) != "pass":
            await self.discord.outcome(tap, self.patience)
            return tap
        # Pass is only acknowledged, just like "please wait". It has worked once the table moves on.
        async with asyncio.TaskGroup() as group:
            outcome = group.create_task(self.discord.outcome(tap, self.patience))
            while not (await asyncio.wait([outcome], timeout=0.02))[0]:
                if tap.answered_after is not None and self.is_past(number_of(tap.button)):
                    tap.settle()
        return tap

    def is_past(self, turn: int) -> bool:
        """Whether everyone can see that it is over."""
        latest = self.newest("pass")
        return self.finished or bool(latest and number_of(latest.buttons("pass")[0]) > turn)

    async def command(self, user: User, room: Room, name: str, **options: str | int | User) -> Message | None:
        await self.discord.gateway.connected.wait()
        return await self.discord.outcome(self.discord.command(user, room, name, **options))

    async def open(self, **options: str | int) -> None:
        """`/sagrada new` with these options; everyone joins, and the host starts."""
        host = self.users[0]
        while not (card := self.newest("start")):
            await self.command(host, self.channel, "new", **options)
            await self.look_again()
        self.game_id = int(card.buttons("start")[0].split(":")[1])
        while (card := self.channel.messages[card.id]).buttons("start") and not self.newest("me"):
            away = [user for user in self.users[1:] if user.name.split()[0] not in card.text]
            user, verb = (away[0], "join") if away else (host, "start")
            await self.discord.gateway.connected.wait()
            self._news.clear()
            self.discord.tap(user, card, card.buttons(verb)[0])
            await self.look_again()

    async def play(self) -> None:
        while not self.finished:
            self._news.clear()
            await self.act()
            await self.look_again()

    async def look_again(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._news.wait(), LOOK_AGAIN_SECONDS)

    async def act(self) -> None:
        if message := self.newest("pass"):
            number = number_of(message.buttons("pass")[0])
            if number > self.ended:
                self.turn = number
                await self.take_turn(self.named_in(message.text)[0], message)
        elif not self.turn:
            # Until all have a pattern, the opening calls on those who have none.
            for opening in [each for each in self.public.values() if each.buttons("me")]:
                for user in (user for user in self.users if user.id in opening.pinged):
                    await self.choose_pattern(user, opening)

    def named_in(self, text: str) -> list[User]:
        return [user for user in self.users if f"<@{user.id}>" in text]

    async def choose_pattern(self, user: User, opening: Message) -> None:
        panel = (await self.tap(user, opening, opening.buttons("me")[0])).shown
        if panel and (offers := [button for button in panel.buttons("do") if ":pattern:" in button]):
            await self.tap(user, panel, self.rng.choice(offers))

    async def take_turn(self, user: User, message: Message) -> None:
        """Until it ends, or an answer is missing or a refusal. Then they go back to the turn message."""
        tap = await self.tap(user, message, self.pick(message.buttons("die", "wheel", "tools", "pass")))
        while tap.shown and goes_on(tap) and not self.is_past(self.turn):
            tap = await self.tap(user, tap.shown, self.pick(tap.shown.buttons("do")))
        if ended_turn(tap):
            self.ended = self.turn
            self.turns_played += 1

    def pick(self, buttons: list[str]) -> str:
        for wanted in ("pool", "cell", "wheel", "end"):
            if found := [button for button in buttons if kind_of(button) == wanted]:
                return self.rng.choice(found)
        return next((button for button in buttons if button.startswith(("wheel:", "pass:"))), buttons[0])
