"""LocalMaxs with fair dispersion (Silva and Lopes 1999), over words that have been given numbers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vard.numerics.arrays import Indices, Ints, Mask

Glue = NDArray[np.float64]


class Maxima(NamedTuple):
    """The multi-word units of one length. Unit `i` begins at the next `counts[i]` of `places`."""

    length: int
    counts: Indices
    glue: Glue
    places: Indices


class _Level(NamedTuple):
    """For each place, the n-gram that begins there."""

    grams: Ints  # its number, which means nothing unless its count is above 1
    counts: Ints  # 0 where it would run over a break


def local_maxima(words: Ints, joined: Mask, longest: int, least_count: int) -> Iterator[Maxima]:
    """The n-grams whose glue is above that of any one word longer, and not below that of either one word shorter.

    `joined` says of each word whether a phrase may run on to the next. `least_count` is at least 2.
    """
    level = _Level(words, np.bincount(words).astype(np.int32)[words])
    counts = [level.counts]
    shorter = glue = np.zeros(len(words))  # a single word has none, so it never beats a pair
    for length in range(1, longest + 1):
        following = _extended(level, length, words, joined)
        counts.append(following.counts)
        longer = _glue(counts)
        if length > 1:
            yield _maxima(level, length, (shorter, glue, longer), least_count)
        level, shorter, glue = following, glue, longer


def _extended(level: _Level, length: int, words: Ints, joined: Mask) -> _Level:
    """Only an n-gram that is repeated can begin a longer one that is, so the others need not be sorted."""
    places = np.flatnonzero(level.counts)
    places = places[places + length < len(words)]
    places = places[joined[places + length - 1]]
    grams, counts = np.zeros((2, len(words)), np.int32)
    counts[places] = 1
    places = places[level.counts[places] > 1]
    keys = level.grams[places].astype(np.int64) << 32 | words[places + length]
    _, numbers, totals = np.unique(keys, return_inverse=True, return_counts=True)
    grams[places], counts[places] = numbers, totals[numbers]
    return _Level(grams, counts.copy())  # the counts are kept for longer than the numbers


def _glue(counts: list[Ints]) -> Glue:
    """Symmetric conditional probability: the count squared, over the mean product of its two parts' counts."""
    length, places = len(counts), np.flatnonzero(counts[-1])
    products = np.zeros(len(places))
    for split in range(1, length):
        products += counts[split - 1][places].astype(np.float64) * counts[length - split - 1][places + split]
    glue = np.zeros(len(counts[-1]))
    # One division of whole numbers, so that equal ratios compare as equal.
    glue[places] = counts[-1][places].astype(np.float64) ** 2 * (length - 1) / products
    return glue


def _maxima(level: _Level, length: int, glues: tuple[Glue, Glue, Glue], least_count: int) -> Maxima:
    shorter, own, longer = glues
    places = np.flatnonzero(level.counts >= least_count)
    glue, grams = own[places], level.grams[places]
    # Before the first place stands the last, where nothing longer than a word begins.
    beaten = (longer[places] >= glue) | (longer[places - 1] >= glue)
    beaten |= (shorter[places] > glue) | (shorter[places + 1] > glue)
    kept = np.bincount(grams, beaten)[grams] == 0
    places = places[kept][np.argsort(grams[kept], kind="stable")]
    _, firsts, counts = np.unique(level.grams[places], return_index=True, return_counts=True)
    return Maxima(length, counts, own[places[firsts]], places)
