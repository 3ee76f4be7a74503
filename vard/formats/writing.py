"""From a Document to the bytes of a file."""

from pathlib import Path

from vard.errors import VardError
from vard.files import is_same_file
from vard.formats.decoding import decode, is_packed, load
from vard.formats.protocols import Decoded
from vard.formats.reading import read_decoded
from vard.formats.settings import MarkupSettings
from vard.formats.table import Format
from vard.formats.xml.source import Dialect, XmlSource
from vard.formats.xml.token_tags import holds_annotation
from vard.formats.xml.wellformed import MalformedXmlError
from vard.formats.xml.wrapper import holds_plain_text
from vard.text.document import Document
from vard.text.source import DocumentSource
from vard.text.tokeniser import WordSettings


def check_destination(source: Path | None, output: Path, format: Format | None = None) -> None:
    """Refuse to write over a source with what could not give it back. With no format, nothing could."""
    if (
        is_same_file(source, output)
        and output.is_file()
        and not (format and format.reopens and _comes_back(output, format))
    ):
        raise VardError(f"{output}: this is the input, and the output could not give it back; choose another name")


def _comes_back(path: Path, format: Format) -> bool:
    """Whether a tagged output holds the whole file, and not only the text that was read from it."""
    data = load(path)
    if is_packed(data) or (holds_annotation(data) and not format.is_annotated):
        return False
    try:
        decoded = decode(data, str(path))
    except VardError:
        decoded = Decoded(data.decode("latin-1"))  # its encoding was named, and only its markup matters here
    if holds_plain_text(decoded.text) or Dialect.of(decoded.text).is_tei:  # which a book takes long to read
        return True
    try:
        source = read_decoded(decoded, str(path), WordSettings(), MarkupSettings()).source
    except MalformedXmlError:
        return True  # it was read as text with tags in it
    except VardError:
        return False
    return is_kept_whole(source)


def is_kept_whole(source: DocumentSource | None) -> bool:
    return source is None or isinstance(source, XmlSource) or not source.has_markup


def write(document: Document, format: Format, markup: MarkupSettings) -> bytes:
    """The document in UTF-8. Only the VARD and TEI formats keep the original."""
    return Format(format).writer.write(document, markup)
