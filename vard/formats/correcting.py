"""Correcting a paragraph of a source, as plain text or as XML."""

import codecs
import re
from typing import NamedTuple

from vard.errors import VardError
from vard.formats.decoding import decode
from vard.formats.settings import MarkupSettings
from vard.formats.table import READERS
from vard.formats.xml.source import XmlSource
from vard.formats.xml.untagging import untag
from vard.formats.xml.wellformed import MalformedXmlError, check, serialised
from vard.formats.xml.wrapper import as_tei, as_vard_xml
from vard.text.document import Document

_LONGEST = 4000  # characters on each side, beyond which a paragraph is taken line by line
_BLANK_LINE, _LINE_END = re.compile(r"\r?\n[^\S\r\n]*\r?\n|\r\r"), re.compile(r"\r\n?|\n")
_START_TAG, _END_TAG = r"<[^/<>!?][^<>]*(?<!/)>", r"</[^<>]+>"


class Passage(NamedTuple):
    """A stretch of the source. Its text has plain line feeds, whatever the source has."""

    start: int
    end: int
    text: str
    is_xml: bool
    before: str  # the part of its text before the place that was asked for


def _paragraph(text: str, offset: int) -> tuple[int, int]:
    for boundary in (_BLANK_LINE, _LINE_END):
        before = [found.end() for found in boundary.finditer(text, max(offset - _LONGEST, 0), offset)]
        after = boundary.search(text, offset, offset + _LONGEST)
        start, end = before[-1] if before else 0, after.start() if after else len(text)
        if max(offset - start, end - offset) <= _LONGEST:
            break
    return max(start, offset - _LONGEST), min(end, offset + _LONGEST)


def _with_own_tags(xml: str, start: int, end: int) -> tuple[int, int]:
    """With the tags at each side that pair with those within, and the pair around it all."""
    while True:
        opening = re.compile(rf"{_START_TAG}\s*\Z").search(xml, max(start - 1000, 0), start)
        closing = re.compile(rf"\s*{_END_TAG}").match(xml, end)
        unclosed = len(re.findall(_START_TAG, xml[start:end])) - len(re.findall(_END_TAG, xml[start:end]))
        if unclosed > 0 and closing:
            end = closing.end()
        elif unclosed < 0 and opening:
            start = opening.start()
        else:
            return (opening.start(), closing.end()) if opening and closing else (start, end)


def passage_at(document: Document, offset: int) -> Passage:
    """The source of the paragraph around a place in the reading text."""
    source, (start, end) = document.source, _paragraph(document.text, offset)
    if isinstance(source, XmlSource) and (slices := source.layout.slices(start, end)):
        xml, start, end = source.text, min(one.source_start for one in slices), max(one.source_end for one in slices)
        start, end = _with_own_tags(xml, start, end)
        place = min((one.source_start for one in source.layout.slices(offset, offset + 1)), default=start)
        return Passage(start, end, xml[start:end], True, xml[start:place])
    if source or any(reader.name == document.encoding for reader in READERS):
        raise VardError("vard can correct only plain text and XML, since it could not write this kind of file back")
    text, before = (_LINE_END.sub("\n", document.text[start:upto]) for upto in (end, offset))
    return Passage(start, end, text, False, before)


def corrected(document: Document, passage: Passage, typed: str) -> str:
    """The whole source, with its own line ends."""
    if isinstance(source := document.source, XmlSource):
        xml = source.text[: passage.start] + typed + source.text[passage.end :]
        try:
            check(xml, "")
        except MalformedXmlError as error:
            raise VardError(f"the XML would not be well-formed: {error.cause}") from None
        return serialised(xml, source.newline).decode()
    text = document.text
    found = _LINE_END.search(text, passage.start) or _LINE_END.search(text)
    return text[: passage.start] + typed.replace("\n", found[0] if found else "\n") + text[passage.end :]


def readable(document: Document, source: str, *, as_tagged_text: bool = False) -> bytes:
    """A corrected source as a file that is read in the same way as the document was, whatever was typed into it."""
    if not (document.source or as_tagged_text):
        source = as_tei(source, document.title) if document.title else as_vard_xml(source)
    return codecs.BOM_UTF8 + source.encode(errors="replace")


def in_place_of(old: bytes, name: str, source: str, markup: MarkupSettings, *, is_xml: bool) -> bytes:
    """A corrected source as the file that it came from. Plain text keeps its encoding."""
    decoded = decode(old, name, markup.encoding)
    if untag(decoded.text, markup).marks:
        raise VardError(f"{name} holds decisions too, so it was not changed; save the text instead")
    encoding = "utf-8-sig" if decoded.has_bom else "utf-8" if is_xml else decoded.encoding
    try:
        return source.encode(encoding)
    except UnicodeEncodeError as error:
        raise VardError(f"{name} was not changed, since {encoding} has no “{source[error.start]}”") from None
