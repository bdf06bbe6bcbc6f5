"""Turns screens and forms into what discord.py sends, drawing their pictures off the event loop."""

import asyncio
import io
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from typing import Any

import discord

from bot.ui import fit
from bot.ui.components import ActionRow, Button, Form, MemberMenu, Menu, Screen
from bot.ui.dice_faces import SQUARES, DiceFaces
from render.picture import Picture

log = logging.getLogger(__name__)

TEXT_LIMIT = 2000
ACCENT = 0xD9A441


class Painter:
    def __init__(self, boxed_pictures: bool = False) -> None:
        self._boxed = boxed_pictures  # the sandbox's page would show a bare picture below the buttons
        self.faces = DiceFaces()
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="painter")
        self._slow_thread = ThreadPoolExecutor(1, thread_name_prefix="slow-painter")

    async def draw_slowly(self, draw: Callable[[], Picture]) -> Picture:
        """For what takes seconds, so that it never stands in line before a turn's picture."""
        return await _draw_in(self._slow_thread, draw)

    async def payload(self, screen: Screen, editing: bool) -> dict[str, Any]:
        """Keyword arguments for a send or an edit. They can be used once."""
        screen, files, embeds = fit.fitted(screen), [], []
        if screen.draw and (picture := await self._drawn(screen.draw)):
            files.append(discord.File(io.BytesIO(picture.data), picture.filename, description=picture.alt))
            if self._boxed:
                embeds.append(discord.Embed(color=ACCENT).set_image(url=f"attachment://{picture.filename}"))
        if screen.embed:
            embeds.append(discord.Embed(description=screen.embed, color=ACCENT))
        users = [discord.Object(user_id) for user_id in screen.ping]
        payload: dict[str, Any] = {
            "content": screen.text[:TEXT_LIMIT] or None,
            "embeds": embeds,
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users or False),
        }
        view = _view(screen.rows, self.faces)
        if editing:
            return payload | {"attachments": files, "view": view}
        return payload | ({"files": files} if files else {}) | ({"view": view} if view else {})

    async def _drawn(self, draw: Callable[[], Picture]) -> Picture | None:
        """A message without its picture is better than a game that stands still."""
        try:
            return await _draw_in(self._threads, draw)
        except Exception:
            log.exception("Could not draw a picture")
            return None

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._slow_thread.shutdown(wait=False, cancel_futures=True)


def modal(form: Form) -> discord.ui.Modal:
    made = discord.ui.Modal(title=form.title[:45], custom_id=str(form.target))
    for field in form.fields:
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


async def _draw_in(threads: Executor, draw: Callable[[], Picture]) -> Picture:
    """With the caller's context, which holds the reader's language."""
    return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, draw)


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
        options = [
            discord.SelectOption(
                label=c.label[:100], value=c.value, description=c.description, default=c.chosen, emoji=c.emoji
            )
            for c in row.choices
        ]
        return [discord.ui.Select(custom_id=str(row.target), placeholder=row.placeholder, options=options)]
    return [_button(_with_face(button, faces)) for button in row]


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
