"""Each real catalog: complete, with its markup intact, within Discord's limits, and drawable."""

import ast
import re
from functools import cache
from io import BytesIO

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot import locales
from bot.client import SagradaBot
from bot.cogs.sync import CommandTranslator
from bot.locales import FOLDER
from bot.settings import Settings
from bot.ui import fit
from bot.ui.handlers.manual import PAGES
from bot.ui.screens import manual
from bot.ui.screens.rulebook import TOPICS
from render.brushes.lettering import Face, has_glyph
from render.words.text import short_name
from rules import naming
from rules.dice import Color
from rules.language import _, speaking, understand
from rules.objectives import OBJECTIVES, PUBLIC_OBJECTIVES
from rules.patterns import PATTERNS
from rules.reading import read_window
from rules.tools import TOOLS
from tests.bot.locales.test_source import TREES, called, messages_in, placeholders
from tests.support.every_screen import HOOKS
from tests.support.pseudo import MESSAGES, forms

LOCALES = {"de": "de", "es": "es-ES", "fr": "fr", "it": "it", "nl": "nl", "pl": "pl", "pt_BR": "pt-BR"}
# By the call, and the argument's place: how long Discord lets it be.
LIMITS = {
    ("Button", 0): 80,
    ("Form", 0): 45,
    ("Field", 1): 45,
    ("Field", 2): 100,
    ("Menu", 0): 150,
    ("Choice", 0): 100,
    ("Choice", 2): 100,
}
SHARE_OF_LIMIT = 0.95  # The rest is a margin.
MARKUP = re.compile(r"\*\*|^-# |\n|`/[^`]*`|\]\(<?\{\w+\}>?\)|\b[RYGBP][1-6]\b|\b[A-D][1-5]\b", re.MULTILINE)

pytestmark = pytest.mark.parametrize("locale", LOCALES)


@cache
def catalog(locale):
    with (FOLDER / locale / "LC_MESSAGES/sagrada.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def pairs(locale):
    """Each translated form, with its entry."""
    return [(each, text) for each in catalog(locale) if each.id for text in _all(each.string)]


def _all(string):
    return [string] if isinstance(string, str) else string


@pytest.mark.slow
def test_it_has_every_message_and_no_other(locale):
    entries = [each for each in catalog(locale) if each.id]
    assert {(each.context, forms(each)[0]) for each in entries} ^ {
        (each.context, forms(each)[0]) for each in MESSAGES
    } == set()
    assert [each.id for each, text in pairs(locale) if each.fuzzy or not text] == []
    assert {len(each.string) for each in entries if each.pluralizable} == {catalog(locale).num_plurals}


def test_the_compiled_catalog_is_up_to_date(locale):
    compiled = BytesIO()
    write_mo(compiled, catalog(locale))
    assert compiled.getvalue() == locales.catalogs()[locale].read_bytes(), "run pybabel compile"


@pytest.mark.slow
def test_placeholders_and_markup_are_intact(locale):
    def is_intact(entry, text):
        english = forms(entry)[-1]
        spare = placeholders(english) - placeholders(forms(entry)[0]) if entry.pluralizable else set()
        missing, added = (
            placeholders(english) - placeholders(text),
            placeholders(text) - placeholders(english),
        )
        return (
            not added and missing <= spare and sorted(MARKUP.findall(text)) == sorted(MARKUP.findall(english))
        )

    assert [(each.id, text) for each, text in pairs(locale) if not is_intact(each, text)] == []


@pytest.mark.slow
def test_labels_and_pages_are_within_discords_limits(locale):
    longest = {}
    for each, text in pairs(locale):
        longest[forms(each)[0]] = max(longest.get(forms(each)[0], ""), text, key=len)
    labels = [
        (longest.get(message, message), LIMITS[called(call), at])
        for tree in TREES.values()
        for call in ast.walk(tree)
        for at, argument in enumerate(getattr(call, "args", ()) if isinstance(call, ast.Call) else ())
        if (called(call), at) in LIMITS
        for message in messages_in(argument, call, tree)
    ]
    assert len(labels) > 150 and [label for label, most in labels if len(label) > most * SHARE_OF_LIMIT] == []
    with speaking(locales.language_for(locale)):
        pages = [
            manual.help_screen(HOOKS),
            *(manual.topic(title, HOOKS) for title in TOPICS),
        ]
    assert [page.text for page in pages if len(page.text) > fit.TEXT_LIMIT] == []


async def test_every_command_option_and_value_is_translated_within_discords_limits(locale):
    def parts(payload):
        yield payload
        for part in (*payload.get("options", ()), *payload.get("choices", ())):
            yield from parts(part)

    def longest(part, field):
        return max(map(len, [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]))

    bot, tag, translated = SagradaBot(Settings()), LOCALES[locale], {text for _each, text in pairs(locale)}
    await bot.mount_commands()
    for group in bot.tree.get_commands():
        every = list(parts(await group.get_translated_payload(bot.tree, CommandTranslator())))
        assert (
            sum(
                longest(part, "name") + longest(part, "description") + len(str(part.get("value", "")))
                for part in every
            )
            <= 8000
        )
        for part in every:
            name = part.get("name_localizations", {}).get(tag)
            if "value" in part:
                assert name in translated and len(name) <= 100
                continue
            description = part["description_localizations"][tag]
            assert description in translated and len(description) <= 100, description
            if part["type"] > 2:  # an option
                assert name in translated and re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), (
                    name
                )
            else:
                options = [
                    (each["name"], each.get("name_localizations", {}).get(tag)) for each in part["options"]
                ]
                names = [name for both in options for name in {*both} if name]
                assert name is None and len(set(names)) == len(names), options


