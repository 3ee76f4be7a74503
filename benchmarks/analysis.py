"""Measure the analysis tools: python -m benchmarks.analysis [rules report search regularise gaps speed]

Nothing scored here was used to fit or tune them; see recipes.english.weights.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from benchmarks.data import add_data_option
from recipes.examples import Spellings, masked, pick_words
from vard import Normaliser
from vard.corpus.study import index
from vard.corpus.study.grouping import group_heads
from vard.corpus.study.postings import terms
from vard.corpus.study.regularise import LEAST_LIKENESS
from vard.corpus.study.report import DOUBTFUL
from vard.corpus.study.search import LEAST_CONFIDENCE, spellings_in
from vard.corpus.study.texts import Corpus
from vard.numerics.arrays import Indices
from vard.pipeline.pipeline import Pipeline
from vard.text.decisions import Kind
from vard.text.document import Document
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.spelling import fold
from vard.training.train import read_labelled

# The ten commonest rules of the thesis's tables 3.11, 3.12 and 3.13.
THESIS_RULES = {
    "Innsbruck": "e> y>i >e u>v ll>l tt>t w>u >u >a ee>e",
    "VARD's list": "e> y>i '>e u>v ie>y >e ll>l v>u u> eth>s",
    "EMEMT": "e> y>i u>v >e ie>y ll>l th>s v>u eth>s e>ee",
}


def dev_texts(pipeline: Pipeline, data: Path) -> Iterator[tuple[Document, list[str]]]:
    """Each text without its labels, and each of its words' labels."""
    for path in sorted((data / "english/dev").glob("*.tsv.gz")):
        labelled = read_labelled(pipeline, path)
        reference, bare = LabelledText.of(labelled), pipeline.document(labelled.text)
        # The plays count the stop of an abbreviation as part of the word, and running text does not.
        labels = {
            start: modern.removesuffix(".") if form.endswith(".") else modern
            for start, form, modern in zip(reference.positions, reference.forms, reference.moderns, strict=True)
        }
        yield bare, [labels.get(start, UNCONFIRMED) for start in bare.words.starts.tolist()]


def rules(normaliser: Normaliser, data: Path, _: Path) -> None:
    top = normaliser.rules(data / "english/train").rules[:10]
    print(*(f"{rule.name} {rule.share:.1f}% ({rule.top_position})" for rule in top), sep=", ")
    for name, theirs in THESIS_RULES.items():
        print(f"{name}: {len({rule.name for rule in top} & set(theirs.split()))} of its ten")


def report(normaliser: Normaliser, data: Path, _: Path) -> None:
    counts: Counter[tuple[bool, bool]] = Counter()  # by whether doubtful and whether wrong
    for document, labels in dev_texts(normaliser.pipeline, data):
        normaliser.pipeline.apply(document)
        for change in document.changes():
            label = labels[document.words.overlapping(change.start, change.end)[0]]
            if label != UNCONFIRMED and fold(document.original(change)) != fold(change.modern):
                counts[(change.confidence or 0) < DOUBTFUL, fold(change.modern) != label] += 1
    listed, wrong = counts[True, True] + counts[True, False], counts[True, True] + counts[False, True]
    print(f"{listed / counts.total():.1%} of {counts.total():,} changes are listed as doubtful")
    others = counts[False, True] / (counts.total() - listed)
    print(f"wrong: {counts[True, True] / listed:.1%} of those, {others:.1%} of the others")
    print(f"the list holds {counts[True, True] / wrong:.1%} of the wrong changes")


