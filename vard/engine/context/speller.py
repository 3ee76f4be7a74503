"""The learned spelling model, which reads both ways.

Forward rules ask what an old spelling may stand for, and backward rules how an old writer might spell a modern word.
The second question matters most where the old spelling looks modern, as *desolved* does. N-grams over the forward
units add what the letter rules cannot see: the modern letters so far.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context.alignment import align
from vard.engine.context.arrays import Ints
from vard.engine.context.chooser import Chooser, Schedule, fit_chooser
from vard.engine.context.lattice import CLUE_ROWS, OPTION_ROWS, LetterRules, decomposed
from vard.engine.context.ngrams import Ngrams, fit_ngrams
from vard.text.words import Indices, Mask

_ORDER, _WIDTH, _FEW_PAIRS = 6, 64, 2000
_LETTERS_TO_TRAIN_ON = 3_000_000
_SCHEDULE = Schedule(epochs=7, rate=0.06, dropout=0.15, clue_decay=0.04, option_decay=0.1)
# Fewer pairs need more passes, with more of the clues hidden.
_SCHEDULES_BELOW = {
    _FEW_PAIRS: _SCHEDULE._replace(epochs=20, dropout=0.3),
    20_000: _SCHEDULE._replace(epochs=12, dropout=0.3),
}
_TUNING = _SCHEDULE._replace(epochs=3, rate=0.02)
_MOST_EDITS = 3


@dataclass(frozen=True, eq=False)
class Speller:
    forward: LetterRules
    backward: LetterRules
    ngrams: Ngrams
    edit_rates: Floats  # how often a respelled word holds each edit


def edits_in(rules: LetterRules, units: Ints) -> Ints:
    """The first few edits of each row of units: twice the unit, plus one at the end of the word. Padded with 0."""
    is_edit = rules.is_edit[units]
    turn = np.cumsum(is_edit, axis=1) - 1
    rows, places = np.nonzero(is_edit & (turn < _MOST_EDITS))
    edits = np.zeros((len(units), _MOST_EDITS), np.int32)
    edits[rows, turn[rows, places]] = 2 * units[rows, places] + (units[rows, places + 1] == 0)
    return edits


def fit_speller(pairs: Sequence[tuple[str, str]], earlier: Speller | None = None, new: Mask | None = None) -> Speller:
    """Learn from distinct pairs. Given an `earlier` speller, only tune its networks, toward the `new` pairs."""
    olds, moderns = decomposed([pair[0] for pair in pairs]), decomposed([pair[1] for pair in pairs])
    is_new = np.zeros(len(pairs), np.bool_) if new is None else new
    forward, units = _fit_rules(olds, moderns, earlier.forward if earlier else None, is_new)
    # Only the n-grams need every pair again.
    some = _tuning_rows(is_new).tolist() if earlier else range(len(pairs))
    moderns, olds = ([side[index] for index in some] for side in (moderns, olds))
    backward, _ = _fit_rules(moderns, olds, earlier.backward if earlier else None, is_new[some])
    edits = edits_in(forward, units)
    counts = np.bincount(edits[edits > 0], minlength=2 * len(forward.units)) + 0.5
    rates = (counts / (np.count_nonzero(edits[:, 0]) + 1)).astype(np.float32)
    return Speller(forward, backward, fit_ngrams(units, _ORDER, prune=len(units) > 80_000), rates)


def _fit_rules(
    words: list[str], targets: list[str], earlier: LetterRules | None, is_new: Mask
) -> tuple[LetterRules, Ints]:
    """The rules, and a padded row of units for each pair that they can spell."""
    spelled = list(map(_units_of, words, targets, align(list(zip(words, targets, strict=True)))))
    counts = Counter(unit for word in spelled for unit in word)
    # In a large set, a unit seen once or twice is a slip of the aligner.
    known = {unit for unit, count in counts.items() if count > len(words) // 60_000}
    known |= {unit for index in np.flatnonzero(is_new) for unit in spelled[index]} | {unit[0] * 2 for unit in known}
    if earlier:
        rules = LetterRules(["", "", *sorted(known.union(earlier.units[2:]))], earlier.weights)
        schedule = _TUNING
    else:
        width = 3 * _WIDTH if len(words) < _FEW_PAIRS else _WIDTH  # width evens out the luck of a short training
        rules = LetterRules(["", "", *sorted(known)], Chooser.untrained(CLUE_ROWS, OPTION_ROWS, width))
        schedule = next((each for size, each in _SCHEDULES_BELOW.items() if len(words) < size), _SCHEDULE)
    numbers = {unit: number for number, unit in enumerate(rules.units)}
    usable = np.flatnonzero([bool(word) and known.issuperset(word) for word in spelled])
    units = np.zeros((len(usable), max(map(len, words)) + 1), np.int32)
    for row, index in enumerate(usable.tolist()):
        units[row, : len(spelled[index])] = [numbers[unit] for unit in spelled[index]]

    rows = _tuning_rows(is_new[usable]) if earlier else np.arange(len(usable))
    questions = rules.questions([words[index] for index in usable[rows]])[1]
    answers = units[rows][units[rows] > 0] - questions.firsts
    schedule = schedule._replace(epochs=int(np.clip(_LETTERS_TO_TRAIN_ON // max(len(answers), 1), 2, schedule.epochs)))
    weights = fit_chooser(rules.weights, questions, answers, np.zeros(len(rules.units), np.float32), schedule)
    return LetterRules(rules.units, weights), units


def _units_of(word: str, target: str, taken: Ints) -> list[str]:
    """Empty if the pair could not be aligned. Interned, as there are millions and few are distinct."""
    if taken[0] < 0:
        return []
    bounds = pairwise(accumulate(taken[: len(word)].tolist(), initial=0))
    return [sys.intern(letter + target[start:end]) for letter, (start, end) in zip(word, bounds, strict=True)]


def _tuning_rows(is_new: Mask) -> Indices:
    """The new pairs, and twice as many old ones so that those are not forgotten."""
    new, old = np.flatnonzero(is_new), np.flatnonzero(~is_new)
    return np.concatenate([new, np.random.default_rng(0).permutation(old)[: 2 * len(new)]])
