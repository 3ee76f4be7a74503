"""The vocabulary as a trie in arrays, which compiled code can walk as it cannot walk pygtrie's."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import regex

from vard.numerics.arrays import Floats, Ints, starts_of
from vard.numerics.compiling import compiled
from vard.numerics.hashing import LONGEST, code_points
from vard.numerics.packing import are_within, have_length, require

OUTSIDE = -1  # in place of a node
BREAKS = " -'"  # between the parts of a compound, a phrase or a possessive
parts_of = regex.compile(f"[^{regex.escape(BREAKS)}]+").findall


class Trie(NamedTuple):
    """Nodes are numbered level by level from the root, 0."""

    first_children: Ints
    letters: Ints
    word_costs: Floats  # negative where no word ends
    best_costs: Floats  # of the commonest word below

    def check(self) -> None:
        nodes, firsts = len(self.letters), self.first_children
        require(nodes and have_length(nodes, self.letters, self.word_costs, self.best_costs), "the trie's nodes")
        require(have_length(nodes + 1, firsts) and are_within(firsts, 1, nodes + 1), "the trie's children")


@compiled
def child_of(trie: Trie, node: int, letter: int) -> int:
    for child in range(trie.first_children[node], trie.first_children[node + 1]):
        if trie.letters[child] >= letter:
            return child if trie.letters[child] == letter else OUTSIDE
    return OUTSIDE


def build_trie(weights: Mapping[str, float]) -> Trie:
    parts: dict[str, float] = defaultdict(float)
    for word, weight in weights.items():
        letters = unicodedata.normalize("NFD", word)[: LONGEST - 1]
        for part in [letters] if letters.isalpha() else parts_of(letters):
            parts[part] += weight
    words = sorted(parts)
    weight_of = np.array([parts[word] for word in words], np.float64)
    costs = (np.round(2 * np.log(weight_of.sum() / weight_of)) / 2).astype(np.float32)

    # In the sorted list, a word makes a node at each letter from the first that differs from the word above.
    codes = code_points(words).T
    inside = codes != 0
    fresh = np.logical_or.accumulate(np.diff(codes, axis=1, prepend=0) != 0, axis=0) & inside
    nodes = np.cumsum(fresh, dtype=np.int32).reshape(codes.shape)
    parents = np.vstack([np.zeros((1, len(words)), np.int32), nodes[:-1]])[fresh]
    word_costs, best_costs = np.full(len(parents) + 1, -1, np.float32), np.full(len(parents) + 1, 99, np.float32)
    word_costs[nodes[inside.sum(axis=0) - 1, np.arange(len(words))]] = costs
    np.minimum.at(best_costs, nodes[inside], np.broadcast_to(costs, codes.shape)[inside])
    best_costs[0] = costs.min(initial=99)
    first_children = 1 + starts_of(np.bincount(parents, minlength=len(parents) + 1))
    return Trie(first_children.astype(np.int32), np.append(np.int32(0), codes[fresh]), word_costs, best_costs)
