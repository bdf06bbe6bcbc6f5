"""The `.env` file, as people and their editors save it. No message quotes a line: it may hold the token."""

import codecs
import io
import os
import re
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.errors import Refusal

ENV_FILE = Path(".env")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's, which it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNSEEN = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")  # they come along with pasted text
_OPENING_QUOTES, _CLOSING_QUOTES = "\"'`“‘„«<", "\"'`”’“»>"
_NAME = re.compile(r"[A-Za-z_][\w.-]*")


def read() -> dict[str, str]:
    """The settings that have a value, by their names in capitals. Of two, the later counts."""
    values = {}
    # To dotenv the \n of "C:\new" would be a line break. No setting needs escapes, so hide them from it.
    for entry in parse_stream(io.StringIO(_text().replace("\\", "\0"))):
        if entry.key is None and not entry.error:
            continue
        if entry.key is None or entry.value is None or "\n" in entry.value or not _NAME.fullmatch(entry.key):
            raise Refusal(
                f"Line {_line_of(entry)} of {ENV_FILE.absolute()} isn't a setting. Write it as NAME=value, "
                "such as DISCORD_TOKEN=abc, with any quotes closed; or put # before it."
            )
        if value := unwrapped(entry.value.replace("\0", "\\")):
            values[entry.key.upper()] = value
    return values


def unwrapped(value: str) -> str:
    """Without the spaces and quotes around it, which Docker and Windows' `set` pass on as they are."""
    value = _UNSEEN.sub("", value).strip()
    quoted = len(value) > 1 and value[0] in _OPENING_QUOTES and value[-1] in _CLOSING_QUOTES
    return value[1:-1].strip() if quoted else value


def write(name: str, value: str) -> None:
    """Set one value and keep the other lines. The file appears whole, readable by its owner alone."""
    setting = re.compile(rf"\s*(export\s+)?{name}\b", re.IGNORECASE)
    lines = _text().splitlines()
    at = next((at for at, line in enumerate(lines) if setting.match(line)), len(lines))
    lines[at:] = [f"{name}={value}", *(line for line in lines[at:] if not setting.match(line))]
    target = ENV_FILE.resolve()
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600, exist_ok=False)
        partial.write_text("\n".join([*lines, ""]), encoding="utf-8", errors="surrogateescape")
        partial.replace(target)
    except OSError as error:
        raise Refusal(f"Can't write {target}: {error.strerror}. Try again in a folder of your own.") from None


def is_exposed() -> bool:
    """Whether other users of the machine may read it. Windows doesn't say so in a file's mode."""
    return os.name == "posix" and ENV_FILE.is_file() and bool(ENV_FILE.stat().st_mode & 0o044)


def _text() -> str:
    try:
        data = ENV_FILE.read_bytes()
    except OSError as error:
        if isinstance(error, FileNotFoundError) or os.path.isdir(ENV_FILE):  # a virtualenv may be so named
            return ""
        raise Refusal(f"Can't read {ENV_FILE.absolute()}: {error.strerror}. Check who owns it.") from None
    try:
        # Another encoding's accents do no harm in a comment, so they are judged only where they are used.
        text = data.decode(_encoding(data), errors="surrogateescape")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or _is_mixed(data):
        raise Refusal(
            f"{ENV_FILE.absolute()} isn't plain text in one encoding (PowerShell's >> mixes two). "
            "Write it afresh as UTF-8, or delete it and run `sagrada setup`."
        )
    return re.sub(r"\r+\n?", "\n", _UNSEEN.sub("", text))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if 0 in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _is_mixed(data: bytes) -> bool:
    """UTF-8 added to a UTF-16 file would be read, without complaint, as Chinese."""
    return _encoding(data) != "utf-8" and re.search(rb"(DISCORD|SAGRADA)_", data) is not None


def _line_of(entry: Binding) -> int:
    """dotenv counts the blank lines before an entry as part of it."""
    text = entry.original.string
    return entry.original.line + text[: len(text) - len(text.lstrip())].count("\n")
