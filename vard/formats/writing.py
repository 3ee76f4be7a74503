"""From a Document to the bytes of a file."""

from pathlib import Path

from vard.errors import VardError
from vard.files import is_same_file
from vard.formats.decoding import is_packed, load
from vard.formats.settings import MarkupSettings
from vard.formats.table import Format
from vard.text.document import Document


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
    return Format(format).writer.write(document, markup)
