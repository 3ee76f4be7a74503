"""Print every table of docs/accuracy.md, and redraw its plot. Name some sections to run only those."""

import argparse
import gzip
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np

from benchmarks.data import add_data_option
from vard import Normaliser
from vard.numerics.network import Network
from vard.pipeline.pipeline import Pipeline
from vard.pipeline.tokens import normalise_tokens
from vard.text.document import Document
from vard.text.labelled import UNCONFIRMED, LabelledText
from vard.text.regions import Span
from vard.training import learning, train
from vard.training.evaluation import Figures, answer_at, compare, evaluate, reference_of, undecided

SETS = {"prose": ("latimer", "milton", "raleigh"), "manuscript verse": ("pulter",), "plays": ("plays",)}
LANGUAGES = ("DE-A", "DE-R", "ES", "HU", "IS", "PT", "SL-B", "SL-G", "SV")
TAUGHT_WORDS, FEW_TOKENS = 5000, 1000
PLOT = Path(__file__).parents[1] / "docs/images/precision-recall.png"


def as_plain_text(pipeline: Pipeline, path: Path) -> Document:
    """A reference text, cut into words as a user's plain text would be."""
    labelled = train.read_labelled(pipeline, path)
    return replace(labelled, words=pipeline.document(labelled.text).words, regions=[])


def dev_text(data: Path, author: str) -> Document:
    return as_plain_text(Normaliser.load().pipeline, next((data / "english/dev").glob(f"{author}*")))


def present_sets(data: Path) -> dict[str, tuple[str, ...]]:
    """No recipe lays out the verse, so a folder of corpora may lack it."""
    has_verse = any(data.glob("english/dev/pulter*"))
    return {name: authors for name, authors in SETS.items() if "pulter" not in authors or has_verse}


def dev_sets(data: Path) -> dict[str, list[Document]]:
    return {name: [dev_text(data, author) for author in authors] for name, authors in present_sets(data).items()}


def total(pipeline: Pipeline, documents: Iterable[Document]) -> Figures:
    return sum((evaluate(pipeline, document)[pipeline.options.threshold] for document in documents), Figures())


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def english(data: Path) -> None:
    row("set", "ranker", "words", "accuracy", "precision", "recall")
    for name, documents in dev_sets(data).items():
        for ranker in ("context", "fscore"):
            figures = total(Normaliser.load(ranker=ranker).pipeline, documents)
            row(name, ranker, figures.words, figures.accuracy, figures.precision, figures.recall)


def archives(data: Path) -> None:
    """No recipe lays out these passages, so a folder of corpora may lack them."""
    pipeline = Normaliser.load().pipeline
    passages = {path.stem: as_plain_text(pipeline, path) for path in sorted(data.glob("english/archives/*.tsv"))}
    sets = {name: [text] for name, text in passages.items()} | {"all": [*passages.values()]}
    row("set", "words", "accuracy", "precision", "recall")
    for name, documents in sets.items():
        if documents:
            figures = total(pipeline, documents)
            row(name, figures.words, figures.accuracy, figures.precision, figures.recall)


def components(data: Path) -> None:
    """Parts are switched off without refitting the rest."""

    def idle(network: Network, bias: float = 0) -> Network:
        layer = np.zeros((len(network.layers[0]), 1), np.float32)
        layer[-1] = bias
        return Network(network.features, [layer])

    pipeline, sets = Normaliser.load().pipeline, dev_sets(data)
    whole = pipeline.profile.model
    assert whole is not None
    no_foreign = replace(whole, components=replace(whole.components, foreign=None))
    no_joins = replace(no_foreign, join_network=idle(whole.join_network, -30))
    no_context = replace(no_joins, word_network=idle(whole.word_network))
    row("accuracy", *sets)
    row(
        "nothing changed",
        *(100 - 100 * (figures := total(pipeline, texts)).needed / figures.words for texts in sets.values()),
    )
    for name, model in {
        "counts, spelling model and context, at face value": replace(no_context, type_network=idle(whole.type_network)),
        "+ type network": no_context,
        "+ word network": no_joins,
        "+ joins": no_foreign,
        "+ foreign stretches": whole,
    }.items():
        pipeline.profile.model = model
        row(name, *(total(pipeline, texts).accuracy for texts in sets.values()))


