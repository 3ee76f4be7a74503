"""Where candidates come from: the word itself, its known readings, the spelling model, and known spellings like it."""

from collections.abc import Mapping, Sequence
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np

from vard.engine import tuning
from vard.engine.context.model import Components
from vard.engine.spelling.letter_rules import NOT_FOUND, Lattice
from vard.engine.spelling.search import search
from vard.engine.spelling.slips import one_slip_away
from vard.engine.spelling.speller import edits_in
from vard.engine.tuning import FREE, NARROW, WIDE, WORST_COST
from vard.numerics.arrays import Floats, Indices, Ints, Strings, per_run, starts_of
from vard.numerics.ngrams import sequence_costs


class Generated(NamedTuple):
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


def generate(components: Components, keys: list[str], uses: Sequence[Mapping[str, float]]) -> Generated:
    speller, vocabulary = components.speller, components.vocabulary
    totals = np.array([sum(known.values()) for known in uses], np.float32)
    lattice = speller.forward.lattice(keys)
    sizes, spellings, counts, nearness = _offers(components, lattice, keys, uses, totals)
    owner, numbers = np.repeat(np.arange(len(keys)), sizes), vocabulary.find(spellings)
    forward, units = lattice.cheapest(owner, spellings)
    ngrams = np.where(forward < NOT_FOUND, sequence_costs(speller.ngrams, units), np.float32(NOT_FOUND))
    ngrams = ngrams.clip(0, per_run(np.minimum, ngrams, sizes).clip(0, 150) + WORST_COST)
    forward = forward.clip(0, WORST_COST)

    # The backward rules and the other evidence take time, so only candidates with some promise get them.
    promise = 0.5 * np.log1p(vocabulary.counts[numbers]) + 3 * (numbers > 0) - 0.4 * (ngrams + forward + nearness)
    margin = tuning.HOPELESS - np.log1p(totals[owner]).clip(0, 4)
    kept = (promise > per_run(np.maximum, promise, sizes) - margin) | (counts > 0) | (nearness == 1)
    kept[starts_of(sizes)[:-1]] = True
    owner, chosen = owner[kept], np.array(spellings, object)[kept]
    originals = np.array(keys, object)[owner].tolist()
    backward, _ = speller.backward.lattice(chosen.tolist()).cheapest(np.arange(len(chosen)), originals)
    return Generated(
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
) -> tuple[Indices, list[str], Floats, Floats]:
    """How many candidates each word has, and each candidate with its uses and its nearness."""
    speller, vocabulary = components.speller, components.vocabulary
    is_familiar = totals + vocabulary.counts[vocabulary.find(keys)] >= tuning.WELL_KNOWN
    rare, familiar = np.flatnonzero(~is_familiar), np.flatnonzero(is_familiar)
    found: list[list[str]] = [[] for _ in keys]
    for words, beam in ((rare, WIDE), (rare, FREE), (familiar, NARROW)):
        results = search(speller.ngrams, components.trie, lattice, words, beam)
        for number, texts in zip(words.tolist(), results, strict=True):
            found[number] += texts
    strange = [keys[number] for number in rare.tolist()]
    neighbours = dict(zip(strange, components.neighbours.near(strange, vocabulary, components.pairs), strict=True))
    slips: dict[str, list[str]] = {}
    if components.varieties:  # it takes their simulated writers to teach how far a slip can be trusted
        long = [key for key in strange if len(key) >= tuning.SHORTEST_SLIPPED and not vocabulary.accepts(key)]
        slips = dict(zip(long, one_slip_away(components.trie, long, tuning.MOST_SLIPS), strict=True))

    sizes, spellings, counts, nearness = list[int](), list[str](), list[float | None](), list[int | None]()
    for key, known, respellings in zip(keys, uses, found, strict=True):
        near = neighbours.get(key, {})
        commonest = sorted(known, key=known.__getitem__, reverse=True)[: tuning.MOST_KNOWN_READINGS]
        slipped = [word for word in slips.get(key, ()) if word in vocabulary.numbers]
        offered = dict.fromkeys([key, *commonest, *islice(near, tuning.MOST_NEIGHBOURS), *respellings, *slipped])
        near |= dict.fromkeys(slipped, 1)
        sizes.append(len(offered))
        spellings += offered
        counts += map(known.get, offered, repeat(0))
        nearness += map(near.get, offered, repeat(tuning.NO_NEIGHBOUR))
    return np.array(sizes), spellings, np.array(counts, np.float32), np.array(nearness, np.float32)
