"""Grouping words by the company that they keep, which stands in for parts of speech in any language."""

import numpy as np
from numpy.typing import NDArray

from vard.numerics.arrays import Floats, Indices

_SIZES = (40, 200)  # a coarse grouping and a fine one
_LEAST_COUNT = 3
_NEIGHBOURS, _DIMENSIONS, _ROUNDS = 400, 60, 12


def word_classes(stream: Indices, words: int) -> NDArray[np.uint8]:
    """Two class numbers for each of the words that the stream numbers; 0 for one too rare to place."""
    counts = np.bincount(stream, minlength=words) * (np.arange(words) > 0)
    members = np.flatnonzero(counts >= _LEAST_COUNT)
    classes = np.zeros((words, len(_SIZES)), np.uint8)
    if len(members) < 2 * max(_SIZES):
        return classes
    row, column = np.full(words, len(members)), np.full(words, _NEIGHBOURS)
    row[members] = np.arange(len(members))
    column[np.argsort(-counts, kind="stable")[:_NEIGHBOURS]] = np.arange(_NEIGHBOURS)
    shape = (len(members) + 1, _NEIGHBOURS + 1)
    sides = [
        np.bincount(row[word] * shape[1] + column[other], minlength=shape[0] * shape[1]).reshape(shape)[:-1]
        for word, other in ((stream[1:], stream[:-1]), (stream[:-1], stream[1:]))
    ]
    vectors = _unit(np.sqrt(np.hstack(sides, dtype=np.float32)))
    # The strongest direction is what all words share.
    vectors = _unit(vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -_DIMENSIONS:-1])
    for level, size in enumerate(_SIZES):
        classes[members, level] = 1 + _k_means(vectors, np.log1p(counts[members]) ** 2, size)
    return classes


def _k_means(vectors: Floats, weights: NDArray[np.float64], size: int) -> Indices:
    centres = vectors[np.random.default_rng(0).choice(len(vectors), size, replace=False, p=weights / weights.sum())]
    for _ in range(_ROUNDS):
        nearest: Indices = (vectors @ centres.T).argmax(axis=1)
        centres = _unit(np.column_stack([np.bincount(nearest, axis * weights, size) for axis in vectors.T]))
    return nearest


def _unit(vectors: NDArray[np.floating]) -> Floats:
    unit: Floats = (vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)).astype(np.float32)
    return unit
