"""How a game at an event's table differs on screen from an ordinary one."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.events.screens import card
from bot.features.events.service.kind import KIND, Fixture
from bot.service.hooks import Hooks
from bot.service.message_slots import News
from bot.service.views import PublicGame
from bot.ui import words
from bot.ui.components import Screen, dotted, lines
from bot.ui.kind_screens import KindScreens
from bot.ui.screens import ending, notices
from bot.ui.screens.ending import Remarks
from render.words.formats import listed
from rules.language import _


class EventTableScreens(KindScreens):
    def lobby_card(self, game: PublicGame, hooks: Hooks) -> Screen:
        """Make a card of one short line, as a round posts many and each thread's name says the rest."""
        table = _("**Table {table}**").format(table=game.extra(Fixture).table)
        if game.thread_id:
            table = f"[{table}]({words.link(game)})"
        players = listed(words.name(game, at) for at in range(len(game.seats)))
        return Screen(f"{table} · {players}" if game.is_open else f"{table} · {players} 🏁")

    def thread_name(self, game: PublicGame) -> str:
        """Add a sealed game's number: a private thread is found by name, which another event may share."""
        if KIND.is_sealed(game):
            return _("{table} · game {game}").format(table=KIND.title(game), game=game.id)
        return KIND.title(game)

    def notice(self, game: PublicGame, news: News, number: int) -> Screen | None:
        forfeited = news is News.RESIGNED and number in game.extra(Fixture).forfeited
        if forfeited and game.is_open and not game.anyone_was_removed:
            told = _("🏳️ {player} forfeits and comes last. A computer fills their window.")
            return Screen(told.format(player=words.mention(game, number)))
        if news is News.CLOSED:
            told = _("-# The event's news is in {channel}.").format(channel=words.channel(game.channel_id))
            screen = notices.closing(game, told)
            if game.no_shows:
                told = _(
                    "That counts as a forfeit, and whoever stayed gets this table's points in the event."
                )
                return replace(screen, text=lines(screen.text, told))
            return screen
        usual = super().notice(game, news, number)
        if usual and news is News.REMINDER and game.deadline and not game.view.round:
            told = _("⏳ {players}, choose a pattern, or you forfeit. Deadline: {end}.")
            return replace(
                usual, text=told.format(players=words.users(usual.ping), end=words.timestamp(game.deadline))
            )
        return usual

    def leaving_question(self, game: PublicGame) -> str:
        if game.extra(Fixture).cancelled:
            return _("Leave game {game}? You forfeit it.").format(game=game.id)
        return _("Leave game {game}? You forfeit it, and drop out of its event.").format(game=game.id)

    aborting_question = leaving_question

    def instead_of_resigning(self) -> None:
        return None

    def score_card(self, game: PublicGame, hooks: Hooks, remarks: Remarks, ping: bool) -> Screen:
        if game.extra(Fixture).cancelled:
            told = _("-# {table}. The event was cancelled, so this game counts only for itself.")
        elif game.extra(Fixture).last:
            told = _("-# {table}. When all tables are done, the podium goes up in {channel}.")
        else:
            told = _("-# {table}. When all tables are done, I'll seat the next round in {channel}.")
        footer = told.format(table=_title(game), channel=words.channel(game.channel_id))
        return _score_card(game, hooks, remarks, ping, footer)

    def score_card_by_dm(self, game: PublicGame, hooks: Hooks, remarks: Remarks) -> Screen:
        """Leave out the Standings button, as an event answers only in its server."""
        whole = self.score_card(game, hooks, remarks, ping=False)
        return replace(whole, rows=[ending.looking_back(game, hooks), *whole.rows[1:]])

    def score_card_later(self, game: PublicGame, hooks: Hooks, remarks: Remarks) -> Screen:
        return _score_card(game, hooks, remarks, False, words.small(_title(game)))

    def summary(self, game: PublicGame, hooks: Hooks) -> None:
        return None

    def postscript(self, game: PublicGame, remarks: Remarks) -> Screen:
        """Tell of a sealed game's rating, which its score card couldn't, as the round wasn't over."""
        told = (
            dotted(words.mention(game, at), *(each.get(at) for each in remarks))
            for at in game.final.result.ranking
        )
        return Screen(lines(_("The round is over, so this game now counts."), *told), ping=game.people)


def _title(game: PublicGame) -> str:
    return words.plain(KIND.title(game), 100)


def _score_card(game: PublicGame, hooks: Hooks, remarks: Remarks, ping: bool, footer: str) -> Screen:
    """Make a score card that lists the event's points in place of the totals, which the picture shows."""
    ranking = ending.ranking(game, remarks, ping, with_totals=False)
    if len(game.seats) > 2:
        ranking = words.small(ranking)
    standings = card.standings_button(game.extra(Fixture).event_id, ButtonStyle.primary)
    return ending.card(game, hooks, lines(ranking, footer), standings, ping)
