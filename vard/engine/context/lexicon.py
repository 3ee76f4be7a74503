"""Whether a spelling is a word at all: by an unabridged word list, and by being built from words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context.arrays import LONGEST, Ints, code_points, columns, compiled, hashes, length_of, mixed
from vard.engine.context.counts import Counts
from vard.engine.context.lattice import decomposed
from vard.engine.context.vocabulary import Trie

_GRADES = 5  # counting 0, for what is not listed
_SHORTEST_PART, _LONGEST_REST, _NO_COMPOUND = 3, 6, 16.0


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words and names by hash, graded from 1 for the rarest to 4. Most are too rare to count as modern unasked."""

    entries: Counts

    @classmethod
    def build(cls, words: Mapping[str, int], names: Mapping[str, int]) -> "Lexicon":
        spellings = sorted({*words, *names})
        both = np.array([words.get(word, 0) + _GRADES * names.get(word, 0) for word in spellings], np.int64)
        return cls(Counts.of(np.repeat(mixed(hashes(spellings)), both)))

    def grades(self, spellings: Sequence[str]) -> Floats:
        """A column for each spelling's grade as a word, and one for its grade as a name."""
        name, word = np.divmod(self.entries[mixed(hashes(spellings))], _GRADES)
        return columns(word, name)


def structure(trie: Trie, spellings: Sequence[str]) -> Floats:
    """For each spelling, its letters beyond: the start of any word, a whole word, and a whole word at its end.

    A fourth column has the cost of the rarer half, if it is two words.
    """
    found = np.tile(np.array([_LONGEST_REST] * 3 + [_NO_COMPOUND], np.float32), (len(spellings), 1))
    _parse(trie, code_points(decomposed(spellings)), found, np.empty(LONGEST, np.float32))
    return found


@compiled
def _parse(trie: Trie, codes: Ints, found: Floats, head_costs: Floats) -> None:
    for row in range(len(codes)):
        length = length_of(codes, row)
        for at in range(length):
            head_costs[at] = -1
        for start in range(length):
            node, at = 0, start
            while at < length:
                child, last = trie.first_children[node], trie.first_children[node + 1]
                while child < last and trie.letters[child] != codes[row, at]:
                    child += 1
                if child == last:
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
