from bot.service.table import FORGOTTEN_NAME
from bot.ui.components import Screen, lines
from bot.ui.ids import ButtonId, Verb
from bot.ui.screens.confirm import confirmation
from rules.language import _, ngettext


class PrivacyVerb(Verb):
    FORGET = "forget"


def question(open_games: int) -> Screen:
    leaving = ngettext(
        "- You leave {count} open game. Where play has begun, a computer takes your seat for good.",
        "- You leave {count} open games. Where play has begun, a computer takes your seat for good.",
        open_games,
    )
    asked = lines(
        _("**Erase everything that I know about you, in every server?** It can't be undone."),
        _("- Your ratings, stats, solo games, daily streak, campaign, patterns and preferences go."),
        _("- Games that you shared stay whole for the others, with you as “{name}”.").format(
            name=_(FORGOTTEN_NAME)
        ),
        leaving.format(count=open_games) if open_games else None,
        _("-# Messages that are already in Discord stay there, though recorded results lose your name."),
    )
    return confirmation(asked, _("Erase me"), ButtonId(PrivacyVerb.FORGET, number=1))
