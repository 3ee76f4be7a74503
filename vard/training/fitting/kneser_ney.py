"""Fitting n-gram models, with modified Kneser-Ney smoothing (Chen and Goodman 1998)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vard.numerics.arrays import Floats, Indices, Ints, starts_of
from vard.numerics.hashing import code_points
from vard.numerics.ngrams import EDGE, Ngrams


def fit_ngrams(sequences: Ints, order: int, *, prune: bool = False) -> Ngrams:
    """From rows padded with EDGE. Pruning drops the long n-grams that were seen once."""
    padded = np.pad(sequences, ((0, 0), (1, 0)))
    inside = np.arange(padded.shape[1]) <= (sequences != EDGE).sum(axis=1)[:, None] + 1
    stream, depth = padded[inside], np.nonzero(inside)[1].astype(np.int8)
    base = int(stream.max()) + 1

    # Number every n-gram, shorter ones first, with 0 for the empty one.
    parts: list[tuple[Indices, ...]] = [tuple(np.zeros(1, np.int64) for _ in range(6))]
    ending_here, total = np.zeros(len(stream), np.int64), 1
    for length in range(1, order + 1):
        at = np.flatnonzero(depth >= length - 1)
        keys, example, numbers, seen = np.unique(
            ending_here[at - 1] * base + stream[at], return_index=True, return_inverse=True, return_counts=True
        )
        opens = (depth[at[example]] == length - 1) & (length > 1)
        parts.append((keys // base, keys % base, ending_here[at[example]], seen, np.full(len(keys), length), opens * 1))
        ending_here = np.zeros(len(stream), np.int64)
        ending_here[at] = numbers + total
        total += len(keys)
    context, symbol, suffix, seen, lengths, opening = map(np.concatenate, zip(*parts, strict=True))

    counts = np.where((lengths == order) | (opening > 0), seen, np.bincount(suffix, minlength=total))
    kept = (lengths > 0) & ~(prune & (lengths > 3) & (seen == 1))
    probability, reserve = np.full(total, 1 / max(int((lengths == 1).sum()), 1)), np.ones(total)
    for length in range(1, order + 1):
        level = np.flatnonzero(lengths == length)
        own = (counts[level] - _discounts(counts[level])) * kept[level]
        own /= np.bincount(context[level], counts[level], total)[context[level]]
        reserve -= np.bincount(context[level], own, total)
        probability[level] = own + reserve[context[level]] * probability[suffix[level]]

    arcs = np.flatnonzero(kept)
    fan_out = np.bincount(context[arcs], minlength=total)
    states = np.flatnonzero(fan_out)
    state_of = np.cumsum(fan_out > 0) - 1
    for length in range(1, order + 1):
        dead_ends = (lengths == length) & (fan_out == 0)
        state_of[dead_ends] = state_of[suffix[dead_ends]]
    return Ngrams(
        starts_of(fan_out[states]).astype(np.int32),
        symbol[arcs].astype(np.int32),
        _costs(probability[arcs]),
        state_of[arcs].astype(np.int32),
        state_of[suffix[states]].astype(np.int32),
        _costs(reserve[states]),
    )


def _costs(probabilities: NDArray[np.float64]) -> Floats:
    """Rounded to sixteenths, which loses nothing that matters and halves the file."""
    costs: Floats = (np.round(-16 * np.log(probabilities)) / 16).astype(np.float32)
    return costs


def _discounts(counts: Indices) -> NDArray[np.float64]:
    """Chen and Goodman's estimates for counts of one, two and more."""
    tally = np.bincount(np.minimum(counts, 5), minlength=6) + 1.0
    scale = tally[1] / (tally[1] + 2 * tally[2])
    discounts = [0.0] + [np.clip(n - (n + 1) * scale * tally[n + 1] / tally[n], 0.3, n - 0.05) for n in (1, 2, 3)]
    return np.array(discounts)[np.minimum(counts, 3)]


def fit_letters(words: Sequence[str], order: int = 5) -> Ngrams:
    """A model of what words look like."""
    return fit_ngrams(code_points(words), order, prune=len(words) > 20_000)
