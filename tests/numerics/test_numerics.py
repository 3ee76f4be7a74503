from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard.engine.spelling.trie import build_trie
from vard.numerics import packing
from vard.numerics.arrays import Floats, Ints, nearby
from vard.numerics.counts import HashedCounts
from vard.numerics.features import Features
from vard.numerics.hashing import code_points, concatenated, hashes, mixed
from vard.numerics.ngrams import step
from vard.training.fitting.adam import Examples, fit_network
from vard.training.fitting.alignment import align
from vard.training.fitting.kneser_ney import fit_ngrams
from vard.training.fitting.tuning import Shape


class Arrays(NamedTuple):
    whole: Ints
    reversed: Ints
    fractional: Floats
    sixteenths: Floats


words = st.text("abcé", min_size=1, max_size=6)


@given(st.lists(words, min_size=1, max_size=30), st.booleans())
def test_every_state_of_an_ngram_model_shares_out_all_probability(sample, prune):
    model = fit_ngrams(code_points(sample), 5, prune=prune)
    for state in range(len(model.shorter)):
        total = sum(np.exp(-step(model, state, int(symbol))[0]) for symbol in set(model.symbols))
        assert total == pytest.approx(1, abs=0.08)  # costs are rounded


@given(st.sets(st.text("abc", min_size=1, max_size=5), max_size=20))
def test_the_array_trie_holds_exactly_its_words(sample):
    trie = build_trie(dict.fromkeys(sample, 1))

    def below(node, prefix):
        children = range(trie.first_children[node], trie.first_children[node + 1])
        return [prefix] * int(trie.word_costs[node] >= 0) + [
            word for child in children for word in below(child, prefix + chr(trie.letters[child]))
        ]

    assert below(0, "") == sorted(sample)


@given(words, words)
def test_hashes_concatenate(first, second):
    assert concatenated(hashes([first]), np.array([len(first)]), hashes([second])) == hashes([first + second])


@given(st.lists(st.booleans(), max_size=12), st.integers(0, 4))
def test_nearby_counts_within_its_reach(marks, reach):
    windows = [marks[max(0, at - reach) : at + reach + 1] for at in range(len(marks))]
    marked, sizes = nearby(np.array(marks, np.bool_), reach)
    assert (marked.tolist(), sizes.tolist()) == (list(map(sum, windows)), list(map(len, windows)))


def test_counts_add_up():
    a, b, c = (mixed(hashes([word])) for word in "abc")
    counts = HashedCounts.of(np.concatenate([a, a, b])) + HashedCounts.of(b)
    assert counts[np.concatenate([a, b, c])].tolist() == [2, 2, 0]


def test_alignment_gives_each_old_letter_its_modern_letters():
    taken = align([("haue", "have"), ("sonne", "son"), ("wil", "will"), ("a", "abcdef")])
    assert taken[0, :4].tolist() == [1, 1, 1, 1]
    assert taken[1].sum() == 3
    assert taken[1, 4] == 0
    assert taken[2].sum() == 4
    assert taken[3, 0] == -1


@given(st.lists(st.integers(-(2**20), 2**20)), st.lists(st.floats(-1e3, 1e3, width=32)), st.booleans())
def test_packing_loses_nothing(tmp_path_factory, whole, fractional, ordered):
    numbers = np.array(sorted(whole) if ordered else whole, np.int32)
    record = Arrays(numbers, numbers[::-1], np.array(fractional, np.float32), (numbers / 16).astype(np.float32))
    path = tmp_path_factory.getbasetemp() / "packed.npz"
    path.write_bytes(packing.pack(record, 3))
    assert [(array.dtype, array.tolist()) for array in packing.unpack(Arrays, path, 3)] == [
        (array.dtype, array.tolist()) for array in record
    ]
    with pytest.raises(packing.ModelError, match="another version"):
        packing.unpack(Arrays, path, 4)


def test_a_network_learns_calibrated_probabilities():
    random = np.random.default_rng(1)
    clue = random.integers(2, size=20_000)
    truth = (random.random(len(clue)) < np.where(clue, 0.8, 0.1)).astype(np.float32)
    features = Features.of({"rough score": 0, "clue": clue})
    network = fit_network(
        Examples(features, np.ones(len(clue), np.int64), truth, np.ones(len(clue), np.float32)), Shape((8,), 1000)
    )
    answers = network.probabilities(Features.of({"rough score": 0, "clue": [0, 1]}), np.ones(2, np.int64))
    assert answers.tolist() == pytest.approx([0.1, 0.8], abs=0.03)
    with pytest.raises(packing.ModelError, match="other features"):
        network.probabilities(Features.of({"rough score": 0, "hint": [0, 1]}), np.ones(2, np.int64))
