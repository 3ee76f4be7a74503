"""Runs of words that may be one: *my selfe*, *to morrow*, *how be it*."""

from typing import NamedTuple

import numpy as np

from vard.caching import memoised
from vard.engine.context.model import Components
from vard.engine.context.phrases import PAIRS, PHRASES, Terms
from vard.engine.context.reading import CloseReading
from vard.numerics.arrays import Floats, Indices
from vard.numerics.features import Features
from vard.numerics.hashing import concatenated, hashes, mixed
from vard.text.words import Separator

LONGEST_RUN = 3


class Runs(NamedTuple):
    firsts: Indices
    lasts: Indices
    moderns: list[str]
    features: Features


class JoinFinder:
    def __init__(self, components: Components) -> None:
        self._components = components
        self._joined = memoised(self._join, 30_000)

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
    ) -> Features:
        components, survey, stream = self._components, reading.survey, reading.stream
        vocabulary, key_of = components.vocabulary, survey.keyed.key_of
        start, end, ones = reading.places[firsts], reading.places[lasts], np.ones(len(firsts), np.int64)
        whole, first, last = Terms.of(spellings, vocabulary), stream.take(start), stream.take(end)
        as_one = components.phrases.evidence(stream, vocabulary.total, start - 1, end + 1, ones, whole, whole)
        apart = components.phrases.evidence(stream, vocabulary.total, start - 1, end + 1, ones, first, last)
        counts, second = components.phrases.counts, stream.names[start + 1]
        seen_apart = np.where(
            end == start + 1, counts[mixed(first.names, second)], counts[mixed(first.names, second, last.names)]
        )
        joins = (components.joins[mixed(whole.names)] - 1).clip(0)
        ends, (joined_so, written_solid, adds_up) = {"first": firsts, "last": lasts}, evidence.T
        by_chance = first.counts * last.counts / vocabulary.total
        counted = {
            "joins that gave it": joins,
            "uses apart": seen_apart,
            "frequency": whole.counts,
            "frequency of the first part": first.counts,
            "frequency of the last part": last.counts,
            "joins of these spellings": joined_so,
            "uses written solid": written_solid,
            "parts add up to it": adds_up,
        }
        return Features.of(
            {"rough score": np.log((joins + 0.02) / (seen_apart + 2)).clip(-7, 3)},
            {name: np.log1p(count) for name, count in counted.items()},
            {"solid over apart": np.log((whole.counts + 1) / (seen_apart + 1 + by_chance))},
            {"listing": np.log1p(vocabulary.listed[vocabulary.find(spellings)])},
            {f"gain in {phrase}": as_one[phrase] - apart[phrase] for phrase in PHRASES},
            {f"{pair}, joined": as_one[pair] for pair in PAIRS},
            {f"{pair}, apart": apart[pair] for pair in PAIRS},
            {"spaces": lasts - firsts, "crosses a line": survey.keyed.words.opens_line[lasts]},
            *(
                {f"{end} has a capital": survey.capital[at], f"{end} is modern": survey.types.is_modern[key_of[at]]}
                for end, at in ends.items()
            ),
            *(
                {f"{end}'s length": np.log(lengths[at]), f"{end}'s prior": reading.lists.priors[reading.best[at]]}
                for end, at in ends.items()
            ),
            survey.age,
        )
