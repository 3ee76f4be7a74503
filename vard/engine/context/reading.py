"""A second look at a document, word by word, at those whose type is in doubt."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vard.engine.analysis import Floats, spread
from vard.engine.context import chooser, hands
from vard.engine.context.arrays import columns, hashes, nearby, per_run, starts_of
from vard.engine.context.model import Components
from vard.engine.context.phrases import Terms, interleave, sign_terms
from vard.engine.context.survey import Survey
from vard.text.words import Indices, Mask, Separator

WORDS_AT_ONCE = 4000  # keeps the tables of evidence small enough for the processor's cache
_SETTLED = 0.998  # a type whose best candidate is so likely is not looked at in context
_PLAUSIBLE = 0.0007
_MOST_KEPT = 6
_NEARBY = 30  # words on each side that show how old a passage is
_HABIT_PRIOR = 40  # respelled types after which a document's own habits count as much as the model's


@dataclass(frozen=True, eq=False)
class Shortlists:
    """Each type's plausible candidates, best first."""

    rows: Indices  # of the survey's candidates
    sizes: Indices
    priors: Floats
    is_self: Mask
    spellings: list[str]

    @classmethod
    def of(cls, survey: Survey, priors: Floats) -> "Shortlists":
        starts = starts_of(survey.types.sizes)[:-1]
        order = np.argsort(survey.owner * 2 - priors.astype(np.float64), kind="stable")
        rank = np.arange(len(order)) - starts[survey.owner]
        required = (rank == 0) | (order == starts[survey.owner]) | survey.candidates.attested[order]
        rows = order[required | ((priors[order] > _PLAUSIBLE) & (rank < _MOST_KEPT))]
        is_self = rows == starts[survey.owner[rows]]
        return cls(
            rows, np.bincount(survey.owner[rows]), priors[rows], is_self, survey.candidates.spellings[rows].tolist()
        )

    @cached_property
    def firsts(self) -> Indices:
        return starts_of(self.sizes)[:-1]


