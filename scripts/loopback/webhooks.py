"""The bot's answers to interactions, and the follow-ups and edits that it makes with their tokens."""

from scripts.loopback.chats import Chats, find_message
from scripts.loopback.refusals import Violation, error, invalid_form
from scripts.loopback.world import EPHEMERAL, Account, AnswerType, Interaction, Json, Message, snowflake

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
FOLLOW_UPS_WITHOUT_BOT = 5


class Webhooks:
    """Here an interaction's token holds its id, so the routes hand over that id as `token`."""

    def __init__(self, chats: Chats, interactions: dict[int, Interaction], answer_seconds: float) -> None:
        self._chats, self._interactions, self._answer_seconds = chats, interactions, answer_seconds

    def answer(self, body: Json, token: int) -> Json:
        interaction, kind, data = self._interactions.get(token), body["type"], body.get("data") or {}
        if interaction and interaction.answered_after is not None:
            raise error(40060)
        if interaction is None or interaction.age > self._answer_seconds:
            raise error(10062)
        message = self._apply(interaction, kind, data)
        interaction.answered_after, interaction.thinking = interaction.age, kind == AnswerType.THINK
        answer: Json = {"interaction": {"id": str(token), "type": 3 if interaction.tapped else 2}}
        if message is None:
            interaction.modal = data
            interaction.settle()
            return answer
        interaction.original = message.id
        answer["interaction"]["response_message_id"] = str(message.id)
        if kind in (AnswerType.REPLY, AnswerType.UPDATE):
            interaction.show(message)
            answer["resource"] = {"type": kind, "message": message.wire()}
        return answer

    def _apply(self, interaction: Interaction, kind: int, data: Json) -> Message | None:
        """Carry out a first answer. Return the message that its token edits; a modal has none."""
        if kind == AnswerType.MODAL:
            return None
        if kind == AnswerType.REPLY:
            return self._chats.post(interaction.chat, _reader(interaction, data), data)
        if kind == AnswerType.THINK:
            return self._chats.store(Message(snowflake(), interaction.chat, _reader(interaction, data), {}))
        if kind == AnswerType.UPDATE and interaction.tapped:
            return self._change(interaction, interaction.tapped.id, data)
        if kind == AnswerType.WAIT and interaction.tapped:
            return interaction.tapped
        raise invalid_form([Violation(("type",), "BASE_TYPE_CHOICES", "Value must be one of (4, 5, 9).")])

    def follow_up(self, body: Json, token: int) -> Json:
        interaction = self._answered(token)
        if interaction.thinking:
            return self.edit(body, token)
        if interaction.follow_ups >= FOLLOW_UPS_WITHOUT_BOT and not self._chats.bot_is_in(interaction.chat):
            raise error(40094)
        message = self._chats.post(interaction.chat, _reader(interaction, body), body)
        interaction.follow_ups += 1
        interaction.show(message)
        return message.wire()

    def get(self, body: None, token: int, message_id: int = 0) -> Json:
        interaction = self._answered(token)
        return find_message(interaction.chat, message_id or interaction.original or 0).wire()

    def edit(self, body: Json, token: int, message_id: int = 0) -> Json:
        interaction = self._answered(token)
        interaction.thinking = False
        message = self._change(interaction, message_id or interaction.original or 0, body)
        interaction.show(message)
        return message.wire()

    def delete(self, body: None, token: int, message_id: int = 0) -> None:
        interaction = self._answered(token)
        self._chats.remove(find_message(interaction.chat, message_id or interaction.original or 0))
        if interaction.thinking:
            interaction.news.set()  # A repeated tap overtook this one's answer, so nobody knows its effect.
        else:
            interaction.settle()

    def _answered(self, token: int) -> Interaction:
        interaction = self._interactions.get(token)
        if interaction is None or interaction.answered_after is None:
            raise error(10015)
        if interaction.age > TOKEN_SECONDS:
            raise error(50027)
        return interaction

    def _change(self, interaction: Interaction, message_id: int, body: Json) -> Message:
        if message_id not in interaction.chat.messages:
            interaction.news.set()  # Nobody waits for a message that has gone.
        return self._chats.change(interaction.chat, message_id, body)


def _reader(interaction: Interaction, body: Json) -> Account | None:
    return interaction.user if body.get("flags", 0) & EPHEMERAL else interaction.chat.recipient
