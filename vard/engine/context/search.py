"""The beam search for the likeliest respellings of a word."""

from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context.arrays import LONGEST, Ints, compiled
from vard.engine.context.ngrams import EDGE, Ngrams, step
from vard.engine.context.vocabulary import BREAKS, Trie
from vard.text.words import Indices

COPY = 1  # the unit for a letter that training never saw
IN_VOCABULARY, FREE = 7, 2  # how many results of each sort
MOST_EDITS = 3
NOT_FOUND = 1000.0

_BEAMS = (14, 4)
_MARGINS = (11.0, 5.0)  # how far behind the best of its beam a path may fall
_NGRAM_WEIGHT, _NETWORK_WEIGHT, _WORD_WEIGHT, _BREAK_COST = 0.6, 0.6, 0.5, 2.0
_BREAK_CODES = tuple(map(ord, BREAKS))
_ROOM = sum(_BEAMS)
_OUTSIDE = -1
# A path's whole numbers, and its costs.
_STATE, _NODE, _OUTPUT, _PARENT, _UNIT = range(5)
_RANK, _NGRAMS, _NETWORK, _WORDS = range(4)


class Lattice(NamedTuple):
    """The units that each letter of some words may become. The words' letters lie end to end."""

    word_starts: Indices
    letters: Ints
    first_units: Indices  # for each letter
    cost_starts: Indices  # for each letter, where its units' costs begin
    costs: Floats
    unit_letters: Ints  # a padded row for each unit
    limit: float  # a free search does not try units that cost more


class Results(NamedTuple):
    """The rows of one search lie together."""

    letters: Ints
    costs: Floats  # by the n-grams, and by the letter network
    edits: Ints  # twice the unit, plus one at the end of the word; padded with 0


def search(ngrams: Ngrams, trie: Trie, lattice: Lattice, words: Indices, targets: Ints) -> Results:
    """Respell each of `words`: freely if `targets` has no columns, and otherwise into its row of `targets`."""
    rows = len(words) * (1 if targets.shape[1] else IN_VOCABULARY + FREE)
    results = Results(
        np.zeros((rows, LONGEST), np.int32),
        np.full((rows, 2), NOT_FOUND, np.float32),
        np.zeros((rows, MOST_EDITS), np.int32),
    )
    paths, costs = np.zeros((LONGEST + 1, _ROOM, 5), np.int64), np.zeros((LONGEST + 1, _ROOM, 4))
    _search(ngrams, trie, lattice, words, targets, results, paths, costs, np.zeros(LONGEST, np.int64))
    return results


@compiled
def _follow(trie: Trie, node: int, letter: int) -> tuple[int, float]:
    """The node after a letter, and the cost of any part of the word that the letter closes."""
    if letter in _BREAK_CODES or letter == EDGE:
        if node == 0:
            return 0, 0.0
        if trie.word_costs[node] >= 0:
            return 0, _WORD_WEIGHT * trie.word_costs[node] + _BREAK_COST
    else:
        for child in range(trie.first_children[node], trie.first_children[node + 1]):
            if trie.letters[child] == letter:
                return child, 0.0
    return _OUTSIDE, 0.0


