"""Strings as rows of code points, and as 64-bit polynomial hashes."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from vard.numerics.arrays import Hashes, Indices, Ints
from vard.numerics.compiling import compiled

LONGEST = 64  # letters that the models see of a word
_POWERS = np.cumprod(np.array([1] + [0x9E3779B97F4A7C15] * LONGEST, np.uint64))


def code_points(words: Sequence[str]) -> Ints:
    """A row for each word, padded with at least one zero."""
    width = min(max(map(len, words), default=0), LONGEST - 1) + 1
    codes = np.array(words, f"U{width}").view(np.int32).reshape(len(words), width)
    codes[:, -1] = 0
    return codes


@compiled
def length_of(codes: Ints, row: int) -> int:
    length = 0
    while codes[row, length]:
        length += 1
    return length


def hashes(words: Sequence[str]) -> Hashes:
    codes = code_points(words)
    return cast(Hashes, codes.astype(np.uint64) @ _POWERS[: codes.shape[1]])


def concatenated(first: Hashes, first_length: Indices, second: Hashes) -> Hashes:
    """The hash of two words written as one."""
    return first + _POWERS[np.minimum(first_length, LONGEST)] * second


def mixed(*parts: Hashes | int) -> Hashes:
    """One well-spread hash of several in order."""
    result = np.zeros(1, np.uint64)
    for part in parts:
        result = (result ^ (result >> np.uint64(29)) ^ np.asarray(part, np.uint64)) * np.uint64(0xBF58476D1CE4E5B9)
    return result


def slots(keys: Hashes, size: int) -> Ints:
    """Mixed hashes as rows of a table whose size is a power of two."""
    return (keys >> np.uint64(65 - size.bit_length())).astype(np.int32)
