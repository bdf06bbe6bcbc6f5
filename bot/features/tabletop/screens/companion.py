"""The card that a real table uses from start to end: its setup, and its turn timer."""

from discord import ButtonStyle

from bot.features.tabletop.screens import sheet as sheets
from bot.features.tabletop.screens.sheet import CardsButton, TabletopVerb
from bot.features.tabletop.service.sheet import ScoreSheet, SheetPage
from bot.features.tabletop.service.timer import Timer, TimerButton
from bot.ui import fit, words
from bot.ui.components import Button, Choice, Menu, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from render.words.formats import clock_text, series
from render.words.text import short_name
from rules.language import _
from rules.modes import ROUNDS, Setup
from rules.objectives import OBJECTIVES, PUBLIC_OBJECTIVES, Objective
from rules.tools import RUNNING_PLIERS, TOOLS, Tool


def card(sheet: ScoreSheet) -> Screen:
    if sheet.page is SheetPage.TIMER and sheet.timer and sheet.coming:
        return _timer(sheet, sheet.timer)
    return _setup(sheet) if sheet.page is SheetPage.SETUP else sheets.card(sheet)


def card_picker(sheet: ScoreSheet) -> Screen:
    target = ButtonId(TabletopVerb.CARDS, sheet.id)
    tools = [
        Choice(_(tool.name), str(n), chosen=n in sheet.tools)
        for n, tool in TOOLS.items()
        if sheet.mode in tool.modes
    ]
    return Screen(
        _("**Which cards lie on the table?** Pick three of each."),
        [
            Menu(
                _("Public objectives"), target._replace(key=CardsButton.PUBLIC), objective_choices(sheet), 3
            ),
            Menu(_("Tool cards"), target._replace(key=CardsButton.TOOLS), tools, 3),
        ],
    )


def objective_choices(sheet: ScoreSheet) -> list[Choice]:
    return [Choice(_(card.name), card.id, chosen=card.id in sheet.public) for card in PUBLIC_OBJECTIVES]


def _setup(sheet: ScoreSheet) -> Screen:
    mode = sheet.mode_or_classic
    heading = _("🎲 **Sagrada at your table** · {mode}").format(mode=_(words.MODES[mode]))
    names = [words.plain(sheets.name(sheet, player), 16) for player in sheet.players]
    if len(names) < 2:
        advice = _("Add everyone who plays: members from the menu, anyone else as a guest.")
        rows = [sheets.roster_menus(sheet)[0], [sheets.guests_button(sheet), sheets.cancel_button(sheet)]]
        so_far = (_("So far: {name}").format(name=each) for each in names)
        return Screen(lines(heading, advice, *so_far), rows)
    setup = Setup(mode, len(names))
    told = [heading, _("**Bag:** {count} dice of each color").format(count=setup.dice_per_color)]
    if setup.wheels:
        told += [
            _("**Each round:** roll {count}; one turn each").format(count=setup.pool_size),
            _(
                "**Wheels:** each rolls two more dice of every color into theirs. "
                "A turn places a pool die and a wheel die."
            ),
        ]
    else:
        told.append(_("**Each round:** roll {count}; two turns each").format(count=setup.pool_size))
    told.append(_("**{starter} starts,** then {names}").format(starter=names[0], names=series(names[1:])))
    told.append(_("-# Each takes a private objective, a pattern, and its favor tokens."))
    if setup.wheels and not sheet.tools:
        told.append(_("-# Leave out Glazing Hammer and Running Pliers."))
    laid_out: list[Objective | Tool] = [OBJECTIVES[each] for each in sheet.public]
    laid_out += [TOOLS[each] for each in sheet.tools]
    rulings = [Button(short_name(each), ButtonId(CoreVerb.RULES, key=each.name)) for each in laid_out]
    if rulings:
        told.append(_("These are the game's cards. Tap one to read it."))
    cards = ButtonId(TabletopVerb.CARDS, sheet.id)
    in_play = bool(sheet.timer and sheet.public)
    deal = Button(_("Deal"), cards._replace(key=CardsButton.DEAL), disabled=in_play)
    pick = Button(_("Pick cards"), cards._replace(key=CardsButton.PICK))
    return Screen(
        lines(*told),
        [
            *fit.rows(rulings, 3),
            [deal, pick, sheets.players_button(sheet)],
            [
                sheets.page_button(sheet, _("Timer"), SheetPage.TIMER, ButtonStyle.success),
                sheets.page_button(sheet, _("Scores"), SheetPage.SCORES, ButtonStyle.primary),
                sheets.cancel_button(sheet),
            ],
        ],
    )


