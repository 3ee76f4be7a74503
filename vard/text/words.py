"""The words of a text, held as arrays so that the engine works once per type."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
import regex
from numpy.typing import NDArray

from vard.numerics.arrays import Indices, Mask


def numbered(items: Sequence[str]) -> tuple[list[str], Indices]:
    """The distinct items in the order in which they first appear, and the number of each item among them."""
    numbers = {item: number for number, item in enumerate(dict.fromkeys(items))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, items), np.int64, len(items))


class Separator(IntEnum):
    """What lies between two words. Only a SPACE or a LINE can be joined across."""

    SPACE = 0
    LINE = 1
    BOUNDARY = 2  # a space that markup says is the end of a word
    COMMA = 3
    COLON = 4
    STOP = 5
    QUESTION = 6
    AMPERSAND = 7
    NUMBER = 8
    PARAGRAPH = 9


_SEPARATOR_SIGNS = [
    (Separator.STOP, regex.compile(r"\A\.")),
    (Separator.QUESTION, regex.compile(r"[?!]")),
    (Separator.AMPERSAND, regex.compile(r"&")),
    (Separator.NUMBER, regex.compile(r"\d")),
    (Separator.STOP, regex.compile(r"\.")),
    (Separator.COLON, regex.compile(r"[:;]")),
    (Separator.PARAGRAPH, regex.compile(r"(?>\r\n?|\n)[^\r\n]*+[\r\n]")),
    (Separator.COMMA, regex.compile(r"""[^\s\0"“”'‘’]""")),
    (Separator.BOUNDARY, regex.compile(r"[\S\t\f]|\A\Z")),
    (Separator.LINE, regex.compile(r"[\r\n]")),
]
_LONGEST_SEPARATOR_READ = 200


@lru_cache(maxsize=10_000)
def _classify(between: str) -> int:
    """The Separator, plus 128 if a line ends in it."""
    separator = next((separator for separator, sign in _SEPARATOR_SIGNS if sign.search(between)), Separator.SPACE)
    return separator + 128 * ("\n" in between or "\r" in between)


@dataclass(frozen=True, eq=False)
class Words:
    """Word `i` is `text[starts[i]:ends[i]]`, and reads as `forms[types[i]]`."""

    starts: Indices
    ends: Indices
    types: Indices
    forms: list[str]  # each distinct word as written, with letters that markup raises shown as y^e
    separators: NDArray[np.uint8]  # the Separator before each word, and one after the last
    opens_line: Mask
    protected: Mask  # never changed automatically: fragments, over-long words and the like

    @classmethod
    def build(cls, starts: Indices, ends: Indices, forms: Sequence[str], between: Sequence[str]) -> "Words":
        """From each word's form, and the text before each word and after the last."""
        distinct, types = numbered(forms)
        classes = {text: _classify(text[:_LONGEST_SEPARATOR_READ]) for text in set(between)}
        separators = np.fromiter(map(classes.__getitem__, between), np.uint8, len(between))
        separators[0] = Separator.PARAGRAPH + 128
        opens_line, separators = np.divmod(separators, np.uint8(128))
        return cls(starts, ends, types, distinct, separators, opens_line[:-1] > 0, np.zeros(len(forms), np.bool_))

    def __len__(self) -> int:
        return len(self.starts)

    def form(self, index: int) -> str:
        return self.forms[int(self.types[index])]

    def overlapping(self, start: int, end: int) -> range:
        """The indices of the words that share a character with a stretch of text."""
        return range(int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end, "left")))

    def touching(self, spans: Iterable[Sequence[object]]) -> Mask:
        """For each word, whether it shares a character with any span, region or decision."""
        return _touched(self.starts, self.ends, spans)


def touching(stretches: Iterable[Sequence[object]], spans: Iterable[Sequence[object]]) -> Mask:
    """For each of some stretches, which are in order and apart, whether it shares a character with any span."""
    starts, ends = _bounds(stretches)
    return _touched(starts, ends, spans)


def _bounds(spans: Iterable[Sequence[object]]) -> Indices:
    return np.array([span[:2] for span in spans], np.int64).reshape(-1, 2).T


def _touched(starts: Indices, ends: Indices, spans: Iterable[Sequence[object]]) -> Mask:
    firsts, lasts = _bounds(spans)
    opened = np.bincount(ends.searchsorted(firsts, "right"), minlength=len(starts) + 1)
    closed = np.bincount(starts.searchsorted(lasts, "left"), minlength=len(starts) + 1)
    return np.cumsum(opened - closed)[:-1] > 0
