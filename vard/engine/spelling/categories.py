"""What lists say of a word besides that it is one: that it is a name, a title or an abbreviation."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from vard.numerics.arrays import Mask
from vard.numerics.counts import HashedCounts
from vard.numerics.hashing import hashes, mixed

Flags = NDArray[np.uint8]


class Category(IntEnum):
    FORENAME = 1
    TITLE = 2  # it stands before a surname
    PLACE = 4  # well known, so that it has a standard form
    NAME = 8  # of a person or a place, and no common word
    CAPITALISED = 16  # wherever it stands, as months are too
    ABBREVIATION = 32

    def within(self, flags: Flags) -> Mask:
        return flags & np.uint8(self) > 0


@dataclass(frozen=True, eq=False)
class Categories:
    sums: HashedCounts  # of each word's categories

    @classmethod
    def build(cls, members: Mapping[Category, Collection[str]]) -> "Categories":
        sums: Counter[str] = Counter()
        for category, words in members.items():
            sums.update(dict.fromkeys(words, category.value))
        keys = (mixed(hashes(sorted(sums))) >> np.uint64(32)).astype(np.uint32)
        distinct, firsts = np.unique(keys, return_index=True)
        return cls(HashedCounts(distinct, np.array([sums[word] for word in sorted(sums)], np.float32)[firsts]))

    def of(self, words: Sequence[str]) -> Flags:
        return self.sums[mixed(hashes(words))].astype(np.uint8)
