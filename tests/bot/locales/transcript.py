"""Everything that the bot shows anyone, and everything that it is asked."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

from simcord import interactions

from bot.ui import fit
from tests.support.pictures import lettered
from tests.support.world import controls

# The fields of Discord's payloads that people read. Of the `value`s, only an embed's are.
_READ = {"content", "description", "title", "label", "placeholder", "name", "text"}
_NOT_WORDS = re.compile(
    r"```[^`]*```|`[^`\n]*`|https://[^\s)]+|<t:\d+:\w>|<:\w+:\d+>|\b[RYGBP][1-6]?\b|\b[A-D][1-5]?\b"
)
# These go by the component's type and its field. A form and an option have no type.
_LIMITS = {
    (None, "title"): 45,
    (None, "label"): 100,
    (None, "description"): 100,
    (2, "label"): 80,
    (3, "placeholder"): 150,
    (4, "placeholder"): 100,
    (5, "placeholder"): 150,
    (18, "label"): 45,
}
_OWN_NAMES = re.compile("English|Русский|Ελληνικά")  # what each language calls itself
_SCRIPTS = {"en": "[A-Za-z]+", "ru": "[\u0400-\u04ff]+", "el": "[\u0370-\u03ff]+"}


def words_in(locale, text):
    """Commands, code blocks, links, times, dice and cells belong to no language."""
    return re.findall(_SCRIPTS[locale], _NOT_WORDS.sub(" ", _OWN_NAMES.sub(" ", text)))


def languages_of(texts):
    return {locale for text in texts for locale in _SCRIPTS if words_in(locale, text)}


def texts_in(payload):
    if isinstance(payload, list):
        for part in payload:
            yield from texts_in(part)
    elif isinstance(payload, dict):
        for key, value in payload.items():
            if isinstance(value, str) and (key in _READ or (key == "value" and "inline" in payload)):
                yield value
            elif key != "emoji":
                yield from texts_in(value)


def limited_in(payload):
    """Yield each label, title, placeholder and option of a component, with Discord's limit on its length."""
    if isinstance(payload, list):
        for part in payload:
            yield from limited_in(part)
    elif isinstance(payload, dict):
        for key, value in payload.items():
            if isinstance(value, str) and key in _READ and key != "name":
                yield value, _LIMITS[payload.get("type"), key]
            else:
                yield from limited_in(value)


def texts_of(message):
    return [message.content, *texts_in([message.embeds, message.components, message.attachments])]


def _looks(rows):
    """Return the rows of buttons, without what the buttons do."""
    buttons = (row for row in rows if isinstance(row, Sequence))
    return {tuple(replace(button, target="") for button in row) for row in buttons}


def _labels(row):
    return tuple(button.label for button in row)


class Shown(NamedTuple):
    where: str  # public, private, dm or picture
    text: str


class Transcript:
    def __init__(self):
        self.shown, self.verbs, self.commands = set(), set(), set()
        self.plain = set()  # labels and alt text, where Discord draws no emoji
        self.limited, self.ids = set(), set()
        self._rows, self._spread = set(), set()

    @property
    def fixed_rows(self):
        """The rows of buttons that `fit.rows` didn't spread, and which so stand alike in every language."""
        spread = {_labels(row) for row in self._spread}
        return {row for row in self._rows if _labels(row) not in spread}

    @contextmanager
    def of(self, world):
        backend, asked = world.env.backend, []

        def noting_message(write):
            def noting(*arguments, **options):
                message = write(*arguments, **options)
                in_dm = backend.get_channel(message.channel_id).guild_id is None
                self._add(
                    "dm" if in_dm else "private" if message.is_ephemeral else "public", texts_of(message)
                )
                self.plain.update(texts_in([message.components, message.attachments]))
                self.limited.update(limited_in(message.components))
                self.ids.update(control["custom_id"] for control in controls(message))
                return message

            return noting

        def noting_request(*arguments, build=interactions.base_payload, **details):
            record, payload = build(*arguments, **details)
            asked.append(record)
            self._note(details["type"], details["data"])
            return record, payload

        def noting_screen(screen, fitted=fit.fitted):
            self._rows.update(_looks(screen.rows))
            return fitted(screen)

        def noting_spread(*arguments, spread=fit.rows, **options):
            rows = spread(*arguments, **options)
            self._spread.update(_looks(rows))
            return rows

        with ExitStack() as stack:
            stack.enter_context(patch.multiple(fit, fitted=noting_screen, rows=noting_spread))
            for name in ("commit_message", "edit_message"):
                stack.enter_context(patch.object(backend, name, noting_message(getattr(backend, name))))
            stack.enter_context(patch.object(interactions, "base_payload", noting_request))
            drawn = stack.enter_context(lettered())
            yield
        self._add("picture", drawn)
        self.plain.update(drawn)
        forms = [record.modal for record in asked if record.modal]
        self.limited.update(limited_in(forms))
        self.ids.update(form["custom_id"] for form in forms)
        self._add("private", texts_in([[record.modal, record.autocomplete_choices] for record in asked]))
        self._add("public", (channel.name for channel in backend.channels.values() if channel.is_thread))

    def texts(self, *places):
        return sorted(text for where, text in self.shown if where in places or not places)

    def _add(self, where, texts):
        self.shown |= {Shown(where, text) for text in texts}

    def _note(self, kind, data):
        if "custom_id" in data:
            self.verbs.add(data["custom_id"].split(":")[0])
        elif kind == 2:  # a command, not its autocomplete
            self.commands.add(f"{data['name']} {data['options'][0]['name']}")
