from bot.ui.ids import Verb


class RankingsVerb(Verb):
    LEADERBOARD = "leaderboard"
    STATS = "stats"  # one's own, in private
    HISTORY = "history"
    RESULT = "result"
    EXPORT = "export"  # one's own plays
    GUESTS = "guest-pick"  # its number is the revision, and its key the seat
    LINK = "guest-link"
    CONFIRM = "result-confirm"
    DELETE = "result-delete"  # asks first
    ERASE = "result-erase"
    PETITION = "result-petition"  # its number is 1 for a deletion; its key is the answer, if it is one
