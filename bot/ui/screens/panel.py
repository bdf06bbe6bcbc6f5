"""A player's private panel. Options are laid out by their kind, so no tool has a screen of its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from discord import ButtonStyle

from bot.service.hooks import Hooks
from bot.service.views import PrivateGame
from bot.ui import fit, words
from bot.ui.components import ROW_LENGTH, ActionRow, Button, Screen, lines
from bot.ui.ids import ButtonId, CoreVerb
from bot.ui.screens import buttons, cells, frame, recap, secrets, table, turn_message, under_table, waiting
from bot.ui.screens.buttons import Tab
from bot.ui.screens.cells import CellChoice, Offer
from render.panel import draw_panel
from render.words.text import titled, tool_caption
from rules import engine
from rules.cells import Cell
from rules.events import Moved, Placed, UsedTool
from rules.language import N_, _, pgettext
from rules.options import END, UNDO, Decision, Kind, Option
from rules.steps import Redraw
from rules.tools import TOOLS, Tool
from rules.views import SeatView, imagine

PAGE_LENGTH = 16  # These fill four rows, and the fifth is for Back and More.
FEW_SEATS = 3  # With more seats, the picture that a panel keeps for the turn is taller.
MOST_ROWS_UNDER_MOVES = 3  # With more rows, the moves so far are told only if there is room.
ROOM_FOR_A_NOTE = 2 * fit.LINE
_LABELS = {Kind.ROLL: N_("Roll"), Kind.RETURN: N_("To the pool"), Kind.DONE: N_("Stop here")}


def panel(own: PrivateGame, hooks: Hooks, tab: Tab = Tab.MAIN, page: int | None = None) -> Screen:
    """Return a player's panel. `page` says which part of a long list of options to show."""
    game, view = own.game, own.view
    more = buttons.more(game.id)
    if game.seats[view.seat].removed:
        return frame.framed(own, _("A moderator has removed you from this game."), [[more]])
    if game.seats[view.seat].resigned:
        return frame.framed(own, _("You resigned, and a computer is filling your window."), [[more]])
    if game.seats[view.seat].autopilot:
        take_back = buttons.take_seat_back(game.id)
        return frame.framed(own, _("A computer is playing for you."), [[take_back, more]])
    if game.pause:
        cancel = [Button(_("Cancel queue"), ButtonId(CoreVerb.UNQUEUE, game.id))] if own.queued else []
        return frame.framed(own, table.paused(game), [[buttons.resume(game.id), *cancel, more]])
    return choosing(own, hooks, tab, page) if view.decision else waiting.waiting(own, tab)


def choosing(own: PrivateGame, hooks: Hooks, tab: Tab, page: int | None) -> Screen:
    """Return the panel of a player who has a decision to make."""
    assert own.view.decision
    if own.view.offers:
        return secrets.patterns(own, hooks, page)
    return _Turn(own, own.view.decision, secrets.hint_button(own, hooks)).screen(tab, page or 0)


def ends_turn(screen: Screen) -> bool:
    """Tell whether the last button of a screen ends the turn."""
    last = screen.rows[-1] if screen.rows else ()
    return isinstance(last, Sequence) and any(
        isinstance(button.target, ButtonId) and button.target.key == END.key for button in last
    )


def why_not(view: SeatView, cell: Cell) -> str:
    """Return the line that answers a tap on a cell which is not on offer."""
    return f"🚫 {engine.why_not_cell(imagine(view), cell)}"


def with_turn_news(own: PrivateGame, hooks: Hooks) -> Screen:
    """Return the panel with all that the turn message says, for someone who plays away from the table."""
    game, screen = own.game, panel(own, hooks)
    heading = _("**Your turn** in [game {game}]({link}) · {round}")
    heading = heading.format(game=game.id, link=words.link(game), round=table.round_and_pick(game.view))
    screen = screen.under(heading).after(turn_message.clock(game))
    room = fit.room_in(screen) + fit.PRIVATE_HEADER + fit.COMMAND_HEADER - fit.HEADER
    if own.text_only:  # That is taller than a screen in any case.
        room = fit.SCREEN
    news = recap.within(game, recap.unseen_by(game, own.view.seat), room)
    return screen.after(news) if game.slow or fit.text_height(news) <= room else screen


