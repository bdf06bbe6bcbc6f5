"""Message slots as they are stored. A released spelling stays for good."""

from bot.service import message_slots as slots
from bot.service.message_slots import News, Notice

RELEASED = {
    "opening": slots.Opening(),
    "lobby": slots.LobbyCard(),
    "turn": slots.TurnMessage(),
    "result": slots.ScoreCard(),
    "summary": slots.Summary(),
    "secrets:1": slots.SecretsDm(1),
    "nudge:6.0": slots.TurnDm(6, 0),
    "fold:5.0": slots.Collapse(5, 0),
    "notice:9:invited:100000000000000100": Notice(9, News.INVITED, 100000000000000100),
    "notice:10:reminder:6": Notice(10, News.REMINDER, 6),
    "notice:11:minded:0": Notice(11, News.AUTOPILOT, 0),
    "notice:12:left:0": Notice(12, News.LEFT, 0),
    "notice:13:back:0": Notice(13, News.BACK, 0),
    "notice:14:forced:1": Notice(14, News.FORCED_PASS, 1),
    "notice:15:paused:0": Notice(15, News.PAUSED, 0),
    "notice:16:resumed:0": Notice(16, News.RESUMED, 0),
    "notice:17:warning:0": Notice(17, News.WARNING, 0),
    "notice:18:closed:0": Notice(18, News.CLOSED, 0),
}
