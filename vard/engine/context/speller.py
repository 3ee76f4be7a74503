"""The learned spelling model: weighted letter rules that see their context.

A unit is one old letter and the modern letters that it becomes. Two models price a word's units: n-grams over the
units so far, and a network that sees the old letters on both sides.
"""

import sys
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context import chooser
from vard.engine.context.alignment import MOST_LETTERS, align
from vard.engine.context.arrays import LONGEST, Ints, code_points, hashes, mixed, slots, starts_of
from vard.engine.context.ngrams import Ngrams, fit_ngrams
from vard.engine.context.search import COPY, Lattice
from vard.text.words import Indices, Mask

_ORDER = 6
_USUAL_LIMIT = 8.0
_ROWS, _WIDTH = 1 << 15, 64
_REACH = 5
# The stretches of old letters, relative to the one in question, that the network takes as clues.
_WINDOWS = [(at, at) for at in range(-4, 6)] + [(-2, -1), (-1, 0), (0, 1), (1, 2), (2, 3), (-2, 0), (-1, 1), (0, 2)]
_WINDOWS += [(-3, 0), (-2, 1), (-1, 2), (0, 3)]
_LETTERS_TO_TRAIN_ON = 3_000_000


def decomposed(words: Sequence[str]) -> list[str]:
    """An accent is a letter of its own, so that what is learned of one macron holds for all."""
    return [unicodedata.normalize("NFD", word)[: LONGEST - 1] for word in words]


@dataclass(frozen=True, eq=False)
class Speller:
    units: list[str]  # in order: the old letter, then the new ones. The first two are EDGE and COPY
    edit_rates: Floats  # how often a respelled word holds each edit, numbered as in search.Results
    ngrams: Ngrams
    weights: Floats

    @cached_property
    def _codes(self) -> Ints:
        codes = code_points(self.units)
        return np.pad(codes, ((0, 0), (0, MOST_LETTERS + 2 - codes.shape[1])))

    @cached_property
    def _unit_letters(self) -> Ints:
        return self._codes[:, 1:].copy()

    @cached_property
    def _options(self) -> Ints:
        whole, new = hashes(self.units), hashes([unit[1:] for unit in self.units])
        return np.column_stack([slots(mixed(101, whole), _ROWS), slots(mixed(102, new), _ROWS)])

    def _questions(self, words: Sequence[str]) -> tuple[Ints, chooser.Questions]:
        """The words' letters end to end, and a question for each."""
        space = "\0" * _REACH
        stream = np.frombuffer((space + space.join(words) + space).encode("utf-32-le", "surrogatepass"), np.int32)
        places = np.flatnonzero(stream)
        near = {offset: stream[places + offset].astype(np.uint64) for offset in range(-_REACH, _REACH + 1)}
        clues = np.empty((len(places), len(_WINDOWS)), np.int32)
        for number, (first, last) in enumerate(_WINDOWS):
            window = sum(near[offset] << np.uint64(14 * (offset - first)) for offset in range(first, last + 1))
            clues[:, number] = slots(mixed(number + 1, window, 0), _ROWS)
        letters = stream[places]
        firsts, ends = (np.searchsorted(self._codes[:, 0], letters, side) for side in ("left", "right"))
        return letters, chooser.Questions(
            clues, np.where(ends > firsts, firsts, COPY), (ends - firsts).clip(1), self._options
        )

    def lattice(self, words: Sequence[str]) -> Lattice:
        words = [word.replace("\0", " ") for word in decomposed(words)]
        letters, questions = self._questions(words)
        scores, starts = chooser.score(self.weights, questions), starts_of(questions.counts)
        costs = np.repeat(np.maximum.reduceat(scores, starts[:-1]), questions.counts) - scores
        costs += np.repeat(np.log(np.add.reduceat(np.exp(-costs), starts[:-1])), questions.counts)
        word_starts = starts_of(np.array(list(map(len, words)), np.int64))
        return Lattice(word_starts, letters, questions.firsts, starts, costs, self._unit_letters, _USUAL_LIMIT)


def fit_speller(pairs: Sequence[tuple[str, str]], earlier: Speller | None = None, new: Mask | None = None) -> Speller:
    """Learn from distinct pairs. Given an `earlier` speller, only tune its network, toward the `new` pairs."""
    olds, moderns = decomposed([pair[0] for pair in pairs]), decomposed([pair[1] for pair in pairs])
    spelled = list(map(_units_of, olds, moderns, align(list(zip(olds, moderns, strict=True)))))
    is_new = np.zeros(len(pairs), np.bool_) if new is None else new
    counts = Counter(unit for word in spelled for unit in word)
    # In a large set, a unit seen once or twice is a slip of the aligner.
    known = {unit for unit, count in counts.items() if count > len(pairs) // 60_000}
    known |= {unit for index in np.flatnonzero(is_new) for unit in spelled[index]} | {unit[0] * 2 for unit in known}
    units = ["", "", *sorted(known)]
    numbers = {unit: number for number, unit in enumerate(units)}
    usable = np.flatnonzero([bool(word) and known.issuperset(word) for word in spelled])
    sequences = np.zeros((len(usable), max(map(len, olds)) + 1), np.int32)
    for row, index in enumerate(usable.tolist()):
        sequences[row, : len(spelled[index])] = [numbers[unit] for unit in spelled[index]]

    weights = earlier.weights if earlier else chooser.untrained(_ROWS, _WIDTH)
    speller = Speller(
        units, _edit_rates(units, sequences), fit_ngrams(sequences, _ORDER, prune=len(usable) > 80_000), weights
    )
    rows = _tuning_rows(is_new[usable]) if earlier else np.arange(len(usable))
    questions = speller._questions([olds[index] for index in usable[rows]])[1]
    answers = sequences[rows][sequences[rows] > 0] - questions.firsts
    epochs = int(np.clip(_LETTERS_TO_TRAIN_ON // max(len(answers), 1), 2, 3 if earlier else 7))
    weights = chooser.fit_chooser(
        weights,
        questions,
        answers,
        np.zeros(len(units), np.float32),
        epochs=epochs,
        rate=0.02 if earlier else 0.08,
        dropout=0.15,
    )
    return Speller(units, speller.edit_rates, speller.ngrams, weights)


def _units_of(old: str, modern: str, taken: Ints) -> list[str]:
    """Empty if the pair could not be aligned. Interned, as there are millions and few are distinct."""
    if taken[0] < 0:
        return []
    bounds = pairwise(accumulate(taken[: len(old)].tolist(), initial=0))
    return [sys.intern(letter + modern[start:end]) for letter, (start, end) in zip(old, bounds, strict=True)]


def _tuning_rows(is_new: Mask) -> Indices:
    """The new pairs, and twice as many old ones so that those are not forgotten."""
    new, old = np.flatnonzero(is_new), np.flatnonzero(~is_new)
    return np.concatenate([new, np.random.default_rng(0).permutation(old)[: 2 * len(new)]])


def _edit_rates(units: list[str], sequences: Ints) -> Floats:
    is_edit = np.array([unit[1:] != unit[:1] for unit in units])[sequences]
    edits = 2 * sequences + (np.roll(sequences, -1, axis=1) == 0)
    counts = np.bincount(edits[is_edit], minlength=2 * len(units)) + 0.5
    rates: Floats = (counts / (is_edit.any(axis=1).sum() + 1)).astype(np.float32)
    return rates
