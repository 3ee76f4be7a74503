"""Varieties of writing, such as print, Scots and OCR, and which of them a text is in.

Each variety is a noisy channel: it gives the chance that a modern word is written in a certain way. A text is taken for
a mixture of them, whose shares are found from its own spellings. So *fame* is *same* only among *fhall* and *thefe*.
"""

from dataclasses import dataclass

import numpy as np

from vard.engine import tuning
from vard.engine.spelling.speller import Speller
from vard.numerics.arrays import Floats, Hashes, Indices, Ints, per_run, starts_of
from vard.numerics.counts import HashedCounts
from vard.numerics.features import Features
from vard.numerics.hashing import hashes, mixed
from vard.numerics.packing import are_within, have_length, require

_ROUNDS = 12


def pair_keys(variety: int, originals: Hashes, moderns: Hashes) -> Hashes:
    return mixed(3 * variety + 1, originals, moderns)


def word_keys(variety: int, moderns: Hashes) -> Hashes:
    return mixed(3 * variety + 2, moderns, 0)


def edit_keys(variety: int, speller: Speller) -> Hashes:
    """By their letters, since a speller that is taught numbers its edits afresh."""
    units = np.repeat(hashes(speller.forward.units), 2)
    return mixed(3 * variety + 3, units, np.arange(len(units), dtype=np.uint64) % np.uint64(2), 0)


@dataclass(frozen=True, eq=False)
class Varieties:
    names: list[str]
    counts: HashedCounts  # in each variety: of pairs, of their modern words, and of edits
    sampled: Floats  # for each variety, the respelled words whose edits were counted
    respelled: Floats  # for each variety, the share of its rarer words that differ from the modern form

    def check(self) -> None:
        require(self.names and have_length(len(self.names), self.sampled, self.respelled), "the varieties")
        require(self.sampled.min() >= 0 and are_within(self.respelled, 0, 1), "the varieties' rates")


class Channels:
    def __init__(self, varieties: Varieties, speller: Speller) -> None:
        self._varieties, self._numbers = varieties, range(len(varieties.names))
        counts = np.column_stack([varieties.counts[edit_keys(number, speller)] for number in self._numbers])
        expected = speller.edit_rates[:, None]
        rates = (counts + tuning.VARIETY_EDIT_PRIOR * expected) / (varieties.sampled + tuning.VARIETY_EDIT_PRIOR)
        self._edit_odds = np.log(rates / expected).astype(np.float32)
        self._edit_odds[0] = 0

    def chances(self, originals: Hashes, moderns: Hashes, edits: Ints, backward: Floats) -> Floats:
        """For each pair and each variety, the chance that the modern word is written as the original."""
        counts, respelled = self._varieties.counts, self._varieties.respelled
        by_rule = np.exp((self._edit_odds[edits].sum(axis=1) - backward[:, None]).clip(-30, -0.5)) * respelled
        by_rule[originals == moderns] = 1 - respelled
        pairs = np.column_stack([counts[pair_keys(number, originals, moderns)] for number in self._numbers])
        words = np.column_stack([counts[word_keys(number, moderns)] for number in self._numbers])
        counted = (pairs + tuning.VARIETY_PAIR_PRIOR * by_rule) / (np.maximum(words, pairs) + tuning.VARIETY_PAIR_PRIOR)
        chances: Floats = (counted + tuning.NEW_WRITER * (by_rule - counted)).astype(np.float32)
        return chances


def variety_features(names: list[str], chances: Floats, priors: Floats, sizes: Indices, instances: Indices) -> Features:
    """How likely each candidate is in a text of this mixture. `priors` are the modern words' relative frequencies."""
    joint = np.add.reduceat(chances * priors[:, None], starts_of(sizes)[:-1]) + np.float32(1e-30)
    shares = _shares(joint / joint.max(axis=1, keepdims=True), np.sqrt(instances, dtype=np.float32))
    here = chances @ shares + np.float32(1e-15)
    likelihood = here * priors + np.float32(1e-30)
    posterior = likelihood / per_run(np.add, likelihood, sizes)
    return Features.of(
        {
            "chance of the spelling in this variety": np.log(here).clip(-20),
            "posterior in this variety": np.log(posterior + 1e-7),
            "posterior against in this variety": np.log((1 - posterior).clip(1e-5)),
            "this variety over all": np.log(here / (chances.mean(axis=1) + 1e-15)).clip(-6),
        },
        Features(tuple(f"text's share of {name}" for name in names), np.sqrt(shares)[None]),
    )


def _shares(likelihoods: Floats, weights: Floats) -> Floats:
    """By expectation maximisation, with long steps because most words suit every variety about equally."""
    shares: Floats = np.full(likelihoods.shape[1], 1 / likelihoods.shape[1], np.float32)
    for _ in range(_ROUNDS):
        found = shares * ((weights / (likelihoods @ shares)) @ likelihoods) + np.float32(tuning.VARIETY_SHARE_PRIOR)
        shares = (found * np.sqrt(found / shares)).astype(np.float32)
        shares /= shares.sum()
    return shares
