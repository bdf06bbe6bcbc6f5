"""What a feature declares. The core declares its own parts in the same way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.service.core import Coaching, Forget, OnChange, OnRename
from bot.service.schedule import Timer
from bot.service.table import GameKind
from bot.ui.additions import FindListings, MakeButton, OwnButtons, OwnStats, ResultRemarks, Spot
from bot.ui.app import AppCog, DescribeSetting, KindScreens, Routine
from bot.ui.publishing.delivery import Delivery
from bot.ui.router import Routes


@dataclass(frozen=True, kw_only=True)
class Feature:
    # What people can ask for
    cogs: Sequence[type[AppCog]] = ()  # under /sagrada
    admin_cogs: Sequence[type[AppCog]] = ()  # under /sagrada-admin
    group_cogs: Sequence[type[AppCog]] = ()  # with a group of their own
    routes: Routes = field(default_factory=dict)
    kinds: Mapping[GameKind, KindScreens | None] = field(default_factory=dict)
    coaching: Mapping[str, Coaching] = field(default_factory=dict)  # by the kind's key

    # What it adds to others' screens
    notes: Mapping[Spot, str] = field(default_factory=dict)
    buttons: Mapping[Spot, MakeButton] = field(default_factory=dict)
    own_buttons: OwnButtons | None = None
    own_stats: OwnStats | None = None
    result_remarks: ResultRemarks | None = None
    listings: FindListings | None = None
    server_setting: DescribeSetting | None = None

    # What happens unasked. The first two are by the kind of subject.
    deliveries: Mapping[str, type[Delivery]] = field(default_factory=dict)
    timers: Mapping[str, Timer] = field(default_factory=dict)
    routines: Sequence[Routine] = ()

    # What it is told of, within the transaction
    on_lobby: OnChange | None = None  # a person has opened a table
    on_begin: OnChange | None = None
    on_close: OnChange | None = None
    on_rename: OnRename | None = None  # a member's present name, which may well be the stored one
    forget_user: Forget | None = None
    forget_server: Forget | None = None
