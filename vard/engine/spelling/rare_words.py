"""Whether a spelling is a word at all: by an unabridged word list, and by being built from words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vard.engine.spelling.letter_rules import decomposed
from vard.engine.spelling.trie import OUTSIDE, Trie, child_of
from vard.numerics.arrays import Floats, Ints
from vard.numerics.compiling import compiled
from vard.numerics.counts import HashedCounts
from vard.numerics.features import Features
from vard.numerics.hashing import LONGEST, code_points, hashes, length_of, mixed

_GRADES = 5  # counting 0, for what is not listed
_SHORTEST_PART, _LONGEST_REST, _NO_COMPOUND = 3, 6, 16.0
_STRUCTURE = (
    "letters after the start of a word",
    "letters after a whole word",
    "letters before a whole word",
    "cost as two words",
)


@dataclass(frozen=True, eq=False)
class RareWords:
    """Words and names by hash, graded from 1 for the rarest to 4. Most are too rare to count as modern unasked."""

    entries: HashedCounts

    @classmethod
    def build(cls, words: Mapping[str, int], names: Mapping[str, int]) -> "RareWords":
        spellings = sorted({*words, *names})
        both = np.array([words.get(word, 0) + _GRADES * names.get(word, 0) for word in spellings], np.int64)
        return cls(HashedCounts.of(np.repeat(mixed(hashes(spellings)), both)))

    def __or__(self, other: "RareWords") -> "RareWords":
        """With the higher of each pair of grades."""
        keys = np.union1d(self.entries.keys, other.entries.keys)
        mine, theirs = (
            np.divmod(each.entries[keys.astype(np.uint64) << np.uint64(32)], _GRADES) for each in (self, other)
        )
        name, word = np.maximum(mine, theirs)
        return RareWords(HashedCounts(keys, word + _GRADES * name))

    def grades(self, spellings: Sequence[str]) -> tuple[Floats, Floats]:
        """Each spelling's grade as a word, and as a name."""
        name, word = np.divmod(self.entries[mixed(hashes(spellings))], _GRADES)
        return word, name


def structure(trie: Trie, spellings: Sequence[str]) -> Features:
    """How far each spelling is made of known words."""
    found = np.tile(np.array([_LONGEST_REST] * 3 + [_NO_COMPOUND], np.float32), (len(spellings), 1))
    _parse(trie, code_points(decomposed(spellings)), found, np.empty(LONGEST, np.float32))
    return Features(_STRUCTURE, found)


@compiled
def _parse(trie: Trie, codes: Ints, found: Floats, head_costs: Floats) -> None:
    for row in range(len(codes)):
        length = length_of(codes, row)
        for at in range(length):
            head_costs[at] = -1
        for start in range(length):
            node, at = 0, start
            while at < length:
                child = child_of(trie, node, codes[row, at])
                if child == OUTSIDE:
                    break
                node, at = child, at + 1
                cost = trie.word_costs[node]
                if cost < 0 or at - start < _SHORTEST_PART or at - start == length:
                    continue
                if not start:
                    head_costs[at] = cost
                    found[row, 1] = min(length - at, found[row, 1])
                elif at == length:
                    found[row, 2] = min(start, found[row, 2])
                    if head_costs[start] >= 0:
                        found[row, 3] = min(max(cost, head_costs[start]), found[row, 3])
            if not start:
                found[row, 0] = min(length - at, found[row, 0])
