"""The outputs that are XML."""

from collections.abc import Callable

from vard.formats.settings import MarkupSettings
from vard.formats.xml.source import XmlSource
from vard.formats.xml.tei import as_choices
from vard.formats.xml.vard_xml import tagged, unmarked
from vard.formats.xml.wellformed import serialised
from vard.formats.xml.wrapper import BrokenText, as_tei, as_vard_xml, plain_layout, with_breaks
from vard.text.document import Document


def write_vard(document: Document, markup: MarkupSettings) -> bytes:
    source = _to_be_tagged(document, as_vard_xml)
    return serialised(tagged(document, source, markup), source.newline)


def write_tei(document: Document, markup: MarkupSettings) -> bytes:
    source = tei_source(document)
    return serialised(as_choices(document, source, markup), source.newline)


def tei_source(document: Document) -> XmlSource:
    title = document.title or (document.path.stem if document.path else "Untitled")
    return _to_be_tagged(document, lambda text: as_tei(text, title))


def write_unmarked_xml(document: Document, source: XmlSource) -> bytes:
    return serialised(unmarked(document, source), source.newline)


def _to_be_tagged(document: Document, wrapped: Callable[[str], str]) -> XmlSource:
    """A source of any other kind has no room for our tags, so its reading text is put into XML that has."""
    source = document.source
    if isinstance(source, XmlSource):
        return source
    xml = wrapped(document.text)
    return XmlSource(plain_layout(with_breaks(xml) if isinstance(source, BrokenText) else xml))
