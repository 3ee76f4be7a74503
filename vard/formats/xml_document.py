"""Making a Document of XML that has none of our markup in it."""

from collections.abc import Iterator

import numpy as np

from vard.formats.marks import kind_of_change
from vard.formats.settings import MarkupSettings
from vard.formats.source import Token, XmlSource
from vard.formats.xml_walk import Walk
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.regions import Region, Role, Span, merged
from vard.text.tokeniser import WordSettings
from vard.text.words import Gap

Respelling = tuple[int, int, str]


def xml_document(
    xml: str, name: str, words: WordSettings, markup: MarkupSettings, entities: dict[str, str], newline: str
) -> tuple[Document, XmlSource]:
    walk = Walk(xml, name, markup, entities).run()
    layout, piece_starts, piece_ends = walk.transcript.finish(xml)
    starts, ends = piece_starts.tolist(), piece_ends.tolist()
    tokens = {starts[first]: Token(ends[last], tag_start, tag_end) for (first, last), tag_start, tag_end in walk.tokens}
    regions = [Region(starts[first], ends[last], role) for (first, last), role in walk.regions]
    regions += [Region(start, token.end, Role.WORD) for start, token in tokens.items()]
    document = Document.from_text(layout.text, words, sorted(regions))

    separated = document.words.starts.searchsorted(piece_starts[walk.transcript.hard_breaks])
    document.words.gaps[separated] = np.maximum(document.words.gaps[separated], Gap.BOUNDARY)
    respellings = [(starts[first], ends[last], modern) for (first, last), modern in walk.modernised]
    document.decisions = {decision.start: decision for decision in _editorial(document, respellings)}
    source = XmlSource(layout, dict(document.decisions), tokens, "reg" if walk.uses_reg else "norm", newline)
    document.source = source
    document.notices += _skipping_notices(document, walk.hidden)
    return document, source


def _editorial(document: Document, respellings: list[Respelling]) -> Iterator[Decision]:
    """One decision for each word or phrase, also where an editor regularised single letters of it."""
    text = document.text
    for start, end, group in _by_word(document, respellings):
        modern, done = "", start
        for first, last, letters in group:
            if first >= done:  # of nested respellings, the outermost counts
                modern, done = modern + text[done:first] + letters, last
        original, modern = text[start:end], modern + text[done:end]
        if modern == original:
            yield Decision(start, end, original, Status.NOT_VARIANT, editorial=True)
        else:
            yield Decision(start, end, modern, kind=kind_of_change(original, modern), editorial=True)


def _by_word(document: Document, respellings: list[Respelling]) -> list[tuple[int, int, list[Respelling]]]:
    groups: list[tuple[int, int, list[Respelling]]] = []
    words = document.words
    for respelling in sorted(respellings, key=lambda one: (one[0], -one[1])):
        start, end, _ = respelling
        if touched := words.overlapping(start, end):
            start, end = min(start, int(words.starts[touched[0]])), max(end, int(words.ends[touched[-1]]))
        if groups and start < groups[-1][1]:
            groups[-1][2].append(respelling)
            groups[-1] = (groups[-1][0], max(end, groups[-1][1]), groups[-1][2])
        else:
            groups.append((start, end, [respelling]))
    return groups


def _skipping_notices(document: Document, hidden: int) -> Iterator[str]:
    spans = merged(Span(start, end) for start, end, role in document.regions if role is Role.SKIPPED)
    foreign = sum(end - start for start, end in spans)
    if 2 * foreign > len(document.text):
        yield "most of the text is marked as another language and was left alone; see the profile's languages"
    elif hidden > len(document.text):
        yield "most of the text is in skipped elements and was left alone; see the profile's skipped elements"
