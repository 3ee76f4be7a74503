"""How precision and recall depend on the threshold, and on the amount of training, for text that is held out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vard.errors import VardError
from vard.numerics.arrays import Indices
from vard.pipeline.pipeline import Pipeline
from vard.progress import Progress, part_of, silent
from vard.text.document import Document
from vard.text.regions import Span, merged
from vard.training import evaluation, learning, train
from vard.training.evaluation import Figures
from vard.training.verdict import HELD_OUT

THRESHOLDS = (*range(0, 96, 5), 97, 99)
_SHARES_LEARNED = (0, 0.125, 0.25, 0.5, 1)
_FEWEST_WORDS = 40


@dataclass(frozen=True)
class Curves:
    by_threshold: dict[float, Figures]  # after learning all that was not held out
    by_words_learned: dict[int, Figures]  # at the pipeline's threshold

    def threshold_for(self, precision: float) -> float | None:
        """The threshold that gives the most recall at this precision or better."""
        enough = [at for at, figures in self.by_threshold.items() if figures.made and figures.precision >= precision]
        return max(enough, key=lambda at: (self.by_threshold[at].recall, at), default=None)


def measure(
    pipeline: Pipeline,
    documents: Sequence[Document],
    switches: learning.Switches | None = None,
    progress: Progress = silent,
) -> Curves:
    """Learn more and more of the reviewed words, and test on the last quarter of each text's.

    The pipeline's profile is used up, and should not be saved afterwards.
    """
    profile = pipeline.profile
    reviewed = [(document, np.flatnonzero(document.words.touching(document.reviewed))) for document in documents]
    if sum(len(words) for _, words in reviewed) < _FEWEST_WORDS:
        raise VardError("there is too little reviewed text to measure on; mark more as reviewed, or add more files")
    cuts = [round(len(words) * (1 - HELD_OUT)) for _, words in reviewed]
    tests = [
        _only(document, words[cut:]) for (document, words), cut in zip(reviewed, cuts, strict=True) if cut < len(words)
    ]
    for document in documents:
        for source_id in profile.replaced_by(learning.document_source(document)):
            profile.forget(source_id)

    threshold, by_words_learned = pipeline.options.threshold, {}
    for step, share in enumerate(_SHARES_LEARNED):
        report = part_of(progress, step / len(_SHARES_LEARNED), (step + 1) / len(_SHARES_LEARNED))
        parts = [(document, words[: round(cut * share)]) for (document, words), cut in zip(reviewed, cuts, strict=True)]
        learned = sum(len(words) for _, words in parts)
        # Cumulative scores are slow to take, and only the F-score ranker uses them.
        scored_pairs = learning.SCORED_PAIRS if pipeline.ranker.learns_by_ranking else 0
        for document, words in parts:
            report(f"Learning from {learned:,} words", 0)
            learning.learn(_only(document, words), pipeline.knowledge, switches, scored_pairs)
        if profile.base is None:
            train.derive_rules(pipeline)
        profile.fit(part_of(report, 0, 0.7))
        figures = _evaluate(pipeline, tests, {threshold, *(THRESHOLDS if share == 1 else ())}, part_of(report, 0.7, 1))
        by_words_learned[learned] = figures[threshold]
    return Curves(figures, by_words_learned)


def as_reviewed(document: Document) -> Document:
    return replace(document, reviewed=[Span(0, len(document.text))])


def _only(document: Document, words: Indices) -> Document:
    """The document as if only these words had been looked at."""
    runs = np.split(words, np.flatnonzero(np.diff(words) > 1) + 1)
    spans = merged(
        Span(int(document.words.starts[run[0]]), int(document.words.ends[run[-1]])) for run in runs if len(run)
    )
    start, end = (spans[0].start, spans[-1].end) if spans else (0, 0)
    decisions = {at: decision for at, decision in document.decisions.items() if start <= at < end}
    return replace(document, decisions=decisions, reviewed=spans)


def _evaluate(
    pipeline: Pipeline, tests: Sequence[Document], thresholds: Iterable[float], progress: Progress
) -> dict[float, Figures]:
    totals = dict.fromkeys(sorted(thresholds), Figures())
    for done, document in enumerate(tests):
        progress("Testing on the held-out text", done / len(tests))
        for threshold, figures in evaluation.evaluate(pipeline, document, totals).items():
            totals[threshold] += figures
    return totals
