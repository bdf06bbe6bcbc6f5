"""Opening a table, and the commands about a game."""

from typing import Literal

from discord import Interaction, Member, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.computer.levels import Level
from bot.errors import Refusal
from bot.service import clocks, finding
from bot.service.game import Game, Options
from bot.ui import endings, lobbies, presence, viewing
from bot.ui.finding import label, list_mine, number_in, with_game
from bot.ui.reply import Reply, answer, answer_aloud
from rules.modes import Deck

WHICH = "Which game, if you have several"


def _matching(games: list[Game], typed: str) -> list[Choice[str]]:
    found = [Choice(name=label(game), value=str(game.id)) for game in games]
    return [choice for choice in found if typed.casefold() in choice.name.casefold()][: finding.MOST]


async def open_games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    reply = Reply(interaction)
    return _matching(await finding.choices(reply.service, reply.user_id, reply.place), typed)


async def finished_games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    reply = Reply(interaction)
    return _matching(await finding.finished(reply.service, reply.user_id, reply.place), typed)


async def _replay(reply: Reply, chosen: str | None) -> None:
    if chosen:
        game = await endings.finished_game(reply, number_in(chosen))
    elif found := await finding.finished(reply.service, reply.user_id, reply.place):
        game = found[0]
    else:
        raise Refusal("You have no finished game here yet. `/sagrada history` lists everyone's.")
    await endings.replay(reply, game)


class Tables(Cog):
    @app_commands.command(description="Open a table for 2 to 6 players")
    @app_commands.describe(
        mode="classic: the base game; expansion: more cards; wheels: secret dice, half the turns",
        private_deck="Which private objectives are dealt",
        patterns="Choose among four dealt patterns, or freely among all",
        starting_player="Who starts, if not by lot",
        pace="live: minutes a turn; async: a day a turn; untimed",
        turn_seconds="The length of a turn, if not the pace's own",
        computer="Seat a computer of this level",
        computers="How many computers to seat",
        hints="Allow hints. A game with no hints and no computers is rated",
    )
    async def new(
        self,
        interaction: Interaction,
        mode: Literal["classic", "expansion", "wheels"] | None = None,
        private_deck: Literal["colors", "positions", "mixed"] | None = None,
        patterns: Literal["dealt", "free"] = "dealt",
        starting_player: Member | None = None,
        pace: Literal["live", "async", "untimed"] | None = None,
        turn_seconds: Range[int, clocks.SHORTEST_TURN, clocks.LONGEST_TURN] | None = None,
        computer: Literal["easy", "normal", "hard"] | None = None,
        computers: Range[int, 1, 5] | None = None,
        hints: bool = True,
    ) -> None:
        options = Options(
            deck=Deck(private_deck) if private_deck else None,
            free_patterns=patterns == "free",
            starter=starting_player.id if starting_player else None,
            turn_seconds=turn_seconds,
            hints=hints,
        )
        levels = [Level(computer or Level.NORMAL)] * (computers or bool(computer))
        await answer_aloud(interaction, lobbies.open_lobby, options, levels, mode, pace)

    @app_commands.command(description="See the whole table")
    @app_commands.describe(game=WHICH)
    @app_commands.autocomplete(game=open_games)
    async def table(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, with_game, game, viewing.show_table)

    @app_commands.command(description="See your window and your secrets, and play your turn")
    @app_commands.describe(game=WHICH)
    @app_commands.autocomplete(game=open_games)
    async def me(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, with_game, game, viewing.show_mine)

    @app_commands.command(description="List your open games, those waiting for you first")
    async def games(self, interaction: Interaction) -> None:
        await answer(interaction, list_mine)

    @app_commands.command(description="Leave a game. A computer minds your seat until you take it back")
    @app_commands.describe(game=WHICH)
    @app_commands.autocomplete(game=open_games)
    async def leave(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, with_game, game, presence.leave)

    @app_commands.command(description="End a game for everyone (host or moderator)")
    @app_commands.describe(game=WHICH)
    @app_commands.autocomplete(game=open_games)
    async def end(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, with_game, game, presence.end)

    @app_commands.command(description="Pause a game and stop its clocks")
    @app_commands.describe(game=WHICH)
    @app_commands.autocomplete(game=open_games)
    async def pause(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, with_game, game, presence.pause)

    @app_commands.command(description="Resume a paused game")
    @app_commands.describe(game=WHICH)
    @app_commands.autocomplete(game=open_games)
    async def resume(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, with_game, game, presence.resume)

    @app_commands.command(description="Watch the windows of a finished game fill")
    @app_commands.describe(game="Which game, if not your latest")
    @app_commands.autocomplete(game=finished_games)
    async def replay(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, _replay, game)
