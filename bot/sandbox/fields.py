"""A command's options and a modal's inputs, as one kind of field for the page, and the answers to them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

import msgspec
from discord import AppCommandOptionType as OptionType
from discord import ComponentType, TextStyle

from bot.errors import Refusal
from bot.sandbox.simulator import CHANNEL, Payload, Simulator

LARGEST_FILE = 10 * 2**20  # Discord's


class Choice(msgspec.Struct):
    label: str
    value: str
    description: str | None = None
    emoji: Payload | None = None
    default: bool = False


class Field(msgspec.Struct, kw_only=True):
    key: str
    label: str
    kind: Literal["text", "paragraph", "number", "choice", "file"]
    gives: Literal["text", "integer", "number", "boolean", "entity", "file"] = "text"
    many: bool = False  # whether the bot takes a list
    required: bool = False
    description: str | None = None
    placeholder: str | None = None
    value: str | None = None
    choices: Sequence[Choice] = ()
    suggests: bool = False
    least: float | None = None  # a number's value, a text's length, or how many are chosen
    most: float | None = None


class Upload(msgspec.Struct):
    name: str
    data: bytes


Answers = Mapping[str, list[str | Upload]]

_YES_OR_NO = Choice("True", "true"), Choice("False", "false")
_MENUS = {
    ComponentType.user_select: OptionType.user,
    ComponentType.role_select: OptionType.role,
    ComponentType.channel_select: OptionType.channel,
    ComponentType.mentionable_select: OptionType.mentionable,
}


def of_command(simulator: Simulator, command: Payload) -> list[Field]:
    return [_of_option(simulator, option) for option in command.get("options") or ()]


def of_modal(simulator: Simulator, modal: Payload) -> list[Field]:
    return [of_component(simulator, control, label) for label, control in _inputs(modal)]


def of_component(simulator: Simulator, control: Payload, label: Payload) -> Field:
    kind = ComponentType(control["type"])
    field = Field(
        key=control["custom_id"],
        label=label.get("label") or "",
        kind="choice",
        many=kind not in (ComponentType.text_input, ComponentType.radio_group, ComponentType.checkbox),
        required=control.get("required", kind is not ComponentType.checkbox),
        description=label.get("description"),
        placeholder=control.get("placeholder"),
        choices=msgspec.convert(control.get("options") or [], list[Choice]),
        least=control.get("min_values", 1),
        most=control.get("max_values") or 1,
    )
    if kind is ComponentType.text_input:
        field.kind = "paragraph" if control.get("style") == TextStyle.paragraph.value else "text"
        field.value, field.least, field.most = map(control.get, ("value", "min_length", "max_length"))
    elif kind is ComponentType.file_upload:
        field.kind = field.gives = "file"
    elif kind is ComponentType.checkbox:
        field.gives, field.choices = "boolean", _YES_OR_NO
    elif kind in _MENUS:
        field.gives, field.choices = "entity", _entities(simulator, _MENUS[kind])
    return field


def values(simulator: Simulator, fields: Sequence[Field], answers: Answers) -> dict[str, Any]:
    """As simcord takes them, without the fields that were left empty."""
    found = {}
    for field in fields:
        if given := [_value(simulator, field, each) for each in answers.get(field.key, ()) if each != ""]:
            found[field.key] = given if field.many else given[0]
    return found


def _value(simulator: Simulator, field: Field, answer: str | Upload) -> object:
    if isinstance(answer, Upload):
        if len(answer.data) > LARGEST_FILE:
            raise Refusal("{name} is over 10 MiB, which Discord wouldn't take.", name=answer.name)
        return answer.name, answer.data
    kind: type = {"integer": int, "number": float, "boolean": bool, "entity": int}.get(field.gives, str)
    try:
        value: object = msgspec.convert(answer, kind, strict=False)
    except msgspec.ValidationError:
        raise Refusal("{label} can't be {answer}.", label=field.label, answer=answer[:100]) from None
    return simulator.entity(int(answer)) if field.gives == "entity" else value


def _of_option(simulator: Simulator, option: Payload) -> Field:
    kind = OptionType(option["type"])
    field = Field(
        key=option["name"],
        label=option["name"],
        kind="text",
        required=bool(option.get("required")),
        description=option.get("description"),
        choices=[Choice(each["name"], str(each["value"])) for each in option.get("choices") or ()],
        suggests=bool(option.get("autocomplete")),
        least=option.get("min_value", option.get("min_length")),
        most=option.get("max_value", option.get("max_length")),
    )
    if kind in (OptionType.integer, OptionType.number):
        field.kind, field.gives = "number", "integer" if kind is OptionType.integer else "number"
    elif kind is OptionType.attachment:
        field.kind = field.gives = "file"
    elif kind is OptionType.boolean:
        field.gives, field.choices = "boolean", _YES_OR_NO
    elif kind in _MENUS.values():
        field.gives, field.choices = "entity", _entities(simulator, kind)
    if field.choices:
        field.kind = "choice"
    return field


def _entities(simulator: Simulator, kind: OptionType) -> list[Choice]:
    names = {
        OptionType.user: simulator.people,
        OptionType.role: simulator.roles,
        OptionType.channel: {simulator.channel_id: f"#{CHANNEL}"},
        OptionType.mentionable: simulator.people | simulator.roles,
    }[kind]
    return [Choice(name, str(entity_id)) for entity_id, name in names.items()]


def _inputs(holder: Payload) -> Iterator[tuple[Payload, Payload]]:
    """Each with what holds its label."""
    for part in holder.get("components") or ():
        if "component" in part:
            yield part, part["component"]
        elif "custom_id" in part:
            yield part, part
        yield from _inputs(part)
