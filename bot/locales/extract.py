"""Lets Babel find the words in a TOML file: the values of its `name` and `idea` keys."""

import re
import tomllib
from collections.abc import Iterator
from typing import IO

_WORDS = re.compile(r"(name|idea) = ")


def toml(file: IO[bytes], *_unused: object, **_options: object) -> Iterator[tuple[int, str, str, list[str]]]:
    for number, line in enumerate(file.read().decode().splitlines(), 1):
        if key := _WORDS.match(line):
            yield (
                number,
                "gettext",
                tomllib.loads(line)[key[1]],
                [f"Translators: The {key[1]} of a part of the campaign."],
            )
