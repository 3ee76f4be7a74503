"""The evidence that one document gives about its own words."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from vard.engine.analysis import Floats, spread
from vard.engine.context.arrays import columns, starts_of
from vard.engine.context.candidates import Candidates, Types
from vard.engine.context.foreign import foreign_probability
from vard.engine.context.phrases import Terms, interleave, sign_terms
from vard.engine.keys import Keyed
from vard.text.words import Gap, Indices, Mask

if TYPE_CHECKING:
    from vard.engine.context.model import Components

_FOREIGN = 0.7
_SETTLED = 0.998  # a type whose best candidate is so likely is not looked at in context
_PLAUSIBLE = 0.0007
_MOST_KEPT = 6
_NEARBY = 30  # words on each side that show how old a passage is
_HABIT_PRIOR = 40  # respelled types after which a document's own habits count as much as the model's


class Survey:
    """A first look, type by type: how old the spelling is, and which words behave like names."""

    def __init__(self, keyed: Keyed, types: Types, candidates: Candidates) -> None:
        self.keyed, self.types, self.candidates = keyed, types, candidates
        words, key_of = keyed.words, keyed.key_of
        self.capital: Mask = np.array([form[:1].isupper() for form in words.forms], np.bool_)[words.types]
        self.all_capitals: Mask = np.array([form.isupper() for form in words.forms], np.bool_)[words.types]
        self.mid_sentence: Mask = ~words.opens_line & (words.gaps[:-1] <= Gap.COMMA)
        self.foreignness = foreign_probability(words, types.foreignness[key_of], self.capital)
        self.foreign: Mask = self.foreignness > _FOREIGN
        self.counted: Mask = ~self.foreign & ~keyed.exempt
        self.instances = self._tally(self.counted)
        self.owner = np.repeat(np.arange(len(types.sizes)), types.sizes)
        self.surely_old: Mask = types.surely_old[key_of] & self.counted
        self.unknown: Mask = types.unknown[key_of] & self.counted & ~self.capital

    def _tally(self, which: Mask) -> Indices:
        return np.bincount(self.keyed.key_of[which], minlength=len(self.keyed.keys))

    @cached_property
    def age(self) -> list[float]:
        """The log rates of old and of unknown spellings, how much text they rest on, and how freely it capitalises."""
        total = int(self.counted.sum())
        common = self.mid_sentence & self.types.is_modern[self.keyed.key_of]
        return [
            np.log((self.surely_old.sum() + 0.3) / (total + 5) + 5e-4),
            np.log((self.unknown.sum() + 0.1) / (total + 10) + 2e-3),
            np.log(min(total, 5000) + 1),
            np.log(((self.capital & common).sum() + 1) / (common.sum() + 15)),
        ]

    def features(self) -> Floats:
        words, names = self.keyed.words, self.candidates.names
        total = np.bincount(self.keyed.key_of)
        capitals, small = self._tally(self.capital & self.mid_sentence), self._tally(~self.capital)
        of_type = columns(
            np.log(total).clip(0, 3),
            (capitals - small) / (capitals + small + 0.5),
            small == 0,
            self._tally(words.gaps[1:] == Gap.STOP) / (total + 0.5),
            self._tally(words.opens_line) / (total + 0.5),
        )
        # A candidate that the text also writes in full is likelier, and so is one that a name resembles.
        selves = starts_of(self.types.sizes)[:-1]
        order = np.argsort(names[selves])
        twin = order[np.searchsorted(names[selves], names, sorter=order).clip(0, len(order) - 1)]
        elsewhere = (names[selves][twin] == names) & (twin != self.owner)
        return columns(
            self.candidates.features,
            of_type[self.owner],
            np.log1p(total[twin] * elsewhere).clip(0, 5),
            of_type[twin, 1] * elsewhere,
            *self.age,
        )


@dataclass(frozen=True, eq=False)
class Shortlists:
    """Each type's plausible candidates, best first."""

    rows: Indices  # of the survey's candidates
    sizes: Indices
    priors: Floats
    spellings: list[str]

    @classmethod
    def of(cls, survey: Survey, priors: Floats) -> "Shortlists":
        starts = starts_of(survey.types.sizes)[:-1]
        order = np.argsort(survey.owner * 2 - priors.astype(np.float64), kind="stable")
        rank = np.arange(len(order)) - starts[survey.owner]
        is_self = order == starts[survey.owner]
        rows = order[
            (rank == 0)
            | is_self
            | survey.candidates.attested[order]
            | ((priors[order] > _PLAUSIBLE) & (rank < _MOST_KEPT))
        ]
        return cls(rows, np.bincount(survey.owner[rows]), priors[rows], survey.candidates.spellings[rows].tolist())

    @cached_property
    def firsts(self) -> Indices:
        return starts_of(self.sizes)[:-1]


