"""Turns the bytes of a file that a person saved into text.

chardet keeps 27 MB of tables once it has been used, so the running bot leaves this to its workers.
"""

import locale
import os

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WESTERN = "cp1252"
_OTHER_CODE_PAGES = {"pl": "cp1250"}
CODE_PAGES = (_WESTERN, *_OTHER_CODE_PAGES.values())
# These begin a new and an old Office document, a PNG, a JPEG, a PDF and an RTF file.
NOT_PLAIN_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"%PDF", b"{\\rtf")

# This is for the files of whoever runs the bot. Only Windows has a code page of its own.
LOCAL_CODE_PAGE = locale.getencoding() if os.name == "nt" else _WESTERN


def code_page_of(language_tag: str) -> str:
    """Return the encoding in which Windows and Excel save plain text for a language such as `pt_BR`."""
    return _OTHER_CODE_PAGES.get(language_tag.partition("_")[0], _WESTERN)


def text_of(data: bytes, code_page: str) -> str:
    """Decode any form of Unicode, or the sender's code page. A byte that fits neither becomes U+FFFD."""
    return data.decode(encoding_of(data, code_page), errors="replace")


def encoding_of(data: bytes, code_page: str) -> str:
    import chardet  # A command that reads no file starts faster without it.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=[*_UNICODE, code_page], no_match_encoding=code_page
    )
    return found["encoding"] or code_page
