"""The card that a real table uses from start to end: its setup, and its turn timer."""

from discord import ButtonStyle

from bot.features.tabletop.screens import sheet as sheets
from bot.features.tabletop.screens.verbs import TabletopVerb
from bot.features.tabletop.service.companion import Press
from bot.features.tabletop.service.sheet import ScoreSheet, Step
from bot.features.tabletop.service.timer import Timer
from bot.ui import fit, words
from bot.ui.components import Button, Choice, Menu, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from render.words.formats import clock_text, series
from render.words.text import short_name
from rules.language import _
from rules.modes import ROUNDS, Setup
from rules.objectives import OBJECTIVES, PUBLIC_OBJECTIVES
from rules.tools import RUNNING_PLIERS, TOOLS

DEAL, PICK, PUBLIC, TOOL = "deal", "pick", "public", "tools"


def card(sheet: ScoreSheet) -> Screen:
    if sheet.step is Step.TIMER and sheet.timer and sheet.coming:
        return _timer(sheet, sheet.timer)
    return _setup(sheet) if sheet.step is Step.SETUP else sheets.card(sheet)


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
            Menu(_("Public objectives"), target._replace(key=PUBLIC), objective_choices(sheet), 3),
            Menu(_("Tool cards"), target._replace(key=TOOL), tools, 3),
        ],
    )


def objective_choices(sheet: ScoreSheet) -> list[Choice]:
    return [Choice(_(card.name), card.id, chosen=card.id in sheet.public) for card in PUBLIC_OBJECTIVES]


def _setup(sheet: ScoreSheet) -> Screen:
    mode = sheet.mode_or_classic
    heading = _("🎲 **Sagrada at your table** · {mode}").format(mode=_(words.MODES[mode]))
    names = [words.plain(sheets.name(sheet, player), 16) for player in sheet.players]
    if len(names) < 2:
        told = _("Add everyone who plays: members from the menu, anyone else as a guest.")
        rows = [sheets.roster_menus(sheet)[0], [sheets.guests_button(sheet), sheets.cancel_button(sheet)]]
        return Screen(lines(heading, told, *(_("So far: {name}").format(name=each) for each in names)), rows)
    setup, cards = Setup(mode, len(names)), ButtonId(TabletopVerb.CARDS, sheet.id)
    on_the_table = [
        *(
            Button(short_name(OBJECTIVES[each]), ButtonId(CoreVerb.RULES, key=OBJECTIVES[each].name))
            for each in sheet.public
        ),
        *(
            Button(short_name(TOOLS[each]), ButtonId(CoreVerb.RULES, key=TOOLS[each].name))
            for each in sheet.tools
        ),
    ]
    paired = (
        [on_the_table[n::3] for n in range(3)]
        if len(on_the_table) == 6
        else [[each] for each in on_the_table]
    )
    return Screen(
        lines(
            heading,
            _("**Bag:** {count} dice of each color").format(count=setup.dice_per_color),
            _("**Each round:** roll {count}; one turn each").format(count=setup.pool_size)
            if setup.wheels
            else _("**Each round:** roll {count}; two turns each").format(count=setup.pool_size),
            _(
                "**Wheels:** each rolls two more dice of every color into theirs. "
                "A turn places a pool die and a wheel die."
            )
            if setup.wheels
            else None,
            _("**{starter} starts,** then {names}").format(starter=names[0], names=series(names[1:])),
            _("-# Each takes a private objective, a pattern, and its favor tokens."),
            _("-# Leave out Glazing Hammer and Running Pliers.")
            if setup.wheels and not sheet.tools
            else None,
            _("-# Tap for rulings: {cards}").format(cards=series(each.label for each in on_the_table))
            if on_the_table
            else None,
        ),
        [
            *map(fit.squeezed, paired),
            fit.squeezed(
                [
                    Button(
                        _("Deal cards"), cards._replace(key=DEAL), disabled=bool(sheet.timer and sheet.public)
                    ),
                    Button(_("Pick cards"), cards._replace(key=PICK)),
                    sheets.players_button(sheet),
                ]
            ),
            [
                sheets.step_button(sheet, _("Timer"), Step.TIMER, ButtonStyle.success),
                sheets.step_button(sheet, _("Score sheet"), Step.SCORES, ButtonStyle.primary),
                sheets.cancel_button(sheet),
            ],
        ],
    )


def _timer(sheet: ScoreSheet, timer: Timer) -> Screen:
    """It keeps its height and its buttons' places from turn to turn, so that a thumb can stay where it is."""
    turn, *later = sheet.coming
    setup = Setup(sheet.mode_or_classic, len(sheet.players))

    def name(key: int) -> str:
        return words.plain(sheets.name(sheet, sheet.player(key)), 16)

    def button(
        label: str, what: Press, style: ButtonStyle = ButtonStyle.secondary, off: bool = False
    ) -> Button:
        return Button(label, ButtonId(TabletopVerb.TIMER, sheet.id, timer.step, what), style, disabled=off)

    if turn.rolls:
        to_do = _("🎲 Roll {count} dice, then pick").format(count=setup.pool_size)
    else:
        to_do = _("Your turn") if setup.wheels else _("Second pick") if turn.second else _("First pick")
    if timer.paused_at:
        clock = _("⏸️ Paused at {time}").format(time=clock_text(timer.elapsed(0)))
    elif timer.limit:
        clock = _("⏳ Time is up {when}").format(when=words.timestamp(timer.since + timer.limit))
    else:
        clock = _("⏱️ Began {when}").format(when=words.timestamp(int(timer.since)))
    after = (
        _("Next: the score sheet")
        if not later
        else _("Next: {name} rolls")
        if later[0].rolls
        else _("Next: {name} again")
        if later[0].player == turn.player
        else _("Next: {name}")
    )
    totals = (f"{name(one.key)} {clock_text(sum(timer.seconds_of(one.key)))}" for one in sheet.players)
    skipping = (turn.round, turn.player) in timer.skips
    steering = [
        button(_("Back"), Press.BACK, off=not timer.taken),
        button(_("Resume"), Press.RESUME, ButtonStyle.primary)
        if timer.paused_at
        else button(_("Pause"), Press.PAUSE),
    ]
    if not setup.wheels and (not sheet.tools or RUNNING_PLIERS.number in sheet.tools):
        style = ButtonStyle.primary if skipping else ButtonStyle.secondary
        steering.append(
            button(_("Undo Pliers") if skipping else _(RUNNING_PLIERS.name), Press.PLIERS, style, turn.second)
        )
    limit = _("Limit: {time}").format(time=clock_text(timer.limit)) if timer.limit else _("Set limit")
    return Screen(
        lines(
            _("-# Round {round} of {rounds}").format(round=turn.round, rounds=ROUNDS),
            f"# {name(turn.player)}",
            _("No second pick this round") if skipping else to_do,
            clock,
            after.format(name=name(later[0].player) if later else ""),
            words.small(" · ".join(totals)),
        ),
        [
            # Braille blanks widen it, as Discord trims spaces.
            [button(_("Done: pass the turn").center(31, "\u2800"), Press.PASS, ButtonStyle.success)],
            steering,
            [
                button(limit, Press.LIMIT),
                sheets.step_button(sheet, _("Setup"), Step.SETUP),
                sheets.step_button(sheet, _("Scores"), Step.SCORES),
            ],
        ],
    )