def search(normaliser: Normaliser, data: Path, scratch: Path) -> None:
    pipeline, corpus = normaliser.pipeline, Corpus((scratch / "dev",))
    corpus.inputs[0].mkdir()
    wanted: dict[str, set[tuple[str, int]]] = defaultdict(set)
    written: dict[tuple[str, int], str] = {}  # the labelled words, by file and offset
    for number, (document, labels) in enumerate(dev_texts(pipeline, data)):
        (corpus.inputs[0] / (name := f"{number}.txt")).write_bytes(document.text.encode())
        for word, (start, label) in enumerate(zip(document.words.starts.tolist(), labels, strict=True)):
            if label != UNCONFIRMED:
                written[name, start] = document.words.form(word).lower()
                for modern in label.split(" ") if label != JOINED else ():
                    wanted[modern].add((name, start))
    instances, rows = Counter(written.values()), []
    with mock.patch.object(index, "cache_folder", lambda: scratch), index.open_index(pipeline, corpus) as held:
        texts = held.update(pipeline, corpus, [])
        for modern, places in wanted.items():
            if len(places) < 5:
                continue
            spellings = spellings_in(held, texts, terms(modern), LEAST_CONFIDENCE, sys.maxsize)
            found = {line[:2] for one in spellings for line in one.lines if line[:2] in written}
            respelled = {place for place in places if fold(written[place]) != modern}
            pattern = {one.spelling for one in spellings if one.is_telling}
            matched = sum(written[place] in pattern for place in places), sum(map(instances.__getitem__, pattern))
            rows.append([*map(len, (found & places, places, found, found & respelled, respelled)), *matched])
    right, needed, given, respelled_right, respelled_needed, matched_right, matched_all = np.sum(rows, axis=0)
    each = np.array(rows).T[0] / np.array(rows).T[1:3].clip(1)
    print(f"{len(rows):,} words, {needed:,} tokens: recall {right / needed:.1%}, precision {right / given:.1%}")
    print(f"mean of words: recall {each[0].mean():.1%}, precision {each[1].mean():.1%}")
    print(f"tokens not in modern spelling: recall {respelled_right / respelled_needed:.1%}")
    print(f"as a pattern: recall {matched_right / needed:.1%}, precision {matched_right / matched_all:.1%}")


def _pairs_within(groups: Indices) -> int:
    sizes = np.unique(groups, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())


def best_edit_distance(words: list[str], moderns: Indices) -> tuple[float, str]:
    """The best F1 that any threshold reaches on all pairs, whether on the distance or on its share of the length."""
    counts, lengths = np.zeros((2, 6, 64), np.int64), np.array(list(map(len, words))).clip(1, 63)
    for start in range(0, len(words), 1000):
        distances = cdist(words[start : start + 1000], words[start:], scorer=Levenshtein.distance, dtype=np.uint8)
        one, other = np.nonzero(distances < 6)
        one, other = one[one < other], other[one < other]
        same, longer = (
            moderns[one + start] == moderns[other + start],
            np.maximum(lengths[one + start], lengths[other + start]),
        )
        cells = np.ravel_multi_index((same, distances[one, other], longer), counts.shape)
        counts += np.bincount(cells, minlength=counts.size).reshape(counts.shape)
    distance, length = np.indices(counts.shape[1:])
    share = distance / length.clip(1)
    choices = {f"distance {limit}": distance <= limit for limit in range(1, 6)}
    choices |= {f"{limit:.2f} of the length": share <= limit for limit in np.unique(share[share <= 0.5])}
    gold = _pairs_within(moderns)
    return max(
        (2 * counts[1, chosen].sum() / (gold + counts[:, chosen].sum()), name) for name, chosen in choices.items()
    )


def regularise(normaliser: Normaliser, data: Path, _: Path) -> None:
    for name in ("DE-A", "DE-R", "IS", "SV"):
        stream, moderns = Spellings.read(normaliser.pipeline, data / f"histnorm/{name}.train.tsv.gz")
        heads = group_heads(stream, LEAST_LIKENESS / 100)
        right, given, gold = map(_pairs_within, (heads * len(moderns) + moderns, heads, moderns))
        baseline, threshold = best_edit_distance(stream.words, moderns)
        changed = (heads != np.arange(len(heads)))[stream.types]
        print(
            f"{name}: {len(heads):,} types; precision {right / given:.1%}, recall {right / gold:.1%}, "
            f"F1 {2 * right / (given + gold):.1%}; edit distance {baseline:.1%} ({threshold}); "
            f"{(moderns[heads] == moderns)[stream.types][changed].mean():.1%} of rewritten tokens keep their word"
        )


