"""Comparing an output that has been read back with its source."""

from lxml import etree

from vard.formats.settings import Format
from vard.formats.xml.marks import clear_of
from vard.formats.xml.source import XmlSource
from vard.text.decisions import Decision
from vard.text.document import Document


def source_of(document: Document) -> str:
    """The text with its own markup, and none of ours."""
    return document.source.layout.source if isinstance(document.source, XmlSource) else document.text


def have_same_source(one: Document, other: Document) -> bool:
    """XML is compared in its canonical form, since an XML editor respells tags when it saves."""
    if one.text != other.text or isinstance(one.source, XmlSource) != isinstance(other.source, XmlSource):
        return False
    try:
        return one.source is None or etree.canonicalize(source_of(one), with_comments=True) == etree.canonicalize(
            source_of(other), with_comments=True
        )
    except (etree.LxmlError, ValueError):
        return False


def withdrawn_decisions(document: Document) -> list[Decision]:
    """The editor's modern forms that a person has taken back, and put nothing in place of."""
    editorial = document.source.editorial if isinstance(document.source, XmlSource) else {}
    return clear_of(list(editorial.values()), document.in_order())


def is_tagged_output(name: str, format: str) -> bool:
    """Whether an output holds its source and decisions. Receipts of format 1 leave that to the name."""
    return Format(format).reopens if format else "Tagged/" in name or (name.endswith(".xml") and "nmarked" not in name)
