from bot.ui.ids import Verb


class MatchVerb(Verb):
    HOME = "home"
    TABLES = "tables"
    SEEK = "seek"
    STOP_SEEKING = "unseek"
    WISH = "wish"
