"""Learning which modern letters each old letter stands for, by expectation maximisation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vard.engine.spelling.letter_rules import MOST_LETTERS
from vard.numerics.arrays import Ints
from vard.numerics.compiling import compiled
from vard.numerics.hashing import code_points, length_of

_SLOTS = 1 << 20
_ROUNDS = 4
Table = NDArray[np.float64]


def align(pairs: Sequence[tuple[str, str]]) -> Ints:
    """For each letter of each original, how many letters of the modern form it takes; -1 if none fits."""
    old, new = code_points([pair[0] for pair in pairs]), code_points([pair[1] for pair in pairs])
    taken = np.zeros(old.shape, np.int32)
    counts, totals = np.zeros(_SLOTS), np.zeros(_SLOTS)
    shape = (old.shape[1] + 1, new.shape[1] + 1)
    charts, moves = np.zeros((4, *shape)), np.zeros((2, *shape, MOST_LETTERS + 1))
    for _ in range(_ROUNDS):
        known, known_totals, counts, totals = counts, totals, np.zeros(_SLOTS), np.zeros(_SLOTS)
        _expect(old, new, known, known_totals, counts, totals, taken, charts, moves)
    return taken


@compiled
def _expect(
    old: Ints,
    new: Ints,
    known: Table,
    known_totals: Table,
    counts: Table,
    totals: Table,
    taken: Ints,
    charts: Table,
    moves: Table,
) -> None:
    forward, backward, best, choice, weight, slot = charts[0], charts[1], charts[2], charts[3], moves[0], moves[1]
    for pair in range(len(old)):
        rows, width = length_of(old, pair), length_of(new, pair)
        for j in range(width + 1):
            backward[rows, j] = best[rows, j] = j == width
        for i in range(rows - 1, -1, -1):
            letter = old[pair, i]
            for j in range(width + 1):
                key, kept = letter * 7919, 0
                backward[i, j] = best[i, j] = 0
                for size in range(min(MOST_LETTERS, width - j) + 1):
                    if size:
                        key = (key * 1000003 + new[pair, j + size - 1]) % 2147483647
                        kept |= new[pair, j + size - 1] == letter
                    # Before any counts, each edit makes a reading thirty times less likely.
                    prior = 0.03 ** (max(size, 1) - kept)
                    slot[i, j, size] = key % _SLOTS
                    weight[i, j, size] = (known[key % _SLOTS] + prior) / (known_totals[letter % _SLOTS] + 1)
                    backward[i, j] += weight[i, j, size] * backward[i + 1, j + size]
                    if weight[i, j, size] * best[i + 1, j + size] > best[i, j]:
                        best[i, j], choice[i, j] = weight[i, j, size] * best[i + 1, j + size], size
        if backward[0, 0] <= 0:
            taken[pair, 0] = -1
            continue
        for i in range(rows + 1):
            for j in range(width + 1):
                forward[i, j] = 0
        forward[0, 0], at = 1 / backward[0, 0], 0
        for i in range(rows):
            taken[pair, i] = choice[i, at]
            at += taken[pair, i]
            totals[old[pair, i] % _SLOTS] += 1
            for j in range(width + 1):
                for size in range(min(MOST_LETTERS, width - j) + 1):
                    flow = forward[i, j] * weight[i, j, size]
                    forward[i + 1, j + size] += flow
                    counts[int(slot[i, j, size])] += flow * backward[i + 1, j + size]
