"""The network that turns evidence into probabilities.

It scores each candidate, and a softmax shares probability among a word's candidates and "none of these".
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Floats, spread
from vard.engine.context.arrays import starts_of
from vard.text.words import Indices

_BATCH = 256
_CHUNK = 4096  # rows at a time, to stay in the processor's cache


class Examples(NamedTuple):
    """Words with their candidates. The first feature is a rough score, which the network learns to correct."""

    features: Floats
    sizes: Indices  # candidates for each word
    truth: Floats  # for each candidate, the share of instances in which it was right
    weights: Floats  # for each word

    def take(self, chosen: Indices) -> "Examples":
        rows = spread(starts_of(self.sizes)[chosen], self.sizes[chosen])
        return Examples(self.features[rows], self.sizes[chosen], self.truth[rows], self.weights[chosen])


def softmax(scores: Floats, sizes: Indices) -> Floats:
    if not len(scores):
        return scores
    starts = starts_of(sizes)[:-1]
    top = np.maximum.reduceat(scores, starts).clip(0)
    shares = np.exp(scores - np.repeat(top, sizes))
    probabilities: Floats = shares / np.repeat(np.add.reduceat(shares, starts) + np.exp(-top), sizes)
    return probabilities


@dataclass(frozen=True, eq=False)
class Network:
    layers: list[Floats]  # the last row of each is its bias

    def _activations(self, features: Floats) -> list[Floats]:
        values = [features]
        for depth, layer in enumerate(self.layers, 1):
            value = values[-1] @ layer[:-1]
            value += layer[-1]
            values.append(np.maximum(value, 0, out=value) if depth < len(self.layers) else value)
        return values

    def probabilities(self, features: Floats, sizes: Indices) -> Floats:
        scores = features[:, 0].copy()
        for start in range(0, len(scores), _CHUNK):
            scores[start : start + _CHUNK] += self._activations(features[start : start + _CHUNK])[-1][:, 0]
        return softmax(scores, sizes)


def fit_network(examples: Examples, widths: tuple[int, ...], most_steps: int) -> Network:
    """Adam with weight decay, which is stronger for a small set."""
    random, words = np.random.default_rng(0), len(examples.sizes)
    shapes = list(pairwise((examples.features.shape[1], *widths, 1)))
    layers = [
        random.normal(0, (1 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32) for inputs, outputs in shapes
    ]
    layers[-1][:] = 0
    network = Network(layers)
    if not words:
        return network
    mean, scale = (
        examples.features.mean(axis=0, dtype=np.float64).astype(np.float32),
        examples.features[::7].std(axis=0) + np.float32(0.1),
    )
    starts, weights = starts_of(examples.sizes), examples.weights / examples.weights.mean()
    momentum, variance = [np.zeros_like(layer) for layer in layers], [np.zeros_like(layer) for layer in layers]
    steps, decay = min(most_steps, 100 + 12 * words // _BATCH), 0.02 + 3000 / (words + 1000)
    for step in range(1, steps + 1):
        chosen = random.integers(words, size=_BATCH)
        sizes = examples.sizes[chosen]
        rows = spread(starts[chosen], sizes)
        features = examples.features[rows]
        values = network._activations((features - mean) / scale)
        error = (softmax(features[:, 0] + values[-1][:, 0], sizes) - examples.truth[rows]) * np.repeat(
            weights[chosen], sizes
        )
        blame = error[:, None] / np.float32(_BATCH)
        rate = 0.004 * min(step / 30, 1) * (1 - step / (steps + 1))
        for depth in reversed(range(len(layers))):
            gradient = np.vstack([values[depth].T @ blame, blame.sum(axis=0)])
            if depth:
                blame = (blame @ layers[depth][:-1].T) * (values[depth] > 0)
            momentum[depth] += 0.1 * (gradient - momentum[depth])
            variance[depth] += max(0.005, 1 / step) * (gradient**2 - variance[depth])
            layers[depth] -= rate * (momentum[depth] / (np.sqrt(variance[depth]) + 1e-7) + decay * layers[depth])
    # Fold the standardisation into the first layer.
    layers[0][:-1] /= scale[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    # Subnormal numbers, which decay leaves in dead units, slow a processor down a hundredfold.
    return Network([np.where(np.abs(layer) < 1e-8, np.float32(0), layer) for layer in layers])
