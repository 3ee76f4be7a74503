"""Where candidates come from: the word itself, its known readings, the spelling model, and known spellings like it."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context.arrays import Ints, Strings, per_run, starts_of
from vard.engine.context.lattice import NOT_FOUND, WORST_COST, Lattice
from vard.engine.context.model import Components
from vard.engine.context.ngrams import sequence_costs
from vard.engine.context.search import FREE, NARROW, WIDE, search
from vard.engine.context.speller import edits_in
from vard.text.words import Indices

FAR = 5  # the distance given to a candidate with no known spelling like the word
_MOST_KNOWN, _MOST_NEIGHBOURS = 6, 3
_WELL_KNOWN = 3  # uses, old or modern, from which a word needs only a short search
_HOPELESS = 8.0  # a spelling that is so far behind the best is dropped, unless it is a known reading


class Proposals(NamedTuple):
    """Rows for some word types, end to end. A type's first row is the word itself."""

    sizes: Indices  # for each type
    totals: Floats  # for each type, its uses in training
    spellings: Strings
    numbers: Indices  # in the vocabulary
    counts: Floats  # the uses that had this reading
    nearness: Floats  # the distance from the word to the closest known spelling of the candidate
    forward: Floats  # the cost by the forward letter rules
    ngrams: Floats
    edits: Ints
    backward: Floats


def propose(components: Components, keys: list[str], uses: Sequence[Mapping[str, float]]) -> Proposals:
    speller, vocabulary = components.speller, components.vocabulary
    totals = np.array([sum(known.values()) for known in uses], np.float32)
    lattice = speller.forward.lattice(keys)
    rows = _offers(components, lattice, keys, uses, totals)
    owner, spellings = np.array([row[0] for row in rows]), [row[1] for row in rows]
    counts, nearness = (np.array([row[field] for row in rows], np.float32) for field in (2, 3))
    sizes, numbers = np.bincount(owner), vocabulary.find(spellings)
    forward, units = lattice.cheapest(owner, spellings)
    ngrams = np.where(forward < NOT_FOUND, sequence_costs(speller.ngrams, units), np.float32(NOT_FOUND))
    ngrams = ngrams.clip(0, per_run(np.minimum, ngrams, sizes).clip(0, 150) + WORST_COST)
    forward = forward.clip(0, WORST_COST)

    # The backward rules and the other evidence take time, so only candidates with some promise get them.
    promise = 0.5 * np.log1p(vocabulary.counts[numbers]) + 3 * (numbers > 0) - 0.4 * (ngrams + forward + nearness)
    margin = _HOPELESS - np.log1p(totals[owner]).clip(0, 4)
    kept = (promise > per_run(np.maximum, promise, sizes) - margin) | (counts > 0) | (nearness == 1)
    kept[starts_of(sizes)[:-1]] = True
    owner, chosen = owner[kept], np.array(spellings, object)[kept]
    originals = np.array(keys, object)[owner].tolist()
    backward, _ = speller.backward.lattice(chosen.tolist()).cheapest(np.arange(len(chosen)), originals)
    return Proposals(
        np.bincount(owner),
        totals,
        chosen,
        numbers[kept],
        counts[kept],
        nearness[kept],
        forward[kept],
        ngrams[kept],
        edits_in(speller.forward, units[kept]),
        backward.clip(0, WORST_COST),
    )


def _offers(
    components: Components, lattice: Lattice, keys: list[str], uses: Sequence[Mapping[str, float]], totals: Floats
) -> list[tuple[int, str, float, int]]:
    """Each candidate with the number of its word, its uses, and its nearness."""
    speller, vocabulary = components.speller, components.vocabulary
    is_familiar = totals + vocabulary.counts[vocabulary.find(keys)] >= _WELL_KNOWN
    rare, familiar = np.flatnonzero(~is_familiar), np.flatnonzero(is_familiar)
    found: list[list[str]] = [[] for _ in keys]
    for words, beam in ((rare, WIDE), (rare, FREE), (familiar, NARROW)):
        results = search(speller.ngrams, components.trie, lattice, words, beam)
        for number, texts in zip(words.tolist(), results, strict=True):
            found[number] += texts
    strange = [keys[number] for number in rare.tolist()]
    neighbours = dict(zip(strange, components.neighbours.near(strange, vocabulary, components.pairs), strict=True))

    rows: list[tuple[int, str, float, int]] = []
    for number, (key, known, respellings) in enumerate(zip(keys, uses, found, strict=True)):
        near = neighbours.get(key, {})
        commonest = sorted(known, key=known.__getitem__, reverse=True)[:_MOST_KNOWN]
        offered = dict.fromkeys([key, *commonest, *islice(near, _MOST_NEIGHBOURS), *respellings])
        rows += [(number, spelling, known.get(spelling, 0), near.get(spelling, FAR)) for spelling in offered]
    return rows
