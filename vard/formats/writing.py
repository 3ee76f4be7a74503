"""From a Document to the bytes of a file."""

from pathlib import Path

from vard.errors import VardError
from vard.files import is_same_file
from vard.formats.decoding import is_packed, load
from vard.formats.settings import Format, MarkupSettings
from vard.formats.tables.token_table import token_table
from vard.formats.xml.source import XmlSource
from vard.formats.xml.tei import as_choices
from vard.formats.xml.vard_xml import tagged, unmarked
from vard.formats.xml.wellformed import serialised
from vard.formats.xml.wrapper import as_tei, as_vard_xml, plain_layout
from vard.text.document import Document


def is_plain(document: Document) -> bool:
    """Whether the source has no XML markup, so that its unmarked form is plain text."""
    return not isinstance(document.source, XmlSource)


def check_destination(source: Path | None, output: Path, format: Format | None = None) -> None:
    """Refuse to write over a source with what could not give it back. With no format, nothing could."""
    if (
        is_same_file(source, output)
        and output.is_file()
        and (not (format and format.reopens) or is_packed(load(output)))
    ):
        raise VardError(f"{output}: this is the input, and the output could not give it back; choose another name")


def write(document: Document, format: Format, markup: MarkupSettings) -> bytes:
    """The document in UTF-8. Only the VARD and TEI formats keep the original."""
    format = Format(format)
    source = document.source if isinstance(document.source, XmlSource) else None
    if format is Format.TSV:
        return token_table(document)
    if source and format is Format.UNMARKED:
        return serialised(unmarked(document, source), source.newline)
    if format in (Format.TEXT, Format.UNMARKED):
        return (document.modern_text() + ("\n" if source else "")).encode(errors="replace")
    if source is None:
        title = document.title or (document.path.stem if document.path else "Untitled")
        xml = as_tei(document.text, title) if format is Format.TEI else as_vard_xml(document.text)
        source = XmlSource(plain_layout(xml))
    writer = as_choices if format is Format.TEI else tagged
    return serialised(writer(document, source, markup), source.newline)
