"""Letting what the user taught outweigh the context ranker's own opinion."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log1p
from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Analysis, Join
from vard.engine.keys import matches_whole
from vard.engine.settings import ContextRule
from vard.numerics.arrays import Floats, Indices
from vard.text.labelled import UNCONFIRMED
from vard.text.spelling import fold
from vard.text.words import Separator

Uses = Mapping[str, Mapping[str, float]]

_MODEL_WEIGHT = 0.3  # what the ranker's opinion is worth, in choices by the user
_STOCK_WEIGHT = 0.15
_WELL_KNOWN = 50  # uses of an old spelling, short of which the user's choice counts for more than its context
_FLOOR = 1e-3
_LEAST_SHIFT = 1 / 3  # a reading of a real word that the user has not met yet must stay within reach of context


class Preferences(NamedTuple):
    taught: Uses  # with as much of each count as is believed
    removed: Uses
    stock: Uses
    words: Container[str]
    removed_words: Container[tuple[str, ...]]


@dataclass(frozen=True)
class Fitted:
    """What the ranker's model was itself fitted on."""

    uses: Callable[[str], Mapping[str, float]]
    frequency: Callable[[str], float]
    includes_teaching: bool  # true of a blank profile, whose lessons must not count twice


class _Revision:
    """New rows for some of an analysis's words."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.firsts, self.counts = analysis.firsts.copy(), analysis.counts.copy()
        self.spellings = list(analysis.spellings)
        self.readings = [analysis.readings]
        self.probabilities, self.priors = [analysis.probabilities], [analysis.priors]
        self.rows = len(analysis.readings)

    def set(self, words: Indices, row_of: Indices, spellings: list[str], probabilities: Floats, priors: Floats) -> None:
        """`words[i]` gets row `row_of[i]` of `probabilities`, which has a column for each spelling."""
        order = np.argsort(-probabilities, axis=1, kind="stable")
        self.firsts[words], self.counts[words] = self.rows + row_of * len(spellings), len(spellings)
        self.readings.append(order.ravel() + len(self.spellings))
        self.probabilities.append(np.take_along_axis(probabilities, order, 1).ravel())
        self.priors.append(priors[order].ravel())
        self.spellings += spellings
        self.rows += order.size

    def result(self) -> Analysis:
        return replace(
            self.analysis,
            firsts=self.firsts,
            counts=self.counts,
            spellings=self.spellings,
            readings=np.concatenate(self.readings),
            probabilities=np.concatenate(self.probabilities, dtype=np.float32),
            priors=np.concatenate(self.priors, dtype=np.float32),
        )


def with_preferences(analysis: Analysis, preferences: Preferences, fitted: Fitted) -> Analysis:
    """Move each taught word's prior toward the user's choices, and let context act on the new prior."""
    if not any(preferences):
        return analysis
    revision, is_modern = _Revision(analysis), analysis.is_modern.copy()
    by_key = np.argsort(analysis.key_of, kind="stable")
    bounds = np.searchsorted(analysis.key_of[by_key], np.arange(len(analysis.keys) + 1))
    for place, key in enumerate(analysis.keys):
        choices, banned = _choices(key, preferences, fitted), set(preferences.removed.get(key, ()))
        real_word = bool(is_modern[place])
        if (key,) in preferences.removed_words:
            is_modern[place] = real_word = False
            banned.add(key)
        elif key in preferences.words and (not real_word or _is_only_a_variant(key, fitted)):
            is_modern[place], real_word = True, False
            if not (choices or (fitted.includes_teaching and fitted.frequency(key))):
                choices = {key: 1}
        # Instances of a real word that the user passed over say that it is not always respelled.
        undecided = choices.pop(UNCONFIRMED, 0)
        if choices or banned:
            weight = _MODEL_WEIGHT + (undecided + log1p(fitted.frequency(key)) / 2 if real_word else 0)
            uses = sum(fitted.uses(key).values())
            # The context models have had no chance to learn the senses of a spelling that they seldom met.
            say = 1 if real_word else 1 - 0.7 * min(sum(choices.values()), 1) * _WELL_KNOWN / (uses + _WELL_KNOWN)
            _reweigh(revision, by_key[bounds[place] : bounds[place + 1]], choices, banned, (weight, say), real_word)
    return replace(revision.result(), is_modern=is_modern, joins=_joins(analysis, preferences, fitted))


def _is_only_a_variant(key: str, fitted: Fitted) -> bool:
    """Whether a base knows a word of the user's only as an old spelling of another."""
    return not fitted.includes_teaching and bool(uses := fitted.uses(key)) and key not in uses


def _choices(key: str, preferences: Preferences, fitted: Fitted) -> dict[str, float]:
    if taught := preferences.taught.get(key):
        known = fitted.uses(key) if fitted.includes_teaching else {}
        return {modern: extra for modern, count in taught.items() if (extra := count - known.get(modern, 0)) > 0}
    if (stock := preferences.stock.get(key)) and not (fitted.uses(key) or fitted.frequency(key)):
        return dict.fromkeys(stock, _STOCK_WEIGHT / len(stock))
    return {}


