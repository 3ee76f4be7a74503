"""The context ranker over a whole document."""

from threading import RLock

import numpy as np
from threadpoolctl import ThreadpoolController

from vard.engine.analysis import Analysis, Join
from vard.engine.context.arrays import starts_of
from vard.engine.context.candidates import CandidateFinder
from vard.engine.context.joins import JoinFinder
from vard.engine.context.model import ContextModel
from vard.engine.context.reading import WORDS_AT_ONCE, CloseReading
from vard.engine.context.survey import Survey
from vard.engine.keys import Keyed

_LEAST_JOIN = 0.02


class ContextRanker:
    def __init__(self, model: ContextModel, confusion_sets: tuple[tuple[str, ...], ...] = ()) -> None:
        self.model, self.confusion_sets = model, confusion_sets
        self._find_candidates = CandidateFinder(model.components, confusion_sets)
        self._find_joins = JoinFinder(model.components)
        self._threads = ThreadpoolController()
        self._cache_lock = RLock()

    def spellings_of(self, key: str) -> list[str]:
        """Every candidate that was considered for a word, likeliest first."""
        candidates = CandidateFinder(self.model.components, self.confusion_sets)([key])[1]
        spellings: list[str] = candidates.spellings[np.argsort(-candidates.features[:, 0], kind="stable")].tolist()
        return spellings

    def analyse(self, keyed: Keyed) -> Analysis:
        if not keyed.keys:
            return Analysis.empty(keyed.words)
        # The sums must not depend on how many threads share them, and batch workers have a core each.
        with self._threads.limit(limits=1):
            return self._analyse(keyed)

    def _analyse(self, keyed: Keyed) -> Analysis:
        model = self.model
        with self._cache_lock:
            survey = Survey(keyed, *self._find_candidates(keyed.keys))
        features = survey.features()
        priors = model.type_network.probabilities(features, survey.types.sizes)
        reading = CloseReading(model.components, survey, features, priors)
        lists = reading.lists

        firsts, counts = reading.best.copy(), lists.sizes[keyed.key_of]
        firsts[reading.doubtful] = len(lists.rows) + starts_of(counts[reading.doubtful])[:-1]
        readings, probabilities = [np.arange(len(lists.rows))], [lists.priors]
        for start in range(0, len(reading.doubtful), WORDS_AT_ONCE):
            sizes, rows, evidence = reading.examine(np.arange(start, min(start + WORDS_AT_ONCE, len(reading.doubtful))))
            chances = model.word_network.probabilities(evidence, sizes)
            order = np.argsort(np.repeat(2.0 * np.arange(len(sizes)), sizes) - chances, kind="stable")
            readings.append(rows[order])
            probabilities.append(chances[order])

        runs = self._find_joins(reading)
        chances = model.join_network.probabilities(runs.features, np.ones(len(runs.moderns), np.int64))
        likely = [row for row in np.argsort(-chances, kind="stable").tolist() if chances[row] > _LEAST_JOIN]
        rows = np.concatenate(readings)
        return Analysis(
            words=keyed.words,
            keys=keyed.keys,
            key_of=keyed.key_of,
            is_modern=survey.types.is_modern,
            firsts=firsts,
            counts=counts,
            spellings=lists.spellings,
            readings=rows,
            probabilities=np.concatenate(probabilities),
            priors=lists.priors[rows],
            foreign=survey.foreign,
            exempt=survey.exempt,
            joins=[
                Join(int(runs.firsts[row]), int(runs.lasts[row]), runs.moderns[row], float(chances[row]))
                for row in likely
            ],
        )
