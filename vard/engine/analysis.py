"""What a ranker makes of a document."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vard.numerics.arrays import Floats, Indices, Mask, spread, starts_of
from vard.text.decisions import Kind
from vard.text.words import Words


class Candidate(NamedTuple):
    modern: str
    confidence: float  # 0 to 100
    kind: Kind | None  # None for the word as it stands


class Join(NamedTuple):
    """Words `first` to `last`, inclusive, may be one."""

    first: int
    last: int
    modern: str
    probability: float


class Traits(NamedTuple):
    """For each word, what it is under its best reading."""

    is_name: Mask  # of a person or a place
    takes_capital: Mask
    is_abbreviated: Mask


@dataclass(frozen=True, eq=False)
class Analysis:
    """Word `i` has `counts[i]` readings, best first, from row `firsts[i]`. Words that read alike share rows."""

    words: Words
    keys: list[str]  # the distinct folded words
    key_of: Indices  # for each word, its place in `keys`
    is_modern: Mask  # for each key, whether it is a modern word
    firsts: Indices
    counts: Indices
    spellings: list[str]
    readings: Indices  # for each row, its place in `spellings`
    probabilities: Floats  # for each row; F-scores under the fscore ranker
    priors: Floats  # for each row, the same without regard to the neighbours
    foreign: Mask  # for each word, whether it lies in a stretch that the engine takes for another language
    exempt: Mask  # for each word, whether it is never changed automatically
    joins: list[Join] = field(default_factory=list)
    misfit: str = ""  # if the text does not suit the profile, what to tell the user
    better_profile: str = ""  # and the name of a bundled one that it does suit
    traits: Traits | None = None  # None if the ranker has no lists of names

    @classmethod
    def empty(cls, words: Words) -> "Analysis":
        none, no, zero = np.zeros(0, np.int64), np.zeros(0, np.bool_), np.zeros(0, np.float32)
        return cls(words, [], none, no, none, none, [], none, zero, zero, no, no)

    def key(self, index: int) -> str:
        return self.keys[int(self.key_of[index])]

    def readings_of(self, index: int) -> list[tuple[str, float]]:
        rows = range(self.firsts[index], self.firsts[index] + self.counts[index])
        return [(self.spellings[self.readings[row]], float(self.probabilities[row])) for row in rows]

    @cached_property
    def favourites(self) -> list[tuple[str, float]]:
        """For each key, its likeliest reading without regard to the neighbours, and that reading's prior."""
        examples = np.zeros(len(self.keys), np.int64)
        examples[self.key_of] = np.arange(len(self.key_of))
        counts = self.counts[examples]
        rows = spread(self.firsts[examples], counts)
        best = rows[np.lexsort((-self.priors[rows], np.repeat(np.arange(len(counts)), counts)))][starts_of(counts)[:-1]]
        return list(
            zip(map(self.spellings.__getitem__, self.readings[best].tolist()), self.priors[best].tolist(), strict=True)
        )

    @cached_property
    def confidence(self) -> Floats:
        """For each word, the confidence in its best reading, from 0 to 100."""
        return self.probabilities[self.firsts] * np.float32(100)

    @cached_property
    def changes(self) -> Mask:
        """For each word, whether its best reading is another spelling."""
        places = {key: place for place, key in enumerate(self.keys)}
        as_key = np.array([places.get(spelling, -1) for spelling in self.spellings], np.int64)
        changes: Mask = as_key[self.readings[self.firsts]] != self.key_of
        return changes & ~self.exempt & ~self.foreign

    @cached_property
    def variant(self) -> Mask:
        """For each word, whether it is not a modern word and might need respelling."""
        return ~self.is_modern[self.key_of] & ~self.exempt & ~self.foreign
