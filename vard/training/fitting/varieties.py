"""Counting how each variety of writing spells."""

from collections.abc import Mapping

import numpy as np

from vard.engine.context.varieties import Varieties, edit_keys, pair_keys, word_keys
from vard.engine.spelling.letter_rules import NOT_FOUND
from vard.engine.spelling.speller import Speller, edits_in
from vard.numerics.arrays import Hashes
from vard.numerics.counts import HashedCounts
from vard.numerics.hashing import hashes

Pair = tuple[str, str]
_MOST_SAMPLED = 12_000
_RARE = 2  # uses


def fit_varieties(uses: Mapping[str, Mapping[Pair, int]], known: Mapping[Pair, float], speller: Speller) -> Varieties:
    """A respelling that is not `known` was simulated. It shows the variety's edits, but is not remembered."""
    keys: list[Hashes] = []
    sampled, respelled = [], []
    for number, name in enumerate(sorted(uses)):
        pairs = sorted(uses[name])
        counts = np.array([uses[name][pair] for pair in pairs], np.int64)
        originals, moderns = (hashes([pair[side] for pair in pairs]) for side in (0, 1))
        changed = originals != moderns
        kept = np.array([bool(known.get(pair)) for pair in pairs]) | (~changed & (counts > 1))
        keys.append(np.repeat(pair_keys(number, originals, moderns), counts * kept))
        keys.append(np.repeat(word_keys(number, moderns), counts * kept))

        sample = np.random.default_rng(0).permutation(np.flatnonzero(changed))[:_MOST_SAMPLED].tolist()
        if sample:
            lattice = speller.forward.lattice([pairs[place][0] for place in sample])
            costs, units = lattice.cheapest(np.arange(len(sample)), [pairs[place][1] for place in sample])
            edits = edits_in(speller.forward, units[costs < NOT_FOUND])
            keys.append(edit_keys(number, speller)[edits[edits > 0]])
        sampled.append(len(sample))
        respelled.append((changed[counts <= _RARE].sum() + 1) / ((counts <= _RARE).sum() + 2))
    # A variety with no respellings still has slips.
    rates = np.array(respelled, np.float32).clip(0.002)
    return Varieties(sorted(uses), HashedCounts.of(np.concatenate(keys)), np.array(sampled, np.float32), rates)
