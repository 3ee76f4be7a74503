"""Measuring the engine against text that a person has normalised."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from vard.engine.analysis import Analysis
from vard.pipeline.pipeline import Pipeline
from vard.text.document import Document
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText


@dataclass(frozen=True)
class Figures:
    """Precision is the share of changes made that are right; recall, of the changes needed that were rightly made."""

    words: int = 0
    needed: int = 0
    made: int = 0
    right: int = 0
    errors: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # original, reference, answer

    def __repr__(self) -> str:
        figures = f"accuracy {self.accuracy:.2f}, precision {self.precision:.2f}, recall {self.recall:.2f}"
        return f"<Figures: {self.words} words, {figures}>"

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(
            self.words + other.words,
            self.needed + other.needed,
            self.made + other.made,
            self.right + other.right,
            self.errors + other.errors,
        )

    @property
    def accuracy(self) -> float:
        return 100 * (1 - self.errors.total() / max(self.words, 1))

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.made, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.needed, 1)


def reference_of(document: Document) -> LabelledText:
    """A file's reviewed passages, or all of it if none is marked."""
    return LabelledText.of(document, reviewed=not document.reviewed)


def undecided(document: Document) -> Document:
    return document.bare()


def compare(reference: LabelledText, answer: LabelledText) -> Figures:
    rows = Counter(_rows(reference.folded(), reference.moderns, answer.moderns))
    return Figures(
        words=rows.total(),
        needed=sum(count for (old, wanted, _), count in rows.items() if wanted != old),
        made=sum(count for (old, _, given), count in rows.items() if given != old),
        right=sum(count for (old, wanted, given), count in rows.items() if given == wanted != old),
        errors=Counter({row: count for row, count in rows.items() if row[1] != row[2]}),
    )


def _rows(keys: list[str], wanted: list[str], given: list[str]) -> Iterator[tuple[str, str, str]]:
    """A row for each word, or for each run of words that either side joins."""
    given = [key if label == UNCONFIRMED else label for key, label in zip(keys, given, strict=True)]
    starts = [index for index, labels in enumerate(zip(wanted, given, strict=True)) if JOINED not in labels]
    for start, end in zip(starts, [*starts[1:], len(keys)], strict=False):
        if UNCONFIRMED not in wanted[start:end]:
            old, new, answer = (
                " ".join(word for word in side[start:end] if word != JOINED) for side in (keys, wanted, given)
            )
            yield old, new, answer


def evaluate(pipeline: Pipeline, document: Document, thresholds: Iterable[float] = ()) -> dict[float, Figures]:
    """Figures at each threshold, or at the pipeline's own."""
    reference, bare = reference_of(document), undecided(document)
    analysis = pipeline.analyse(bare)
    return {
        threshold: compare(reference, answer_at(pipeline, bare, analysis, threshold))
        for threshold in list(thresholds) or [pipeline.options.threshold]
    }


def answer_at(pipeline: Pipeline, bare: Document, analysis: Analysis, threshold: float) -> LabelledText:
    proposed = pipeline.with_options(replace(pipeline.options, threshold=threshold)).propose(bare, analysis)
    return LabelledText.of(replace(bare, decisions={change.start: change for change in proposed}), reviewed=True)
