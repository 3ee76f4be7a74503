"""Fitting a classifier's embeddings by AdaGrad (Duchi et al. 2011), with one accumulator for each row."""

from typing import NamedTuple

import numpy as np

from vard.numerics.arrays import Floats, Indices
from vard.numerics.compiling import compiled
from vard.numerics.embeddings import QUANTISATION, Classifier, Instances, embed
from vard.training.fitting import tuning
from vard.training.fitting.tuning import Schedule

_NEGLIGIBLE = 0.002  # an error too small to be worth an update


class Table(NamedTuple):
    weights: Floats
    accumulator: Floats  # for each row, the sum of its mean squared gradients


@compiled
def _update(
    table: Table, row: int, direction: Floats, size: float, mean_square: np.float32, rate: float, decay: float
) -> None:
    """The row's gradient is `size` times `direction`, whose `mean_square` is given."""
    weights, accumulator = table
    accumulator[row] += size * size * mean_square
    step = rate / np.sqrt(accumulator[row])
    amount, kept = np.float32(step * size), np.float32(1 - step * decay)
    for unit in range(len(direction)):
        weights[row, unit] = kept * weights[row, unit] - amount * direction[unit]


@compiled
def descend(
    features: Table,
    options: Table,
    instances: Instances,
    offsets: Floats,
    labels: Indices,
    order: Indices,
    rates: Floats,
    schedule: Schedule,
    scratch: tuple[Floats, Floats, Floats],
) -> None:
    """One step down the cross-entropy for each instance in `order`."""
    hidden, gradient, scores = scratch
    width = len(hidden)
    for step in range(len(order)):
        instance = order[step]
        first, count = instances.firsts[instance], instances.counts[instance]
        embed(features.weights, instances.features, instance, hidden)
        top, total = -1e30, 0.0
        for place in range(count):
            one, other = instances.options[first + place, 0], instances.options[first + place, 1]
            score = offsets[first + place]
            for unit in range(width):
                score += hidden[unit] * (options.weights[one, unit] + options.weights[other, unit])
            scores[place] = score
            top = max(top, scores[place])
        for place in range(count):
            scores[place] = np.exp(scores[place] - top)
            total += scores[place]
        if scores[labels[instance]] > (1 - _NEGLIGIBLE) * total:
            continue
        square = np.float32(0)
        for unit in range(width):
            gradient[unit] = 0
            square += hidden[unit] * hidden[unit] / width
        for place in range(count):
            error = scores[place] / total - (place == labels[instance])
            if abs(error) > _NEGLIGIBLE:
                for half in range(2):
                    row = instances.options[first + place, half]
                    for unit in range(width):
                        gradient[unit] += np.float32(error) * options.weights[row, unit]
                    _update(options, row, hidden, error, square, rates[step], schedule.option_decay * abs(error))
        square = np.float32(0)
        for unit in range(width):
            if unit == 0 or hidden[unit] == 0:
                gradient[unit] = 0
            square += gradient[unit] * gradient[unit] / width
        for feature in range(instances.features.shape[1]):
            row = instances.features[instance, feature]
            if row:
                _update(features, row, gradient, 1.0, square, rates[step], schedule.feature_decay)


def fit_classifier(
    start: Classifier, instances: Instances, labels: Indices, offsets: Floats, schedule: Schedule
) -> Classifier:
    """Train from `start`. `offsets` are added to the options' scores in training only."""
    random, shown = np.random.default_rng(0), 1 - schedule.dropout
    # With every feature shown, each must count for less than it did in training.
    scales = (QUANTISATION * shown, QUANTISATION)
    features, options = tables = [
        Table(np.divide(weights, scale, dtype=np.float32), np.full(len(weights), tuning.FIRST_ACCUMULATOR, np.float32))
        for weights, scale in zip(start, scales, strict=True)
    ]
    width, most = start.feature_embeddings.shape[1], instances.counts.max(initial=0)
    if not start.option_embeddings.any():
        # A rare feature starts from nothing, so that it adds no noise and its row compresses well.
        common = np.flatnonzero(np.bincount(instances.features.ravel()) > tuning.COMMON_FEATURE)
        for table, rows in ((options, np.unique(instances.options)), (features, common)):
            table.weights[rows] = random.normal(0, tuning.FIRST_SPREAD, (len(rows), width))
    scratch = np.ones(width, np.float32), np.empty(width, np.float32), np.empty(most, np.float32)
    rate_at = np.linspace(schedule.learning_rate, 0, schedule.epochs + 1)
    for epoch in range(schedule.epochs if len(labels) else 0):
        kept = random.random(instances.features.shape, np.float32) < shown
        some = instances._replace(features=instances.features * kept)
        rates = np.linspace(rate_at[epoch], rate_at[epoch + 1], len(labels), dtype=np.float32)
        descend(features, options, some, offsets, labels, random.permutation(len(labels)), rates, schedule, scratch)
    return Classifier._make(
        np.round(table.weights * scale).clip(-127, 127).astype(np.int8)
        for table, scale in zip(tables, scales, strict=True)
    )
