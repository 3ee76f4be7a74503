"""The words and pairs that a model was fitted on."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from vard.engine.analysis import Floats
from vard.engine.context.arrays import Ints, starts_of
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
        for part in parts_of(unicodedata.normalize("NFD", word)):
            parts[part] += weight
    nodes = sorted(sorted({part[:end] for part in parts for end in range(len(part) + 1)} | {""}), key=len)
    numbers = {prefix: number for number, prefix in enumerate(nodes)}
    parents = np.array([numbers[prefix[:-1]] for prefix in nodes[1:]], np.int64)
    weight_of = np.array([parts.get(prefix, 0) for prefix in nodes])
    costs = np.round(2 * np.log(weight_of.sum().clip(1) / weight_of.clip(1e-3))) / 2
    best, depth = costs.copy(), np.array(list(map(len, nodes)))
    for level in range(int(depth.max()), 0, -1):
        below = np.flatnonzero(depth == level)
        np.minimum.at(best, parents[below - 1], best[below])
    return Trie(
        (1 + starts_of(np.bincount(parents, minlength=len(nodes)))).astype(np.int32),
        np.array([ord(prefix[-1:] or "\0") for prefix in nodes], np.int32),
        np.where(weight_of > 0, costs, -1).astype(np.float32),
        best.astype(np.float32),
    )


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Modern words. The first is empty, and stands for every unknown word."""

    words: list[str]
    counts: Floats  # in running text
    listed: Floats  # the word list's weight, or 0

    @classmethod
    def build(cls, counts: Mapping[str, float], listed: Mapping[str, float]) -> "Vocabulary":
        words = sorted({"", *counts, *listed})
        tables = (
            np.array([table.get(word, 0) * bool(word) for word in words], np.float32) for table in (counts, listed)
        )
        return cls(words, *tables)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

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

    def uses(self, original: str) -> dict[str, float]:
        if (number := self._numbers.get(original)) is None:
            return {}
        rows = range(self.firsts[number], self.firsts[number + 1])
        return {self.moderns[row] or original: float(self.counts[row]) for row in rows if self.counts[row]}

    def table(self) -> dict[tuple[str, str], float]:
        originals = np.repeat(np.array(self.originals, object), np.diff(self.firsts))
        rows = zip(originals, self.moderns, self.counts.tolist(), strict=True)
        return {(original, modern or original): count for original, modern, count in rows}
