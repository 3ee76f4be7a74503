"""Array types, string hashes and the compiler's settings, shared by the context ranker's parts."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from vard.engine.analysis import Floats
from vard.text.words import Indices, Mask

Hashes = NDArray[np.uint64]
Ints = NDArray[np.int32]
Strings = NDArray[np.object_]
Function = TypeVar("Function", bound=Callable[..., object])

LONGEST = 64  # letters that the models see of a word
_POWERS = np.cumprod(np.array([1] + [0x9E3779B97F4A7C15] * LONGEST, np.uint64))
# Compile on first use and cache on disk. Other threads run meanwhile, so the window stays alive.
_COMPILER: dict[str, Any] = {"cache": True, "nogil": True, "fastmath": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """The function cannot make arrays, since `_nrt` turns off their reference counts, which cost more than the work."""
    options: dict[str, Any] = _COMPILER | {"_nrt": False}
    return cast(Function, numba.njit(**options)(function))


def compiled_making_arrays(function: Function) -> Function:
    return cast(Function, numba.njit(**_COMPILER)(function))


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


def starts_of(counts: Indices) -> Indices:
    """Where each of a series of runs begins, and where the last ends."""
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(counts, dtype=np.int64)])


def per_run(reduction: np.ufunc, values: Floats, sizes: Indices) -> Floats:
    """For each value, the sum, least or greatest of the run that it is in."""
    return np.repeat(reduction.reduceat(values, starts_of(sizes)[:-1]), sizes) if len(sizes) else values


def nearby(marked: Mask, reach: int) -> tuple[Indices, Indices]:
    """For each place, how many within `reach` of it are marked, and how many there are."""
    at, seen = np.arange(len(marked)), starts_of(marked.astype(np.int64))
    low, high = (at - reach).clip(0), (at + reach + 1).clip(0, len(marked))
    return seen[high] - seen[low], high - low


def columns(*features: object) -> Floats:
    """Arrays and matrices side by side, with plain numbers repeated down the rows."""
    parts = [np.asarray(feature) for feature in features]
    widths = [part.shape[1] if part.ndim == 2 else 1 for part in parts]
    table = np.empty((max(len(part) for part in parts if part.ndim), sum(widths)), np.float32)
    at = 0
    for part, width in zip(parts, widths, strict=True):
        table[:, at : at + width] = part if part.ndim == 2 else part[..., None]
        at += width
    return table
