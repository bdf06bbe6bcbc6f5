"""Turns screens and forms into what discord.py sends, drawing their pictures off the event loop."""

import io
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from cachetools import LRUCache

from bot.drawing import Order, Studio
from bot.ui import fit
from bot.ui.components import ActionRow, Button, Choice, Form, MemberMenu, Menu, Screen
from bot.ui.dice_faces import SQUARES, DiceFaces
from bot.ui.uplink import Uplink
from render.picture import Picture

log = logging.getLogger(__name__)

TEXT_LIMIT = 2000
ACCENT = 0xD9A441


REMEMBERED_MESSAGES = 5000
_MENTION = re.compile(r"<@(\d+)>")


@dataclass(frozen=True)
class Painted:
    """A screen with its picture drawn."""

    screen: Screen
    faces: DiceFaces
    digest: bytes | None  # of its picture's order
    picture: Picture | None  # None with a digest: the message has that picture already

    @property
    def size(self) -> int:
        return len(self.picture.data) if self.picture else 0

    def for_sending(self, private: bool = False) -> dict[str, Any]:
        """Keyword arguments, which can be used once."""
        payload = self._payload()
        silent = (
            not private
            and not (self.screen.ping or self.screen.ping_role)
            and bool(payload["allowed_mentions"].users)
        )
        optional = {"files": self._files(), "view": _view(self.screen.rows, self.faces), "silent": silent}
        return payload | {name: value for name, value in optional.items() if value}

    def for_editing(self) -> dict[str, Any]:
        attachments = {} if self.digest and not self.picture else {"attachments": self._files()}
        return self._payload() | attachments | {"view": _view(self.screen.rows, self.faces)}

    def _files(self) -> list[discord.File]:
        picture = self.picture
        return (
            [discord.File(io.BytesIO(picture.data), picture.filename, description=picture.alt or None)]
            if picture
            else []
        )

    def _payload(self) -> dict[str, Any]:
        screen = self.screen
        # A mention that isn't allowed can show as "@unknown-user". So with nobody to ping, all are allowed,
        # and the message is sent silently. A user's own text never holds one: see `words.plain`.
        pings = screen.ping or screen.ping_role
        named = screen.ping if pings else dict.fromkeys(map(int, _MENTION.findall(screen.text)))
        roles = [discord.Object(screen.ping_role)] if screen.ping_role else False
        users = [discord.Object(user_id) for user_id in named]
        return {
            "content": screen.text[:TEXT_LIMIT] or None,
            "embeds": [discord.Embed(description=screen.embed, color=ACCENT)] if screen.embed else [],
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=roles, users=users or False),
        }


class Painter:
    def __init__(self, studio: Studio, uplink: Uplink) -> None:
        self._studio, self._uplink = studio, uplink
        self._shown: LRUCache[int, bytes] = LRUCache(REMEMBERED_MESSAGES)
        self.faces = DiceFaces()

    async def paint(self, screen: Screen, editing: int | None = None) -> Painted:
        """`editing` is a message's id. Call `shown_in` once Discord has taken the result."""
        screen = fit.fitted(screen)
        shown = self._shown.pop(editing, None) if editing else None
        digest, picture = None, Picture(screen.file[1], screen.file[0], "") if screen.file else None
        try:
            if screen.draw and (order := Order.of(screen.draw)).digest != shown:
                picture = await self._studio.draw(order, self._uplink.slow, screen.film)
            digest = order.digest if screen.draw else None
        except Exception:  # a message without its picture is better than a game that stands still
            log.exception("Could not draw a picture")
        return Painted(screen, self.faces, digest, picture)

    def shown_in(self, message_id: int, painted: Painted) -> None:
        if painted.digest:
            self._shown[message_id] = painted.digest
        else:
            self._shown.pop(message_id, None)


def modal(form: Form) -> discord.ui.Modal:
    made = discord.ui.Modal(title=form.title[:45], custom_id=str(form.target))
    for field in form.fields:
        if field.choices:
            made.add_item(
                discord.ui.Label(
                    text=field.label, component=_select(field.key, field.example, field.choices, field.picks)
                )
            )
            continue
        text_input: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.key,
            placeholder=field.example,
            default=form.filled.get(field.key, "")[: field.longest] or None,
            max_length=field.longest,
            required=field.required,
            style=discord.TextStyle.paragraph if "\n" in field.example else discord.TextStyle.short,
        )
        made.add_item(discord.ui.Label(text=field.label, component=text_input))
    made.stop()  # or discord.py would keep a dismissed form for good
    return made


def _view(rows: Sequence[ActionRow], faces: DiceFaces) -> discord.ui.View | None:
    filled = [row for row in rows if row]
    if not filled:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filled):
        for item in _items(row, faces):
            item.row = number
            view.add_item(item)
    view.stop()  # so that discord.py keeps nothing: taps are routed by id alone
    return view


def _items(row: ActionRow, faces: DiceFaces) -> list[discord.ui.Item[Any]]:
    if isinstance(row, MemberMenu):
        return [
            discord.ui.UserSelect(custom_id=str(row.target), placeholder=row.placeholder, max_values=row.most)
        ]
    if isinstance(row, Menu):
        return [_select(str(row.target), row.placeholder, row.choices, row.picks)]
    return [_button(_with_face(button, faces)) for button in row]


def _select(custom_id: str, placeholder: str, choices: Sequence[Choice], count: int) -> discord.ui.Item[Any]:
    options = [
        discord.SelectOption(
            label=c.label[:100], value=c.value, description=c.description, default=c.chosen, emoji=c.emoji
        )
        for c in choices
    ]
    return discord.ui.Select(
        custom_id=custom_id, placeholder=placeholder, options=options, min_values=count, max_values=count
    )


def _with_face(button: Button, faces: DiceFaces) -> Button:
    if (die := button.die) is None:
        return button
    if emoji := faces.emoji(die):
        return replace(button, emoji=emoji)
    return replace(button, emoji=SQUARES[die.color], label=f"{die.value} {button.label}".strip())


def _button(button: Button) -> discord.ui.Item[Any]:
    if isinstance(button.target, str):
        return discord.ui.Button(label=button.label, url=button.target, emoji=button.emoji)
    return discord.ui.Button(
        label=button.label[:80] or None,
        custom_id=str(button.target),
        style=button.style,
        emoji=button.emoji,
        disabled=button.disabled,
    )
