"""The pages of a private panel."""

from enum import StrEnum

from bot.ui.components import Button
from bot.ui.ids import ButtonId, CoreVerb


class Tab(StrEnum):
    MAIN = "main"
    WHEEL = "wheel"
    TOOLS = "tools"
    PASS = "pass"


def tab_button(game_id: int, label: str, tab: Tab, page: int = 0) -> Button:
    return Button(label, ButtonId(CoreVerb.PAGE, game_id, page, tab))
