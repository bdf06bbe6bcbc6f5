"""Every feature, played by the ids of its buttons, as their labels are not English here.

Each coroutine that these modules define is a scene, and is given a `Stage`.
"""

from inspect import getmembers, iscoroutinefunction

from tests.bot.locales.scenes import one_player, results, server, table

SCENES = [
    scene
    for module in (table, one_player, results, server)
    for _name, scene in getmembers(module, iscoroutinefunction)
    if scene.__module__ == module.__name__
]
