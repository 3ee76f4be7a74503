"""The two rankers behind one protocol, each joined to what the profile has been taught."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from vard.engine.analysis import Analysis
from vard.engine.fscore import analyse as fscore
from vard.engine.keys import KeyMaker
from vard.engine.preferences import Fitted, Preferences, with_preferences
from vard.engine.settings import EngineSettings, Options
from vard.engine.suitability import commonest
from vard.pipeline.clitics import rank_by_parts
from vard.profile.knowledge import Knowledge
from vard.profile.tables import Table
from vard.text.words import Words

if TYPE_CHECKING:
    from vard.engine.context.model import ContextModel

Readings = list[tuple[str, float]]


class CandidateRanker(Protocol):
    learns_by_ranking: bool  # whether `rank` must be run again to take up new teaching of single words

    @property
    def common_words(self) -> frozenset[str]:
        """The language's commonest, by which a text is known to be in it."""

    def rank(self, words: Words, options: Options) -> Analysis:
        """The slow part, which takes no account of decisions."""

    def follow_teaching(self, ranked: Analysis, *, is_taught: bool) -> Analysis:
        """The quick part. `is_taught` says that the profile has a lesson from this very text."""

    def readings(self, analysis: Analysis, index: int, options: Options, limit: int) -> Readings:
        """For a person to choose among: those of the analysis, and the less likely ones too."""


class ByContext:
    learns_by_ranking = False

    def __init__(self, knowledge: Knowledge, model: "ContextModel", settings: EngineSettings) -> None:
        from vard.engine.context.ranker import ContextRanker  # it imports the compiler, which is slow

        self._knowledge, self._model = knowledge, model
        self._ranker = ContextRanker(model, settings.confusion_sets)
        self._keyed = KeyMaker(settings, model.vocabulary.accepts)

    @cached_property
    def common_words(self) -> frozenset[str]:
        vocabulary = self._model.vocabulary
        return commonest(
            (vocabulary.words[at], vocabulary.counts[at]) for at in vocabulary.counts.argsort()[-1000:].tolist()
        )

    def rank(self, words: Words, options: Options) -> Analysis:
        return rank_by_parts(words, self._model.vocabulary.language.clitics, self._keyed, self._ranker.analyse)

    def follow_teaching(self, ranked: Analysis, *, is_taught: bool) -> Analysis:
        knowledge, profile = self._knowledge, self._knowledge.profile
        taught, words = knowledge.credit.for_text(ranked, is_taught=is_taught)
        preferences = Preferences(taught, knowledge.removed, knowledge.stock, words, profile.table(Table.REMOVED_WORDS))
        fitted = Fitted(self._model.components.pairs.uses, self._model.vocabulary.frequency, profile.base is None)
        return with_preferences(ranked, preferences, fitted)

    def readings(self, analysis: Analysis, index: int, options: Options, limit: int) -> Readings:
        return analysis.readings_of(index) + [(modern, 0) for modern in self._ranker.spellings_of(analysis.key(index))]


class ByFScore:
    learns_by_ranking = True

    def __init__(self, knowledge: Knowledge, settings: EngineSettings) -> None:
        self._knowledge, self._keyed = knowledge, KeyMaker(settings, knowledge.dictionary.accepts)

    @cached_property
    def common_words(self) -> frozenset[str]:
        profile = self._knowledge.profile
        return commonest((word, count) for (word,), count in (profile.base or profile).table(Table.WORDS).items())

    def rank(self, words: Words, options: Options) -> Analysis:
        knowledge = self._knowledge
        analyse = partial(fscore.analyse, knowledge.fscore_ranker, beta=options.beta)
        return rank_by_parts(words, knowledge.profile.settings.language.clitics, self._keyed, analyse, knowledge.taught)

    def follow_teaching(self, ranked: Analysis, *, is_taught: bool) -> Analysis:
        preferences = Preferences(self._knowledge.taught_phrases(), {}, {}, (), ())
        return with_preferences(ranked, preferences, Fitted(lambda _: {}, lambda _: 0, includes_teaching=False))

    def readings(self, analysis: Analysis, index: int, options: Options, limit: int) -> Readings:
        as_it_stands = analysis.readings_of(index) if analysis.is_modern[analysis.key_of[index]] else []
        return as_it_stands + self._knowledge.fscore_ranker.rank(analysis.key(index), options.beta, limit)
