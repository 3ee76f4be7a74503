"""The spellings that a word with illegible letters may have had."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vard.engine.context.phrases import ROWS, Phrases, count_phrases
from vard.engine.spelling.vocabulary import Pairs, Vocabulary
from vard.numerics.embeddings import Classifier
from vard.numerics.hashing import code_points
from vard.text.labelled import UNCONFIRMED
from vard.text.language import Language
from vard.text.spelling import ILLEGIBLE


class Spellings:
    """Finds those that fit a pattern such as *go•d*."""

    def __init__(self, spellings: Iterable[str]) -> None:
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for spelling in spellings:
            self._by_length[len(spelling)].append(spelling)
        self._codes: dict[int, np.typing.NDArray[np.int32]] = {}

    def fitting(self, pattern: str) -> list[str]:
        if not (listed := self._by_length.get(len(pattern))):
            return []
        if len(pattern) not in self._codes:
            self._codes[len(pattern)] = code_points(listed).T.copy()
        codes, rows = self._codes[len(pattern)], None
        for letters, letter in zip(codes[:-1], pattern, strict=False):
            if letter not in ILLEGIBLE:
                rows = np.flatnonzero(letters == ord(letter)) if rows is None else rows[letters[rows] == ord(letter)]
        lost = [at for at, letter in enumerate(pattern) if letter in ILLEGIBLE]
        found = () if rows is None else map(listed.__getitem__, rows.tolist())
        return [spelling for spelling in found if all(spelling[at].isalpha() for at in lost)]


@dataclass(frozen=True, eq=False)
class Stock:
    """What a profile knows of words and their spellings."""

    vocabulary: Vocabulary
    pairs: Pairs
    phrases: Phrases

    @classmethod
    def without_model(
        cls, words: Mapping[tuple[str, ...], float], variants: Mapping[tuple[str, ...], float], language: Language
    ) -> "Stock":
        """For a profile that has only lists."""
        no_phrases = Phrases(count_phrases(np.zeros(0, np.uint64), prune=False), Classifier.untrained(ROWS, ROWS, 1))
        counts = {word: count for (word,), count in words.items()}
        pairs = {(old, new): count for (old, new), count in variants.items() if new != UNCONFIRMED}
        return cls(Vocabulary.build(counts, counts, language), Pairs.build(pairs), no_phrases)

    @cached_property
    def alphabet(self) -> list[str]:
        """Commonest first."""
        return [letter for letter, _ in Counter("".join(self.vocabulary.words)).most_common() if letter.isalpha()]

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(dict.fromkeys([*self.vocabulary.words, *self.pairs.originals]))

    def shares(self, spelling: str) -> dict[str, float]:
        """The modern words that have been spelt so, each with the share of its instances that were."""
        uses = self.pairs.uses(spelling)
        if self.vocabulary.frequency(spelling) and self.vocabulary.accepts(spelling):
            uses[spelling] = uses.get(spelling, 0) + 1
        return {modern: count / (self.pairs.modern_totals.get(modern, 0) + 1.5) for modern, count in uses.items()}
