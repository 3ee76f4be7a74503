"""The network that turns features into probabilities.

A multilayer perceptron corrects each candidate's rough score, and a softmax shares probability among a word's
candidates and "none of these", whose score is 0.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from vard.numerics import packing
from vard.numerics.arrays import Floats, Indices, starts_of
from vard.numerics.features import Features
from vard.numerics.packing import ModelError, require

_CHUNK = 4096  # rows at a time, to stay in the processor's cache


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
    features: list[str]  # the names of those that it was fitted on, in order
    layers: list[Floats]  # the last row of each is its bias

    def check(self) -> None:
        inputs = [len(self.features), *(layer.shape[-1] for layer in self.layers)]
        require(all(layer.ndim == 2 for layer in self.layers) and inputs[-1] == 1, "a network's layers")
        require([len(layer) - 1 for layer in self.layers] == inputs[:-1], "a network's widths")

    def activations(self, inputs: Floats) -> list[Floats]:
        """The inputs, each hidden layer after its rectifier, and the output."""
        values = [inputs]
        for depth, layer in enumerate(self.layers, 1):
            value = values[-1] @ layer[:-1]
            value += layer[-1]
            values.append(np.maximum(value, 0, out=value) if depth < len(self.layers) else value)
        return values

    def probabilities(self, features: Features, sizes: Indices) -> Floats:
        if list(features.names) != self.features:
            differing = set(features.names) ^ set(self.features)
            raise ModelError(f"fitted on other features ({min(differing, default='their order')})")
        scores = features.values[:, 0].copy()
        for start in range(0, len(scores), _CHUNK):
            scores[start : start + _CHUNK] += self.activations(features.values[start : start + _CHUNK])[-1][:, 0]
        return softmax(scores, sizes)


@cache
def load_network(path: Path, version: int) -> Network:
    """One that comes with vard, in a file of its own."""
    return packing.unpack(Network, path, version)
