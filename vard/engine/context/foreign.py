"""Finding stretches of another language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context.arrays import compiled, hashes, mixed
from vard.engine.context.counts import Counts
from vard.engine.context.ngrams import Ngrams, fit_letters, letter_costs
from vard.text.words import Mask, Separator, Words

FOREIGN = 0.7  # the probability from which a word is left alone
_COMMON_WORD = 1 / 400  # the chance that a foreign word is any one of the listed common words
_ENTER, _ENTER_AT_PAUSE, _LEAVE, _LEAVE_AT_PAUSE = 2e-4, 3e-3, 0.05, 0.35
_MOST_FOR, _MOST_AGAINST = 5.5, 9.0  # so that no single word decides


@dataclass(frozen=True, eq=False)
class Languages:
    foreign_letters: Ngrams
    native_letters: Ngrams
    native_counts: Counts
    common_foreign_words: list[str]

    @classmethod
    def fit(cls, native: Mapping[str, float], foreign: Sequence[str], common_foreign: Sequence[str]) -> "Languages":
        """`native` counts the spellings, old and new, that are surely of the profile's language."""
        words = sorted(native)
        repeats = np.array([max(1, round(native[word])) for word in words])
        counts = Counts.of(np.repeat(mixed(hashes(words)), repeats))
        return cls(fit_letters(foreign, 4), fit_letters(words, 4), counts, sorted(common_foreign))

    @cached_property
    def _common(self) -> frozenset[str]:
        return frozenset(self.common_foreign_words)

    @cached_property
    def _native_total(self) -> float:
        return float(self.native_counts.counts.sum(dtype=np.float64))

    def evidence(self, keys: Sequence[str]) -> Floats:
        """For each word, the log of how much likelier it is in foreign text."""
        # Early printers use u and v, and i and j, by position, in Latin as in English.
        latin = np.minimum(
            letter_costs(self.foreign_letters, keys),
            letter_costs(self.foreign_letters, [key.translate(_CLASSICAL) for key in keys]),
        )
        common = np.array([key in self._common for key in keys])
        foreign = 0.5 * np.exp(-latin.astype(np.float64)) + _COMMON_WORD * common
        native = 0.05 * np.exp(-letter_costs(self.native_letters, keys).astype(np.float64))
        native += self.native_counts[mixed(hashes(keys))] / self._native_total
        odds: Floats = np.log((foreign + 1e-300) / (native + 1e-300)).astype(np.float32)
        return odds.clip(-_MOST_AGAINST, _MOST_FOR)


_CLASSICAL = str.maketrans(
    {"æ": "ae", "œ": "oe", "j": "i", "v": "u"} | dict(zip("àâèêìòôùû", "aaeeioouu", strict=True))
)


def foreign_probability(words: Words, evidence: Floats, capital: Mask) -> Floats:
    """For each word, by a two-state hidden Markov model. Names often look Latin, so capitals count for less."""
    odds = np.exp(np.where(capital & (evidence > 0), evidence / 2, evidence))
    pause = words.separators != Separator.SPACE
    enter, leave = np.where(pause, _ENTER_AT_PAUSE, _ENTER), np.where(pause, _LEAVE_AT_PAUSE, _LEAVE)
    probability = np.empty(len(words), np.float32)
    _smooth(odds, enter.astype(np.float32), leave.astype(np.float32), probability)
    return probability


@compiled
def _smooth(odds: Floats, enter: Floats, leave: Floats, probability: Floats) -> None:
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
