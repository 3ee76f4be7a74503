"""Finding candidates by the thesis's three methods, and ranking them by F-score."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vard.caching import memoised
from vard.engine.fscore.lexicon import Dictionary, KnownVariants
from vard.engine.fscore.phonetic import phonetic_code
from vard.engine.fscore.rules import Rule, RuleSet
from vard.engine.fscore.scoring import Cumulative, Method, Scores, f_score, outcomes, predicted_precision, similarity

TWO_STEP_PENALTY = 0.2
EXTRA_RULE_PENALTY = 0.1
_SHORTLIST = 5


class MethodScore(NamedTuple):
    """Percentages."""

    f_score: float
    precision: float
    recall: float


class Explanation(NamedTuple):
    """Why the thesis's methods offer a candidate."""

    methods: dict[Method, MethodScore]
    rules: tuple[Rule, ...]
    frequency: int
    by_way_of: str = ""  # the known variant that the rules make, where they do not make the candidate itself

    @property
    def route(self) -> str:
        """The rules, in words."""
        rules = ", ".join(map(str, self.rules))
        return f"{rules}, giving its known variant “{self.by_way_of}”" if self.by_way_of else rules


@dataclass(frozen=True, eq=False)
class Found:
    candidates: list[str]
    scores: Scores  # a row per candidate, a column per Method
    rules: dict[str, tuple[Rule, ...]]

    def row(self, candidate: str) -> int | None:
        return self.candidates.index(candidate) if candidate in self.candidates else None


def method_table(precision: Scores, recall: Scores, beta: float) -> dict[Method, MethodScore]:
    rows = 100 * np.column_stack([f_score(precision, recall, beta), precision, recall])
    return {method: MethodScore(*row) for method, row in zip(Method, rows.tolist(), strict=True)}


class FScoreRanker:
    """Remembers its answers, so make a new one when the profile has learned something."""

    def __init__(self, dictionary: Dictionary, variants: KnownVariants, rules: RuleSet, cumulative: Cumulative) -> None:
        self.dictionary, self.variants, self.rules, self.cumulative = dictionary, variants, rules, cumulative
        self.find = memoised(self._find, 256)
        self.shortlist = memoised(self._shortlist, 200_000)
        self._leads_somewhere = memoised(self._has_prefix, 600_000)
        self._sounding = memoised(self._with_code, None)

    def _has_prefix(self, prefix: str) -> bool:
        return self.dictionary.has_prefix(prefix) or self.variants.has_prefix(prefix)

    def _with_code(self, code: str) -> dict[str, float]:
        found: dict[str, float] = {}
        for variant in self.variants.with_code(code):
            for modern, share in self.variants.shares(variant).items():
                found[modern] = max(found.get(modern, 0), (1 - TWO_STEP_PENALTY) * share)
        return found | dict.fromkeys(self.dictionary.with_code(code), 1.0)

    def _by_rules(self, word: str) -> dict[str, tuple[float, tuple[Rule, ...]]]:
        found: dict[str, tuple[float, tuple[Rule, ...]]] = {}
        for result, used in self.rules.rewrite(word, self._leads_somewhere).items():
            score = 1 - EXTRA_RULE_PENALTY * (len(used) - 1)
            offers = [(result, score)] if result in self.dictionary else []
            if result in self.variants:
                offers += [
                    (new, (score - TWO_STEP_PENALTY) * share) for new, share in self.variants.shares(result).items()
                ]
            for modern, value in offers:
                found[modern] = max(found.get(modern, (0, ())), (value, used))
        return found

    def _find(self, word: str) -> Found:
        known, sounding, ruled = self.variants.shares(word), self._sounding(phonetic_code(word)), self._by_rules(word)
        by_rules = {modern: score for modern, (score, _) in ruled.items()}
        candidates = sorted({*known, *sounding, *ruled} - {word})
        columns = [[method.get(candidate, 0) for candidate in candidates] for method in (known, sounding, by_rules)]
        columns.append([similarity(word, candidate) for candidate in candidates])
        return Found(candidates, np.array(columns, np.float64).T, {new: used for new, (_, used) in ruled.items()})

    def rank(self, word: str, beta: float = 1, limit: int | None = None) -> list[tuple[str, float]]:
        """Candidates for a folded word with their F-scores from 0 to 1, best first."""
        found = self.find(word)
        scores = f_score(*self.cumulative.combine(found.scores), beta)
        return [(found.candidates[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:limit]]

    def _shortlist(self, word: str, beta: float) -> list[tuple[str, float]]:
        return self.rank(word, beta, _SHORTLIST)

    def explain(self, word: str, candidate: str, beta: float = 1) -> Explanation:
        found = self.find(word)
        precision = recall = np.zeros(len(Method))
        if (row := found.row(candidate)) is not None:
            precision, recall = predicted_precision(found.scores)[row], found.scores[row]
        methods = method_table(precision, recall, beta)
        rules = found.rules.get(candidate, ())
        made = [one for one, used in self.rules.rewrite(word, self._leads_somewhere).items() if used == rules]
        variants = (one for one in made if one in self.variants and candidate in self.variants.shares(one))
        by_way_of = "" if candidate in made else next(variants, "")
        return Explanation(methods, rules, self.dictionary.frequency(candidate), by_way_of)

    def outcomes(self, word: str, modern: str) -> Scores:
        """What choosing `modern` for `word` adds to the cumulative totals."""
        found = self.find(word)
        return outcomes(found.scores, found.row(modern))
