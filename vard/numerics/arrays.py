"""Array types, and work on runs: groups of rows of different lengths, laid end to end."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Hashes = NDArray[np.uint64]
Indices = NDArray[np.int64]
Ints = NDArray[np.int32]
Mask = NDArray[np.bool_]
Strings = NDArray[np.object_]


def starts_of(counts: Indices) -> Indices:
    """Where each of a series of runs begins, and where the last ends."""
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(counts, dtype=np.int64)])


def spread(firsts: Indices, counts: Indices) -> Indices:
    """The ranges `firsts[i]` to `firsts[i] + counts[i]`, end to end."""
    places: Indices = np.repeat(firsts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
    return places


def per_run(reduction: np.ufunc, values: Floats, sizes: Indices) -> Floats:
    """For each value, the sum, least or greatest of the run that it is in."""
    return np.repeat(reduction.reduceat(values, starts_of(sizes)[:-1]), sizes) if len(sizes) else values


def nearby(marked: Mask, reach: int) -> tuple[Indices, Indices]:
    """For each place, how many within `reach` of it are marked, and how many there are."""
    at, seen = np.arange(len(marked)), starts_of(marked.astype(np.int64))
    low, high = (at - reach).clip(0), (at + reach + 1).clip(0, len(marked))
    return seen[high] - seen[low], high - low
