"""Finding a card by what a person calls it: its name, its id, or enough of either."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from rules.errors import Malformed
from rules.objectives import PRIVATE_OBJECTIVES, PUBLIC_OBJECTIVES, Objective
from rules.patterns import PATTERNS

Card = TypeVar("Card")


class Catalog(Generic[Card]):
    def __init__(self, kind: str, cards: Mapping[str, Card], ids: Mapping[str, str] | None = None) -> None:
        """`cards` by name; `ids` gives some of those names a second one."""
        self._kind, self._cards = kind, cards
        self._spellings = {name: [_words(name), _words((ids or {}).get(name, name))] for name in cards}

    def matching(self, typed: str) -> list[str]:
        """The names in which each typed word starts a word; an exact match stands alone."""
        words = _words(typed)
        exact = [name for name, spellings in self._spellings.items() if words in spellings]
        return exact or [
            name
            for name, spellings in self._spellings.items()
            if all(any(own.startswith(word) for known in spellings for own in known) for word in words)
        ]

    def find(self, typed: str) -> Card:
        names = self.matching(typed)
        if len(names) == 1:
            return self._cards[names[0]]
        fault = "could be more than one" if names else "is not a"
        raise Malformed(
            f"“{typed[:40]}” {fault} {self._kind}. Choose from: {', '.join(names or self._cards)}."
        )


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.lower().replace("colour", "color"))
    return re.findall(r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", letters))


def _objectives(kind: str, cards: Sequence[Objective]) -> Catalog[Objective]:
    return Catalog(kind, {card.name: card for card in cards}, {card.name: card.id for card in cards})


PUBLIC = _objectives("public objective", PUBLIC_OBJECTIVES)
PRIVATE = _objectives("private objective", PRIVATE_OBJECTIVES)
PATTERN = Catalog("pattern", PATTERNS)


def public_objectives(names: Sequence[str]) -> tuple[Objective, ...]:
    cards = tuple(map(PUBLIC.find, names))
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        raise Malformed(f"{twice.name} is named twice. A game has three different public objectives.")
    if len(cards) > 3:
        raise Malformed(f"A game has three public objectives, not {len(cards)}.")
    return cards
