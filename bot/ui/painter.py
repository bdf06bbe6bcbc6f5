"""Turns screens and forms into what discord.py sends, drawing their pictures off the event loop."""

import io
import logging
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache

from bot.drawing import Studio
from bot.orders import Order
from bot.service.fallbacks import Fallback
from bot.store.preferences import Preferences
from bot.ui import fit
from bot.ui.components import ActionRow, Button, Choice, Form, MemberMenu, Menu, Screen
from bot.ui.dice_faces import INVALID_FORM, SQUARES, DiceFaces, cell_faces
from bot.ui.uplink import Uplink
from render.picture import Picture
from render.words.text import die_text
from rules.dice import writing_dice

log = logging.getLogger(__name__)

# These are Discord's limits, in characters. It refuses the whole message or form if one is exceeded.
FORM_LABEL_LIMIT = 45
BUTTON_LIMIT = 80
OPTION_LIMIT = 100

ACCENT = 0xD9A441
REMEMBERED_MESSAGES = 2000

_MENTION = re.compile(r"<@(\d+)>")
_parsed_emoji = lru_cache(maxsize=256)(discord.PartialEmoji.from_str)
_NO_FACES = DiceFaces()
_fallbacks: ContextVar[frozenset[Fallback]] = ContextVar("fallbacks", default=frozenset())

# This is what discord.py returns for a send or an edit.
Stored = discord.Message | discord.InteractionCallbackResponse[Any] | None


class _Attached(NamedTuple):
    """A picture that a message has, with the digest of the order that drew it."""

    digest: bytes
    attachment: discord.Attachment


@dataclass(frozen=True)
class Painted:
    """A screen that is ready to go, with either a picture to upload or one to keep, or with neither."""

    screen: Screen
    faces: DiceFaces
    fallbacks: frozenset[Fallback]
    digest: bytes | None = None
    picture: Picture | None = None
    kept: discord.Attachment | None = None

    @property
    def size(self) -> int:
        return len(self.picture.data) if self.picture else 0

    def for_sending(self, private: bool = False) -> dict[str, Any]:
        """Return the keyword arguments of a send. They can be used only once."""
        payload = self._payload()
        pings = self.screen.ping or self.screen.ping_role
        silent = not private and not pings and bool(payload["allowed_mentions"].users)
        if silent and Fallback.INERT_MENTIONS in self.fallbacks:
            payload["allowed_mentions"] = discord.AllowedMentions.none()
        optional = {"files": self._files(), "view": _view(self.screen.rows, self.faces), "silent": silent}
        return payload | {name: value for name, value in optional.items() if value}

    def for_editing(self) -> dict[str, Any]:
        """Return the keyword arguments of an edit. Discord deletes any attachment that they don't list."""
        attachments = [self.kept] if self.kept else self._files()
        return self._payload() | {"attachments": attachments, "view": _view(self.screen.rows, self.faces)}

    def _files(self) -> list[discord.File]:
        picture = self.picture
        if picture is None:
            return []
        return [discord.File(io.BytesIO(picture.data), picture.filename, description=picture.alt or None)]

    def _payload(self) -> dict[str, Any]:
        screen = self.screen
        # A mention that isn't allowed can show as "@unknown-user". So with nobody to ping, all are allowed,
        # and the message is sent silently. `words.plain` keeps mentions out of a user's own text.
        pings = screen.ping or screen.ping_role
        named = screen.ping if pings else dict.fromkeys(map(int, _MENTION.findall(screen.text)))
        roles = [discord.Object(screen.ping_role)] if screen.ping_role else False
        users = [discord.Object(user_id) for user_id in named]
        return {
            "content": screen.text or None,
            "embeds": [discord.Embed(description=screen.embed, color=ACCENT)] if screen.embed else [],
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=roles, users=users or False),
        }


class Painter:
    def __init__(
        self,
        studio: Studio,
        uplink: Uplink,
        fallbacks_in: Callable[[int | None], frozenset[Fallback]] = lambda guild_id: frozenset(),
    ) -> None:
        self._studio, self._uplink, self._fallbacks_in = studio, uplink, fallbacks_in
        self._attached: LRUCache[int, _Attached] = LRUCache(REMEMBERED_MESSAGES)
        self.faces = DiceFaces()

    async def upload_faces(self, client: discord.Client) -> None:
        await self.faces.upload(client, self._studio)

    @contextmanager
    def painting_for(self, guild_id: int | None, reader: Preferences) -> Iterator[None]:
        """Make and paint screens with that server's fallbacks, and dice and cells as the reader likes."""
        fallbacks = self._fallbacks_in(guild_id)
        with using(fallbacks), writing_dice(die_text if reader.text_only else self._faces().text):
            listed = reader.text_only or reader.cell_list or Fallback.SHORT_ROWS in fallbacks
            token = cell_faces.set(None if listed else self._faces().cells)
            try:
                yield
            finally:
                cell_faces.reset(token)

    async def paint(self, screen: Screen, editing: int | None = None) -> Painted:
        """Fit a screen and draw its picture, unless the message with the id `editing` has that already."""
        fallbacks = _fallbacks.get()
        if Fallback.SHORT_ROWS in fallbacks:
            screen = replace(screen, rows=fit.shorter_rows(screen.rows))
        screen = fit.fitted(screen)
        painted = Painted(screen, self._faces(), fallbacks)
        # It is forgotten until the edit has succeeded, since a failed edit may or may not have arrived.
        attached = self._attached.pop(editing, None) if editing else None
        if screen.file:
            name, contents = screen.file
            return replace(painted, picture=Picture(contents, name, ""))
        if not screen.draw:
            return painted
        try:
            order = Order.of(screen.draw)
            if attached and attached.digest == order.digest and Fallback.UPLOAD_AGAIN not in fallbacks:
                return replace(painted, digest=order.digest, kept=attached.attachment)
            light = self._uplink.slow and (screen.film or Fallback.JPEG not in fallbacks)
            picture = await self._studio.draw(order, light, screen.film)
        except Exception:  # A message without its picture is better than a game that stands still.
            log.exception("Could not draw a picture")
            return painted
        return replace(painted, digest=order.digest, picture=picture)

    def shown_in(self, stored: Stored, painted: Painted) -> None:
        """Note which picture Discord has stored with a message, so that a later edit can keep it."""
        message = _message_in(stored)
        if message is None:
            return
        if painted.digest and message.attachments:
            self._attached[message.id] = _Attached(painted.digest, message.attachments[0])
        else:
            self.forget_picture(message.id)

    def forget_picture(self, message_id: int) -> None:
        self._attached.pop(message_id, None)

    async def try_edit(
        self, painted: Painted, request: Callable[..., Awaitable[Stored]]
    ) -> discord.Message | None:
        """Make an edit by calling `request`. Return the message, or None if it lacks the picture to keep.

        That happens when another edit has replaced the picture meanwhile, or if Discord drops it.
        """
        try:
            message = _message_in(await request(**painted.for_editing()))
        except discord.HTTPException as error:
            if painted.kept and is_about_attachments(error):
                return None
            raise
        self.shown_in(message, painted)
        if painted.kept and message and not message.attachments:
            return None
        return message

    async def edit(
        self, painted: Painted, request: Callable[..., Awaitable[discord.Message]]
    ) -> discord.Message:
        """Make an edit by calling `request`. If it can't keep its picture, make it again with an upload."""
        message = await self.try_edit(painted, request)
        if message is None:
            painted = await self.paint(painted.screen)
            message = await request(**painted.for_editing())
            self.shown_in(message, painted)
        return message

    def _faces(self) -> DiceFaces:
        return _NO_FACES if Fallback.SQUARES in _fallbacks.get() else self.faces


