"""The units of a document, which no sentence crosses, and the passages that its markup calls foreign."""

import re

import numpy as np

from vard.formats.annotated.columns import AnnotatedColumns
from vard.formats.annotated.tree import Tree
from vard.formats.plain.tokens import TokenLines
from vard.formats.settings import MarkupSettings
from vard.formats.tables.conllu import ConlluSource
from vard.formats.tables.vertical import VerticalSource
from vard.formats.xml.source import Dialect, XmlSource
from vard.text.annotation import Structure
from vard.text.document import Document
from vard.text.regions import Foreign, Role, Span
from vard.text.words import touching

_BLANK_LINE = re.compile(r"(?>\r\n?|\n)[^\S\r\n]*+[\r\n]|\u2029")


def structure_of(document: Document, markup: MarkupSettings) -> Structure:
    source = document.source
    paragraphs = [found.end() for found in _BLANK_LINE.finditer(document.text)]
    if isinstance(source, XmlSource):
        return _of_xml(document, source, markup, [] if Dialect.of(source.text).is_tei else paragraphs)
    if isinstance(source, TokenLines):
        return Structure.cut_at(paragraphs, [span for span in source.spans if span.start < span.end])
    if isinstance(source, ConlluSource | VerticalSource | AnnotatedColumns):
        spans = map(Span, source.segments.starts.tolist(), source.segments.ends.tolist())
        return Structure.cut_at(paragraphs, [span for span in spans if document.text[span.start : span.end].strip()])
    apart = [region for region in document.regions if region.role in (Role.HEADING, Role.NOTE)]
    return Structure.cut_at(paragraphs + [edge for region in apart for edge in region[:2]])


def _of_xml(document: Document, source: XmlSource, markup: MarkupSettings, paragraphs: list[int]) -> Structure:
    layout, tree = source.layout, Tree(source.text, markup)
    is_read = layout.starts < layout.ends
    starts, ends = layout.starts[is_read], layout.ends[is_read]
    if not len(starts):
        return Structure.cut_at([])
    positions = layout.locate(starts, ends)[0]
    units = tree.units(positions) * (len(paragraphs) + 1) + np.searchsorted(paragraphs, starts, "right")
    skipped = [region for region in document.regions if region.role is Role.SKIPPED]
    unread = np.flatnonzero(touching(np.column_stack([starts, ends]).tolist(), skipped)) if skipped else starts[:0]
    foreign = [
        Foreign(start, end, node.language)
        for start, end, parent in zip(
            *(column.tolist() for column in (starts[unread], ends[unread], tree.parents(positions[unread]))),
            strict=True,
        )
        if (node := tree.nodes[parent]).language is not None and not node.is_editorial
    ]
    return Structure(starts, units, _joined(foreign, document.text))


def _joined(pieces: list[Foreign], text: str) -> list[Foreign]:
    passages: list[Foreign] = []
    for piece in pieces:
        last = passages[-1] if passages else None
        if last and last.language == piece.language and text[last.end : min(piece.start, last.end + 2)] in ("", " "):
            passages[-1] = last._replace(end=piece.end)
        else:
            passages.append(piece)
    return passages
