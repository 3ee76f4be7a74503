"""A profile and options put to work: the one way from a text to its decisions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from vard import formats
from vard.engine import proposals
from vard.engine.analysis import Analysis, Candidate
from vard.engine.capitals import Capitals
from vard.engine.fscore.ranker import Explanation
from vard.engine.settings import Endings, Options, Ranker
from vard.errors import VardError
from vard.formats.handouts.composing import compose
from vard.formats.handouts.model import Handout
from vard.numerics.arrays import Mask
from vard.pipeline import stages
from vard.pipeline.house_style import HouseStyle
from vard.pipeline.modern_capitals import may_be_name, recased
from vard.pipeline.note_on_text import note_on_text
from vard.pipeline.rankers import ByContext, ByFScore, CandidateRanker
from vard.pipeline.stages import Layer, Work
from vard.profile.knowledge import Knowledge
from vard.profile.profile import Profile
from vard.profile.style import StyleSettings, national_spellings
from vard.profile.tables import Table
from vard.text.annotation import Annotation, Token
from vard.text.decisions import Decision, Kind
from vard.text.document import Document
from vard.text.regions import Region, Role
from vard.text.spelling import fold, illegible_letters

if TYPE_CHECKING:
    from vard.annotation.annotator import Annotator
    from vard.engine.gaps.stock import Stock

MOST_CANDIDATES = 9
Made = TypeVar("Made")


class Pipeline:
    def __init__(self, profile: Profile, options: Options | None = None) -> None:
        self.profile = profile
        self.options = options or Options()
        self.knowledge = Knowledge(profile)
        self._made: dict[object, tuple[object, Any]] = {}  # what is slow to build, each with what it was made from

    def __reduce__(self) -> tuple[type[Self], tuple[Profile, Options]]:
        """Another process builds its own caches."""
        return type(self), (self.profile, self.options)

    def with_options(self, options: Options) -> Self:
        """The same profile and caches under other options."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), options=options)
        return other

    def _kept(self, name: object, made_from: object, make: Callable[[], Made]) -> Made:
        if name not in self._made or self._made[name][0] != made_from:
            self._made[name] = made_from, make()
        made: Made = self._made[name][1]
        return made

    @property
    def markup(self) -> formats.MarkupSettings:
        """The profile's settings for reading files, with this run's encoding and columns."""
        markup = self.profile.settings.markup
        return replace(
            markup, encoding=self.options.encoding or markup.encoding, columns=self.options.columns or markup.columns
        )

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
        if render := formats.Format(output_format).writer.render:
            return render(self.handout(document))
        styled = self.styled(document)
        if formats.Format(output_format).is_annotated and styled.annotation is None:
            styled = replace(styled, annotation=self.annotation(styled, self.analyse(document)))
        return formats.write(styled, output_format, self.profile.settings.markup)

    def handout(self, document: Document) -> Handout:
        """A clean reading text in the house style, ready to be set in any format."""
        options = self.options
        note = note_on_text(document, self) if options.note_on_text else []
        return compose(
            self.styled(document), self.profile.settings.markup, parallel=options.parallel, note_on_text=note
        )

    @property
    def house_style(self) -> HouseStyle:
        """The profile's, as this run's options change it."""
        own, options, base = self.profile.settings.style, self.options, self.profile.base
        settings = StyleSettings(
            own.spelling if options.spelling is None else options.spelling,
            options.capitals or own.capitals,
            options.ampersand or own.ampersand,
            own.preferred,
            own.names | dict(options.names),
        )
        offered = national_spellings(base.path if base else None) if settings.spelling else {"": {}}
        if settings.spelling not in offered:
            choice = f"choose {' or '.join(offered)}" if offered else "this profile has only the one that it was taught"
            raise VardError(f"there is no spelling called {settings.spelling}; {choice}")
        language = self.profile.settings.language
        return HouseStyle(settings, offered[settings.spelling], language, self._recased, self.may_be_name)

    def _recased(self, document: Document) -> Iterator[Token]:
        annotation = self.annotation(document, self.analyse(document))
        return recased(document, annotation, self.annotator.tagger.lexicon, self.profile.settings.language)

    def may_be_name(self, form: str) -> bool:
        """As far as the profile's tagger knows, if it has one."""
        from vard.profile.taggers import has_tagger

        return has_tagger(self.profile) and may_be_name(self.annotator.tagger.lexicon, form)

    def styled(self, document: Document) -> Document:
        """As it is to be shown or written: a copy in the house style, if there is one."""
        return style.applied(document) if (style := self.house_style) else document

    @property
    def ranker(self) -> CandidateRanker:
        """A blank profile that has learned too little for a model uses the F-score, whatever the options say."""
        settings = self.profile.settings.engine
        if self.options.ranker is Ranker.CONTEXT and (model := self.profile.model):
            return self._kept(Ranker.CONTEXT, (model, settings), lambda: ByContext(self.knowledge, model, settings))
        return self._kept(Ranker.FSCORE, settings, lambda: ByFScore(self.knowledge, settings))

    @property
    def capitals(self) -> Capitals | None:
        """None where the original's case is copied."""
        rows = self.profile.table(Table.CAPITALS)
        if not rows or self.profile.settings.language.capitals == "copied":
            return None
        return self._kept(Capitals, self.profile.revision, lambda: Capitals(rows))

    def rank(self, document: Document) -> Analysis:
        """The slow part of an analysis, which takes no account of decisions. Pass the result to `analyse`."""
        return stages.run(self, Work(document, Analysis.empty(document.words)), Layer.RANKING).readings

    def analyse(self, document: Document, ranked: Analysis | None = None) -> Analysis:
        """Each word's readings, in line with what the user has taught up to this moment."""
        return stages.run(self, Work(document, ranked or self.rank(document)), Layer.ANALYSIS, Layer.RANKING).readings

    def propose(self, document: Document, analysis: Analysis) -> list[Decision]:
        """The automatic changes that reach the threshold, on words that are undecided and unreviewed."""
        return stages.run(self, Work(document, analysis), Layer.PROPOSALS, Layer.ANALYSIS).proposals

    @property
    def gap_stock(self) -> "Stock":
        """The spellings from which illegible letters are supplied."""
        from vard.engine.gaps.stock import Stock

        profile, model = self.profile, self.profile.model
        if model:
            return self._kept(
                Stock, model, lambda: Stock(model.vocabulary, model.components.pairs, model.components.phrases)
            )
        lists = profile.table(Table.WORDS), profile.table(Table.VARIANTS)
        return self._kept(Stock, profile.revision, lambda: Stock.without_model(*lists, profile.settings.language))

    def corrections(self, analysis: Analysis, available: Mask) -> list[Decision]:
        """The words with illegible letters that can be completed surely enough."""
        from vard.engine.gaps.filling import corrections

        threshold, finish = self.options.threshold, self.finisher()
        return corrections(self.gap_stock, analysis, available, self.readings_alone, threshold, finish)

    def _alone(self, words: list[str]) -> Analysis:
        """An analysis in which each word is a paragraph."""
        starts = accumulate((len(word) + 2 for word in words), initial=0)
        regions = [Region(start, start + len(word), Role.WORD) for start, word in zip(starts, words, strict=False)]
        return self.analyse(Document.from_text("\n\n".join(words), self.profile.settings.words, regions))

    def readings_alone(self, words: list[str]) -> list[list[tuple[str, float]]]:
        """Each word's modern forms and their probabilities, without context."""
        return list(map(self._alone(words).readings_of, range(len(words))))

    def apply(self, document: Document) -> Analysis:
        """Add the automatic changes to the document, and a notice if it does not suit the profile."""
        analysis = self.analyse(document)
        if analysis.misfit and analysis.misfit not in document.notices:
            document.notices.append(analysis.misfit)
        document.decisions.update((decision.start, decision) for decision in self.propose(document, analysis))
        return analysis

    @property
    def annotator(self) -> "Annotator":
        """Raises a VardError if the profile has no tagger."""
        from vard.profile.taggers import annotator_of

        made_from = [self.profile.sources[name] for name in self.profile.tagged_sources], self.profile.tagged_revision
        return self._kept("annotator", made_from, lambda: annotator_of(self.profile))

    def annotation(self, document: Document, analysis: Analysis) -> Annotation:
        """The sentences, parts of speech and lemmas of the text as its decisions now have it."""
        return stages.run(self, Work(document, analysis), Layer.ANNOTATION, Layer.ANALYSIS).annotation or Annotation(
            [], []
        )

    def annotate(self, document: Document) -> Analysis:
        """Add the automatic changes to the document, and then its annotation."""
        analysis = self.apply(document)
        document.annotation = self.annotation(document, analysis)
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
        else:
            readings = self.ranker.readings(analysis, index, self.options, limit)
        finish, real_word = self.finisher(), bool(analysis.is_modern[analysis.key_of[index]])
        found, language = dict[str, Candidate](), self.profile.settings.language
        for modern, probability in readings:
            found.setdefault(
                finish(modern), proposals.candidate(form, finish(modern), probability, real_word, language)
            )
        return [self._with_capitals(analysis, index, one) for one in list(found.values())[:limit]]

    def _with_capitals(self, analysis: Analysis, index: int, candidate: Candidate) -> Candidate:
        if not (capitals := self.capitals):
            return candidate
        before = analysis.readings_of(index - 1)[0][0] if index else ""
        modern, _ = capitals.cased(analysis.words, index, candidate.modern, before)
        if modern == candidate.modern:
            return candidate
        return candidate._replace(modern=modern, kind=candidate.kind or Kind.SPELLING)

    def suggest(self, word: str, limit: int = MOST_CANDIDATES) -> list[Candidate]:
        """The readings of a word on its own, best first."""
        word = word.strip()
        if not fold(word):
            return []
        return self.candidates(self._alone([word]), 0, limit)

    def explain(self, word: str, modern: str) -> Explanation:
        """Each of the thesis's methods' scores for a candidate, whichever ranker offered it."""
        return self.knowledge.fscore_ranker.explain(fold(word), fold(modern), self.options.beta)
