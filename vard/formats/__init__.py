"""Turning files into Documents and back."""

from vard.formats.comparing import have_same_source, is_tagged_output, source_of, withdrawn_decisions
from vard.formats.labelled.aligned import read_aligned
from vard.formats.labelled.reading import read_labelled
from vard.formats.plain.text import is_plain
from vard.formats.plain.tokens import read_tokens, write_tokens
from vard.formats.reading import read, read_bytes, restore
from vard.formats.settings import MarkupSettings
from vard.formats.table import Format, output_name
from vard.formats.tables.word_lists import read_word_list
from vard.formats.writing import check_destination, write
from vard.formats.xml.wellformed import MalformedXmlError

__all__ = [
    "Format",
    "MalformedXmlError",
    "MarkupSettings",
    "check_destination",
    "have_same_source",
    "is_plain",
    "is_tagged_output",
    "output_name",
    "read",
    "read_aligned",
    "read_bytes",
    "read_labelled",
    "read_tokens",
    "read_word_list",
    "restore",
    "source_of",
    "withdrawn_decisions",
    "write",
    "write_tokens",
]
