"""A score sheet: a game from a real table, until it is saved as a result."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum

from msgspec import Struct, field

from bot.errors import ButtonLabel, Refusal, User
from bot.features.rankings.model import Finisher, Pairing, Parts, StoredWindow
from bot.features.tabletop.service import score_entry
from bot.features.tabletop.service.timer import TimedTurn, Timer, TimerButton
from bot.features.tabletop.store import SCORE_SHEET, Draft
from bot.service.table import Actor, Person
from rules.chance import Chance
from rules.language import _, ngettext
from rules.modes import MOST_PLAYERS, ROUNDS, Mode, Setup
from rules.objectives import PUBLIC_OBJECTIVES
from rules.setup import deal

LONGEST_NAME = 32


class SheetPage(StrEnum):
    """The page that a sheet's card shows."""

    SETUP = "setup"
    TIMER = "timer"
    SCORES = "scores"


class SheetPlayer(Struct):
    key: int  # Buttons carry this, so it is never reused in a sheet.
    user_id: int | None
    name: str
    username: str = ""
    total: int | None = None
    parts: Parts = Parts()
    window: StoredWindow | None = field(default=None, name="glass")
    refused: dict[str, str] | None = None  # A form that didn't add up is kept for Fix it.


class ScoreSheet(Draft, kw_only=True):
    kind = SCORE_SHEET
    guild_id: int
    players: list[SheetPlayer] = field(default_factory=list)
    last_key: int = 0
    corrects: tuple[int, int] | None = None  # These are the id and the revision of a result.
    pairing: Pairing | None = field(default=None, name="billing")  # Only a table of an event has this.
    played_at: float | None = None  # None stands for the moment of saving.
    zone: str = "UTC"  # This was the server's zone when `played_at` was set. It is empty if there was none.
    seated: bool = False  # The players are in seat order, from the one who started.
    public: tuple[str, ...] = ()  # These are the ids of the public objectives.
    agreed: list[int] = field(default_factory=list)  # The players with these keys have saved it as it is.
    saves_needed: int = 0  # It took this many of its players when it was last saved.
    # The rest is for a table that uses the sheet from the start.
    mode: Mode | None = None
    page: SheetPage = field(default=SheetPage.SCORES, name="step")
    tools: tuple[int, ...] = ()
    timer: Timer | None = None
    follows: int | None = None  # This is the id of the result of the table's last game.

    @property
    def mode_or_classic(self) -> Mode:
        """Return the mode, which a sheet lacks if it was opened only to record scores."""
        return self.mode or Mode.CLASSIC

    @property
    def order_is_known(self) -> bool:
        """Tell whether the players are in seat order. A table that set up by the card was told its order."""
        return self.seated or self.mode is not None

    @property
    def scores(self) -> list[tuple[int, Parts]]:
        return [(player.total, player.parts) for player in self.players if player.total is not None]

    @property
    def missing(self) -> int:
        """Count the players who have no score yet."""
        return len(self.players) - len(self.scores)

    @property
    def open_tie(self) -> score_entry.Tie | None:
        """Return the tie that the sheet can't break yet, once every score is in."""
        return None if self.missing else score_entry.open_tie(self.scores, self.order_is_known)

    @property
    def savers(self) -> list[int]:
        """Return the members who have saved it as it is."""
        return [player.user_id for player in self.players if player.user_id and player.key in self.agreed]

    @property
    def awaited(self) -> list[int]:
        """Return the members who have yet to save it."""
        others = (player.user_id for player in self.players if player.key not in self.agreed)
        return [user_id for user_id in others if user_id and user_id > 0]

    @property
    def keys(self) -> list[int]:
        return [player.key for player in self.players]

    @property
    def coming(self) -> list[TimedTurn]:
        """Return the turns that the timer has left."""
        if not self.timer or len(self.players) < 2:
            return []
        return self.timer.coming(self.keys, self.mode is Mode.WHEELS)

    def apply(self, edit: Callable[["ScoreSheet"], None]) -> None:
        """Make a change. If it changes the players, the timer begins its round again."""
        before = self.keys
        number = self.coming[0].round if self.coming else ROUNDS + 1
        edit(self)
        if self.timer and self.keys != before and len(self.keys) > 1 and len(before) > 1:
            self.timer.begin_round(number, self.keys, self.mode is Mode.WHEELS)

    def turn_to(self, page: SheetPage, now: float) -> None:
        """Show another page. The timer runs only while it is shown."""
        self.page = page
        if page is SheetPage.TIMER:
            self._require_two_players()
            self.seated = True
            self.timer = self.timer or Timer(now)
            self.timer.resume(now)
            while self.timer.taken and not self.coming:
                self.timer.back(None, now)
        elif self.timer:
            self.timer.pause(now)

    def press(self, button: TimerButton, revision: int, now: float) -> None:
        """Press a button of the timer, unless it belongs to an earlier revision."""
        if self.timer and self.timer.revision == revision and self.page is SheetPage.TIMER and self.coming:
            self.timer.press(button, self.coming[0], now)
            if not self.coming:
                self.page = SheetPage.SCORES

    def deal_cards(self, chance: Chance) -> None:
        dealt = deal(Setup(self.mode_or_classic), chance)
        self.lay_out([card.id for card in dealt.objectives], dealt.tools)

    def lay_out(self, public: Sequence[str] = (), tools: Sequence[int] = ()) -> None:
        """Set the cards that are given. Objectives go in the deck's order, so a table's windows line up."""
        cards = tuple(card.id for card in PUBLIC_OBJECTIVES if card.id in (public or self.public))
        if any(player.window and player.window.public != cards for player in self.players):
            raise Refusal(
                _("A window here was scored with other public objectives. Enter a total in its place first.")
            )
        self.public = cards
        self.tools = tuple(tools) or self.tools

    def player(self, key: int) -> SheetPlayer:
        for player in self.players:
            if player.key == key:
                return player
        raise Refusal(_("That player is no longer on the score sheet. Add them again first."))

    def is_run_by(self, actor: Actor) -> bool:
        return actor.moderator or actor.user_id == self.owner or self.is_shared_with(actor.user_id)

    def is_shared_with(self, user_id: int) -> bool:
        """Tell whether the user runs the sheet as a player, as at an event or with the companion."""
        return bool(self.pairing or self.mode) and self.seats(user_id)

    def seats(self, user_id: int) -> bool:
        return any(player.user_id == user_id for player in self.players)

    def require_run_by(self, actor: Actor) -> None:
        if not self.is_run_by(actor):
            only = _("Only the recorder, {recorder}, or a moderator can do that.")
            own = _("If you played, tap your name to enter your own score.")
            raise Refusal(only if self.corrects else f"{only} {own}", recorder=User(self.owner))

    def player_for(self, actor: Actor, key: int) -> SheetPlayer:
        """Return the player, or refuse if the actor may not enter their score."""
        player = self.player(key)
        if player.user_id != actor.user_id or self.corrects:
            self.require_run_by(actor)
        return player

    def seat(self, user_id: int | None, name: str, username: str = "") -> SheetPlayer:
        if len(self.players) == MOST_PLAYERS:
            raise Refusal(_("A game has at most 6 players. Leave someone out, or remove someone."))
        self.last_key += 1
        self.seated = False
        self.players.append(SheetPlayer(self.last_key, user_id, name, username))
        return self.players[-1]

    def add(self, members: Iterable[Person] = (), guests: str = "") -> None:
        if self.pairing:  # Whoever is on the sheet can confirm it, so an outsider could vouch for a lie.
            told = _("This sheet is for one table's players. If one is missing, they can tap {button}.")
            raise Refusal(told, button=ButtonLabel(_("Enter result")))
        for person in members:
            if not self.seats(person.id):
                self.seat(*person)
        for name in guest_names(guests):
            if len(name) > LONGEST_NAME or not any(c.isprintable() for c in name):
                raise Refusal(
                    _("A guest's name has 1 to {most} letters. Put commas between guests."), most=LONGEST_NAME
                )
            if re.search(r"<@!?\d+>", name):
                raise Refusal(_("A guest is someone who isn't in this server. Add members as members."))
            if any(player.name.casefold() == name.casefold() for player in self.players):
                raise Refusal(_("Two players would have the same name. Add an initial to the guest's."))
            self.seat(None, name)

    def remove(self, key: int) -> None:
        self.players = [player for player in self.players if player.key != key]

    def set_order(self, keys: Sequence[int]) -> None:
        if sorted(keys) != sorted(self.keys):
            raise Refusal(_("The players have changed meanwhile. Set the order again."))
        self.players = [self.player(key) for key in keys]
        self.seated = True

    def _require_two_players(self) -> None:
        if len(self.players) < 2:
            raise Refusal(_("A game needs at least 2 players. Add a member or a guest first."))

    def finishers(self) -> list[Finisher]:
        self._require_two_players()
        if self.missing:
            message = ngettext(
                "{count} player has no score yet. Tap their name to enter it.",
                "{count} players have no score yet. Tap their names to enter them.",
                self.missing,
            )
            raise Refusal(message, count=self.missing)
        places = score_entry.places(self.scores, self.order_is_known)
        return [
            Finisher(one.user_id, one.name, one.username, place, False, total, parts, one.window)
            for one, place, (total, parts) in zip(self.players, places, self.scores, strict=True)
        ]


def guest_names(text: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"[,;\n，、]", text) if part.strip()]
