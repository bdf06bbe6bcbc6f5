"""What a button asks for, and whether its answer granted it.

A button's id is `verb:subject:number:key`. Ids are read wherever they suffice, as the words may change.
"""

import re

from scripts.loopback.world import Interaction, Message

# A panel begins with markup, or with what "You" did. A refusal puts its reason before that.
_NO_REASON_FIRST = re.compile(r"\W|You ")
_TURN_OVER = "That turn is over."  # In a panel without a picture, this comes after the window.


def verb_of(button: str) -> str:
    return button.partition(":")[0]


def subject_of(button: str) -> int:
    """Return the id of the game, event or score sheet that a button belongs to."""
    return int(button.split(":")[1])


def number_of(button: str) -> int:
    """Return the number of the turn or the prompt that a button was made for."""
    return int(button.split(":")[2])


def key_of(button: str) -> str:
    return button.split(":", 3)[3]


def kind_of(button: str) -> str:
    """Return the kind of option that a button takes, such as `pool`. With no key, it is `pass` or `open`."""
    if key_of(button):
        return key_of(button).partition(":")[0]
    return "pass" if verb_of(button) == "pass" else "open"


def prompt_of(panel: Message | None) -> int | None:
    """Return the number of a panel's prompt, or None if it offers no choice."""
    choices = panel.buttons("do") if panel else []
    return number_of(choices[0]) if choices else None


def would_end_turn(button: str) -> bool:
    return verb_of(button) == "pass" or (verb_of(button) == "do" and key_of(button) == "end")


def ended_turn(tap: Interaction) -> bool:
    """Tell whether the tap ended a turn, which shows as nothing at the table and as a tick elsewhere."""
    if not would_end_turn(tap.button):
        return False
    return tap.shown.text.startswith("✅") if tap.shown else tap.settled


def goes_on(tap: Interaction) -> bool:
    """Tell whether the tap was accepted, and answered with the next choice of the same turn."""
    prompt = prompt_of(tap.shown)
    if tap.shown is None or prompt is None or _TURN_OVER in tap.shown.text:
        return False
    if verb_of(tap.button) == "do":
        return prompt == number_of(tap.button) + 1  # A new turn adds at least two.
    if verb_of(tap.button) == "wheel":
        return bool(_NO_REASON_FIRST.match(tap.shown.text))  # By its ids, this page could be any turn's.
    # A refusal shows the main page, perhaps of a later turn. No other page leads to the tools.
    return "tools" not in map(kind_of, tap.shown.buttons("page"))
