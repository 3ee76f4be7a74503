"""Ranking the parts of words such as *l'estat*, and putting their readings together again."""

from collections.abc import Callable, Container
from heapq import nlargest
from itertools import product

import numpy as np

from vard.engine.analysis import Analysis, Join
from vard.engine.keys import Keyed
from vard.engine.tuning import LEAST_JOIN
from vard.numerics.arrays import Indices, spread, starts_of
from vard.text.clitics import parts_of, put_together
from vard.text.spelling import fold
from vard.text.words import Separator, Words, numbered

_MOST_READINGS = 9
Reading = tuple[str, float, float]  # a modern form, its probability and its prior


def rank_by_parts(
    words: Words,
    clitics: str,
    keyed_of: Callable[[Words], Keyed],
    analyse: Callable[[Keyed], Analysis],
    kept_whole: Container[str] = (),
) -> Analysis:
    """An analysis of the whole words. One that the user's settings rewrite or mark is not cut."""
    keyed = keyed_of(words)
    if not clitics or not len(words):
        return analyse(keyed)
    key_of_form = np.zeros(len(words.forms), np.int64)
    key_of_form[words.types] = keyed.key_of
    parts = [
        (form,)
        if keyed.forced[key] or keyed.keys[key] in kept_whole or keyed.keys[key] != fold(form)
        else parts_of(form, clitics)
        for form, key in zip(words.forms, key_of_form.tolist(), strict=True)
    ]
    sizes = np.array(list(map(len, parts)))[words.types]
    return _whole(analyse(keyed_of(_cut(words, parts, sizes))), keyed, sizes)


def _cut(words: Words, parts: list[tuple[str, ...]], sizes: Indices) -> Words:
    forms, types = numbered([part for word in parts for part in word])
    types = types[spread(starts_of(np.array(list(map(len, parts))))[words.types], sizes)]
    heads = starts_of(sizes)
    separators, opens_line = np.full(len(types) + 1, Separator.BOUNDARY, np.uint8), np.zeros(len(types), np.bool_)
    separators[heads], opens_line[heads[:-1]] = words.separators, words.opens_line
    owners = np.repeat(np.arange(len(words)), sizes)
    return Words(
        words.starts[owners], words.ends[owners], types, forms, separators, opens_line, words.protected[owners]
    )


def _whole(parts: Analysis, keyed: Keyed, sizes: Indices) -> Analysis:
    bounds = starts_of(sizes)
    heads, places = bounds[:-1], bounds.tolist()
    firsts, counts = parts.firsts[heads], parts.counts[heads]
    is_tie = np.array([spelling.startswith("-") for spelling in parts.spellings])[parts.readings]
    ties_before = np.append(0, np.cumsum(is_tie))
    may_tie = ties_before[firsts + counts] > ties_before[firsts]
    rows: list[Reading] = []
    made: dict[bytes, tuple[int, int]] = {}
    for index in np.flatnonzero((sizes > 1) | may_tie).tolist():
        start, end = places[index : index + 2]
        if (name := parts.firsts[start:end].tobytes() + parts.exempt[start:end].tobytes()) not in made:
            readings = _combined(parts, range(start, end))
            made[name] = len(parts.readings) + len(rows), len(readings)
            rows += readings
        firsts[index], counts[index] = made[name]
    joins = [_whole_join(parts, join, bounds) for join in (*parts.joins, *_ties(parts, heads[may_tie]))]
    spellings, added = numbered([row[0] for row in rows])
    is_modern = np.zeros(len(keyed.keys), np.bool_)
    is_modern[keyed.key_of] = np.logical_and.reduceat(parts.is_modern[parts.key_of], heads)
    return Analysis(
        keyed.words,
        keyed.keys,
        keyed.key_of,
        is_modern,
        firsts,
        counts,
        parts.spellings + spellings,
        np.append(parts.readings, added + len(parts.spellings)),
        np.append(parts.probabilities, np.array([row[1] for row in rows], np.float32)),
        np.append(parts.priors, np.array([row[2] for row in rows], np.float32)),
        np.logical_and.reduceat(parts.foreign, heads),
        keyed.exempt | np.logical_and.reduceat(parts.exempt, heads),
        sorted(joins, key=lambda join: (join.probability < 0.5, join.first - join.last, -join.probability)),
    )


def _combined(parts: Analysis, indices: range) -> list[Reading]:
    """They are chosen by their priors, since every instance of a word must have the same readings."""
    readings = _options(parts, indices[0], is_first=True)
    for index in indices[1:]:
        longer: dict[str, tuple[float, float]] = {}
        for (before, (so_far, prior_so_far)), (modern, (probability, prior)) in product(
            sorted(readings.items()), sorted(_options(parts, index, is_first=False).items())
        ):
            longer.setdefault(put_together([before, modern]), (so_far * probability, prior_so_far * prior))
        readings = dict(nlargest(_MOST_READINGS, longer.items(), key=lambda reading: reading[1][1]))
    return sorted(((modern, *chances) for modern, chances in readings.items()), key=lambda reading: -reading[1])


def _options(parts: Analysis, index: int, *, is_first: bool) -> dict[str, tuple[float, float]]:
    """Each reading's probability and prior. A hyphen that would open a word is left to `_ties`."""
    key, options = parts.key(index), dict[str, tuple[float, float]]()
    for row, (modern, probability) in enumerate(parts.readings_of(index), parts.firsts[index]):
        if is_first and modern.startswith("-") and not key.startswith("-"):
            modern = modern.rpartition("-")[2] or modern
        so_far, prior_so_far = options.get(modern, (0, 0))
        chance = float(modern == key) if parts.exempt[index] else so_far + probability
        options[modern] = chance, prior_so_far + float(parts.priors[row])
    return options


def _ties(parts: Analysis, indices: Indices) -> list[Join]:
    """A word that is read with a hyphen before it, as *moy* is in *dites moy*, joins the one before."""
    joins: list[Join] = []
    for index in indices[parts.words.separators[indices] <= Separator.LINE].tolist():
        modern, probability = next(reading for reading in parts.readings_of(index) if reading[0].startswith("-"))
        if probability > LEAST_JOIN:
            if joins and (earlier := joins[-1]).last == index - 1 and earlier.probability >= 0.5:
                joins.append(Join(earlier.first, index, earlier.modern + modern, min(earlier.probability, probability)))
            else:
                before, sureness = parts.readings_of(index - 1)[0]
                joins.append(Join(index - 1, index, before.lstrip("-") + modern, min(sureness, probability)))
    return joins


def _whole_join(parts: Analysis, join: Join, bounds: Indices) -> Join:
    """*lors qu'* becomes *lorsqu'*, and takes in the *il* that follows."""
    first, last = (bounds.searchsorted([join.first, join.last], "right") - 1).tolist()
    before, after = (
        [parts.readings_of(index)[0][0] for index in side]
        for side in (range(bounds[first], join.first), range(join.last + 1, bounds[last + 1]))
    )
    return Join(first, last, put_together([*before, join.modern, *after]), join.probability)
