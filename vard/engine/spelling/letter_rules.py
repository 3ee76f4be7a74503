"""Weighted letter rules that see their context, and the price of one spelling given another.

A unit is one letter of a word and the letters that it becomes. A classifier prices a letter's units from the letters on
both sides of it.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vard.engine import tuning
from vard.numerics.arrays import Floats, Indices, Ints, Mask, starts_of
from vard.numerics.compiling import compiled
from vard.numerics.embeddings import Classifier, Instances, score
from vard.numerics.hashing import LONGEST, code_points, hashes, length_of, mixed, slots
from vard.numerics.packing import require

COPY = 1  # the unit for a letter that training never saw
NOT_FOUND = 1000.0
MOST_LETTERS = 4  # that one letter can become
FEATURE_ROWS, OPTION_ROWS = 1 << 16, 1 << 14

_REACH = 5
# The stretches of letters, relative to the one to be priced, that are its features.
_WINDOWS = [(at, at) for at in range(-4, 6)] + [(-2, -1), (-1, 0), (0, 1), (1, 2), (2, 3), (-2, 0), (-1, 1), (0, 2)]
_WINDOWS += [(-3, 0), (-2, 1), (-1, 2), (0, 3)]


class Lattice(NamedTuple):
    """The units that each letter of some words may become. The words' letters lie end to end."""

    word_starts: Indices
    letters: Ints
    first_units: Indices  # for each letter
    cost_starts: Indices  # for each letter, where its units' costs begin
    costs: Floats
    unit_letters: Ints  # a padded row for each unit

    def cheapest(self, words: Indices, targets: Sequence[str]) -> tuple[Floats, Ints]:
        """The cost of turning each of `words` into its target, and a padded row of the units that do it."""
        codes, longest = code_points(decomposed(targets)), int(np.diff(self.word_starts).max(initial=0))
        costs, units = np.empty(len(words), np.float32), np.zeros((len(words), longest + 1), np.int32)
        shape = (longest + 1, codes.shape[1])
        best, steps = np.empty(shape, np.float32), np.empty((*shape, 2), np.int64)
        _trace(self, words, codes, (tuning.LONGEST_DETOUR, tuning.WORST_COST), costs, units, best, steps)
        return costs, units


def decomposed(words: Sequence[str]) -> list[str]:
    """An accent is a letter of its own, so that what is learned of one macron holds for all."""
    return [unicodedata.normalize("NFD", word)[: LONGEST - 1] for word in words]


@dataclass(frozen=True, eq=False)
class LetterRules:
    units: list[str]  # in order: the letter, then what it becomes. The first two are EDGE and COPY
    classifier: Classifier

    def check(self) -> None:
        units = self.units[2:]
        require(self.units[:2] == ["", ""] and units == sorted(units), "the letter rules")
        require(all(0 < len(unit) <= MOST_LETTERS + 1 and "\0" not in unit for unit in units), "the letter rules")
        self.classifier.check_rows(FEATURE_ROWS, OPTION_ROWS)

    @cached_property
    def _codes(self) -> Ints:
        codes = code_points(self.units)
        return np.pad(codes, ((0, 0), (0, MOST_LETTERS + 2 - codes.shape[1])))

    @cached_property
    def _unit_letters(self) -> Ints:
        return self._codes[:, 1:].copy()

    @cached_property
    def _options(self) -> Ints:
        whole, new = hashes(self.units), hashes([unit[1:] for unit in self.units])
        return np.column_stack([slots(mixed(101, whole), OPTION_ROWS), slots(mixed(102, new), OPTION_ROWS)])

    @cached_property
    def is_edit(self) -> Mask:
        return np.array([unit[1:] != unit[:1] for unit in self.units])

    def instances(self, words: Sequence[str]) -> tuple[Ints, Instances]:
        """The words' letters end to end, and an instance to classify for each."""
        space = "\0" * _REACH
        stream = np.frombuffer((space + space.join(words) + space).encode("utf-32-le", "surrogatepass"), np.int32)
        places = np.flatnonzero(stream)
        near = {offset: stream[places + offset].astype(np.uint64) for offset in range(-_REACH, _REACH + 1)}
        features = np.empty((len(places), len(_WINDOWS)), np.int32)
        for number, (first, last) in enumerate(_WINDOWS):
            window = sum(near[offset] << np.uint64(14 * (offset - first)) for offset in range(first, last + 1))
            features[:, number] = slots(mixed(number + 1, window, 0), FEATURE_ROWS)
        letters = stream[places]
        firsts, ends = (np.searchsorted(self._codes[:, 0], letters, side) for side in ("left", "right"))
        return letters, Instances(
            features, np.where(ends > firsts, firsts, COPY), (ends - firsts).clip(1), self._options
        )

    def lattice(self, words: Sequence[str]) -> Lattice:
        words = [word.replace("\0", " ") or " " for word in decomposed(words)]
        letters, instances = self.instances(words)
        scores, starts = tuning.LETTER_CAUTION * score(self.classifier, instances), starts_of(instances.counts)
        totals = np.add.reduceat(np.exp(scores.clip(-60, 60)), starts[:-1])
        costs = np.repeat(np.log(totals), instances.counts) - scores
        word_starts = starts_of(np.array(list(map(len, words)), np.int64))
        return Lattice(word_starts, letters, instances.firsts, starts, costs.clip(0), self._unit_letters)


@compiled
def unit_letter(lattice: Lattice, place: int, unit: int, column: int) -> int:
    """One of the letters that the letter at `place` becomes, or 0 after the last."""
    return int(lattice.letters[place] if unit == COPY and not column else lattice.unit_letters[unit, column])


@compiled
def _trace(
    lattice: Lattice,
    words: Indices,
    targets: Ints,
    limits: tuple[float, float],
    costs: Floats,
    units: Ints,
    best: Floats,
    steps: Indices,
) -> None:
    """Viterbi's algorithm. `best[i, j]` is the cost of writing j letters of the target for i of the word."""
    for job in range(len(words)):
        start = lattice.word_starts[words[job]]
        length, width = lattice.word_starts[words[job] + 1] - start, length_of(targets, job)
        for at in range(length + 1):
            for written in range(width + 1):
                best[at, written] = NOT_FOUND * (at + written > 0)
        least = np.float32(0)
        for at in range(length):
            place, limit, least = start + at, min(least + limits[0], limits[1]), np.float32(NOT_FOUND)
            first_cost, first_unit = lattice.cost_starts[place], lattice.first_units[place]
            for written in range(width + 1):
                if best[at, written] >= limit:
                    continue
                for option in range(lattice.cost_starts[place + 1] - first_cost):
                    unit, end = first_unit + option, written
                    letter = unit_letter(lattice, place, unit, end - written)
                    if letter > targets[job, end]:
                        break
                    while letter and letter == targets[job, end]:
                        end += 1
                        letter = unit_letter(lattice, place, unit, end - written)
                    if letter:
                        continue
                    cost = best[at, written] + lattice.costs[first_cost + option]
                    if cost < best[at + 1, end]:
                        best[at + 1, end], steps[at + 1, end, 0], steps[at + 1, end, 1] = cost, written, unit
                        least = min(least, cost)
        costs[job] = best[length, width]
        if costs[job] < NOT_FOUND:
            for at in range(length, 0, -1):
                width, units[job, at - 1] = steps[at, width, 0], steps[at, width, 1]
