"""From method scores to an F-score, and from choices to cumulative scores (thesis 4.2.2 and 4.2.3)."""

from dataclasses import dataclass
from enum import StrEnum

import jellyfish
import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


class Method(StrEnum):
    """In the order of the columns of every table of scores."""

    KNOWN_VARIANTS = "known variants"
    PHONETIC = "phonetic matching"
    RULES = "edit rules"
    EDIT_DISTANCE = "edit distance"


OUTCOMES = ("true positives", "false positives", "false negatives")
UNTRAINED = 0.5  # where each cumulative total starts


def similarity(variant: str, candidate: str) -> float:
    """Equation 4.1."""
    return 1 - jellyfish.levenshtein_distance(variant, candidate) / (len(variant) + len(candidate))


def predicted_precision(scores: Scores) -> Scores:
    """Equation 4.2, for a row per candidate and a column per method. The scores are the predicted recall."""
    return _ratio(scores, scores.sum(axis=0))


def f_score(precision: Scores, recall: Scores, beta: float = 1) -> Scores:
    """Equation 4.3."""
    return _ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall)


@dataclass(frozen=True, eq=False)
class Cumulative:
    """How each method has done: a row per Method, a column per outcome."""

    totals: Scores

    @property
    def recall(self) -> Scores:
        """Equation 4.9."""
        return _ratio(self.totals[:, 0], self.totals[:, 0] + self.totals[:, 2])

    @property
    def precision(self) -> Scores:
        """Equation 4.10."""
        return _ratio(self.totals[:, 0], self.totals[:, 0] + self.totals[:, 1])

    def combine(self, scores: Scores) -> tuple[Scores, Scores]:
        """Each candidate's combined precision and recall (equations 4.12 and 4.11)."""
        precision = (predicted_precision(scores) * self.precision).max(axis=1)
        return precision, (scores * self.recall).sum(axis=1) / self.recall.sum()


def outcomes(scores: Scores, chosen: int | None) -> Scores:
    """What one normalisation adds to the cumulative totals (equations 4.5 to 4.8).

    `chosen` is the right candidate's row, or None if no method found it.
    """
    right = np.zeros(len(Method)) if chosen is None else scores[chosen]
    return np.column_stack([right, scores.sum(axis=0) - right, 1 - right])


def _ratio(part: Scores, whole: Scores) -> Scores:
    return part / np.where(whole > 0, whole, 1)
