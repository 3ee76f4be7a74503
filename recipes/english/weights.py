"""Fit the two small networks that weigh evidence for gap filling and for vard regularise.

Both use only the works that feed the bundled profile. Fit the first again whenever the bundled model changes.
"""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from recipes.english.corpus import read_corpus
from recipes.english.datasets import WORKS
from recipes.examples import Spellings, masked, pick_words
from vard.corpus.study import grouping
from vard.corpus.study.pair_evidence import pair_evidence
from vard.engine.gaps import filling
from vard.engine.gaps.evidence import NO_LETTER, Surroundings
from vard.files import write_atomically
from vard.numerics import packing
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.training.fitting import tuning
from vard.training.fitting.adam import Examples, fit_network
from vard.training.fitting.components import fit_components
from vard.training.train import read_labelled

GAP_FILE, REGULARISE_FILE = filling.WEIGHTS_FILE, grouping.WEIGHTS_FILE
_GROUPING_WORKS = (
    "malory-1485",
    "tyndale-1530",
    "bacon-advancement-1605",
    "bacon-essays-1625",
    "culpeper-physitian-1652",
)
_HELD_OUT = ("shakespeare-1", "bacon")  # the families of recipes.english.corpus
_CHARACTERS_A_TEXT = 100_000
_LOST_PUNCTUATION = 0.4  # of the picked words that punctuation follows; about a tenth of all
_TWO_LETTERS_LOST = 0.1


def unseen_texts(pipeline: Pipeline, data: Path) -> list[str]:
    """Some training works, with the pipeline's counts made afresh without them."""
    corpus, model = read_corpus(data), pipeline.profile.model
    assert model is not None
    rest = [work for work in corpus.works if work.family not in _HELD_OUT]
    pipeline.profile.model = replace(model, components=fit_components(rest, corpus.lists))
    folio, *bacon = (
        read_labelled(pipeline, data / WORKS[name].path).text
        for name in ("shakespeare-folio-1623", "bacon-advancement-1605", "bacon-essays-1625")
    )
    texts = [folio[len(folio) * 11 // 20 :], *bacon]
    return [text[at : at + _CHARACTERS_A_TEXT] for text in texts for at in range(0, len(text), _CHARACTERS_A_TEXT)]


def gap_examples(pipeline: Pipeline, text: str, random: np.random.Generator) -> Examples:
    """The answers are vard's own readings of the undamaged text, so only the original spelling is used."""
    whole = pipeline.document(text)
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
    # No work may drown the others.
    return Examples(features, np.ones(len(rare), np.int64), truth, np.full(len(rare), len(rare) ** -0.7, np.float32))


def fit(parts: Sequence[Examples], path: Path, version: int) -> None:
    write_atomically(path, packing.pack(fit_network(Examples.pooled(parts), tuning.SMALL_NETWORK), version))


def _pipeline(folder: Path) -> Pipeline:
    """From a copy of a built profile, since opening one leaves a lock file in it."""
    with tempfile.TemporaryDirectory() as scratch:
        profile = Profile.load(Path(shutil.copytree(folder, Path(scratch, "profile"))))
        profile.model = profile.model  # read while the copy lasts
    return Pipeline(profile)


def fit_gaps(data: Path, profile: Path, path: Path) -> None:
    pipeline, random = _pipeline(profile), np.random.default_rng(0)
    fit(
        [gap_examples(pipeline, text, random) for text in unseen_texts(pipeline, data) * 2],
        path,
        filling.WEIGHTS_VERSION,
    )


def fit_regularise(data: Path, profile: Path, path: Path) -> None:
    pipeline = _pipeline(profile)
    fit([pair_examples(pipeline, data / WORKS[name].path) for name in _GROUPING_WORKS], path, grouping.WEIGHTS_VERSION)
