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
_DECAY, _NOISE, _NOISE_ROWS = 0.25, 0.12, 10_000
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


def fit_network(examples: Examples, widths: tuple[int, ...], most_steps: int, members: int = 1) -> Network:
    """The average of some networks, laid side by side in one. A single one is erratic about rare cases."""
    networks = [_fit_member(examples, widths, most_steps, seed) for seed in range(members)]
    layers = [np.hstack([network.layers[0] for network in networks])]
    for depth in range(1, len(widths) + 1):
        blocks = np.array([network.layers[depth] for network in networks])
        diagonal = np.einsum("mn,mio->mino", np.eye(members, dtype=np.float32), blocks[:, :-1])
        layers.append(np.vstack([diagonal.reshape(-1, members * blocks.shape[2]), blocks[:, -1].ravel()]))
    layers[-1] = layers[-1].mean(axis=1, keepdims=True)
    return Network(layers)


def _fit_member(examples: Examples, widths: tuple[int, ...], most_steps: int, seed: int) -> Network:
    """By Adam. Weight decay and noise keep it from memorising the few works that it sees."""
    random, words = np.random.default_rng(seed), len(examples.sizes)
    shapes = pairwise((examples.features.shape[1], *widths, 1))
    layers = [random.standard_normal((inputs + 1, outputs), np.float32) / inputs**0.5 for inputs, outputs in shapes]
    layers[-1][:] = 0
    network = Network(layers)
    if not words:
        return network
    mean = examples.features.mean(axis=0, dtype=np.float64).astype(np.float32)
    scale = examples.features[::7].std(axis=0) + np.float32(0.1)
    # Half of an example's weight goes into how often it is drawn, and half into how far it moves the network.
    starts, weights = starts_of(examples.sizes), np.sqrt(examples.weights / examples.weights.mean())
    steps, decay = min(most_steps, 100 + 16 * words // _BATCH), _DECAY + 6000 / (words + 1000)
    batches = random.choice(words, (steps, _BATCH), p=weights / weights.sum(dtype=np.float64))
    noise = _NOISE * random.standard_normal((_NOISE_ROWS, len(mean)), np.float32)
    momentum, variance = [np.zeros_like(layer) for layer in layers], [np.zeros_like(layer) for layer in layers]
    for step, chosen in enumerate(batches, 1):
        sizes = examples.sizes[chosen]
        rows = spread(starts[chosen], sizes)
        features = examples.features.take(rows, axis=0)
        # A word's candidates share their noise, so that what they have in common is blurred and not their contest.
        blur = noise.take(np.repeat(random.integers(_NOISE_ROWS, size=_BATCH), sizes), axis=0)
        values = network._activations((features - mean) / scale + blur)
        error = softmax(features[:, 0] + values[-1][:, 0], sizes) - examples.truth[rows]
        blame = (error * np.repeat(weights[chosen], sizes))[:, None] / np.float32(_BATCH)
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
