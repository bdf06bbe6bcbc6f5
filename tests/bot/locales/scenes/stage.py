"""The server that the scenes are played in."""

from bot.drawing import ThreadStudio
from bot.service import preferences, servers
from tests.support import moderation, tabletop
from tests.support.world import World, ids


class Stage(World):
    """Its people have numbers for names, which belong to no language."""

    def studio(self):
        """It draws in this process, which has the pseudo-languages and the spy on what is lettered."""
        return ThreadStudio()

    def member(self, name, guild=None, **details):
        return super().member(str(101 + len(self.people)), guild, **details)

    async def press(self, person, message, part, nth=0):
        return await self.tap(person, message, custom_id=ids(message, part)[nth])

    async def follow(self, person, message, *parts):
        return await super().press(person, message, *parts)

    async def fill(self, person, message, part, nth=0, **values):
        form = await person.click(self.handle(message), custom_id=ids(message, part)[nth])
        return await tabletop.submit(self, person, form, **values)

    async def admin(self, command, **options):
        return await moderation.admin(self, self.mod, command, **options)

    async def speak(self, language):
        await servers.change(self.service, self.guild.id, lambda server: server._replace(language=language))

    async def text_only(self, *people):
        for person in people:
            await preferences.change(self.service, person.id, text_only=True)

    async def deal(self, *people, chosen=True, **options):
        card = await self.slash(people[0], "new", starting_player=people[0], **options)
        for guest in people[1:]:
            await self.press(guest, card, "join:")
        await self.press(people[0], card, "start:")
        for person in people if chosen else ():
            await self.press(person, self.dms(person)[-1], "pattern:")

    async def take_turn(self):
        person, table = self.mover(), self.turn_message()
        panel = await self.press(person, table, "die:")
        await self.press(person, panel, ":cell:")
        if ids(panel, ":wheel:"):
            await self.press(person, panel, ":wheel:")
            await self.press(person, panel, ":cell:")
        await self.press(person, panel, ":end")
