"""The context ranker over a whole document."""

from threading import Lock

import numpy as np
from threadpoolctl import ThreadpoolController

from vard.engine import tuning
from vard.engine.analysis import Analysis, Join
from vard.engine.context.candidates import CandidateFinder
from vard.engine.context.joins import JoinFinder
from vard.engine.context.marks import marks_of_spelling
from vard.engine.context.model import ContextModel
from vard.engine.context.period import chance_of_old
from vard.engine.context.reading import WORDS_AT_ONCE, CloseReading
from vard.engine.context.survey import Survey
from vard.engine.context.traits import surnames, traits
from vard.engine.keys import Keyed, KeyMaker
from vard.engine.settings import EngineSettings
from vard.numerics.arrays import Floats, Mask, starts_of
from vard.text.document import Document


class ContextRanker:
    def __init__(self, model: ContextModel, confusion_sets: tuple[tuple[str, ...], ...] = ()) -> None:
        self.model, self.confusion_sets = model, confusion_sets
        self._find_candidates = CandidateFinder(model.components, confusion_sets)
        self._find_joins = JoinFinder(model.components)
        self._threads = ThreadpoolController()
        self._cache_lock = Lock()

    def check_features(self) -> None:
        """Raise a ModelError unless each network was fitted on the features that this code computes."""
        words = Document.from_text("a b").words
        keyed = KeyMaker(EngineSettings(), self.model.vocabulary.accepts)(words)
        survey = Survey(keyed, self.model.components, *self._find_candidates(keyed.keys))
        priors = self.model.type_network.probabilities(features := survey.features(), survey.types.sizes)
        reading = CloseReading(self.model.components, survey, features, priors)
        sizes, _, in_context = reading.examine(np.zeros(0, np.int64))
        self.model.word_network.probabilities(in_context, sizes)
        self._joins(reading, np.ones(len(words), np.float32))

    def spellings_of(self, key: str) -> list[str]:
        """Every candidate that was considered for a word, likeliest first."""
        with self._cache_lock:
            _, candidates, features = self._find_candidates([key])
        spellings: list[str] = candidates.spellings[np.argsort(-features["rough score"], kind="stable")].tolist()
        return spellings

    def analyse(self, keyed: Keyed) -> Analysis:
        if not keyed.keys:
            return Analysis.empty(keyed.words)
        with self._cache_lock:
            survey = Survey(keyed, self.model.components, *self._find_candidates(keyed.keys))
        # The sums must not depend on how many threads share them.
        with self._threads.limit(limits=1):
            return self._analyse(survey)

    def _analyse(self, survey: Survey) -> Analysis:
        keyed, features, sizes = survey.keyed, survey.features(), survey.types.sizes
        priors = self.model.type_network.probabilities(features, sizes)
        old = chance_of_old(survey, priors, self.model.components.pairs, self.model.vocabulary.language)
        old[marks_of_spelling(survey, priors)[keyed.key_of]] = 0
        old[surnames(survey, priors, features["grade as a name"], self.model.vocabulary.language)] = 0
        reading = CloseReading(self.model.components, survey, features, priors, old < 1)
        lists, doubtful = reading.lists, reading.doubtful

        # The types' shortlists come first, and then each doubtful word's own rows.
        firsts, counts = reading.best.copy(), lists.sizes[keyed.key_of]
        firsts[doubtful] = len(lists.rows) + starts_of(counts[doubtful])[:-1]
        readings, probabilities = [np.arange(len(lists.rows))], [lists.priors]
        for start in range(0, len(doubtful), WORDS_AT_ONCE):
            part = np.arange(start, min(start + WORDS_AT_ONCE, len(doubtful)))
            sizes, rows, in_context = reading.examine(part)
            if_old = np.repeat(old[doubtful[part]], sizes)
            chances = (
                if_old * self.model.word_network.probabilities(in_context, sizes) + (1 - if_old) * lists.is_self[rows]
            )
            order = np.argsort(np.repeat(2.0 * part, sizes) - chances, kind="stable")
            readings.append(rows[order])
            probabilities.append(chances[order])

        rows = np.concatenate(readings)
        best = lists.rows[rows[firsts]]
        chances, row_priors = np.concatenate(probabilities), lists.priors[rows]
        if self.model.components.varieties:
            chances, row_priors = (_tempered(each, ~lists.is_self[rows]) for each in (chances, row_priors))
        return Analysis(
            words=keyed.words,
            keys=keyed.keys,
            key_of=keyed.key_of,
            is_modern=survey.types.is_modern & ~keyed.forced,
            firsts=firsts,
            counts=counts,
            spellings=lists.spellings,
            readings=rows,
            probabilities=chances,
            priors=row_priors,
            foreign=survey.foreign,
            exempt=survey.exempt,
            joins=self._joins(reading, old) if len(keyed.words) > 1 else [],
            traits=traits(survey, best) if self.model.components.categories else None,
        )

    def _joins(self, reading: CloseReading, old: Floats) -> list[Join]:
        """Likeliest first, which is the order in which overlapping ones are settled."""
        runs = self._find_joins(reading)
        chances = self.model.join_network.probabilities(runs.features, np.ones(len(runs.moderns), np.int64))
        chances *= np.maximum(old[runs.firsts], old[runs.lasts])
        likely = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances > tuning.LEAST_JOIN)].tolist()
        return [
            Join(int(runs.firsts[row]), int(runs.lasts[row]), runs.moderns[row], float(chances[row])) for row in likely
        ]


def _tempered(chances: Floats, is_change: Mask) -> Floats:
    """Networks that learn from simulated writers, whose labels are never wrong, are too sure of real ones."""
    likely = is_change & (chances > 0.5)
    against = ((1 - chances[likely]).clip(0) / chances[likely]) ** (1 / tuning.TEMPERATURE)
    chances[likely] = 1 / (1 + against)
    return chances