def gaps(normaliser: Normaliser, data: Path, _: Path) -> None:
    random, asked, made, right = np.random.default_rng(1), 0, 0, 0
    for document, labels in dev_texts(normaliser.pipeline, data):
        words = document.words
        # Neither half of "my selfe" has a label of its own.
        has_label = ~np.isin(labels, [UNCONFIRMED, JOINED]) & (np.array([*labels[1:], ""]) != JOINED)
        picked = pick_words(document, has_label, random)
        damaged = masked(document.text, random.integers(words.starts[picked], words.ends[picked]))
        changes = normaliser.normalise(damaged, fill_gaps=True).changes
        filled = {change.start: fold(change.modern) for change in changes if change.kind == Kind.CORRECTION}
        answers = [(filled.get(int(words.starts[word])), labels[word]) for word in picked.tolist()]
        asked, made = asked + len(answers), made + sum(answer is not None for answer, _ in answers)
        right += sum(answer == label for answer, label in answers)
    print(f"{asked:,} words masked; {right / asked:.1%} given their modern form, at a precision of {right / made:.1%}")


def speed(normaliser: Normaliser, data: Path, scratch: Path) -> None:
    """Whole commands in one process, starting included."""
    plays, plain, damaged = data / "english/earlyprint", scratch / "plain", scratch / "damaged"
    plain.mkdir()
    damaged.mkdir()
    random = np.random.default_rng(1)
    for path in sorted(plays.glob("*.tsv.gz")):
        document, name = read_labelled(normaliser.pipeline, path), path.name.replace(".tsv.gz", ".txt")
        picked = pick_words(document, random.random(len(document.words)) < 0.25, random)  # one word in a hundred
        offsets = random.integers(document.words.starts[picked], document.words.ends[picked])
        (plain / name).write_bytes(document.text.encode())
        (damaged / name).write_bytes(masked(document.text, offsets).encode())
    commands: dict[str, list[str | Path]] = {
        "rules": ["rules", plays],
        "first search": ["search", "love", plain],
        "search for another word": ["search", "heaven", plain],
        "search for a common word": ["search", "the", plain],
        "search for a phrase": ["search", "shall be", plain],
        "report": ["report", plain, "-o", scratch / "report.html", "--csv", scratch / "csv"],
        "regularise": ["regularise", plain],
        "batch": ["batch", damaged, scratch / "unfilled"],
        "batch --fill-gaps": ["batch", damaged, scratch / "filled", "--fill-gaps"],
    }
    environment = os.environ | {"XDG_CACHE_HOME": str(scratch / "cache")}
    for name, arguments in commands.items():
        before, started = sum(os.times()[2:4]), time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "vard", *arguments, "-j1"], check=True, capture_output=True, env=environment
        )
        print(f"{name}: {sum(os.times()[2:4]) - before:.2f} s of CPU, {time.perf_counter() - started:.2f} s in all")
    print(f"index: {sum(path.stat().st_size for path in scratch.glob('cache/**/*.sqlite')) / 1e6:.0f} MB")


def main() -> None:
    measures: dict[str, Callable[[Normaliser, Path, Path], None]] = {
        measure.__name__: measure for measure in (rules, report, search, regularise, gaps, speed)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help="default: all but speed")
    add_data_option(parser)
    args = parser.parse_args()
    if unknown := set(args.measures) - measures.keys():
        parser.error(f"{min(unknown)} is not one of {', '.join(measures)}")
    for name in args.measures or list(measures)[:-1]:
        print(f"== {name}")
        with TemporaryDirectory() as scratch:
            measures[name](Normaliser.load(), args.data, Path(scratch))


if __name__ == "__main__":
    main()
