"""A question before something that can't be undone."""

from discord import ButtonStyle

from bot.ui.components import Button, Screen
from bot.ui.ids import ButtonId, CoreVerb
from rules.language import _


def confirmation(question: str, label: str, target: ButtonId) -> Screen:
    cancel = Button(_("Cancel"), ButtonId(CoreVerb.CANCEL))
    return Screen(question, [[cancel, Button(label, target, ButtonStyle.danger)]])
