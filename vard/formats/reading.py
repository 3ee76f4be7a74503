"""Telling what kind of text a file holds, and making a Document of it."""

import re
from pathlib import Path
from typing import NamedTuple

from vard.errors import VardError
from vard.formats.decoding import Decoded, decode, load, suffix_of
from vard.formats.plain.text import plain_document
from vard.formats.settings import MarkupSettings
from vard.formats.xml.document import xml_document
from vard.formats.xml.marks import apply_marks, in_text, in_xml, unread
from vard.formats.xml.source import Dialect, XmlSource
from vard.formats.xml.syntax import CDATA, COMMENT, REFERENCE, root_tag
from vard.formats.xml.untagging import Untagged, untag
from vard.formats.xml.wellformed import MalformedXmlError, check, declared_as_utf8, serialised, spelt_out
from vard.formats.xml.wrapper import has_added_markup, holds_plain_text, plain_layout, title_of
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

_XML_SUFFIXES = (".xml", ".tei", ".xhtml")
_PROLOGUE = re.compile(r"\s*<(?:\?xml\s|!DOCTYPE\s)")
_BARE_AMPERSAND = re.compile(rf"{COMMENT}|{CDATA}|(?!{REFERENCE})(&)|(&)(?=c;)", re.DOTALL)


class _Xml(NamedTuple):
    untagged: Untagged
    entities: dict[str, str]
    newline: str
    repaired: bool = False


def read(path: Path, words: WordSettings, markup: MarkupSettings, *, as_tagged_text: bool = False) -> Document:
    """Open plain text, XML, text tagged by VARD 2, RTF or a Word file, with any decisions that it holds."""
    document = read_bytes(load(path), str(path), words, markup, as_tagged_text=as_tagged_text)
    document.path = path
    return document


def read_bytes(
    data: bytes, name: str, words: WordSettings, markup: MarkupSettings, *, as_tagged_text: bool = False
) -> Document:
    """As `read`. The name is used in messages, and its suffix helps to tell XML from text."""
    return read_decoded(decode(data, name, markup.encoding), name, words, markup, as_tagged_text=as_tagged_text)


def read_decoded(
    decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings, *, as_tagged_text: bool = False
) -> Document:
    xml = None if as_tagged_text else _as_xml(decoded.text, name, markup)
    if xml is None:
        text, marks = untag(decoded.text, markup)
        document = plain_document(text, words, markup)
        apply_marks(document, in_text(marks))
    elif holds_plain_text(xml.untagged.source) and not has_added_markup(xml.untagged.source):
        layout = plain_layout(xml.untagged.source)
        document = plain_document(layout.text, words, markup)
        document.title = title_of(layout.source)
        apply_marks(document, in_xml(xml.untagged.marks, XmlSource(layout)))
    else:
        document, source = xml_document(xml.untagged.source, name, words, markup, xml.entities, xml.newline)
        placed = in_xml(xml.untagged.marks, source)
        apply_marks(document, placed)
        source.unread.extend(unread(placed, source.layout.source, words.language))
        if source.unread:
            document.notices.append("tagged words in skipped elements, such as the header, are kept but not shown")
        if xml.repaired:
            document.notices.append("each bare & will be written as &amp;, to make the XML well-formed")
    document.encoding = decoded.encoding
    document.notices += decoded.notices
    return document


def restore(data: bytes, name: str, markup: MarkupSettings) -> bytes:
    """The source of a file that we or VARD 2 tagged, in UTF-8."""
    text = decode(data, name, markup.encoding).text
    xml = _as_xml(text, name, markup)
    if xml is None or xml.repaired:
        return declared_as_utf8(untag(text, markup).source).encode(errors="replace")
    if holds_plain_text(xml.untagged.source):
        return plain_layout(xml.untagged.source).text.encode(errors="replace")
    return serialised(xml.untagged.source, xml.newline)


def _as_xml(text: str, name: str, markup: MarkupSettings) -> _Xml | None:
    """The text as well-formed XML without our tags, or None if it is not meant to be XML."""
    suffix = suffix_of(name)
    declares_itself = bool(_PROLOGUE.match(text)) or Dialect.of(text).is_tei or holds_plain_text(text)
    if not declares_itself and suffix not in _XML_SUFFIXES and (suffix == ".txt" or not root_tag(text)[0]):
        return None
    newline = "\r\n" if "\r\n" in text else "\n"
    text = declared_as_utf8(text.replace("\r\n", "\n").replace("\r", "\n"))
    untagged = untag(text, markup)
    try:
        entities = check(untagged.source, name)
    except MalformedXmlError as error:
        was_tagged = untagged.source != text
        if was_tagged and (repaired := _with_ampersands_escaped(text, name, markup, newline)):
            return repaired
        if not declares_itself and (was_tagged or suffix not in _XML_SUFFIXES):
            return None
        check(text, name)  # places the fault in the file as the user has it
        raise error
    if (longhand := spelt_out(text, entities, name)) != text:
        untagged = untag(longhand, markup)
    return _Xml(untagged, entities, newline)


def _with_ampersands_escaped(text: str, name: str, markup: MarkupSettings, newline: str) -> _Xml | None:
    """VARD 2 leaves `&` bare in files that are otherwise XML."""
    escaped = _BARE_AMPERSAND.sub(lambda found: "&amp;" if found[0] == "&" else found[0], text)
    try:
        entities = check(untag(escaped, markup).source, name)
    except VardError:
        return None
    return _Xml(untag(spelt_out(escaped, entities, name), markup), entities, newline, repaired=True)
