"""What the core tells features of Discord, and what it asks them to add to its screens."""

from collections.abc import Awaitable, Mapping
from typing import NamedTuple

from bot.service.core import Service
from bot.service.hooks import Hook
from bot.service.table import Table
from bot.store.subjects import Subject
from bot.ui.components import Button


class SettingLine(NamedTuple):
    """One feature's line among a server's settings."""

    text: str
    how_to_change: str
    channel_id: int | None = None  # The feature posts there, so the bot's permissions there are checked.
    button: Button | None = None


MESSAGE_DELETED = Hook[[Service, int], Awaitable[None]]()
CHANNEL_DELETED = Hook[[Service, int, int], Awaitable[None]]()  # It is given the server and the channel.
ROLE_DELETED = Hook[[Service, int, int], Awaitable[None]]()  # It is given the server and the role.
SERVERS_CHANGED = Hook[[], None]()  # The bot has joined a server, or has left one.

LOBBY_NOTE = Hook[[], str]()
LOBBY_BUTTON = Hook[[], Button]()
# These lines go among a lobby's options. One under the name of a field of `Options` replaces that field's.
LOBBY_LINES = Hook[[Table], Mapping[str, str]]()
OPTIONS_BUTTON = Hook[[int], Button]()  # It is given the lobby's game.
HOME_BUTTON = Hook[[], Button]()  # It leads back from a screen that has taken the home screen's place.
PREFERENCES_NOTE = Hook[[], str]()
PREFERENCES_BUTTON = Hook[[], Button]()
NO_RIVAL_NOTE = Hook[[], str]()  # Someone wants to play, and has no rival or no server.
NO_FINISHED_GAME_NOTE = Hook[[], str]()
TIME_ZONE_NOTE = Hook[[], str]()  # A server's time zone has just been chosen.
MISTAKES_NOTE = Hook[[], str]()  # It follows the rule for a die that was placed against the rules.
HINT_BUTTON = Hook[[int, int], Button]()  # It is given the game and the prompt.
MODERATORS_BUTTON = Hook[[int], Button]()  # It is given a game under way, and goes into its More menu.
FINISHED_GAME_BUTTON = Hook[[int], Button]()
RATED_GAME_BUTTON = Hook[[int], Button]()  # It goes last on a rated game's score card.
SETTING_LINE = Hook[[Service, int], Awaitable[SettingLine]]()
# A remark on a seat of a finished game, such as its change of rating, goes beside its place.
RESULT_REMARKS = Hook[[Service, Subject], Awaitable[Mapping[int, str]]]()
