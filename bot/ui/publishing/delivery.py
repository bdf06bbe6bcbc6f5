"""What to send or edit for each kind of due message."""

from dataclasses import dataclass, field, replace

import discord

from bot.service import outbox, people, slots
from bot.service.core import Service
from bot.service.game import Game, Pause, Status
from bot.service.outbox import Job
from bot.service.slots import Notice, Slot
from bot.store.messages import Placement
from bot.ui import words
from bot.ui.publishing import codes
from bot.ui.publishing.courier import Courier
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens import lobby, notices, panel, result, secrets, table
from rules.events import Played
from rules.views import public_view


@dataclass
class Delivery:
    service: Service
    courier: Courier
    job: Job
    game: Game
    placed: dict[str, Placement | None] = field(default_factory=dict)
    follow_ups: list[str] = field(default_factory=list)
    dm_seat: int | None = None  # set once the message is known to be a DM
    cosmetic: bool = False  # nothing is lost if it never arrives

    async def run(self) -> None:
        slot, details = slots.parse(self.job.due.slot)
        match slot:
            case Slot.LOBBY:
                self.cosmetic = self.game.status is not Status.LOBBY
                await self._show(self.game.channel_id, lobby.card(self.game))
            case Slot.OPENING:
                await self._opening()
            case Slot.TURN:
                await self._turn()
            case Slot.FOLD:
                await self._fold(int(details[0].split(".")[0]))
            case Slot.NOTICE:
                await self._notice(Notice(details[1]), int(details[2]))
            case Slot.RESULT:
                await self._send(self.game.room_id, result.result(self.game, await self._recent()))
            case Slot.SUMMARY if self.game.thread_id:
                self.cosmetic = True
                await self._send(self.game.channel_id, result.summary(self.game))
            case Slot.SECRETS:
                await self._secrets(int(details[0]))
            case Slot.NUDGE:
                await self._nudge(details[0])

    @property
    def _standing(self) -> Placement | None:
        return self.job.placements.get(self.job.due.slot)

    async def _recent(self) -> list[Played]:
        turn, played = self.game.play.turn, await self.service.recent_turns(self.game.id)
        return [each for each in played if not turn or each.number < turn.number]

    async def _send(self, channel_id: int, screen: Screen, tag: str = "") -> Placement:
        replacing = self._standing and self._standing.message_id
        identity = f"{self.game.id}/{self.job.due.slot}/{tag}/{replacing}"
        return (await self.courier.send(channel_id, screen, identity))._replace(tag=tag)

    async def _show(self, channel_id: int, screen: Screen, tag: str = "") -> None:
        """Edit the slot's message, or post one if there is none that can be edited."""
        standing = self._standing
        if standing and (standing.channel_id, standing.tag) == (channel_id, tag):
            try:
                await self.courier.edit(standing, screen, self.cosmetic)
                return
            except discord.HTTPException as error:
                if error.code not in codes.EDIT_IMPOSSIBLE:
                    raise
            if self.cosmetic:
                return
        self.placed[self.job.due.slot] = await self._send(channel_id, screen, tag)

    async def _opening(self) -> None:
        if not self.game.is_open or self.game.pause is Pause.BLOCKED:
            return
        if not self.game.thread_tried:
            self.game = await outbox.enter_thread(self.service, self.game.id, await self._open_thread())
        self.cosmetic = bool(self._standing and self.game.play.round)
        await self._show(self.game.room_id, table.opening(self.game))

    async def _open_thread(self) -> int | None:
        card = self.job.placements.get(Slot.LOBBY)
        if not card or not self.game.options.in_thread:
            return None
        try:
            # No names in the title: AutoMod may object to one.
            return await self.courier.open_thread(card, f"Sagrada · game {self.game.id}")
        except discord.HTTPException as error:
            if codes.is_outage(error):
                raise
            return card.message_id if error.code == codes.THREAD_EXISTS else None

    async def _turn(self) -> None:
        game, standing, tag = self.game, self._standing, self.game.turn_tag
        if tag:
            await self._show(
                game.room_id, table.turn(game, await self._recent(), standing and standing.tag), tag
            )
            user = game.seats[game.play.now.seat].user_id
            if (
                Slot.TURN in self.placed
                and user
                and (await people.preferences_of(self.service, user)).turn_dms
            ):
                self.follow_ups.append(Slot.NUDGE.of(tag))
        elif standing:
            self.placed[Slot.TURN] = None
        if standing and Slot.TURN in self.placed:
            self.placed[Slot.FOLD.of(standing.tag)] = standing
            self.follow_ups.append(Slot.FOLD.of(standing.tag))

    async def _fold(self, number: int) -> None:
        self.cosmetic, self.placed[self.job.due.slot] = True, None
        recent = await self._recent()
        screen = table.folded(self.game, number, recent)
        if any(played.number == number for played in recent):
            await self.courier.fold_panel(self.game.id, number, screen)
        if self._standing:
            await self._show(self._standing.channel_id, screen, self._standing.tag)

    async def _notice(self, kind: Notice, number: int) -> None:
        if screen := notices.notice(self.game, kind, number):
            if kind is Notice.FORCED_PASS or self.game.solo:
                await self._send_dm(number, screen)
            else:
                await self._send(self.game.room_id, screen)

    async def _secrets(self, at: int) -> None:
        seat = self.game.seats[at]
        if not self.game.is_open or seat.user_id is None or seat.dms_closed:
            return
        self.dm_seat = at
        text_only = (await people.preferences_of(self.service, seat.user_id)).text_only
        channel_id = self._standing.channel_id if self._standing else await self.courier.open_dm(seat.user_id)
        await self._show(channel_id, secrets.letter(self.game, at, text_only))

    async def _nudge(self, tag: str) -> None:
        game = self.game
        if tag != game.turn_tag:
            return
        at = game.play.now.seat
        text_only = (await people.preferences_of(self.service, game.seats[at].user_id or 0)).text_only
        view = public_view(game.play)
        screen = panel.panel(game, at, text_only).after(
            lines(
                f"**Your turn** in [game {game.id}]({words.link(game)}) · {table.round_and_pick(view)}",
                table.recap(game, at, await self._recent()),
                table.deadline(game),
            )
        )
        *above, last = screen.rows
        assert isinstance(last, list)
        rows = [*above, [*last, Button("Go to the table", words.link(game))]]
        await self._send_dm(at, replace(screen, rows=rows, card=words.cards(view)))

    async def _send_dm(self, at: int, screen: Screen) -> None:
        self.dm_seat = at
        if user := self.game.seats[at].user_id:
            await self._send(await self.courier.open_dm(user), screen)
