"""Forms, and what was typed into them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, cast

import discord

from bot.ui.ids import ButtonId
from bot.ui.reply import Reply

LONGEST_TEXT = 4000


class Blank(NamedTuple):
    key: str
    label: str
    example: str
    longest: int = LONGEST_TEXT
    required: bool = False


def form(
    title: str, target: ButtonId, blanks: Sequence[Blank], filled: Mapping[str, str]
) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=title[:45], custom_id=str(target))
    for blank in blanks:
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=blank.key,
            placeholder=blank.example,
            default=filled.get(blank.key, "")[: blank.longest] or None,
            max_length=blank.longest,
            required=blank.required,
            style=discord.TextStyle.paragraph if "\n" in blank.example else discord.TextStyle.short,
        )
        modal.add_item(discord.ui.Label(text=blank.label, component=field))
    return modal


def typed(reply: Reply) -> dict[str, str] | None:
    """By each blank's key. None for a tap, so that one handler can both open a form and take it back."""
    if reply.interaction.type is not discord.InteractionType.modal_submit:
        return None
    return dict(_values(cast(dict[str, Any], reply.interaction.data)))


def _values(holder: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for part in [*holder.get("components", []), *filter(None, [holder.get("component")])]:
        if "custom_id" in part:
            yield part["custom_id"], part.get("value") or ""
        yield from _values(part)
