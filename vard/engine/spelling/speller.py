"""The learned spelling model, which reads both ways.

Forward rules ask what an old spelling may stand for, and backward rules how an old writer might spell a modern word.
The second question matters most where the old spelling looks modern, as *desolved* does. N-grams over the forward
units add what the letter rules cannot see: the modern letters so far.
"""

from dataclasses import dataclass

import numpy as np

from vard.engine.spelling.letter_rules import LetterRules
from vard.numerics.arrays import Floats, Ints
from vard.numerics.ngrams import Ngrams
from vard.numerics.packing import have_length, require

_MOST_EDITS = 3


@dataclass(frozen=True, eq=False)
class Speller:
    forward: LetterRules
    backward: LetterRules
    ngrams: Ngrams
    edit_rates: Floats  # how often a respelled word holds each edit

    def check(self) -> None:
        require(
            have_length(2 * len(self.forward.units), self.edit_rates) and self.edit_rates.min() > 0, "the edit rates"
        )


def edits_in(rules: LetterRules, units: Ints) -> Ints:
    """The first few edits of each row of units: twice the unit, plus one at the end of the word. Padded with 0."""
    is_edit = rules.is_edit[units]
    turn = np.cumsum(is_edit, axis=1) - 1
    rows, places = np.nonzero(is_edit & (turn < _MOST_EDITS))
    edits = np.zeros((len(units), _MOST_EDITS), np.int32)
    edits[rows, turn[rows, places]] = 2 * units[rows, places] + (units[rows, places + 1] == 0)
    return edits
