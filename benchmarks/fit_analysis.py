"""Fit the two small networks that weigh evidence for gap filling and for vard regularise.

Neither sees anything that benchmarks.analysis scores. Fit the first again whenever the bundled model changes.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.analysis_data import Spellings, masked, pick_words
from benchmarks.data import add_data_option
from vard.corpus.study import grouping
from vard.corpus.study.pair_evidence import pair_evidence
from vard.engine.context.network import Examples, fit_network
from vard.engine.gaps import filling
from vard.engine.gaps.evidence import NO_LETTER, Surroundings
from vard.profile.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.training.train import read_labelled

_GROUPING_SETS = [f"histnorm/{name}.train" for name in ("ES", "HU", "PT", "SL-B", "SL-G")]
_GROUPING_SETS += ["english/train/malory-1485", "english/train/tyndale-1530"]
_LOST_PUNCTUATION = 0.4  # of the picked words that punctuation follows; about a tenth of all
_TWO_LETTERS_LOST = 0.1


def gap_examples(pipeline: Pipeline, path: Path, random: np.random.Generator) -> Examples:
    """The answers are vard's own readings of the undamaged text, so only the original spelling is used."""
    whole = pipeline.document(read_labelled(pipeline, path).text)
    analysis = pipeline.analyse(whole)
    picked = pick_words(whole, ~analysis.foreign, random)
    starts, ends = whole.words.starts[picked], whole.words.ends[picked]
    before_sign = np.array([whole.text[end : end + 2] in (", ", ". ", "; ", ": ") for end in ends.tolist()])
    sign_lost = before_sign & (random.random(len(picked)) < _LOST_PUNCTUATION)
    twice = ~sign_lost & (ends - starts > 3) & (random.random(len(picked)) < _TWO_LETTERS_LOST)
    offsets = np.append(np.where(sign_lost, ends, random.integers(starts, ends)), random.integers(starts, ends)[twice])
    damaged = pipeline.document(masked(whole.text, offsets))
    surroundings = Surroundings(pipeline.gap_stock, pipeline.analyse(damaged), pipeline.readings_alone)
    sizes, moderns, features = surroundings.evidence(damaged.words.ends.searchsorted(starts, "right"))
    answers = np.where(sign_lost, NO_LETTER, [analysis.readings_of(index)[0][0] for index in picked.tolist()])
    owner = np.repeat(np.arange(len(sizes)), sizes)
    right = np.array(moderns) == answers[owner]
    truth = (right / np.bincount(owner, right)[owner].clip(1)).astype(np.float32)
    return Examples(features, sizes[sizes > 0], truth, np.ones((sizes > 0).sum(), np.float32))


def pair_examples(pipeline: Pipeline, path: Path) -> Examples:
    stream, moderns = Spellings.read(pipeline, path)
    common, rare, features = pair_evidence(stream)
    truth = (moderns[common] == moderns[rare]).astype(np.float32)
    # No language may drown the others.
    return Examples(features, np.ones(len(rare), np.int64), truth, np.full(len(rare), len(rare) ** -0.7, np.float32))


def fit(parts: Sequence[Examples], path: Path) -> None:
    examples = Examples._make(np.concatenate(field) for field in zip(*parts, strict=True))
    np.savez_compressed(path, *fit_network(examples, (32, 16), 5000).layers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["gaps", "regularise"])
    add_data_option(parser)
    args, pipeline = parser.parse_args(), Pipeline(Profile.new())
    if args.network == "gaps":
        random, plays = np.random.default_rng(0), sorted((args.data / "english/earlyprint").glob("*.tsv.gz"))[::8]
        fit([gap_examples(pipeline, path, random) for path in plays], filling.WEIGHTS_FILE)
    else:
        fit([pair_examples(pipeline, args.data / f"{name}.tsv.gz") for name in _GROUPING_SETS], grouping.WEIGHTS_FILE)


if __name__ == "__main__":
    main()