class CloseReading:
    """A second look, word by word, at those whose type is in doubt."""

    def __init__(self, components: "Components", survey: Survey, type_features: Floats, priors: Floats) -> None:
        self.components, self.survey = components, survey
        self.lists = lists = Shortlists.of(survey, priors)
        self.best = lists.firsts[survey.keyed.key_of]
        contested = np.bincount(survey.owner, survey.candidates.attested) > 1
        in_doubt = contested | (lists.priors[lists.firsts] < _SETTLED)
        self.doubtful = np.flatnonzero(in_doubt[survey.keyed.key_of] & survey.counted)
        vocabulary = components.vocabulary
        self._first = self._last = Terms.of([spelling.partition(" ")[0] for spelling in lists.spellings], vocabulary)
        if phrases := [row for row, spelling in enumerate(lists.spellings) if " " in spelling]:
            self._last = self._first.take(np.arange(len(lists.rows)))
            for field, values in zip(
                self._last,
                Terms.of([lists.spellings[row].rpartition(" ")[2] for row in phrases], vocabulary),
                strict=True,
            ):
                field[phrases] = values
        self.places, signs = interleave(survey.keyed.words.gaps)
        self.stream = sign_terms(vocabulary).take(signs)
        for field, values in zip(self.stream, self._first.take(self.best), strict=True):
            field[self.places] = values
        self._of_row = self._row_features(type_features)
        self._of_word = self._word_features()

    def _row_features(self, type_features: Floats) -> Floats:
        """The first look's verdict and evidence, and how well each candidate's edits match the document's habits."""
        lists, survey, rates = self.lists, self.survey, self.components.speller.edit_rates
        owner, edits = survey.owner[lists.rows], survey.candidates.edits[lists.rows]
        is_self = lists.rows == starts_of(survey.types.sizes)[owner]
        weight = lists.priors * ~is_self * (survey.instances[owner] > 0)
        used = np.bincount(edits.ravel(), np.repeat(weight, edits.shape[1]), len(rates))
        by_others = (used[edits] - weight[:, None]).clip(0)
        habit = np.log((by_others + _HABIT_PRIOR * rates[edits]) / ((weight.sum() + _HABIT_PRIOR) * rates[edits])) * (
            edits > 0
        )
        _, spelling = np.unique(survey.candidates.names[lists.rows], return_inverse=True)
        mass = lists.priors * survey.instances[owner]
        real_words = survey.types.is_modern[owner] & (survey.instances[owner] > 0)
        return columns(
            np.log(lists.priors + 1e-6) - np.log((1 - np.bincount(owner, lists.priors)).clip(1e-3))[owner],
            np.log(lists.priors + 1e-6),
            np.log((1 - lists.priors).clip(1e-4)),
            habit.sum(axis=1),
            habit.min(axis=1),
            np.log1p(by_others * (edits > 0) + 1e4 * (edits == 0)).min(axis=1).clip(0, 5),
            np.log1p((np.bincount(spelling, mass)[spelling] - mass).clip(0)).clip(0, 5),
            np.log(((weight * real_words).sum() + 0.1) / ((is_self & real_words).sum() + 10)),
            type_features[lists.rows, 1:],
        )

    def _word_features(self) -> Floats:
        survey, at = self.survey, self.doubtful
        words, count = survey.keyed.words, len(self.best)
        low, high = (at - _NEARBY).clip(0), (at + _NEARBY + 1).clip(0, count)
        old = starts_of(survey.surely_old.astype(np.int64))
        before, after = (at - 1).clip(0), (at + 1).clip(0, count - 1)
        confidence = self.lists.priors[self.best]
        return columns(
            survey.capital[at],
            survey.capital[at] & survey.mid_sentence[at],
            survey.all_capitals[at],
            words.opens_line[at],
            words.gaps[at] > Gap.BOUNDARY,
            words.gaps[at + 1] > Gap.BOUNDARY,
            words.gaps[at + 1] == Gap.STOP,
            words.gaps[at + 1] == Gap.NUMBER,
            survey.capital[before] & survey.mid_sentence[before],
            survey.capital[after] & survey.mid_sentence[after],
            np.log(survey.foreignness[at] + 1e-4),
            np.log((old[high] - old[low] + 0.3) / (high - low + 5)),
            confidence[before],
            confidence[after],
            np.log1p(self.stream.counts[self.places[at] - 1]),
            np.log1p(self.stream.counts[self.places[at] + 1]),
        )

    def examine(self, part: slice | Indices) -> tuple[Indices, Indices, Floats]:
        """For some of the doubtful words: their numbers of candidates, those candidates' rows, and the evidence."""
        at = self.doubtful[part]
        sizes = self.lists.sizes[self.survey.keyed.key_of[at]]
        rows, places = spread(self.best[at], sizes), self.places[at]
        fit = self.components.phrases.fit(
            self.stream,
            self.components.vocabulary.total,
            places - 1,
            places + 1,
            sizes,
            self._first.take(rows),
            self._last.take(rows),
        )
        # Only differences between a word's candidates matter, so most evidence is measured from the favourite's.
        lead = fit - np.repeat(fit[:, starts_of(sizes)[:-1]], sizes, axis=1)
        return (
            sizes,
            rows,
            np.hstack(
                [self._of_row[rows], np.repeat(self._of_word[part], sizes, axis=0), lead.T, fit[:2].T, fit[6:8].T]
            ),
        )
