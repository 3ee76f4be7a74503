"""Fitting the spelling model to pairs of an old spelling and a modern word."""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, compress, pairwise

import numpy as np

from vard.engine.spelling.letter_rules import FEATURE_ROWS, OPTION_ROWS, LetterRules, decomposed
from vard.engine.spelling.speller import Speller, edits_in
from vard.numerics.arrays import Ints, Mask
from vard.numerics.embeddings import Classifier
from vard.training.fitting import tuning
from vard.training.fitting.adagrad import fit_classifier
from vard.training.fitting.alignment import align
from vard.training.fitting.kneser_ney import fit_ngrams


def fit_speller(pairs: Sequence[tuple[str, str]], earlier: Speller | None = None, new: Mask | None = None) -> Speller:
    """Learn from distinct pairs. Given an `earlier` speller, only tune its classifiers, toward the `new` pairs."""
    olds, moderns = decomposed([pair[0] for pair in pairs]), decomposed([pair[1] for pair in pairs])
    is_new = np.zeros(len(pairs), np.bool_) if new is None else new
    studied = _to_study(is_new) if earlier else np.ones(len(pairs), np.bool_)
    forward, units = _fit_rules(olds, moderns, earlier.forward if earlier else None, is_new, studied)
    # Only the n-grams need every pair again.
    moderns, olds = (list(compress(side, studied)) for side in (moderns, olds))
    backward, _ = _fit_rules(moderns, olds, earlier.backward if earlier else None, is_new[studied], studied[studied])
    edits = edits_in(forward, units)
    counts = np.bincount(edits[edits > 0], minlength=2 * len(forward.units)) + 0.5
    rates = (counts / (np.count_nonzero(edits[:, 0]) + 1)).astype(np.float32)
    return Speller(forward, backward, fit_ngrams(units, tuning.UNIT_ORDER, prune=len(units) > 80_000), rates)


def _fit_rules(
    words: list[str], targets: list[str], earlier: LetterRules | None, is_new: Mask, studied: Mask
) -> tuple[LetterRules, Ints]:
    """The rules, trained on the `studied` pairs, and a padded row of units for each pair that they can spell."""
    spelled = list(map(_units_of, words, targets, align(list(zip(words, targets, strict=True)))))
    counts = Counter(unit for word in spelled for unit in word)
    # In a large set, a unit seen once or twice is a slip of the aligner.
    known = {unit for unit, count in counts.items() if count > len(words) // 60_000}
    known |= {unit for index in np.flatnonzero(is_new) for unit in spelled[index]} | {unit[0] * 2 for unit in known}
    if earlier:
        rules = LetterRules(["", "", *sorted(known.union(earlier.units[2:]))], earlier.classifier)
        schedule = tuning.LETTERS_ADAPTED
    else:
        width = (
            3 * tuning.LETTER_WIDTH if len(words) < tuning.FEW_PAIRS else tuning.LETTER_WIDTH
        )  # width evens out the luck of a short training
        rules = LetterRules(["", "", *sorted(known)], Classifier.untrained(FEATURE_ROWS, OPTION_ROWS, width))
        schedule = next((each for size, each in tuning.LETTERS_BELOW.items() if len(words) < size), tuning.LETTERS)
    numbers = {unit: number for number, unit in enumerate(rules.units)}
    usable = np.flatnonzero([bool(word) and known.issuperset(word) for word in spelled])
    units = np.zeros((len(usable), max(map(len, words)) + 1), np.int32)
    for row, index in enumerate(usable.tolist()):
        units[row, : len(spelled[index])] = [numbers[unit] for unit in spelled[index]]

    rows = np.flatnonzero(studied[usable])
    instances = rules.instances([words[index] for index in usable[rows]])[1]
    labels = units[rows][units[rows] > 0] - instances.firsts
    schedule = schedule._replace(
        epochs=int(np.clip(tuning.LETTERS_TO_TRAIN_ON // max(len(labels), 1), 2, schedule.epochs))
    )
    classifier = fit_classifier(rules.classifier, instances, labels, np.zeros(len(rules.units), np.float32), schedule)
    return LetterRules(rules.units, classifier), units


def _units_of(word: str, target: str, taken: Ints) -> list[str]:
    """Empty if the pair could not be aligned. Interned, as there are millions and few are distinct."""
    if taken[0] < 0:
        return []
    bounds = pairwise(accumulate(taken[: len(word)].tolist(), initial=0))
    return [sys.intern(letter + target[start:end]) for letter, (start, end) in zip(word, bounds, strict=True)]


def _to_study(is_new: Mask) -> Mask:
    """The new pairs, and twice as many old ones so that those are not forgotten."""
    studied = is_new.copy()
    studied[np.random.default_rng(0).permutation(np.flatnonzero(~is_new))[: 2 * is_new.sum()]] = True
    return studied
