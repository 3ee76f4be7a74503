"""The words and pairs that a model was fitted on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from vard.numerics.arrays import Floats, Indices, Ints, Strings, starts_of
from vard.numerics.packing import have_length, require
from vard.text.language import Language
from vard.text.words import numbered


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Modern words. The first is empty, and stands for every unknown word."""

    words: list[str]
    counts: Floats  # in running text
    listed: Floats  # the word list's weight, or 0
    classes: NDArray[np.uint8]  # a coarse and a fine one, or 0
    language: Language

    @classmethod
    def build(cls, counts: Mapping[str, float], listed: Mapping[str, float], language: Language) -> "Vocabulary":
        words = sorted({"", *counts, *listed})
        used, weights = (
            np.array([table.get(word, 0) * bool(word) for word in words], np.float32) for table in (counts, listed)
        )
        return cls(words, used, weights, np.zeros((len(words), 2), np.uint8), language)

    def check(self) -> None:
        size = len(self.words)
        require(self.words[:1] == [""] and have_length(size, self.counts, self.listed), "the vocabulary")
        require(self.classes.shape == (size, 2) and min(self.counts.min(), self.listed.min()) >= 0, "its counts")

    def extended(self, counts: Mapping[str, float], listed: Mapping[str, float]) -> "Vocabulary":
        """With more text and another list. The words that it has keep their numbers."""
        words = self.words + sorted({*counts, *listed} - self.numbers.keys())
        earlier = self.find(words)
        more, also_listed = (
            np.array([0] + [table.get(word, 0) for word in words[1:]], np.float32) for table in (counts, listed)
        )
        weights = np.maximum(self.listed[earlier], also_listed.clip(0, self.listed.max()))
        return Vocabulary(words, self.counts[earlier] + more, weights, self.classes[earlier], self.language)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def word_array(self) -> Strings:
        return np.array(self.words, object)

    @cached_property
    def total(self) -> float:
        return float(self.counts.sum(dtype=np.float64)) + 1

    @cached_property
    def _accepted(self) -> list[bool]:
        # Editions keep some old spellings, so where there is a word list an unlisted word must be well attested.
        accepted: list[bool] = ((self.listed > 0) | (self.counts >= max(1, self.total / 200_000))).tolist()
        return accepted

    def find(self, words: Sequence[str]) -> Indices:
        return np.fromiter(map(self.numbers.get, words, repeat(0)), np.int64, len(words))

    def frequency(self, word: str) -> float:
        number = self.numbers.get(word, 0)
        return float(self.counts[number] + self.listed[number])

    def accepts(self, word: str) -> bool:
        """Whether the word is modern, counting possessives and hyphenated compounds of modern words."""
        return self._is_accepted(word) or self.language.is_made_of(word, self._is_accepted)

    def _is_accepted(self, word: str) -> bool:
        return self._accepted[self.numbers.get(word, 0)]


@dataclass(frozen=True, eq=False)
class Pairs:
    """Each original's modern forms with their counts, commonest first. A count of 0 marks a simulated pair."""

    originals: list[str]
    firsts: Ints
    moderns: list[str]  # empty where the original stands
    counts: Floats

    @classmethod
    def build(cls, counts: Mapping[tuple[str, str], float]) -> "Pairs":
        rows = sorted(counts, key=lambda pair: (pair[0], -counts[pair], pair[1]))
        sizes = Counter(original for original, _ in rows)
        return cls(
            list(sizes),
            starts_of(np.array(list(sizes.values()), np.int64)).astype(np.int32),
            [modern * (modern != original) for original, modern in rows],
            np.array([counts[pair] for pair in rows], np.float32),
        )

    def check(self) -> None:
        rows, firsts = len(self.moderns), self.firsts
        require(have_length(rows, self.counts) and (self.counts >= 0).all(), "the pairs' counts")
        require(have_length(len(self.originals) + 1, firsts) and (np.diff(firsts) > 0).all(), "the pairs")
        require(firsts[0] == 0 and firsts[-1] == rows, "the pairs")

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self.originals, range(len(self.originals)), strict=True))

    @cached_property
    def total(self) -> float:
        return float(self.counts.sum(dtype=np.float64))

    @cached_property
    def original_array(self) -> Strings:
        return np.array(self.originals, object)

    def uses(self, original: str) -> dict[str, float]:
        if (number := self._numbers.get(original)) is None:
            return {}
        rows = range(self.firsts[number], self.firsts[number + 1])
        return {self.moderns[row] or original: float(self.counts[row]) for row in rows if self.counts[row]}

    @cached_property
    def _stability(self) -> Floats:
        kept = self.counts * np.array([not modern for modern in self.moderns], np.bool_)
        totals = np.add.reduceat(np.vstack([kept, self.counts]), self.firsts[:-1], axis=1) + 1
        return np.append(np.log(totals[0] / totals[1]), np.float32(0))

    def stability(self, words: Sequence[str]) -> Floats:
        """The log of how often each word, when it stood in an original, was left as it was."""
        number = self._numbers.get
        return self._stability[np.array([number(word, -1) for word in words], np.int64)]

    @cached_property
    def modern_totals(self) -> dict[str, float]:
        """How often each modern form was given, whatever its old spelling."""
        originals = np.repeat(self.original_array, np.diff(self.firsts)).tolist()
        moderns, numbers = numbered([new or old for old, new in zip(originals, self.moderns, strict=True)])
        return dict(zip(moderns, np.bincount(numbers, self.counts, len(moderns)).tolist(), strict=True))

    def table(self) -> dict[tuple[str, str], float]:
        originals = np.repeat(self.original_array, np.diff(self.firsts))
        rows = zip(originals, self.moderns, self.counts.tolist(), strict=True)
        return {(original, modern or original): count for original, modern, count in rows}