class CloseReading:
    def __init__(
        self,
        components: Components,
        survey: Survey,
        type_features: Floats,
        priors: Floats,
        maybe_modern: Mask | bool = False,
    ) -> None:
        self.components, self.survey = components, survey
        self.lists = lists = Shortlists.of(survey, priors)
        key_of = survey.keyed.key_of
        self.best = lists.firsts[key_of]  # for each word, its type's favourite row
        contested = np.bincount(survey.owner, survey.candidates.attested) > 1
        in_doubt = (contested | (lists.priors[lists.firsts] < _SETTLED))[key_of] | (
            maybe_modern & ~lists.is_self[self.best]
        )
        self.doubtful = np.flatnonzero(in_doubt & survey.counted)
        self._sizes = lists.sizes[key_of[self.doubtful]]
        self._starts = starts_of(self._sizes)

        # A word's neighbours are read as their types' favourites.
        first, last = self._terms()
        self.places, signs = interleave(survey.pauses)
        self.stream = sign_terms(components.vocabulary).take(signs)
        self.stream.put(self.places, first.take(self.best))
        self._rows = spread(self.best[self.doubtful], self._sizes)
        self._fit = self._fit_to_neighbours(first, last)
        self._of_row = self._row_features(type_features)
        self._of_word = self._word_features()

    def _terms(self) -> tuple[Terms, Terms]:
        """The first and the last word of each candidate, which differ for a split."""
        spellings, candidates = self.lists.spellings, self.survey.candidates
        terms = Terms(candidates.names, candidates.counts, candidates.views)
        first, last = terms.take(self.lists.rows), terms.take(self.lists.rows)
        splits = [row for row, spelling in enumerate(spellings) if " " in spelling]
        last.put(splits, Terms.of([spellings[row].rpartition(" ")[2] for row in splits], self.components.vocabulary))
        return first, last

    def _fit_to_neighbours(self, first: Terms, last: Terms) -> Floats:
        """A row for each candidate of each doubtful word."""
        places, rows, sizes = self.places[self.doubtful], self._rows, self._sizes
        total = self.components.vocabulary.total
        fit = self.components.phrases.fit(
            self.stream, total, places - 1, places + 1, sizes, first.take(rows), last.take(rows)
        )
        fit = np.vstack([fit, self._fit_to_hand()])
        # Only differences between a word's candidates matter, so most evidence is measured from the favourite's.
        lead = fit - np.repeat(fit[:, self._starts[:-1]], sizes, axis=1)

        # How the type's other instances lean: a text that writes ye for the does so throughout.
        votes = np.exp(_context_score(lead)) * np.sqrt(self.lists.priors[rows] + 1e-4)
        votes /= per_run(np.add, votes, sizes)
        others = np.bincount(rows)[rows] - 1
        leaning = np.log(
            (np.bincount(rows, votes)[rows] - votes + self.lists.priors[rows] + 1e-3).clip(1e-3) / (others + 1)
        )
        return columns(lead.T, fit[:2].T, fit[6:8].T, leaning)

    def _fit_to_hand(self) -> Floats:
        survey, lists, at = self.survey, self.lists, self.doubtful
        if self.components.hands is None:
            return np.zeros(len(self._rows), np.float32)
        keys = hashes(survey.keyed.keys)
        options = hands.options(keys[survey.owner[lists.rows]], lists.spellings)
        options[:, 0] *= survey.candidates.seen[lists.rows]
        questions = chooser.Questions(hands.clues(keys, survey.keyed.key_of, at), self.best[at], self._sizes, options)
        return chooser.score(self.components.hands, questions)

    def _row_features(self, type_features: Floats) -> Floats:
        """The first look's verdict and evidence, and how well each candidate's edits match the document's habits."""
        lists, survey, rates = self.lists, self.survey, self.components.speller.edit_rates
        owner, edits = survey.owner[lists.rows], survey.candidates.edits[lists.rows]
        is_self, present = lists.is_self, survey.instances[owner] > 0
        respelled = lists.priors * ~is_self * present
        used = np.bincount(edits.ravel(), np.repeat(respelled, edits.shape[1]), len(rates))
        by_others = (used[edits] - respelled[:, None]).clip(0)
        expected = (respelled.sum() + _HABIT_PRIOR) * rates[edits]
        habit = np.log((by_others + _HABIT_PRIOR * rates[edits]) / expected) * (edits > 0)
        _, spelling = np.unique(survey.candidates.names[lists.rows], return_inverse=True)
        mass = lists.priors * survey.instances[owner]
        real_words = survey.types.is_modern[owner] & present
        return columns(
            np.log(lists.priors + 1e-6) - np.log((1 - np.bincount(owner, lists.priors)).clip(1e-3))[owner],
            np.log(lists.priors + 1e-6),
            np.log((1 - lists.priors).clip(1e-4)),
            habit.sum(axis=1),
            habit.min(axis=1),
            np.log1p(np.where(edits > 0, by_others, 1e4).min(axis=1)).clip(0, 5),
            np.log1p((np.bincount(spelling, mass)[spelling] - mass).clip(0)).clip(0, 5),
            np.log(((respelled * real_words).sum() + 0.1) / ((is_self & real_words).sum() + 10)),
            type_features[lists.rows, 1:],
        )

    def _word_features(self) -> Floats:
        survey, at = self.survey, self.doubtful
        words, count = survey.keyed.words, len(self.best)
        (old, around), (marks, _) = (
            nearby(each, _NEARBY) for each in (survey.surely_old, words.separators[1:] > Separator.BOUNDARY)
        )
        before, after = (at - 1).clip(0), (at + 1).clip(0, count - 1)
        confidence, name_like = self.lists.priors[self.best], survey.capital & survey.mid_sentence
        return columns(
            survey.capital[at],
            name_like[at],
            survey.all_capitals[at],
            words.opens_line[at],
            words.separators[at] > Separator.BOUNDARY,
            words.separators[at + 1] > Separator.BOUNDARY,
            survey.pauses[at] != words.separators[at],
            words.separators[at + 1] == Separator.STOP,
            words.separators[at + 1] == Separator.COLON,
            words.separators[at + 1] == Separator.NUMBER,
            name_like[before],
            name_like[after],
            np.log(survey.foreignness[at] + 1e-4),
            np.log((old[at] + 0.3) / (around[at] + 5)),
            np.log((marks[at] + 0.5) / (around[at] + 5)),
            confidence[before],
            confidence[after],
            np.log1p(self.stream.counts[self.places[at] - 1]),
            np.log1p(self.stream.counts[self.places[at] + 1]),
        )

    def examine(self, part: Indices) -> tuple[Indices, Indices, Floats]:
        """For some of the doubtful words: their numbers of candidates, those candidates' rows, and the evidence."""
        sizes = self._sizes[part]
        cases = spread(self._starts[part], sizes)
        rows = self._rows[cases]
        tables = ((self._of_row, rows), (self._of_word, np.repeat(part, sizes)), (self._fit, cases))
        evidence = np.hstack([table.take(places, axis=0) for table, places in tables])
        # The rough score takes context at face value, so that strong evidence of a rare kind is not lost.
        evidence[:, 0] += _context_score(self._fit[cases].T)
        return sizes, rows, evidence


def _context_score(lead: Floats) -> Floats:
    """From the leads in the two pair counts and the two networks."""
    score: Floats = 0.4 * (lead[0] + lead[1]) + 0.8 * lead[5] + 0.5 * lead[11]
    return score.clip(-20, 20)
