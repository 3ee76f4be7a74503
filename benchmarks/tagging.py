"""The tagger's accuracy, how honest its confidence is, and its speed.

python -m benchmarks.tagging --conllu FILE...   against CoNLL-U whose tags a person has checked
python -m benchmarks.tagging                    tokens a second, on the plays of the folder of corpora
"""

import argparse
import gzip
import time
from pathlib import Path

import numpy as np

from recipes.folders import add_data_option
from vard import Normaliser
from vard.corpus.workers import collector_paused
from vard.formats.annotated.conllu import tagged_sentences
from vard.formats.annotated.rows import annotation_of
from vard.formats.table import ANNOTATED
from vard.pipeline.pipeline import Pipeline

_BANDS = (0, 70, 90, 99, 101)
_PLAYS = 20


def accuracy(pipeline: Pipeline, path: Path) -> None:
    document = pipeline.read(path)
    right = {token.start: token for sentence in tagged_sentences(document) for token in sentence}
    document.corrections = {}
    pipeline.annotate(document)
    pairs = [(token, right[token.start]) for token in annotation_of(document).tokens]
    pairs = [(ours, theirs) for ours, theirs in pairs if theirs.upos not in ("", "PUNCT")]
    tags = np.array([ours.upos == theirs.upos for ours, theirs in pairs])
    lemmas = np.mean([ours.lemma.lower() == theirs.lemma.lower() for ours, theirs in pairs])
    print(f"{path.name}: {len(pairs):,} words, tags {tags.mean():.1%}, lemmas {lemmas:.1%}")
    bands = np.digitize([ours.confidence for ours, _ in pairs], _BANDS)
    for band in np.unique(bands):
        share, sound = (bands == band).mean(), tags[bands == band].mean()
        print(f"  confidence from {_BANDS[band - 1]}: {share:.1%} of the words, {sound:.1%} right")


def speed(pipeline: Pipeline, data: Path) -> None:
    """From a text to the bytes of its output, with the models already loaded."""
    plays = sorted((data / "english/earlyprint").glob("*.tsv.gz"))[::10]
    for number, (name, format) in enumerate(ANNOTATED.items()):
        texts = list(map(_original, plays[number :: len(ANNOTATED)][:_PLAYS]))
        pipeline.write(pipeline.document("Let the models be loaded."), format)
        tokens, started = 0, time.process_time()
        for text in texts:
            with collector_paused():
                pipeline.annotate(document := pipeline.document(text))
                pipeline.write(document, format)
            tokens += len(annotation_of(document).tokens)
        print(f"{name}: {tokens:,} tokens, {tokens / (time.process_time() - started):,.0f} a second of processor time")


def _original(path: Path) -> str:
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    tokens = (line.partition("\t")[0] for line in lines)
    return "".join(f" {token}" if token[:1].isalnum() else token or "\n" for token in tokens)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--conllu", nargs="+", type=Path, default=[], metavar="FILE")
    parser.add_argument("--profile", type=Path)
    add_data_option(parser)
    arguments = parser.parse_args()
    pipeline = Normaliser.load(arguments.profile).pipeline
    for path in arguments.conllu:
        accuracy(pipeline, path)
    if not arguments.conllu:
        speed(pipeline, arguments.data)


if __name__ == "__main__":
    main()
