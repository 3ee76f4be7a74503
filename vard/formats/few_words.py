"""Saying why a file that is not empty gave almost no words."""

import regex

from vard.formats.protocols import Decoded
from vard.formats.xml.syntax import attributes, root_tag, without_markup
from vard.text.document import Document
from vard.wording import counted

_MOST_CHARACTERS_A_WORD = 200  # prose has 6
_ENOUGH_WORDS = 20  # in a file with markup, however much of that there is
_LETTERS = regex.compile(r"\p{L}{2,}")
_START_TAG = regex.compile(r"<\w[^<>]*+>")
_CODE = regex.compile(r"(?is)<(style|script)\b.*?(?:</\1>|\Z)")
_SAMPLE = 200_000  # characters


def why_few_words(document: Document, decoded: Decoded) -> str:
    """Empty if it has as many as its size suggests."""
    count, source = len(document.words), decoded.text
    is_packed = not source.strip() and decoded.encoding in ("docx", "odt", "rtf")
    has_markup = bool(document.source and document.source.has_markup)
    if count and (count * _MOST_CHARACTERS_A_WORD > len(source) or (has_markup and count >= _ENOUGH_WORDS)):
        return ""
    if not (source.strip() or is_packed) or root_tag(source)[1].get("type") == "vard-plain":
        return ""
    reason = (
        "it has no text; text in pictures is not read" if is_packed else _reason(document, source[:_SAMPLE], has_markup)
    )
    found = f"only {counted(count, 'word')}" if count else "no words"
    return reason and f"{found} could be read, because {reason}"


def _reason(document: Document, source: str, has_markup: bool) -> str:
    count, text = len(document.words), document.text[:_SAMPLE]
    if len(_LETTERS.findall(text)) > 2 * count:
        return "the text is in brackets, codes or elements that the profile skips, or does not fit its word pattern"
    if not has_markup or len(text) > _MOST_CHARACTERS_A_WORD * max(count, 1):
        return "the text is numbers and signs"
    if len(
        _LETTERS.findall(without_markup(_CODE.sub("", source) if count else source))
    ) > 2 * count + _ENOUGH_WORDS * bool(count):
        return "the rest is in parts that are not read, such as a header, a script or another column"
    values = (value for tag in _START_TAG.findall(source) for value in attributes(tag).values())
    if len({value for value in values if value.replace(" ", "").isalpha()}) > 2 * count + _ENOUGH_WORDS:
        return "its words are in attributes, which are read only in ALTO"
    return "" if count else "it has markup and no text"
