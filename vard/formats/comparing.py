"""Comparing an output that has been read back with its source."""

from vard.formats.table import Format
from vard.formats.xml.marks import clear_of
from vard.text.decisions import Decision
from vard.text.document import Document


def source_of(document: Document) -> str:
    """The text with its own markup, and none of ours."""
    return document.source.text if document.source else document.text


def have_same_source(one: Document, other: Document) -> bool:
    if one.text != other.text:
        return False
    if one.source is None or other.source is None:
        return one.source is other.source
    canonical = one.source.canonical()
    return canonical is not None and canonical == other.source.canonical()


def withdrawn_decisions(document: Document) -> list[Decision]:
    """The editor's modern forms that a person has taken back, and put nothing in place of."""
    editorial = document.source.editorial if document.source else {}
    return clear_of(list(editorial.values()), document.in_order())


def is_tagged_output(name: str, format: str) -> bool:
    """Whether an output holds its source and decisions. Receipts of format 1 leave that to the name."""
    return Format(format).reopens if format else "Tagged/" in name or (name.endswith(".xml") and "nmarked" not in name)
