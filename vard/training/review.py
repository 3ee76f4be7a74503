"""The order in which a person should check a text, so that each decision removes as many errors as it can."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vard.engine.analysis import Analysis
from vard.numerics.arrays import Indices, Mask, spread
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.document import Document
from vard.text.spelling import fold

LEAST_GAIN = 0.01  # in errors; below this a decision is not worth asking for
_NOT_FOREIGN = 0.1  # the chance that a stretch which the engine takes for another language is not
MOST_TOGETHER = 6  # words in an item, so that all their lines can be read at once
_RIVAL = 0.2  # the chance at which a second modern word is a rival to the first
_ALIKE = 0.9  # how sure a real word's respelling must be for its instances to be decided together


@dataclass(frozen=True, eq=False)
class ReviewQueue:
    """Item `i` is the words `members[bounds[i]:bounds[i + 1]]`, which one decision can settle. The best come first."""

    members: Indices
    bounds: Indices
    gains: NDArray[np.float64]  # for each item, the errors that deciding it is expected to remove
    rechecks: Mask  # for each item, whether it was decided unseen and now seems to be another word

    def __len__(self) -> int:
        return len(self.gains)

    def item(self, place: int) -> Indices:
        return self.members[self.bounds[place] : self.bounds[place + 1]]

    @property
    def leads(self) -> Indices:
        """The word to show for each item."""
        return self.members[self.bounds[:-1]]


def review_queue(document: Document, analysis: Analysis, least_gain: float = LEAST_GAIN) -> ReviewQueue:
    """Instances of an old spelling come a few at a time, the most doubtful first.

    They come singly where the context decides: a real word, or a spelling with rival readings, such as *councell*.
    """
    words = analysis.words
    manual = [one for one in document.decisions.values() if not one.auto and one.status is not Status.VARIANT]
    unseen = [one for one in manual if one.scope is Scope.UNSEEN and one.kind is not Kind.JOIN]
    risks, in_join = _risks(document, analysis, unseen)
    risks[analysis.foreign] *= _NOT_FOREIGN
    _, spelling_ids = np.unique(np.array(analysis.spellings, object), return_inverse=True)
    best = spelling_ids[analysis.readings[analysis.firsts]]
    contested = _has_rivals(analysis, best)[analysis.key_of]
    rechecked = words.touching(unseen) & contested & (risks > 0.5)
    unsettled = (~words.touching(manual) | rechecked) & ~words.touching([*document.reviewed, *document.foreign])

    respelled_surely = analysis.changes & (analysis.confidence >= 100 * _ALIKE)
    together = (~analysis.is_modern[analysis.key_of] | respelled_surely) & ~contested & ~in_join & ~analysis.foreign
    chosen = np.flatnonzero(unsettled & ~analysis.exempt & (together | (risks >= least_gain)))
    alike = np.where(together[chosen], analysis.key_of[chosen] * len(analysis.spellings) + best[chosen], -1 - chosen)
    order = np.lexsort((-risks[chosen], alike))
    chosen, alike = chosen[order], alike[order]
    opens_item = (np.arange(len(chosen)) - alike.searchsorted(alike)) % MOST_TOGETHER == 0
    item_of = np.cumsum(opens_item) - 1
    gains = np.bincount(item_of, risks[chosen]).astype(np.float64)

    ranked = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains >= least_gain)]
    firsts, sizes = np.flatnonzero(opens_item)[ranked], np.bincount(item_of)[ranked]
    bounds = np.cumsum(np.append(0, sizes))
    return ReviewQueue(chosen[spread(firsts, sizes)], bounds, gains[ranked], rechecked[chosen[firsts]])


def _has_rivals(analysis: Analysis, best: Indices) -> Mask:
    """For each key, whether its instances are best respelled in different ways, or one of them may well be."""
    respelled, size = np.flatnonzero(analysis.changes), max(len(analysis.spellings), 1)
    pairs = np.unique(analysis.key_of[respelled] * size + best[respelled])
    rivals: Mask = np.bincount(pairs // size, minlength=len(analysis.keys)) > 1
    respelled = respelled[analysis.counts[respelled] > 1]
    close = respelled[analysis.probabilities[analysis.firsts[respelled] + 1] >= _RIVAL]
    for key, second in zip(analysis.key_of[close], analysis.readings[analysis.firsts[close] + 1], strict=True):
        rivals[key] |= analysis.spellings[second] != analysis.keys[key]
    return rivals


def _risks(document: Document, analysis: Analysis, unseen: list[Decision]) -> tuple[NDArray[np.float64], Mask]:
    """For each word, the chance that it is wrong as it now reads, and whether a join is what is in question."""
    words, ids = analysis.words, {key: place for place, key in enumerate(analysis.keys)}
    spelling_ids = np.array([ids.setdefault(spelling, len(ids)) for spelling in analysis.spellings], np.int64)
    unchecked = [decision for decision in document.decisions.values() if decision.auto and decision.modern] + unseen
    modern_ids = {modern: ids.get(fold(modern), -1) for modern in {decision.modern for decision in unchecked}}
    firsts = words.ends.searchsorted([decision.start for decision in unchecked], "right").clip(0, len(words) - 1)
    reads_as = analysis.key_of.copy()
    reads_as[firsts] = [modern_ids[decision.modern] for decision in unchecked]

    rows, word_of = spread(analysis.firsts, analysis.counts), np.repeat(np.arange(len(words)), analysis.counts)
    is_current = spelling_ids[analysis.readings[rows]] == reads_as[word_of]
    risks = (1.0 - np.bincount(word_of, analysis.probabilities[rows] * is_current, len(words))).clip(0, 1)

    in_join = np.zeros(len(words), np.bool_)
    joined = words.touching([decision for decision in unchecked if decision.kind is Kind.JOIN])
    for first, last, _, probability in reversed(analysis.joins):
        if joined[first : last + 1].all():
            risks[first : last + 1], in_join[first : last + 1] = 0, True
            risks[first] = 1 - probability
        elif probability > risks[first] and not in_join[first]:
            risks[first], in_join[first] = probability, True
    return risks, in_join
