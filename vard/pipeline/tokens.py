"""Normalising text that another program has already cut into tokens."""

from collections.abc import Callable

import numpy as np

from vard import formats
from vard.pipeline.pipeline import Pipeline
from vard.text.decisions import Decision, Status


def normalise_tokens(pipeline: Pipeline, data: bytes, name: str, tell: Callable[[str], object] = str) -> bytes:
    """`token<TAB>modern<TAB>confidence`, line for line. An unchanged token has its best candidate's confidence."""
    document = formats.read_tokens(data, name, pipeline.profile.settings.words, pipeline.markup)
    analysis, words = pipeline.apply(document), document.words
    if analysis.misfit:
        tell(analysis.misfit)
    confidence = np.where(analysis.exempt | analysis.foreign, 100, analysis.confidence)
    for start, end, sureness in zip(words.starts.tolist(), words.ends.tolist(), confidence.tolist(), strict=True):
        unchanged = Decision(start, end, document.text[start:end], Status.NOT_VARIANT, True, sureness)
        document.decisions.setdefault(start, unchanged)
    return formats.write_tokens(pipeline.styled(document))
