"""An n-gram model of short sequences, kept as an automaton."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vard.numerics.arrays import Floats, Ints
from vard.numerics.compiling import compiled
from vard.numerics.hashing import code_points
from vard.numerics.packing import are_within, have_length, require

EDGE = 0  # the symbol before the first and after the last
_UNSEEN_COST = 14.0


class Ngrams(NamedTuple):
    """A state is a context. State 0 is the empty one, and its first arc leads to the start of a sequence."""

    first_arcs: Ints
    symbols: Ints  # for each arc; in order within a state
    costs: Floats  # negative log probabilities
    targets: Ints
    shorter: Ints  # for each state, the one to back off to
    backoff_costs: Floats

    def check(self) -> None:
        states, arcs = len(self.shorter), len(self.symbols)
        require(states and have_length(states, self.shorter, self.backoff_costs), "an n-gram model's states")
        require(have_length(arcs, self.symbols, self.costs, self.targets), "an n-gram model's arcs")
        require(have_length(states + 1, self.first_arcs) and (np.diff(self.first_arcs) > 0).all(), "its first arcs")
        require(are_within(self.first_arcs, 0, arcs + 1) and are_within(self.targets, 0, states), "its targets")
        # Backing off must end at the empty context.
        require(are_within(self.shorter, 0, states) and (self.shorter < np.arange(states))[1:].all(), "its backing off")


@compiled
def step(model: Ngrams, state: int, symbol: int) -> tuple[float, int]:
    """The cost of a symbol, and the state after it."""
    cost = 0.0
    while True:
        low, high = model.first_arcs[state], model.first_arcs[state + 1] - 1
        while low < high:
            middle = (low + high) >> 1
            if model.symbols[middle] < symbol:
                low = middle + 1
            else:
                high = middle
        if model.symbols[low] == symbol:
            return cost + model.costs[low], int(model.targets[low])
        if state == 0:
            return cost + _UNSEEN_COST, 0
        cost += model.backoff_costs[state]
        state = model.shorter[state]


@compiled
def _add_up(model: Ngrams, sequences: Ints, totals: Floats) -> None:
    for row in range(len(sequences)):
        state = np.int64(model.targets[0])
        for column in range(sequences.shape[1]):
            cost, after = step(model, int(state), int(np.int64(sequences[row, column])))
            state = np.int64(after)
            totals[row] += cost
            if sequences[row, column] == EDGE:
                break


def sequence_costs(model: Ngrams, sequences: Ints) -> Floats:
    totals = np.zeros(len(sequences), np.float32)
    _add_up(model, sequences, totals)
    return totals


def letter_costs(model: Ngrams, words: Sequence[str]) -> Floats:
    return sequence_costs(model, code_points(words))
