"""The simulated Discord's limits on a request's body."""

import pytest

from scripts.loopback.world import BOT_ID
from tests.support.loopback import COMMANDS, answer_to, button, command, command_in, row


def embed(**parts):
    return {"embeds": [parts]}


def select(options=1, **details):
    listed = [{"label": "a", "value": str(number)} for number in range(options)]
    return {"type": 3, "custom_id": "s", "options": listed, **details}


def modal(inputs=1, title="a", label="a"):
    texts = [{"type": 4, "custom_id": str(number), "style": 1} for number in range(inputs)]
    labels = [{"type": 18, "label": label, "component": text} for text in texts]
    return {"type": 9, "data": {"custom_id": "m", "title": title, "components": labels}}


def options(count, **details):
    return [{"type": 3, "name": f"o{number:02}", "description": "a", **details} for number in range(count)]


def command_of_size(size):
    """Only the longest version of a text counts, so the short English descriptions here add nothing."""
    choices = [{"name": "a" * 99, "value": "a" * 97}]
    translated = {"de": "a" * 100, "fr": "a" * 100}
    filling = options(25, choices=choices, description_localizations=translated)  # These take 7,475.
    filling[0]["choices"] = choices + [{"name": "a" * 100, "value": "a" * 50}] * 3  # These add 450.
    return [command(options=filling, description="a" * (size - 7475 - 450 - len("play")))]


# Each case makes a body from a size, and gives the largest size allowed.
LIMITS = [
    ("message", "content", 2000, lambda n: {"content": "a" * n}),
    ("message", "nonce", 25, lambda n: {"content": "a", "nonce": "a" * n}),
    ("message", "embeds.0.description", 4096, lambda n: embed(description="a" * n)),
    ("message", "embeds.0.fields", 25, lambda n: embed(fields=[{"name": "a", "value": "a"}] * n)),
    ("message", "embeds", 6000, lambda n: embed(description="a" * 4000, footer={"text": "a" * (n - 4000)})),
    ("message", "components", 5, lambda n: {"components": [row(str(each))[0] for each in range(n)]}),
    ("message", "components.0.components", 5, lambda n: {"components": row(*"abcdef"[:n])}),
    ("message", "components.0.components.1", 1, lambda n: {"components": row(*[select(), "b"][:n])}),
    ("message", "components.0.components.1.custom_id", 1, lambda n: {"components": row(*"a" * n)}),
    ("message", "components.0.components.0.custom_id", 100, lambda n: {"components": row("a" * n)}),
    ("message", "components.0.components.0.label", 80, lambda n: {"components": row(button(label="a" * n))}),
    ("message", "components.0.components.0.options", 25, lambda n: {"components": row(select(n))}),
    (
        "message",
        "components.0.components.0.emoji.name",
        0,
        lambda n: {"components": row(button(emoji={"name": "🎲A"[n]}))},
    ),
    (
        "message",
        "allowed_mentions",
        0,
        lambda n: {"content": "a", "allowed_mentions": {"parse": ["users"], "users": [1] * n}},
    ),
    ("answer", "data.content", 2000, lambda n: {"type": 4, "data": {"content": "a" * n}}),
    ("answer", "data.title", 45, lambda n: modal(title="a" * n)),
    ("answer", "data.components", 5, modal),
    ("answer", "data.components.0.label", 45, lambda n: modal(label="a" * n)),
    ("thread", "name", 100, lambda n: {"name": "a" * n}),
    ("commands", "0.options", 25, lambda n: [command(options=options(n))]),
    ("commands", "0", 8000, command_of_size),
    (
        "commands",
        "0.description_localizations.nl",
        100,
        lambda n: [command(description_localizations={"nl": "a" * n})],
    ),
    ("commands", "0.name_localizations.de", 0, lambda n: [command(name_localizations={"de": "üÜ"[n]})]),
    (
        "commands",
        "0.name_localizations.es",
        0,
        lambda n: [command(name_localizations={["fr", "es"][n]: "a"})],
    ),
    ("emoji", "name", 32, lambda n: {"name": "a" * n, "image": "data:image/png;base64,"}),
]


@pytest.mark.parametrize(("kind", "path", "most", "make"), LIMITS, ids=[f"{c[0]} {c[1]}" for c in LIMITS])
async def test_a_body_at_its_limit_is_taken_and_one_past_it_is_refused(discord, kind, path, most, make):
    async def send(size):
        method, route = {
            "message": ("POST", discord.messages),
            "answer": ("POST", answer_to(command_in(discord, discord.table))),
            "thread": ("POST", f"/channels/{discord.table.channel.id}/threads"),
            "commands": ("PUT", COMMANDS),
            "emoji": ("POST", f"/applications/{BOT_ID}/emojis"),
        }[kind]
        return await discord.call(method, route, make(size))

    assert (await send(most)).status == 200 and not discord.complaints
    status, body, _ = await send(most + 1)
    assert (status, body["code"], len(discord.complaints)) == (400, 50035, 1)
    errors = body["errors"]
    for step in path.split("."):
        errors = errors[step]
    assert errors["_errors"][0].keys() == {"code", "message"}
