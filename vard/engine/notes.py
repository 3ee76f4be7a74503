"""Telling a modern editor's notes from the author's own, where the markup does not say.

An author's notes are spelt like the text around them. A note with far fewer old spellings than that is an editor's,
and is left alone with its names and quotations. A short one says little, and goes with the document's other notes.
"""

from dataclasses import replace

import numpy as np

from vard.engine.analysis import Analysis
from vard.text.document import Document
from vard.text.regions import Role, Span, merged

_QUOTED_RATE = 0.02  # of old spellings in a modern note
_LEAST_OLD_RATE = 0.06  # in a text with fewer, the two kinds of note look alike
_AUTHORS_RATE = 0.7  # notes are full of references and names, so they show less than the text's own rate
_SURE = 80  # the confidence from which a change counts as an old spelling
_MODERN_NOTES = 0.15  # the chance before any note is read
_ROUNDS = 5


def without_modern_notes(document: Document, analysis: Analysis) -> Analysis:
    spans = merged(Span(start, end) for start, end, role in document.regions if role is Role.NOTE)
    if not spans or not len(words := analysis.words):
        return analysis
    in_note = words.touching(spans)
    note_of = np.searchsorted([span.end for span in spans], words.starts, "right")
    # Capitalised words are left out, since an editor's names look like old spellings.
    counted = np.array([form[:1].islower() for form in words.forms])[words.types] & ~analysis.exempt & ~analysis.foreign
    old = counted & analysis.variant & analysis.changes & (analysis.confidence >= _SURE)
    rate = _AUTHORS_RATE * (old & ~in_note).sum() / ((counted & ~in_note).sum() + 1)
    if rate < _AUTHORS_RATE * _LEAST_OLD_RATE:
        return analysis
    olds, totals = (np.bincount(note_of[each & in_note], minlength=len(spans) + 1) for each in (old, counted))
    evidence = olds * np.log(_QUOTED_RATE / rate) + (totals - olds) * np.log((1 - _QUOTED_RATE) / (1 - rate))
    share = _MODERN_NOTES
    for _ in range(_ROUNDS):  # of expectation maximisation, for the share of the notes that are modern
        modern = 1 / (1 + np.exp(-evidence.clip(-30, 30)) * (1 - share) / share)
        share = (modern @ np.minimum(totals, 20) + 10 * _MODERN_NOTES) / (np.minimum(totals, 20).sum() + 10)
    return replace(analysis, exempt=analysis.exempt | (in_note & (modern > 0.7)[note_of]))
