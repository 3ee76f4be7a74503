"""What a spelling stands for in this kind of writing.

One scribe's *hem* is *them* and another's *him*. A classifier reads the original spellings around a word, near and far,
and so recognises passages like those in which it met each reading.
"""

from collections.abc import Sequence

import numpy as np

from vard.numerics.arrays import Hashes, Indices, Ints
from vard.numerics.hashing import hashes, mixed, slots

ROWS = 1 << 16
_NEAR = (-2, -1, 1, 2)
_FAR = np.array([side * distance for side in (-1, 1) for distance in range(3, 75, 3)])
_KEPT, _CHANGED = 1, 2


def features(keys: Hashes, key_of: Indices, places: Indices) -> Ints:
    """For some places in a text, given the hash of each of its word types."""

    def rows(view: int, offsets: Indices) -> Ints:
        return slots(mixed(view, keys, 0), ROWS)[key_of.take(places[:, None] + offsets, mode="wrap")]

    return np.hstack([*(rows(10 + at, np.array([at])) for at in _NEAR), rows(1, _FAR)])


def options(keys: Hashes, spellings: Sequence[str]) -> Ints:
    """For pairs of an original and a reading."""
    readings = hashes(spellings)
    return np.column_stack(
        [slots(mixed(keys, readings, 0), ROWS), np.where(keys == readings, _KEPT, _CHANGED).astype(np.int32)]
    )
