"""A player's private panel. Options are laid out by their kind, so no tool has a screen of its own."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from discord import ButtonStyle

from bot.service.views import PrivateGame
from bot.ui import words
from bot.ui.additions import Additions
from bot.ui.components import ActionRow, Button, Screen, in_rows, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import recap, secrets, table, target
from render.panel import draw_panel
from render.words.formats import listed
from render.words.text import window_text
from rules.dice import write_dice
from rules.events import UsedTool
from rules.language import N_, _
from rules.options import END, UNDO, Decision, Kind, Option
from rules.tools import TOOLS
from rules.views import SeatView

PAGE_LENGTH = 20  # four rows; the fifth is for getting about
_LABELS = {Kind.ROLL: N_("Roll"), Kind.RETURN: N_("Put it in the pool"), Kind.DONE: N_("Stop here")}


class Tab(StrEnum):
    MAIN = "main"
    WHEEL = "wheel"
    TOOLS = "tools"
    PASS = "pass"


def panel(
    own: PrivateGame, additions: Additions, tab: Tab = Tab.MAIN, page: int = 0, hinted: Option | None = None
) -> Screen:
    """`page` is that of a long list of options. `hinted` is an option to make stand out."""
    game, view = own.game, own.view
    if game.seats[view.seat].autopilot:
        back = table.take_back_button(game.id, ButtonStyle.success)
        return _framed(own, _("A computer is minding your seat."), [[back]])
    if game.pause:
        return _framed(own, _(table.PAUSES[game.pause]), [[table.resume_button(game.id)]])
    if view.offers:
        return secrets.patterns(own, additions, page, hinted)
    if view.decision is None:
        waiting = listed(words.name(game, other) for other in game.waiting)
        return _framed(
            own, _("Waiting for {players}. You'll get a ping on your turn.").format(players=waiting), []
        )
    return _framed(own, *_Layout(own, view.decision, secrets.aids(own, additions), hinted).of(tab, page))


def turn_dm(own: PrivateGame, additions: Additions) -> Screen:
    """The panel with all that the turn message says, for someone who plays from their DMs."""
    game, link = own.game, words.link(own.game)
    heading = _("**Your turn** in [game {game}]({link}) · {round}")
    screen = panel(own, additions).after(
        lines(
            heading.format(game=game.id, link=link, round=table.round_and_pick(game.view)),
            recap.since_last_turn(game, own.view.seat),
            table.deadline(game),
        )
    )
    *above, last = screen.rows
    assert isinstance(last, list)
    rows = [*above, [*last, Button(_("Go to the table"), link)]]
    return replace(screen, rows=rows, embed=words.cards(game.view))


def _framed(own: PrivateGame, prompt: str, rows: list[ActionRow]) -> Screen:
    view, solo = own.view, own.view.table.setup.solo
    acting = bool(view.turn and view.turn.action)
    made = view.turn.moves if view.turn else ()
    if acting and made and isinstance(made[-1], UsedTool):
        made = made[:-1]  # the tool is only opened so far
    return Screen(
        text=lines(
            target.advice(view) if solo else None,
            target.status(view) if solo else None,
            recap.moves(made),
            prompt,
            secrets.reminder(view),
            _in_words(view) if own.text_only else None,
        ),
        rows=rows,
        draw=None if own.text_only or not view.table.round else partial(draw_panel, view),
        embed=target.cards(view.table) if solo and not acting else "",
    )


def _in_words(view: SeatView) -> str:
    table, track = view.table, write_dice(die for stack in view.table.track for die in stack)
    return lines(
        _("**Your window:** {window}").format(window=window_text(view.window)),
        _("**Pool:** {dice}").format(dice=write_dice(table.pool) or _("empty")),
        _("**Your wheel:** {dice}").format(dice=write_dice(view.wheel) or _("empty"))
        if table.setup.wheels
        else None,
        _("**Round track:** {dice}").format(dice=track) if track else None,
        None if table.setup.solo else _("**Favor tokens:** {count}").format(count=view.tokens),
    )


@dataclass(frozen=True)
class _Layout:
    own: PrivateGame
    decision: Decision
    aids: list[Button]
    hinted: Option | None

    @property
    def view(self) -> SeatView:
        return self.own.view

    def of(self, tab: Tab, page: int) -> tuple[str, list[ActionRow]]:
        assert self.view.turn
        if self.view.turn.action:
            return self._step(page)
        if tab is Tab.TOOLS:
            return self._tools()
        if tab is Tab.PASS and self.decision.of(Kind.POOL_DIE, Kind.WHEEL_DIE):
            label = _("Yes, pass") if self._untouched else _("End turn")
            buttons = [self._go(_("Back"), Tab.MAIN), Button(label, self._id(END), ButtonStyle.danger)]
            return _("**You could still place a die.** Pass anyway?"), [buttons]
        if tab is Tab.WHEEL and self.decision.of(Kind.WHEEL_DIE):
            back = self._go(_("Pool dice") if self.decision.of(Kind.POOL_DIE) else _("Back"), Tab.MAIN)
            return _("**Take a die from your wheel.**"), [*self._dice(Kind.WHEEL_DIE), [back]]
        return self._between_actions()

    @property
    def _untouched(self) -> bool:
        return not (self.view.turn and self.view.turn.moves)

    def _between_actions(self) -> tuple[str, list[ActionRow]]:
        dice = [*self._dice(Kind.POOL_DIE), *self._dice(Kind.WHEEL_DIE)]
        hinted_tool = self.hinted is not None and self.hinted.kind is Kind.TOOL
        aids = [
            self._go(_("Tools"), Tab.TOOLS, style=ButtonStyle.success if hinted_tool else None),
            *self.aids,
        ]
        if not self._untouched:
            last = Button(
                _("End turn"), self._id(END), ButtonStyle.secondary if dice else ButtonStyle.success
            )
        else:
            last = self._go(_("Pass"), Tab.PASS) if dice else Button(_("Pass"), self._id(END))
        # End turn comes last, on a row that the panel before it keeps for Back, so that the second tap
        # of a double tap on a cell can't land on it.
        ending = [*([Button(_("Undo"), self._id(UNDO))] if UNDO in self.decision.options else []), last]
        controls: list[ActionRow] = [aids, ending] if len(dice) <= 3 else [aids + ending]
        return f"**{self.decision.prompt}**", [*dice, *controls]

    def _dice(self, kind: Kind) -> list[ActionRow]:
        """Those that fit nowhere are shown disabled, unless none can be taken."""
        if not (offered := self.decision.of(kind)):
            return []
        heap = self.view.wheel if kind is Kind.WHEEL_DIE else self.view.table.pool
        options = (Option(kind, die) for die in dict.fromkeys(heap))
        return in_rows(self._button(option, option not in offered) for option in options)

    def _tools(self) -> tuple[str, list[ActionRow]]:
        reasons = dict(self.decision.refused)
        told, buttons = [], []
        for card in self.view.table.tools:
            option = Option(Kind.TOOL, card.tool.number)
            reason = f"-# 🚫 {reasons[option]}" if option in reasons else None
            told.append(lines(words.tool(card, self.view.table.setup.solo), reason))
            buttons.append(self._button(option, option in reasons))
        return lines(*told), [buttons, [self._go(_("Back"), Tab.MAIN)]]

    def _step(self, page: int) -> tuple[str, list[ActionRow]]:
        targets = [option for option in self.decision.options if option.target is not None]
        pages = max(1, -(-len(targets) // PAGE_LENGTH))
        page %= pages
        shown = targets[page * PAGE_LENGTH : (page + 1) * PAGE_LENGTH]
        controls = [Button(_("Back"), self._id(UNDO))] if UNDO in self.decision.options else []
        controls += [self._button(option) for option in self.decision.of(*_LABELS)]
        if pages > 1:
            label = _("More ({page}/{pages})").format(page=page + 1, pages=pages)
            controls.append(self._go(label, Tab.MAIN, page + 1))
        return f"**{self.decision.prompt}**", [*in_rows(map(self._button, shown)), controls + self.aids]

    def _button(self, option: Option, disabled: bool = False) -> Button:
        die, style = None, ButtonStyle.secondary
        match option.kind:
            case Kind.POOL_DIE | Kind.TRACK_DIE:
                die, label = option.die, str(option.die)
            case Kind.WHEEL_DIE:
                die, label = option.die, _("{die} wheel").format(die=option.die)
            case Kind.PLACED_DIE:
                die = self.view.window[option.cell]
                label = _("{die} on {cell}").format(die=die, cell=option.cell)
            case Kind.CELL:
                gain = self.view.gain(option.cell)
                label, style = f"{option.cell} {gain:+}" if gain else str(option.cell), ButtonStyle.primary
            case Kind.VALUE:
                die = self.view.held and self.view.held.showing(option.number)
                label = str(die)
            case Kind.TOOL:
                label, style = _(TOOLS[option.number].name), ButtonStyle.primary
            case _:
                label = _(_LABELS[option.kind])
                style = ButtonStyle.danger if option.kind is Kind.ROLL else ButtonStyle.secondary
        emoji = words.SQUARES[die.color] if die else None
        style = ButtonStyle.success if option == self.hinted else style
        return Button(label, self._id(option), style, emoji, disabled)

    def _id(self, option: Option) -> ButtonId:
        return ButtonId(CoreVerb.CHOOSE, self.own.game.id, self.own.prompt, option.key)

    def _go(self, label: str, tab: Tab, page: int = 0, style: ButtonStyle | None = None) -> Button:
        return Button(
            label, ButtonId(CoreVerb.PAGE, self.own.game.id, page, tab), style or ButtonStyle.secondary
        )
