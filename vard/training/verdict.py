"""Whether training helps: a trial on a copy of the profile, tested on confirmed words that it was not taught."""

import pickle
from collections import Counter
from dataclasses import dataclass
from math import comb

import numpy as np

from vard.pipeline.pipeline import Pipeline
from vard.text.decisions import Status
from vard.text.document import Document
from vard.text.labelled import UNCONFIRMED, LabelledText
from vard.text.regions import Foreign, Region, Span
from vard.training import evaluation, learning
from vard.training.evaluation import Figures
from vard.wording import counted

HELD_OUT = 0.25
_FEWEST_HELD_OUT = 50  # words
_CHANCE = 0.05
# These keep a trial short, however much is being learned. A blank profile is much slower to fit.
_MOST_WORDS, _MOST_WORDS_IF_BLANK, _MOST_TEXTS = 12_000, 3000, 20


@dataclass(frozen=True)
class Verdict:
    """Errors in `words` held-out words, before and after learning from `learned` others.

    `mended` words were wrong and became right, and `spoiled` ones the reverse. `str` gives it all in a sentence.
    """

    words: int = 0
    errors_before: int = 0
    errors_after: int = 0
    mended: int = 0
    spoiled: int = 0
    learned: int = 0

    @property
    def helped(self) -> bool | None:
        """None if the difference could be chance, by a two-sided sign test."""
        changed = self.mended + self.spoiled
        as_uneven = 2 * sum(comb(changed, fewer) for fewer in range(min(self.mended, self.spoiled) + 1))
        return self.mended > self.spoiled if as_uneven / 2**changed < _CHANCE else None

    def __str__(self) -> str:
        if not self.words:
            needed = round(_FEWEST_HELD_OUT / HELD_OUT)
            return f"There is too little to tell whether training helped: a test needs {needed} confirmed words."
        before, after = self.errors_before, self.errors_after
        test = f"in {self.words:,} held-out words, after learning from {self.learned:,} others"
        if self.helped is not None:
            said = "Training helped: errors fell" if self.helped else "Training did harm: errors rose"
            return f"{said} from {before:,} to {after:,} {test}."
        if before == after:
            return f"Training made no difference that this test can show: {counted(after, 'error')} {test}, as before."
        return f"There is too little to tell whether training helped: errors went from {before:,} to {after:,} {test}."


class Trial:
    """Make it before the profile is taught, and give it each text. It keeps only the parts that it will use."""

    def __init__(self, pipeline: Pipeline, texts: int, *, reviewed: bool) -> None:
        self.pipeline: Pipeline = pickle.loads(pickle.dumps(pipeline))  # as for a worker; quicker than deepcopy
        self._reviewed = reviewed
        self._room = _MOST_WORDS if pipeline.profile.base else _MOST_WORDS_IF_BLANK
        self._to_come, self._stride = texts, max(texts // _MOST_TEXTS, 1)
        self._parts: dict[str, tuple[Document, Document]] = {}  # to learn and to test, by the text's fingerprint
        self._held_out = 0

    def add(self, document: Document) -> None:
        profile = self.pipeline.profile
        for source_id in profile.replaced_by(learning.document_source(document)):
            profile.forget(source_id)  # or it would know the answers already
        self._to_come -= 1
        if self._to_come % self._stride or document.fingerprint in self._parts:
            return
        labels = np.array(LabelledText.of(document, reviewed=self._reviewed).moderns, object)
        confirmed = np.flatnonzero(labels != UNCONFIRMED)[: self._room // (self._to_come // self._stride + 1)]
        if held_out := int(len(confirmed) * HELD_OUT):
            first, cut = document.words.starts[confirmed[[0, -held_out]]].tolist()
            spans = Span(first, cut), Span(cut, int(document.words.ends[confirmed[-1]]))
            self._parts[document.fingerprint] = _excerpt(document, spans[0]), _excerpt(document, spans[1])
            self._room -= len(confirmed)
            self._held_out += held_out

    @property
    def is_possible(self) -> bool:
        return self._held_out >= _FEWEST_HELD_OUT

    def learn(self, switches: learning.Switches | None) -> int:
        """Teach the copy the parts that are not held out, and say how many words they confirm."""
        knowledge, learned = self.pipeline.knowledge, 0
        # Cumulative scores are slow to take, and only the F-score ranker uses them.
        scored_pairs = learning.SCORED_PAIRS // len(self._parts) if self.pipeline.ranker.learns_by_ranking else 0
        for part, _ in self._parts.values():
            lesson = learning.lesson_from(part, knowledge, switches, reviewed=self._reviewed, scored_pairs=scored_pairs)
            knowledge.profile.teach(lesson)
            learned += lesson.source.confirmed
        return learned

    def test(self) -> Figures:
        figures, pipeline = Figures(), self.pipeline
        for _, part in self._parts.values():
            bare = evaluation.undecided(part)
            answer = evaluation.answer_at(pipeline, bare, pipeline.analyse(bare), pipeline.options.threshold)
            figures += evaluation.compare(LabelledText.of(part, reviewed=self._reviewed), answer)
        return figures


def judge(before: Figures, after: Figures, learned: int) -> Verdict:
    old, new = (Counter(row[:2] for row in figures.errors.elements()) for figures in (before, after))
    return Verdict(after.words, old.total(), new.total(), (old - new).total(), (new - old).total(), learned)


def _excerpt(document: Document, span: Span) -> Document:
    """A stretch as a text of its own. The words of a decision that it cuts are left unconfirmed."""

    def clipped(start: int, end: int) -> tuple[int, int]:
        return max(start, span.start) - span.start, min(end, span.end) - span.start

    def touches(start: int, end: int) -> bool:
        return start < span.end and end > span.start

    regions = [Region(*clipped(start, end), role) for start, end, role in document.regions if touches(start, end)]
    excerpt = Document.from_text(document.text[span.start : span.end], document.settings, regions)
    excerpt.reviewed = [Span(*clipped(*one)) for one in document.reviewed if touches(*one)]
    excerpt.foreign = [Foreign(*clipped(*one[:2]), one.language) for one in document.foreign if touches(*one[:2])]
    for decision in document.decisions.values():
        if touches(*decision[:2]):
            start, end = clipped(*decision[:2])
            status = decision.status if end - start == decision.end - decision.start else Status.VARIANT
            excerpt.decisions[start] = decision._replace(start=start, end=end, status=status)
    return excerpt
