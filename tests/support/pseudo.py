"""Languages with no Latin letters, in which any word that escaped translation stands out.

Their catalogs are extracted and compiled as real ones are, so a message that Babel misses stays English.
"""

import re
import string
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot import locales

ROOT = Path(__file__).parents[2]
EXTRACT = "pybabel extract -F pyproject.toml -c Translators: -o {template} rules render bot"
ALPHABETS = {"ru": "абцдефгхийклмнопярстувшжыз", "el": "αβψδεφγηιξκλμνοπάρστθωέχυζ"}

# Placeholders, code spans, the targets of links, dice and cells.
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|(?<=\])\([^()]*\)|\b[RYGBP][1-6]\b|\b[A-D][1-5]\b)")
_FOLDER = TemporaryDirectory(prefix="sagrada-locales-")


def transliterated(message, locale):
    letters = str.maketrans(string.ascii_letters, ALPHABETS[locale] + ALPHABETS[locale].upper())
    return "".join(part if n % 2 else part.translate(letters) for n, part in enumerate(_KEPT.split(message)))


def cyrillic(message):
    return transliterated(message, "ru")


def forms(message):
    """A catalog entry's English: the singular and the plural, or its one form."""
    return message.id if message.pluralizable else (message.id,)


def _extract():
    template = Path(_FOLDER.name, "sagrada.pot")
    arguments = [word.format(template=template) for word in EXTRACT.split()[1:]]
    subprocess.run([sys.executable, "-m", "babel.messages.frontend", "-q", *arguments], cwd=ROOT, check=True)
    with template.open("rb") as file:
        return [message for message in read_po(file) if message.id]


def _compile(locale):
    catalog = Catalog(locale, fuzzy=False)
    catalog.add("Test", transliterated("Test", locale))  # the pattern of the tests' own positions
    for message in MESSAGES:
        first, *plural = (transliterated(form, locale) for form in forms(message))
        translation = (first, *plural * (catalog.num_plurals - 1)) if plural else first
        catalog.add(message.id, translation, context=message.context)
    path = Path(_FOLDER.name, locale, "LC_MESSAGES", f"{locales.DOMAIN}.mo")
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalog)


@contextmanager
def installed():
    """Meanwhile the bot has these catalogs, and no others."""
    _forget_catalogs()
    try:
        with patch.object(locales, "FOLDER", Path(_FOLDER.name)):
            yield
    finally:
        _forget_catalogs()


def _forget_catalogs():
    locales.language_for.cache_clear()
    locales.catalogs.cache_clear()


MESSAGES = _extract()
for _locale in ALPHABETS:
    _compile(_locale)
with installed():
    PSEUDO = locales.language_for("ru")
