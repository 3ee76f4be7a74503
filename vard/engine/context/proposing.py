"""Where candidates come from: the word itself, its known readings, the spelling model, and known spellings like it."""

import unicodedata
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context.arrays import LONGEST, Ints, code_points
from vard.engine.context.model import Components
from vard.engine.context.search import FREE, IN_VOCABULARY, Results, search
from vard.engine.context.speller import decomposed
from vard.text.words import Indices

FAR = 5  # the distance given to a candidate with no known spelling like the word
_MOST_KNOWN, _MOST_NEIGHBOURS = 6, 3
_WELL_KNOWN = 3  # uses, from which a word needs no help from its neighbours
_EASY = 5.0  # if no word of the vocabulary is so cheap, the search is made again with rarer rules
_WIDE_LIMIT = 13.0
_RESULTS = IN_VOCABULARY + FREE


class Proposals(NamedTuple):
    """Rows for some word types, end to end. A type's first row is the word itself."""

    sizes: Indices  # for each type
    totals: Floats  # for each type, its uses in training
    spellings: list[str]
    counts: Floats  # the uses that had this reading
    costs: Floats  # by the spelling model's n-grams and by its network
    edits: Ints
    nearness: Floats  # the distance from the word to the closest known spelling of the candidate


def propose(components: Components, keys: list[str], uses: Sequence[Mapping[str, float]]) -> Proposals:
    ngrams, trie = components.speller.ngrams, components.trie
    totals = np.array([sum(known.values()) for known in uses], np.float32)
    lattice, freely = components.speller.lattice([key or " " for key in keys]), np.zeros((0, 0), np.int32)
    found = search(ngrams, trie, lattice, np.arange(len(keys)), freely)
    cheapest = found.costs[:, 1].reshape(-1, _RESULTS)[:, :IN_VOCABULARY].min(axis=1)
    hard = np.flatnonzero((cheapest > _EASY) & (totals < _WELL_KNOWN))
    again = search(ngrams, trie, lattice._replace(limit=_WIDE_LIMIT), hard, freely)
    for field, values in zip(found, again, strict=True):
        field[(hard[:, None] * _RESULTS + np.arange(_RESULTS)).ravel()] = values
    strange = [key for key, total in zip(keys, totals.tolist(), strict=True) if total < _WELL_KNOWN]
    neighbours = dict(
        zip(strange, components.neighbours.near(strange, components.vocabulary, components.pairs), strict=True)
    )

    # Each spelling goes with the search result that prices it, or with -1 if it has yet to be priced.
    rows: list[tuple[str, int, float, int]] = []
    sizes, texts = [], _texts(found)
    for number, (key, known) in enumerate(zip(keys, uses, strict=True)):
        near = neighbours.get(key, {})
        commonest = sorted(known, key=known.__getitem__, reverse=True)[:_MOST_KNOWN]
        offered = dict.fromkeys([key, *commonest, *islice(near, _MOST_NEIGHBOURS)], -1)
        offered |= {texts[row]: row for row in range(number * _RESULTS, (number + 1) * _RESULTS) if texts[row]}
        rows += [(spelling, row, known.get(spelling, 0), near.get(spelling, FAR)) for spelling, row in offered.items()]
        sizes.append(len(offered))
    spellings = [row[0] for row in rows]
    results, counts, nearness = (np.array([row[field] for row in rows]) for field in (1, 2, 3))
    costs, edits, unpriced = found.costs[results], found.edits[results], np.flatnonzero(results < 0)
    targets = code_points(decomposed([spellings[row] for row in unpriced.tolist()]))
    priced = search(ngrams, trie, lattice, np.repeat(np.arange(len(keys)), sizes)[unpriced], targets)
    costs[unpriced], edits[unpriced] = priced.costs, priced.edits
    return Proposals(
        np.array(sizes), totals, spellings, counts.astype(np.float32), costs, edits, nearness.astype(np.float32)
    )


def _texts(results: Results) -> list[str]:
    texts: list[str] = results.letters.view(f"U{LONGEST}").ravel().tolist()
    return [text if text.isascii() and text.isalpha() else _tidied(text) for text in texts]


def _tidied(text: str) -> str:
    """Composed, and empty if the letters were all taken away."""
    return unicodedata.normalize("NFC", " ".join(text.split())) if any(map(str.isalnum, text)) else ""
