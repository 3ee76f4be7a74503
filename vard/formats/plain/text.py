"""Making a Document of plain text."""

import html
import re
from collections.abc import Iterator

from vard.formats.settings import MarkupSettings
from vard.text.document import Document
from vard.text.regions import Region, Role
from vard.text.tokeniser import WordSettings

_ENTITY = re.compile(r"&#?\w{1,30};")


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
