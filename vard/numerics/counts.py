"""A compact table of numbers by hash."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vard.numerics.arrays import Floats, Hashes, Ints
from vard.numerics.compiling import compiled
from vard.numerics.packing import have_length, require

_BUCKET_BITS = 20


@dataclass(frozen=True, eq=False)
class HashedCounts:
    """HashedCounts by hash. Thirty-two bits are kept, so about one look-up in two thousand finds a stranger's count."""

    keys: NDArray[np.uint32]  # in order
    counts: Floats

    @classmethod
    def of(cls, keys: Hashes, least: int = 1) -> "HashedCounts":
        distinct, counts = np.unique((keys >> np.uint64(32)).astype(np.uint32), return_counts=True)
        return cls(distinct[counts >= least], counts[counts >= least].astype(np.float32))

    def check(self) -> None:
        require(have_length(len(self.keys), self.keys, self.counts) and (self.counts >= 0).all(), "a table of counts")

    def __add__(self, other: "HashedCounts") -> "HashedCounts":
        """Quick when the other is small."""
        places = self.keys.searchsorted(other.keys)
        known = np.append(self.keys, np.uint32(0))[places] == other.keys
        known &= places < len(self.keys)
        counts = self.counts.copy()
        counts[places[known]] += other.counts[known]
        new = places[~known]
        return HashedCounts(np.insert(self.keys, new, other.keys[~known]), np.insert(counts, new, other.counts[~known]))

    @cached_property
    def _buckets(self) -> Ints:
        sizes = np.bincount(self.keys >> np.uint32(32 - _BUCKET_BITS), minlength=1 << _BUCKET_BITS)
        return np.cumsum(np.append(0, sizes), dtype=np.int32)

    def __getitem__(self, keys: Hashes) -> Floats:
        found = np.zeros(len(keys), np.float32)
        _look_up(self.keys, self.counts, self._buckets, (keys >> np.uint64(32)).astype(np.uint32), found)
        return found


@compiled
def _look_up(
    keys: NDArray[np.uint32], counts: Floats, buckets: Ints, wanted: NDArray[np.uint32], found: Floats
) -> None:
    for index in range(len(wanted)):
        bucket = wanted[index] >> (32 - _BUCKET_BITS)
        for place in range(buckets[bucket], buckets[bucket + 1]):
            if keys[place] == wanted[index]:
                found[index] = counts[place]
