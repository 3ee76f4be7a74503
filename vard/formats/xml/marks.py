"""From the marks that untagging found in a source to the decisions of its Document."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vard.formats.xml.source import Unread, XmlSource
from vard.formats.xml.syntax import unescape, without_markup
from vard.formats.xml.untagging import Mark, Note
from vard.text.decisions import STYLE_ARROW, Decision, Kind, Status, kind_of
from vard.text.document import Document
from vard.text.language import Language
from vard.text.regions import Comment, Foreign, Span, merged
from vard.text.spelling import fold


class Placed(NamedTuple):
    """A mark, and where it falls in the reading text."""

    start: int
    end: int
    piece: int  # orders the marks on white space that is not read; -1 if the mark is outside the reading text
    mark: Mark


@lru_cache(maxsize=100_000)
def kind_of_change(original: str, modern: str, language: Language) -> Kind:
    return kind_of(fold(original), fold(modern), language)


def in_text(marks: list[Mark]) -> list[Placed]:
    """Place marks whose source is the reading text itself."""
    return [Placed(mark.start, mark.end, 0, mark) for mark in marks]


def in_xml(marks: list[Mark], source: XmlSource) -> list[Placed]:
    bounds = np.array([(mark.start, mark.end) for mark in marks], np.int64).reshape(-1, 2)
    starts, ends, pieces = (column.tolist() for column in source.layout.read_between(*bounds.T))
    placed = list(map(Placed, starts, ends, pieces, marks))
    if any(mark.on_token for mark in marks):
        tokens = {token.tag_start: (start, token.end, 0) for start, token in source.tokens.items()}
        return [
            Placed(*tokens[p.mark.start], p.mark) if p.mark.on_token and p.mark.start in tokens else p for p in placed
        ]
    return placed


def unread(placed: list[Placed], xml: str, language: Language) -> list[Unread]:
    """The marks outside the reading text, which are written back where they were."""
    found = []
    for mark in (one.mark for one in placed if one.piece < 0 and one.mark.start < one.mark.end):
        if mark.what is Note.FOREIGN:
            found.append(Unread(Foreign(mark.start, mark.end, mark.value), mark.part))
        elif isinstance(mark.what, Status):
            original = unescape(without_markup(xml[mark.start : mark.end]))
            found.append(Unread(_decision(mark.start, mark.end, original, mark.what, mark, language), mark.part))
    return found


def apply_marks(document: Document, placed: list[Placed]) -> None:
    """Our marks take the place of any editor's decisions that they overlap."""
    notes: dict[Note, list[Placed]] = {note: [] for note in Note}
    decided: list[Placed] = []
    for one in placed:
        (notes[one.mark.what] if isinstance(one.mark.what, Note) else decided).append(one)

    decisions = list(_decisions(document, _assembled(decided)))
    reverted = {one.start for one in notes[Note.REVERTED]}
    standing = [decision for decision in document.in_order() if decision.start not in reverted]
    document.decisions = {decision.start: decision for decision in clear_of(standing, decisions) + decisions}
    document.foreign = [Foreign(start, end, mark.value) for start, end, _, mark in _assembled(notes[Note.FOREIGN])]
    document.comments = sorted(_comment(one, len(document.text)) for one in notes[Note.COMMENT])
    starts, ends = (one.start for one in notes[Note.REVIEWED_FROM]), (one.end for one in notes[Note.REVIEWED_TO])
    document.reviewed = merged(
        Span(start, end) for start, end in zip(sorted(starts), sorted(ends), strict=False) if start < end
    )


def _comment(placed: Placed, text_length: int) -> Comment:
    said = {name: unescape(value) for name, value in (placed.mark.comment or {}).items()}
    length = int(said["length"][:9]) if said.get("length", "").isdecimal() else 1
    start = min(placed.start, max(text_length - 1, 0))
    end = min(start + length, text_length)
    return Comment(start, end, said.get("text", ""), placed.mark.value == "query", said.get("by", ""))


def clear_of(candidates: list[Decision], others: list[Decision]) -> list[Decision]:
    """The candidates that overlap none of the others, which are in order."""
    if not candidates or not others:
        return candidates
    ends = np.array([other.end for other in others])
    following = ends.searchsorted([candidate.start for candidate in candidates], "right").tolist()
    return [
        candidate
        for candidate, index in zip(candidates, following, strict=True)
        if index == len(others) or others[index].start >= candidate.end
    ]


def _assembled(placed: list[Placed]) -> list[Placed]:
    """In reading order, with the parts of each word or passage made one."""
    whole: list[Placed] = []
    unfinished = False
    for one in sorted((one for one in placed if one.piece >= 0), key=lambda one: (one.start, one.piece)):
        if unfinished and one.mark.part in ("M", "F"):
            whole[-1] = whole[-1]._replace(end=one.end)
            if one.mark.what is Status.NORMALISED:
                whole[-1].mark.value += one.mark.value
        else:
            whole.append(one)
        unfinished = one.mark.part in ("I", "M")
    return [one for one in whole if one.start < one.end]


def _decisions(document: Document, placed: Iterable[Placed]) -> Iterator[Decision]:
    done = 0
    for start, end, _, mark in placed:
        if start < done or not isinstance(mark.what, Status):
            continue
        done = end
        original, status = document.text[start:end], mark.what
        if mark.style:
            # The style comes off again, unless a person has retyped the word since.
            decided, _, styled = mark.style.partition(STYLE_ARROW)
            if styled == mark.value and not decided:
                continue
            if styled == mark.value:
                mark.value, status = decided, Status.NOT_VARIANT if decided == original else status
            else:
                mark.auto, mark.kind, mark.confidence = False, None, None
        yield _decision(start, end, original, status, mark, document.language)


def _decision(start: int, end: int, original: str, status: Status, mark: Mark, language: Language) -> Decision:
    if status is Status.NORMALISED:
        modern, kind = mark.value, mark.kind or kind_of_change(original, mark.value, language)
    else:
        modern, kind = original, Kind.SPELLING
    return Decision(start, end, modern, status, mark.auto, mark.confidence, kind, mark.annotator, scope=mark.scope)
