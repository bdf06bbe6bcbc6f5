"""The table's choice, as a game, an event or a server's defaults store it."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from bot.service.table import Extra
from rules.modes import Mode
from rules.patterns import Pattern
from rules.tools import TOOLS


class TableChoice(Extra, frozen=True, omit_defaults=True):
    """How a table departs from the usual deal. All fields but the last are those of `Setup`."""

    key = "box"

    picked_tools: tuple[int, ...] = ()
    left_out_tools: tuple[int, ...] = ()
    picked_objectives: tuple[str, ...] = ()
    left_out_objectives: tuple[str, ...] = ()
    same_pattern: bool = False
    pattern: Pattern | None = None
    open_wheels: bool = False
    servers_patterns: bool = False

    @property
    def has_home_made(self) -> bool:
        return self.pattern.home_made if self.pattern else self.servers_patterns

    def without_home_made(self) -> "TableChoice":
        """Return the nearest choice that can be rated. In place of a home-made pattern one is drawn."""
        published = None if self.has_home_made else self.pattern
        return replace(self, servers_patterns=False, pattern=published)

    def following(self, collection: Sequence[Pattern]) -> "TableChoice":
        """Return the choice as a collection allows it. In place of a pattern that has left, one is drawn."""
        if not self.has_home_made:
            return self
        pattern = next((each for each in collection if str(each) == str(self.pattern)), None)
        return replace(self, pattern=pattern, servers_patterns=self.servers_patterns and bool(collection))

    def unnamed(self) -> "TableChoice":
        """Return the choice without the name of a home-made pattern."""
        if self.pattern and self.pattern.home_made:
            return replace(self, pattern=dataclasses.replace(self.pattern, name=""))
        return self

    def in_mode(self, mode: Mode) -> "TableChoice":
        """Return the choice without what the mode doesn't have."""
        return replace(
            self,
            picked_tools=tuple(n for n in self.picked_tools if mode in TOOLS[n].modes),
            left_out_tools=tuple(n for n in self.left_out_tools if mode in TOOLS[n].modes),
            open_wheels=self.open_wheels and mode is Mode.WHEELS,
        )

    @property
    def for_setup(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "servers_patterns"}


USUAL = TableChoice()
