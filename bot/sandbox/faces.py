"""simcord keeps no image of an emoji that is uploaded to it, so its page is handed the dice's faces."""

import simcord
from simcord.backend.cdn import CDN_BASE

from bot.ui.dice_faces import NAMES
from render.faces import draw_face


def install(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """Call it before the bot starts. Returns the `assets` for a preview."""
    emojis = {die: env.backend.create_application_emoji(name) for die, name in NAMES.items()}
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", draw_face(die).data)
        for die, emoji in emojis.items()
    }
