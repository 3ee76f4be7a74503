from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard.corpus.study.local_maxs import local_maxima


def by_the_definition(clauses, longest, least):
    counts = Counter(
        tuple(clause[start:end])
        for clause in clauses
        for start in range(len(clause))
        for end in range(start + 1, len(clause) + 1)
    )

    def glue(gram):
        products = [counts[gram[:split]] * counts[gram[split:]] for split in range(1, len(gram))]
        return Fraction(counts[gram] ** 2 * len(products), sum(products))

    return {
        gram: (count, pytest.approx(float(glue(gram))))
        for gram, count in counts.items()
        if 2 <= len(gram) <= longest
        and count >= least
        and (len(gram) == 2 or glue(gram) >= max(glue(gram[1:]), glue(gram[:-1])))
        and all(glue(gram) > glue(other) for other in counts if gram in (other[1:], other[:-1]))
    }


@given(st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=8), max_size=12), st.integers(2, 5), st.integers(2, 3))
def test_the_arrays_give_what_the_definition_gives(clauses, longest, least):
    clauses += clauses[:2]
    words = np.array([word for clause in clauses for word in clause], np.int32)
    joined = np.array([place + 1 < len(clause) for clause in clauses for place in range(len(clause))], np.bool_)
    found = {}
    for length, counts, glues, places in local_maxima(words, joined, longest, least):
        for own, glue in zip(np.split(places, np.cumsum(counts)), glues, strict=False):
            (gram,) = {tuple(words[place : place + length]) for place in own}
            found[gram] = len(own), glue
    assert found == by_the_definition(clauses, longest, least)
