"""Describes a command's options and a modal's inputs to the page in one way, and reads the answers."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec
from discord import AppCommandOptionType as OptionType
from discord import ComponentType, TextStyle

from bot.errors import Refusal
from bot.sandbox.simulator import CHANNEL, Payload, Simulator

LARGEST_FILE = 10 * 2**20  # This is Discord's limit, in bytes.


class PageChoice(msgspec.Struct):
    label: str
    value: str
    description: str | None = None
    emoji: Payload | None = None
    default: bool = False


class PageField(msgspec.Struct, kw_only=True):
    """One input on the page. `kind` is how it is drawn, and `gives` is the type that the bot receives."""

    key: str
    label: str
    kind: Literal["text", "paragraph", "number", "choice", "file"]
    gives: Literal["text", "integer", "boolean", "entity", "file"] = "text"
    many: bool = False  # The bot takes a list of values.
    required: bool = False
    description: str | None = None
    placeholder: str | None = None
    value: str | None = None
    choices: Sequence[PageChoice] = ()
    suggests: bool = False  # The bot completes what is typed.
    # These bound a number's value, a text's length, or how many choices are picked.
    least: float | None = None
    most: float | None = None


class ChosenFile(msgspec.Struct):
    name: str
    data: bytes


Answers = Mapping[str, list[str | ChosenFile]]

_YES_OR_NO = PageChoice("True", "true"), PageChoice("False", "false")


def of_command(simulator: Simulator, command: Payload) -> list[PageField]:
    return [_of_option(simulator, option) for option in command.get("options") or ()]


def of_modal(simulator: Simulator, modal: Payload) -> list[PageField]:
    return [of_component(simulator, part["component"], part["label"]) for part in modal["components"]]


def of_component(simulator: Simulator, control: Payload, label: str = "") -> PageField:
    """Describe a text input, a menu or a menu of members, which are all that bot/ui/painter.py makes."""
    kind = ComponentType(control["type"])
    field = PageField(
        key=control["custom_id"],
        label=label,
        kind="choice",
        many=kind is not ComponentType.text_input,
        required=control.get("required", True),
        placeholder=control.get("placeholder"),
        choices=[
            msgspec.convert(with_exact_emoji(each), PageChoice) for each in control.get("options") or ()
        ],
        least=control.get("min_values", 1),
        most=control.get("max_values") or 1,
    )
    if kind is ComponentType.text_input:
        field.kind = "paragraph" if control.get("style") == TextStyle.paragraph.value else "text"
        field.value = control.get("value")
        field.least, field.most = control.get("min_length"), control.get("max_length")
    elif kind is ComponentType.user_select:
        field.choices = _entities(simulator, OptionType.user)
    return field


def with_exact_emoji(part: Payload) -> Payload:
    """Write the id of a button's or a choice's emoji as text, since JavaScript would round the number."""
    emoji = part.get("emoji") or {}
    if not emoji.get("id"):
        return part
    return {**part, "emoji": {**emoji, "id": str(emoji["id"])}}


def values(simulator: Simulator, fields: Sequence[PageField], answers: Answers) -> dict[str, Any]:
    """Convert the answers to the values that simcord takes. A field that was left empty is left out."""
    found = {}
    for field in fields:
        given = [_value(simulator, field, each) for each in answers.get(field.key, ()) if each != ""]
        if given:
            found[field.key] = given if field.many else given[0]
    return found


def _value(simulator: Simulator, field: PageField, answer: str | ChosenFile) -> object:
    if isinstance(answer, ChosenFile):
        if len(answer.data) > LARGEST_FILE:
            raise Refusal("{name} is over 10 MiB, which Discord wouldn't take.", name=answer.name)
        return answer.name, answer.data
    if field.gives == "file":
        raise Refusal("A file can't be typed. Send the command bare, and choose it in the form.")
    if field.gives != "entity":
        kind: type = {"integer": int, "boolean": bool}.get(field.gives, str)
        with suppress(msgspec.ValidationError):
            return msgspec.convert(answer, kind, strict=False)
    elif any(choice.value == answer for choice in field.choices):
        return simulator.entity(int(answer))
    raise Refusal("{label} can't be {answer}.", label=field.label, answer=answer[:100])


def _of_option(simulator: Simulator, option: Payload) -> PageField:
    kind = OptionType(option["type"])
    field = PageField(
        key=option["name"],
        label=option["name"],
        kind="text",
        required=bool(option.get("required")),
        description=option.get("description"),
        choices=[PageChoice(each["name"], str(each["value"])) for each in option.get("choices") or ()],
        suggests=bool(option.get("autocomplete")),
        least=option.get("min_value", option.get("min_length")),
        most=option.get("max_value", option.get("max_length")),
    )
    if kind is OptionType.integer:
        field.kind, field.gives = "number", "integer"
    elif kind is OptionType.attachment:
        field.kind = field.gives = "file"
    elif kind is OptionType.boolean:
        field.gives, field.choices = "boolean", _YES_OR_NO
    elif kind in (OptionType.user, OptionType.role, OptionType.channel):
        field.gives, field.choices = "entity", _entities(simulator, kind)
    if field.choices:
        field.kind = "choice"
    return field


def _entities(simulator: Simulator, kind: OptionType) -> list[PageChoice]:
    names = {
        OptionType.user: simulator.people,
        OptionType.role: simulator.roles,
        OptionType.channel: {simulator.channel_id: f"#{CHANNEL}"},
    }[kind]
    return [PageChoice(name, str(entity_id)) for entity_id, name in names.items()]
