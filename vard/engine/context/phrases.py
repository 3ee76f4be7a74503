"""How well a word fits its neighbours: counts of pairs and triples, and a network that sees further."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vard.engine.analysis import Floats
from vard.engine.context import chooser
from vard.engine.context.arrays import Hashes, Ints, hashes, mixed, slots, starts_of
from vard.engine.context.counts import Counts
from vard.engine.context.vocabulary import Vocabulary
from vard.text.words import Indices, Separator

ROWS, WIDTH = 1 << 17, 48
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
_COMMON = 12  # the network knows a rarer word by its ending alone
_SMOOTHING = 0.3
_AT_ONCE = 2000
# The network's clues: each view of a word at some places, then a bag of what came earlier in the sentence, where
# "more" or "better" calls for "than".
_PLACES = {"word": (-2, -1, 1, 2), "ending": (-1, 1), "coarse": (-3, -2, -1, 1, 2, 3), "fine": (-3, -2, -1, 1, 2)}
_BAGS = {"word": range(-2, -16, -1), "ending": range(-2, -8, -1)}


class Terms(NamedTuple):
    """Some words as the context models see them."""

    names: Hashes
    counts: Floats
    views: Ints  # a row of the network's table for each of the word, its ending, and its coarse and fine classes

    @classmethod
    def of(cls, words: Sequence[str], vocabulary: Vocabulary) -> "Terms":
        numbers, names, endings = vocabulary.find(words), hashes(words), hashes([word[-2:] for word in words])
        counts = vocabulary.counts[numbers]
        coarse, fine = (np.where(level, ~level.astype(np.uint64), endings) for level in vocabulary.classes[numbers].T)
        views = (np.where(counts >= _COMMON, names, ~endings), endings, coarse, fine)
        return cls(
            names, counts, np.column_stack([slots(mixed(at + 1, view, 0), ROWS) for at, view in enumerate(views)])
        )

    def take(self, places: Indices) -> "Terms":
        return Terms._make(field.take(places, axis=0) for field in self)

    def put(self, places: Indices | list[int], terms: "Terms") -> None:
        self.names[places], self.counts[places], self.views[places] = terms

    def options(self) -> Ints:
        word, ending, _, fine = self.views.T
        return np.column_stack([np.where(self.counts >= _COMMON, word, fine), ending])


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


def clues(stream: Terms, places: Indices) -> Ints:
    views = dict(zip(_PLACES, stream.views.T.copy(), strict=True))
    stops = np.maximum.accumulate(np.arange(len(stream.names)) * (stream.names == ord(".")))
    into_sentence = places - stops[places - 1]
    rows = [views[view][places + at] ^ _salt(at) for view, near in _PLACES.items() for at in near]
    rows += [views[view][(places + at).clip(0)] * (into_sentence > -at) for view, bag in _BAGS.items() for at in bag]
    return np.array(rows).T.copy()


def _salt(place: int) -> int:
    """Moves a clue to another row for each place that it can stand in."""
    return (place + 4) * 40503 % ROWS


def count_phrases(names: Hashes, *, prune: bool) -> Counts:
    pairs = mixed(names[:-1], names[1:])
    return Counts.of(pairs) + Counts.of(mixed(names[:-2], names[1:-1], names[2:]), 2 if prune else 1)


@dataclass(frozen=True, eq=False)
class Phrases:
    counts: Counts
    weights: chooser.Chooser

    def fit(
        self, stream: Terms, total: float, before: Indices, after: Indices, sizes: Indices, first: Terms, last: Terms
    ) -> Floats:
        """Evidence for readings that would stand between two places of a stream, a row for each kind.

        Each stretch has `sizes` readings, which begin with `first` and end with `last`. The network takes each for a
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
        with_left, with_right = counts[mixed(left, first.names)], counts[mixed(last.names, right)]
        seen = np.array(
            [
                with_left,
                with_right,
                counts[mixed(far_left, left, first.names)],
                counts[mixed(left, first.names, right)],
                counts[mixed(last.names, right, far_right)],
            ]
        )
        expected = np.array(
            [
                left_count * first.counts / np.float32(total),
                right_count * last.counts / np.float32(total),
                left_pair * with_left / (left_count + 1),
                with_left * with_right / (first.counts + 1),
                right_pair * with_right / (right_count + 1),
            ],
            np.float32,
        )
        seen = np.log(seen + _SMOOTHING)
        by_network = self._by_network(clues(stream, before + 1), sizes, first.options())
        return np.vstack([seen - np.log(expected + _SMOOTHING), by_network, seen], dtype=np.float32)

    def _by_network(self, clues: Ints, sizes: Indices, options: Ints) -> Floats:
        """A few thousand questions at a time, since each option's weights are laid out in full."""
        starts, scores = starts_of(sizes), np.empty(len(options), np.float32)
        for at in range(0, len(sizes), _AT_ONCE):
            part = slice(at, at + _AT_ONCE)
            rows = slice(starts[at], starts[at] + sizes[part].sum())
            questions = chooser.Questions(clues[part], starts[:-1][part] - rows.start, sizes[part], options[rows])
            scores[rows] = chooser.score(self.weights, questions)
        return scores