@contextmanager
def using(fallbacks: frozenset[Fallback]) -> Iterator[None]:
    """Paint screens with exactly these fallbacks."""
    token = _fallbacks.set(fallbacks)
    try:
        yield
    finally:
        _fallbacks.reset(token)


def is_about_attachments(error: Exception) -> bool:
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code == INVALID_FORM and "attachment" in error.text.lower()


def _message_in(stored: Stored) -> discord.Message | None:
    found = stored.resource if isinstance(stored, discord.InteractionCallbackResponse) else stored
    return found if isinstance(found, discord.Message) else None


def modal(form: Form) -> discord.ui.Modal:
    made = discord.ui.Modal(title=_clipped(form.title, FORM_LABEL_LIMIT), custom_id=str(form.target))
    for field in form.fields:
        label = _clipped(field.label, FORM_LABEL_LIMIT)
        if field.choices:
            made.add_item(
                discord.ui.Label(
                    text=label, component=_select(field.key, field.example, field.choices, field.picks)
                )
            )
            continue
        text_input: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.key,
            placeholder=_clipped(field.example, OPTION_LIMIT),
            default=form.filled.get(field.key, "")[: field.longest] or None,
            max_length=field.longest,
            required=field.required,
            style=discord.TextStyle.paragraph if "\n" in field.example else discord.TextStyle.short,
        )
        made.add_item(discord.ui.Label(text=label, component=text_input))
    made.stop()  # Otherwise discord.py would keep a dismissed form for good.
    return made


def _clipped(text: str, limit: int) -> str:
    """Cut a label that Discord would refuse. That is a bug, so it is logged as one, which fails a test."""
    if len(text) <= limit:
        return text
    log.error("A label of %d characters was cut to Discord's limit of %d", len(text), limit)
    return f"{text[: limit - 1]}…"


def _view(rows: Sequence[ActionRow], faces: DiceFaces) -> discord.ui.View | None:
    filled = [row for row in rows if row]
    if not filled:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filled):
        for item in _items(row, faces):
            item.row = number
            view.add_item(item)
    view.stop()  # Taps are routed by id alone, so discord.py need keep nothing.
    return view


def _items(row: ActionRow, faces: DiceFaces) -> list[discord.ui.Item[Any]]:
    if isinstance(row, MemberMenu):
        return [
            discord.ui.UserSelect(custom_id=str(row.target), placeholder=row.placeholder, max_values=row.most)
        ]
    if isinstance(row, Menu):
        return [_select(str(row.target), row.placeholder, row.choices, row.picks, row.optional)]
    return [_button(button, faces) for button in row]


def _select(
    custom_id: str, placeholder: str, choices: Sequence[Choice], count: int, optional: bool = False
) -> discord.ui.Item[Any]:
    options = [
        discord.SelectOption(
            label=_clipped(choice.label, OPTION_LIMIT),
            value=choice.value,
            description=_clipped(choice.description or "", OPTION_LIMIT) or None,
            default=choice.chosen,
            emoji=choice.emoji,
        )
        for choice in choices
    ]
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=placeholder,
        options=options,
        min_values=0 if optional else count,
        max_values=count,
    )


def _button(button: Button, faces: DiceFaces) -> discord.ui.Item[Any]:
    label, emoji, die = button.label, button.emoji, button.die
    if die:
        emoji = faces.emoji(die)
        if emoji is None:
            label, emoji = f"{die.value} {label}".strip(), SQUARES[die.color]
    if isinstance(button.target, str):
        return discord.ui.Button(label=label, url=button.target, emoji=emoji)
    return discord.ui.Button(
        label=_clipped(label, BUTTON_LIMIT) or None,
        custom_id=str(button.target),
        style=button.style,
        emoji=_parsed_emoji(emoji) if emoji else None,
        disabled=button.disabled,
    )
