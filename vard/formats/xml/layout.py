"""Where each character of a reading text lies in the XML that it came from."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vard.numerics.arrays import Indices, Mask

# The sorts of piece. They are plain numbers because readers make millions of them.
LITERAL = 0  # the same characters on both sides
ENCODED = 1  # a reference, or white space that reads as one character or none
ELEMENT = 2  # a whole element that reads as characters, such as a gap
ADDED = 3  # a space or line end that only the reading text has


class Slice(NamedTuple):
    """Reading text whose source is one element, or characters with no markup among them."""

    start: int
    end: int
    source_start: int
    source_end: int
    is_element: bool


class Layout:
    """A reading text as a row of pieces, each of which points into the source."""

    def __init__(self, source: str, texts: Sequence[str], pieces: Indices) -> None:
        """`pieces` has a row for each of `texts`, in reading order: source start, source end and sort."""
        self.source = source
        self.text = "".join(texts)
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        self.ends = np.cumsum(lengths)
        self.starts = self.ends - lengths
        self._table = np.column_stack([self.starts, self.ends, pieces])
        self._source_starts, self._source_ends, self._sorts = pieces.T

    def locate(self, starts: Indices, ends: Indices) -> tuple[Indices, Indices, Mask]:
        """For many stretches at once: where each starts and ends in the source, and whether it is free of markup."""
        first, last = self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends, "left") - 1
        lead = np.where(self._sorts[first] == LITERAL, starts - self.starts[first], 0)
        trail = np.where(self._sorts[last] == LITERAL, self.ends[last] - ends, 0)
        unbroken = (self._runs[first] == self._runs[last]) & (self._sorts[first] <= ENCODED)
        return self._source_starts[first] + lead, self._source_ends[last] - trail, unbroken

    def slices(self, start: int, end: int) -> list[Slice]:
        """The source of a stretch, in reading order. A piece that is not literal is taken whole."""
        first, stop = self.ends.searchsorted(start, "right"), self.starts.searchsorted(end, "left")
        found: list[Slice] = []
        for begin, finish, source_start, source_end, sort in self._table[first:stop].tolist():
            if sort == ADDED:
                continue
            if sort == LITERAL:
                lead, trail = max(start - begin, 0), max(finish - end, 0)
                begin, finish = begin + lead, finish - trail
                source_start, source_end = source_start + lead, source_end - trail
            if found and sort != ELEMENT and not found[-1].is_element and found[-1].source_end == source_start:
                found[-1] = Slice(found[-1].start, finish, found[-1].source_start, source_end, False)
            else:
                found.append(Slice(begin, finish, source_start, source_end, sort == ELEMENT))
        return found

    def read_between(self, source_starts: Indices, source_ends: Indices) -> tuple[Indices, Indices, Indices]:
        """For many stretches of source: where each starts and ends in the reading text, and its first piece.

        The piece is -1 where nothing in the stretch is read. An empty stretch gives the start of what
        follows it and the end of what precedes it.
        """
        order = self._source_order
        if not len(order):
            nowhere = np.zeros_like(source_starts)
            return nowhere, nowhere, nowhere - 1
        after = self._source_ends[order].searchsorted(source_starts, "right")
        before = self._source_starts[order].searchsorted(source_ends, "left") - 1
        first, last = order[after.clip(max=len(order) - 1)], order[before.clip(min=0)]
        lead = np.where(self._sorts[first] == LITERAL, source_starts - self._source_starts[first], 0).clip(min=0)
        trail = np.where(self._sorts[last] == LITERAL, self._source_ends[last] - source_ends, 0).clip(min=0)
        starts = np.where(after < len(order), self.starts[first] + lead, len(self.text))
        ends = np.where(before >= 0, self.ends[last] - trail, 0)
        return starts, ends, np.where(after <= before, first, -1)

    @cached_property
    def _runs(self) -> Indices:
        """The same number for neighbouring pieces with no markup between them."""
        is_text = self._sorts <= ENCODED
        joined = is_text[1:] & is_text[:-1] & (self._source_starts[1:] == self._source_ends[:-1])
        return np.append(0, np.cumsum(~joined))

    @cached_property
    def _source_order(self) -> Indices:
        real = np.flatnonzero(self._sorts != ADDED)
        return real[np.argsort(self._source_starts[real], kind="stable")]