def test_the_fonts_have_its_every_letter(locale):
    letters = {letter for _each, text in pairs(locale) for letter in text if letter.isalpha()}
    drawn = {
        letter
        for each, text in pairs(locale)
        if each.locations[0][0].startswith("render/")
        for letter in text
    }
    assert [letter for letter in letters | drawn - set(" \n") if not has_glyph(letter, Face.BOLD)] == []
    assert [letter for letter in letters - set("ºªᵉʳ") if not has_glyph(letter, Face.TITLE)] == []


@pytest.mark.slow
def test_its_names_for_cards_and_colors_are_understood_by_a_reader_of_english(locale):
    understand(locales.translated)
    cards = [*OBJECTIVES.values(), *TOOLS.values()]
    with speaking(locales.language_for(locale)):
        names, colors = [_(card.name) for card in cards], [_(color.word) for color in Color]
        assert [naming.CARD.find(name) for name in names] == cards
        assert [naming.CARD.find(short_name(card)) for card in cards] == cards
        assert [_(name) for name in PATTERNS] == list(PATTERNS)
        assert all(PAGES.matching(_(title)) == [title] for title in TOPICS)
    assert [naming.CARD.find(name) for name in names] == cards
    window = read_window(
        " ".join(f"{color}{value}" for value, color in enumerate(colors, 1)) + "\n. . . . ." * 3
    )
    assert [die.color for die in window.placed.values()] == list(Color)


def test_the_cards_short_names_can_be_told_apart(locale):
    cards = [*PUBLIC_OBJECTIVES, *TOOLS.values()]
    with speaking(locales.language_for(locale)):
        assert len(set(map(short_name, cards))) == len(cards)


def test_no_word_of_a_label_is_abbreviated(locale):
    """A label is a message with no full stop. Units are short in English too."""
    usual = {"Pkt.", "T.", "Std.", "Min.", "n.", "O.", "np.", "Np."}
    with open(FOLDER / locale / "LC_MESSAGES/sagrada.po", "rb") as file:
        labels = [each for each in read_po(file) if each.id and not re.search(r"[.!?…]", str(each.id))]
    abbreviated = {word for each in labels for word in re.findall(r"[^\W\d]+\.(?!\w)", str(each.string))}
    assert len(labels) > 500 and abbreviated <= usual


def test_no_button_of_a_turn_or_a_score_card_and_no_sentence_is_left_in_english(locale):
    buttons = {"Undo", "End turn", "Pass", "Back", "More", "My view", "Rematch", "Review", "Replay"}
    same = {text for each, text in pairs(locale) if text in forms(each)} - set(PATTERNS)
    sentences = {text for text in same if len(re.findall(r"[A-Za-z]{2,}", re.sub(r"\{\w+\}", "", text))) > 1}
    assert same & buttons == sentences == set()


def test_a_bold_word_that_names_a_button_is_its_label(locale):
    shown = set(re.findall(r'Button\(\s*_\("([^"]+)"\)', _source_of_the_screens()))
    wrong = [
        (word, text)
        for each, text in pairs(locale)
        for word in re.findall(r"\*\*([^*]+)\*\*", forms(each)[0])
        if word in shown and catalog(locale)[word].string not in text
    ]
    assert len(shown) > 100 and wrong == []


@cache
def _source_of_the_screens():
    return "".join(path.read_text("utf-8") for path in FOLDER.parent.rglob("*.py"))
