"""Putting modern words into a file whose text lies in many places, each of which has to stay where it is."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from vard.formats.office.styled import Run
from vard.formats.xml.syntax import FORBIDDEN
from vard.numerics.arrays import Indices
from vard.text.document import Document

# The reading text has the same characters as the runs that are read, but for these, which StyledText adds or drops.
_INSIGNIFICANT = [ord(sign) for sign in " \n^{}"]
_UNREAD = "\0"
_STAYS = regex.compile(rf"[-‐‑¬⸗=\u00ad][ \t]*\n[ \t]*(?:[-¬⸗=](?=\p{{L}}))?|{_UNREAD}+")
_FORBIDDEN = regex.compile(FORBIDDEN)
_REST_OF_WORD = regex.compile(r"\S*")


class Respelling:
    """The text of some runs before and after a document's changes, with its broken words still broken."""

    def __init__(self, runs: Sequence[Run], document: Document) -> None:
        self.old = "".join(run.text for run in runs)
        read = "".join(text if style.is_read else _UNREAD * len(text) for text, style in runs)
        pieces: list[str] = []
        self._starts: list[int] = []  # of each change, in the old text
        self._places: list[list[int]] = []  # for each of its characters and its end, the place in the new text
        done = length = 0
        for start, end, modern in _placed(read, document):
            new, places = _in_place_of(read[start:end], self.old[start:end], modern)
            length += start - done
            self._starts.append(start)
            self._places.append([length + place for place in places])
            pieces += (self.old[done:start], new)
            done, length = end, length + len(new)
        self.new = "".join(pieces) + self.old[done:]

    def moved(self, offset: int) -> int:
        """Where a place in the old text is in the new."""
        number = bisect_right(self._starts, offset) - 1
        if number < 0:
            return offset
        places, within = self._places[number], offset - self._starts[number]
        return places[within] if within < len(places) else places[-1] + within - len(places) + 1

    def edge(self, offset: int) -> int:
        """As `moved`. A place between two words that were joined goes to their end, so that the first has both."""
        at, new = self.moved(offset), self.new
        was_between = any(map(str.isspace, self.old[max(offset - 1, 0) : offset + 1]))
        if was_between and at and not new[at - 1].isspace() and (rest := _REST_OF_WORD.match(new, at)):
            return rest.end()
        return at

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a line or a word now lies."""
        first, last = self.edge(start), self.edge(end)
        if first < last and self.new[first].isspace() and not self.old[start].isspace():
            first += 1
        return first, max(first, last)

    def text(self, start: int, end: int) -> str:
        """What a line or a word has become."""
        return self.new[slice(*self.span(start, end))]

    def parts(self, start: int, end: int, texts: Sequence[str]) -> Iterator[tuple[int, int] | None]:
        """Where each of a line's words, or a word's letters, lies in the old text. None for one that is not there."""
        for text in texts:
            at = self.old.find(text, start, end) if text else -1
            yield (at, start := at + len(text)) if at >= 0 else None


def _placed(read: str, document: Document) -> Iterator[tuple[int, int, str]]:
    """Each change, with its place among the runs."""
    changes, here, there = document.changes(), _significant(document.text), _significant(read)
    firsts = here.searchsorted([change.start for change in changes]).tolist()
    stops = here.searchsorted([change.end for change in changes]).tolist()
    for change, first, stop in zip(changes, firsts, stops, strict=True):
        if first < stop:
            yield int(there[first]), int(there[stop - 1]) + 1, _FORBIDDEN.sub("\ufffd", change.modern)


def _significant(text: str) -> Indices:
    codes = np.frombuffer(regex.sub(r"[^\S ]", " ", text).encode("utf-32-le", "surrogatepass"), np.uint32)
    return np.flatnonzero(~np.isin(codes, [*_INSIGNIFICANT, ord(_UNREAD)]))


def _in_place_of(read: str, old: str, modern: str) -> tuple[str, list[int]]:
    """A modern form around what must stay, a line's end or struck-out letters, and where each old character went."""
    if "\n" in read and len(read.split()) == len(modern.split()) and not _STAYS.search(read):
        spaces = iter(regex.findall(r"\s+", read))  # a phrase over two lines
        modern = regex.sub(r"\s+", lambda _: next(spaces, " "), modern)
    stays = [found.span() for found in _STAYS.finditer(read)]
    parts = _STAYS.split(read)
    new, places = "", []
    for part, share, stay in zip(parts, shared(parts, modern), [*stays, (0, 0)], strict=True):
        places += [len(new) + place for place in _alignment(part, share)[:-1]]
        new += share
        places += range(len(new), len(new) + stay[1] - stay[0])
        new += old[slice(*stay)]
    return new, [*places, len(new)]


def shared(parts: Sequence[str], modern: str) -> list[str]:
    """A modern form cut like the parts of a broken word. Each part keeps a letter, and no cut doubles a hyphen."""
    if len(parts) == 1:
        return [modern]
    places, shares, done = _alignment("".join(parts), modern), [], 0
    for number, end in enumerate(accumulate(map(len, parts[:-1])), 1):
        cut = max(min(places[end], len(modern) - len(parts) + number), done + 1)
        shares.append(modern[done:cut].removesuffix("-"))
        done = cut + modern.startswith("-", cut)
    return [*shares, modern[done:]]


def _alignment(old: str, new: str) -> list[int]:
    """For each old character, and for the end, its place in the new."""
    places = [0] * len(old) + [len(new)]
    for _, start, end, first, last in Levenshtein.opcodes(old, new).as_list():
        places[start:end] = (min(first + step, last) for step in range(end - start))
    if old:
        places[0] = 0
    return places