@dataclass(frozen=True)
class _Turn:
    own: PrivateGame
    decision: Decision
    hint: list[Button]  # This holds the Hint button, if there is one.

    @property
    def view(self) -> SeatView:
        return self.own.view

    def screen(self, tab: Tab, page: int) -> Screen:
        assert self.view.turn
        if self.view.turn.action:
            return self._step(page)
        if tab is Tab.TOOLS:
            return self._tools()
        if tab is Tab.PASS and self.decision.of(Kind.POOL_DIE, Kind.WHEEL_DIE):
            label = _("Yes, pass") if self._untouched else _("End turn")
            confirm = Button(label, self._id(END), ButtonStyle.danger)
            # Pass was in the last row, where the second half of a double tap lands.
            rows: list[ActionRow] = [[confirm], [self._go(_("Cancel"), Tab.MAIN), self._more]]
            return self._framed(_("**You could still place a die.** Pass anyway?"), rows)
        return self._between_actions(tab)

    @property
    def _untouched(self) -> bool:
        return not (self.view.turn and self.view.turn.moves)

    @property
    def _more(self) -> Button:
        return buttons.more(self.own.game.id)

    @property
    def _plain_hint(self) -> list[Button]:
        """Return Hint without its bulb, for a row of four that must fit a narrow phone."""
        return [replace(button, emoji=None, icon=button.emoji) for button in self.hint]

    def _framed(self, prompt: str, rows: list[ActionRow], choice: CellChoice | None = None) -> Screen:
        rows = [*rows[:-1], fit.narrowed(rows[-1], fit.NARROW_LABELS)]
        if under_table.applies(self.own):
            return self._under_table(prompt, rows, choice)
        view, hinted, made = self.view, self.own.suggested, self.view.moves
        in_window = choice is not None and cells.as_buttons()
        spare = [choice.legend() if choice else None]
        if view.turn and view.turn.action:
            if made and isinstance(made[-1], UsedTool):
                made = made[:-1]  # The tool has only been opened so far.
            if not in_window:  # The window of buttons shows the moves.
                spare.append(words.small(recap.moves(made)))
        elif self._short_of_room(rows, in_window):
            spare.insert(0, words.small(recap.moves(made)))
        else:
            prompt = lines(recap.moves(made), prompt)
        spare.insert(0, waiting.queue_news(self.own))
        cell = hinted.cell if hinted and hinted.kind in (Kind.CELL, Kind.PLACED_DIE) else None
        draw = partial(draw_panel, view, hinted=cell)
        return frame.framed(self.own, prompt, rows, spare, draw, window=None if choice else view.window)

    def _under_table(self, prompt: str, rows: list[ActionRow], choice: CellChoice | None) -> Screen:
        """Say what the choice needs and the picture above doesn't show, and the rest if there is room."""
        own, view, turn = self.own, self.view, self.view.turn
        assert turn
        changed = view.window != own.game.view.seats[view.seat].window
        window = cells.as_text(view.window) if changed and not choice else None
        if turn.action or not choice:  # Otherwise the dice are placed, and the secret decides nothing.
            prompt = under_table.with_secret(view, prompt, choice.legend() if choice else None)
        wheel = None if frame.on_buttons(view.wheel, rows) else under_table.wheel(view)
        # The die in hand is placed with an eye to the wheel die that will follow it.
        planning = choice and view.held and not turn.took_wheel_die and not turn.used_tool
        text = lines(waiting.queue_news(own), window, prompt, wheel if planning else None)
        moves = words.small(recap.moves(view.moves))
        if turn.action:
            spare = [None if planning else wheel]
        elif turn.used_tool:
            spare = [moves, frame.brief_total(view), wheel]
        else:
            spare = [frame.brief_total(view), moves, wheel]
        return under_table.panel(own, text, rows, spare)

    def _short_of_room(self, rows: list[ActionRow], in_window: bool) -> bool:
        """Tell whether the moves so far should be told only if there is room."""
        if in_window:
            return any(isinstance(move, UsedTool) for move in self.view.moves)
        return cells.as_buttons() or len(rows) > MOST_ROWS_UNDER_MOVES

    def _cells(self) -> CellChoice:
        assert self.view.turn
        offers = {
            option.cell: Offer(
                self._id(option),
                self.view.gain(option.cell) if option.kind is Kind.CELL else 0,
                option == self.own.suggested,
            )
            for option in self.decision.of(Kind.CELL, Kind.PLACED_DIE)
        }
        fresh = [move.cell for move in self.view.turn.moves if isinstance(move, Placed | Moved)]
        why = ButtonId(CoreVerb.WHY_NOT, self.own.game.id, self.own.prompt)
        return CellChoice(self.view.window, offers, lambda cell: why._replace(key=str(cell.value)), fresh)

    def _between_actions(self, tab: Tab) -> Screen:
        """Offer what the player can do next. Pool dice and wheel dice each have a tab of their own."""
        pool, wheel = self.decision.of(Kind.POOL_DIE), self.decision.of(Kind.WHEEL_DIE)
        prompt, dice = self.decision.prompt, []
        if wheel and (tab is Tab.WHEEL or not pool):
            prompt, dice = _("Take a die from your wheel."), self._dice(Kind.WHEEL_DIE)
            if pool:
                dice.append(self._go(_("Pool"), Tab.MAIN, Kind.POOL_DIE))
        elif pool:
            prompt, dice = _("Take a die from the pool."), self._dice(Kind.POOL_DIE)
            if wheel:
                dice.append(self._go(_("Wheel"), Tab.WHEEL, Kind.WHEEL_DIE))
        asked, rows = f"**{prompt}**", under_table.rows_of(self.own, dice)
        tools = replace(self._go(_("Tools"), Tab.TOOLS, Kind.TOOL), icon="🛠️")
        if self._untouched:
            passing = self._go(_("Pass"), Tab.PASS, Kind.END) if dice else self._button(END)
            return self._framed(asked, [*rows, [tools, *self._plain_hint, passing, self._more]])
        undo = [Button(_("Undo"), self._id(UNDO), icon="↩️")] if UNDO in self.decision.options else []
        finished = not dice and self.own.suggested is None
        end = Button(_("End turn"), self._id(END), ButtonStyle.success if finished else ButtonStyle.secondary)
        end = self._marked(end, END)
        hint = self._plain_hint if self.own.text_only else [replace(button, label="") for button in self.hint]
        # The row must not wrap, so More gives way, as the tools' page has it too.
        more = [] if undo or hint or tools.emoji or end.emoji else [self._more]
        # Tools takes the place of Hint once that is tapped, so End turn never comes under a second tap.
        last = [*undo, *hint, tools, *more, end]
        if dice or not cells.as_buttons():
            return self._framed(asked, [*rows, last])
        placed = self._cells()
        return self._framed(asked, [*placed.rows(text_only=False), last], placed)

    def _dice(self, kind: Kind) -> list[Button]:
        """Return a button for each different die. Those that fit nowhere are disabled."""
        heap = self.view.wheel if kind is Kind.WHEEL_DIE else self.view.table.pool
        options = (Option(kind, die) for die in dict.fromkeys(heap))
        return [self._button(option, option not in self.decision.options) for option in options]

    def _tools(self) -> Screen:
        """Describe the tools as fully as there is room for. At the least, the picture says what they do."""
        usable = [self._button(option) for option in self.decision.of(Kind.TOOL)]
        asked = _("**Choose a tool.**") if usable else _("**No tool can be used now.**")
        rows = [
            *under_table.rows_of(self.own, usable),
            [self._go(_("Back"), Tab.MAIN), *self.hint, self._more],
        ]
        reasons, solo = dict(self.decision.refused), self.view.table.setup.solo
        in_full, briefly, refused = [], [], []
        for card in self.view.table.tools:
            reason = reasons.get(Option(Kind.TOOL, card.tool.number))
            if reason:
                refused.append(words.small(f"🚫 {titled(f'**{_(card.tool.name)}**', reason)}"))
            else:
                in_full.append(f"🛠️ {words.tool(card, solo)}.")
                briefly.append(words.small(f"🛠️ {words.tool(card, solo, tool_caption(card.tool))}"))
        if self.own.text_only:
            position = lines(frame.secret(self.view), frame.in_words(self.view))
            return Screen(asked, rows, preamble=lines(position, *refused, *in_full))
        if under_table.applies(self.own):
            wordings = [
                lines(asked, *told, *refused) for told in (in_full, map(words.small, in_full), briefly)
            ]
            fitting = (text for text in wordings if under_table.room_left(self.own, text, rows) >= 0)
            return under_table.panel(
                self.own, next(fitting, wordings[-1]), rows, [frame.secret_so_far(self.view)]
            )
        for told in (in_full, briefly):
            screen = frame.framed(self.own, lines(asked, *told, *refused), rows)
            if fit.room_in(screen) >= ROOM_FOR_A_NOTE:
                break
        else:
            screen = frame.framed(self.own, asked, rows, spare=[*refused, *briefly])
        return replace(screen, spare_picture=True)

    def _step(self, page: int) -> Screen:
        choice = self._cells() if self.decision.of(Kind.CELL, Kind.PLACED_DIE) else None
        rows = choice.rows(self.own.text_only) if choice else self._page_of_dice(page)
        controls = [Button(_("Back"), self._id(UNDO))] if UNDO in self.decision.options else []
        controls += [self._button(option) for option in self.decision.of(*_LABELS)]
        last = [*controls, *self.hint, self._more]
        if len(rows) + len(fit.rows(last, room=fit.WIDTH)) > fit.MOST_ROWS:
            last = [*controls, *(self._plain_hint or [self._more])]
        rows += fit.rows(last, fit.MOST_ROWS - len(rows), fit.WIDTH)
        return self._framed(f"**{self._question}**", rows, choice)

    @property
    def _question(self) -> str:
        """Return the prompt. Under the table, a tool's name is left out once it has lifted a die."""
        assert self.view.turn and self.view.turn.action
        action, asked = self.view.turn.action, self.decision.prompt
        if self._tool and (action.origin or action.moved) and under_table.applies(self.own):
            return asked.removeprefix(_("{tool}: {prompt}").format(tool=_(self._tool.name), prompt=""))
        return asked

    @property
    def _tool(self) -> Tool | None:
        action = self.view.turn and self.view.turn.action
        return TOOLS[action.tool] if action and action.tool else None

    def _page_of_dice(self, page: int) -> list[ActionRow]:
        offered = [self._button(option) for option in self.decision.options if option.target is not None]
        most = PAGE_LENGTH
        if cells.as_buttons() and not self.own.under_table:  # The picture and the window need their room.
            most = ROW_LENGTH * (3 if len(self.view.table.seats) <= FEW_SEATS else 2)
        if len(offered) > most:
            length = most - 1
            pages = math.ceil(len(offered) / length)
            onward = self._go(f"{page % pages + 1}/{pages} ▸", Tab.MAIN, page=page + 1)
            first = (page % pages) * length
            offered = [*offered[first : first + length], onward]
        return under_table.rows_of(self.own, offered)

    def _button(self, option: Option, disabled: bool = False) -> Button:
        target, text_only = self._id(option), self.own.text_only
        match option.kind:
            case Kind.POOL_DIE | Kind.TRACK_DIE | Kind.WHEEL_DIE:
                button = buttons.die(option.die, target, text_only, disabled)
            case Kind.VALUE:
                assert self.view.turn and self.view.turn.action and self.view.turn.action.held
                button = buttons.die(self.view.turn.action.held.showing(option.number), target, text_only)
            case Kind.TOOL:
                button = Button(_(TOOLS[option.number].name), target, ButtonStyle.primary)
            case Kind.END:
                button = Button(_("Pass"), target)
            case Kind.ROLL if self._tool and any(isinstance(step, Redraw) for step in self._tool.steps):
                # Translators: A button that takes a random die out of the bag.
                button = Button(pgettext("from the bag", "Draw"), target, ButtonStyle.danger)
            case _:
                style = ButtonStyle.danger if option.kind is Kind.ROLL else ButtonStyle.secondary
                button = Button(_(_LABELS[option.kind]), target, style)
        return self._marked(button, option)

    def _marked(self, button: Button, option: Option) -> Button:
        return buttons.hinted(button) if option == self.own.suggested else button

    def _id(self, option: Option) -> ButtonId:
        return ButtonId(CoreVerb.CHOOSE, self.own.game.id, self.own.prompt, option.key)

    def _go(self, label: str, tab: Tab, leads_to: Kind | None = None, page: int = 0) -> Button:
        """Return a button to another tab, marked if the hint's next step is of the kind that it leads to."""
        button, hinted = buttons.to_tab(self.own.game.id, label, tab, page), self.own.suggested
        return buttons.hinted(button) if hinted and hinted.kind is leads_to else button
