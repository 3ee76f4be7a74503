"""The order in which a person should check a text, so that each decision removes as many errors as it can."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vard.engine.analysis import Analysis, spread
from vard.text.decisions import Kind, Status
from vard.text.document import Document
from vard.text.spelling import fold
from vard.text.words import Indices, Mask

LEAST_GAIN = 0.01  # in errors; below this a decision is not worth asking for
_NOT_FOREIGN = 0.1  # the chance that a stretch which the engine takes for another language is not
_ALIKE = 0.9  # how sure a real word's respelling must be for its instances to be decided together


@dataclass(frozen=True, eq=False)
class ReviewQueue:
    """Item `i` is the words `members[bounds[i]:bounds[i + 1]]`, which one decision can settle. The best come first."""

    members: Indices
    bounds: Indices
    gains: NDArray[np.float64]  # for each item, the errors that deciding it is expected to remove

    def __len__(self) -> int:
        return len(self.gains)

    def item(self, place: int) -> Indices:
        return self.members[self.bounds[place] : self.bounds[place + 1]]

    @property
    def leads(self) -> Indices:
        """The word to show for each item."""
        return self.members[self.bounds[:-1]]


def review_queue(document: Document, analysis: Analysis, least_gain: float = LEAST_GAIN) -> ReviewQueue:
    """Instances of an old spelling make one item. A real word's instances depend on context, and come singly."""
    words = analysis.words
    manual = [one for one in document.decisions.values() if not one.auto and one.status is not Status.VARIANT]
    unsettled = ~words.touching([*manual, *document.reviewed, *document.foreign]) & ~analysis.exempt
    risks, in_join = _risks(document, analysis)
    risks[analysis.foreign] *= _NOT_FOREIGN

    respelled_surely = analysis.changes & (analysis.confidence >= 100 * _ALIKE)
    together = (~analysis.is_modern[analysis.key_of] | respelled_surely) & ~in_join & ~analysis.foreign
    _, spelling_ids = np.unique(np.array(analysis.spellings, object), return_inverse=True)
    alike = analysis.key_of * len(analysis.spellings) + spelling_ids[analysis.readings[analysis.firsts]]
    chosen = np.flatnonzero(unsettled & (together | (risks >= least_gain)))
    _, item_of = np.unique(np.where(together[chosen], alike[chosen], -1 - chosen), return_inverse=True)
    gains = np.bincount(item_of, risks[chosen])

    ranked = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains >= least_gain)]
    sizes = np.bincount(item_of)
    members = chosen[np.argsort(item_of, kind="stable")][spread((np.cumsum(sizes) - sizes)[ranked], sizes[ranked])]
    return ReviewQueue(members, np.cumsum(np.append(0, sizes[ranked])), gains[ranked].astype(np.float64))


def _risks(document: Document, analysis: Analysis) -> tuple[NDArray[np.float64], Mask]:
    """For each word, the chance that it is wrong as it now reads, and whether a join is what is in question."""
    words, ids = analysis.words, {key: place for place, key in enumerate(analysis.keys)}
    spelling_ids = np.array([ids.setdefault(spelling, len(ids)) for spelling in analysis.spellings], np.int64)
    automatic = [decision for decision in document.decisions.values() if decision.auto]
    modern_ids = {modern: ids.get(fold(modern), -1) for modern in {decision.modern for decision in automatic}}
    firsts = words.ends.searchsorted([decision.start for decision in automatic], "right").clip(0, len(words) - 1)
    reads_as = analysis.key_of.copy()
    reads_as[firsts] = [modern_ids[decision.modern] for decision in automatic]

    rows, word_of = spread(analysis.firsts, analysis.counts), np.repeat(np.arange(len(words)), analysis.counts)
    is_current = spelling_ids[analysis.readings[rows]] == reads_as[word_of]
    risks = (1.0 - np.bincount(word_of, analysis.probabilities[rows] * is_current, len(words))).clip(0, 1)

    in_join = np.zeros(len(words), np.bool_)
    joined = words.touching([decision for decision in automatic if decision.kind is Kind.JOIN])
    for first, last, _, probability in reversed(analysis.joins):
        if joined[first : last + 1].all():
            risks[first : last + 1], in_join[first : last + 1] = 0, True
            risks[first] = 1 - probability
        elif probability > risks[first] and not in_join[first]:
            risks[first], in_join[first] = probability, True
    return risks, in_join
