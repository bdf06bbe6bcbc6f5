"""The catalogs, each in `<locale>/LC_MESSAGES/sagrada.mo`. English is in the source and needs none."""

import gettext
from functools import cache
from pathlib import Path

from rules.language import ENGLISH, Language

DOMAIN = "sagrada"
FOLDER = Path(__file__).parent
SOURCE = "en"
OPTION, CHOICE = "a command's option", "an option's value"  # These are gettext contexts.


@cache
def language_for(tag: str) -> Language:
    """Return the language for one of Discord's locales, such as `pt-BR`, or English if it has no catalog."""
    locale = tag.replace("-", "_")
    catalog = gettext.translation(DOMAIN, FOLDER, [locale], fallback=True)
    return Language(locale, catalog) if isinstance(catalog, gettext.GNUTranslations) else ENGLISH


def read_catalog(tag: str) -> gettext.GNUTranslations | None:
    """Read the catalog for one of Discord's locales. Unlike `language_for`, this doesn't cache it."""
    path = gettext.find(DOMAIN, FOLDER, [tag.replace("-", "_")])
    if path is None:
        return None
    with open(path, "rb") as file:
        return gettext.GNUTranslations(file)


@cache
def catalogs() -> dict[str, Path]:
    """Return the path of each locale's catalog."""
    return {path.parts[-3]: path for path in sorted(FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))}


def translated() -> tuple[Language, ...]:
    return tuple(map(language_for, catalogs()))


def choices() -> dict[str, str]:
    """Return the locales that can be chosen as a setting, each with its language's own name."""
    from babel import Locale  # The terminal's commands start faster without it.

    names = {locale: Locale.parse(locale).get_display_name() or locale for locale in (SOURCE, *catalogs())}
    return {locale: name[0].upper() + name[1:] for locale, name in names.items()}


def choice_for(tag: str) -> str:
    """Return which of the `choices` one of Discord's locales gets."""
    locale = tag.replace("-", "_")
    return next((each for each in (locale, locale.partition("_")[0]) if each in catalogs()), SOURCE)
