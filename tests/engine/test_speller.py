from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard.engine.spelling.letter_rules import NOT_FOUND
from vard.engine.spelling.rare_words import RareWords, structure
from vard.engine.spelling.search import search
from vard.engine.spelling.speller import edits_in
from vard.engine.spelling.trie import build_trie
from vard.engine.tuning import FREE, WIDE
from vard.training.fitting.speller import fit_speller

WORDS = ["".join(letters) for letters in product("bdlm", "ai", "bdlm")]
# This scribe writes y for i, may add an e, and may double or halve a last l.
PAIRS = [(word.replace("i", "y") + ending, word) for word in WORDS[1:-2] for ending in ("", "e")]
PAIRS += [("bal", "ball"), ("dall", "dal"), *((word, word) for word in WORDS[::3])]


@pytest.fixture(scope="module")
def speller():
    return fit_speller(sorted(set(PAIRS)))


def every_reading(rules, word):
    """The cheapest cost of each reading, by trying every unit for every letter."""
    lattice, cheapest = rules.lattice([word]), {}
    choices = [
        [(rules.units[first + option][1:], cost) for option, cost in enumerate(lattice.costs[start:end])]
        for first, start, end in zip(lattice.first_units, lattice.cost_starts, lattice.cost_starts[1:], strict=False)
    ]
    for path in product(*choices):
        reading, cost = "".join(letters for letters, _ in path), sum(cost for _, cost in path)
        cheapest[reading] = min(cost, cheapest.get(reading, cost))
    return cheapest


@given(st.text("abdeilmy", min_size=1, max_size=4))
def test_a_reading_is_priced_by_its_cheapest_units(speller, word):
    readings = {reading: cost for reading, cost in every_reading(speller.forward, word).items() if cost < 12}
    costs, units = speller.forward.lattice([word]).cheapest(np.zeros(len(readings), np.int64), list(readings))
    assert costs.tolist() == pytest.approx(list(readings.values()), abs=1e-3)
    assert ["".join(speller.forward.units[unit][1:] for unit in row) for row in units] == list(readings)


def test_a_reading_that_no_units_spell_is_not_found_and_an_unknown_letter_is_copied(speller):
    costs, _ = speller.forward.lattice(["bab", "βyb"]).cheapest(np.array([0, 1]), ["zzz", "βib"])
    assert costs[0] == NOT_FOUND
    assert costs[1] < 2


def test_habits_carry_over_to_new_words_in_both_directions(speller):
    lattice, trie, both = speller.forward.lattice(["myme", "mylyde"]), build_trie(dict.fromkeys(WORDS, 1)), np.arange(2)
    assert search(speller.ngrams, trie, lattice, both, WIDE)[0][0] == "mim"
    assert search(speller.ngrams, trie, lattice, both, FREE)[1][0] == "milid"
    (likely, unlikely), _ = speller.backward.lattice(["mim", "mam"]).cheapest(both, ["myme", "myme"])
    assert likely < 3 < unlikely


def test_edits_are_numbered_by_unit_and_marked_at_the_end_of_a_word(speller):
    rules = speller.forward
    _, units = rules.lattice(["bybe"]).cheapest(np.arange(1), ["bib"])
    assert edits_in(rules, units)[0].tolist() == [2 * rules.units.index("yi"), 2 * rules.units.index("e") + 1, 0]


def test_tuning_learns_a_new_habit_and_keeps_the_old(speller):
    new = [("z" + word[1:], word) for word in WORDS if word[0] == "d"]
    tuned = fit_speller(PAIRS + new, speller, np.arange(len(PAIRS) + len(new)) >= len(PAIRS))
    assert (tuned.forward.lattice(["zyle"]).cheapest(np.arange(1), ["dil"])[0] < 4).all()
    assert set(speller.backward.units) < set(tuned.backward.units)


def test_the_lexicon_grades_words_and_names_apart():
    lexicon = RareWords.build({"smith": 4, "rebeck": 2}, {"smith": 3, "saxby": 1})
    assert np.transpose(lexicon.grades(["smith", "rebeck", "saxby", "gigling"])).tolist() == [
        [4, 3],
        [2, 0],
        [0, 1],
        [0, 0],
    ]


def test_structure_finds_the_words_within_a_spelling():
    trie = build_trie({"wool": 1, "fell": 1, "fellow": 1, "grün": 1})
    found = structure(trie, ["woolfell", "fellowly", "unwool", "grüne", "wo"]).values
    assert found[:, :3].tolist() == [[4, 4, 4], [2, 2, 6], [6, 6, 2], [1, 1, 6], [0, 6, 6]]
    assert found[0, 3] < found[1, 3] == found[2, 3]
