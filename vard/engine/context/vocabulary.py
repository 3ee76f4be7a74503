"""The words and pairs that a model was fitted on."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from vard.engine.analysis import Floats
from vard.engine.context.arrays import LONGEST, Ints, Strings, code_points, starts_of
from vard.text.words import Indices

BREAKS = " -'"  # between the parts of a compound, a phrase or a possessive
parts_of = regex.compile(f"[^{regex.escape(BREAKS)}]+").findall


class Trie(NamedTuple):
    """The vocabulary in arrays, for compiled search. Nodes are numbered level by level from the root, 0."""

    first_children: Ints
    letters: Ints
    word_costs: Floats  # negative where no word ends
    best_costs: Floats  # of the commonest word below


def build_trie(weights: Mapping[str, float]) -> Trie:
    parts: dict[str, float] = defaultdict(float)
    for word, weight in weights.items():
        letters = unicodedata.normalize("NFD", word)[: LONGEST - 1]
        for part in [letters] if letters.isalpha() else parts_of(letters):
            parts[part] += weight
    words = sorted(parts)
    weight_of = np.array([parts[word] for word in words], np.float64)
    costs = (np.round(2 * np.log(weight_of.sum() / weight_of)) / 2).astype(np.float32)

    # In the sorted list, a word makes a node at each letter from the first that differs from the word above.
    codes = code_points(words).T
    inside = codes != 0
    fresh = np.logical_or.accumulate(np.diff(codes, axis=1, prepend=0) != 0, axis=0) & inside
    nodes = np.cumsum(fresh, dtype=np.int32).reshape(codes.shape)
    parents = np.vstack([np.zeros((1, len(words)), np.int32), nodes[:-1]])[fresh]
    word_costs, best_costs = np.full(len(parents) + 1, -1, np.float32), np.full(len(parents) + 1, 99, np.float32)
    word_costs[nodes[inside.sum(axis=0) - 1, np.arange(len(words))]] = costs
    np.minimum.at(best_costs, nodes[inside], np.broadcast_to(costs, codes.shape)[inside])
    best_costs[0] = costs.min(initial=99)
    first_children = 1 + starts_of(np.bincount(parents, minlength=len(parents) + 1))
    return Trie(first_children.astype(np.int32), np.append(np.int32(0), codes[fresh]), word_costs, best_costs)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Modern words. The first is empty, and stands for every unknown word."""

    words: list[str]
    counts: Floats  # in running text
    listed: Floats  # the word list's weight, or 0
    classes: NDArray[np.uint8]  # a coarse and a fine one, or 0

    @classmethod
    def build(cls, counts: Mapping[str, float], listed: Mapping[str, float]) -> "Vocabulary":
        words = sorted({"", *counts, *listed})
        used, weights = (
            np.array([table.get(word, 0) * bool(word) for word in words], np.float32) for table in (counts, listed)
        )
        return cls(words, used, weights, np.zeros((len(words), 2), np.uint8))

    def extended(self, counts: Mapping[str, float], listed: Mapping[str, float]) -> "Vocabulary":
        """With more text and another list. The words that it has keep their numbers."""
        words = self.words + sorted({*counts, *listed} - self.numbers.keys())
        earlier = self.find(words)
        more, also_listed = (
            np.array([0] + [table.get(word, 0) for word in words[1:]], np.float32) for table in (counts, listed)
        )
        weights = np.maximum(self.listed[earlier], also_listed.clip(0, self.listed.max()))
        return Vocabulary(words, self.counts[earlier] + more, weights, self.classes[earlier])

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
        number = self.numbers.get
        return np.array([number(word, 0) for word in words], np.int64)

    def frequency(self, word: str) -> float:
        number = self.numbers.get(word, 0)
        return float(self.counts[number] + self.listed[number])

    def accepts(self, word: str) -> bool:
        """Whether the word is modern, counting possessives and hyphenated compounds of modern words."""
        return self._accepted[self.numbers.get(word, 0)] or all(
            self._accepted[self.numbers.get(part, 0)] for part in word.removesuffix("'s").removesuffix("'").split("-")
        )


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

    def table(self) -> dict[tuple[str, str], float]:
        originals = np.repeat(self.original_array, np.diff(self.firsts))
        rows = zip(originals, self.moderns, self.counts.tolist(), strict=True)
        return {(original, modern or original): count for original, modern, count in rows}
