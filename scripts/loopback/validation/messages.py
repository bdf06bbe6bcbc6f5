"""The limits on messages, on answers to interactions and on threads."""

from scripts.loopback.validation.body import BodyPart, reject_repeats
from scripts.loopback.validation.components import check_modal, check_rows
from scripts.loopback.world import PRIVATE_THREAD, PUBLIC_THREAD, AnswerType

MOST_EMBED_CHARACTERS = 6000
URL_SCHEMES = ("http://", "https://", "attachment://")


def check_message(message: BodyPart) -> None:
    message["content"].text(2000)
    if not isinstance(message["nonce"].value, int):
        message["nonce"].text(25)
    if sum(map(_check_embed, message["embeds"].items(10))) > MOST_EMBED_CHARACTERS:
        message["embeds"].reject("MAX_EMBED_SIZE_EXCEEDED", "Embed size exceeds maximum size of 6000")
    check_rows(message["components"])
    _check_mentions(message["allowed_mentions"])
    for attachment in message["attachments"].items(10):
        attachment["id"].required()
        attachment["filename"].text(1024, least=1)
        alt_text = attachment["description"].text(1024)
        if attachment["upload"].value and not alt_text:
            attachment.doubt("has no alt text")


def check_answer(answer: BodyPart) -> None:
    answer["type"].required().one_of([kind.value for kind in AnswerType])
    match answer["type"].value:
        case AnswerType.REPLY | AnswerType.UPDATE:
            check_message(answer["data"])
        case AnswerType.MODAL:
            check_modal(answer["data"])


def check_new_thread(thread: BodyPart) -> None:
    thread["name"].required()
    thread["type"].one_of([PUBLIC_THREAD, PRIVATE_THREAD])
    check_thread(thread)


def check_thread(thread: BodyPart) -> None:
    thread["name"].text(100, least=1)
    thread["auto_archive_duration"].one_of([60, 1440, 4320, 10080])
    thread["rate_limit_per_user"].number(0, 21600)


def check_new_dm(dm: BodyPart) -> None:
    dm["recipient_id"].required()


def _check_embed(embed: BodyPart) -> int:
    """Check one embed, and return how many characters it adds to the message's total."""
    texts = [
        embed["title"].text(256),
        embed["description"].text(4096),
        embed["footer"]["text"].text(2048),
        embed["author"]["name"].text(256),
    ]
    for each in embed["fields"].items(25):
        texts += [each["name"].required().text(256), each["value"].required().text(1024)]
    embed["color"].number(0, 0xFFFFFF)
    for url in (embed["url"], embed["image"]["url"], embed["thumbnail"]["url"]):
        address = url.text(2048)
        if address and not address.startswith(URL_SCHEMES):
            url.reject("URL_TYPE_INVALID_URL", "Not a well formed URL.")
    return sum(map(len, texts))


def _check_mentions(mentions: BodyPart) -> None:
    parsed = mentions["parse"].items(3)
    for kind in parsed:
        kind.one_of(["users", "roles", "everyone"])
    for kind_name in ("users", "roles"):
        named = mentions[kind_name].items(100)
        reject_repeats(named, "SET_TYPE_ALREADY_CONTAINS_VALUE", "The set already contains this value")
        if named and any(kind.value == kind_name for kind in parsed):
            mentions.reject(
                "MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE",
                f'parse:["{kind_name}"] and {kind_name}: [ids...] are mutually exclusive.',
            )
