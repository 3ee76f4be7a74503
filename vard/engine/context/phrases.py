"""How well a word fits its neighbours: counts of pairs and triples, and a classifier that sees further."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vard.engine import tuning
from vard.engine.spelling.vocabulary import Vocabulary
from vard.numerics.arrays import Floats, Hashes, Indices, Ints, starts_of
from vard.numerics.counts import HashedCounts
from vard.numerics.embeddings import Classifier, Instances, score
from vard.numerics.hashing import hashes, mixed, slots
from vard.text.words import Separator

ROWS = 1 << 17
MARGIN = 4  # signs at each end of a stream, so that every word has neighbours
# Punctuation takes part in context as if it were a word.
SIGNS = {
    Separator.COMMA: ",",
    Separator.COLON: ";",
    Separator.STOP: ".",
    Separator.QUESTION: "?",
    Separator.AMPERSAND: "&",
    Separator.NUMBER: "0",
    Separator.PARAGRAPH: ".",
}
PAIRS = ("pair to the left", "pair to the right")
PHRASES = (*PAIRS, "triple to the left", "triple around", "triple to the right")
_AT_ONCE = 2000
# The classifier's features: each view of a word at some places, then a bag of what came earlier in the sentence, where
# "more" or "better" calls for "than".
_PLACES = {"word": (-2, -1, 1, 2), "ending": (-1, 1), "coarse": (-3, -2, -1, 1, 2, 3), "fine": (-3, -2, -1, 1, 2)}
_BAGS = {"word": range(-2, -16, -1), "ending": range(-2, -8, -1)}


class Terms(NamedTuple):
    """Some words as the context models see them."""

    names: Hashes
    counts: Floats
    views: Ints  # a row of the classifier's table for each of the word, its ending, and its coarse and fine classes

    @classmethod
    def of(cls, words: Sequence[str], vocabulary: Vocabulary) -> "Terms":
        numbers, names, endings = vocabulary.find(words), hashes(words), hashes([word[-2:] for word in words])
        counts = vocabulary.counts[numbers]
        coarse, fine = (np.where(level, ~level.astype(np.uint64), endings) for level in vocabulary.classes[numbers].T)
        views = (np.where(counts >= tuning.COMMON_WORD, names, ~endings), endings, coarse, fine)
        return cls(
            names, counts, np.column_stack([slots(mixed(at + 1, view, 0), ROWS) for at, view in enumerate(views)])
        )

    def take(self, places: Indices) -> "Terms":
        return Terms._make(field.take(places, axis=0) for field in self)

    def put(self, places: Indices | list[int], terms: "Terms") -> None:
        self.names[places], self.counts[places], self.views[places] = terms

    def options(self) -> Ints:
        word, ending, _, fine = self.views.T
        return np.column_stack([np.where(self.counts >= tuning.COMMON_WORD, word, fine), ending])


def interleave(separators: NDArray[np.uint8]) -> tuple[Indices, Indices]:
    """Lay words out with their punctuation: each word's place, and at every place a Separator to look up in SIGNS."""
    signed = separators >= Separator.COMMA
    places = np.arange(len(separators)) + np.cumsum(signed) + MARGIN
    signs = np.full(places[-1] + MARGIN, int(Separator.STOP))
    signs[places[signed] - 1] = separators[signed]
    return places[:-1], signs


def sign_terms(vocabulary: Vocabulary) -> Terms:
    """A row for each Separator."""
    return Terms.of([SIGNS.get(separator, "") for separator in Separator], vocabulary)


def features(stream: Terms, places: Indices) -> Ints:
    views = dict(zip(_PLACES, stream.views.T.copy(), strict=True))
    stops = np.maximum.accumulate(np.arange(len(stream.names)) * (stream.names == ord(".")))
    into_sentence = places - stops[places - 1]
    rows = [views[view][places + at] ^ _salt(at) for view, near in _PLACES.items() for at in near]
    rows += [views[view][(places + at).clip(0)] * (into_sentence > -at) for view, bag in _BAGS.items() for at in bag]
    return np.array(rows).T.copy()


def _salt(place: int) -> int:
    """Moves a clue to another row for each place that it can stand in."""
    return (place + 4) * 40503 % ROWS


def count_phrases(names: Hashes, *, prune: bool) -> HashedCounts:
    pairs = mixed(names[:-1], names[1:])
    return HashedCounts.of(pairs) + HashedCounts.of(mixed(names[:-2], names[1:-1], names[2:]), 2 if prune else 1)


def phrase_counts(counts: HashedCounts, around: Sequence[Hashes], first: Terms, last: Terms) -> dict[str, Floats]:
    """How often each reading has stood with the two words before it and the two after."""
    far_left, left, right, far_right = around
    phrases = [(left, first.names), (last.names, right), (far_left, left, first.names)]
    phrases += [(left, first.names, right), (last.names, right, far_right)]
    return {name: counts[mixed(*phrase)] for name, phrase in zip(PHRASES, phrases, strict=True)}


@dataclass(frozen=True, eq=False)
class Phrases:
    counts: HashedCounts
    classifier: Classifier

    def check(self) -> None:
        self.classifier.check_rows(ROWS, ROWS)

    def count(self, words: Sequence[str]) -> float:
        """Of two or three words in a row."""
        return float(self.counts[mixed(*hashes(words)[:, None])][0])

    def evidence(
        self, stream: Terms, total: float, before: Indices, after: Indices, sizes: Indices, first: Terms, last: Terms
    ) -> dict[str, Floats]:
        """How well readings would stand between two places of a stream.

        Each stretch has `sizes` readings, which begin with `first` and end with `last`. The classifier takes each for a
        single word just after `before`.
        """

        def each(values: NDArray[Any]) -> NDArray[Any]:
            return np.repeat(values, sizes)

        names, counts = stream.names, self.counts
        far_left, left, right, far_right = (each(names[at]) for at in (before - 1, before, after, after + 1))
        left_count, right_count = each(stream.counts[before]), each(stream.counts[after])
        left_pair, right_pair = (
            each(counts[mixed(names[before - 1], names[before])]),
            each(counts[mixed(names[after], names[after + 1])]),
        )
        seen = phrase_counts(counts, (far_left, left, right, far_right), first, last)
        with_left, with_right = seen["pair to the left"], seen["pair to the right"]
        by_chance = (
            left_count * first.counts / np.float32(total),
            right_count * last.counts / np.float32(total),
            left_pair * with_left / (left_count + 1),
            with_left * with_right / (first.counts + 1),
            right_pair * with_right / (right_count + 1),
        )
        logs = {phrase: np.log(count + tuning.PHRASE_SMOOTHING) for phrase, count in seen.items()}
        associations = {
            phrase: logs[phrase] - np.log(expected + tuning.PHRASE_SMOOTHING)
            for phrase, expected in zip(PHRASES, by_chance, strict=True)
        }
        classified = {"phrase classifier": self._classified(features(stream, before + 1), sizes, first.options())}
        return associations | classified | {f"count of {phrase}": count for phrase, count in logs.items()}

    def _classified(self, features: Ints, sizes: Indices, options: Ints) -> Floats:
        """A few thousand instances at a time, since each option's weights are laid out in full."""
        starts, scores = starts_of(sizes), np.empty(len(options), np.float32)
        for at in range(0, len(sizes), _AT_ONCE):
            part = slice(at, at + _AT_ONCE)
            rows = slice(starts[at], starts[at] + sizes[part].sum())
            instances = Instances(features[part], starts[:-1][part] - rows.start, sizes[part], options[rows])
            scores[rows] = score(self.classifier, instances)
        return scores
