"""A profile and options put to work: the one way from a text to its decisions."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from vard import formats
from vard.engine import proposals
from vard.engine.analysis import Analysis, Candidate
from vard.engine.fscore import analyse as fscore
from vard.engine.fscore.ranker import Explanation
from vard.engine.keys import KeyMaker
from vard.engine.preferences import Evidence, Preferences, with_context_rules, with_preferences
from vard.engine.settings import Endings, EngineSettings, Options, Ranker
from vard.profile.knowledge import Knowledge
from vard.profile.profile import Profile
from vard.profile.tables import Table
from vard.text.decisions import Decision, Kind
from vard.text.document import Document
from vard.text.regions import Region, Role
from vard.text.spelling import fold, illegible_letters

if TYPE_CHECKING:
    from vard.engine.context.ranker import ContextRanker
    from vard.engine.gaps.stock import Stock

MOST_CANDIDATES = 9
_NO_EVIDENCE = Evidence(uses=lambda _: {}, frequency=lambda _: 0, includes_teaching=False)


class _Workings:
    """What is slow to build and depends only on the settings and the model."""

    def __init__(self) -> None:
        self.key_makers: dict[tuple[Ranker, EngineSettings], KeyMaker] = {}
        self.context_ranker: ContextRanker | None = None
        self.gap_stock: tuple[object, Stock] | None = None  # with the model or the revision that it was made from


class Pipeline:
    def __init__(self, profile: Profile, options: Options | None = None) -> None:
        self.profile = profile
        self.options = options or Options()
        self.knowledge = Knowledge(profile)
        self._workings = _Workings()

    def with_options(self, options: Options) -> Self:
        """The same profile and caches under other options."""
        other = copy(self)
        other.options = options
        return other

    @property
    def markup(self) -> formats.MarkupSettings:
        """The profile's settings for reading files, with this run's encoding."""
        markup = self.profile.settings.markup
        return replace(markup, encoding=self.options.encoding or markup.encoding)

    def read(self, path: Path, *, as_tagged_text: bool = False) -> Document:
        as_tagged_text |= self.options.tagged_text
        return formats.read(path, self.profile.settings.words, self.markup, as_tagged_text=as_tagged_text)

    def read_bytes(self, data: bytes, name: str) -> Document:
        words = self.profile.settings.words
        return formats.read_bytes(data, name, words, self.markup, as_tagged_text=self.options.tagged_text)

    def read_output(self, data: bytes, name: str, as_tagged_text: bool = False) -> Document:
        """What vard wrote from the source of this name, whatever encoding that source was in."""
        settings = self.profile.settings
        markup = replace(settings.markup, encoding="")
        return formats.read_bytes(data, name, settings.words, markup, as_tagged_text=as_tagged_text)

    def document(self, text: str) -> Document:
        """Plain text as a Document."""
        return Document.from_text(text, self.profile.settings.words)

    def write(self, document: Document, output_format: formats.Format = formats.Format.VARD) -> bytes:
        return formats.write(document, output_format, self.profile.settings.markup)

    @property
    def context_ranker(self) -> "ContextRanker | None":
        """None under the fscore ranker, and for a blank profile that has not been trained."""
        if self.options.ranker is not Ranker.CONTEXT or (model := self.profile.model) is None:
            return None
        from vard.engine.context.ranker import ContextRanker

        ranker, confusion_sets = self._workings.context_ranker, self.profile.settings.engine.confusion_sets
        if ranker is None or ranker.model is not model or ranker.confusion_sets != confusion_sets:
            ranker = self._workings.context_ranker = ContextRanker(model, confusion_sets)
        return ranker

    def rank(self, document: Document) -> Analysis:
        """The slow part of an analysis, which takes no account of decisions. Pass the result to `refine`."""
        ranker, settings = self.context_ranker, self.profile.settings.engine
        purpose = (Ranker.CONTEXT if ranker else Ranker.FSCORE, settings)
        if purpose not in self._workings.key_makers:
            is_modern = ranker.model.vocabulary.accepts if ranker else self.knowledge.dictionary.accepts
            self._workings.key_makers[purpose] = KeyMaker(settings, is_modern)
        keyed = self._workings.key_makers[purpose](document.words)
        return (
            ranker.analyse(keyed) if ranker else fscore.analyse(self.knowledge.fscore_ranker, keyed, self.options.beta)
        )

    def refine(self, ranked: Analysis) -> Analysis:
        """Quickly bring the result of `rank` into line with what the user has taught, up to this moment."""
        knowledge, table = self.knowledge, self.profile.table
        if ranker := self.context_ranker:
            evidence = ranker.model.evidence(self.profile.base is None)
            preferences = Preferences(
                knowledge.taught, knowledge.removed, knowledge.stock, table(Table.WORDS), table(Table.REMOVED_WORDS)
            )
        else:  # the F-score ranker has already taken up what was taught of single words
            evidence, preferences = _NO_EVIDENCE, Preferences(knowledge.taught_phrases(), {}, {}, (), ())
        ranked = with_preferences(ranked, preferences, evidence)
        return with_context_rules(ranked, self.profile.settings.engine.context_rules)

    def analyse(self, document: Document) -> Analysis:
        return self.refine(self.rank(document))

    def propose(self, document: Document, analysis: Analysis) -> list[Decision]:
        """The automatic changes that reach the threshold, on words that are undecided and unreviewed."""
        available = proposals.is_open(document, self.profile.settings.engine)
        decisions = proposals.propose(document, analysis, available, self.options, self.finisher())
        if self.options.fill_gaps and Kind.CORRECTION not in self.options.leave:
            from vard.engine.gaps.filling import corrections

            threshold, finish = self.options.threshold, self.finisher()
            decisions += corrections(self.gap_stock, analysis, available, self.readings_alone, threshold, finish)
            decisions.sort()
        return decisions

    @property
    def gap_stock(self) -> "Stock":
        """The spellings from which illegible letters are supplied."""
        from vard.engine.gaps.stock import Stock

        model, table = self.profile.model, self.profile.table
        source = model or self.profile.revision
        if self._workings.gap_stock is None or self._workings.gap_stock[0] != source:
            if model:
                stock = Stock(model.vocabulary, model.components.pairs, model.components.phrases)
            else:
                stock = Stock.without_model(table(Table.WORDS), table(Table.VARIANTS))
            self._workings.gap_stock = source, stock
        return self._workings.gap_stock[1]

    def _alone(self, words: list[str]) -> Analysis:
        """An analysis in which each word is a paragraph."""
        starts = accumulate((len(word) + 2 for word in words), initial=0)
        regions = [Region(start, start + len(word), Role.WORD) for start, word in zip(starts, words, strict=False)]
        return self.analyse(Document.from_text("\n\n".join(words), self.profile.settings.words, regions))

    def readings_alone(self, words: list[str]) -> list[list[tuple[str, float]]]:
        """Each word's modern forms and their probabilities, without context."""
        return list(map(self._alone(words).readings_of, range(len(words))))

    def apply(self, document: Document) -> Analysis:
        """Add the automatic changes to the document."""
        analysis = self.analyse(document)
        document.decisions.update((decision.start, decision) for decision in self.propose(document, analysis))
        return analysis

    def finisher(self) -> Callable[[str], str]:
        """What has the last word on each modern form: the choice of verb endings."""
        if self.options.endings is Endings.KEEP:
            return str
        endings = self.profile.settings.language.endings
        return cache(lambda modern: endings.modern(modern, self.knowledge.dictionary.frequency))

    def candidates(self, analysis: Analysis, index: int, limit: int = MOST_CANDIDATES) -> list[Candidate]:
        """The readings of one word where it stands, best first, written in its letter case."""
        key, form = analysis.key(index), analysis.words.form(index)
        if illegible_letters(key):
            from vard.engine.gaps.filling import completions

            readings = completions(self.gap_stock, analysis, np.array([index]), self.readings_alone)[0][: limit - 1]
            readings.append((key, max(0, 1 - sum(probability for _, probability in readings))))
            readings.sort(key=lambda reading: -reading[1])
        elif ranker := self.context_ranker:
            readings = analysis.readings_of(index) + [(modern, 0.0) for modern in ranker.spellings_of(key)]
        else:
            readings = self.knowledge.fscore_ranker.rank(key, self.options.beta, limit)
            if analysis.is_modern[analysis.key_of[index]]:
                readings = analysis.readings_of(index) + readings
        finish, real_word = self.finisher(), bool(analysis.is_modern[analysis.key_of[index]])
        found, language = dict[str, Candidate](), self.profile.settings.language
        for modern, probability in readings:
            found.setdefault(
                finish(modern), proposals.candidate(form, finish(modern), probability, real_word, language)
            )
        return list(found.values())[:limit]

    def suggest(self, word: str, limit: int = MOST_CANDIDATES) -> list[Candidate]:
        """The readings of a word on its own, best first."""
        word = word.strip()
        if not fold(word):
            return []
        return self.candidates(self._alone([word]), 0, limit)

    def explain(self, word: str, modern: str) -> Explanation:
        """Each of the thesis's methods' scores for a candidate, whichever ranker offered it."""
        return self.knowledge.fscore_ranker.explain(fold(word), fold(modern), self.options.beta)
