from discord import ButtonStyle

from bot.features.campaign.service.levels import CampaignLevel
from bot.ui.components import Button
from bot.ui.ids import ButtonId, Verb
from rules.language import _

IN_PLACE = "here"


class CampaignVerb(Verb):
    CATHEDRAL = "cathedral"  # with the key IN_PLACE, in place of the tapped message
    CHAPTER = "chapter"  # the number is its index
    PLAY = "glaze"  # the key, or a menu, gives the level; the subject is a game of it to give up
    SHARE = "unveil"


def play(label: str, level: CampaignLevel, bright: bool = False, giving_up: int = 0) -> Button:
    style = ButtonStyle.success if bright else ButtonStyle.secondary
    return Button(label, ButtonId(CampaignVerb.PLAY, giving_up, key=level.id), style)


def to_cathedral() -> Button:
    return Button(_("Cathedral"), ButtonId(CampaignVerb.CATHEDRAL, key=IN_PLACE))
