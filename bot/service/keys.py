"""The key of one of the engine's options, such as `pool:R3`, as it comes from a button or a computer."""

from typing import NamedTuple

from rules.options import Kind


class OptionKey(NamedTuple):
    text: str
    kind: Kind | None  # None if it is nothing that the rules know, which the engine will say

    @staticmethod
    def parse(text: str) -> "OptionKey":
        name = text.partition(":")[0]
        return OptionKey(text, next((kind for kind in Kind if kind == name), None))
