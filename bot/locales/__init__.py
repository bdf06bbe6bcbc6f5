"""The catalogs, each in `<locale>/LC_MESSAGES/sagrada.mo`. English is in the source and needs none."""

from functools import cache
from pathlib import Path

from babel.support import Translations

from rules.language import ENGLISH, Language

DOMAIN = "sagrada"
FOLDER = Path(__file__).parent


@cache
def language_for(tag: str) -> Language:
    """The language for one of Discord's locales, such as `pt-BR`: English if there is no catalog for it."""
    locale = tag.replace("-", "_")
    catalog = Translations.load(FOLDER, [locale], DOMAIN)
    return Language(locale, catalog) if isinstance(catalog, Translations) else ENGLISH
