"""Finding stretches of another language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vard.engine import tuning
from vard.numerics.arrays import Floats, Mask
from vard.numerics.compiling import compiled
from vard.numerics.counts import HashedCounts
from vard.numerics.hashing import hashes, mixed
from vard.numerics.ngrams import Ngrams, letter_costs
from vard.numerics.packing import require
from vard.text.language import Language
from vard.text.words import Separator, Words


@dataclass(frozen=True, eq=False)
class ForeignModel:
    foreign_letters: Ngrams
    native_letters: Ngrams
    native_counts: HashedCounts
    common_foreign_words: list[str]

    def check(self) -> None:
        require(self.native_counts.counts.any(), "the counts of native words")

    @cached_property
    def _common(self) -> frozenset[str]:
        return frozenset(self.common_foreign_words)

    @cached_property
    def _native_total(self) -> float:
        return float(self.native_counts.counts.sum(dtype=np.float64))

    def evidence(self, keys: Sequence[str], language: Language) -> Floats:
        """For each word, the log of how much likelier it is in foreign text."""
        as_listed = str.maketrans(language.foreign_letter_forms)
        costs = np.minimum(
            letter_costs(self.foreign_letters, keys),
            letter_costs(self.foreign_letters, [key.translate(as_listed) for key in keys]),
        )
        common = np.array([key in self._common for key in keys])
        foreign = 0.5 * np.exp(-costs.astype(np.float64)) + tuning.COMMON_FOREIGN_WORD * common
        native = 0.05 * np.exp(-letter_costs(self.native_letters, keys).astype(np.float64))
        native += self.native_counts[mixed(hashes(keys))] / self._native_total
        odds: Floats = np.log((foreign + 1e-300) / (native + 1e-300)).astype(np.float32)
        return odds.clip(-tuning.MOST_AGAINST_FOREIGN, tuning.MOST_FOR_FOREIGN)


def foreign_probability(words: Words, evidence: Floats, capital: Mask) -> Floats:
    """For each word, by a two-state hidden Markov model. Names often look Latin, so capitals count for less."""
    odds = np.exp(np.where(capital & (evidence > 0), evidence / 2, evidence))
    pause = words.separators != Separator.SPACE
    enter, leave = (
        np.where(pause, tuning.ENTER_AT_PAUSE, tuning.ENTER_FOREIGN),
        np.where(pause, tuning.LEAVE_AT_PAUSE, tuning.LEAVE_FOREIGN),
    )
    probability = np.empty(len(words), np.float32)
    _smooth(odds, enter.astype(np.float32), leave.astype(np.float32), probability)
    return probability


@compiled
def _smooth(odds: Floats, enter: Floats, leave: Floats, probability: Floats) -> None:
    """The forward-backward algorithm."""
    inside = 0.0
    for at in range(len(odds)):
        prior = inside * (1 - leave[at]) + (1 - inside) * enter[at]
        inside = prior * odds[at] / (prior * odds[at] + 1 - prior)
        probability[at] = inside
    later = 1.0  # how much likelier the rest of the text is if this word is foreign
    for at in range(len(odds) - 1, -1, -1):
        inside = probability[at]
        probability[at] = inside * later / (inside * later + 1 - inside)
        later *= odds[at]
        later = ((1 - leave[at]) * later + leave[at]) / (enter[at] * later + 1 - enter[at])
