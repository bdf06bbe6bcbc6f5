"""A language with no Latin letters, in which any word that escaped translation stands out."""

import re
import string
from gettext import NullTranslations

from rules.language import Language

_CYRILLIC = "абцдефгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_PLACEHOLDER = re.compile(r"(\{[^{}]*\})")


def cyrillic(message):
    """The message letter by letter, with its {placeholders} kept."""
    parts = _PLACEHOLDER.split(message)
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))


class PseudoCatalog(NullTranslations):
    def gettext(self, message):
        return cyrillic(message)

    def ngettext(self, singular, plural, count):
        return cyrillic(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return cyrillic(message)


PSEUDO = Language("ru", PseudoCatalog())