def _reweigh(
    revision: _Revision,
    words: Indices,
    choices: dict[str, float],
    banned: set[str],
    weights: tuple[float, float],
    real_word: bool,
) -> None:
    """`weights` are what the ranker's prior is worth in choices, and the power to which context is raised."""
    analysis, (weight, say) = revision.analysis, weights
    count = int(analysis.counts[words[0]])
    firsts, row_of = np.unique(analysis.firsts[words], return_inverse=True)
    rows = firsts[:, None] + np.arange(count)
    rows = np.take_along_axis(rows, np.argsort(analysis.readings[rows], axis=1), 1)
    spellings = [analysis.spellings[reading] for reading in analysis.readings[rows[0]]]
    spellings = list(dict.fromkeys([*spellings, *choices, analysis.key(int(words[0]))]))
    # The last column is the chance that no candidate is right.
    probabilities, priors = np.zeros((len(rows), len(spellings) + 1)), np.zeros(len(spellings) + 1)
    probabilities[:, :count], priors[:count] = analysis.probabilities[rows], analysis.priors[rows[0]]
    probabilities[:, -1], priors[-1] = (1 - probabilities.sum(axis=1)).clip(0), max(0, 1 - priors.sum())
    probabilities, priors = probabilities + _FLOOR, priors + _FLOOR
    chosen = np.array([choices.get(spelling, 0) for spelling in spellings] + [0])
    shift = (chosen + weight * priors) / (chosen.sum() + weight) / priors
    if real_word:
        shift = np.maximum(shift, _LEAST_SHIFT)
    shift[:-1][[spelling in banned for spelling in spellings]] = 0
    probabilities = shift * priors * (probabilities / priors) ** say
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    revision.set(words, row_of, spellings, probabilities[:, :-1].astype(np.float32), priors[:-1].astype(np.float32))


def _joins(analysis: Analysis, preferences: Preferences, fitted: Fitted) -> list[Join]:
    def is_removed(join: Join) -> bool:
        phrase = " ".join(map(analysis.key, range(join.first, join.last + 1)))
        return join.modern in preferences.removed.get(phrase, ())

    joins = {join.first: join for join in analysis.joins if not is_removed(join)}
    places = {key: place for place, key in enumerate(analysis.keys)}
    for phrase in [original for original in preferences.taught if " " in original]:
        parts = phrase.split(" ")
        if not all(part in places for part in parts):
            continue
        # A model that was fitted on the joins has seen the words apart as well, though it keeps no count of that.
        choices, is_fitted = preferences.taught[phrase], fitted.includes_teaching and bool(fitted.uses(phrase))
        joined = {
            modern: count
            for modern, count in choices.items()
            if modern != UNCONFIRMED and modern.count(" ") < len(parts) - 1
        }
        for first in _occurrences(analysis, [places[part] for part in parts]):
            before = joins.get(first) or Join(first, first + len(parts) - 1, "".join(parts), 0)
            modern = max(joined, key=joined.__getitem__, default=before.modern)
            undecided = choices.get(UNCONFIRMED, 0)
            decided = sum(choices.values()) - undecided
            weight = _MODEL_WEIGHT + undecided + (decided if is_fitted and first in joins else 0)
            probability = (joined.get(modern, 0) + weight * before.probability) / (decided + weight)
            joins[first] = Join(first, first + len(parts) - 1, modern, probability)
    return sorted(joins.values(), key=lambda join: -join.probability)


def _occurrences(analysis: Analysis, phrase: list[int]) -> list[int]:
    """The first word of each run that has these keys, and nothing between them to stop a join."""
    found = np.flatnonzero(analysis.key_of == phrase[0])
    found = found[found + len(phrase) <= len(analysis.key_of)]
    for offset, key in enumerate(phrase[1:], 1):
        following = found + offset
        found = found[(analysis.key_of[following] == key) & (analysis.words.separators[following] <= Separator.LINE)]
    return list(found.tolist())


def with_context_rules(analysis: Analysis, rules: Sequence[ContextRule]) -> Analysis:
    """Apply the user's templates. The first that matches a word wins."""
    if not rules:
        return analysis
    revision = _Revision(analysis)

    def fits(pattern: str, index: int) -> bool:
        inside = 0 <= index < len(analysis.words)
        return not pattern or (inside and matches_whole(pattern, analysis.readings_of(index)[0][0]))

    for rule in reversed(rules):
        if fold(rule.word) in analysis.keys:
            uses = _occurrences(analysis, [analysis.keys.index(fold(rule.word))])
            found = np.array([at for at in uses if fits(rule.before, at - 1) and fits(rule.after, at + 1)], np.int64)
            certain = np.ones((1, 1), np.float32)
            revision.set(found, np.zeros_like(found), [fold(rule.modern)], certain, certain[0])
    return revision.result()
