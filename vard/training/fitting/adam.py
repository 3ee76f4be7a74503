"""Fitting a network by Adam (Kingma and Ba 2015), with decoupled weight decay."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vard.numerics.arrays import Floats, Indices, spread, starts_of
from vard.numerics.features import Features
from vard.numerics.network import Network, softmax
from vard.training.fitting import tuning
from vard.training.fitting.tuning import Shape

_NOISE_ROWS = 10_000  # drawn once and reused


class Examples(NamedTuple):
    """Words with their candidates."""

    features: Features
    sizes: Indices  # candidates for each word
    truth: Floats  # for each candidate, the share of instances in which it was right
    weights: Floats  # for each word

    @classmethod
    def pooled(cls, parts: Sequence["Examples"]) -> "Examples":
        features, *others = zip(*parts, strict=True)
        values = np.concatenate([table.values for table in features])
        return cls(Features(features[0].names, values), *map(np.concatenate, others))

    def take(self, chosen: Indices) -> "Examples":
        rows = spread(starts_of(self.sizes)[chosen], self.sizes[chosen])
        return Examples(self.features.take(rows), self.sizes[chosen], self.truth[rows], self.weights[chosen])


def gradients(network: Network, inputs: Floats, batch: Examples) -> list[Floats]:
    """Of the batch's mean weighted cross-entropy, for each layer. `inputs` are its standardised features."""
    values = network.activations(inputs)
    error = softmax(batch.features.values[:, 0] + values[-1][:, 0], batch.sizes) - batch.truth
    upstream = (error * np.repeat(batch.weights, batch.sizes))[:, None] / np.float32(len(batch.sizes))
    found = []
    for depth in reversed(range(len(network.layers))):
        found.append(np.vstack([values[depth].T @ upstream, upstream.sum(axis=0)]))
        if depth:
            upstream = (upstream @ network.layers[depth][:-1].T) * (values[depth] > 0)
    return found[::-1]


def fit_network(examples: Examples, shape: Shape) -> Network:
    """The average of some networks, laid side by side in one. A single one is erratic about rare cases."""
    members = shape.members
    networks = [_fit_member(examples, shape, seed) for seed in range(members)]
    layers = [np.hstack([network.layers[0] for network in networks])]
    for depth in range(1, len(shape.widths) + 1):
        blocks = np.array([network.layers[depth] for network in networks])
        diagonal = np.einsum("mn,mio->mino", np.eye(members, dtype=np.float32), blocks[:, :-1])
        layers.append(np.vstack([diagonal.reshape(-1, members * blocks.shape[2]), blocks[:, -1].ravel()]))
    layers[-1] = layers[-1].mean(axis=1, keepdims=True)
    return Network(list(examples.features.names), layers)


def _fit_member(examples: Examples, shape: Shape, seed: int) -> Network:
    """Weight decay and noise keep it from memorising the few works that it sees."""
    random, words, features = np.random.default_rng(seed), len(examples.sizes), examples.features
    sizes = pairwise((len(features.names), *shape.widths, 1))
    layers = [random.standard_normal((inputs + 1, outputs), np.float32) / inputs**0.5 for inputs, outputs in sizes]
    layers[-1][:] = 0
    network = Network(list(features.names), layers)
    if not words:
        return network
    mean = features.values.mean(axis=0, dtype=np.float64).astype(np.float32)
    scale = features.values[::7].std(axis=0) + np.float32(0.1)
    # Half of an example's weight goes into how often it is drawn, and half into how far it moves the network.
    starts, weights = starts_of(examples.sizes), np.sqrt(examples.weights / examples.weights.mean())
    steps = min(shape.most_steps, 100 + tuning.MOST_EPOCHS * words // tuning.BATCH)
    decay = tuning.WEIGHT_DECAY + 6000 / (words + 1000)  # few examples need more
    batches = random.choice(words, (steps, tuning.BATCH), p=weights / weights.sum(dtype=np.float64))
    noise = tuning.INPUT_NOISE * random.standard_normal((_NOISE_ROWS, len(mean)), np.float32)
    momentum, variance = [np.zeros_like(layer) for layer in layers], [np.zeros_like(layer) for layer in layers]
    for step, chosen in enumerate(batches, 1):
        rows = spread(starts[chosen], examples.sizes[chosen])
        batch = Examples(features.take(rows), examples.sizes[chosen], examples.truth[rows], weights[chosen])
        # A word's candidates share their noise, so that what they have in common is blurred and not their contest.
        blur = noise.take(np.repeat(random.integers(_NOISE_ROWS, size=tuning.BATCH), batch.sizes), axis=0)
        rate = tuning.LEARNING_RATE * min(step / 30, 1) * (1 - step / (steps + 1))
        for depth, gradient in enumerate(gradients(network, (batch.features.values - mean) / scale + blur, batch)):
            momentum[depth] += 0.1 * (gradient - momentum[depth])
            variance[depth] += max(0.005, 1 / step) * (gradient**2 - variance[depth])
            layers[depth] -= rate * (momentum[depth] / (np.sqrt(variance[depth]) + 1e-7) + decay * layers[depth])
    # Fold the standardisation into the first layer.
    layers[0][:-1] /= scale[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    # Subnormal numbers, which decay leaves in dead units, slow a processor down a hundredfold.
    return Network(network.features, [np.where(np.abs(layer) < 1e-8, np.float32(0), layer) for layer in layers])
