"""Words that are one slip of the pen away: a letter lost, added, mistaken or exchanged with the next.

The letter rules price what writers do by habit, and so their search never comes to *prairie* from *prarie*.
"""

import unicodedata
from collections.abc import Sequence

import numpy as np

from vard.engine.spelling.letter_rules import decomposed
from vard.engine.spelling.trie import OUTSIDE, Trie, child_of
from vard.numerics.arrays import Floats, Ints
from vard.numerics.compiling import compiled
from vard.numerics.hashing import code_points, length_of

_NONE = 1000.0


def one_slip_away(trie: Trie, keys: Sequence[str], most: int) -> list[list[str]]:
    """For each key, the commonest such words."""
    codes = code_points(decomposed(keys))
    found = np.zeros((len(keys), most, codes.shape[1]), np.int32)
    _find(trie, codes, found, np.full((len(keys), most), _NONE, np.float32))
    rows = found.view(f"U{codes.shape[1]}")[..., 0].tolist()
    return [[unicodedata.normalize("NFC", word) for word in row if word] for row in rows]


@compiled
def _find(trie: Trie, codes: Ints, found: Ints, costs: Floats) -> None:
    for row in range(len(codes)):
        word, node = codes[row], 0
        for at in range(length_of(codes, row)):
            _offer(trie, word, node, at, 0, 0, at + 1, found[row], costs[row])
            if word[at + 1] and word[at + 1] != word[at]:
                _offer(trie, word, node, at, word[at + 1], word[at], at + 2, found[row], costs[row])
            for child in range(trie.first_children[node], trie.first_children[node + 1]):
                # Letters are seldom mistaken or lost at the very start.
                if at and trie.letters[child] != word[at]:
                    for end in range(at, at + 2):
                        _offer(trie, word, node, at, trie.letters[child], 0, end, found[row], costs[row])
            node = child_of(trie, node, word[at])
            if node == OUTSIDE:
                break


@compiled
def _offer(
    trie: Trie, word: Ints, node: int, start: int, first: int, second: int, end: int, found: Ints, costs: Floats
) -> None:
    """The slip puts up to two letters in place of those from `start` to `end`. A word displaces the rarest so far."""
    if first:
        node = child_of(trie, node, first)
    if second and node != OUTSIDE:
        node = child_of(trie, node, second)
    length = end
    while word[length] and node != OUTSIDE:
        node, length = child_of(trie, node, word[length]), length + 1
    if node == OUTSIDE or trie.word_costs[node] < 0:
        return
    rarest = 0
    for place in range(len(costs)):
        if costs[place] > costs[rarest]:
            rarest = place
    if trie.word_costs[node] < costs[rarest]:
        costs[rarest], rest = trie.word_costs[node], start + (first > 0) + (second > 0)
        for at in range(len(word)):
            found[rarest, at] = word[at] * (at < start)
        found[rarest, start], found[rarest, start + 1] = first, second
        for at in range(end, length):
            found[rarest, rest + at - end] = word[at]
