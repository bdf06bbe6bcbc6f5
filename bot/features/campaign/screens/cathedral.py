"""The cathedral, the list of each chapter's levels, and the buttons that lead to them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.features.campaign.service import stars
from bot.features.campaign.service.goals import STARS
from bot.features.campaign.service.levels import CHAPTERS, LEVELS, NUMBERS, CampaignLevel
from bot.features.campaign.service.progress import CampaignProgress
from bot.service.table import Person
from bot.ui import fit, words
from bot.ui.components import ActionRow, Button, Choice, Menu, Screen, lines
from bot.ui.ids import ButtonId, Verb
from render.cathedral import Bay, Storey, draw_cathedral
from render.names import Name
from render.picture import Picture
from rules.language import _

IN_PLACE = "here"  # A Cathedral button with this key replaces its own message.
BRIEFED = 1  # A Play button with this number skips the level's briefing.


class CampaignVerb(Verb):
    CATHEDRAL = "cathedral"  # A number is that of a level which has just been won.
    CHAPTER = "chapter"  # The number is the chapter's index.
    PLAY = "glaze"  # The key or a menu gives the level, and the subject is a game of it to give up.
    SHARE = "unveil"


def button() -> Button:
    return Button(_("Campaign"), ButtonId(CampaignVerb.CATHEDRAL))


def back_button() -> Button:
    return Button(_("Cathedral"), ButtonId(CampaignVerb.CATHEDRAL, key=IN_PLACE))


def unveil_button(level: CampaignLevel) -> Button:
    """Return the button that shows a won window in its place. The ending stays, for its Review."""
    return Button(
        _("Cathedral"), ButtonId(CampaignVerb.CATHEDRAL, number=NUMBERS[level.id]), ButtonStyle.success
    )


def play_button(label: str, level: CampaignLevel, bright: bool = False) -> Button:
    style = ButtonStyle.success if bright else ButtonStyle.secondary
    return Button(label, ButtonId(CampaignVerb.PLAY, key=level.id), style)


def retry_button(level: CampaignLevel, bright: bool = False, giving_up: int = 0) -> Button:
    target = ButtonId(CampaignVerb.PLAY, giving_up, BRIEFED, level.id)
    return replace(play_button(_("Retry"), level, bright), target=target)


def cathedral(
    done: CampaignProgress,
    under_way: Mapping[CampaignLevel, float],
    owner: Person,
    text_only: bool,
    can_share: bool,
    just_won: CampaignLevel | None = None,
) -> Screen:
    fresh = [level for level, played_at in under_way.items() if played_at >= done.last_played]
    level = max(fresh, key=under_way.__getitem__, default=done.next_level)
    begun = bool(done.bests or under_way)
    heading = None
    if level is None:
        heading = _("🏆 **Your cathedral is complete,** with every star. Thank you, master glazier!")
    elif not begun:
        heading = _("**Glaze a cathedral.** Each level that you win lights a window, with your own dice.")
    elif done.won == len(LEVELS):
        heading = _("**Every window is lit!** Some stars are still to win.")
    elif just_won:
        heading = _("**{level}** has taken its place.").format(level=stars.title(just_won))
    text = lines(heading)
    buttons = []
    if level:
        told = _("Under way: **{level}** ({kind})") if level in under_way else _("Next: **{level}** ({kind})")
        text = lines(heading, told.format(level=stars.title(level), kind=stars.kind(level)))
        buttons.append(play_button(_("Continue") if begun else _("Begin"), level, bright=True))
    its_chapter = next((at for at, one in enumerate(CHAPTERS) if level in one.levels), 0)
    buttons.append(Button(_("All levels"), ButtonId(CampaignVerb.CHAPTER, number=its_chapter)))
    if can_share and done.won:
        buttons.append(Button(_("Share"), ButtonId(CampaignVerb.SHARE)))
    if text_only:
        return Screen(lines(text, in_stats(done)), fit.rows(buttons))
    return Screen(text, fit.rows(buttons), picture(done, Name(owner.name, owner.username), just_won or level))


def picture(
    done: CampaignProgress, owner: Name, marked: CampaignLevel | None = None
) -> Callable[[], Picture]:
    storeys = [
        Storey(_(one.name), [Bay(done.window_of(level), done.stars_of(level)) for level in one.levels])
        for one in CHAPTERS
    ]
    return partial(draw_cathedral, storeys, owner, NUMBERS[marked.id] if marked else None)


def chapter(done: CampaignProgress, under_way: Mapping[CampaignLevel, float], at: int) -> Screen:
    shown = CHAPTERS[at]
    playable = {*under_way, *done.open_levels}
    heading = _("**{chapter}** · chapter {number} of {count}")
    told = [
        f"{stars.earned(done.stars_of(level)) if level in playable else '🔒'} {stars.title(level)}"
        for level in shown.levels
    ]
    choices = [
        Choice(stars.title(level), level.id, _("under way") if level in under_way else stars.kind(level))
        for level in shown.levels
        if level in playable
    ]
    rows: list[ActionRow] = [Menu(_("Play a level"), ButtonId(CampaignVerb.PLAY), choices)] if choices else []
    turning = [
        Button(
            label,
            ButtonId(CampaignVerb.CHAPTER, number=to % len(CHAPTERS), key=label),
            disabled=to not in range(len(CHAPTERS)),
        )
        for label, to in (("◂", at - 1), ("▸", at + 1))
    ]
    rule = _("-# One star opens the next level. You can skip one that you have lost, but only two at a time.")
    text = lines(heading.format(chapter=_(shown.name), number=at + 1, count=len(CHAPTERS)), *told, rule)
    return Screen(text, [*rows, [*turning, replace(back_button(), label=_("Back"))]])


def shared(done: CampaignProgress, owner: Person) -> Screen:
    text = _("**{name}** has lit {lit} of {windows} windows.")
    text = text.format(name=words.plain(owner.name), lit=done.won, windows=len(LEVELS))
    own = Button(_("My cathedral"), ButtonId(CampaignVerb.CATHEDRAL))
    return Screen(text, [[own]], picture(done, Name(owner.name, owner.username)))


def in_stats(done: CampaignProgress) -> str | None:
    told = _("⛪ Campaign: {lit} of {windows} windows, {stars} of {all_stars} stars.")
    told = told.format(lit=done.won, windows=len(LEVELS), stars=done.stars, all_stars=STARS * len(LEVELS))
    return told if done.bests else None
