"""Games played at a real table: their setup and turn timer, typed windows, and score sheets."""

from bot.feature import Feature
from bot.features.tabletop import store
from bot.features.tabletop.cog import TabletopCog
from bot.features.tabletop.handlers import companion, score_sheets, windows
from bot.features.tabletop.screens import sheet as screens
from bot.features.tabletop.service import retention
from bot.features.tabletop.service.score_sheets import rename
from bot.features.tabletop.service.sheet import SHEET

TABLETOP = Feature(
    cogs=[TabletopCog],
    routes={**companion.ROUTES, **score_sheets.ROUTES, **windows.ROUTES},
    notes=screens.NOTES,
    buttons=screens.BUTTONS,
    deliveries={SHEET: score_sheets.SheetDelivery},
    timers={SHEET: retention.expire},
    on_rename=rename,
    forget_user=retention.forget_user,
    forget_server=store.forget_server,
)