def _timer(sheet: ScoreSheet, timer: Timer) -> Screen:
    """Show the timer. Its height and its buttons' places never change, so a thumb can stay put."""
    turn, *later = sheet.coming
    setup = Setup(sheet.mode_or_classic, len(sheet.players))

    def name(key: int) -> str:
        return words.plain(sheets.name(sheet, sheet.player(key)), 16)

    def button(
        label: str, key: TimerButton, style: ButtonStyle = ButtonStyle.secondary, off: bool = False
    ) -> Button:
        return Button(label, ButtonId(TabletopVerb.TIMER, sheet.id, timer.revision, key), style, disabled=off)

    skipping = (turn.round, turn.player) in timer.skips
    if skipping:
        to_do = _("No second pick this round")
    elif turn.rolls:
        to_do = _("🎲 Roll {count} dice, then pick").format(count=setup.pool_size)
    elif setup.wheels:
        to_do = _("Your turn")
    else:
        to_do = _("Second pick") if turn.second else _("First pick")
    # Discord keeps a timestamp running, so the card is edited only when someone taps.
    if timer.paused_at:
        clock = _("⏸️ Paused at {time}").format(time=clock_text(timer.elapsed(0)))
    elif timer.limit:
        clock = _("⏳ Deadline: {when}").format(when=words.timestamp(timer.since + timer.limit))
    else:
        clock = _("⏱️ Began {when}").format(when=words.timestamp(int(timer.since)))
    if not later:
        after = _("Next: the score sheet")
    elif later[0].rolls:
        after = _("Next: {name} rolls")
    else:
        after = _("Next: {name} again") if later[0].player == turn.player else _("Next: {name}")
    totals = (f"{name(one.key)} {clock_text(sum(timer.seconds_of(one.key)))}" for one in sheet.players)
    steering = [button(_("Back"), TimerButton.BACK, off=not timer.taken)]
    if timer.paused_at:
        steering.append(button(_("Resume"), TimerButton.RESUME, ButtonStyle.primary))
    else:
        steering.append(button(_("Pause"), TimerButton.PAUSE))
    limit = _("Limit: {time}").format(time=clock_text(timer.limit)) if timer.limit else _("Set limit")
    adjusting = [button(limit, TimerButton.LIMIT)]
    if not setup.wheels and (not sheet.tools or RUNNING_PLIERS.number in sheet.tools):
        style = ButtonStyle.primary if skipping else ButtonStyle.secondary
        label = _("Undo Pliers") if skipping else _(RUNNING_PLIERS.name)
        adjusting.append(button(label, TimerButton.PLIERS, style, off=turn.second))
    return Screen(
        lines(
            _("-# Round {round} of {rounds}").format(round=turn.round, rounds=ROUNDS),
            f"# {name(turn.player)}",
            to_do,
            clock,
            after.format(name=name(later[0].player) if later else ""),
            words.small(" · ".join(totals)),
        ),
        [
            # Braille blanks widen the button, as Discord trims spaces.
            [button(_("Done: pass the turn").center(31, "\u2800"), TimerButton.PASS, ButtonStyle.success)],
            steering,
            adjusting,
            [
                sheets.page_button(sheet, _("Setup"), SheetPage.SETUP),
                sheets.page_button(sheet, _("Scores"), SheetPage.SCORES),
            ],
        ],
    )
