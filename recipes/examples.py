"""The questions that the analysis tools are fitted and scored on."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vard.corpus.study.pair_evidence import Stream
from vard.numerics.arrays import Indices, Mask
from vard.pipeline.pipeline import Pipeline
from vard.text.document import Document
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.words import numbered
from vard.training.train import read_labelled

MASKED_SHARE = 0.04


class Spellings(NamedTuple):
    """A corpus without its labels, and for each type a number that stands for its commonest modern form."""

    stream: Stream
    moderns: Indices

    @classmethod
    def read(cls, pipeline: Pipeline, path: Path) -> "Spellings":
        text = LabelledText.of(read_labelled(pipeline, path))
        keys, commonest = text.folded(), dict[str, str]()
        for (key, modern), _ in Counter(zip(keys, text.moderns, strict=True)).most_common():
            if modern not in (UNCONFIRMED, JOINED):
                commonest.setdefault(key, modern)
        stream = Stream.of(*numbered(keys))
        return cls(stream, numbered([commonest.get(word, UNCONFIRMED + word) for word in stream.words])[1])


def pick_words(document: Document, allowed: Mask, random: np.random.Generator) -> Indices:
    """A random few of the allowed words that are all letters. One of a single letter would leave no trace."""
    words = document.words
    plain = np.array([form.isalpha() and len(form) > 1 for form in words.forms])[words.types]
    return np.flatnonzero(plain & allowed & (random.random(len(words)) < MASKED_SHARE))


def masked(text: str, offsets: Indices) -> str:
    letters = list(text)
    for offset in offsets.tolist():
        letters[offset] = "•"
    return "".join(letters)
