"""Lets Babel find the words that no lookup marks."""

import ast
import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

from babel.messages.extract import extract_python

from bot.locales import CHOICE, OPTION
from rules.naming import ON_A_SMALL_CARD
from rules.objectives import PUBLIC_OBJECTIVES
from rules.tools import TOOLS

_WORDS = re.compile(r"(name|idea) = ")
_OPTION_RULE = "Translators: In lower case, with _ for a space, and of 32 letters at most."
_SHORT_RULE = "Translators: The card's name, or a short form of it: two lines of about 13 letters."

# Babel takes the line number, the lookup's name, its arguments and comments.
Found = tuple[int, Any, Any, Any]


def toml(file: IO[bytes], *_unused: object, **_options: object) -> Iterator[Found]:
    """Yield the values of the `name` and `idea` keys."""
    for number, line in enumerate(file.read().decode().splitlines(), 1):
        key = _WORDS.match(line)
        if key:
            comment = f"Translators: The {key[1]} of a part of the campaign."
            yield number, "gettext", tomllib.loads(line)[key[1]], [comment]


def small_cards(file: IO[bytes], *arguments: Any, **options: Any) -> Iterator[Found]:
    """Yield a module's messages, and a second name for each card."""
    yield from extract_python(file, *arguments, **options)
    for name in (*(card.name for card in PUBLIC_OBJECTIVES), *(tool.name for tool in TOOLS.values())):
        yield 1, "pgettext", (ON_A_SMALL_CARD, name), [_SHORT_RULE]


def cog(file: IO[bytes], *arguments: Any, **options: Any) -> Iterator[Found]:
    """Yield a module's messages, and the names and literal values of its commands' options."""
    source = file.read()
    yield from extract_python(BytesIO(source), *arguments, **options)
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.AsyncFunctionDef))
    for function in functions:
        if not any(".command(" in ast.unparse(each) for each in function.decorator_list):
            continue
        for option in function.args.args[2:]:
            yield option.lineno, "pgettext", (OPTION, option.arg), [_OPTION_RULE]
            for node in ast.walk(option):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield option.lineno, "pgettext", (CHOICE, node.value), []
