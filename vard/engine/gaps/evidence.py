"""The completions of damaged words, and the evidence for each from the profile, the document and the neighbours."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from vard.engine.analysis import Analysis
from vard.engine.context.phrases import Terms, count_phrases, interleave, phrase_counts, sign_terms
from vard.engine.gaps.stock import Spellings, Stock
from vard.numerics.arrays import Floats, Indices
from vard.numerics.features import Features
from vard.text.spelling import ILLEGIBLE, illegible_letters
from vard.text.words import Separator

Reader = Callable[[list[str]], list[list[tuple[str, float]]]]  # each word's modern forms, with their probabilities

NO_LETTER = ""  # in place of a modern form: what was lost at the word's edge was punctuation
_MOST_COMPLETIONS = 30
_HABIT_PRIOR = 2  # instances of a word after which the document's way of spelling it counts as much as the profile's
_TOPIC_PRIOR = 3000  # words after which the document's frequencies count as much as the profile's
_NEARBY = 200  # words on each side
_LETTERS_TRIED = 26
_SHORTEST_GUESSED = 4


class Completions(NamedTuple):
    """Word `i` of those asked about has `sizes[i]` rows."""

    sizes: Indices
    moderns: list[str]
    features: Features


class Completion(NamedTuple):
    modern: str
    share: float  # of the modern word's instances that would be spelt to fit the pattern
    is_guess: bool = False  # no such spelling has been seen
    is_whole: bool = False  # the legible letters are the whole word


class Surroundings:
    """A document as it reads in modern spelling."""

    def __init__(self, stock: Stock, analysis: Analysis, read: Reader) -> None:
        self._stock, self._analysis, self._read = stock, analysis, read
        rows, row_of = np.unique(analysis.readings[analysis.firsts], return_inverse=True)
        self._numbers: dict[str, int] = {}
        numbers = [self._numbers.setdefault(analysis.spellings[row], len(self._numbers)) for row in rows.tolist()]
        self._modern_of = np.array(numbers, np.int64)[row_of]
        moderns, legible = list(self._numbers), ~analysis.words.protected
        # One more than there are moderns, so that -1 stands for any word that the document lacks.
        self._counts = np.bincount(self._modern_of[legible], minlength=len(moderns) + 1)
        self._uses: dict[str, dict[str, int]] = defaultdict(dict)
        pairs, counts = np.unique((analysis.key_of * len(moderns) + self._modern_of)[legible], return_counts=True)
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            self._uses[analysis.keys[pair // len(moderns)]][moderns[pair % len(moderns)]] = count
        self._spellings = Spellings(self._uses)
        self._places, signs = interleave(analysis.words.separators)
        self._stream = sign_terms(stock.vocabulary).take(signs)
        firsts = Terms.of([modern.partition(" ")[0] for modern in moderns], stock.vocabulary)
        self._stream.put(self._places, firsts.take(self._modern_of))

    def _count(self, modern: str) -> int:
        return int(self._counts[self._numbers.get(modern, -1)])

    def _frequency(self, modern: str) -> float:
        """Its share of running text, by the profile alone."""
        vocabulary = self._stock.vocabulary
        rarest = min(map(vocabulary.frequency, modern.split(" ")))
        return (rarest * 0.01 ** modern.count(" ") + 0.05) / vocabulary.total

    def _expected(self, modern: str) -> float:
        return (self._count(modern) + _TOPIC_PRIOR * self._frequency(modern)) / (len(self._places) + _TOPIC_PRIOR)

    def _attested(self, pattern: str) -> list[Completion]:
        weights: dict[str, float] = defaultdict(float)
        for spelling in self._stock.spellings.fitting(pattern):
            for modern, share in self._stock.shares(spelling).items():
                weights[modern] += _HABIT_PRIOR * share
        for spelling in self._spellings.fitting(pattern):
            for modern, count in self._uses[spelling].items():
                weights[modern] += count
        found = [Completion(word, weight / (self._count(word) + _HABIT_PRIOR)) for word, weight in weights.items()]
        return sorted(found, key=lambda one: -one.share * self._expected(one.modern))[:_MOST_COMPLETIONS]

    def _guessed(self, patterns: list[str]) -> dict[str, list[Completion]]:
        """Try every letter in the gap, and keep the known words that the ranker makes of the results."""
        tried = [
            (pattern, pattern.translate(dict.fromkeys(map(ord, ILLEGIBLE), letter)))
            for pattern in patterns
            for letter in self._stock.alphabet[:_LETTERS_TRIED]
        ]
        shares: dict[str, dict[str, float]] = defaultdict(dict)
        for (pattern, spelling), readings in zip(tried, self._read([row[1] for row in tried]), strict=True):
            for modern, probability in readings:
                if probability > 0.05 and (self._count(modern) or self._stock.vocabulary.accepts(modern)):
                    share = probability * 0.1 ** max(Levenshtein.distance(spelling, modern), 1)
                    shares[pattern][modern] = max(share, shares[pattern].get(modern, 0))
        return {pattern: [Completion(*row, True) for row in found.items()] for pattern, found in shares.items()}

    def evidence(self, damaged: Indices) -> Completions:
        """For the words at these indices."""
        patterns = [self._analysis.key(index) for index in damaged.tolist()]
        found = {pattern: self._attested(pattern) for pattern in dict.fromkeys(patterns)}
        unseen = [
            key for key in found if not found[key] and illegible_letters(key) == 1 and len(key) >= _SHORTEST_GUESSED
        ]
        found |= self._guessed(unseen) if unseen else {}
        for pattern, listed in found.items():
            if (inner := pattern.strip(ILLEGIBLE)) != pattern:
                listed += [one._replace(is_whole=True) for one in self._attested(inner)[:2]]
        sizes = np.array([len(found[pattern]) for pattern in patterns], np.int64)
        rows = [completion for pattern in patterns for completion in found[pattern]]
        moderns = [row.modern for row in rows]
        if not rows:
            return Completions(sizes, moderns, Features((), np.zeros((0, 0), np.float32)))
        at = np.repeat(damaged, sizes)
        numbers = np.array([self._numbers.get(modern, -1) for modern in moderns])
        share, frequency = np.log([row.share for row in rows]), np.log(list(map(self._frequency, moderns)))
        expected = np.log(list(map(self._expected, moderns)))
        legible = np.repeat([len(pattern) - illegible_letters(pattern) for pattern in patterns], sizes)
        first, last = (
            Terms.of([modern.split(" ")[end] for modern in moderns], self._stock.vocabulary) for end in (0, -1)
        )
        features = Features.of(
            {
                "rough score": share + expected + 2 * legible.clip(0, 7) + 5,
                "share spelt to fit": share,
                "frequency": frequency,
                "frequency in this text": expected,
                "instances": np.log1p(self._counts[numbers]),
                "instances nearby": np.log1p(self._nearby(numbers, at)),
                "is a guess": [row.is_guess for row in rows],
                "lacks only punctuation": [row.is_whole for row in rows],
                "legible letters": legible.clip(0, 9),
                "fit of its case": self._case_fit(numbers, at),
            },
            self._own_phrases(self._places[at], first, last),
            self._known_phrases(self._places[damaged[sizes > 0]], sizes[sizes > 0], first, last),
        )
        return Completions(sizes, [NO_LETTER if row.is_whole else row.modern for row in rows], features)

    def _nearby(self, numbers: Indices, at: Indices) -> Indices:
        stride = len(self._modern_of) + 2 * _NEARBY
        order = np.sort(self._modern_of * stride + np.arange(len(self._modern_of)))
        middle = numbers * stride + at
        return (order.searchsorted(middle + _NEARBY) - order.searchsorted(middle - _NEARBY)) * (numbers >= 0)

    def _case_fit(self, numbers: Indices, at: Indices) -> Floats:
        """Within a sentence, how much likelier than other words each is to have the capital or small letter seen."""
        words = self._analysis.words
        capital = np.array([form[:1].isupper() for form in words.forms])[words.types]
        small = np.array([form[:1].islower() for form in words.forms])[words.types]
        inside = ~words.opens_line & (words.separators[:-1] <= Separator.COMMA)
        fit = np.zeros(len(at), np.float32)
        for seen in (capital & inside, small & inside):
            usual = (seen.sum() + 1) / (inside.sum() + 2)
            alike, total = (np.bincount(self._modern_of, each, len(self._counts))[numbers] for each in (seen, inside))
            fit += seen[at] * np.log((alike + usual) / (total + 1) / usual)
        return fit

    def _own_phrases(self, places: Indices, first: Terms, last: Terms) -> dict[str, Floats]:
        """How often the document has each word beside the same neighbours."""
        names = self._stream.names
        around = [names[places + step] for step in (-2, -1, 1, 2)]
        counts = phrase_counts(count_phrases(names, prune=False), around, first, last)
        return {f"this text's count of {phrase}": np.log1p(count) for phrase, count in counts.items()}

    def _known_phrases(self, places: Indices, sizes: Indices, first: Terms, last: Terms) -> dict[str, Floats]:
        total = self._stock.vocabulary.total
        return self._stock.phrases.evidence(self._stream, total, places - 1, places + 1, sizes, first, last)
