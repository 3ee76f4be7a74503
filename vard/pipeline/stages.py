"""The stages, in order. To add one, write a function here and give it a place in `STAGES`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from vard.engine import notes, proposals, signs
from vard.engine.analysis import Analysis
from vard.engine.capitals import Capitals
from vard.engine.preferences import with_context_rules
from vard.engine.settings import Options
from vard.formats.annotated.structure import structure_of
from vard.numerics.arrays import Mask
from vard.pipeline import marked_words, suitability
from vard.pipeline.rankers import CandidateRanker
from vard.profile.knowledge import Knowledge
from vard.profile.profile import Profile
from vard.text.annotation import Annotation
from vard.text.decisions import Decision, Kind
from vard.text.document import Document

if TYPE_CHECKING:
    from vard.annotation.annotator import Annotator


class Layer(Enum):
    RANKING = auto()  # each word's readings, by the ranker alone
    ANALYSIS = auto()  # the same, as the user's teaching and rules have them
    PROPOSALS = auto()  # the automatic changes
    ANNOTATION = auto()  # sentences, parts of speech and lemmas, on the text as the document's decisions have it


@dataclass
class Work:
    """A document and the layers that have been made for it so far. The document itself is not changed."""

    document: Document
    readings: Analysis  # the ranking, and later the analysis
    proposals: list[Decision] = field(default_factory=list)
    annotation: Annotation | None = None


class Tools(Protocol):
    """What a stage may use of its pipeline."""

    profile: Profile
    knowledge: Knowledge
    options: Options

    @property
    def ranker(self) -> CandidateRanker: ...

    @property
    def capitals(self) -> Capitals | None: ...

    @property
    def annotator(self) -> "Annotator": ...

    def finisher(self) -> Callable[[str], str]: ...

    def readings_alone(self, words: list[str]) -> list[list[tuple[str, float]]]: ...

    def corrections(self, analysis: Analysis, available: Mask) -> list[Decision]: ...


class Stage(NamedTuple):
    run: Callable[[Tools, Work], None]
    needs: Layer | None
    adds: Layer


def rank(tools: Tools, work: Work) -> None:
    work.readings = tools.ranker.rank(work.document.words, tools.options)


def spare_modern_notes(tools: Tools, work: Work) -> None:
    work.readings = notes.without_modern_notes(work.document, work.readings)


def follow_teaching(tools: Tools, work: Work) -> None:
    sources = tools.profile.sources
    is_taught = bool(sources) and work.document.fingerprint in sources
    work.readings = tools.ranker.follow_teaching(work.readings, is_taught=is_taught)


def follow_context_rules(tools: Tools, work: Work) -> None:
    work.readings = with_context_rules(work.readings, tools.profile.settings.engine.context_rules)


def spare_other_languages(tools: Tools, work: Work) -> None:
    if tools.profile.settings.language.leave_other_languages:
        judged = ~work.document.words.touching(work.document.foreign)
        work.readings = suitability.checked(work.readings, tools.profile, tools.ranker.common_words, judged)


def propose_spellings(tools: Tools, work: Work) -> None:
    available = proposals.is_open(work.document, tools.profile.settings.engine)
    work.proposals += proposals.propose(work.document, work.readings, available, tools.options, tools.finisher())


def reconsider_marked_words(tools: Tools, work: Work) -> None:
    knowledge, available = tools.knowledge, proposals.is_open(work.document, tools.profile.settings.engine)
    # The dictionary is slow to read, and most texts have no marked word.
    known = marked_words.Lookups(
        lambda word: knowledge.dictionary.accepts(word),
        lambda word: knowledge.dictionary.frequency(word),
        tools.readings_alone,
    )
    work.proposals = marked_words.reconsidered(
        work.document, work.readings, available, work.proposals, known, tools.options
    )


def supply_capitals(tools: Tools, work: Work) -> None:
    if Kind.SPELLING not in tools.options.leave and (capitals := tools.capitals):
        available = proposals.is_open(work.document, tools.profile.settings.engine)
        threshold = tools.options.threshold
        work.proposals = capitals.propose(work.document, work.readings, available, work.proposals, threshold)


def fill_gaps(tools: Tools, work: Work) -> None:
    if tools.options.fill_gaps and Kind.CORRECTION not in tools.options.leave:
        available = proposals.is_open(work.document, tools.profile.settings.engine)
        work.proposals = sorted(work.proposals + tools.corrections(work.readings, available))


def propose_signs(tools: Tools, work: Work) -> None:
    if (taught := tools.knowledge.taught_signs()) and Kind.ABBREVIATION not in tools.options.leave:
        work.proposals = sorted(
            work.proposals + signs.propose(work.document, work.readings, taught, tools.options.threshold)
        )


def annotate(tools: Tools, work: Work) -> None:
    structure = structure_of(work.document, tools.profile.settings.markup)
    work.annotation = tools.annotator.annotate(
        work.document, structure, work.readings.foreign, work.readings.readings_of
    )


STAGES = (
    Stage(rank, None, Layer.RANKING),
    Stage(spare_modern_notes, Layer.RANKING, Layer.RANKING),
    Stage(follow_teaching, Layer.RANKING, Layer.ANALYSIS),
    Stage(follow_context_rules, Layer.ANALYSIS, Layer.ANALYSIS),
    Stage(spare_other_languages, Layer.ANALYSIS, Layer.ANALYSIS),
    Stage(propose_spellings, Layer.ANALYSIS, Layer.PROPOSALS),
    Stage(reconsider_marked_words, Layer.ANALYSIS, Layer.PROPOSALS),
    Stage(fill_gaps, Layer.ANALYSIS, Layer.PROPOSALS),
    Stage(supply_capitals, Layer.ANALYSIS, Layer.PROPOSALS),
    Stage(propose_signs, Layer.ANALYSIS, Layer.PROPOSALS),
    Stage(annotate, Layer.ANALYSIS, Layer.ANNOTATION),
)


def run(tools: Tools, work: Work, wanted: Layer, given: Layer | None = None) -> Work:
    """Run the stages that add a layer, after those that add what they need, unless that is `given`."""
    layers = {wanted}
    for stage in reversed(STAGES):
        if stage.adds in layers and stage.needs not in (None, given):
            layers.add(stage.needs or wanted)
    for stage in STAGES:
        if stage.adds in layers:
            stage.run(tools, work)
    return work
