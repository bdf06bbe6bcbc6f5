from bot.ui.ids import Verb


class RankingsVerb(Verb):
    LEADERBOARD = "leaderboard"
    HISTORY = "history"
    RESULT = "result"
    CONFIRM = "result-confirm"
    DELETE = "result-delete"  # asks first
    ERASE = "result-erase"
