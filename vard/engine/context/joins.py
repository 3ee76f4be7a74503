"""Runs of words that may be one: *my selfe*, *to morrow*, *how be it*."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context.arrays import columns, concatenated, hashes, mixed
from vard.engine.context.counts import Counts
from vard.engine.context.model import Components
from vard.engine.context.phrases import Terms
from vard.engine.context.reading import CloseReading
from vard.engine.context.vocabulary import Pairs, Vocabulary
from vard.text.words import Indices, Separator

LONGEST_RUN = 3


class Runs(NamedTuple):
    firsts: Indices
    lasts: Indices
    moderns: list[str]
    features: Floats


def count_joins(vocabulary: Vocabulary, pairs: Pairs) -> Counts:
    """One for every spelling that a run may add up to, and one more for each time that a join gave it."""
    table = {pair: count for pair, count in pairs.table().items() if count}
    spellings = Counter({*vocabulary.words, *(original.replace(" ", "") for original, _ in table)})
    for (original, modern), count in table.items():
        if original.count(" ") > modern.count(" "):
            spellings[modern] += round(count)
    return Counts.of(np.repeat(mixed(hashes(list(spellings))), list(spellings.values())))


class JoinFinder:
    def __init__(self, components: Components) -> None:
        self._components = components
        self._joined = lru_cache(maxsize=30_000)(self._join)

    def _join(self, keys: tuple[str, ...], moderns: tuple[str, ...]) -> tuple[str, float, float, float]:
        """What a run would become; how often it was joined, and written solid; and whether its parts add up to it."""
        pairs, vocabulary = self._components.pairs, self._components.vocabulary
        seen, solid, summed = pairs.uses(" ".join(keys)), pairs.uses("".join(keys)), "".join(moderns)
        for modern in (*seen, summed, *solid, "".join(keys)):
            if " " not in modern and (modern in seen or vocabulary.accepts(modern)):
                return modern, seen.get(modern, 0), solid.get(modern, 0), modern == summed
        return "", 0, 0, 0

    def __call__(self, reading: CloseReading) -> Runs:
        survey, lists, components = reading.survey, reading.lists, self._components
        keyed, words = survey.keyed, survey.keyed.words
        moderns = [lists.spellings[row] for row in lists.firsts.tolist()]
        sides = [
            (hashes(side)[keyed.key_of], np.array(list(map(len, side)))[keyed.key_of]) for side in (keyed.keys, moderns)
        ]
        linked = (words.separators[1:-1] <= Separator.LINE) & survey.counted[:-1] & survey.counted[1:]
        found, starts = [], np.flatnonzero(linked)
        for size in range(2, LONGEST_RUN + 1):
            known = np.zeros(len(starts), np.bool_)
            for names, lengths in sides:
                whole = names[starts + size - 1]
                for offset in reversed(range(size - 1)):
                    whole = concatenated(names[starts + offset], lengths[starts + offset], whole)
                known |= components.joins[mixed(whole)] > 0
            places = keyed.key_of[starts[known, None] + np.arange(size)].tolist()
            for first, run in zip(starts[known].tolist(), places, strict=True):
                joined = self._joined(tuple([keyed.keys[at] for at in run]), tuple([moderns[at] for at in run]))
                if joined[0]:
                    found.append((first, first + size - 1, *joined))
            starts = starts[np.append(linked, False)[starts + size - 1]]
        firsts, lasts = (np.array([row[field] for row in found], np.int64) for field in (0, 1))
        spellings, evidence = [row[2] for row in found], np.array([row[3:] for row in found], np.float32).reshape(-1, 3)
        return Runs(firsts, lasts, spellings, self._features(reading, firsts, lasts, spellings, evidence, sides[0][1]))

    def _features(
        self,
        reading: CloseReading,
        firsts: Indices,
        lasts: Indices,
        spellings: list[str],
        evidence: Floats,
        lengths: Indices,
    ) -> Floats:
        components, survey, stream = self._components, reading.survey, reading.stream
        vocabulary, key_of = components.vocabulary, survey.keyed.key_of
        start, end, ones = reading.places[firsts], reading.places[lasts], np.ones(len(firsts), np.int64)
        whole, first, last = Terms.of(spellings, vocabulary), stream.take(start), stream.take(end)
        as_one = components.phrases.fit(stream, vocabulary.total, start - 1, end + 1, ones, whole, whole)
        apart = components.phrases.fit(stream, vocabulary.total, start - 1, end + 1, ones, first, last)
        counts, second = components.phrases.counts, stream.names[start + 1]
        seen_apart = np.where(
            end == start + 1, counts[mixed(first.names, second)], counts[mixed(first.names, second, last.names)]
        )
        joins = (components.joins[mixed(whole.names)] - 1).clip(0)
        return columns(
            np.log((joins + 0.02) / (seen_apart + 2)).clip(-7, 3),
            np.log1p(columns(joins, seen_apart, whole.counts, first.counts, last.counts, evidence)),
            np.log((whole.counts + 1) / (seen_apart + 1 + first.counts * last.counts / vocabulary.total)),
            np.log1p(vocabulary.listed[vocabulary.find(spellings)]),
            (as_one - apart)[:5].T,
            as_one[:2].T,
            apart[:2].T,
            lasts - firsts,
            survey.keyed.words.opens_line[lasts],
            *(field for at in (firsts, lasts) for field in (survey.capital[at], survey.types.is_modern[key_of[at]])),
            *(
                field
                for at in (firsts, lasts)
                for field in (np.log(lengths[at]), reading.lists.priors[reading.best[at]])
            ),
            *survey.age[:3],
        )
