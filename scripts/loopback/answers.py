"""What a button asks for, and whether its answer granted it. Ids say it where they can, as words change."""

import re

from scripts.loopback.world import Interaction, Message

# A panel begins with markup, or with what "You" did. A refusal puts its reason before that.
_NO_REASON_FIRST = re.compile(r"\W|You ")


def verb_of(button: str) -> str:
    return button.partition(":")[0]


def key_of(button: str) -> str:
    return button.split(":", 3)[3]


def kind_of(button: str) -> str:
    """The kind of option that it takes, such as `pool` or `end`; on a turn message, else `open` or `pass`."""
    return key_of(button).partition(":")[0] or ("pass" if verb_of(button) == "pass" else "open")


def number_of(button: str) -> int:
    """A turn, or a prompt."""
    return int(button.split(":")[2])


def prompt_of(panel: Message | None) -> int | None:
    """None unless it offers a choice."""
    return next(map(number_of, panel.buttons("do")), None) if panel else None


def would_end_turn(button: str) -> bool:
    return verb_of(button) == "pass" or (verb_of(button) == "do" and key_of(button) == "end")


def ended_turn(tap: Interaction) -> bool:
    """At the table nothing is shown for it. Elsewhere, and in release 1.0.0, there is a tick."""
    return would_end_turn(tap.button) and (tap.shown.text.startswith("✅") if tap.shown else tap.settled)


def goes_on(tap: Interaction) -> bool:
    """Whether it was accepted, and answered with the next choice of the same turn."""
    if not tap.shown or (prompt := prompt_of(tap.shown)) is None:
        return False
    if verb_of(tap.button) == "do":
        return prompt == number_of(tap.button) + 1  # a new turn adds at least two
    if verb_of(tap.button) == "wheel":
        return bool(_NO_REASON_FIRST.match(tap.shown.text))  # by its ids, this page could be any turn's
    # A refusal shows the main page, perhaps of a later turn. No other page leads to the tools.
    return "tools" not in map(kind_of, tap.shown.buttons("page"))
