"""One tap or command, and the ways to answer it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, suppress
from typing import Any, ParamSpec, cast

import discord

from bot.errors import Refusal
from bot.locales import language_for
from bot.service import cards, preferences, servers
from bot.service.core import NoSuchGame
from bot.service.game import Game
from bot.service.table import VISITING, Actor, Location, Person
from bot.service.views import PublicGame
from bot.store.messages import PostedMessage
from bot.store.preferences import Preferences
from bot.store.subjects import Subject
from bot.ui import codes, permissions, surroundings
from bot.ui.app import HasApp, TapQueue
from bot.ui.components import Form, Screen
from bot.ui.kind_screens import KindScreens
from bot.ui.publishing.sender import READERS_LANGUAGE
from bot.ui.responder import Responder
from rules.language import ENGLISH, N_, _

P = ParamSpec("P")

THINKING_SECONDS = 0.15  # Costly work that is done sooner is answered in one round trip, with no "thinking…".

NO_BOTS = N_("A bot can't have sat at your table. Pick people, or add a guest by name.")
ONLY_PEOPLE = N_("Choose a person who is in this server.")


class Reply:
    def __init__(self, interaction: discord.Interaction, public: bool = False) -> None:
        self.interaction = interaction
        self.app = cast(HasApp, interaction.client).app
        self.service = self.app.service
        self.hooks = self.service.hooks
        self.user_id = interaction.user.id
        self.location = _location(interaction)
        # Only in the bot's own DM does nobody read along.
        self.in_own_dm = interaction.guild_id is None and self.location != VISITING
        self.language = language_for(interaction.locale.value)
        self.preferences = Preferences()  # These serve until the user's own are loaded.
        self.data = cast(dict[str, Any], interaction.data)
        self.place_in_queue = AsyncExitStack()
        self.answered: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.responder = Responder(self.app, interaction, private=not (public or self.in_own_dm))
        self.acknowledge = self.responder.acknowledge
        self._revising = asyncio.Lock()  # Revisions land in the order in which they were made.

    async def load_preferences(self) -> None:
        """Load the user's preferences, and note the locale of their Discord, which DMs follow."""
        locale = self.interaction.locale.value
        if language_for(locale) is ENGLISH:
            locale = ""
        stored = await preferences.of(self.service, self.user_id)
        if stored.locale != locale:
            with suppress(Refusal):  # A full disk must not cost them the answer.
                await preferences.change(self.service, self.user_id, locale=locale)
        self.preferences = stored._replace(locale=locale)
        self.language = self.preferences.spoken
        self.interaction.extras[READERS_LANGUAGE] = self.language  # Later edits through its token need it.

    async def wait_for_earlier_taps(self, asked: str, subject: int | None) -> None:
        """Take a place in the user's queue for that subject, or for that command, until it is left."""
        queue = self.app.tap_queues.setdefault(
            (self.user_id, asked if subject is None else subject), TapQueue()
        )
        entry = (asked, self.interaction.message and self.interaction.message.id)
        queue.waiting.append(entry)
        try:
            await self.place_in_queue.enter_async_context(queue.lock)
        finally:
            queue.waiting.remove(entry)
        self.responder.repeated = lambda: entry in queue.waiting

    def let_messages_go(self) -> None:
        """Start on the messages and timers that this tap makes due, which otherwise wait for its answer."""
        if not self.answered.done():
            self.answered.set_result(None)

    @property
    def person(self) -> Person:
        user = self.interaction.user
        return Person(user.id, user.display_name, user.name)

    @property
    def actor(self) -> Actor:
        guild_id = self.location.guild_id
        if guild_id is None:
            raise self.needs_server(_("That belongs to a server. Use this command in one of its channels."))
        return Actor(guild_id, self.user_id, self.moderates(guild_id))

    @property
    def values(self) -> list[str]:
        """Return what was picked in a menu."""
        return [str(value) for value in self.data.get("values", [])]

    @property
    def value(self) -> str:
        return next(iter(self.values), "")

    @property
    def members(self) -> list[Person]:
        """Return the people who were picked in a menu of members."""
        resolved, people = self.data.get("resolved", {}), []
        for picked in self.values:
            user, member = resolved.get("users", {}).get(picked), resolved.get("members", {}).get(picked)
            if user is None or member is None:
                raise Refusal(_("They aren't in this server, so they can only be a guest."))
            if user.get("bot"):
                raise Refusal(_(NO_BOTS))
            people.append(
                Person(
                    int(picked),
                    member.get("nick") or user.get("global_name") or user["username"],
                    user["username"],
                )
            )
        return people

    @property
    def picked_person(self) -> Person:
        """Return the one person who was picked, where no guest could stand in."""
        try:
            return self.members[0]
        except (Refusal, IndexError):
            raise Refusal(_(ONLY_PEOPLE)) from None

    @property
    def typed(self) -> dict[str, str] | None:
        """Return a form's fields, or None for a tap, so that one handler can open a form and take it back."""
        submitted = self.interaction.type is discord.InteractionType.modal_submit
        return dict(_fields(self.data)) if submitted else None

    @property
    def in_thread(self) -> bool:
        return isinstance(self.interaction.channel, discord.Thread)

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and (message.flags.ephemeral or self.in_own_dm)

    @property
    def public_message(self) -> PostedMessage | None:
        """Return the message that was tapped, if the whole channel sees it."""
        message = None if self.on_private_message else self.interaction.message
        return PostedMessage(self.location.channel_id, message.id) if message else None

    def moderates(self, guild_id: int | None) -> bool:
        granted = self.interaction.permissions
        here = guild_id is not None and guild_id == self.location.guild_id
        return here and (permissions.manages_server(granted) or granted.manage_messages)

    def require_manager(self) -> None:
        if not permissions.manages_server(self.interaction.permissions):
            raise Refusal(_("That needs **Manage Server**. Ask someone who has it."))

    async def game(self, game_id: int) -> Game:
        game = await self.service.load(game_id)
        if not self.may_see(game):
            raise NoSuchGame
        return game

    def may_see(self, game: Game) -> bool:
        """Tell whether the user plays the game, or sees its channel while it is not private or sealed."""
        in_its_server = game.guild_id is not None and game.guild_id == self.location.guild_id
        if self.user_id in game.people:
            return True
        if not in_its_server or game.is_hidden_from(self.user_id):
            return False
        return self.can_see(game.room_id) or self.can_see(game.channel_id)

    def screens_of(self, game: Game | PublicGame) -> KindScreens:
        return self.app.kind_screens[game.kind.key]

    def can_see(self, channel_id: int) -> bool:
        return surroundings.can_see(self.interaction, channel_id)

    def needs_server(self, in_a_dm: str) -> Refusal:
        """Return a refusal that says `in_a_dm` in the bot's own DM, and anywhere else how to add the bot."""
        if self.in_own_dm:
            return Refusal(in_a_dm)
        return Refusal(
            _(
                "That needs me in a server, and I'm only visiting here. A moderator can [add me to "
                "one](<{link}>)."
            ),
            link=permissions.invite_link(self.interaction.application_id),
        )

    async def send_private(self, screen: Screen | str, replaceable: bool = False) -> None:
        """Send a new message that only this user sees. In a DM it is an ordinary one, which lasts.

        If it is `replaceable`, it isn't sent once a repeat of the tap is waiting to be answered.
        """
        await self.responder.send(_screen(screen), not self.in_own_dm, replaceable)

    async def send_public(
        self, make: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs
    ) -> PostedMessage:
        """Send a new message to the whole channel, in its language. A command needs `answer_publicly`."""
        with await self._addressing_the_channel():
            message_id = await self.responder.send(make(*args, **kwargs), private=False)
        return PostedMessage(self.location.channel_id, message_id or 0)

    async def edit_public(self, make: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> None:
        """Edit the public message that was tapped. It must not be one that the publisher keeps."""
        with await self._addressing_the_channel():
            await self.responder.edit(make(*args, **kwargs), False)

    async def _addressing_the_channel(self) -> AbstractContextManager[object]:
        guild_id = self.location.guild_id
        language = await servers.language_in(self.service, guild_id) if guild_id else self.language
        return self.app.sender.addressing(language, guild_id=guild_id)

    async def show(self, screen: Screen | str, replaceable: bool = False) -> None:
        """Show it in place of the tapped message if that is private, and else as a new private one."""
        if self.on_private_message:
            await self.responder.edit(_screen(screen), replaceable)
        else:
            await self.send_private(screen, replaceable)

    async def revise(self, screen: Screen) -> None:
        """Show it in place of the private message that answered this tap, and else as a new one."""
        async with self._revising:
            if self.responder.shown_in is not None:
                await self.responder.revise(screen, not self.in_own_dm)
            else:
                await self.send_private(screen)

    async def dismiss(self) -> None:
        """Delete the private message that was tapped."""
        assert self.interaction.message
        self.app.sender.tokens.take(self.interaction.message.id)
        await self.acknowledge()
        self.let_messages_go()  # The next turn's message needn't wait for the deletion.
        await self.interaction.delete_original_response()

    async def leave_edit_to_publisher(self) -> None:
        """Let the publisher edit the tapped message, so that edits land in order, by this tap's token."""
        assert self.interaction.message
        await self.acknowledge()
        self.app.sender.tokens.keep(self.interaction.message.id, self.interaction)

    async def on_card_of(self, subject: Subject) -> None:
        """Prepare to change a subject whose public card may be what was tapped."""
        if card := self.public_message:
            await self.leave_edit_to_publisher()
            await cards.adopt(self.service, subject, card)

    async def ask(self, form: Form) -> None:
        if not await self.responder.ask(form):
            raise Refusal(_("I was too slow to open the form. Please try again."))

    @asynccontextmanager
    async def costly(self, in_worker: bool = False) -> AsyncIterator[None]:
        """Wrap slow work that ends in a new message. The user's other taps needn't wait for it."""
        thinking = asyncio.create_task(self._think_aloud())
        try:
            async with self.app.limits.costly(self.user_id, self.place_in_queue.aclose, in_worker):
                yield
        finally:
            thinking.cancel()

    async def _think_aloud(self) -> None:
        await asyncio.sleep(THINKING_SECONDS)
        await asyncio.shield(self._show_thinking())

    async def _show_thinking(self) -> None:
        with suppress(*codes.ANY_FAILURE):  # The answer itself will meet the same trouble, and report it.
            await self.acknowledge(with_new_message=True)


def _location(interaction: discord.Interaction) -> Location:
    """Return `VISITING` in a group DM, in people's own DM, and in a server that has only the commands."""
    if interaction.guild_id is None:
        visiting = interaction.context.private_channel
    else:
        brought_along = interaction.is_user_integration() and not interaction.is_guild_integration()
        visiting = brought_along or interaction.client.get_guild(interaction.guild_id) is None
    return VISITING if visiting else Location(interaction.guild_id, interaction.channel_id or 0)


def _screen(screen: Screen | str) -> Screen:
    return Screen(screen) if isinstance(screen, str) else screen


def _fields(holder: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for part in [*holder.get("components", []), *filter(None, [holder.get("component")])]:
        if "custom_id" in part:
            yield part["custom_id"], part.get("value") or " ".join(part.get("values") or ())
        yield from _fields(part)
