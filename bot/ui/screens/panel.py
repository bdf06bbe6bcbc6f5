"""A player's private panel. Options are laid out by their kind, so no tool has a screen of its own."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from discord import ButtonStyle

from bot.service.game import Game
from bot.ui import words
from bot.ui.ids import ButtonId
from bot.ui.screen import Button, Row, Screen, in_rows, lines
from bot.ui.screens import secrets, table
from render.panel import draw_panel
from render.words.text import window_text
from rules.events import UsedTool
from rules.options import END, UNDO, Decision, Kind, Option
from rules.tools import TOOLS
from rules.views import SeatView, seat_view

PAGE_LENGTH = 20  # four rows; the fifth is for getting about

_LABELS = {Kind.ROLL: "Roll", Kind.RETURN: "Put it in the pool", Kind.DONE: "Stop here"}


class Page(StrEnum):
    MAIN = "main"
    WHEEL = "wheel"
    TOOLS = "tools"
    PASS = "pass"


def panel(
    game: Game, at: int, text_only: bool, page: Page = Page.MAIN, leaf: int = 0, hinted: str | None = None
) -> Screen:
    """`leaf` counts the pages of a long list of options. `hinted` is a key to make stand out."""
    view, seat = seat_view(game.play, at), game.seats[at]
    if seat.minded:
        back = Button("Take my seat back", ButtonId("back", game.id), ButtonStyle.success)
        return _framed(game, view, "A computer is minding your seat.", [[back]], text_only)
    if game.pause:
        return _framed(game, view, table.PAUSES[game.pause], [[table.resume_button(game)]], text_only)
    if view.offers:
        return secrets.patterns(game, view, text_only, leaf, hinted)
    if view.decision is None:
        waiting = words.listed([words.name(game, other) for other in game.waiting])
        return _framed(game, view, f"Waiting for {waiting}. You'll get a ping on your turn.", [], text_only)
    prompt, rows = _Layout(game, view, view.decision, hinted).of(page, leaf)
    return _framed(game, view, prompt, rows, text_only)


def _framed(game: Game, view: SeatView, prompt: str, rows: list[Row], text_only: bool) -> Screen:
    acting = bool(view.turn and view.turn.action)
    made = view.turn.moves if view.turn else ()
    did = words.moves(
        made[:-1] if acting and made and isinstance(made[-1], UsedTool) else made
    )  # only opened
    solo = f"Solo · {table.round_and_pick(view.table)} · target {view.table.target} · you {view.score.total}"
    return Screen(
        text=lines(
            solo if game.solo else None,
            f"You {did}." if did else None,
            prompt,
            secrets.reminder(view),
            _in_words(view) if text_only else None,
        ),
        rows=rows,
        draw=None if text_only or not view.table.round else partial(draw_panel, view),
        card=words.cards(view.table, brief=True) if game.solo and not acting else "",
    )


def _in_words(view: SeatView) -> str:
    track = [die for stack in view.table.track for die in stack]
    return lines(
        f"**Your window:** {window_text(view.window)}",
        f"**Pool:** {' '.join(map(str, view.table.pool)) or 'empty'}",
        f"**Your wheel:** {' '.join(map(str, view.wheel)) or 'empty'}" if view.table.setup.wheels else None,
        f"**Round track:** {' '.join(map(str, track))}" if track else None,
        None if view.table.setup.solo else f"**Favor tokens:** {view.tokens}",
    )


@dataclass(frozen=True)
class _Layout:
    game: Game
    view: SeatView
    decision: Decision
    hinted: str | None

    def of(self, page: Page, leaf: int) -> tuple[str, list[Row]]:
        assert self.view.turn
        if self.view.turn.action:
            return self._step(leaf)
        if page is Page.TOOLS:
            return self._tools()
        if page is Page.PASS and self.decision.of(Kind.POOL_DIE, Kind.WHEEL_DIE):
            confirm = Button(
                "Yes, pass" if self._untouched else "End turn", self._id(END), ButtonStyle.danger
            )
            return "**You could still place a die.** Pass anyway?", [[self._go("Back", Page.MAIN), confirm]]
        if page is Page.WHEEL and self.decision.of(Kind.WHEEL_DIE):
            back = self._go("Pool dice" if self.decision.of(Kind.POOL_DIE) else "Back", Page.MAIN)
            return "**Take a die from your wheel.**", [*self._dice(Kind.WHEEL_DIE), [back]]
        return self._between_actions()

    @property
    def _untouched(self) -> bool:
        return not (self.view.turn and self.view.turn.moves)

    def _between_actions(self) -> tuple[str, list[Row]]:
        dice = [*self._dice(Kind.POOL_DIE), *self._dice(Kind.WHEEL_DIE)]
        hinted_tool = bool(self.hinted and self.hinted.startswith(Kind.TOOL))
        aids = [
            self._go("Tools", Page.TOOLS, style=ButtonStyle.success if hinted_tool else None),
            *self._hint(),
        ]
        if not self._untouched:
            last = Button("End turn", self._id(END), ButtonStyle.secondary if dice else ButtonStyle.success)
        else:
            last = self._go("Pass", Page.PASS) if dice else Button("Pass", self._id(END))
        # End turn comes last, on a row that the panel before it keeps for Back, so that the second tap
        # of a double tap on a cell can't land on it.
        ending = [*([Button("Undo", self._id(UNDO))] if UNDO in self.decision.options else []), last]
        controls: list[Row] = [aids, ending] if len(dice) <= 3 else [aids + ending]
        return f"**{self.decision.prompt}**", [*dice, *controls]

    def _dice(self, kind: Kind) -> list[Row]:
        """Those that fit nowhere are shown disabled, unless none can be taken."""
        if not (offered := self.decision.of(kind)):
            return []
        heap = self.view.wheel if kind is Kind.WHEEL_DIE else self.view.table.pool
        options = (Option(kind, die) for die in dict.fromkeys(heap))
        return in_rows(self._button(option, option not in offered) for option in options)

    def _tools(self) -> tuple[str, list[Row]]:
        reasons = dict(self.decision.refused)
        told, buttons = [], []
        for card in self.view.table.tools:
            option = Option(Kind.TOOL, card.tool.number)
            told.append(
                lines(
                    words.tool(card, self.game.solo),
                    f"-# 🚫 {reasons[option]}" if option in reasons else None,
                )
            )
            buttons.append(self._button(option, option in reasons))
        return lines(*told), [buttons, [self._go("Back", Page.MAIN)]]

    def _step(self, leaf: int) -> tuple[str, list[Row]]:
        listed = [option for option in self.decision.options if option.target is not None]
        leaves = max(1, -(-len(listed) // PAGE_LENGTH))
        leaf %= leaves
        shown = listed[leaf * PAGE_LENGTH : (leaf + 1) * PAGE_LENGTH]
        controls = [Button("Back", self._id(UNDO))] if UNDO in self.decision.options else []
        controls += [self._button(option) for option in self.decision.of(*_LABELS)]
        if leaves > 1:
            controls.append(self._go(f"More ({leaf + 1}/{leaves})", Page.MAIN, leaf + 1))
        return f"**{self.decision.prompt}**", [*in_rows(map(self._button, shown)), controls + self._hint()]

    def _button(self, option: Option, disabled: bool = False) -> Button:
        die, style = None, ButtonStyle.secondary
        match option.kind:
            case Kind.POOL_DIE | Kind.TRACK_DIE:
                die, label = option.die, str(option.die)
            case Kind.WHEEL_DIE:
                die, label = option.die, f"{option.die} wheel"
            case Kind.PLACED_DIE:
                die = self.view.window[option.cell]
                label = f"{die} on {option.cell}"
            case Kind.CELL:
                gain = self.view.gain(option.cell)
                label, style = f"{option.cell} {gain:+}" if gain else str(option.cell), ButtonStyle.primary
            case Kind.VALUE:
                die = self.view.held and self.view.held.showing(option.number)
                label = str(die)
            case Kind.TOOL:
                label, style = TOOLS[option.number].name, ButtonStyle.primary
            case _:
                label = _LABELS[option.kind]
                style = ButtonStyle.danger if option.kind is Kind.ROLL else ButtonStyle.secondary
        emoji = words.SQUARES[die.color] if die else None
        style = ButtonStyle.success if option.key == self.hinted else style
        return Button(label, self._id(option), style, emoji, disabled)

    def _id(self, option: Option) -> ButtonId:
        return ButtonId("do", self.game.id, self.game.seats[self.view.seat].prompt, option.key)

    def _go(self, label: str, page: Page, leaf: int = 0, style: ButtonStyle | None = None) -> Button:
        return Button(label, ButtonId("page", self.game.id, leaf, page), style or ButtonStyle.secondary)

    def _hint(self) -> list[Button]:
        return secrets.hint_buttons(self.game, self.view.seat)
