"""Which encoding a text is in: the one that we are told, or UTF-8, or what chardet says."""

import codecs
import re

from vard.errors import VardError
from vard.formats.settings import names

# UTF-32's marks come first, as one of them begins like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_DECLARED = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["'](?!(?i:utf-?16))([\w.-]+)""")
# Browsers read Latin-1 as Windows-1252.
_HTML_CHARSET = re.compile(
    rb"""(?i)<meta\s[^<>]*charset\s*=\s*["']?(?!utf|unicode|us-)((iso-8859-1\b|latin1)|[\w.-]+)"""
)
_USUAL_LEAD = 12
# Each one more is another way to misread an English text that has a single accent.
_DETECTED = names(
    "cp1252 mac-roman iso8859-2 cp1250 cp1251 koi8-r cp1253 utf-8 utf-16-le utf-16-be utf-32-le utf-32-be"
)


def characters(data: bytes, name: str, encoding: str = "") -> tuple[str, str]:
    """The text and Python's name for its encoding. A byte-order mark outranks an encoding that is named."""
    marked = next((codec for mark, codec in _MARKS.items() if data.startswith(mark)), "")
    declared = _DECLARED.match(data)
    if told := marked or encoding or (declared and declared[1].decode()):
        return _decoded(data, name, told)
    start = 0
    if b"\0" not in data[:4096]:  # or it may be UTF-16, which can pass for UTF-8
        try:
            return data.decode(), "utf-8"
        except UnicodeDecodeError as error:
            start = max(error.start - 1000, 0)  # chardet judges by the start of what it is shown
        if _is_damaged_utf8(data):
            return _decoded(data, name, "utf-8")
        if label := _HTML_CHARSET.search(data, 0, 4096):
            return _decoded(data, name, "cp1252" if label[2] else label[1].decode())
    import chardet

    found = chardet.detect_all(
        data[start:], True, include_encodings=_DETECTED, no_match_encoding=None, compat_names=False
    )
    # Windows-1252 is by far the commonest, which counts for more the less text there is to judge by.
    lead = 1 + _USUAL_LEAD / min(len(data), 2000)
    best = max(found, key=lambda one: one["confidence"] * (lead if one["encoding"] == "cp1252" else 1))
    if not best["encoding"]:
        raise not_text(name)
    return _decoded(data, name, best["encoding"])


def not_text(name: str) -> VardError:
    return VardError(f"{name}: this is a binary file, or text in an unusual encoding; name that with --encoding")


def _decoded(data: bytes, name: str, encoding: str) -> tuple[str, str]:
    try:
        return data.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        raise VardError(
            f"{name}: line {_line_after(before)}: this is not {encoding} (the byte {error.object[error.start]:02X} "
            f"after {before[-20:]!r}); retype that character, or name the file's encoding with --encoding"
        ) from None
    except (LookupError, ValueError):
        raise VardError(f"{name}: there is no encoding called {encoding}; try utf-8 or windows-1252") from None


def _line_after(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n") + 1


def _is_damaged_utf8(data: bytes) -> bool:
    """A detector rules UTF-8 out at the first stray byte, and would garble all the rest."""
    text = data.decode(errors="replace")
    stray = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    return 5 * sound >= stray  # in other encodings, bytes seldom make a UTF-8 character by chance
