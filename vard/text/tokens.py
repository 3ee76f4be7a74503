"""Everything in a text that is not white space: its words, and the numbers and signs between them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from vard.numerics.arrays import Indices
from vard.text.decisions import Decision
from vard.text.regions import Span
from vard.text.words import Words

_BETWEEN_WORDS = regex.compile(r"\d+(?:[.,/]\d+)*|\.{2,}|-{2,}|[\p{L}\p{M}]+|[^\s\0]")


class TokenKind(IntEnum):
    WORD = 0
    NUMBER = 1
    PUNCTUATION = 2
    SYMBOL = 3  # such as & and £, which may stand for a word


class ModernToken(NamedTuple):
    """A token of the normalised text. The parts of a split share the offsets of the word that was split."""

    start: int
    end: int
    modern: str
    kind: TokenKind


@dataclass(frozen=True, eq=False)
class Tokens:
    """Token `i` is `text[starts[i]:ends[i]]`. The engine ranks the words among them, which `Words` holds by type."""

    starts: Indices
    ends: Indices
    kinds: NDArray[np.uint8]

    @classmethod
    def of(cls, text: str, words: Words, skipped: Iterable[Span] = ()) -> "Tokens":
        """Nothing in a `skipped` stretch is a token."""
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()
        edges = np.zeros(len(codes) + 1, np.int8)
        edges[words.starts] += 1
        edges[words.ends] -= 1
        codes[np.cumsum(edges[:-1], dtype=np.int8) > 0] = 0
        for start, end in skipped:
            codes[start:end] = 0
        found = list(_BETWEEN_WORDS.finditer(codes.tobytes().decode("utf-32-le", "surrogatepass")))
        bounds = np.fromiter(chain.from_iterable(map(regex.Match.span, found)), np.int64)
        kinds = {form: kind_of_token(form) for form in {match[0] for match in found}}
        others = np.array([kinds[match[0]] for match in found], np.uint8)
        starts, ends = np.append(words.starts, bounds[::2]), np.append(words.ends, bounds[1::2])
        order = np.argsort(starts, kind="stable")
        return cls(starts[order], ends[order], np.append(np.zeros(len(words), np.uint8), others)[order])

    def __len__(self) -> int:
        return len(self.starts)

    def forms(self, text: str) -> list[str]:
        return [text[start:end] for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]

    def modern(self, text: str, changes: Sequence[Decision]) -> Iterator[ModernToken]:
        """With the changes, which are in order, applied. One that covers only part of a token takes in the rest."""
        kinds = list(TokenKind)
        rows = list(zip(self.starts.tolist(), self.ends.tolist(), self.kinds.tolist(), strict=True))
        at = 0
        for start, end, modern in self.respelt(text, changes):
            while at < len(rows) and rows[at][0] < end:
                first, last, kind = rows[at]
                if last <= start:
                    yield ModernToken(first, last, text[first:last], kinds[kind])
                at += 1
            yield from (ModernToken(start, end, part, kind_of_token(part)) for part in modern.split())
        yield from (ModernToken(first, last, text[first:last], kinds[kind]) for first, last, kind in rows[at:])

    def respelt(self, text: str, changes: Sequence[Decision]) -> Iterator[tuple[int, int, str]]:
        """Each stretch of whole tokens that holds changes, with its modern form."""
        start = end = done = 0
        modern = ""
        for change in changes:
            touched = self.overlapping(change.start, change.end)
            if change.start >= end:
                if end:
                    yield start, end, modern + text[done:end]
                start = done = min(change.start, int(self.starts[touched[0]])) if touched else change.start
                modern = ""
            modern, done = modern + text[done : change.start] + change.modern, change.end
            end = max(change.end, int(self.ends[touched[-1]])) if touched else change.end
        if end:
            yield start, end, modern + text[done:end]

    def overlapping(self, start: int, end: int) -> range:
        """The indices of the tokens that share a character with a stretch of text."""
        return range(int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end, "left")))


def kind_of_token(form: str) -> TokenKind:
    if any(map(str.isalpha, form)):
        return TokenKind.WORD
    if form[0].isdigit():
        return TokenKind.NUMBER
    return TokenKind.PUNCTUATION if regex.match(r"(?![&⁊%#@§¶])\p{P}", form) else TokenKind.SYMBOL


def is_sign(form: str) -> bool:
    return len(form) == 1 and kind_of_token(form) is TokenKind.SYMBOL
