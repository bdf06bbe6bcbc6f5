"""The limits on what an application registers: its commands and its emojis."""

import re

from scripts.loopback.validation.body import BodyPart, reject_repeats

SLASH_COMMAND, ENTRY_POINT = 1, 4  # These are types of command.
SUBCOMMAND, GROUP = 1, 2  # These two and the next are types of option.
VALUE_TYPES = range(3, 12)
MOST_COMMAND_CHARACTERS = 8000
LARGEST_EMOJI = 256 * 1024 * 4 // 3  # This is 256 KiB in base64.
LOCALES = (
    *("bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr", "hi", "hr", "hu", "id"),
    *("it", "ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro", "ru", "sv-SE", "th", "tr", "uk", "vi"),
    *("zh-CN", "zh-TW"),
)
_NAME = re.compile(r"[-'\w\u0900-\u097f\u0e00-\u0e7f]+")  # The two ranges are Devanagari and Thai.


def check_commands(listed: BodyPart) -> None:
    commands = listed.required().items(130)
    for command in commands:
        check_command(command)
    slash_commands = [each for each in commands if each["type"].value in (None, SLASH_COMMAND)]
    reject_repeats(
        (command["name"] for command in slash_commands),
        "APPLICATION_COMMANDS_DUPLICATE_NAME",
        "Application command names must be unique",
    )


def check_command(command: BodyPart) -> None:
    command["type"].one_of(range(1, 5))
    for context in command["contexts"].items(3, least=1):
        context.one_of(range(3))
    for integration_type in command["integration_types"].items(2, least=1):
        integration_type.one_of(range(2))
    if command["contexts"].value is None and "contexts" in command.value:
        command["contexts"].doubt("is null, and Discord doesn't document what that means")
    if command["type"].value not in (None, SLASH_COMMAND):
        _check_translated(command, "name", 32)
    elif _check_node(command, [SUBCOMMAND, GROUP, *VALUE_TYPES]) > MOST_COMMAND_CHARACTERS:
        command.reject("APPLICATION_COMMAND_TOO_LARGE", "Command exceeds maximum size (8000)")


def _check_choices(listed: BodyPart) -> int:
    """Check an option's choices, and return how many characters they add to the command's total."""
    size = 0
    for choice in listed.items(25):
        size += _check_translated(choice, "name", 100)
        value = choice["value"].required()
        if isinstance(value.value, str):
            value.text(100)
        size += len(str(value.value))
    return size


def check_emoji(emoji: BodyPart) -> None:
    name = emoji["name"].required().text(32, least=2)
    if not re.fullmatch(r"\w*", name, re.ASCII):
        emoji["name"].reject("STRING_TYPE_REGEX", "String value did not match validation regex.")
    image = str(emoji["image"].required().value)
    if not re.match(r"data:image/(png|jpeg|gif|webp|avif);base64,", image):
        emoji["image"].reject("IMAGE_INVALID", "Invalid image data")
    if len(image.partition(",")[2]) > LARGEST_EMOJI:
        emoji["image"].reject("BINARY_TYPE_MAX_SIZE", "File cannot be larger than 256.0 kb.")


def _check_node(node: BodyPart, option_types: list[int]) -> int:
    """Check a command or an option with all that is under it, and return its size in characters."""
    size = _check_translated(node, "name", 32) + _check_translated(node, "description", 100)
    for name in _versions(node, "name"):
        text = str(name.value)
        if not _NAME.fullmatch(text) or text != text.lower():
            name.reject("APPLICATION_COMMAND_INVALID_NAME", "Command name is invalid")
    node["min_length"].number(0, 6000)
    node["max_length"].number(1, 6000)
    if node["autocomplete"].value and node["choices"].value:
        node["autocomplete"].reject(
            "APPLICATION_COMMAND_OPTION_AUTOCOMPLETE_INVALID", "Autocomplete cannot be used with choices"
        )
    return size + _check_choices(node["choices"]) + _check_options(node["options"], option_types)


def _check_options(listed: BodyPart, allowed_types: list[int]) -> int:
    options, size, any_optional = listed.items(25), 0, False
    types_within = {GROUP: [SUBCOMMAND], SUBCOMMAND: list(VALUE_TYPES)}
    for option in options:
        option["type"].required().one_of(allowed_types)
        size += _check_node(option, types_within.get(option["type"].value, []))
        if not option["required"].value:
            any_optional = True
        elif any_optional:
            option.reject(
                "APPLICATION_COMMAND_OPTIONS_REQUIRED_INVALID",
                "Required options must be placed before non-required options",
            )
    if len({option["type"].value in VALUE_TYPES for option in options}) > 1:
        listed.reject(
            "APPLICATION_COMMAND_OPTIONS_TYPE_INVALID",
            "Sub-command and sub-command group option types are mutually exclusive to all other types",
        )
    _check_names_differ(options)
    return size


def _check_names_differ(options: list[BodyPart]) -> None:
    """A name may not be another option's in the same language, nor another option's default name."""
    taken: set[tuple[str, str]] = set()
    for option in options:
        default, translations = option["name"].value, option["name_localizations"].value or {}
        names = {(locale, default) for locale in LOCALES} | set(translations.items())
        if names & taken:
            option["name"].reject(
                "APPLICATION_COMMAND_OPTIONS_NAME_INVALID",
                f"Option name {default} is already used in these options",
            )
        taken |= names


def _check_translated(node: BodyPart, key: str, most: int) -> int:
    """Check a text and its translations, and return the length of the longest, which is all that counts."""
    node[key].required()
    translations = node[f"{key}_localizations"]
    for locale in translations.value or ():
        if locale not in LOCALES:
            translations[locale].reject("ENUM_TYPE_COERCE", f'Value "{locale}" is not a valid enum value.')
    return max(len(version.text(most, least=1)) for version in _versions(node, key))


def _versions(node: BodyPart, key: str) -> list[BodyPart]:
    translations = node[f"{key}_localizations"]
    return [node[key], *(translations[locale] for locale in translations.value or ())]
