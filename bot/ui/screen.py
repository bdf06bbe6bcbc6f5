"""One message as plain data, and its translation for discord.py."""

import asyncio
import io
import logging
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from bot.ui.ids import ButtonId
from render.picture import Picture

log = logging.getLogger(__name__)

ROW_LENGTH = 5
TEXT_LIMIT = 2000
ACCENT = 0xD9A441


@dataclass(frozen=True)
class Button:
    label: str
    target: ButtonId | str  # a string is a link
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


class Choice(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False
    emoji: str | None = None


@dataclass(frozen=True)
class Menu:
    placeholder: str
    target: ButtonId
    choices: Sequence[Choice]


@dataclass(frozen=True)
class MemberMenu:
    placeholder: str
    target: ButtonId
    most: int = 1


Row = Sequence[Button] | Menu | MemberMenu


@dataclass(frozen=True)
class Screen:
    text: str = ""
    rows: Sequence[Row] = ()
    draw: Callable[[], Picture] | None = None  # called off the event loop
    card: str = ""  # more text, boxed under the picture
    ping: Sequence[int] = ()

    def after(self, note: str | None) -> "Screen":
        return replace(self, text=f"{note}\n{self.text}") if note else self


def in_rows(buttons: Iterable[Button]) -> list[Row]:
    listed = list(buttons)
    return [listed[start : start + ROW_LENGTH] for start in range(0, len(listed), ROW_LENGTH)]


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


class Painter:
    def __init__(self, boxed_pictures: bool = False) -> None:
        self._boxed = boxed_pictures  # the sandbox's page would show a bare picture below the buttons
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="painter")
        self._film_thread = ThreadPoolExecutor(1, thread_name_prefix="film")

    async def draw_slowly(self, draw: Callable[[], Picture]) -> Picture:
        """For what takes seconds, so that it never stands in line before a turn's picture."""
        return await asyncio.get_running_loop().run_in_executor(self._film_thread, draw)

    async def payload(self, screen: Screen, editing: bool) -> dict[str, Any]:
        """Keyword arguments for a send or an edit. They can be used once."""
        files, embeds = [], []
        if screen.draw and (picture := await self._drawn(screen.draw)):
            files.append(discord.File(io.BytesIO(picture.data), picture.filename, description=picture.alt))
            if self._boxed:
                embeds.append(discord.Embed(color=ACCENT).set_image(url=f"attachment://{picture.filename}"))
        if screen.card:
            embeds.append(discord.Embed(description=screen.card, color=ACCENT))
        users = [discord.Object(user_id) for user_id in screen.ping]
        payload: dict[str, Any] = {
            "content": screen.text[:TEXT_LIMIT] or None,
            "embeds": embeds,
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users or False),
        }
        view = _view(screen.rows)
        if editing:
            return payload | {"attachments": files, "view": view}
        return payload | ({"files": files} if files else {}) | ({"view": view} if view else {})

    async def _drawn(self, draw: Callable[[], Picture]) -> Picture | None:
        """A message without its picture is better than a game that stands still."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, draw)
        except Exception:
            log.exception("Could not draw a picture")
            return None

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._film_thread.shutdown(wait=False, cancel_futures=True)


def _view(rows: Sequence[Row]) -> discord.ui.View | None:
    filled = [row for row in rows if row]
    if not filled:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filled):
        for item in _items(row):
            item.row = number
            view.add_item(item)
    view.stop()  # so that discord.py keeps nothing: taps are routed by id alone
    return view


def _items(row: Row) -> list[discord.ui.Item[Any]]:
    if isinstance(row, MemberMenu):
        return [
            discord.ui.UserSelect(custom_id=str(row.target), placeholder=row.placeholder, max_values=row.most)
        ]
    if isinstance(row, Menu):
        options = [
            discord.SelectOption(
                label=c.label[:100], value=c.value, description=c.description, default=c.chosen, emoji=c.emoji
            )
            for c in row.choices
        ]
        return [discord.ui.Select(custom_id=str(row.target), placeholder=row.placeholder, options=options)]
    return [_button(button) for button in row]


def _button(button: Button) -> discord.ui.Item[Any]:
    if isinstance(button.target, str):
        return discord.ui.Button(label=button.label, url=button.target, emoji=button.emoji)
    return discord.ui.Button(
        label=button.label[:80],
        custom_id=str(button.target),
        style=button.style,
        emoji=button.emoji,
        disabled=button.disabled,
    )
