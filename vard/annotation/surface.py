"""The tokens of a text as they stand, each with its modern form."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from vard.numerics.arrays import Indices
from vard.text.annotation import Correction, Structure, on_one_line
from vard.text.document import Document
from vard.text.regions import Span
from vard.text.tokeniser import tokenise
from vard.text.tokens import Tokens
from vard.text.words import touching


class Surface(NamedTuple):
    starts: Indices
    ends: Indices
    originals: list[str]
    moderns: list[str]  # that of a split holds a space

    def take(self, order: Indices) -> "Surface":
        listed = order.tolist()
        originals, moderns = ([forms[at] for at in listed] for forms in (self.originals, self.moderns))
        return Surface(self.starts[order], self.ends[order], originals, moderns)


def surface_of(
    document: Document, structure: Structure, corrections: Sequence[Correction], whole: Sequence[str]
) -> Surface:
    """A token that a person has tagged keeps its bounds, and so does every token of a source that gives them."""
    text, fixed = document.text, structure.tokens or [Span(one.start, one.end) for one in corrections if one.words]
    if structure.tokens is None:
        uncut = _whole_tokens(document, whole)
        fixed = sorted([*fixed, *compress(uncut, ~touching(uncut, fixed))])
    spans = np.array(fixed, np.int64).reshape(-1, 2)
    if structure.tokens is None:
        found = np.concatenate([_bounds(document.tokens), *_in_foreign_markup(document, structure)])
        found = found[np.unique(found[:, 0], return_index=True)[1]]
        spans = np.concatenate([found[~touching(found.tolist(), fixed)] if fixed else found, spans])
        spans = spans[np.argsort(spans[:, 0], kind="stable")]
    tokens = Tokens(spans[:, 0].copy(), spans[:, 1].copy(), np.zeros(len(spans), np.uint8))
    originals, ends = tokens.forms(text), tokens.ends.copy()
    moderns, kept = originals.copy(), np.ones(len(tokens), np.bool_)
    stretches = list(tokens.respelt(text, document.changes()))
    bounds = np.array([stretch[:2] for stretch in stretches], np.int64).reshape(-1, 2)
    firsts, stops = tokens.ends.searchsorted(bounds[:, 0], "right"), tokens.starts.searchsorted(bounds[:, 1])
    for (start, end, modern), first, stop in zip(stretches, firsts.tolist(), stops.tolist(), strict=True):
        if stop == first + 1:
            moderns[first] = modern
        elif stop > first and structure.tokens is None:
            originals[first], moderns[first], ends[first], kept[first + 1 : stop] = text[start:end], modern, end, False
    lines = {form: on_one_line(form) for form in {*originals, *moderns}}
    moderns = [lines[modern] or lines[original] for original, modern in zip(originals, moderns, strict=True)]
    return Surface(tokens.starts, ends, [lines[form] for form in originals], moderns).take(np.flatnonzero(kept))


def _whole_tokens(document: Document, forms: Sequence[str]) -> list[Span]:
    matches = re.finditer(rf"(?:{'|'.join(map(re.escape, forms))})(?!\w)", document.text) if forms else ()
    return [Span(*found.span()) for found in matches if len(document.tokens.overlapping(*found.span())) > 1]


def _bounds(tokens: Tokens) -> Indices:
    return np.column_stack([tokens.starts, tokens.ends])


def _in_foreign_markup(document: Document, structure: Structure) -> list[Indices]:
    """The normaliser takes no words from these passages."""
    settings, found = replace(document.settings, ignore=()), []
    for start, end, _ in structure.foreign:
        if not document.tokens.overlapping(start, end):
            passage = document.text[start:end]
            found.append(_bounds(Tokens.of(passage, tokenise(passage, settings, []))) + start)
    return found
