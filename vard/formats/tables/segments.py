"""A reading text that is made of cells or tokens, each of which has its own modern form."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from vard.formats.plain.running_text import running_text
from vard.formats.plain.text import plain_document
from vard.formats.settings import MarkupSettings
from vard.formats.xml.editing import shared_out
from vard.formats.xml.layout import Slice
from vard.numerics.arrays import Indices
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.tokeniser import WordSettings
from vard.text.words import Separator, numbered

_UNCLOSED = re.compile(r"(?<!\w)\[(?=[^\[\]]*+\Z)")
_UNOPENED = re.compile(r"\A([^\[\]]*+)\](?!\w)")


class Segments(NamedTuple):
    """Segment `i` is `text[starts[i]:ends[i]]`."""

    text: str
    starts: Indices
    ends: Indices

    @classmethod
    def joined(cls, texts: Sequence[str], gaps: Sequence[str]) -> "Segments":
        """Each text is followed by its gap."""
        lengths, spaces = (np.fromiter(map(len, one), np.int64, len(one)) for one in (texts, gaps))
        ends = np.cumsum(lengths + spaces) - spaces
        return cls("".join(map(str.__add__, texts, gaps)), ends - lengths, ends)

    @classmethod
    def of_paragraphs(cls, texts: Sequence[str]) -> "Segments":
        last = next((number for number in reversed(range(len(texts))) if texts[number]), 0)
        return cls.joined(texts, ["\n\n" if text and number < last else "" for number, text in enumerate(texts)])

    @classmethod
    def of_tokens(cls, tokens: Sequence[str]) -> "Segments":
        """An empty token ends a sentence."""
        return cls(*running_text(*numbered(tokens), "\n\n"))

    def divided(self, decisions: Sequence[Decision]) -> list[list[Decision]]:
        """Each segment's own decisions, with offsets in it. They are in order, and none lies across two."""
        found: list[list[Decision]] = [[] for _ in self.starts]
        numbers = self.ends.searchsorted([decision.start for decision in decisions], "right")
        for one, number, start in zip(decisions, numbers.tolist(), self.starts[numbers].tolist(), strict=True):
            found[number].append(Decision(one.start - start, one.end - start, *one[2:]))
        return found

    def respelt(self, changes: Sequence[Decision]) -> dict[int, str]:
        """The modern form of each segment that the changes touch. A change to several is shared among them."""
        firsts = self.ends.searchsorted([change.start for change in changes], "right").tolist()
        stops = self.starts.searchsorted([change.end for change in changes], "left").tolist()
        text, starts, ends = self.text, self.starts.tolist(), self.ends.tolist()
        pieces: dict[int, list[str]] = {}
        done: dict[int, int] = {}

        def put(number: int, start: int, end: int, modern: str) -> None:
            pieces.setdefault(number, []).extend((text[done.get(number, starts[number]) : start], modern))
            done[number] = end

        for change, first, stop in zip(changes, firsts, stops, strict=True):
            if stop == first + 1:
                put(first, change.start, change.end, change.modern)
                continue
            numbers = [number for number in range(first, stop) if starts[number] < ends[number]]
            parts = [Slice(max(starts[n], change.start), min(ends[n], change.end), 0, 0, False) for n in numbers]
            for number, (part, share, _) in zip(numbers, shared_out(change, text, parts), strict=False):
                put(number, part.start, part.end, share.strip())
        return {number: "".join(own) + text[done[number] : ends[number]] for number, own in pieces.items()}


@dataclass(frozen=True, eq=False)
class SegmentSource:
    """Tagged outputs hold only the reading text, so that is what they are compared with."""

    segments: Segments
    editorial: dict[int, Decision] = field(default_factory=dict, kw_only=True)
    has_markup = True

    @property
    def text(self) -> str:
        return self.segments.text

    def canonical(self) -> str:
        return self.text


def paragraphs_document(texts: Sequence[str], read: Callable[[str], Document]) -> tuple[Document, Segments]:
    """Each text is a paragraph. A bracket that one leaves open cannot make an editor's comment of the next."""
    segments = Segments.of_paragraphs(texts)
    closed, is_open = list(texts), False
    for number, text in enumerate(texts):
        if is_open and "]" in text:
            text, is_open = _UNOPENED.sub(r"\1)", text), False
        if "[" in text:
            text, is_open = _UNCLOSED.sub("(", text), text.rfind("[") > text.rfind("]")
        closed[number] = text
    return replace(
        read(segments.text if closed == texts else Segments.of_paragraphs(closed).text), text=segments.text
    ), segments


def tokens_document(segments: Segments, words: WordSettings, markup: MarkupSettings) -> Document:
    """Someone else has cut the text into tokens, so no two of them are joined."""
    document = plain_document(segments.text, words, markup)
    np.maximum(document.words.separators, np.uint8(Separator.BOUNDARY), out=document.words.separators)
    return document
