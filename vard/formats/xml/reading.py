"""Telling XML from text, and opening it with any decisions that it holds."""

import re
from typing import NamedTuple

from vard.errors import VardError
from vard.formats.annotated.tei_reading import apply_token_tags
from vard.formats.plain.text import plain_document
from vard.formats.protocols import Decoded, suffix_of
from vard.formats.settings import MarkupSettings
from vard.formats.xml.document import xml_document
from vard.formats.xml.marks import apply_marks, in_xml, unread
from vard.formats.xml.source import Dialect, XmlSource
from vard.formats.xml.syntax import CDATA, COMMENT, REFERENCE, root_tag
from vard.formats.xml.untagging import Untagged, untag
from vard.formats.xml.wellformed import MalformedXmlError, check, declared_as_utf8, serialised, spelt_out
from vard.formats.xml.wrapper import BrokenText, has_added_markup, has_breaks, holds_plain_text, plain_layout, title_of
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

XML_SUFFIXES = (".xml", ".tei", ".xhtml")
_PROLOGUE = re.compile(r"\s*<(?:\?xml\s|!DOCTYPE\s)")
_BARE_AMPERSAND = re.compile(rf"{COMMENT}|{CDATA}|(?!{REFERENCE})(&)|(&)(?=c;)", re.DOTALL)


class _Xml(NamedTuple):
    untagged: Untagged
    entities: dict[str, str]
    newline: str
    repaired: bool = False


def may_be_xml(text: str) -> bool:
    return bool(_PROLOGUE.match(text) or root_tag(text)[0])


def read_xml(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document | None:
    """None if the file turns out to be text with tags in it."""
    xml = _as_xml(decoded.text, name, markup)
    if xml is None:
        return None
    if holds_plain_text(xml.untagged.source) and not has_added_markup(xml.untagged.source):
        layout = plain_layout(xml.untagged.source)
        document = plain_document(layout.text, words, markup)
        document.title = title_of(layout.source)
        document.source = BrokenText(layout.text) if has_breaks(layout.source) else None
        apply_marks(document, in_xml(xml.untagged.marks, XmlSource(layout)))
        apply_token_tags(document, xml.untagged.tokens, layout, name)
    else:
        document, source = xml_document(xml.untagged.source, name, words, markup, xml.entities, xml.newline)
        placed = in_xml(xml.untagged.marks, source)
        apply_marks(document, placed)
        apply_token_tags(document, xml.untagged.tokens, source.layout, name)
        source.unread.extend(unread(placed, source.layout.source, words.language))
        if source.unread:
            document.notices.append("tagged words in skipped elements, such as the header, are kept but not shown")
        if xml.repaired:
            document.notices.append("each bare & will be written as &amp;, to make the XML well-formed")
    return document


def restore_xml(decoded: Decoded, name: str, markup: MarkupSettings) -> bytes | None:
    xml = _as_xml(decoded.text, name, markup)
    if xml is None or xml.repaired:
        return None
    if holds_plain_text(xml.untagged.source):
        return plain_layout(xml.untagged.source).text.encode(errors="replace")
    return serialised(xml.untagged.source, xml.newline)


def _as_xml(text: str, name: str, markup: MarkupSettings) -> _Xml | None:
    """The text as well-formed XML without our tags, or None if it is not meant to be XML."""
    suffix = suffix_of(name)
    declares_itself = bool(_PROLOGUE.match(text)) or Dialect.of(text).is_tei or holds_plain_text(text)
    if not declares_itself and suffix not in XML_SUFFIXES and (suffix == ".txt" or not root_tag(text)[0]):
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
        if not declares_itself and (was_tagged or suffix not in XML_SUFFIXES):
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
