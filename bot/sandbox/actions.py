"""What a visitor can do on the page. Each action is a JSON object, and answers with another."""

from typing import Any

import msgspec
from discord import ComponentType

from bot.errors import Refusal
from bot.sandbox import fields
from bot.sandbox.feed import Feed, Json
from bot.sandbox.fields import Upload
from bot.sandbox.simulator import Answer, Payload, Simulator
from bot.ui.ids import CoreVerb

LONGEST_MESSAGE = 2000


class Action(msgspec.Struct, tag_field="do", tag=str.lower):
    user: int
    room: int

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        raise NotImplementedError


class Tap(Action):
    """On a button, or on a menu's choices."""

    message: int
    custom_id: str
    component_type: int
    values: list[str] = []

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        data: dict[str, Any] = {"custom_id": self.custom_id, "component_type": self.component_type}
        if self.component_type != ComponentType.button.value:
            data["values"] = self.values
        return _told(simulator, await simulator.tap(self.user, self.room, self.message, data))


class Submit(Action):
    form: str  # as one player may have two open, in two tabs
    answers: dict[str, list[str | Upload]]

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        if (modal := simulator.modal(self.user, self.form)) is None:
            raise Refusal("That form has closed. Open it again.")
        values = fields.values(simulator, fields.of_modal(simulator, modal), self.answers)
        return _told(simulator, await simulator.submit(self.user, self.room, self.form, values))


class Commands(Action):
    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        return {
            "commands": [
                {
                    "name": name,
                    "description": each["description"],
                    "fields": fields.of_command(simulator, each),
                }
                for name, each in simulator.commands(self.user, self.room).items()
            ]
        }


class Command(Action):
    name: str
    answers: dict[str, list[str | Upload]] = {}

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        return _told(
            simulator, await simulator.command(self.user, self.room, self.name, self.options(simulator))
        )

    def options(self, simulator: Simulator) -> dict[str, Any]:
        if (command := simulator.commands(self.user, self.room).get(self.name)) is None:
            raise Refusal("There is no such command here. Type / to list them.")
        return fields.values(simulator, fields.of_command(simulator, command), self.answers)


class Suggest(Command, kw_only=True):
    """`answers` are those of the other options."""

    option: str
    typed: str

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        offered = await simulator.suggest(
            self.user, self.room, self.name, self.option, self.typed, self.options(simulator)
        )
        return {"choices": [fields.Choice(each["name"], str(each["value"])) for each in offered]}


class Say(Action):
    text: str

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        if len(self.text) > LONGEST_MESSAGE:
            raise Refusal("A message can have 2,000 characters at most. Shorten it.")
        await simulator.say(self.user, self.room, self.text)
        return {}


class Read(Action):
    message: int

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        feed.mark_read(self.user, self.room, self.message)
        return {}


class Dismiss(Action):
    message: int

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        feed.dismiss(self.message)
        return {}


class Speak(Action):
    locale: str

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        if self.locale not in feed.languages:
            raise Refusal("The bot doesn't speak that language. Pick one from the list.")
        feed.speak(self.user, self.locale)
        return {}


class Duel(Action):
    """The first screen's one tap: it opens a table with a computer, starts it, and shows the patterns."""

    async def run(self, simulator: Simulator, feed: Feed) -> Json:
        options = {"pace": "untimed", "computer": "normal"}
        answer = await simulator.command(self.user, self.room, "sagrada new", options)
        card = next(
            (m for m in simulator.messages(self.user, self.room) if int(m["id"]) == answer.message_id), None
        )
        if card is None:
            raise Refusal("This interaction failed.")
        await self._tap(simulator, card, CoreVerb.START)
        table = next(
            (each.id for each in simulator.rooms(self.user) if each.id == answer.message_id), self.room
        )
        for opening in simulator.messages(self.user, table, after=int(card["id"]))[:1]:
            await self._tap(simulator, opening, CoreVerb.MY_VIEW)
        return {"go": str(table)}

    async def _tap(self, simulator: Simulator, message: Payload, verb: CoreVerb) -> None:
        for button in (button for row in message["components"] for button in row["components"]):
            if button.get("custom_id", "").startswith(f"{verb}:"):
                data: Payload = {"custom_id": button["custom_id"], "component_type": button["type"]}
                await simulator.tap(self.user, int(message["channel_id"]), int(message["id"]), data)


def parse(body: bytes, simulator: Simulator) -> Action:
    action: Action = _DECODER.decode(body)
    if action.user not in simulator.people or action.room not in (r.id for r in simulator.rooms(action.user)):
        raise Refusal("This page is from an earlier sandbox. Reload it.")
    return action


def _told(simulator: Simulator, answer: Answer) -> Json:
    if not answer.acknowledged:
        raise Refusal("This interaction failed.")
    if not (modal := answer.modal):
        return {}
    return {
        "form": {
            "id": modal["custom_id"],
            "title": modal["title"],
            "fields": fields.of_modal(simulator, modal),
        }
    }


# Not strict, as ids come as text.
_DECODER: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
    Tap | Submit | Commands | Command | Suggest | Say | Read | Dismiss | Speak | Duel, strict=False
)
