"""A second look at a document, word by word, at those whose type is in doubt."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vard.engine import tuning
from vard.engine.context import hands
from vard.engine.context.model import Components
from vard.engine.context.phrases import PAIRS, Terms, interleave, sign_terms
from vard.engine.context.survey import Survey
from vard.numerics.arrays import Floats, Indices, Mask, nearby, per_run, spread, starts_of
from vard.numerics.embeddings import Instances, score
from vard.numerics.features import Features
from vard.numerics.hashing import hashes
from vard.text.words import Separator

WORDS_AT_ONCE = 4000  # keeps the tables of evidence small enough for the processor's cache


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
        rows = order[required | ((priors[order] > tuning.PLAUSIBLE) & (rank < tuning.MOST_SHORTLISTED))]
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
        type_features: Features,
        priors: Floats,
        maybe_modern: Mask | bool = False,
    ) -> None:
        self.components, self.survey = components, survey
        self.lists = lists = Shortlists.of(survey, priors)
        key_of = survey.keyed.key_of
        self.best = lists.firsts[key_of]  # for each word, its type's favourite row
        contested = np.bincount(survey.owner, survey.candidates.attested) > 1
        in_doubt = (contested | (lists.priors[lists.firsts] < tuning.SETTLED))[key_of] | (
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

    def _fit_to_neighbours(self, first: Terms, last: Terms) -> Features:
        """A row for each candidate of each doubtful word."""
        places, rows, sizes = self.places[self.doubtful], self._rows, self._sizes
        total = self.components.vocabulary.total
        fit = self.components.phrases.evidence(
            self.stream, total, places - 1, places + 1, sizes, first.take(rows), last.take(rows)
        )
        fit["hand classifier"] = self._fit_to_hand()
        # Only differences between a word's candidates matter, so most evidence is measured from the favourite's.
        favourites = np.repeat(self._starts[:-1], sizes)
        leads = {f"lead in {name}": values - values[favourites] for name, values in fit.items()}

        # How the type's other instances lean: a text that writes ye for the does so throughout.
        votes = np.exp(_context_score(leads)) * np.sqrt(self.lists.priors[rows] + 1e-4)
        votes /= per_run(np.add, votes, sizes)
        others = np.bincount(rows)[rows] - 1
        leaning = np.log(
            (np.bincount(rows, votes)[rows] - votes + self.lists.priors[rows] + 1e-3).clip(1e-3) / (others + 1)
        )
        as_they_stand = (*PAIRS, *(f"count of {pair}" for pair in PAIRS))
        return Features.of(leads, {name: fit[name] for name in as_they_stand}, {"leaning of other instances": leaning})

    def _fit_to_hand(self) -> Floats:
        survey, lists, at = self.survey, self.lists, self.doubtful
        if self.components.hands is None:
            return np.zeros(len(self._rows), np.float32)
        keys = hashes(survey.keyed.keys)
        options = hands.options(keys[survey.owner[lists.rows]], lists.spellings)
        options[:, 0] *= survey.candidates.seen[lists.rows]
        instances = Instances(hands.features(keys, survey.keyed.key_of, at), self.best[at], self._sizes, options)
        return score(self.components.hands, instances)

    def _row_features(self, type_features: Features) -> Features:
        """The first look's verdict and evidence, and how well each candidate's edits match the document's habits."""
        lists, survey, rates = self.lists, self.survey, self.components.speller.edit_rates
        owner, edits = survey.owner[lists.rows], survey.candidates.edits[lists.rows]
        is_self, present = lists.is_self, survey.instances[owner] > 0
        respelled = lists.priors * ~is_self * present
        used = np.bincount(edits.ravel(), np.repeat(respelled, edits.shape[1]), len(rates))
        by_others = (used[edits] - respelled[:, None]).clip(0)
        expected = (respelled.sum() + tuning.HABIT_PRIOR) * rates[edits]
        habit = np.log((by_others + tuning.HABIT_PRIOR * rates[edits]) / expected) * (edits > 0)
        _, spelling = np.unique(survey.candidates.names[lists.rows], return_inverse=True)
        mass = lists.priors * survey.instances[owner]
        real_words = survey.types.is_modern[owner] & present
        unknown = survey.types.unknown[owner] & present
        prior, none = np.log(lists.priors + 1e-6), np.log((1 - np.bincount(owner, lists.priors)).clip(1e-3))
        real_word_rate = ((respelled * real_words).sum() + 0.1) / ((is_self & real_words).sum() + 10)
        return Features.of(
            {
                "rough score": prior - none[owner],
                "prior": prior,
                "prior against": np.log((1 - lists.priors).clip(1e-4)),
                "fit to the text's habits": habit.sum(axis=1),
                "least habitual edit": habit.min(axis=1),
                "other uses of the rarest edit": np.log1p(np.where(edits > 0, by_others, 1e4).min(axis=1)).clip(0, 5),
                "instances in other spellings": np.log1p((np.bincount(spelling, mass)[spelling] - mass).clip(0)).clip(
                    0, 5
                ),
                "text's rate of respelt real words": np.log(real_word_rate),
                **survey.if_listed(
                    {
                        "text's rate of respelt unknown words": np.log(
                            ((respelled * unknown).sum() + 0.5) / ((is_self & unknown).sum() + 2)
                        )
                    }
                ),
            },
            type_features.without_rough_score().take(lists.rows),
        )

    def _word_features(self) -> Features:
        survey, at = self.survey, self.doubtful
        words, count = survey.keyed.words, len(self.best)
        (old, around), (marks, _) = (
            nearby(each, tuning.PASSAGE) for each in (survey.surely_old, words.separators[1:] > Separator.BOUNDARY)
        )
        before, after = (at - 1).clip(0), (at + 1).clip(0, count - 1)
        confidence, name_like = self.lists.priors[self.best], survey.capital & survey.mid_sentence
        preceding, following = survey.separators[at], words.separators[at + 1]
        return Features.of(
            {
                "has a capital": survey.capital[at],
                "is capitalised in mid-sentence": name_like[at],
                "is in capitals": survey.all_capitals[at],
                "opens a line": words.opens_line[at],
                "follows punctuation": preceding > Separator.BOUNDARY,
                "precedes punctuation": following > Separator.BOUNDARY,
                "follows an unstopped verse": survey.pauses[at] != preceding,
                "precedes a stop": following == Separator.STOP,
                "precedes a colon": following == Separator.COLON,
                "precedes a number": following == Separator.NUMBER,
                "follows a name": name_like[before],
                **survey.if_listed({"follows a forename": survey.introduced[at]}),
                "precedes a name": name_like[after],
                "chance of a foreign stretch": np.log(survey.foreignness[at] + 1e-4),
                "passage's rate of old spellings": np.log((old[at] + 0.3) / (around[at] + 5)),
                "passage's rate of punctuation": np.log((marks[at] + 0.5) / (around[at] + 5)),
                "confidence in the word before": confidence[before],
                "confidence in the word after": confidence[after],
                "frequency of the word before": np.log1p(self.stream.counts[self.places[at] - 1]),
                "frequency of the word after": np.log1p(self.stream.counts[self.places[at] + 1]),
            }
        )

    def examine(self, part: Indices) -> tuple[Indices, Indices, Features]:
        """For some of the doubtful words: their numbers of candidates, those candidates' rows, and the features."""
        sizes = self._sizes[part]
        cases = spread(self._starts[part], sizes)
        rows, fit = self._rows[cases], self._fit.take(cases)
        features = Features.of(self._of_row.take(rows), self._of_word.take(np.repeat(part, sizes)), fit)
        # The rough score takes context at face value, so that strong evidence of a rare kind is not lost.
        features["rough score"][:] += _context_score(fit)
        return sizes, rows, features


def _context_score(leads: Features | dict[str, Floats]) -> Floats:
    total = sum(weight * leads[name] for name, weight in tuning.CONTEXT_WEIGHTS.items())
    return np.asarray(total, np.float32).clip(-20, 20)
