"""Making a Document of XML that has none of our markup in it."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from vard.formats.settings import MarkupSettings
from vard.formats.xml.marks import kind_of_change
from vard.formats.xml.source import Token, XmlSource
from vard.formats.xml.walk import Part, Walk
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.regions import Region, Role
from vard.text.spelling import LINE_END_HYPHEN, fold
from vard.text.tokeniser import WordSettings
from vard.text.words import Separator

Respelling = tuple[int, int, str]

_WITHIN_WORD = regex.compile(rf"(?:{LINE_END_HYPHEN})?")


def xml_document(
    xml: str, name: str, words: WordSettings, markup: MarkupSettings, entities: dict[str, str], newline: str
) -> tuple[Document, XmlSource]:
    walk = Walk(xml, name, markup, entities).run()
    layout, piece_starts, piece_ends = walk.transcript.finish(xml)
    starts, ends = piece_starts.tolist(), piece_ends.tolist()
    tokens = {starts[first]: Token(ends[last], tag_start, tag_end) for (first, last), tag_start, tag_end in walk.tokens}
    regions = [Region(starts[first], ends[last], role) for (first, last), role in walk.regions]
    spans = {number: (start, token.end) for number, (start, token) in enumerate(tokens.items())}
    respellings = [(starts[first], ends[last], modern) for (first, last), modern in walk.modernised]
    if walk.parts:
        cut = _join_parts(layout.text, spans, walk.parts)
        regions += [Region(*spans[number], Role.PROTECTED) for number, whole in cut.items() if not whole]
        respellings = _shared_by_parts(layout.text, respellings, [spans[number] for number in cut])
    regions += [Region(start, end, Role.WORD) for start, end in spans.values()]
    document = Document.from_text(layout.text, words, sorted(regions))

    separated = document.words.starts.searchsorted(piece_starts[walk.transcript.hard_breaks])
    document.words.separators[separated] = np.maximum(document.words.separators[separated], Separator.BOUNDARY)
    document.decisions = {decision.start: decision for decision in _editorial(document, respellings)}
    source = XmlSource(layout, dict(document.decisions), tokens, "reg" if walk.uses_reg else "norm", newline)
    document.source = source
    document.notices += _skipping_notices(document, walk)
    return document, source


def _join_parts(text: str, spans: dict[int, tuple[int, int]], parts: list[Part]) -> dict[int, bool]:
    """Make one span of parts that adjoin. Returns those that are left, and whether each is now a whole word."""
    opens: dict[int, bool] = {}
    whole: dict[int, bool] = {}
    for token, place, before in parts:
        opens[token] = place == "I"
        if place in ("M", "F") and before >= 0:
            (first, end), (start, last) = spans[before], spans[token]
            if any(_WITHIN_WORD.fullmatch(text, at, start) for at in (end, end - 1)):
                spans[token], opens[token] = (first, last), opens[before]
                del spans[before], whole[before]
        whole[token] = opens[token] and place == "F"
    return whole


def _shared_by_parts(text: str, respellings: list[Respelling], words: list[tuple[int, int]]) -> list[Respelling]:
    """An editor may give each part its own modern letters, or give the whole modern word on one part or all."""
    ordered = sorted(respellings)
    for start, end in words:
        first, stop = bisect_left(ordered, (start,)), bisect_left(ordered, (end,))
        if (group := ordered[first:stop]) and group[-1][1] <= end:
            forms = [_respelt(text, start, end, group), *(modern for _, _, modern in group)]
            distances = [Levenshtein.distance(fold(text[start:end]), fold(form)) for form in forms]
            ordered[first:stop] = [(start, end, forms[distances.index(min(distances))])]
    return ordered


def _respelt(text: str, start: int, end: int, group: list[Respelling]) -> str:
    modern, done = "", start
    for first, last, letters in group:
        if first >= done:  # of nested respellings, the outermost counts
            modern, done = modern + text[done:first] + letters, last
    return modern + text[done:end]


def _editorial(document: Document, respellings: list[Respelling]) -> Iterator[Decision]:
    """One decision for each word or phrase, also where an editor regularised single letters of it."""
    text = document.text
    for start, end, group in _by_word(document, respellings):
        original, modern = text[start:end], _respelt(text, start, end, group)
        if modern == original:
            yield Decision(start, end, original, Status.NOT_VARIANT, editorial=True)
        else:
            yield Decision(start, end, modern, kind=kind_of_change(original, modern, document.language), editorial=True)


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


def _skipping_notices(document: Document, walk: Walk) -> Iterator[str]:
    if 2 * walk.foreign > len(document.text):
        yield "most of the text is marked as another language and was left alone; see the profile's languages"
    elif 2 * walk.editorial > len(document.text):
        yield "most of the text is marked as an editor's and was left alone; see the profile's editorial elements"
    elif walk.hidden > len(document.text):
        yield "most of the text is in skipped elements and was left alone; see the profile's skipped elements"
