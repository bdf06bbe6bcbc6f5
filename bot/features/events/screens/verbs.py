from bot.ui.ids import Verb


class EventVerb(Verb):
    CREATE = "event-new"  # its number is the start, and its key the plan
    SIGN_UP = "event-in"
    WITHDRAW = "event-out"  # with a 1 once it is confirmed
    VIEW = "event-view"
    MY_TABLE = "event-mine"
    SHEET = "event-sheet"  # its number is the round
    ABSENT = "event-absent"  # its number is the round, and its key the entrant once one is picked
    STANDINGS = "event-ranks"
    PAST = "event-past"
    # The organizer's
    START = "event-start"
    MANAGE = "event-manage"
    PLAYER = "event-player"
    EXTEND = "event-extend"
    REMOVE = "event-remove"
    CORRECT = "event-correct"  # its number is the round, and its key the table
    SAME_DEAL = "event-deal"
    CANCEL = "event-cancel"
    MOVE = "event-move"
