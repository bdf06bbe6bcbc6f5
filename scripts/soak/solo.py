"""A rough player on their own."""

import re

from scripts.loopback.answers import kind_of
from scripts.loopback.world import Message
from scripts.soak.diary import solo_turn
from scripts.soak.rough import RoughTable


class SoloTable(RoughTable):
    """One person, who plays on a private panel and gets it back with `/sagrada me`."""

    def see(self, message: Message) -> None:
        super().see(message)
        self.finished |= bool(message.buttons("rematch"))

    async def open(self, **options: str | int) -> None:
        self.diary.solo = True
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
            panel = (await self.tap(user, panel, self.pick(buttons + tools))).shown
