"""The beam search for the likeliest respellings of a word."""

import unicodedata

import numpy as np

from vard.engine.spelling.letter_rules import NOT_FOUND, Lattice, unit_letter
from vard.engine.spelling.trie import BREAKS, OUTSIDE, Trie, child_of
from vard.engine.tuning import Beam
from vard.numerics.arrays import Floats, Indices, Ints
from vard.numerics.compiling import compiled
from vard.numerics.hashing import LONGEST
from vard.numerics.ngrams import EDGE, Ngrams, step

_BREAK_CODES = tuple(map(ord, BREAKS))
_STATE, _OUTPUT, _PARENT, _UNIT = range(4)  # a path's whole numbers


def search(ngrams: Ngrams, trie: Trie, lattice: Lattice, words: Indices, beam: Beam) -> list[list[str]]:
    """The respellings of each of `words`, best first."""
    room = min(LONGEST, 6 + int(np.diff(lattice.word_starts).max()))
    letters = np.zeros((len(words), beam.results, room), np.int32)
    paths, ranks = np.zeros((LONGEST + 1, beam.width, 4), np.int64), np.zeros((LONGEST + 1, beam.width), np.float32)
    _search(
        ngrams,
        trie,
        lattice,
        words,
        beam,
        letters,
        paths,
        ranks,
        np.zeros(len(lattice.unit_letters) + LONGEST, np.int64),
    )
    return [
        [text if text.isascii() and text.isalpha() else _tidied(text) for text in texts if text.strip(BREAKS)]
        for texts in letters.view(f"U{room}")[..., 0].tolist()
    ]


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


@compiled
def _follow(trie: Trie, node: int, letter: int, beam: Beam) -> tuple[int, float]:
    """The node after a letter, and how much rarer that makes the commonest word still within reach."""
    if letter in _BREAK_CODES or letter == EDGE:
        if node == 0:
            return 0, 0.0
        if trie.word_costs[node] >= 0:
            closing = trie.word_costs[node] - trie.best_costs[node] + trie.best_costs[0]
            return 0, beam.word_weight * closing + beam.break_cost
    else:
        child = child_of(trie, node, letter)
        if child != OUTSIDE:
            return child, beam.word_weight * (trie.best_costs[child] - trie.best_costs[node])
    return OUTSIDE, 0.0


@compiled
def _search(
    ngrams: Ngrams,
    trie: Trie,
    lattice: Lattice,
    words: Indices,
    beam: Beam,
    letters: Ints,
    paths: Indices,
    ranks: Floats,
    scratch: Indices,
) -> None:
    """`paths[i]` holds the best paths after i letters, in order. A path's state is a trie node or the n-grams'."""
    for word in range(len(letters)):
        start = lattice.word_starts[words[word]]
        length = lattice.word_starts[words[word] + 1] - start
        for at in range(length + 2):
            for place in range(beam.width):
                ranks[at, place] = NOT_FOUND * (at + place > 0)
        paths[0, 0, _STATE] = 0 if beam.in_vocabulary else ngrams.targets[0]
        for at in range(length + 1):
            ending = at == length
            first_cost = lattice.cost_starts[start + at]
            options = 1 if ending else _by_cost(lattice, start + at, beam.margin, scratch)
            for parent in range(beam.width):
                if ranks[at, parent] >= NOT_FOUND:
                    break
                for option in range(options):
                    unit = EDGE if ending else lattice.first_units[start + at] + scratch[option]
                    rank = ranks[at, parent] + (0.0 if ending else lattice.costs[first_cost + scratch[option]])
                    limit = min(ranks[at + 1, beam.width - 1], ranks[at + 1, 0] + beam.margin)
                    if rank >= limit:
                        break
                    state, output = paths[at, parent, _STATE], paths[at, parent, _OUTPUT]
                    for column in range(lattice.unit_letters.shape[1]):
                        letter = unit_letter(lattice, start + at, unit, column)
                        if (letter == EDGE and (column or not ending)) or state == OUTSIDE:
                            break
                        output = (output * 1000003 + letter) & 0xFFFFFFFFFF
                        if beam.in_vocabulary:
                            state, cost = _follow(trie, state, letter, beam)
                            rank += cost
                    if not beam.in_vocabulary:
                        cost, state = step(ngrams, state, unit)
                        rank += cost
                    if state == OUTSIDE or rank >= limit:
                        continue
                    place = _make_room(paths, ranks, at + 1, output, rank)
                    if place >= 0:
                        ranks[at + 1, place], paths[at + 1, place, _STATE] = rank, state
                        paths[at + 1, place, _OUTPUT], paths[at + 1, place, _PARENT] = output, parent
                        paths[at + 1, place, _UNIT] = unit

        for result in range(beam.results):
            if ranks[length + 1, result] < min(NOT_FOUND, ranks[length + 1, 0] + beam.margin):
                place, written = result, 0
                for at in range(length, -1, -1):
                    scratch[at], place = paths[at + 1, place, _UNIT], paths[at + 1, place, _PARENT]
                for at in range(length):
                    for column in range(lattice.unit_letters.shape[1]):
                        letter = unit_letter(lattice, start + at, scratch[at], column)
                        if letter and written < letters.shape[2]:
                            letters[word, result, written] = letter
                            written += 1


@compiled
def _by_cost(lattice: Lattice, place: int, most: float, order: Indices) -> int:
    """Put a letter's options that cost no more than `most` in order, and count them."""
    first, count = lattice.cost_starts[place], 0
    for option in range(lattice.cost_starts[place + 1] - first):
        cost, at = lattice.costs[first + option], count
        if cost <= most:
            while at and lattice.costs[first + order[at - 1]] > cost:
                order[at] = order[at - 1]
                at -= 1
            order[at], count = option, count + 1
    return count


@compiled
def _make_room(paths: Indices, ranks: Floats, at: int, output: int, rank: float) -> int:
    """The place for a new path, which replaces one with the same letters, or else the worst. -1 if it is no better."""
    place = 0
    while place < ranks.shape[1] - 1 and ranks[at, place] < NOT_FOUND and paths[at, place, _OUTPUT] != output:
        place += 1
    if rank >= ranks[at, place]:
        return -1
    while place and ranks[at, place - 1] > rank:
        ranks[at, place] = ranks[at, place - 1]
        for field in range(paths.shape[2]):
            paths[at, place, field] = paths[at, place - 1, field]
        place -= 1
    return place
