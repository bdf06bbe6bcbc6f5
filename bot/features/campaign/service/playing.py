"""A level outside the bot: the player's moves, with the rivals answering as they would there."""

from typing import NamedTuple

from bot.computer.players import plan
from bot.features.campaign.service.answers import Keys
from bot.features.campaign.service.goals import PLAYER, GoalFacts, stars_earned
from bot.features.campaign.service.levels import CampaignLevel
from rules import engine
from rules.events import UsedTool
from rules.options import END
from rules.state import State
from rules.views import final_view, seat_view


class Try(NamedTuple):
    """A game of a level, at a moment when it waits for the player or is over."""

    level: CampaignLevel
    state: State
    moves: tuple[Keys, ...] = ()  # These are the moves of every seat.
    tools: frozenset[int] = frozenset()  # The player has used these tools.

    @staticmethod
    def begin(level: CampaignLevel) -> "Try":
        return Try(level, level.opening())._answered()

    @property
    def facts(self) -> GoalFacts:
        if self.state.result:
            return GoalFacts.final(final_view(self.state), self.tools)
        return GoalFacts.so_far(seat_view(self.state, PLAYER), self.tools, 0)

    @property
    def stars(self) -> int:
        return stars_earned(self.level.stars, self.facts)

    @property
    def standing(self) -> object:
        """Return a key that is equal for two tries with the same future."""
        state = self.state
        seats = tuple((player.window, player.tokens, player.wheel) for player in state.players)
        return seats, state.pool, state.track, state.upcoming, state.used_tools, self.tools

    def after(self, keys: Keys) -> "Try":
        return self._moved(PLAYER, keys)._answered()

    def _moved(self, seat: int, keys: Keys) -> "Try":
        state, tools = self.state, self.tools
        for key in keys:
            if seat == PLAYER and key == END.key:
                tools |= {move.tool for move in state.now.moves if isinstance(move, UsedTool)}
            state = engine.choose(state, seat, key, self.level.chance)[0]
        return Try(self.level, state, (*self.moves, keys), tools)

    def _answered(self) -> "Try":
        seat = next(iter(engine.waiting_for(self.state)), PLAYER)
        if seat == PLAYER:
            return self
        return self._moved(seat, plan(self.level.rivals[seat - 1], seat_view(self.state, seat)))._answered()

    def played_by(self, name: str, seed: int) -> "Try":
        """Let a computer finish the game. It plays for points, and heeds only a star that forbids tools."""
        played = self
        while not played.state.result:
            played = played.after(plan(name, self.level.as_advised(seat_view(played.state, PLAYER)), seed))
        return played
