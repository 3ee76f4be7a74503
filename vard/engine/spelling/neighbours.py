"""Known spellings with the same consonants as an unknown one.

The spelling model cannot imagine a change that it has never seen. A spelling met before that differs only in its
vowels and doubled letters shows the way, as *felowship* does for *felauship*.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from vard.engine.spelling.vocabulary import Pairs, Vocabulary
from vard.numerics.arrays import Ints, spread
from vard.numerics.hashing import hashes, mixed
from vard.numerics.packing import are_within, have_length, require
from vard.text.language import Language

_REPEATS_AND_SIGNS = regex.compile(r"(.)(?=\1)|[^\p{L}\n]")
_MOST_COMPARED = 150
_FARTHEST = 4


def _skeletons(words: Sequence[str], language: Language) -> NDArray[np.uint32]:
    merged: dict[str, str | None] = {letter: group[0] for group in language.like_letters for letter in group}
    letters = str.maketrans(merged | dict.fromkeys(language.unstable_letters))
    text = unicodedata.normalize("NFD", "\n".join(words)).translate(letters)
    outlines = _REPEATS_AND_SIGNS.sub("", text).split("\n") if words else []
    return (mixed(hashes(outlines), 0) >> np.uint64(32)).astype(np.uint32)


@dataclass(frozen=True, eq=False)
class Neighbours:
    """An entry for each spelling of each word, by skeleton, and then commonest word first."""

    skeletons: NDArray[np.uint32]
    spellings: Ints  # a place in the pairs' originals, or -1 for the word itself
    words: Ints  # in the vocabulary

    @classmethod
    def build(cls, vocabulary: Vocabulary, pairs: Pairs) -> "Neighbours":
        originals = np.repeat(np.arange(len(pairs.originals)), np.diff(pairs.firsts))
        moderns = vocabulary.find(pairs.moderns)
        originals, moderns = originals[moderns > 0], moderns[moderns > 0]
        own = np.flatnonzero(vocabulary.counts)[1:]
        of_old, of_own = (
            _skeletons(each, vocabulary.language) for each in (pairs.originals, vocabulary.word_array[own].tolist())
        )
        skeletons = np.append(of_old[originals], of_own)
        spellings, words = np.append(originals, np.full(len(own), -1)), np.append(moderns, own)
        order = np.lexsort((spellings, words, -vocabulary.counts[words], skeletons))
        return cls(skeletons[order], spellings[order].astype(np.int32), words[order].astype(np.int32))

    def check_against(self, vocabulary: Vocabulary, pairs: Pairs) -> None:
        require(have_length(len(self.words), self.skeletons, self.spellings, self.words), "the neighbours")
        require(are_within(self.words, 0, len(vocabulary.words)), "the neighbours' words")
        require(are_within(self.spellings, -1, len(pairs.originals)), "the neighbours' spellings")

    def near(self, keys: Sequence[str], vocabulary: Vocabulary, pairs: Pairs) -> list[dict[str, int]]:
        """For each key, modern words with the distance to their closest spelling, nearest first."""
        skeletons = _skeletons(keys, vocabulary.language)
        firsts = np.searchsorted(self.skeletons, skeletons)
        counts = (np.searchsorted(self.skeletons, skeletons, "right") - firsts).clip(0, _MOST_COMPARED)
        entries, owner = spread(firsts, counts), np.repeat(np.arange(len(keys)), counts)
        words = self.words[entries]
        spellings = np.where(
            self.spellings[entries] < 0, vocabulary.word_array[words], pairs.original_array[self.spellings[entries]]
        )
        distances = cpdist(np.array(keys, object)[owner].tolist(), spellings.tolist(), scorer=Levenshtein.distance)
        distances = distances.clip(1)  # an exact match may be a simulated spelling, and must not seem to be proof
        closest = np.full(len(keys), _FARTHEST - 1)
        np.minimum.at(closest, owner, distances)
        close = np.flatnonzero(distances <= closest[owner] + 1)
        close = close[np.argsort(distances[close], kind="stable")]
        found: list[dict[str, int]] = [{} for _ in keys]
        for key, word, distance in zip(
            owner[close].tolist(), words[close].tolist(), distances[close].tolist(), strict=True
        ):
            found[key].setdefault(vocabulary.words[word], distance)
        return found
