"""Finds a card or a color by what a person calls it, in English, the current language, or else another."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from rules.dice import Color
from rules.errors import Malformed
from rules.language import N_, Language, _, current, pgettext, speaking, understood
from rules.objectives import OBJECTIVES, PRIVATE_OBJECTIVES, PUBLIC_OBJECTIVES, ColorSum, Objective
from rules.patterns import PATTERNS, Pattern
from rules.tools import TOOLS, Tool

Card = TypeVar("Card")
_Entry = TypeVar("_Entry")

ON_A_SMALL_CARD = "on a small card"  # This is the gettext context of the short names that pictures print.

# For each kind of catalog, this is what to say of no match and of several.
_REFUSALS = {
    "public objective": (
        N_("“{typed}” is not a public objective. Choose from: {names}."),
        N_("“{typed}” could be more than one public objective. Choose from: {names}."),
    ),
    "private objective": (
        N_("“{typed}” is not a private objective. Choose from: {names}."),
        N_("“{typed}” could be more than one private objective. Choose from: {names}."),
    ),
    "pattern": (
        N_("“{typed}” is not a pattern. Choose from: {names}."),
        N_("“{typed}” could be more than one pattern. Choose from: {names}."),
    ),
    "card": (
        N_("“{typed}” is not a card. Choose from: {names}."),
        N_("“{typed}” could be more than one card. Choose from: {names}."),
    ),
}


def color_words() -> dict[str, Color]:
    """Return every word for a color, in lower case, with and without its accents. English wins a clash."""
    translated = {word: color for color in Color for word in _color_names(color)}
    unaccented = {_fold(word): color for word, color in translated.items()}
    return unaccented | translated | {color.word: color for color in Color} | {"violet": Color.PURPLE}


def color_words_in(others: Sequence[Language]) -> dict[str, Color]:
    """Return the color words of the current language and of others. The current one wins a clash."""
    words: dict[str, Color] = {}
    for language in (*others, current()):
        with speaking(language):
            words |= color_words()
    return words


def _color_names(color: Color) -> list[str]:
    typed = {
        # Translators: Every form and name of the color that people may type, with spaces between.
        Color.RED: pgettext("as typed", "red"),
        Color.YELLOW: pgettext("as typed", "yellow"),
        Color.GREEN: pgettext("as typed", "green"),
        Color.BLUE: pgettext("as typed", "blue"),
        Color.PURPLE: pgettext("as typed", "purple"),
    }
    return f"{_(color.word)} {typed[color]}".lower().split()


class Catalog(Generic[Card]):
    def __init__(self, kind: str, cards: Mapping[str, Card], ids: Mapping[str, str] | None = None) -> None:
        """`cards` is keyed by English name, and `ids` gives some of those names a second one."""
        self._kind, self._cards, self._ids = kind, cards, ids or {}

    def including(self, more: Mapping[str, _Entry]) -> "Catalog[Card | _Entry]":
        """Return a catalog with more entries, by English name. They come first, and replace any namesake."""
        rest = {name: card for name, card in self._cards.items() if name not in more}
        return Catalog(self._kind, {**more, **rest}, self._ids)

    def matching(self, typed: str) -> list[str]:
        """Return the English names of the closest matches, ignoring case, accents and punctuation.

        A whole name or id stands alone. Otherwise a name matches if it holds the text, or if each typed word
        starts one of its words. The stricter reading goes first: for "lux" that is the start of a word, which
        leaves out Flux Brush, and for "shades of p" it is the phrase.
        """
        if typed in self._cards:  # A pick from a list wins, even over another card's translation.
            return [typed]
        for language in _own_language_first():
            with speaking(language):
                whole = self._named(typed, color_words())
            if whole:
                return whole
        found = self._matching(typed, color_words())
        if not found:
            for language in understood():
                with speaking(language):
                    found += self._matching(typed, color_words())
        return list(dict.fromkeys(found))

    def _named(self, typed: str, colors: Mapping[str, Color]) -> list[str]:
        letters = letters_of(typed)
        return [name for name in self._cards if letters in map("".join, self._spellings(name, colors))]

    def _matching(self, typed: str, colors: Mapping[str, Color]) -> list[str]:
        words, letters = _words(typed), letters_of(typed)
        spellings = {name: self._spellings(name, colors) for name in self._cards}
        holding = [
            name for name in spellings if letters in letters_of(name) or letters in letters_of(_(name))
        ]
        starting = [name for name, known in spellings.items() if all(_starts_one(w, known) for w in words)]
        return (holding or starting) if len(words) > 1 else (starting or holding)

    def find(self, typed: str) -> Card:
        """Return the only match. Raise `Malformed`, with the names to choose from, for none or several."""
        names = self.matching(typed)
        if len(names) == 1:
            return self._cards[names[0]]
        unknown, ambiguous = _REFUSALS[self._kind]
        choices = ", ".join(_(name) for name in names or self._cards)
        message = _(ambiguous if names else unknown)
        raise Malformed(message.format(typed=typed[:40], names=choices))

    def _spellings(self, name: str, colors: Mapping[str, Color]) -> list[list[str]]:
        """Return the words of each name that the entry has. A color's card also answers to the color."""
        spellings = {name, _(name), pgettext(ON_A_SMALL_CARD, name), self._ids.get(name, name)}
        card = self._cards[name]
        if isinstance(card, Objective) and isinstance(card.rule, ColorSum):
            spellings |= {word for word, color in colors.items() if color is card.rule.color}
        return [_words(spelling) for spelling in spellings]


def _own_language_first() -> Iterator[Language]:
    """Yield the languages one by one, so that the others are loaded only if the current one won't do."""
    yield current()
    yield from understood()


@lru_cache(4096)
def _fold(text: str) -> str:
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    # "colou" is folded too, because autocomplete sees half-typed words.
    return re.sub("colour?", "color", plain.replace("ł", "l"))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _fold(text))


def letters_of(text: str) -> str:
    """Return the text without its case, accents, spaces and punctuation."""
    return "".join(_words(text))


def _starts_one(start: str, spellings: Sequence[Sequence[str]]) -> bool:
    return any(word.startswith(start) for words in spellings for word in words)


_IDS = {card.name: card.id for card in OBJECTIVES.values()}
_CARDS: list[Objective | Tool | Pattern] = [*OBJECTIVES.values(), *TOOLS.values(), *PATTERNS.values()]

PUBLIC = Catalog("public objective", {card.name: card for card in PUBLIC_OBJECTIVES}, _IDS)
PRIVATE = Catalog("private objective", {card.name: card for card in PRIVATE_OBJECTIVES}, _IDS)
PATTERN = Catalog("pattern", PATTERNS)
CARD = Catalog("card", {card.name: card for card in _CARDS}, _IDS)


def public_objectives(names: Sequence[str]) -> tuple[Objective, ...]:
    cards = tuple(map(PUBLIC.find, names))
    for card in cards:
        if cards.count(card) > 1:
            message = _("{card} is named twice. A game has three different public objectives.")
            raise Malformed(message.format(card=_(card.name)))
    if len(cards) > 3:
        raise Malformed(_("A game has three public objectives, not {count}.").format(count=len(cards)))
    return cards
