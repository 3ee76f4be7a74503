"""Decisions from the modern forms that a file already has beside its text."""

from collections.abc import Iterator, Mapping
from functools import cache

from rapidfuzz.distance import Indel, Levenshtein

from vard.formats.labelled.matching import Match, match_words
from vard.formats.tables.segments import Segments
from vard.formats.xml.marks import kind_of_change
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.regions import Span, merged
from vard.text.tokeniser import tokenise

_ALIKE = 0.5


def decide_tokens(document: Document, segments: Segments, modern: Mapping[int, str]) -> None:
    """`modern` has the form of each token that has one, by its number."""
    starts, ends, kind = segments.starts.tolist(), segments.ends.tolist(), cache(kind_of_change)
    for number, form in modern.items():
        start, end = starts[number], ends[number]
        if form != (original := document.text[start:end]) and original and form:
            document.decisions[start] = Decision(start, end, form, kind=kind(original, form, document.language))
    document.reviewed = _runs(segments, [number for number, form in modern.items() if form])


def _runs(segments: Segments, numbers: list[int]) -> list[Span]:
    """Segments that follow one another make one stretch."""
    starts, ends = segments.starts.tolist(), segments.ends.tolist()
    spans: list[Span] = []
    for number in numbers:
        is_next = spans and not segments.text[spans[-1].end : min(starts[number], spans[-1].end + 9)].strip()
        spans.append(Span(spans.pop().start if is_next else starts[number], ends[number]))
    return merged(span for span in spans if span.start < span.end)


def decide_cells(document: Document, segments: Segments, modern: Mapping[int, str]) -> None:
    """As `decide_tokens`, for cells of many words. Words that have no counterpart are left unreviewed."""
    beside = Segments.of_paragraphs(list(modern.values()))
    ours, theirs = document.words, tokenise(beside.text, document.settings)
    old, new = (list(map(Span, one.starts.tolist(), one.ends.tolist())) for one in (ours, theirs))
    olds, news = [document.text[a:b] for a, b in old], [beside.text[a:b] for a, b in new]
    kind, reviewed = cache(kind_of_change), list[Span]()
    for place, number in enumerate(modern):
        start, end = int(segments.starts[number]), int(segments.ends[number])
        here, there = ours.overlapping(start, end), theirs.overlapping(beside.starts[place], beside.ends[place])
        for match in _differences(olds[here.start : here.stop], news[there.start : there.stop]):
            first, last = old[here[match.old[0]]].start, old[here[match.old[-1]]].end
            if match.new:
                form = beside.text[new[there[match.new[0]]].start : new[there[match.new[-1]]].end]
                if form != (original := document.text[first:last]):
                    change = kind(original, form, document.language)
                    document.decisions[first] = Decision(first, last, form, kind=change)
            else:
                reviewed.append(Span(start, first))
                start = last
        reviewed.append(Span(start, end))
    document.reviewed = [span for span in reviewed if document.text[span.start : span.end].strip()]


def _differences(old: list[str], new: list[str]) -> Iterator[Match]:
    """In the order of `old`. A word that has no counterpart is matched with none."""
    left = top = 0
    for right, bottom, size in Levenshtein.opcodes(old, new).as_matching_blocks():
        here, there = [word.lower() for word in old[left:right]], [word.lower() for word in new[top:bottom]]
        if len(here) == len(there) and (len(here) < 2 or _pair_off(here, there)):
            matches = [Match(range(at, at + 1), range(at, at + 1)) for at in range(len(here))]
        else:
            matches = _completed(match_words(here, there), len(here), len(there))
        for own, other in matches:
            yield Match(range(left, right)[own.start : own.stop], range(top, bottom)[other.start : other.stop])
        left, top = right + size, bottom + size


def _pair_off(old: list[str], new: list[str]) -> bool:
    return all(
        Indel.normalized_similarity(one, other) >= _ALIKE and abs(len(one) - len(other)) < 3
        for one, other in zip(old, new, strict=True)
    )


def _completed(matches: list[Match], olds: int, news: int) -> list[Match]:
    """Between two matches, one word that faces one other is its old form, however unlike."""
    found: list[Match] = []
    left = top = 0
    for match in [*matches, Match(range(olds, olds), range(news, news))]:
        here, there = range(left, match.old.start), range(top, match.new.start)
        if here:
            found.append(Match(here, there if len(here) == len(there) == 1 else range(0)))
        found.append(match)
        left, top = match.old.stop, match.new.stop
    return found[:-1]
