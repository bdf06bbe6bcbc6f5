from bot.ui.ids import Verb


class CoachVerb(Verb):
    HINT = "hint"
    REVIEW = "review"  # with the key "back", in place of the tapped message
    TURN = "review-turn"  # the number is the turn, and the key the seat; a menu gives either
    TRY_AGAIN = "retry"  # the number is the mistake's rank, and the key `path.tab.page`
    ANSWER = "answer"  # to the mistake of that rank
    HABITS = "habits"
    CATCH_UP = "catch-up"
