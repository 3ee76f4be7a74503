"""What normalising did to a text or a corpus, and what it left."""

from collections import defaultdict
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from vard.corpus.sources import CorpusFile
from vard.corpus.study.texts import Corpus, Line, read
from vard.engine.analysis import Analysis
from vard.errors import VardError
from vard.pipeline.pipeline import Pipeline
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.spelling import fold

DOUBTFUL = 80  # an automatic change with less confidence is listed as likely to be wrong
_LINES_A_ROW, _LINES_A_FILE = 3, 20

Pair = tuple[str, str]
_Instance = tuple[float, int, int]  # confidence, start and end


@dataclass
class Entry:
    """All the instances of one change, or of one variant that was left, whose `modern` is empty."""

    original: str
    modern: str
    count: int = 0
    files: int = 0
    doubt: float = 0  # the number of instances that can be expected to be wrong
    examples: list[tuple[float, Line]] = field(default_factory=list)  # the least sure, with their confidence

    @property
    def confidence(self) -> float:
        """The mean. A person's decision counts as 100."""
        return 100 * (1 - self.doubt / self.count)

    @property
    def lines(self) -> list[Line]:
        return [line for _, line in self.examples]


class FileRates(NamedTuple):
    """A variant is a word that is not modern (thesis 3.1). Rates run from 0 to 100."""

    file: str
    words: int
    changes: int
    variant_tokens: float
    variant_types: float
    variants_left: float


@dataclass(frozen=True)
class Report:
    files: list[FileRates]
    changes: list[Entry]  # commonest first
    left: list[Entry]
    doubtful: list[Entry]  # only the instances below DOUBTFUL, with the most expected errors first
    least_sure: dict[str, list[Line]]  # each file's changes with the lowest confidence
    profile: str
    threshold: float
    failures: list[str]


def _confidence(change: Decision, analysis: Analysis, word: int, modern: str, joins: dict[int, float]) -> float:
    """Tagged files record none, so the engine is asked again."""
    if not change.auto:
        return 100
    if change.confidence is not None:
        return change.confidence
    if word + 1 < len(analysis.words) and analysis.words.starts[word + 1] < change.end:
        return 100 * joins.get(word, 0)
    return 100 * dict(analysis.readings_of(word)).get(modern, 0) if word < len(analysis.words) else 0


def _survey(pipeline: Pipeline, source: CorpusFile) -> tuple[FileRates, list[dict[Pair, Entry]]]:
    document = read(pipeline, source)
    is_normalised = any(decision.auto for decision in document.decisions.values())
    analysis = pipeline.analyse(document) if is_normalised else pipeline.apply(document)
    words, changes = document.words, [change for change in document.changes() if change.modern]
    joins = {join.first: join.probability for join in reversed(analysis.joins)}
    folded = {text: fold(text) for change in changes for text in (document.original(change), change.modern)}
    made: dict[Pair, list[_Instance]] = defaultdict(list)
    firsts = words.ends.searchsorted([change.start for change in changes], "right").tolist()
    for change, word in zip(changes, firsts, strict=True):
        # A long s or a line-end hyphen alone makes no difference to the folded forms.
        if (old := folded[document.original(change)]) != (new := folded[change.modern]):
            made[old, new].append((_confidence(change, analysis, word, new, joins), change.start, change.end))
    doubtful = {pair: own for pair, every in made.items() if (own := [one for one in every if one[0] < DOUBTFUL])}

    variant = analysis.variant & ~words.touching(document.foreign)
    settled = words.touching(one for one in document.decisions.values() if one.status is not Status.VARIANT)
    left: dict[Pair, list[_Instance]] = defaultdict(list)
    for word in np.flatnonzero(variant & ~settled).tolist():
        left[analysis.key(word), ""].append((100, int(words.starts[word]), int(words.ends[word])))
    size = max(len(words), 1)
    rates = FileRates(
        source.name,
        len(words),
        sum(map(len, made.values())),
        100 * int(variant.sum()) / size,
        100 * len(np.unique(analysis.key_of[variant])) / max(len(analysis.keys), 1),
        100 * sum(map(len, left.values())) / size,
    )
    return rates, [_entries(source.name, document, instances) for instances in (made, left, doubtful)]


def _entries(name: str, document: Document, instances: dict[Pair, list[_Instance]]) -> dict[Pair, Entry]:
    return {
        pair: Entry(
            *pair,
            count=len(found),
            files=1,
            doubt=len(found) - sum(one[0] for one in found) / 100,
            examples=[(sure, Line.of(name, document.text, *span)) for sure, *span in sorted(found)[:_LINES_A_ROW]],
        )
        for pair, found in instances.items()
    }


def make_report(pipeline: Pipeline, corpus: Corpus) -> Report:
    """A file that holds automatic changes is described as it stands. Any other is normalised first, in memory."""
    failures: list[str] = []
    files: list[FileRates] = []
    least_sure: dict[str, list[Line]] = {}
    sections: list[dict[Pair, Entry]] = [{}, {}, {}]
    for _, (rates, found) in corpus.each(pipeline, _survey, corpus.sources(failures), failures):
        files.append(rates)
        examples = nsmallest(_LINES_A_FILE, (entry.examples[0] for entry in found[0].values()))
        least_sure[rates.file] = [line for _, line in examples]
        for section, entries in zip(sections, found, strict=True):
            for pair, entry in entries.items():
                if (known := section.setdefault(pair, entry)) is not entry:
                    known.count, known.files = known.count + entry.count, known.files + 1
                    known.doubt += entry.doubt
                    known.examples = nsmallest(_LINES_A_ROW, known.examples + entry.examples)
    if not files:
        raise VardError(failures[0])
    changes, left, doubtful = ([section[pair] for pair in sorted(section)] for section in sections)
    return Report(
        sorted(files),
        sorted(changes, key=lambda entry: -entry.count),
        sorted(left, key=lambda entry: -entry.count),
        sorted(doubtful, key=lambda entry: -round(entry.doubt, 4)),
        least_sure,
        pipeline.profile.name,
        pipeline.options.threshold,
        failures,
    )
