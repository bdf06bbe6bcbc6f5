"""Works out how long a label that a scene showed in a pseudo-language can get in a real one."""

import re
from functools import cache

from tests.bot.locales.test_catalogs import pairs
from tests.support.pseudo import ALPHABETS, MESSAGES, forms, transliterated

_PLACEHOLDER = re.compile(r"\{(\w+)[^{}]*\}")
_LONGEST_NAME = "W" * 24  # Only a name that is longer still may be cut short.


@cache
def _patterns():
    """Return each message with a pattern that matches it when filled. Those with the most words are first."""
    found = []
    for message in MESSAGES:
        for form in forms(message):
            for script in ALPHABETS:
                words = _PLACEHOLDER.split(transliterated(form, script))[::2]
                found.append((words, _PLACEHOLDER.findall(form), forms(message)[0]))
    return sorted(found, key=lambda each: -len("".join(each[0])))


@cache
def _source(text):
    """Return the English message that a text came from and what filled it, or None for a name or a number."""
    for words, names, english in _patterns():
        if all(word in text for word in words) and any(words):
            match = re.fullmatch("(.+?)".join(map(re.escape, words)), text, re.DOTALL)
            if match:
                return english, dict(zip(names, match.groups(), strict=True))
    return None


@cache
def _translations(locale):
    longest = {}
    for entry, text in pairs(locale):
        longest[forms(entry)[0]] = max(longest.get(forms(entry)[0], ""), text, key=len)
    return longest


def is_fixed(text):
    """Return whether the text is a message with nothing filled in."""
    return bool(source := _source(text)) and not source[1]


def longest_in(locale, text):
    """Return the text in that language, with the longest name and with three digits for each number."""
    if not _source(text):
        return text.zfill(3) if text.isdigit() else text
    english, filled = _source(text)

    def fill(placeholder):
        name = placeholder[1]
        return _LONGEST_NAME if name == "name" else longest_in(locale, filled.get(name, "0"))

    return _PLACEHOLDER.sub(fill, english if locale == "en" else _translations(locale)[english])
