"""A button's id holds all that its tap needs, so it works after any restart: `verb:subject:number:key`."""

import re
from typing import NamedTuple

_FORM = re.compile(r"([a-z-]{1,20}):([0-9]{1,18}):([0-9]{1,18}):([^\x00-\x1f\ud800-\udfff]*)")
LONGEST = 100


class ButtonId(NamedTuple):
    verb: str
    subject: int = 0  # usually a game
    number: int = 0  # a prompt, a turn or a page
    key: str = ""

    def __str__(self) -> str:
        return f"{self.verb}:{self.subject}:{self.number}:{self.key}"

    @staticmethod
    def parse(text: str) -> "ButtonId | None":
        found = _FORM.fullmatch(text) if len(text) <= LONGEST else None
        return ButtonId(found[1], int(found[2]), int(found[3]), found[4]) if found else None
