"""The commands as Discord shows them in each language. Their names stay English, as messages quote them."""

from discord import Locale
from discord.app_commands import TranslationContextLocation as Where
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.locales import language_for
from bot.locales.extract import CHOICE, OPTION
from rules.language import ENGLISH


class CommandTranslator(Translator):
    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        language, english = language_for(locale.value), string.message
        if language is ENGLISH or context.location in (Where.command_name, Where.group_name):
            return None
        if context.location is Where.parameter_name:
            return language.catalog.pgettext(OPTION, english)
        if context.location is Where.choice_name and context.data.value == english:
            return language.catalog.pgettext(CHOICE, english)
        return language.catalog.gettext(english)
