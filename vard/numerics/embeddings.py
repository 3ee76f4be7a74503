"""A classifier over hashed features, after fastText (Joulin et al. 2017). It serves for letters and for words.

The embeddings of an instance's features are summed and rectified. An option's score is the dot product of that with
the option's own embedding, which is the sum of two rows, so that rare options share what common ones have learned.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vard.numerics.arrays import Floats, Indices, Ints
from vard.numerics.compiling import compiled
from vard.numerics.packing import require

QUANTISATION = 64  # steps to a weight of one, so that each weight fits in a byte


class Classifier(NamedTuple):
    feature_embeddings: NDArray[np.int8]
    option_embeddings: NDArray[np.int8]

    @classmethod
    def untrained(cls, features: int, options: int, width: int) -> "Classifier":
        return cls(np.zeros((features, width), np.int8), np.zeros((options, width), np.int8))

    def check_rows(self, features: int, options: int) -> None:
        width = max(self.feature_embeddings.shape[-1], 1)
        require([table.shape for table in self] == [(features, width), (options, width)], "a table of embeddings")


class Instances(NamedTuple):
    """Things to classify, each with its own options."""

    features: Ints  # for each instance, rows of the feature embeddings; 0 is no feature
    firsts: Indices  # where its options begin; instances may share them
    counts: Indices
    options: Ints  # for each option, two rows of the option embeddings


@compiled
def embed(embeddings: NDArray[Any], features: Ints, instance: int, hidden: Floats) -> None:
    """The first hidden unit is left as it is given, which gives each option a bias."""
    bias = hidden[0]
    for unit in range(len(hidden)):
        hidden[unit] = 0
    for feature in range(features.shape[1]):
        row = features[instance, feature]
        if row:
            for unit in range(len(hidden)):
                hidden[unit] += np.float32(embeddings[row, unit])
    for unit in range(len(hidden)):
        hidden[unit] = max(hidden[unit], np.float32(0))
    hidden[0] = bias


@compiled
def _score(embeddings: NDArray[np.int8], options: Floats, instances: Instances, hidden: Floats, scores: Floats) -> None:
    at = 0
    for instance in range(len(instances.firsts)):
        embed(embeddings, instances.features, instance, hidden)
        for option in range(instances.firsts[instance], instances.firsts[instance] + instances.counts[instance]):
            total = np.float32(0)
            for unit in range(len(hidden)):
                total += hidden[unit] * options[option, unit]
            scores[at] = total
            at += 1


def score(classifier: Classifier, instances: Instances) -> Floats:
    """Each instance's options' scores, end to end."""
    one, other = (classifier.option_embeddings.take(rows, axis=0) for rows in instances.options.T)
    scores, hidden = np.empty(instances.counts.sum(), np.float32), np.full(one.shape[1], QUANTISATION, np.float32)
    _score(classifier.feature_embeddings, np.add(one, other, dtype=np.float32), instances, hidden, scores)
    scores /= QUANTISATION**2
    return scores
