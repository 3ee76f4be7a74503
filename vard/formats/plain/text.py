"""Plain text, which may have VARD 2's tags in it."""

import html
import re
from collections.abc import Iterator

from vard.formats.protocols import Decoded
from vard.formats.settings import MarkupSettings
from vard.formats.xml.marks import apply_marks, in_text
from vard.formats.xml.untagging import untag
from vard.formats.xml.wellformed import declared_as_utf8
from vard.text.document import Document
from vard.text.regions import Region, Role
from vard.text.tokeniser import WordSettings

_ENTITY = re.compile(r"&#?\w{1,30};")


def read_text(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document:
    text, marks, _ = untag(decoded.text, markup)
    document = plain_document(text, words, markup)
    apply_marks(document, in_text(marks))
    return document


def restore_text(decoded: Decoded, name: str, markup: MarkupSettings) -> bytes:
    return declared_as_utf8(untag(decoded.text, markup).source).encode(errors="replace")


def is_plain(document: Document) -> bool:
    """Whether the source has no markup, so that its unmarked form is plain text."""
    return not (document.source and document.source.has_markup)


def write_text(document: Document, markup: MarkupSettings) -> bytes:
    """A reading text that was drawn from markup has no line end of its own at the end."""
    return (document.modern_text() + ("" if is_plain(document) else "\n")).encode(errors="replace")


def plain_document(text: str, words: WordSettings, markup: MarkupSettings) -> Document:
    return Document.from_text(text, words, _entity_regions(text, markup))


def _entity_regions(text: str, markup: MarkupSettings) -> Iterator[Region]:
    """In SGML-like text `&amp;` is not a word, and the letters beside `&eacute;` are only part of one."""
    for found in _ENTITY.finditer(text):
        meaning = markup.entities.get(found[0]) or html.unescape(found[0])
        if meaning == found[0] or meaning.endswith(";"):
            continue  # such as "&c;"
        yield Region(*found.span(), Role.SKIPPED)
        if meaning.isalpha() or meaning in "'’":
            yield Region(max(found.start() - 1, 0), min(found.end() + 1, len(text)), Role.PROTECTED)
