"""Which encoding a text is in. chardet guesses, and a guess that gives nonsense is refused."""

import codecs
import re

import regex

from vard.errors import VardError

# UTF-32's marks come first, as one of them begins like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_DECLARED = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["'](?!(?i:utf-?16))([\w.-]+)""")
_SAMPLE = 200_000
_USUAL = "cp1252"
_NOT_IN_USUAL = b"\x81\x8d\x8f\x90\x9d"
_COMMON = (_USUAL, "mac-roman", "iso8859-2", "cp1250", "cp1251", "cp1253", "koi8-r")
_FEW_LETTERS = 6
# Accents, long s and typographic punctuation in UTF-8. No other encoding has a use for these bytes in a row.
_TYPICAL_OF_UTF8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xc5\xbf|\xe2\x80[\x80-\xbf]")
# What the quotes, dashes and accents of Macs and DOS look like in Windows-1252 (louÕd, C¾sar), and control codes.
_NONSENSE = regex.compile(
    r"(?=[^\0-\x7f])(?:(?<=\p{Ll})[\p{Lu}‹]|(?<=\p{L})[\p{Lu}‚„]\p{Ll}|(?<=[.,;!?])[ÓÕ]|(?<=[a-ik-zA-Z])¾(?!d\b)"
    r"|(?<=\d)¡|œ\d|[¤ˆ˜\x80-\x9f]|\b(?:[ÐÑ]\b|[ÒÔ](?=\p{Lu}\p{Ll})|[ÕÏ](?=\p{L})))"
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
            start = max(error.start - 1000, 0)
        if _is_damaged_utf8(data):
            return _decoded(data, name, "utf-8")
    return _decoded(data, name, _guess(data, start, name))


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
    readable = data.decode(errors="ignore")
    sound = len(readable) - len(readable.encode("ascii", "ignore"))
    stray = len(data) - len(readable.encode())
    # Outside the Latin alphabet most bytes are high, and any two may meet by chance.
    return sound >= stray or (sound > 0 and 4 * stray < len(data) and _TYPICAL_OF_UTF8.search(data) is not None)


def _guess(data: bytes, start: int, name: str) -> str:
    import chardet

    sample = data[start : start + _SAMPLE]
    high = len(sample) - len(sample.decode("ascii", "ignore"))
    # One byte that Windows-1252 lacks must not hand a whole file to another encoding.
    shown = sample if b"\0" in sample or 4 * high > len(sample) else sample.translate(None, _NOT_IN_USUAL)
    found = chardet.detect_all(shown, ignore_threshold=True, compat_names=False, prefer_superset=True)
    scores = {codecs.lookup(one["encoding"]).name: one["confidence"] for one in reversed(found) if one["encoding"]}
    if not scores:
        raise not_text(name)

    def is_nonsense(encoding: str) -> bool:
        return 5 * len(_NONSENSE.findall(sample.decode(encoding, "replace"))) > high

    def weight(encoding: str) -> float:
        # Old spelling looks foreign to the detector, and a few accents tell it little.
        if encoding == _USUAL and not is_nonsense(encoding):
            return scores[encoding] * (1.01 + (100 / len(sample) if high <= _FEW_LETTERS else 0))
        return scores[encoding] * (1 if encoding in _COMMON else 0.7)

    best, *others = sorted(scores, key=weight, reverse=True)
    if not best.startswith("utf") and is_nonsense(best):
        other = next((one for one in others if not is_nonsense(one)), "mac-roman")
        if other == _USUAL:
            return other
        raise VardError(f"{name}: this may be in {other} or {best}; name its encoding with --encoding")
    return best