def calibration(data: Path) -> None:
    """Over every change proposed at threshold 0, in ten bins of confidence."""
    pipeline = Normaliser.load(threshold=0).pipeline
    row("set", "changes", "expected calibration error", "right among those at 75 to 85")
    outcomes = {
        name: [pair for text in texts for pair in _outcomes(pipeline, text)] for name, texts in dev_sets(data).items()
    }
    for name, pairs in (outcomes | {"all": list(chain(*outcomes.values()))}).items():
        confidence, right = np.array(pairs).T
        gaps = np.bincount((confidence // 10).clip(0, 9).astype(int), confidence - 100 * right)
        row(
            name,
            len(pairs),
            float(np.abs(gaps).sum() / len(pairs)),
            float(100 * right[abs(confidence - 80) <= 5].mean()),
        )


def _outcomes(pipeline: Pipeline, document: Document) -> list[tuple[float, bool]]:
    reference, answered = reference_of(document), undecided(document)
    pipeline.apply(answered)
    answer, keys, pairs = LabelledText.of(answered, reviewed=True), reference.folded(), []
    for change in answered.changes():
        index = answered.words.overlapping(change.start, change.end).start
        if reference.moderns[index] != UNCONFIRMED and answer.moderns[index] != keys[index]:
            pairs.append((change.confidence or 0, answer.moderns[index] == reference.moderns[index]))
    return pairs


def adaptation(data: Path) -> None:
    """A scratch profile learns an author's first words, and is scored on the rest and on the other authors."""
    texts = {
        author: dev_text(data, author)
        for authors in present_sets(data).values()
        for author in authors
        if author != "plays"
    }
    untaught = Normaliser.load().pipeline
    row("author", "error on the rest, before", "after", "error on the others, before", "after")
    for author, document in texts.items():
        cut, taught = int(document.words.starts[TAUGHT_WORDS]), Normaliser.load().pipeline
        first = replace(
            document,
            decisions={start: decision for start, decision in document.decisions.items() if start < cut},
            reviewed=[Span(start, min(end, cut)) for start, end in document.reviewed if start < cut],
        )
        learning.learn(first, taught.knowledge)
        taught.profile.fit()
        bare, rest, others = (
            undecided(document),
            slice(TAUGHT_WORDS, None),
            [text for text in texts.values() if text is not document],
        )
        own = [
            compare(reference_of(document)[rest], answer_at(each, bare, each.analyse(bare), 50)[rest])
            for each in (untaught, taught)
        ]
        row(author, *(100 - figures.accuracy for figures in (*own, total(untaught, others), total(taught, others))))


def modern(_data: Path) -> None:
    """Present-day text that every machine has: Python's reference manual, in American spelling."""
    normaliser = Normaliser.load()
    row("Python's manual", "words", "changes in 1,000 words")
    for name, texts in {"whole": ["\n".join(topics.values())], "topic by topic": list(topics.values())}.items():
        parts = list(map(normaliser.normalise, texts))
        words = sum(len(result.document.words) for result in parts)
        row(name, words, 1000 * sum(len(result.changes) for result in parts) / words)


def languages(data: Path, tokens: int | None = None) -> None:
    """Every token counts, as in Bollmann (2019)."""
    row("set", "training tokens", "accuracy", "seconds to train")
    folder = data / "histnorm"
    for name in LANGUAGES:
        lines = gzip.decompress((folder / f"{name}.train.tsv.gz").read_bytes()).decode().split("\n")
        ends = [number + 1 for number, line in enumerate(lines) if line][:tokens]
        normaliser, started = Normaliser.blank(threshold=0), time.perf_counter()
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "pairs.tsv").write_text("\n".join(lines[: ends[-1]]), encoding="utf-8")
            normaliser.train(Path(scratch, "pairs.tsv"), words=folder.glob(f"words.{name[:2].lower()}.*"))
        row(
            name,
            len(ends),
            _token_accuracy(normaliser.pipeline, folder / f"{name}.dev.tsv.gz"),
            round(time.perf_counter() - started),
        )


def _token_accuracy(pipeline: Pipeline, path: Path) -> float:
    data = gzip.decompress(path.read_bytes())
    wanted, given = (
        [line.split("\t")[1] for line in side.decode().split("\n") if line]
        for side in (data, normalise_tokens(pipeline, data, path.name))
    )
    return 100 * sum(map(str.__eq__, wanted, given)) / len(wanted)


def plot(data: Path) -> None:
    from matplotlib.figure import Figure

    sets = dev_sets(data)
    figure, thresholds = Figure((10, 3.4), layout="constrained"), [*range(0, 100, 5), 98, 99]
    for axes, (name, documents) in zip(figure.subplots(1, len(sets), sharey=True), sets.items(), strict=True):
        for ranker, style in (("context", "-"), ("fscore", "--")):
            curves = [evaluate(Normaliser.load(ranker=ranker).pipeline, document, thresholds) for document in documents]
            points = {at: sum((curve[at] for curve in curves), Figures()) for at in thresholds}
            shown = [point for point in points.values() if point.recall > 30]
            (line,) = axes.plot(
                [point.recall for point in shown], [point.precision for point in shown], style, label=ranker
            )
            axes.plot(points[50].recall, points[50].precision, "o", color=line.get_color())
        axes.set(title=name, xlabel="recall", xlim=(30, 100), ylim=(70, 100))
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("precision")
    figure.axes[0].legend(loc="lower left", title="dots: threshold 50")
    figure.savefig(PLOT, dpi=90, metadata={"Software": None})


SECTIONS: dict[str, Callable[[Path], None]] = {
    "english": english,
    "archives": archives,
    "components": components,
    "calibration": calibration,
    "adaptation": adaptation,
    "modern": modern,
    "plot": plot,
    "languages": languages,
    "few-tokens": lambda data: languages(data, FEW_TOKENS),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    add_data_option(parser)
    arguments = parser.parse_args()
    for name in arguments.sections or SECTIONS:
        print(f"\n{name}")
        SECTIONS[name](arguments.data)


if __name__ == "__main__":
    main()