@compiled
def _search(
    ngrams: Ngrams,
    trie: Trie,
    lattice: Lattice,
    words: Indices,
    targets: Ints,
    results: Results,
    paths: Indices,
    costs: "np.typing.NDArray[np.float64]",
    units: Indices,
) -> None:
    """`paths[i]` holds two sorted beams after i letters: those still in the trie or the target, then the rest."""
    forced = targets.shape[1] > 0
    for job in range(len(words)):
        start = lattice.word_starts[words[job]]
        length = lattice.word_starts[words[job] + 1] - start
        for place in range(_ROOM):
            costs[0, place, _RANK] = NOT_FOUND * (place > 0)
        paths[0, 0, _STATE] = ngrams.targets[0]
        for at in range(length + 1):
            for place in range(_ROOM):
                costs[at + 1, place, _RANK] = NOT_FOUND
            ending = at == length
            first_cost = 0 if ending else lattice.cost_starts[start + at]
            for option in range(1 if ending else lattice.cost_starts[start + at + 1] - first_cost):
                unit = EDGE if ending else lattice.first_units[start + at] + option
                network_cost = 0.0 if ending else lattice.costs[first_cost + option]
                if network_cost > lattice.limit and not forced:
                    continue
                for parent in range(_ROOM):
                    if costs[at, parent, _RANK] >= NOT_FOUND:
                        if forced:
                            break
                        continue
                    node, output, word_cost = (
                        paths[at, parent, _NODE],
                        paths[at, parent, _OUTPUT],
                        costs[at, parent, _WORDS],
                    )
                    for column in range(lattice.unit_letters.shape[1]):
                        letter = np.int64(
                            lattice.letters[start + at]
                            if unit == COPY and not column
                            else lattice.unit_letters[unit, column]
                        )
                        if letter == EDGE and (column or not ending):
                            break
                        output = (output * 1000003 + letter) & 0xFFFFFFFFFF
                        if node != _OUTSIDE and forced:
                            node = node + 1 if targets[job, node] == letter else _OUTSIDE
                        elif node != _OUTSIDE:
                            node, closed = _follow(trie, node, int(letter))
                            word_cost += closed
                    if node == _OUTSIDE and forced:
                        continue
                    beam = int(node == _OUTSIDE)
                    best, last = beam * _BEAMS[0], _BEAMS[0] + beam * _BEAMS[1] - 1
                    rank = (
                        _NETWORK_WEIGHT * (costs[at, parent, _NETWORK] + network_cost)
                        + _NGRAM_WEIGHT * costs[at, parent, _NGRAMS]
                    )
                    if not beam and not forced:
                        rank += word_cost + _WORD_WEIGHT * trie.best_costs[node]
                    limit = min(
                        costs[at + 1, last, _RANK], costs[at + 1, best, _RANK] + (_MARGINS[1] if beam else _MARGINS[0])
                    )
                    if rank >= limit:
                        continue
                    ngram_cost, state = step(ngrams, paths[at, parent, _STATE], unit)
                    rank += _NGRAM_WEIGHT * ngram_cost
                    if rank >= limit:
                        continue
                    # The new path replaces one with the same letters, or else the worst.
                    place = best
                    while (
                        place < last
                        and costs[at + 1, place, _RANK] < NOT_FOUND
                        and paths[at + 1, place, _OUTPUT] != output
                    ):
                        place += 1
                    if rank >= costs[at + 1, place, _RANK]:
                        continue
                    while place > best and costs[at + 1, place - 1, _RANK] > rank:
                        for field in range(5):
                            paths[at + 1, place, field] = paths[at + 1, place - 1, field]
                        for field in range(4):
                            costs[at + 1, place, field] = costs[at + 1, place - 1, field]
                        place -= 1
                    paths[at + 1, place, _STATE], paths[at + 1, place, _NODE] = state, node
                    paths[at + 1, place, _OUTPUT], paths[at + 1, place, _PARENT] = output, parent
                    paths[at + 1, place, _UNIT] = unit
                    costs[at + 1, place, _RANK], costs[at + 1, place, _WORDS] = rank, word_cost
                    costs[at + 1, place, _NGRAMS] = costs[at, parent, _NGRAMS] + ngram_cost
                    costs[at + 1, place, _NETWORK] = costs[at, parent, _NETWORK] + network_cost

        wanted = 1 if forced else IN_VOCABULARY + FREE
        for result in range(wanted):
            place = result if result < IN_VOCABULARY else result - IN_VOCABULARY + _BEAMS[0]
            if costs[length + 1, place, _RANK] >= NOT_FOUND:
                continue
            row = job * wanted + result
            results.costs[row, 0], results.costs[row, 1] = (
                costs[length + 1, place, _NGRAMS],
                costs[length + 1, place, _NETWORK],
            )
            for at in range(length, -1, -1):
                units[at], place = paths[at + 1, place, _UNIT], paths[at + 1, place, _PARENT]
            _spell_out(lattice, start, length, units, results, row)


@compiled
def _spell_out(lattice: Lattice, start: int, length: int, units: Indices, results: Results, row: int) -> None:
    written = edits = 0
    for at in range(length):
        unit, old = units[at], lattice.letters[start + at]
        for column in range(lattice.unit_letters.shape[1]):
            letter = old if unit == COPY and not column else lattice.unit_letters[unit, column]
            if letter and written < LONGEST:
                results.letters[row, written] = letter
                written += 1
        if (
            unit != COPY
            and (lattice.unit_letters[unit, 0] != old or lattice.unit_letters[unit, 1])
            and edits < MOST_EDITS
        ):
            results.edits[row, edits] = 2 * unit + (at == length - 1)
            edits += 1
