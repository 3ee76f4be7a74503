"""The hand-written gradients agree with finite differences of the losses that they claim to follow."""

import numpy as np
import pytest

from vard.numerics.embeddings import Instances
from vard.numerics.features import Features
from vard.numerics.network import Network
from vard.training.fitting.adagrad import Table, descend
from vard.training.fitting.adam import Examples, gradients
from vard.training.fitting.tuning import Schedule


def differences(loss, weights, step=1e-5):
    found = np.zeros(weights.shape)
    for place in np.ndindex(weights.shape):
        weights[place] += step
        above = loss()
        weights[place] -= 2 * step
        found[place] = (above - loss()) / (2 * step)
        weights[place] += step
    return found


def test_a_networks_gradients():
    random = np.random.default_rng(0)
    inputs, sizes = random.normal(size=(7, 3)), np.array([3, 1, 3])
    # For the last word, half the time none of the candidates was right.
    truth, weights = np.array([0, 1, 0, 1, 0.25, 0.25, 0]), np.array([1, 2, 0.5])
    batch = Examples(Features(("rough score", "a", "b"), random.normal(size=(7, 3))), sizes, truth, weights)
    network = Network(list(batch.features.names), [random.normal(size=shape) for shape in ((4, 5), (6, 4), (5, 1))])

    def loss():
        scores = batch.features["rough score"] + network.activations(inputs)[-1][:, 0]
        words = zip(np.split(scores, [3, 4]), np.split(truth, [3, 4]), strict=True)
        return np.mean(weights * [np.log(1 + np.exp(own).sum()) - own @ right for own, right in words])

    for layer, gradient in zip(network.layers, gradients(network, inputs, batch), strict=True):
        assert gradient == pytest.approx(differences(loss, layer), abs=1e-6)


def test_a_classifiers_gradients():
    random = np.random.default_rng(1)
    features, options = random.normal(0.2, 0.4, (5, 6)), random.normal(0, 0.4, (7, 6))
    rows, offsets = np.array([[1, 2], [3, 4], [5, 6]], np.int32), np.array([0, 0.3, -0.2], np.float32)

    def loss():
        hidden = np.append(1, (features[1] + features[3]).clip(0)[1:])
        scores = options[rows].sum(axis=1) @ hidden + offsets
        return np.log(np.exp(scores).sum()) - scores[1]

    # With so full an accumulator, a step is the gradient over its root.
    tables = [
        Table(weights.astype(np.float32), np.full(len(weights), 1e4, np.float32)) for weights in (features, options)
    ]
    instance = Instances(np.array([[1, 0, 3]], np.int32), np.array([0]), np.array([3]), rows)
    scratch = np.ones(6, np.float32), np.empty(6, np.float32), np.empty(3, np.float32)
    schedule = Schedule(1, 1.0, 0.0, 0.0, 0.0)
    descend(*tables, instance, offsets, np.array([1]), np.array([0]), np.ones(1, np.float32), schedule, scratch)
    for before, table in zip((features, options), tables, strict=True):
        assert 100 * (before - table.weights) == pytest.approx(differences(loss, before), abs=1e-3)
